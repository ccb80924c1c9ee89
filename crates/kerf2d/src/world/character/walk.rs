//! One move of a character: it follows the ground, climbs steps, and slides along what it meets in the air.

use glam::Vec2;

use super::surroundings::Surroundings;
use super::touch::Mobility;
use super::{Character, Stride, Touch};
use crate::math::{Rotation, max, min};
use crate::world::{BodyRef, Hit};

/// How many surfaces one move may slide along, or be pushed out of.
pub(super) const MOST_TURNS: usize = 8;

pub(super) struct Walk<'a> {
    pub position: Vec2,
    pub velocity: Vec2,
    pub ground: Option<Touch>,
    pub wall: Option<Touch>,
    pub around: Surroundings<'a>,
    /// The user's list of what it touches.
    hits: Option<&'a mut Vec<Hit>>,
    /// The least `normal · up` of ground.
    least_flatness: f32,
    step_height: f32,
    snap_distance: f32,
    drops_through: bool,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        body: BodyRef<'a>,
        character: &Character,
        velocity: Vec2,
        mut hits: Option<&'a mut Vec<Hit>>,
    ) -> Self {
        /// A slope of just the greatest angle is still ground.
        const ROUNDING: f32 = 1e-4;
        let tolerances = &body.dynamics.tolerances;
        let [step_height, snap_distance] = character.reaches(tolerances);
        hits.iter_mut().for_each(|hits| hits.clear());
        Self {
            position: body.pose().position,
            velocity,
            ground: None,
            wall: None,
            around: Surroundings {
                character: body,
                standoff: tolerances.standoff,
                up: -body.dynamics.settings.gravity_vector().normalize_or_zero(),
                time: 0.0,
                time_unchecked: 0.0,
                drops_through: false,
            },
            hits,
            least_flatness: Rotation::from_angle(character.max_slope).cos() - ROUNDING,
            step_height,
            snap_distance,
            drops_through: character.drops_through,
        }
    }

    /// Ground that it `was_riding` may have got ahead of it since the last move.
    pub(super) fn take(&mut self, dt: f32, was_riding: bool) -> Stride {
        self.depenetrate();
        if self.velocity.dot(self.around.up) <= 0.0 {
            self.settle(self.around.standoff + if was_riding { self.snap_distance } else { 0.0 });
        }
        let first_ground_velocity = self.ground.map_or(Vec2::ZERO, |ground| self.velocity_of(ground, 0.0));
        self.drop_through();
        let pushed = self.move_platforms(dt);
        self.velocity = if self.ground.is_some() { self.level(self.velocity) } else { self.velocity };

        // What a platform has pushed it along its own way counts towards that.
        let (travel, push) = (self.velocity * dt, pushed.normalize_or_zero());
        let travel = travel - push * max(0.0, min(travel.dot(push), pushed.length()));
        if self.ground.is_some() {
            self.walk(self.level(travel));
        } else {
            self.fly(travel);
        }
        self.ride(dt);
        self.note_surroundings();
        let hit = |touch: Touch| touch.hit;
        Stride {
            velocity: self.velocity,
            ground: self.ground.map(hit),
            wall: self.wall.map(hit),
            ground_velocity: self.ground.map_or(first_ground_velocity, |ground| self.velocity_of(ground, dt)),
            crushed_by: self.crusher().map(|touch| Hit { distance: 0.0, ..touch.hit }),
        }
    }

    /// Where its weight bears, unless the ground is static. That is under its middle if it can be, since a load at
    /// the corner of a flat foot would rock a bridge from one corner to the other.
    pub(super) fn underfoot(&self) -> Option<Touch> {
        let ground = self.ground.filter(|ground| ground.mobility != Mobility::Static)?;
        let (character, up) = (self.around.character, self.around.up);
        let middle = character.motion().center;
        let depth = middle.dot(up) - self.around.feet(character.pose().position) + self.step_height;
        let is_jointed = |touch: &Touch| {
            touch.mobility == Mobility::Dynamic
                && !character.dynamics.joints.neighbours.of(touch.body).is_empty()
        };
        let is_same_ground = |below: &Touch| {
            below.hit.party.entity == ground.hit.party.entity || is_jointed(below) && is_jointed(&ground)
        };
        self.around.ray(middle, up * -depth, true).filter(is_same_ground).or(Some(ground))
    }

    /// Sinks it into a one-way platform that it stands on, farther than that would lift it back.
    fn drop_through(&mut self) {
        self.around.drops_through = self.drops_through;
        if let Some(ground) =
            self.ground.filter(|ground| self.drops_through && ground.can_be_dropped_through())
        {
            self.ground = self.advance(&mut (ground.hit.normal * (-2.5 * self.around.standoff)));
        }
    }

    /// Follows the ground, at the same speed across whatever its slope.
    fn walk(&mut self, mut travel: Vec2) {
        let mut lifted = 0.0;
        for _ in 0..MOST_TURNS {
            let Some(touch) = self.advance(&mut travel) else { break };
            travel = self.level(travel);
            if self.is_flat(touch.hit.normal) {
                travel = self.along_slope(travel, touch.hit.normal);
            } else if !self.step_up(touch, &mut lifted) {
                (self.wall, self.velocity) = (Some(touch), Vec2::ZERO);
                break;
            }
        }
        if !self.settle(lifted + self.snap_distance + self.around.standoff) {
            self.advance(&mut (self.around.up * -lifted));
        }
    }

    /// Slides along what it meets, and lands on ground.
    fn fly(&mut self, mut travel: Vec2) {
        let mut last_normal = Vec2::ZERO;
        for _ in 0..MOST_TURNS {
            let Some(touch) = self.advance(&mut travel) else { break };
            let normal = touch.hit.normal;
            if self.velocity.dot(self.around.up) <= 0.0 && self.support(touch, self.position).is_some() {
                self.velocity = self.level(self.velocity);
                return self.walk(self.level(travel));
            } else if self.is_flat(normal) {
                travel = self.along_slope(travel, normal);
            } else {
                (self.wall, self.velocity) = (Some(touch), self.deflect(self.velocity, normal));
                travel = self.deflect(travel, normal);
            }
            if travel.dot(std::mem::replace(&mut last_normal, normal)) < 0.0 {
                // It is in a corner.
                break;
            }
        }
    }

    /// Goes along `travel` until something is in the way, and leaves the rest in it.
    fn advance(&mut self, travel: &mut Vec2) -> Option<Touch> {
        self.advance_to(self.around.sweep(self.position, *travel), travel)
    }

    /// Likewise, given what the sweep met.
    pub(super) fn advance_to(&mut self, touch: Option<Touch>, travel: &mut Vec2) -> Option<Touch> {
        let done = touch.map_or(*travel, |touch| travel.normalize() * touch.hit.distance);
        (self.position, *travel) = (self.position + done, *travel - done);
        touch.inspect(|&touch| self.note(touch))
    }

    /// Drops onto ground that is within `reach` below. Returns whether there is any.
    fn settle(&mut self, reach: f32) -> bool {
        let landing = self.around.sweep(self.position, self.around.up * -reach).and_then(|below| {
            let position = self.position - self.around.up * below.hit.distance;
            Some((position, self.support(below, position)?))
        });
        self.position = landing.map_or(self.position, |(position, _)| position);
        self.ground = landing.map(|(_, ground)| ground).inspect(|&ground| self.note(ground));
        self.ground.is_some()
    }

    pub(super) fn is_flat(&self, normal: Vec2) -> bool {
        normal.dot(self.around.up) >= self.least_flatness
    }

    /// The ground that holds the character, if it cannot slide off what it touches.
    fn support(&self, touch: Touch, position: Vec2) -> Option<Touch> {
        let (normal, up) = (touch.hit.normal, self.around.up);
        if normal.dot(up) <= 0.0 {
            return None;
        // A round foot on the edge of a step feels a steep normal, and is on the ground all the same.
        } else if self.is_flat(normal) || self.ledge(touch, position).is_some() {
            return Some(touch);
        }
        let downhill = (-up).reject_from_normalized(normal).normalize_or_zero();
        let other = self.around.sweep(position, downhill * self.around.dynamics().tolerances.flush)?;
        let is_notch = self.level(other.hit.normal).dot(normal) < 0.0;
        if self.is_flat(other.hit.normal) { Some(other) } else { is_notch.then_some(touch) }
    }

    /// Rises to clear what it touches, if that is a step and it has not been `lifted` too far. Returns whether it is.
    pub(super) fn step_up(&mut self, touch: Touch, lifted: &mut f32) -> bool {
        let Some(rise) = self.ledge(touch, self.position).filter(|_| *lifted < self.step_height) else {
            return false;
        };
        *lifted += rise;
        self.advance(&mut (self.around.up * rise));
        true
    }

    /// How far the character must rise to clear what it touches, if that is a step with ground on top.
    fn ledge(&self, Touch { hit, is_one_way, .. }: Touch, position: Vec2) -> Option<f32> {
        let Surroundings { standoff, up, .. } = self.around;
        let (feet, onward) = (self.around.feet(position), -self.level(hit.normal).try_normalize()?);
        let headroom = feet + self.step_height - hit.point.dot(up);
        // The top of a thin post is just beyond the touch, and that of a round bump is farther.
        let top = [standoff, self.step_height / 3.0].into_iter().find_map(|beyond| {
            let from = hit.point + onward * beyond + up * headroom;
            let top = self.around.ray(from, up * -max(headroom + standoff, 0.0), is_one_way)?.hit;
            (top.distance > 0.0 && self.is_flat(top.normal)).then_some(top)
        });
        top.map(|top| min(max(top.point.dot(up) - feet + standoff, standoff), self.step_height))
    }

    pub(super) fn note(&mut self, Touch { hit, .. }: Touch) {
        if let Some(hits) = &mut self.hits
            && hits.iter().all(|known| known.party != hit.party)
        {
            hits.push(Hit { distance: max(hit.distance, 0.0), ..hit });
        }
    }

    /// Notes all that it rests against.
    fn note_surroundings(&mut self) {
        let Some(hits) = &mut self.hits else { return };
        let (met, reach) = (hits.len(), self.around.standoff + self.around.dynamics().tolerances.flush);
        self.around.each_within(self.position, reach, |Touch { hit, .. }| {
            match hits.iter().position(|known| known.party == hit.party) {
                None => hits.push(hit),
                Some(known) if known >= met && hit.order(&hits[known]).is_lt() => hits[known] = hit,
                Some(_) => {}
            }
        });
        hits[met..].sort_unstable_by(Hit::order);
        hits[met..].iter_mut().for_each(|hit| hit.distance = 0.0);
    }

    fn level(&self, vector: Vec2) -> Vec2 {
        vector - self.around.up * vector.dot(self.around.up)
    }

    /// Raises `travel` just enough to keep out of a slope.
    fn along_slope(&self, travel: Vec2, normal: Vec2) -> Vec2 {
        travel + self.around.up * max(-travel.dot(normal) / normal.dot(self.around.up), 0.0)
    }

    /// What is left of a motion that runs into a wall. A steep slope neither lifts it nor slows its fall.
    fn deflect(&self, motion: Vec2, normal: Vec2) -> Vec2 {
        let away = if normal.dot(self.around.up) > 0.0 { self.level(normal) } else { normal };
        motion + away * max(-motion.dot(normal) / away.dot(normal), 0.0)
    }
}
