//! A game: fruit is thrown up, to be sliced before it falls.

use kerf2d::{Body, BodyKind, Event, Filter, Fixture, Shape, Vec2, vec2};
use kerf2d_scene::Playback;

use super::kit::{Kit, add, rename};
use super::painting::{MELON_RADIUS, ORANGE_RADIUS};
use crate::Result;

/// Things are thrown from this height, and are gone when they fall below it.
const HORIZON: f32 = -6.0;
/// The steps from one throw to the next.
const INTERVAL: u32 = 100;

#[derive(Clone, Copy)]
pub(crate) struct Round {
    sliced: u32,
    lives: u32,
}

pub(super) fn furnish(kit: &mut Kit) -> Result {
    toss(&mut kit.playback, "melon", vec2(-7.0, 6.0), vec2(1.5, 10.0))?;
    toss(&mut kit.playback, "orange", vec2(0.0, 9.0), vec2(0.5, 8.0))?;
    toss(&mut kit.playback, "bomb", vec2(8.0, 4.0), vec2(1.0, 11.0))
}

/// Nothing collides, so that each flies as it was aimed.
fn toss(playback: &mut Playback, name: &str, from: Vec2, velocity: Vec2) -> Result {
    let radius = if name == "melon" { MELON_RADIUS } else { ORANGE_RADIUS };
    let fixture = Fixture::new(Shape::circle(radius)).filter(Filter::new(1, 0));
    add(playback, name, Body::dynamic().at(from).velocity(velocity).spin(-velocity.x).with(fixture)).map(drop)
}

impl Round {
    pub(super) const START: Self = Self { sliced: 0, lives: 3 };

    pub(super) fn play(&mut self, playback: &mut Playback) -> Result {
        for event in playback.world().events().to_vec() {
            match event {
                Event::Sliced { user_data, .. } => match playback.name(user_data) {
                    "melon" | "orange" if self.lives > 0 => self.sliced += 1,
                    "bomb" => self.lives = self.lives.saturating_sub(1),
                    _ => {}
                },
                Event::SplitOff { piece, user_data, .. } => {
                    let name = format!("cut {}", playback.name(user_data).trim_start_matches("cut "));
                    rename(playback, piece, &name);
                }
                _ => {}
            }
        }
        let fallen = playback
            .world()
            .bodies()
            .filter(|body| body.kind() == BodyKind::Dynamic && body.center().y < HORIZON);
        for (id, user_data) in Vec::from_iter(fallen.map(|body| (body.id(), body.user_data()))) {
            let is_missed = matches!(playback.name(user_data), "melon" | "orange");
            self.lives = self.lives.saturating_sub(is_missed.into());
            playback.world_mut().remove_body(id)?;
        }
        if self.lives > 0 && playback.steps_taken() % INTERVAL == INTERVAL - 1 {
            self.throw(playback)?;
        }
        Ok(())
    }

    /// There is more to slice as the score grows. Multiples of an irrational number spread the throws evenly.
    fn throw(self, playback: &mut Playback) -> Result {
        for i in 0..(1 + self.sliced / 5).min(4) {
            let serial = 4 * (playback.steps_taken() / INTERVAL) + i;
            let roll = |pitch: f32| (serial as f32 * pitch).fract();
            let name = if i > 0 && roll(0.414) < 0.3 {
                "bomb"
            } else {
                ["melon", "orange"][usize::from(roll(0.732) < 0.5)]
            };
            let x = 24.0 * roll(0.618) - 12.0;
            toss(playback, name, vec2(x, HORIZON + 0.1), vec2(-0.35 * x, 17.5 + 2.0 * roll(0.236)))?;
        }
        Ok(())
    }

    pub(super) fn score(self) -> String {
        match self.lives {
            0 => format!("Game over with {} sliced. Reset plays again.", self.sliced),
            lives => format!("Sliced: {}   Lives: {lives}", self.sliced),
        }
    }
}
