//! Forces and impulses.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;

use crate::error::Result;
use crate::links::Handle;
use crate::math::to_engine;
use crate::physics::Physics;

/// Pushes bodies, in the world frame. An impulse acts at once, and a force through the next step only.
///
/// A call fails if the entity is not a body, or a number is not finite.
#[derive(SystemParam)]
pub struct Forces<'w> {
    physics: ResMut<'w, Physics>,
}

impl Forces<'_> {
    /// Pushes a rigid or a soft body at its centre of mass.
    pub fn apply_force(&mut self, body: Entity, force: Vec2) -> Result {
        Ok(match self.physics.handle(body)? {
            Handle::SoftBody(id) => self.physics.engine.soft_body_mut(id)?.apply_force(to_engine(force)),
            _ => self.physics.body_mut(body)?.apply_force(to_engine(force)),
        }?)
    }

    /// Pushes a rigid body at a point.
    pub fn apply_force_at_point(&mut self, body: Entity, force: Vec2, point: Vec2) -> Result {
        Ok(self.physics.body_mut(body)?.apply_force_at(to_engine(force), to_engine(point))?)
    }

    /// Twists a rigid body counter-clockwise.
    pub fn apply_torque(&mut self, body: Entity, torque: f32) -> Result {
        Ok(self.physics.body_mut(body)?.apply_torque(torque)?)
    }

    /// Strikes a rigid or a soft body at its centre of mass.
    pub fn apply_linear_impulse(&mut self, body: Entity, impulse: Vec2) -> Result {
        Ok(match self.physics.handle(body)? {
            Handle::SoftBody(id) => self.physics.engine.soft_body_mut(id)?.apply_impulse(to_engine(impulse)),
            _ => self.physics.body_mut(body)?.apply_impulse(to_engine(impulse)),
        }?)
    }

    /// Strikes a rigid body at a point.
    pub fn apply_linear_impulse_at_point(&mut self, body: Entity, impulse: Vec2, point: Vec2) -> Result {
        Ok(self.physics.body_mut(body)?.apply_impulse_at(to_engine(impulse), to_engine(point))?)
    }

    /// Adds to a rigid body's counter-clockwise angular momentum.
    pub fn apply_angular_impulse(&mut self, body: Entity, impulse: f32) -> Result {
        Ok(self.physics.body_mut(body)?.apply_angular_impulse(impulse)?)
    }
}
