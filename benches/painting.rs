//! A frame of a fixed view, in terrain of two sizes.

use std::hint::black_box;

use criterion::{BatchSize, BenchmarkId, Criterion, criterion_group, criterion_main};
use kerf2d::{Body, Shape, World, vec2};
use kerf2d_render::{Camera, DrawList, Fit, Painter, View, Viewport, palette};

/// Hills with a point to each 25 cm.
fn terrain(points: u16) -> World {
    let skyline =
        (0..points).map(|i| 0.25 * f32::from(i)).map(|x| vec2(x, (0.2 * x).sin() + 0.3 * (1.7 * x).sin()));
    let outline = Vec::from_iter(skyline.chain([vec2(0.25 * f32::from(points), -10.0), vec2(0.0, -10.0)]));
    let mut world = World::default();
    world.add_body(Body::fixed().cuttable(true).with(Shape::polygon(&outline))).unwrap();
    world
}

fn painting(criterion: &mut Criterion) {
    let view = View::new(100.0, 180.0, -20.0, 25.0);
    let camera = Camera::new(Viewport::new(1280.0, 720.0).unwrap(), view, Fit::KeepAspect).unwrap();
    let frame = |painter: &mut Painter, world: &World| {
        let mut list = DrawList::new(&camera, palette::PAPER);
        painter.paint(world, &mut list);
        black_box(list.to_triangles());
    };
    let mut group = criterion.benchmark_group("paint");
    for points in [4_000, 40_000] {
        let (world, mut painter) = (terrain(points), Painter::default());
        let mut carved = world.clone();
        carved.carve(Shape::circle(1.5).at(vec2(140.0, 0.0))).unwrap();
        group.bench_function(BenchmarkId::new("first frame", points), |bencher| {
            bencher.iter(|| frame(&mut Painter::default(), &world));
        });
        frame(&mut painter, &world);
        group.bench_function(BenchmarkId::new("after a crater", points), |bencher| {
            bencher.iter_batched_ref(
                || painter.clone(),
                |painter| frame(painter, &carved),
                BatchSize::SmallInput,
            );
        });
        group.bench_function(BenchmarkId::new("unchanged", points), |bencher| {
            bencher.iter(|| frame(&mut painter, &world));
        });
    }
}

criterion_group!(benches, painting);
criterion_main!(benches);
