//! Scenes of any size, each of which leans on another part of an engine.

use kerf2d::{Rotation, Vec2, vec2};

use super::dice::Dice;
use super::doodle;
use super::kit::*;
use super::ragdoll::{BONES, add_ragdoll};
use super::rubble::{BLOCK, broken_block};
use crate::format::*;

/// A kind of scene to time.
///
/// ```
/// use kerf2d_scene::scenes::BENCHMARKS;
///
/// for benchmark in BENCHMARKS {
///     let small = benchmark.scene(benchmark.full_size() / 20);
///     assert!(!small.bodies.is_empty(), "{}", benchmark.name());
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Benchmark {
    name: &'static str,
    full_size: u32,
    build: fn(u32) -> Scene,
}

impl Benchmark {
    /// A name in snake case, such as `large_pyramid`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The size at which a step takes some milliseconds.
    pub fn full_size(&self) -> u32 {
        self.full_size
    }

    /// The scene with about `size` moving bodies, rigid or soft, and at least one.
    pub fn scene(&self, size: u32) -> Scene {
        (self.build)(size.max(1))
    }
}

/// Every benchmark.
///
/// | name | what it is |
/// | --- | --- |
/// | `large_pyramid` | one island of boxes, kept awake |
/// | `small_pyramids` | islands of 55 boxes each, kept awake |
/// | `net` | discs that do not collide, hinged to their neighbours |
/// | `tumbler` | small boxes in a motorised drum |
/// | `mixer` | discs, capsules and pentagons, stirred in a round chain |
/// | `smash` | a fast block wakes a sleeping wall |
/// | `compounds` | a pile of scribbles, each given as a few boxes |
/// | `doodles` | a pile of scribbles, each given as a raw stroke |
/// | `wheels` | a pile of soft wheels without a skin |
/// | `blobs` | a pile of soft wheels with a skin |
/// | `rubble` | broken blocks fall into a heap of uneven polygons |
/// | `ragdolls` | dolls fall into a heap, on hinges with limits and friction |
pub const BENCHMARKS: &[Benchmark] = &[
    Benchmark { name: "large_pyramid", full_size: 5_050, build: large_pyramid },
    Benchmark { name: "small_pyramids", full_size: 22_000, build: small_pyramids },
    Benchmark { name: "net", full_size: 10_000, build: net },
    Benchmark { name: "tumbler", full_size: 2_025, build: tumbler },
    Benchmark { name: "mixer", full_size: 4_900, build: mixer },
    Benchmark { name: "smash", full_size: 10_000, build: smash },
    Benchmark { name: "compounds", full_size: 1_000, build: |size| scribble_pile(size, boxes_along) },
    Benchmark { name: "doodles", full_size: 400, build: |size| scribble_pile(size, raw_stroke) },
    Benchmark { name: "wheels", full_size: 800, build: |size| wheel_pile(size, false) },
    Benchmark { name: "blobs", full_size: 400, build: |size| wheel_pile(size, true) },
    Benchmark { name: "rubble", full_size: 4_000, build: rubble },
    Benchmark { name: "ragdolls", full_size: 4_000, build: ragdolls },
];

const BRUSH: f32 = 0.2;

fn scene(steps: u32, scenery: impl IntoIterator<Item = Body>, moving: impl Iterator<Item = Body>) -> Scene {
    Scene { steps, sleep: false, bodies: scenery.into_iter().chain(moving).collect(), ..Scene::default() }
}

fn large_pyramid(size: u32) -> Scene {
    let base = size.saturating_mul(2).isqrt();
    scene(300, [floor(base as f32 + 20.0)], pyramid(base, Vec2::ZERO))
}

fn small_pyramids(size: u32) -> Scene {
    let heaps = size.div_ceil(55);
    let (columns, pitch) = (heaps.isqrt(), 13.0);
    let shelf = |row| slab(vec2(columns as f32 * pitch, 1.0), vec2(0.0, row as f32 * pitch - 0.5));
    let shelves = fixed("shelves", Vec2::ZERO, (0..heaps.div_ceil(columns)).map(shelf));
    scene(100, [shelves], grid(heaps, columns, pitch, Vec2::ZERO).flat_map(|(_, foot)| pyramid(10, foot)))
}

/// It hangs from every tenth knot of its top row, and starts with a push to one side.
fn net(size: u32) -> Scene {
    let side = size.isqrt().max(2);
    let places: Vec<_> = grid(side * side, side, 1.0, Vec2::ZERO).collect();
    let knot = |&(i, place): &(u32, Vec2)| {
        let mut knot = body(i.to_string(), place, [circle(0.4)]);
        knot.material.mask = Some(0);
        if i / side == side - 1 && (i % side).is_multiple_of(10) {
            knot.kind = BodyKind::Static;
        } else {
            knot.velocity = vec2(2.0 * (1.0 - place.y / side as f32), 0.0);
        }
        knot
    };
    let links = places.iter().flat_map(|&(i, place)| {
        let right = (i % side + 1 < side).then_some((i + 1, Vec2::X));
        let above = (i / side + 1 < side).then_some((i + side, Vec2::Y));
        let link = move |(j, way): (u32, Vec2)| hinge(&i.to_string(), &j.to_string(), place + way / 2.0);
        right.into_iter().chain(above).map(link)
    });
    Scene { joints: links.collect(), ..scene(200, [], places.iter().map(knot)) }
}

