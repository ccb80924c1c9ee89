//! The rigid family: stacks, loose heaps and rubble, some of it fast.

use kerf2d::{Aabb, Vec2, vec2};
use kerf2d_scene::Scene;

use super::build::{body, rect};
use super::cuts;
use super::generator::{Generator, MOST_MASS_RATIO};
use super::layout::{Placed, Start};
use super::shapes::{self, Maker};
use crate::random::Random;

pub(super) fn generate(random: &mut Random) -> Scene {
    let mut generator = Generator::new(random);
    if generator.random.chance(0.45) {
        generator.add_rubble();
    }
    if generator.random.chance(0.4) {
        (0..generator.random.integer(1..=3)).for_each(|_| generator.add_stack());
    }
    generator.add_heap();
    generator.add_stray_cuts();
    generator.limit_mass_ratio();
    generator.set_velocities();
    generator.layout.scene
}

impl Generator<'_> {
    /// A body that is cut into shards, mostly with a heavy crate above it.
    fn add_rubble(&mut self) {
        let (make, length) =
            (self.random.pick(&shapes::BULKY), self.parameters.size * self.random.uniform(1.0..2.0));
        let (block, start) = (
            self.candidate(make, length),
            self.random.pick(&[Start::Lowered, Start::Lowered, Start::InPlace]),
        );
        let Some(block) = self.layout.place_anywhere(self.random, &block, start) else { return };
        if self.random.chance(0.75) {
            let target = self.layout.target(block);
            cuts::shatter(self.random, &mut self.layout, target);
        } else {
            let count = self.random.integer(2..=6);
            cuts::slices(self.random, &mut self.layout, block.bounds, count);
        }
        if self.random.chance(0.7) {
            self.add_crate(block.bounds, self.mass(block), MOST_MASS_RATIO);
        }
    }

    /// A crate above a body of this `mass`, and up to `most_ratio` times as heavy.
    pub(super) fn add_crate(&mut self, below: Aabb, mass: f32, most_ratio: f32) {
        let width = below.size().x;
        let make: Maker = |_, length| body("crate", [rect(vec2(length, length), Vec2::ZERO, 0.0)]);
        let length = width * self.random.uniform(0.5..1.2);
        let mut heavy = self.candidate(make, length);
        heavy.body.angle = if self.random.chance(0.5) { 0.0 } else { self.random.angle() };
        let headroom = self.layout.bounds.max.y - below.max.y - heavy.bounds().size().y;
        let placed = (0..8).find_map(|_| {
            let (shift, gap) =
                (width * self.random.uniform(-0.3..0.3), headroom * self.random.uniform(0.0..1.0));
            self.layout.place_above(&heavy, below, shift, gap)
        });
        if let Some(placed) = placed {
            let ratio = self.random.log_uniform(2.0..most_ratio);
            self.set_mass(placed, mass * ratio);
        }
    }

    /// Boxes and planks that start just touching.
    fn add_stack(&mut self) {
        let (shared_length, is_even) = (self.parameters.length(self.random), self.random.chance(0.5));
        let mut top: Option<Placed> = None;
        for _ in 0..self.random.integer(2..=12).min(self.bodies_left()) {
            let length = if is_even { shared_length } else { self.parameters.length(self.random) };
            let makers = [shapes::block, shapes::block, shapes::block, shapes::plank];
            let make = self.random.pick(&makers);
            let body = self.candidate(make, length);
            let shift = if is_even { 0.0 } else { length * self.random.uniform(-0.1..0.1) };
            top = match top {
                None => self.layout.place_anywhere(self.random, &body, Start::Lowered),
                Some(below) => self.layout.place_above(&body, below.bounds, shift, 0.0),
            };
            if top.is_none() {
                return;
            }
        }
    }

    /// The remaining bodies, at any angle. They are of every shape, or of just two.
    pub(super) fn add_heap(&mut self) {
        let few = [self.random.pick(&shapes::ALL), self.random.pick(&shapes::ALL)];
        let makers: &[Maker] = if self.random.chance(0.6) { &shapes::ALL } else { &few };
        let start = if self.random.chance(0.2) { Start::Lowered } else { Start::InPlace };
        // Some find no place, so there are spare tries.
        for _ in 0..self.bodies_left() + 20 {
            if self.bodies_left() == 0 {
                return;
            }
            let (make, length) = (self.random.pick(makers), self.parameters.length(self.random));
            let mut body = self.candidate(make, length);
            body.body.angle = self.random.angle();
            self.layout.place_anywhere(self.random, &body, start);
        }
    }

    /// Cuts of whatever is there, so that thin and compound bodies are cut too.
    fn add_stray_cuts(&mut self) {
        if !self.layout.placed.is_empty() && self.random.chance(0.25) {
            let (target, count) = (self.random.pick(&self.layout.placed), self.random.integer(1..=3));
            // To shatter each piece of an earlier cut would make hundreds of shards.
            if self.layout.scene.actions.is_empty() && self.random.chance(0.4) {
                let target = self.layout.target(target);
                cuts::shatter(self.random, &mut self.layout, target);
            } else {
                cuts::slices(self.random, &mut self.layout, target.bounds, count);
            }
        }
    }
}
