//! The jointed families: chains, trees and loops of bodies, some of which are then cut.
//!
//! Every joint is made where its bodies stand, so no loop contradicts itself and no spring starts strained.

use kerf2d_scene::Scene;

use super::generator::Generator;
use super::joints::{Joiner, Kind, Power};
use super::layout::{Placed, Start};
use super::{cuts, shapes};
use crate::random::Random;

const MOST_BODIES: u32 = 30;
/// Most mechanisms never come to rest, so there is no end to wait for.
const STEPS: u32 = 600;

/// The earlier body that each new one is joined to.
#[derive(Clone, Copy)]
enum Topology {
    Chain,
    Tree,
    Star,
}

pub(super) fn generate(random: &mut Random, power: Power) -> Scene {
    let mut generator = Generator::new(random);
    let tree = place_bodies(&mut generator);
    generator.limit_mass_ratio();
    generator.set_velocities();
    join(&mut generator, &tree, power);
    if !tree.is_empty() && generator.random.chance(0.4) {
        add_cuts(&mut generator);
    }
    let mut scene = generator.layout.scene;
    scene.steps = STEPS;
    // Joined bodies that passed through each other would start to overlap when a cut parted them.
    if scene.actions.iter().any(|action| action.step > 0) {
        scene.joints.iter_mut().for_each(|joint| joint.collide = true);
    }
    scene
}

/// Returns each body after its parent. A root has none.
fn place_bodies(generator: &mut Generator) -> Vec<(Option<Placed>, Placed)> {
    let topology = generator.random.pick(&[Topology::Chain, Topology::Chain, Topology::Tree, Topology::Star]);
    let (count, mut tree) = (generator.parameters.bodies.min(MOST_BODIES) as usize, Vec::new());
    // Some find no place, so there are spare tries.
    for _ in 0..count + 20 {
        let (make, length) =
            (generator.random.pick(&shapes::ALL), generator.parameters.length(generator.random));
        let mut body = generator.candidate(make, length);
        let Generator { random, layout, .. } = generator;
        body.body.angle = random.angle();
        let parent = (!tree.is_empty() && random.chance(0.92)).then(|| match topology {
            Topology::Chain => layout.placed[tree.len() - 1],
            Topology::Tree => random.pick(&layout.placed),
            Topology::Star => layout.placed[0],
        });
        let near = parent.and_then(|parent| layout.place_near(random, &body, parent));
        tree.extend(
            near.or_else(|| layout.place_anywhere(random, &body, Start::InPlace))
                .map(|child| (parent, child)),
        );
        if tree.len() == count {
            break;
        }
    }
    tree
}

fn join(generator: &mut Generator, tree: &[(Option<Placed>, Placed)], power: Power) {
    let few = [generator.random.pick(&Kind::ALL), generator.random.pick(&Kind::ALL), Kind::Hinge];
    let kinds: &[Kind] = match generator.random.integer(0..=3) {
        0 => &few[..1],
        1 => &few,
        _ => &Kind::ALL,
    };
    let mut joiner = Joiner::new(generator, power);
    for (index, &(parent, child)) in tree.iter().enumerate() {
        if index == 0 && power == Power::Motors {
            joiner.add_motor_against_limit(child);
        } else if parent.is_some() || tree.len() == 1 || joiner.random().chance(0.7) {
            let kind = joiner.random().pick(kinds);
            joiner.add(kind, parent, child);
        }
    }
    let loops =
        if tree.len() > 1 && joiner.random().chance(0.5) { joiner.random().integer(1..=5) } else { 0 };
    for _ in 0..loops {
        let random = joiner.random();
        let (a, b, kind) = (random.pick(tree).1, random.pick(tree).1, random.pick(kinds));
        joiner.add(kind, Some(a).filter(|a| a.index != b.index), b);
    }
}

fn add_cuts(Generator { random, layout, .. }: &mut Generator) {
    for _ in 0..random.integer(1..=3) {
        let target = random.pick(&layout.placed);
        match random.integer(0..=4) {
            // To shatter each piece of an earlier cut would make hundreds of shards.
            0 if layout.scene.actions.is_empty() => {
                let target = layout.target(target);
                return cuts::shatter(random, layout, target);
            }
            0..=2 => cuts::crater(random, layout, target.bounds),
            _ => cuts::slices(random, layout, target.bounds, 1),
        }
    }
}
