//! A kinematic character controller, by collide and slide.
//!
//! A move is worked out before the step, in this order:
//!
//! 1. The character leaves whatever it overlaps, and finds its ground (`depenetration`).
//! 2. Platforms go to where the step will take them, and carry and push it on the way (`platforms`).
//! 3. It walks or flies among them as they will stand then (`walk`).
//! 4. It pushes and loads the dynamic bodies that it has met (`forces`).
//!
//! Every distance is to the true surface, so how a level is divided into parts makes no difference.

mod depenetration;
mod footing;
mod forces;
mod one_way;
mod platforms;
mod settings;
mod surroundings;
mod touch;
mod walk;

pub use settings::Character;

use glam::Vec2;

use super::World;
use super::body_mut::BodyMut;
use super::query::Hit;
use crate::error::{Error, Result};
use crate::state::{BodyId, BodyKind, check_dt};
use walk::Walk;

/// What a character met on its way. Moving platforms are given where the coming step will leave them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "CharacterCollisionResult")]
pub struct Stride {
    /// The velocity that it was given, less what ran into something. Carry it on to the next step.
    pub velocity: Vec2,
    /// What it stands on at the end.
    pub ground: Option<Hit>,
    /// The last wall, steep slope or ceiling that stopped or turned it.
    pub wall: Option<Hit>,
    /// The velocity of the ground that it stands on, with that of a conveyor. The move in which it jumps, drops or
    /// walks off gives that of the ground which it left: add this to `velocity` then. In mid-air it is zero.
    #[doc(alias = "platform_velocity")]
    pub ground_velocity: Vec2,
    /// What presses into it, if it has no room to give way. It stays on its side of what it is pressed against.
    pub crushed_by: Option<Hit>,
}

impl World {
    /// Works out how far a kinematic body gets at `velocity` in `dt` seconds, and gives it the velocity
    /// that takes it there. Call it before every step, after setting the velocities of platforms.
    ///
    /// `velocity` is against the ground that the last move ended on, which carries the character through this one.
    /// In mid-air it is against the world. Add gravity and jumps to it yourself.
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
        self.take_stride(body, character, velocity, dt, None)
    }

    /// [`move_character`](Self::move_character), which also replaces the contents of `hits` with everything that
    /// the move touched: what it ran into or was pushed by, in that order, and then all that it rests against at
    /// the end. Each fixture is named once.
    ///
    /// # Errors
    /// As for `move_character`.
    pub fn move_character_with_hits(
        &mut self,
        body: BodyId,
        character: Character,
        velocity: Vec2,
        dt: f32,
        hits: &mut Vec<Hit>,
    ) -> Result<Stride> {
        self.take_stride(body, character, velocity, dt, Some(hits))
    }

    fn take_stride(
        &mut self,
        body: BodyId,
        character: Character,
        velocity: Vec2,
        dt: f32,
        hits: Option<&mut Vec<Hit>>,
    ) -> Result<Stride> {
        let (view, tolerances) = (self.body(body)?, &self.state.tolerances);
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
        let last = self.state.characters.get(body).copied();
        let last_support = last.and_then(|state| state.support);
        let mut walk = Walk::new(view, &character, velocity, hits);
        let stride = walk.take(dt, last);
        let (travel, wall, footing) = (walk.position - start, walk.wall, walk.footing());
        drop(walk);

        let state = &mut self.state;
        BodyMut { state, index }.set_motion(travel / dt, 0.0)?;
        if let Some(wall) = wall {
            forces::push(state, wall, velocity, character.push_force * dt);
        }
        let support = footing.map(|at| forces::load(state, at, character.weight, last_support, dt));
        forces::wake_if_changed(state, [last_support, support], travel != Vec2::ZERO);
        state.characters.note_move(body, stride.ground.is_none(), support);
        Ok(stride)
    }
}
