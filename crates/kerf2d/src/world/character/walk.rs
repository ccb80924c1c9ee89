//! One move of a character, worked out against the world as it stands.

use glam::Vec2;

use super::Character;
use super::surroundings::{Surroundings, Touch};
use crate::math::{Rotation, max, min};
use crate::world::BodyRef;

/// How many surfaces one move may slide along, or be pushed out of.
const MOST_TURNS: usize = 6;

pub(super) struct Walk<'a> {
    pub position: Vec2,
    pub velocity: Vec2,
    pub ground: Option<Touch>,
    pub wall: Option<Touch>,
    /// Zero without gravity.
    pub up: Vec2,
    around: Surroundings<'a>,
    /// The least `normal · up` of ground.
    least_flatness: f32,
    step_height: f32,
    snap_distance: f32,
}

impl<'a> Walk<'a> {
    pub(super) fn new(body: BodyRef<'a>, character: &Character, velocity: Vec2) -> Self {
        /// A slope of just the greatest angle is still ground.
        const ROUNDING: f32 = 1e-4;
        let tolerances = &body.dynamics.tolerances;
        let [step_height, snap_distance] = character.reaches(tolerances);
        Self {
            position: body.pose().position,
            velocity,
            ground: None,
            wall: None,
            up: -body.dynamics.settings.gravity_vector().normalize_or_zero(),
            around: Surroundings { character: body, standoff: tolerances.standoff, carrier: None },
            least_flatness: Rotation::from_angle(character.max_slope).cos() - ROUNDING,
            step_height,
            snap_distance,
        }
    }

    pub(super) fn take(&mut self, dt: f32) {
        for _ in 0..MOST_TURNS {
            let Some(way_out) = self.around.way_out(self.position, self.up) else { break };
            self.position += way_out;
        }
        if self.velocity.dot(self.up) <= 0.0 && self.find_footing(dt) {
            self.walk(dt);
        } else {
            self.fly(self.velocity * dt);
        }
        self.ride(dt);
    }

    /// Ground that is falling away may have got ahead by as much as it moves in a step.
    fn find_footing(&mut self, dt: f32) -> bool {
        let below = self.around.sweep(self.position, self.up * -(self.around.standoff + self.snap_distance));
        below.is_some_and(|Touch { hit, body }| {
            let sinking = -self.around.motion_of(body).velocity_at(hit.point).dot(self.up);
            self.settle(self.around.standoff + min(max(sinking, 0.0) * dt, self.snap_distance))
        })
    }

    /// Follows the ground, at the same speed across whatever its slope.
    fn walk(&mut self, dt: f32) {
        self.velocity = self.level(self.velocity);
        let (mut travel, mut lifted) = (self.velocity * dt, 0.0);
        for _ in 0..MOST_TURNS {
            let Some(touch) = self.advance(&mut travel) else { break };
            travel = self.level(travel);
            if self.is_flat(touch.hit.normal) {
                travel = self.along_slope(travel, touch.hit.normal);
            } else if let Some(rise) = self.ledge(touch, self.position).filter(|_| lifted < self.step_height)
            {
                lifted += rise;
                self.advance(&mut (self.up * rise));
            } else {
                (self.wall, self.velocity) = (Some(touch), Vec2::ZERO);
                break;
            }
        }
        if !self.settle(lifted + self.snap_distance + self.around.standoff) {
            self.advance(&mut (self.up * -lifted));
        }
    }

    /// Slides along what it meets, and lands on ground.
    fn fly(&mut self, mut travel: Vec2) {
        let mut last_normal = Vec2::ZERO;
        for _ in 0..MOST_TURNS {
            let Some(touch) = self.advance(&mut travel) else { break };
            let normal = touch.hit.normal;
            if self.velocity.dot(self.up) <= 0.0 && self.is_ground(touch, self.position) {
                self.velocity = self.level(self.velocity);
                (self.ground, travel) = (Some(touch), self.level(travel));
            } else if !self.is_flat(normal) {
                (self.wall, self.velocity) = (Some(touch), self.deflect(self.velocity, normal));
            }
            travel = if self.is_flat(normal) {
                self.along_slope(travel, normal)
            } else {
                self.deflect(travel, normal)
            };
            if travel.dot(std::mem::replace(&mut last_normal, normal)) < 0.0 {
                // It is in a corner. One that it has fallen into holds it as ground does.
                if self.velocity.dot(self.up) < 0.0 && normal.dot(self.up) >= 0.0 {
                    (self.ground, self.velocity) = (Some(touch), Vec2::ZERO);
                }
                break;
            }
        }
    }

