//! A character controller: a kinematic body that walks, slides and climbs steps.

mod surroundings;
mod walk;

use std::f32::consts::FRAC_PI_4;

use glam::Vec2;

use super::{BodyMut, Hit, World};
use crate::dynamics::{BodyId, BodyKind, check_dt};
use crate::error::{Error, Result, check_range};
use crate::math::min;
use crate::tolerances::Tolerances;
use surroundings::Touch;
use walk::Walk;

/// How a character gets about, for [`World::move_character`].
///
/// It holds no state: the character is a kinematic body, so it is cloned and saved with its world, and
/// queries and sensors see it. Up is against gravity. Without gravity there is no ground, and all that it
/// meets is a wall.
///
/// ```
/// use kerf2d::{Body, Character, Shape, Vec2, World, vec2};
///
/// let (mut world, dt) = (World::default(), 1.0 / 60.0);
/// world.add_body(Body::fixed().with(Shape::rect(40.0, 1.0)))?;
/// let shape = Shape::capsule(vec2(0.0, 0.4), vec2(0.0, 1.4), 0.4);
/// let hero = world.add_body(Body::kinematic().at(vec2(0.0, 2.0)).with(shape))?;
/// let mut velocity = Vec2::ZERO;
/// for _ in 0..60 {
///     velocity = vec2(3.0, velocity.y) + world.gravity() * dt;
///     velocity = world.move_character(hero, Character::default(), velocity, dt)?.velocity;
///     world.step(dt)?;
/// }
/// assert!(world.body(hero)?.pose().position.distance(vec2(3.0, 0.5)) < 0.02);
/// # Ok::<(), kerf2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Character {
    max_slope: f32,
    step_height: Option<f32>,
    snap_distance: Option<f32>,
    push_force: f32,
    weight: f32,
}

/// What a character met on its way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stride {
    /// The velocity that it was given, less what ran into something. Carry it on to the next step.
    pub velocity: Vec2,
    /// What it stands on at the end.
    pub ground: Option<Hit>,
    /// The last wall, steep slope or ceiling that stopped or turned it.
    pub wall: Option<Hit>,
}

impl Default for Character {
    fn default() -> Self {
        Self { max_slope: FRAC_PI_4, step_height: None, snap_distance: None, push_force: 0.0, weight: 0.0 }
    }
}

impl Character {
    /// The steepest ground, from 0 to 1.5 radians. It slides down what is steeper. The default is π/4.
    pub fn max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }

    /// The tallest ledge that it walks up. The default is 0.3 m.
    pub fn step_height(self, height: f32) -> Self {
        Self { step_height: Some(height), ..self }
    }

    /// The deepest drop on which it keeps to the ground. The default is 0.3 m.
    pub fn snap_distance(self, distance: f32) -> Self {
        Self { snap_distance: Some(distance), ..self }
    }

    /// The most force with which it pushes a dynamic body that is in its way. The default is 0.
    pub fn push_force(self, push_force: f32) -> Self {
        Self { push_force, ..self }
    }

    /// The force with which it presses on dynamic ground, such as a seesaw. The default is 0.
    pub fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// The step height and the snap distance.
    fn reaches(&self, tolerances: &Tolerances) -> [f32; 2] {
        [self.step_height, self.snap_distance].map(|reach| reach.unwrap_or(0.3 * tolerances.unit))
    }

    fn check(&self, tolerances: &Tolerances) -> Result<()> {
        let [step_height, snap_distance] = self.reaches(tolerances);
        check_range("max slope", self.max_slope, 0.0..=1.5)?;
        check_range("step height", step_height, 0.0..=tolerances.max_coordinate)?;
        check_range("snap distance", snap_distance, 0.0..=tolerances.max_coordinate)?;
        check_range("push force", self.push_force, 0.0..=f32::MAX)?;
        check_range("weight", self.weight, 0.0..=f32::MAX)
    }
}

impl World {
    /// Works out how far a kinematic body gets at `velocity` in `dt` seconds, and gives it the velocity
    /// that takes it there. Call it before every step, after setting the velocities of platforms.
    ///
    /// `velocity` is against the ground, which carries the character. Add gravity and jumps to it yourself.
    /// The body keeps 1 cm from all that it would collide with if it were dynamic, and does not turn.
    ///
    /// # Errors
    /// If the handle is stale, the body is not kinematic or has no solid fixture, or a number is not
    /// finite or is out of range.
    pub fn move_character(
        &mut self,
        body: BodyId,
        character: Character,
        velocity: Vec2,
        dt: f32,
    ) -> Result<Stride> {
        let (view, tolerances) = (self.body(body)?, &self.dynamics.tolerances);
        character.check(tolerances)?;
        tolerances.check_velocity("velocity", velocity)?;
        check_dt(dt)?;
        if view.kind() != BodyKind::Kinematic || view.fixtures().all(|fixture| fixture.is_sensor()) {
            return Err(Error::Invalid {
                what: "character",
                why: "it must be a kinematic body with a shape",
            });
        }

        let (index, start) = (view.index, view.pose().position);
        let mut walk = Walk::new(view, &character, velocity);
        walk.take(dt);
        let Walk { position, velocity: left, ground, wall, up, .. } = walk;
        BodyMut { dynamics: &mut self.dynamics, index }.set_motion((position - start) / dt, 0.0)?;
        if let Some(wall) = wall {
            self.push_aside(wall, velocity, character.push_force * dt);
        }
        if let Some(ground) = ground.filter(|_| character.weight > 0.0) {
            self.nudge(ground, -up * character.weight * dt);
        }
        let hit = |touch: Touch| touch.hit;
        Ok(Stride { velocity: left, ground: ground.map(hit), wall: wall.map(hit) })
    }

    /// Brings the spot that was touched up to `velocity`, as far as `most` impulse can.
    fn push_aside(&mut self, wall: Touch, velocity: Vec2, most: f32) {
        let (motion, Hit { point, normal, .. }) =
            (&self.dynamics.bodies.motions[wall.body as usize], wall.hit);
        let (closing, lever) =
            ((motion.velocity_at(point) - velocity).dot(normal), (point - motion.center).perp_dot(normal));
        if motion.is_dynamic() && closing > 0.0 {
            let needed = closing / (motion.inverse_mass + lever * lever * motion.inverse_inertia);
            self.nudge(wall, -normal * min(needed, most));
        }
    }

    fn nudge(&mut self, touch: Touch, impulse: Vec2) {
        // A crumb that this would throw past the speed limit is left alone.
        _ = BodyMut { dynamics: &mut self.dynamics, index: touch.body }
            .apply_impulse_at(impulse, touch.hit.point);
    }
}
