//! What it costs to turn pointer input into a body.

mod support;

use std::hint::black_box;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use kerf2d::{Body, Drawing, Nib, Stroke, Vec2, World, vec2};
use support::crowd;

/// Joined-up loops, as in handwriting, with 80 samples to each.
fn handwriting(samples: u32) -> Vec<Vec2> {
    let point = |t: f32| vec2(0.2 * t + 0.5 * t.cos(), (0.8 + 0.3 * (0.37 * t).sin()) * t.sin());
    (0..samples).map(|i| point(i as f32 * std::f32::consts::TAU / 80.0)).collect()
}

fn whole_strokes(criterion: &mut Criterion) {
    for (name, samples, nib, others) in [
        ("400 samples, box nib", 400, Nib::Box, 0),
        ("400 samples, round nib", 400, Nib::Round, 0),
        ("400 samples, box nib, among 10,000 bodies", 400, Nib::Box, 10_000),
        ("100,000 samples, box nib", 100_000, Nib::Box, 0),
    ] {
        let (mut world, points) = (crowd(others), handwriting(samples));
        criterion.bench_function(&format!("stroke/{name}"), |bencher| {
            bencher.iter(|| {
                let body =
                    world.add_body(Body::dynamic().with(Stroke::new(black_box(&points), 0.2).nib(nib)));
                world.remove_body(body.unwrap())
            });
        });
    }
}

fn live_points(criterion: &mut Criterion) {
    for drawn in [100, 20_000] {
        let points = handwriting(drawn + 1000);
        let (earlier, later) = points.split_at(drawn as usize);
        let begin = || {
            let mut world = World::default();
            let mut drawing =
                world.begin_drawing(Body::dynamic().with(Stroke::new(&earlier[..1], 0.2))).unwrap();
            earlier.iter().for_each(|&point| drawing.line_to(&mut world, point).unwrap());
            (world, drawing)
        };
        criterion.bench_function(&format!("drawing/1,000 points after {drawn}"), |bencher| {
            let go_on = |(world, drawing): &mut (World, Drawing)| {
                later.iter().try_for_each(|&point| drawing.line_to(world, point))
            };
            bencher.iter_batched_ref(begin, go_on, BatchSize::PerIteration);
        });
    }
}

criterion_group!(benches, whole_strokes, live_points);
criterion_main!(benches);