    /// Goes as far as the ground will in the coming step.
    fn ride(&mut self, dt: f32) {
        let Some(ground) = self.ground else { return };
        let carrier = self.around.motion_of(ground.body);
        let arm = ground.hit.point - carrier.center;
        let mut travel = carrier.velocity * dt + (Rotation::IDENTITY.turned(carrier.spin * dt) * arm - arm);
        travel -= ground.hit.normal.perp() * (self.around.conveyor_speed(ground) * dt);
        self.around.carrier = Some(ground.body);
        if let Some(touch) = self.advance(&mut travel) {
            self.advance(&mut travel.reject_from_normalized(touch.hit.normal));
        }
    }

    /// Goes along `travel` until something is in the way, and leaves the rest in it.
    fn advance(&mut self, travel: &mut Vec2) -> Option<Touch> {
        let touch = self.around.sweep(self.position, *travel);
        let done = touch.map_or(*travel, |touch| travel.normalize() * touch.hit.distance);
        (self.position, *travel) = (self.position + done, *travel - done);
        touch
    }

    /// Drops onto ground that is within `reach` below. Returns whether there is any.
    fn settle(&mut self, reach: f32) -> bool {
        let landing = |touch: &Touch| self.position - self.up * touch.hit.distance;
        let below = self.around.sweep(self.position, self.up * -reach);
        self.ground = below.filter(|touch| self.is_ground(*touch, landing(touch)));
        self.position = self.ground.as_ref().map_or(self.position, landing);
        self.ground.is_some()
    }

    fn is_flat(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.least_flatness
    }

    /// A round foot on the edge of a step feels a steep normal, and is on the ground all the same.
    fn is_ground(&self, touch: Touch, position: Vec2) -> bool {
        self.is_flat(touch.hit.normal)
            || touch.hit.normal.dot(self.up) > 0.0 && self.ledge(touch, position).is_some()
    }

    /// How far the character must rise to clear what it touches, if that is a step with ground on top.
    fn ledge(&self, Touch { hit, .. }: Touch, position: Vec2) -> Option<f32> {
        let (standoff, onward) = (self.around.standoff, -self.level(hit.normal).try_normalize()?);
        let (feet, height) = (self.around.feet(position, self.up), hit.point.dot(self.up));
        let headroom = feet + self.step_height - height;
        // The top of a thin post is just beyond the touch, and that of a round bump is farther.
        let top = [standoff, self.step_height / 3.0].into_iter().find_map(|beyond| {
            let from = hit.point + onward * beyond + self.up * headroom;
            let top = self.around.ray(from, self.up * -max(headroom + standoff, 0.0))?;
            (top.distance > 0.0 && self.is_flat(top.normal)).then_some(top)
        });
        top.map(|top| min(max(top.point.dot(self.up) - feet, 0.0) + standoff, self.step_height))
    }

    fn level(&self, vector: Vec2) -> Vec2 {
        vector - self.up * vector.dot(self.up)
    }

    /// Raises `travel` just enough to keep out of a slope.
    fn along_slope(&self, travel: Vec2, normal: Vec2) -> Vec2 {
        travel + self.up * max(-travel.dot(normal) / normal.dot(self.up), 0.0)
    }

    /// What is left of a motion that runs into a wall. A steep slope neither lifts it nor slows its fall.
    fn deflect(&self, motion: Vec2, normal: Vec2) -> Vec2 {
        let away = if normal.dot(self.up) > 0.0 { self.level(normal) } else { normal };
        motion + away * max(-motion.dot(normal) / away.dot(normal), 0.0)
    }
}
