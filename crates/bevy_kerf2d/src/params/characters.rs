//! The character controller.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};

use super::Hit;
use crate::components::CharacterController;
use crate::error::{PhysicsError, Result};
use crate::math::{to_bevy, to_engine};
use crate::physics::Physics;

/// Moves characters, which slide along walls, climb steps, keep to the ground and ride platforms.
///
/// Move each character once a step, in [`PhysicsSystems::Control`](crate::PhysicsSystems::Control).
#[derive(SystemParam)]
pub struct Characters<'w, 's> {
    physics: ResMut<'w, Physics>,
    time: Res<'w, Time<Fixed>>,
    controllers: Query<'w, 's, &'static CharacterController>,
}

/// How a character's move went.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stride {
    /// The velocity that it was given, less what ran into something. Carry it on to the next step.
    pub velocity: Vec2,
    /// What it ends on.
    pub ground: Option<Hit>,
    /// The velocity of that ground. Add it to the character's own as it jumps.
    pub ground_velocity: Vec2,
    /// The last wall, steep slope or ceiling that it met.
    pub wall: Option<Hit>,
    /// What presses into it, where it has no room to give way.
    pub crushed_by: Option<Hit>,
}

impl Characters<'_, '_> {
    /// What gravity adds to a velocity in one step. A character falls only if you add it.
    pub fn fall(&self) -> Vec2 {
        self.physics.gravity() * self.time.timestep().as_secs_f32()
    }

    /// Has a character go as far as it can at `velocity` in the next step.
    ///
    /// It fails unless the entity is a kinematic body with a [`CharacterController`].
    pub fn move_and_slide(&mut self, character: Entity, velocity: Vec2) -> Result<Stride> {
        let id = self.physics.body(character).ok_or(PhysicsError::NoBody(character))?.id();
        let Ok(&CharacterController(settings)) = self.controllers.get(character) else {
            return Err(PhysicsError::Invalid("a character needs a CharacterController"));
        };
        let dt = self.time.timestep().as_secs_f32();
        let stride = self.physics.engine.move_character(id, settings, to_engine(velocity), dt)?;
        let hit = |hit| Hit::new(&self.physics, hit);
        Ok(Stride {
            velocity: to_bevy(stride.velocity),
            ground: stride.ground.map(hit),
            ground_velocity: to_bevy(stride.ground_velocity),
            wall: stride.wall.map(hit),
            crushed_by: stride.crushed_by.map(hit),
        })
    }
}
