//! The exhibits that are played with the arrow keys.

use kerf2d::{BodyRef, Stride};
use kerf2d_scene::Playback;

use super::{car, platformer};
use crate::Result;
use crate::input::Steering;

/// Its parts are found by name in each step, since any of them may have been cut or erased.
#[derive(Clone, Copy)]
pub(crate) enum Game {
    Car,
    /// With the hero's latest stride.
    Platformer(Option<Stride>),
}

impl Game {
    /// What the camera follows: the largest piece of the car. The platformer is all in view.
    pub(crate) fn focus(self, playback: &Playback) -> Option<BodyRef<'_>> {
        match self {
            Self::Car => playback.bodies_named("car").max_by(|a, b| a.mass().total_cmp(&b.mass())),
            Self::Platformer(_) => None,
        }
    }

    pub(crate) fn steer(&mut self, playback: &mut Playback, steering: Steering) -> Result {
        let Self::Platformer(stride) = self else { return car::drive(playback, steering) };
        let (hero, dt) = (playback.bodies_named("hero").next().map(BodyRef::id), playback.dt());
        if let Some(hero) = hero {
            *stride = platformer::walk(playback.world_mut(), hero, *stride, steering, dt)?;
        }
        Ok(())
    }
}
