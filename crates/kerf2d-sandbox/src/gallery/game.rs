//! The exhibits that have rules, or are played with the arrow keys.

use kerf2d::{BodyRef, Stride};
use kerf2d_render::DrawList;
use kerf2d_scene::Playback;

use super::{artillery, car, fruit, platformer, ropes};
use crate::Result;
use crate::input::{Key, Steering};

/// Its parts are found by name in each step, since any of them may have been cut or erased.
#[derive(Clone, Copy)]
pub(crate) enum Game {
    Car,
    /// With the hero's latest stride.
    Platformer(Option<Stride>),
    Fruit(fruit::Round),
    Ropes(ropes::Attempt),
    Artillery(artillery::Gunner),
}

impl Game {
    /// What the camera follows: the largest piece of the car. The others are all in view.
    pub(crate) fn focus(self, playback: &Playback) -> Option<BodyRef<'_>> {
        match self {
            Self::Car => playback.bodies_named("car").max_by(|a, b| a.mass().total_cmp(&b.mass())),
            _ => None,
        }
    }

    pub(crate) fn arrows(self) -> &'static [Key] {
        match self {
            Self::Car => &[Key::Left, Key::Right],
            Self::Platformer(_) => &[Key::Left, Key::Right, Key::Down, Key::Up],
            Self::Artillery(_) => &[Key::Left, Key::Right, Key::Up],
            Self::Fruit(_) | Self::Ropes(_) => &[],
        }
    }

    pub(crate) fn score(self, playback: &Playback) -> Option<String> {
        match self {
            Self::Car | Self::Platformer(_) => None,
            Self::Fruit(round) => Some(round.score()),
            Self::Ropes(attempt) => Some(attempt.score(playback)),
            Self::Artillery(gunner) => Some(gunner.score(playback)),
        }
    }

    pub(crate) fn draw(self, playback: &Playback, list: &mut DrawList) {
        if let Self::Artillery(gunner) = self {
            gunner.draw(playback, list);
        }
    }

    pub(crate) fn steer(&mut self, playback: &mut Playback, steering: Steering) -> Result {
        match self {
            Self::Car => car::drive(playback, steering)?,
            Self::Platformer(stride) => {
                let (hero, dt) = (playback.bodies_named("hero").next().map(BodyRef::id), playback.dt());
                if let Some(hero) = hero {
                    *stride = platformer::walk(playback.world_mut(), hero, *stride, steering, dt)?;
                }
            }
            Self::Fruit(round) => round.play(playback)?,
            Self::Ropes(attempt) => attempt.judge(playback),
            Self::Artillery(gunner) => gunner.play(playback, steering)?,
        }
        Ok(())
    }
}
