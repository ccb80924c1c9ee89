//! The soft family: soft bodies among rigid ones. They are pinned, loaded, thrown, cut, torn and hardened.

use kerf2d::{Aabb, Rotation, Vec2};
use kerf2d_scene::Scene;
use kerf2d_scene::format::{ActionKind, Harden, Joint, JointKind, Layout, Pivot, SoftBody, Soften};

use super::build::{action, with};
use super::generator::{Generator, MOST_SPEED};
use super::layout::{SoftCandidate, Start, Target};
use super::{cuts, shapes, soft_bodies};
use crate::random::Random;

const MOST_SOFT_BODIES: u32 = 5;
const MOST_RIGID_BODIES: u32 = 10;
/// In metres.
const LEAST_LENGTH: f32 = 0.05;
/// Of a rigid body to a soft one with a rim, and to a rope.
const MOST_LOAD_ON_SKIN: f32 = 500.0;
const MOST_LOAD_ON_ROPE: f32 = 200.0;
const MOST_HERTZ: f32 = 1000.0;
/// An undamped body never comes to rest, so there is no end to wait for.
const STEPS: u32 = 600;

/// A soft body that has been placed.
struct PlacedSoft {
    /// Its place in the scene's soft bodies.
    index: usize,
    bounds: Aabb,
    /// Where its first and last node are, which are the ends of a rope.
    ends: [Vec2; 2],
}

pub(super) fn generate(random: &mut Random) -> Scene {
    let mut generator = Generator::new(random);
    generator.parameters.bodies = generator.random.integer(0..=MOST_RIGID_BODIES);
    let count = generator.random.log_uniform(1.0..MOST_SOFT_BODIES as f32 + 1.0) as usize;
    // Some find no place, so there are spare tries, each with a smaller body.
    let scales = std::iter::successors(Some(1.0), |scale| Some(0.9 * scale)).take(count + 20);
    let all: Vec<_> = scales.filter_map(|scale| generator.add_soft_body(scale)).take(count).collect();
    all.iter().for_each(|placed| generator.pin_and_load(placed));
    generator.add_heap();
    generator.limit_mass_ratio();
    generator.set_velocities();
    for placed in &all {
        generator.limit_load(placed);
        generator.throw(placed);
    }
    if !all.is_empty() && generator.random.chance(0.55) {
        generator.add_soft_cuts(&all);
    } else if generator.random.chance(0.3) {
        generator.add_conversions(&all);
    }
    let mut scene = generator.layout.scene;
    scene.steps = STEPS;
    scene
}

fn most_load(soft: &SoftBody) -> f32 {
    if matches!(soft.layout, Layout::Rope(_)) { MOST_LOAD_ON_ROPE } else { MOST_LOAD_ON_SKIN }
}

/// From a body that its own weight squeezes by half, to one that is all but rigid.
fn hertz(random: &mut Random, length: f32) -> f32 {
    let strain = random.log_uniform(1e-4..0.5);
    (10.0 / (4.0 * length * strain)).sqrt().min(MOST_HERTZ)
}

