//! Random soft bodies of each layout, of a given length and centred near the origin.

use std::f32::consts::TAU;

use kerf2d::{Rotation, Vec2, vec2};
use kerf2d_scene::format::{Custom, Lattice, Layout, Ring, Rope, SoftBody};

use super::build::with;
use super::shapes::spoke;
use crate::random::Random;

/// Makes a soft body of about this length. It has a layout and a skin, and no material yet.
pub(super) type Maker = fn(&mut Random, f32) -> SoftBody;

pub(super) const ALL: [Maker; 9] = [jelly, jelly, beam, blob, shell, ring, ring, rope, truss];

/// In metres. The containment law ignores rigid parts that are thinner than such a rope.
const LEAST_RADIUS: f32 = 0.0025;

pub(super) fn node_radius(random: &mut Random, spacing: f32) -> f32 {
    (spacing * random.log_uniform(0.08..0.4)).max(LEAST_RADIUS)
}

fn soft_body(random: &mut Random, name: &str, spacing: f32, layout: Layout) -> SoftBody {
    let radius = node_radius(random, spacing);
    with(|soft: &mut SoftBody| (soft.name, soft.node_radius, soft.layout) = (name.into(), radius, layout))
}

fn lattice(
    random: &mut Random,
    name: &str,
    spacing: f32,
    points: Vec<Vec2>,
    holes: Vec<Vec<Vec2>>,
) -> SoftBody {
    let lattice = with(|own: &mut Lattice| (own.points, own.holes, own.spacing) = (points, holes, spacing));
    soft_body(random, name, spacing, Layout::Lattice(lattice))
}

fn rectangle(size: Vec2) -> Vec<Vec2> {
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|corner| Vec2::from(corner) * size).to_vec()
}

fn jelly(random: &mut Random, length: f32) -> SoftBody {
    let (height, spacing) = (length * random.uniform(0.4..1.0), length / random.log_uniform(2.0..10.0));
    lattice(random, "jelly", spacing, rectangle(vec2(length, height)), Vec::new())
}

/// One to three rows thick.
fn beam(random: &mut Random, length: f32) -> SoftBody {
    let spacing = length / random.uniform(8.0..16.0);
    let size = vec2(length, spacing * random.uniform(0.7..3.0));
    lattice(random, "beam", spacing, rectangle(size), Vec::new())
}

/// A round or a starry outline.
fn blob(random: &mut Random, length: f32) -> SoftBody {
    let (count, spacing) = (random.integer(5..=14), length / random.log_uniform(3.0..10.0));
    let least = random.uniform(0.3..1.0);
    let points =
        (0..count).map(|index| spoke(random, index, count) * random.uniform(least..1.0) * length / 2.0);
    let points = points.collect();
    lattice(random, "blob", spacing, points, Vec::new())
}

/// A hollow lattice.
fn shell(random: &mut Random, length: f32) -> SoftBody {
    let (count, spacing) = (random.integer(4..=12), length / random.uniform(5.0..11.0));
    let outer: Vec<_> = (0..count).map(|index| spoke(random, index, count) * length / 2.0).collect();
    let hollow = random.uniform(0.4..0.8);
    let inner = outer.iter().map(|&point| point * hollow).collect();
    lattice(random, "shell", spacing, outer, vec![inner])
}

fn ring(random: &mut Random, length: f32) -> SoftBody {
    let ring = with(|ring: &mut Ring| (ring.radius, ring.segments) = (length / 2.0, random.integer(6..=24)));
    let spacing = TAU * ring.radius / ring.segments as f32;
    soft_body(random, "ring", spacing, Layout::Ring(ring))
}

/// Straight, or an arc of up to half a turn.
fn rope(random: &mut Random, length: f32) -> SoftBody {
    let (links, bend) = (random.integer(4..=30), random.pick(&[0.0, 0.5 * TAU]) * random.uniform(0.0..1.0));
    let spacing = (1.5 * length / links as f32).max(2.5 * LEAST_RADIUS);
    let mut points = vec![vec2(-0.5 * length, 0.0)];
    for link in 0..links as usize {
        let heading = Rotation::from_angle(bend * (link as f32 / links as f32 - 0.5));
        points.push(points[link] + heading * vec2(spacing, 0.0));
    }
    let rope = with(|rope: &mut Rope| (rope.points, rope.spacing) = (points, spacing));
    soft_body(random, "rope", spacing, Layout::Rope(rope))
}

/// A row of cross-braced squares, given node by node.
fn truss(random: &mut Random, length: f32) -> SoftBody {
    let bays = random.integer(1..=6);
    let side = length / bays as f32;
    let node = |index: u32| vec2((index / 2) as f32, (index % 2) as f32) * side - vec2(length, side) / 2.0;
    let bay = |bay: u32| [[0, 2], [1, 3], [0, 3], [1, 2], [2, 3]].map(|ends| ends.map(|end| 2 * bay + end));
    let custom = with(|custom: &mut Custom| {
        custom.nodes = (0..2 * bays + 2).map(node).collect();
        custom.springs = (0..bays).flat_map(bay).chain([[0, 1]]).collect();
        let (bottom, top) = ((0..=bays).map(|post| 2 * post), (0..=bays).rev().map(|post| 2 * post + 1));
        custom.outline = Some(bottom.chain(top).collect());
    });
    soft_body(random, "truss", side, Layout::Custom(custom))
}

/// Moves all its points. A ring is not turned.
pub(super) fn transform(soft: &mut SoftBody, map: impl Fn(Vec2) -> Vec2) {
    let points: Vec<_> = match &mut soft.layout {
        Layout::Ring(ring) => vec![&mut ring.center],
        Layout::Lattice(lattice) => {
            lattice.points.iter_mut().chain(lattice.holes.iter_mut().flatten()).collect()
        }
        Layout::Rope(rope) => rope.points.iter_mut().collect(),
        Layout::Custom(custom) => custom.nodes.iter_mut().collect(),
        _ => unreachable!("no other layout is generated"),
    };
    points.into_iter().for_each(|point| *point = map(*point));
}
