//! What it costs to build, step and cut soft bodies.

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use kerf2d::{Body, Settings, Shape, SoftBody, World, vec2};

const DT: f32 = 1.0 / 60.0;

/// A world that never sleeps, after `soft_bodies` have settled in a bin of `width`.
fn settled(width: f32, soft_bodies: impl Iterator<Item = SoftBody>) -> World {
    let mut world = World::new(Settings::default().sleep(false)).unwrap();
    let wall = |x| Shape::rect(2.0, 60.0).at(vec2(x, 30.0));
    let floor = Shape::rect(width + 4.0, 2.0).at(vec2(0.5 * width, -1.0));
    world.add_body(Body::fixed().with(floor).with(wall(-1.0)).with(wall(width + 1.0))).unwrap();
    soft_bodies.for_each(|soft| _ = world.add_soft_body(soft).unwrap());
    (0..180).for_each(|_| world.step(DT).unwrap());
    world
}

/// About 1,000 nodes.
fn slab() -> SoftBody {
    SoftBody::lattice(Shape::rect(10.0, 5.0), 0.25).at(vec2(6.0, 2.6))
}

fn stepping(c: &mut Criterion) {
    let place = |i: u32| vec2((2 + 4 * (i % 25) + i / 25 % 2) as f32, (2 + 4 * (i / 25)) as f32);
    let rings =
        |has_skin| (0..100).map(move |i| SoftBody::ring(place(i), 1.5).node_radius(0.25).skin(has_skin));
    let mut step = |name, mut world: World| _ = c.bench_function(name, |b| b.iter(|| world.step(DT)));
    step("soft/step 100 rings", settled(102.0, rings(true)));
    step("soft/step 100 bare rings", settled(102.0, rings(false)));
    step("soft/step a lattice of 1,000 nodes", settled(12.0, [slab()].into_iter()));
}

fn editing(c: &mut Criterion) {
    c.bench_function("soft/add a lattice of 1,000 nodes", |b| {
        b.iter_batched_ref(World::default, |world| world.add_soft_body(slab()), BatchSize::LargeInput);
    });
    let ring = SoftBody::ring(vec2(6.0, 1.7), 1.5);
    for (name, soft) in [("soft/slice a ring", ring), ("soft/slice a lattice of 1,000 nodes", slab())] {
        let world = settled(12.0, [soft].into_iter());
        let slice = |world: &mut World| world.slice(&[vec2(6.2, -1.0), vec2(6.6, 9.0)]);
        c.bench_function(name, |b| b.iter_batched_ref(|| world.clone(), slice, BatchSize::LargeInput));
    }
}

criterion_group!(benches, stepping, editing);
criterion_main!(benches);
