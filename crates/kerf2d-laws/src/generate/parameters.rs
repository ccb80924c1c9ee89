//! The choices that hold for a whole scene: its scale, materials and settings.

use std::ops::Range;

use kerf2d::{Vec2, vec2};
use kerf2d_scene::format::{Material, Scene};

use super::build::with;
use crate::random::Random;

/// The least and the greatest length of a body, in metres.
pub(super) const SIZES: Range<f32> = 0.02..20.0;

pub(super) struct Parameters {
    /// The characteristic length of a body.
    pub size: f32,
    /// Lengths lie within this factor of `size`.
    spread: f32,
    /// About how many bodies there are before any cut.
    pub bodies: u32,
    /// The width and height of the room.
    pub room: Vec2,
    pub has_gravity: bool,
    /// Densities lie between 1 and this.
    density_ratio: f32,
    friction: Range<f32>,
    restitution: Range<f32>,
    rolling_resistance: Option<f32>,
    substeps: u32,
}

impl Parameters {
    pub(super) fn new(random: &mut Random) -> Self {
        let (size, spread) = (random.log_uniform(0.04..10.0), random.log_uniform(1.1..4.0));
        let bodies = random.log_uniform(2.0..61.0) as u32;
        // Wide enough for the longest body, and for all of them with space between.
        let side = (2.0 * (size * spread).min(SIZES.end))
            .max(size * spread.sqrt() * (bodies as f32 + 4.0).sqrt())
            * random.uniform(1.2..2.0);
        let aspect = random.log_uniform(0.7..1.4);
        let (low, high) = (random.uniform(0.2..1.0), random.uniform(0.0..1.0));
        Self {
            size,
            spread,
            bodies,
            room: vec2(side * aspect, side / aspect),
            has_gravity: random.chance(0.88),
            density_ratio: random.pick(&[1.0, 1.0, 10.0, 100.0, 1000.0]),
            friction: match random.integer(0..=15) {
                0 => 0.0..0.0,
                1 | 2 => 0.0..1.0,
                3..8 => 0.2..1.0,
                8..12 => low..low,
                _ => 0.6..0.6,
            },
            restitution: match random.integer(0..=9) {
                0 => 1.0..1.0,
                1 => high..high,
                2 | 3 => 0.0..high,
                _ => 0.0..0.0,
            },
            rolling_resistance: random.chance(0.9).then(|| random.uniform(0.05..0.3)),
            substeps: match random.integer(0..=9) {
                0..6 => 4,
                6..9 => random.pick(&[1, 2, 8, 16]),
                _ => random.integer(1..=16),
            },
        }
    }

    /// The length of one body.
    pub(super) fn length(&self, random: &mut Random) -> f32 {
        random.log_uniform(self.size / self.spread..self.size * self.spread).clamp(SIZES.start, SIZES.end)
    }

    pub(super) fn surface(&self, random: &mut Random) -> Material {
        with(|material: &mut Material| {
            material.friction = Some(random.uniform(self.friction.clone()));
            material.restitution =
                Some(random.uniform(self.restitution.clone())).filter(|&value| value > 0.0);
        })
    }

    /// The material of a dynamic body.
    pub(super) fn material(&self, random: &mut Random) -> Material {
        let mut material = self.surface(random);
        material.density = Some(random.log_uniform(1.0..self.density_ratio));
        material.rolling_resistance = self.rolling_resistance;
        material
    }

    pub(super) fn empty_scene(&self) -> Scene {
        with(|scene: &mut Scene| {
            scene.gravity = (!self.has_gravity).then_some(Vec2::ZERO);
            scene.substeps = self.substeps;
            // The time to settle grows as that of a fall does.
            scene.steps = 60 * (20.0 + 3.0 * self.room.max_element().sqrt()) as u32;
        })
    }
}
