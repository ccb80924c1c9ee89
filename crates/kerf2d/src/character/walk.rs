//! One move of a character: it follows the ground, climbs steps, and slides along what it meets in the air.

use glam::Vec2;

use super::body::CharacterBody;
use super::contact::CharacterContact;
use super::queries::CharacterQueries;
use super::settings::Character;
use super::stride::Stride;
use crate::math::{Rotation, max, min};
use crate::query::Hit;
use crate::state::CharacterState;
use crate::store::SharedSort;

/// How many surfaces one move may slide along, or be pushed out of.
pub(super) const MAX_ITERATIONS: usize = 8;

pub(crate) struct Walk<'a> {
    pub position: Vec2,
    pub velocity: Vec2,
    pub ground: Option<CharacterContact>,
    /// The ground that its velocity is measured against, even if it leaves that.
    pub carrier: Option<CharacterContact>,
    pub wall: Option<CharacterContact>,
    pub(super) queries: CharacterQueries<'a>,
    /// The user's list of what it touches.
    hits: Option<&'a mut Vec<Hit>>,
    /// The least `normal · up` of ground.
    min_ground_cosine: f32,
    pub step_height: f32,
    pub snap_distance: f32,
    drops_through: bool,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(
        body: CharacterBody<'a>,
        character: &Character,
        velocity: Vec2,
        mut hits: Option<&'a mut Vec<Hit>>,
    ) -> Self {
        /// A slope of just the greatest angle is still ground.
        const ROUNDING: f32 = 1e-4;
        let tolerances = &body.state.tolerances;
        let [step_height, snap_distance] = character.reaches(tolerances);
        hits.iter_mut().for_each(|hits| hits.clear());
        Self {
            position: body.pose().position,
            velocity,
            ground: None,
            carrier: None,
            wall: None,
            queries: CharacterQueries {
                character: body,
                standoff: tolerances.standoff,
                up: -body.state.settings.gravity_vector().normalize_or_zero(),
                time: 0.0,
                time_unchecked: 0.0,
                drops_through: false,
                displaced: Default::default(),
            },
            hits,
            min_ground_cosine: Rotation::from_angle(character.max_slope).cos() - ROUNDING,
            step_height,
            snap_distance,
            drops_through: character.drops_through,
        }
    }

    /// `last` is how its move for the step before ended, if it made one.
    pub(crate) fn take(&mut self, dt: f32, last: Option<CharacterState>) -> Stride {
        self.depenetrate();
        self.find_first_ground(last);
        let first_ground_velocity = self.carrier.map_or(Vec2::ZERO, |ground| self.velocity_of(ground, 0.0));
        self.drop_through();
        let pushed = self.move_platforms(dt);
        self.velocity = if self.ground.is_some() { self.horizontal(self.velocity) } else { self.velocity };

        // What a platform has pushed it along its own way counts towards that.
        let (travel, push) = (self.velocity * dt, pushed.normalize_or_zero());
        let travel = travel - push * max(0.0, min(travel.dot(push), pushed.length()));
        if self.ground.is_some() {
            self.walk(self.horizontal(travel));
        } else {
            self.fly(travel);
        }
        self.ride(dt);
        self.note_surroundings();
        let hit = |contact: CharacterContact| contact.hit;
        Stride {
            velocity: self.velocity,
            ground: self.ground.map(hit),
            wall: self.wall.map(hit),
            ground_velocity: self.ground.map_or(first_ground_velocity, |ground| self.velocity_of(ground, dt)),
            crushed_by: self.crusher(),
        }
    }

    fn find_first_ground(&mut self, last: Option<CharacterState>) {
        // Ground that moves may have got ahead of it.
        let was_riding = last.is_some_and(|last| last.support.is_some());
        let reach = self.queries.standoff + if was_riding { self.snap_distance } else { 0.0 };
        let Some((position, ground)) = self.landing(reach) else { return };
        let was_airborne = last.map_or(self.is_rising(self.velocity), |last| last.is_airborne);
        let ground_velocity = if was_airborne { self.velocity_of(ground, 0.0) } else { Vec2::ZERO };
        self.carrier = (!was_airborne).then_some(ground);
        if !self.is_rising(self.velocity - ground_velocity) {
            (self.position, self.ground) = (position, Some(ground));
            self.note(ground);
        }
    }

    /// A ceiling that stops a jump leaves a speed of either sign, by rounding.
    fn is_rising(&self, velocity: Vec2) -> bool {
        velocity.dot(self.queries.up) > self.queries.state().tolerances.still_speed
    }

    /// Sinks it into a one-way platform that it stands on, too deep for depenetration to lift it back.
    fn drop_through(&mut self) {
        self.queries.drops_through = self.drops_through;
        if let Some(ground) =
            self.ground.filter(|ground| self.drops_through && ground.can_be_dropped_through())
        {
            self.ground = self.advance(&mut (ground.hit.normal * (-2.5 * self.queries.standoff)));
        }
    }

    /// Follows the ground, at the same speed across whatever its slope.
    fn walk(&mut self, mut travel: Vec2) {
        let mut lifted = 0.0;
        for _ in 0..MAX_ITERATIONS {
            let Some(contact) = self.advance(&mut travel) else { break };
            travel = self.horizontal(travel);
            if self.is_walkable(contact.hit.normal) {
                travel = self.along_slope(travel, contact.hit.normal);
            } else if !self.step_up(contact, &mut lifted) {
                (self.wall, self.velocity) = (Some(contact), Vec2::ZERO);
                break;
            }
        }
        if !self.settle(lifted + self.snap_distance + self.queries.standoff) {
            self.advance(&mut (self.queries.up * -lifted));
        }
    }

    /// Slides along what it meets, and lands on ground.
    fn fly(&mut self, mut travel: Vec2) {
        let mut last_normal = Vec2::ZERO;
        for _ in 0..MAX_ITERATIONS {
            let Some(contact) = self.advance(&mut travel) else { break };
            let normal = contact.hit.normal;
            if !self.is_rising(self.velocity) && self.support(contact, self.position).is_some() {
                self.velocity = self.horizontal(self.velocity);
                return self.walk(self.horizontal(travel));
            } else if self.is_walkable(normal) {
                travel = self.along_slope(travel, normal);
            } else {
                (self.wall, self.velocity) = (Some(contact), self.deflect(self.velocity, normal));
                travel = self.deflect(travel, normal);
            }
            if travel.dot(std::mem::replace(&mut last_normal, normal)) < 0.0 {
                // It is in a corner.
                break;
            }
        }
    }

    /// Goes along `travel` until something is in the way, and leaves the remainder in `travel`.
    fn advance(&mut self, travel: &mut Vec2) -> Option<CharacterContact> {
        self.advance_to(self.queries.sweep(self.position, *travel), travel)
    }

    /// Likewise, given what the sweep met.
    pub(super) fn advance_to(
        &mut self,
        contact: Option<CharacterContact>,
        travel: &mut Vec2,
    ) -> Option<CharacterContact> {
        let done = contact.map_or(*travel, |contact| travel.normalize() * contact.hit.distance);
        (self.position, *travel) = (self.position + done, *travel - done);
        contact.inspect(|&contact| self.note(contact))
    }

    /// Drops onto ground that is within `reach` below. Returns whether there is any.
    fn settle(&mut self, reach: f32) -> bool {
        let landing = self.landing(reach);
        self.position = landing.map_or(self.position, |(position, _)| position);
        self.ground = landing.map(|(_, ground)| ground).inspect(|&ground| self.note(ground));
        self.ground.is_some()
    }

    /// Where it would stand, and on what, if ground is within `reach` below.
    fn landing(&self, reach: f32) -> Option<(Vec2, CharacterContact)> {
        let below = self.queries.sweep(self.position, self.queries.up * -reach)?;
        let position = self.position - self.queries.up * below.hit.distance;
        Some((position, self.support(below, position)?))
    }

    pub(super) fn is_walkable(&self, normal: Vec2) -> bool {
        normal.dot(self.queries.up) >= self.min_ground_cosine
    }

    pub(super) fn note(&mut self, CharacterContact { hit, .. }: CharacterContact) {
        if let Some(hits) = &mut self.hits
            && hits.iter().all(|known| known.party != hit.party)
        {
            hits.push(Hit { distance: max(hit.distance, 0.0), ..hit });
        }
    }

    /// Notes all that it rests against.
    fn note_surroundings(&mut self) {
        let Some(hits) = &mut self.hits else { return };
        let (met, reach) = (hits.len(), self.queries.standoff + self.queries.state().tolerances.flush);
        self.queries.each_within(self.position, reach, |CharacterContact { hit, .. }| {
            match hits.iter().position(|known| known.party == hit.party) {
                None => hits.push(hit),
                Some(known) if known >= met && hit.order(&hits[known]).is_lt() => hits[known] = hit,
                Some(_) => {}
            }
        });
        hits[met..].shared_sort_by(Hit::order);
        hits[met..].iter_mut().for_each(|hit| hit.distance = 0.0);
    }

    pub(super) fn horizontal(&self, vector: Vec2) -> Vec2 {
        vector - self.queries.up * vector.dot(self.queries.up)
    }

    /// Raises `travel` just enough to keep out of a slope.
    fn along_slope(&self, travel: Vec2, normal: Vec2) -> Vec2 {
        travel + self.queries.up * max(-travel.dot(normal) / normal.dot(self.queries.up), 0.0)
    }

    /// What is left of a motion that runs into a wall. A steep slope neither lifts it nor slows its fall.
    fn deflect(&self, motion: Vec2, normal: Vec2) -> Vec2 {
        let away = if normal.dot(self.queries.up) > 0.0 { self.horizontal(normal) } else { normal };
        motion + away * max(-motion.dot(normal) / away.dot(normal), 0.0)
    }
}