fn tumbler(size: u32) -> Scene {
    let (columns, pitch) = (size.isqrt(), 0.4);
    let half = columns as f32 * pitch / 2.0 + 1.5;
    let wall = |way: Vec2| slab(way.abs() + way.perp().abs() * (2.0 * half + 1.0), way * half);
    let drum = body("drum", Vec2::ZERO, [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(wall)).density(50.0);
    let axle = fixed("axle", vec2(0.0, 2.0 * half), [circle(0.1)]);
    let motor = Joint { motor: Some(Motor { speed: 0.45, max: 1e8 }), ..hinge("axle", "drum", Vec2::ZERO) };
    let grit =
        grid(size, columns, pitch, vec2(0.0, 1.0 - half)).map(|(_, at)| body("grit", at, [rect(0.25, 0.25)]));
    Scene { joints: vec![motor], ..scene(600, [axle, drum], grit) }
}

fn mixer(size: u32) -> Scene {
    let (columns, pitch) = (size.isqrt(), 0.75);
    let width = columns as f32 * pitch;
    let radius = 0.8 * width + 3.0;
    let rim = Shape::Chain(Chain { points: regular(240, radius), closed: true });
    let paddle = body("paddle", vec2(0.0, -0.78 * radius), [rect(0.36 * radius, 0.8)]);
    let scenery = [
        fixed("bowl", Vec2::ZERO, [rim]).friction(0.1),
        Body { kind: BodyKind::Kinematic, spin: 2.0, ..paddle },
    ];
    let shapes = [circle(0.3), capsule(vec2(-0.15, 0.0), vec2(0.15, 0.0), 0.2), polygon(regular(5, 0.35))];
    let bit = |(i, place): (u32, Vec2)| body("bit", place, [shapes[i as usize % 3].clone()]).friction(0.1);
    scene(400, scenery, grid(size, columns, pitch, vec2(0.0, -0.45 * width)).map(bit))
}

fn smash(size: u32) -> Scene {
    let (columns, pitch) = (size.isqrt(), 0.4);
    let side = columns as f32 * pitch;
    let block = body("block", vec2(-side - 5.0, 0.0), [rect(side / 5.0, side / 5.0)]).density(8.0);
    let brick = |(_, place)| Body { asleep: true, ..body("brick", place, [rect(pitch, pitch)]) };
    let wall = grid(size, columns, pitch, vec2(0.0, -side / 2.0)).map(brick);
    Scene {
        gravity: Some(Vec2::ZERO),
        sleep: true,
        ..scene(240, [Body { velocity: vec2(40.0, 0.0), ..block }], wall)
    }
}

fn scribble_pile(size: u32, shapes: fn(Vec<Vec2>) -> Vec<Shape>) -> Scene {
    let (columns, pitch) = (size.saturating_mul(2).isqrt(), 5.0);
    let scribble = |(i, place): (u32, Vec2)| body("scribble", place, shapes(doodle(i.into()))).density(5.0);
    let width = columns as f32 * pitch;
    scene(480, [bin(width, width)], grid(size, columns, pitch, vec2(0.0, 3.0)).map(scribble))
}

fn raw_stroke(points: Vec<Vec2>) -> Vec<Shape> {
    vec![stroke(points, BRUSH, Nib::Box)]
}

/// A box for every seven samples, so that any engine can be given the same compound.
fn boxes_along(points: Vec<Vec2>) -> Vec<Shape> {
    let corners: Vec<_> = points.into_iter().step_by(7).collect();
    let along = |ends: &[Vec2]| {
        let way = ends[1] - ends[0];
        let (size, center) = (vec2(way.length() + BRUSH / 2.0, BRUSH), ends[0] + way / 2.0);
        Shape::Box(Rect { size, center, angle: libm::atan2f(way.y, way.x), rounding: 0.0 })
    };
    corners.windows(2).map(along).collect()
}

/// Each wheel is nudged off its place in the grid, so that the columns topple.
fn wheel_pile(size: u32, skin: bool) -> Scene {
    let (columns, pitch) = (size.saturating_mul(12).isqrt().min(size), 4.2);
    let nudge = |i: u32| Rotation::from_angle(2.4 * i as f32) * vec2(0.25, 0.0);
    let wheels = grid(size, columns, pitch, vec2(0.0, 2.2)).map(|(i, place)| wheel(place + nudge(i), skin));
    let height = size.div_ceil(columns) as f32 * pitch + 10.0;
    Scene {
        soft_bodies: wheels.collect(),
        ..scene(300, [bin(columns as f32 * pitch, height)], std::iter::empty())
    }
}

fn rubble(size: u32) -> Scene {
    /// A block has about this many shards.
    const SHARDS: u32 = 28;
    let (columns, pitch, mut dice) = ((size / SHARDS * 8).isqrt().max(1), 1.25 * BLOCK, Dice(1));
    let height = (size / SHARDS / columns) as f32 * pitch + 10.0;
    let blocks = grid(size, columns, pitch, vec2(0.0, pitch));
    let shards = blocks.flat_map(|(_, center)| broken_block(center, &mut dice)).take(size as usize);
    scene(300, [bin(columns as f32 * pitch, height)], shards)
}

fn ragdolls(size: u32) -> Scene {
    let dolls = size.div_ceil(BONES);
    let (columns, pitch, mut dice) = ((dolls * 3).isqrt().min(dolls), 1.9, Dice(1));
    let walls = bin(columns as f32 * pitch, dolls.div_ceil(columns) as f32 * pitch + 10.0);
    let mut heap = scene(300, [walls], std::iter::empty());
    for (i, foot) in grid(dolls, columns, pitch, vec2(0.0, 0.3)) {
        add_ragdoll(&mut heap, &format!("doll {i}"), foot, vec2(dice.between(-3.0, 3.0), 0.0));
    }
    heap
}
