//! Moving a kinematic character.

use glam::Vec2;

use super::World;
use super::body_mut::BodyMut;
use crate::character::{Character, CharacterBody, Stride, Walk, load_ground, push_impulses, wake_ground};
use crate::error::{Error, Result};
use crate::query::Hit;
use crate::state::{BodyId, BodyKind, check_dt};

/// What [`World::move_character_with`] does beside the move.
#[derive(Debug, Default)]
#[must_use]
pub struct StrideOptions<'a> {
    hits: Option<&'a mut Vec<Hit>>,
}

impl<'a> StrideOptions<'a> {
    /// Replaces the contents of `hits` with everything that the move touched: what it ran into or was pushed
    /// by, in that order, and then all that it rests against at the end. Each fixture is named once.
    #[doc(alias = "collisions")]
    pub fn hits(self, hits: &'a mut Vec<Hit>) -> Self {
        Self { hits: Some(hits) }
    }
}

impl World {
    /// Works out how far a kinematic body gets at `velocity` in `dt` seconds, and gives it the velocity
    /// that takes it there. Call it before every step, after setting the velocities of platforms.
    ///
    /// `velocity` is against the ground that the last move ended on, which carries the character through this
    /// one. In mid-air it is against the world. Add gravity and jumps to it yourself. The body keeps 1 cm
    /// from all that it would collide with if it were dynamic, and does not turn.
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
        self.move_character_with(body, character, velocity, dt, StrideOptions::default())
    }

    /// [`move_character`](Self::move_character), with options.
    ///
    /// # Errors
    /// As for `move_character`.
    pub fn move_character_with(
        &mut self,
        body: BodyId,
        character: Character,
        velocity: Vec2,
        dt: f32,
        StrideOptions { hits }: StrideOptions<'_>,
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
        let mut walk = Walk::new(CharacterBody { state: view.state, index }, &character, velocity, hits);
        let stride = walk.take(dt, last);
        let (travel, wall, footing) = (walk.position - start, walk.wall, walk.footing());
        drop(walk);

        let state = &mut self.state;
        BodyMut { state, index }.set_motion(travel / dt, 0.0)?;
        if let Some(wall) = wall {
            for (index, impulse) in push_impulses(&state.bodies, wall, velocity, character.push_force * dt) {
                // A very light body that this would throw past the speed limit is left alone.
                _ = BodyMut { state, index }.apply_impulse_at(impulse, wall.hit.point);
            }
        }
        let support = footing.map(|at| load_ground(state, at, character.weight, last_support, dt));
        wake_ground(state, [last_support, support], travel != Vec2::ZERO);
        state.characters.note_move(body, stride.ground.is_none(), support);
        Ok(stride)
    }
}
