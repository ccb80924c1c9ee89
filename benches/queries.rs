//! Queries among 10,000 boxes.

mod support;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use kerf2d::{Aabb, Pose, Shape, Vec2, vec2};

fn queries(criterion: &mut Criterion) {
    let mut world = support::crowd(10_000);
    world.step(1.0 / 60.0).unwrap();
    let (query, probe) = (world.query(), world.probe(Shape::circle(0.1)).unwrap());
    // Each starts in a gap between four boxes, and heads 20 m in its own direction.
    let line = |i: u16| {
        let from = vec2(f32::from(i % 50) + 25.5, f32::from(i % 47) + 35.5);
        (from, from + 20.0 * Vec2::from_angle(f32::from(i)))
    };
    let (lines, mut hits, mut found) = (Vec::from_iter((0..1000).map(line)), Vec::new(), Vec::new());
    let mut group = criterion.benchmark_group("query");
    let mut bench = |name: &str, ask: &mut dyn FnMut(Vec2, Vec2)| {
        let mut lines = lines.iter().cycle();
        group.bench_function(name, |bencher| bencher.iter(|| lines.next().map(|&(from, to)| ask(from, to))));
    };
    bench("ray", &mut |from, to| _ = black_box(query.ray(from, to)));
    bench("ray_all", &mut |from, to| query.ray_all(from, to, &mut hits).unwrap());
    bench("cast", &mut |from, to| {
        _ = black_box(query.cast(&probe, Pose { position: from, ..Pose::IDENTITY }, to))
    });
    bench("at_point", &mut |_, to| query.at_point(to, &mut found).unwrap());
    bench("in_box of 25", &mut |from, _| query.in_box(Aabb::new(from, from + 5.0), &mut found).unwrap());
    bench("closest", &mut |from, _| _ = black_box(query.closest(from, f32::MAX)));
}

criterion_group!(benches, queries);
criterion_main!(benches);
