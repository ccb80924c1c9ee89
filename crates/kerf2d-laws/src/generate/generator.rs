//! What every family starts from: a furnished room, and ways to make bodies and set them moving.

use kerf2d::{Aabb, Vec2};
use kerf2d_scene::format::Body;

use super::layout::{Candidate, Layout, Placed};
use super::parameters::{Parameters, SIZES};
use super::shapes::Maker;
use super::statics;
use crate::random::Random;

/// Of the heaviest body to the lightest, before any cut.
pub(super) const MOST_MASS_RATIO: f32 = 1000.0;
/// In m/s, of a centre, and of a rim about its centre.
pub(super) const MOST_SPEED: f32 = 100.0;
/// In rad/s.
const MOST_SPIN: f32 = 300.0;

pub(super) struct Generator<'a> {
    pub random: &'a mut Random,
    pub parameters: Parameters,
    pub layout: Layout,
}

impl<'a> Generator<'a> {
    pub(super) fn new(random: &'a mut Random) -> Self {
        let parameters = Parameters::new(random);
        let layout = statics::furnished_room(random, &parameters);
        Self { random, parameters, layout }
    }

    pub(super) fn bodies_left(&self) -> u32 {
        self.parameters.bodies.saturating_sub(self.layout.placed.len() as u32)
    }

    pub(super) fn candidate(&mut self, make: Maker, length: f32) -> Candidate {
        let mut body = make(self.random, length.clamp(SIZES.start, SIZES.end));
        body.material = self.parameters.material(self.random);
        Candidate::new(body)
    }

    fn body_mut(&mut self, placed: Placed) -> &mut Body {
        &mut self.layout.scene.bodies[placed.index]
    }

    pub(super) fn mass(&self, placed: Placed) -> f32 {
        placed.area * self.layout.scene.bodies[placed.index].material.density.unwrap_or(1.0)
    }

    pub(super) fn set_mass(&mut self, placed: Placed, mass: f32) {
        self.body_mut(placed).material.density = Some(mass / placed.area);
    }

    pub(super) fn limit_mass_ratio(&mut self) {
        let least =
            self.layout.placed.iter().map(|&placed| self.mass(placed)).fold(0.0, f32::max) / MOST_MASS_RATIO;
        for placed in self.layout.placed.clone() {
            if self.mass(placed) < least {
                self.set_mass(placed, least);
            }
        }
    }

    pub(super) fn set_velocities(&mut self) {
        let all = self.layout.placed.clone();
        // Without gravity, nothing else would make them meet.
        if !self.parameters.has_gravity || self.random.chance(0.15) {
            let speed = self.parameters.size.sqrt() * self.random.log_uniform(1.0..8.0);
            all.iter().for_each(|&placed| self.launch(placed, speed));
        }
        if !all.is_empty() && self.random.chance(0.25) {
            for _ in 0..self.random.integer(1..=3) {
                let placed = self.random.pick(&all);
                self.launch(placed, MOST_SPEED);
            }
        }
    }

    fn launch(&mut self, placed: Placed, speed: f32) {
        let motion = self.motion(placed.bounds, speed);
        let body = self.body_mut(placed);
        (body.velocity, body.spin) = motion;
    }

    /// A velocity, a spin or both for a body of these bounds, with neither faster than `speed`.
    pub(super) fn motion(&mut self, bounds: Aabb, speed: f32) -> (Vec2, f32) {
        let velocity = self.random.direction() * speed * self.random.uniform(0.1..1.0);
        let most_spin = (2.0 * speed / bounds.size().length()).min(MOST_SPIN);
        let spin = self.random.uniform(-most_spin..most_spin);
        self.random.pick(&[(velocity, spin), (velocity, spin), (velocity, 0.0), (Vec2::ZERO, spin)])
    }
}