impl Generator<'_> {
    fn soft_mut(&mut self, placed: &PlacedSoft) -> &mut SoftBody {
        &mut self.layout.scene.soft_bodies[placed.index]
    }

    fn add_soft_body(&mut self, scale: f32) -> Option<PlacedSoft> {
        let Self { random, parameters, layout } = self;
        let length = (scale * parameters.length(random) * random.uniform(1.0..2.0)).max(LEAST_LENGTH);
        let mut soft = random.pick(&soft_bodies::ALL)(random, length);
        let turn = Rotation::from_angle(if random.chance(0.5) { 0.0 } else { random.angle() });
        soft_bodies::transform(&mut soft, |point| turn * point);

        let material = parameters.material(random);
        soft.mass = 0.5 * length * length * material.density.unwrap_or(1.0);
        soft.friction = material.friction.unwrap_or(soft.friction);
        soft.restitution = material.restitution.unwrap_or(0.0);
        soft.hertz = hertz(random, length);
        soft.damping = if random.chance(0.1) { 0.0 } else { random.uniform(0.05..1.0) };
        soft.tear_strain = random.chance(0.3).then(|| random.log_uniform(0.05..1.0));
        soft.yield_strain = random.chance(0.2).then(|| random.log_uniform(0.01..0.2));

        let start = if random.chance(0.3) { Start::Lowered } else { Start::InPlace };
        let (candidate, index) = (SoftCandidate::new(&soft), layout.scene.soft_bodies.len());
        let (offset, bounds) = layout.reserve_anywhere(random, &candidate, start)?;
        soft_bodies::transform(&mut soft, |point| point + offset);
        soft.name = format!("soft {} {index}", soft.name);
        layout.scene.soft_bodies.push(soft);
        Some(PlacedSoft { index, bounds, ends: candidate.ends.map(|end| end + offset) })
    }

    /// It may hang from one or two hinges, and may have a heavy crate above it.
    fn pin_and_load(&mut self, placed: &PlacedSoft) {
        let soft = self.soft_mut(placed).clone();
        let pins = if self.random.chance(0.3) { self.random.integer(1..=2) } else { 0 };
        for &anchor in &placed.ends[..pins as usize] {
            let kind = JointKind::Revolute(with(|pivot: &mut Pivot| pivot.anchor = anchor));
            let joint = with(|joint: &mut Joint| (joint.b, joint.kind) = (soft.name.clone(), kind));
            self.layout.scene.joints.push(joint);
        }
        if self.random.chance(0.4) {
            self.add_crate(placed.bounds, soft.mass, most_load(&soft));
        }
    }

    fn limit_load(&mut self, placed: &PlacedSoft) {
        let rigid = self.layout.placed.iter().map(|&placed| self.mass(placed));
        let heaviest =
            rigid.chain(self.layout.scene.soft_bodies.iter().map(|soft| soft.mass)).fold(0.0, f32::max);
        let soft = self.soft_mut(placed);
        soft.mass = soft.mass.max(heaviest / most_load(soft));
    }

    fn throw(&mut self, placed: &PlacedSoft) {
        let speed = if self.random.chance(0.15) {
            MOST_SPEED
        } else if !self.parameters.has_gravity || self.random.chance(0.25) {
            self.parameters.size.sqrt() * self.random.log_uniform(1.0..8.0)
        } else {
            return;
        };
        let motion = self.motion(placed.bounds, speed);
        let soft = self.soft_mut(placed);
        (soft.velocity, soft.spin) = motion;
    }

    fn add_soft_cuts(&mut self, all: &[PlacedSoft]) {
        let Self { random, layout, .. } = self;
        for _ in 0..random.integer(1..=3) {
            let placed = &all[random.integer(0..=all.len() as u32 - 1) as usize];
            let name = layout.scene.soft_bodies[placed.index].name.clone();
            let target = Target { name, bounds: placed.bounds };
            match random.integer(0..=4) {
                // To shatter each piece of an earlier cut would make hundreds of shards.
                0 if layout.scene.actions.is_empty() => return cuts::shatter(random, layout, target),
                0..=2 => cuts::crater(random, layout, target.bounds),
                _ => cuts::slices(random, layout, target.bounds, 1),
            }
        }
    }

    /// Hardens a soft body at any time. Softens a rigid one at the start, when it has room for its skin.
    fn add_conversions(&mut self, all: &[PlacedSoft]) {
        if let Some(placed) = all.first() {
            let harden = with(|harden: &mut Harden| harden.name = self.soft_mut(placed).name.clone());
            self.layout.scene.actions.push(action(self.random.integer(0..=180), ActionKind::Harden(harden)));
        }
        let length = self.parameters.length(self.random).max(LEAST_LENGTH);
        let spacing = length / self.random.uniform(2.0..8.0);
        let radius = soft_bodies::node_radius(self.random, spacing);
        let make = self.random.pick(&shapes::BULKY);
        let candidate = self.candidate(make, length).with_margin(radius);
        let Some(placed) = self.layout.place_anywhere(self.random, &candidate, Start::InPlace) else {
            return;
        };
        let soften = with(|soften: &mut Soften| {
            soften.name = self.layout.target(placed).name;
            (soften.spacing, soften.node_radius) = (spacing, Some(radius));
            soften.hertz = hertz(self.random, length);
        });
        self.layout.scene.actions.push(action(0, ActionKind::Soften(soften)));
    }
}
