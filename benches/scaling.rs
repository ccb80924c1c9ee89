//! What must stay local or linear, each at one size and at ten times that.

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use kerf2d::{Body, Shape, World, vec2};

const DT: f32 = 1.0 / 60.0;

fn tiles(criterion: &mut Criterion) {
    let tile = |i: u32| Shape::rect(1.0, 1.0).at(vec2((i % 200) as f32, (i / 200) as f32));
    for (name, body) in [("static", Body::fixed()), ("kinematic", Body::kinematic())] {
        for count in [4000, 40_000] {
            let mut world = World::default();
            let map = world.add_body((0..count).map(tile).fold(body.clone(), Body::with)).unwrap();
            let mut tiles = Vec::from_iter(world.body(map).unwrap().fixtures().map(|fixture| fixture.id()));
            let mut at = 0;
            criterion.bench_function(&format!("replace a tile and step/{name}/{count}"), |bencher| {
                bencher.iter(|| {
                    at = (at + 97) % count;
                    let mut body = world.body_mut(map).unwrap();
                    body.remove_fixture(tiles[at as usize]).unwrap();
                    tiles[at as usize] = body.add_fixture(tile(at)).unwrap();
                    world.step(DT).unwrap();
                })
            });
        }
    }
}

fn crowds(criterion: &mut Criterion) {
    for count in [400, 4000] {
        let mut world = World::default();
        (0..count).for_each(|_| _ = world.add_body(Body::dynamic().with(Shape::circle(0.2))).unwrap());
        let spread = |world: &mut World| (0..10).for_each(|_| world.step(DT).unwrap());
        criterion.bench_function(&format!("10 steps of discs at one point/{count}"), |bencher| {
            bencher.iter_batched_ref(|| world.clone(), spread, BatchSize::LargeInput)
        });
    }
}

criterion_group!(benches, tiles, crowds);
criterion_main!(benches);
