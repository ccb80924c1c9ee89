//! Copying, hashing and saving a pile of 1,000 boxes, beside the cost of one step of it.

use criterion::{Criterion, criterion_group, criterion_main};
use kerf2d::{Body, Settings, Shape, World, vec2};

const DT: f32 = 1.0 / 60.0;

fn pile() -> World {
    let mut world = World::new(Settings::default().sleep(false)).unwrap();
    world.add_body(Body::fixed().at(vec2(50.0, -1.0)).with(Shape::rect(200.0, 2.0))).unwrap();
    for i in 0..1000 {
        let (column, row) = ((i % 100) as f32, (i / 100) as f32);
        let place = vec2(column + 0.25 * (row % 2.0), 0.5 + row);
        world.add_body(Body::dynamic().at(place).with(Shape::rect(1.0, 1.0))).unwrap();
    }
    (0..120).for_each(|_| world.step(DT).unwrap());
    world
}

fn rollback(criterion: &mut Criterion) {
    let world = pile();
    let (mut warm, bytes) = (world.clone(), world.save());
    let mut group = criterion.benchmark_group("rollback");
    group.bench_function("step", |bencher| bencher.iter(|| warm.step(DT)));
    group.bench_function("clone_from", |bencher| bencher.iter(|| warm.clone_from(&world)));
    group.bench_function("clone", |bencher| bencher.iter(|| world.clone()));
    group.bench_function("state_hash", |bencher| bencher.iter(|| world.state_hash()));
    group.bench_function("save", |bencher| bencher.iter(|| world.save()));
    group.bench_function("load", |bencher| bencher.iter(|| World::load(&bytes).unwrap()));
}

criterion_group!(benches, rollback);
criterion_main!(benches);
