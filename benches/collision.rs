//! What it costs to find the contacts of 1,000 pairs afresh, for each kind of shape.

use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use kerf2d::{Body, Settings, Shape, Stage, Stroke, Vec2, World, vec2};

fn on_circle(count: u32, share: f32) -> Vec<Vec2> {
    (0..count)
        .map(|i| Vec2::from_angle(std::f32::consts::TAU * share * i as f32 / count as f32) * 0.5)
        .collect()
}

fn pairs_of(shape: &Shape) -> World {
    let mut world = World::new(Settings::default().gravity(Vec2::ZERO)).unwrap();
    for i in 0..2000 {
        let place = vec2((i / 2 % 40) as f32, (i / 80) as f32) * 4.0 + Vec2::X * 0.9 * (i % 2) as f32;
        world.add_body(Body::dynamic().at(place).angle(i as f32).with(shape.clone())).unwrap();
    }
    world
}

/// The time of one stage of a step.
fn time_of(wanted: Stage, world: &mut World) -> Duration {
    let (mut began, mut taken) = (Instant::now(), Duration::ZERO);
    let mut after = |stage| {
        taken = if stage == wanted { began.elapsed() } else { taken };
        began = Instant::now();
    };
    world.step_with(1.0 / 60.0, &mut after).unwrap();
    taken
}

fn stages(criterion: &mut Criterion) {
    for (name, stage, shape) in [
        ("pairs/2,000 new bodies", Stage::Pairs, Shape::circle(0.5)),
        ("collide/discs", Stage::Collide, Shape::circle(0.5)),
        ("collide/capsules", Stage::Collide, Shape::capsule(vec2(-0.2, 0.0), vec2(0.2, 0.0), 0.4)),
        ("collide/boxes", Stage::Collide, Shape::rect(0.9, 0.9)),
        ("collide/32-gons", Stage::Collide, Shape::polygon(&on_circle(32, 1.0))),
        ("collide/strokes", Stage::Collide, Stroke::new(&on_circle(40, 0.8), 0.1).into()),
    ] {
        let start = pairs_of(&shape);
        let mut world = start.clone();
        criterion.bench_function(name, |bencher| {
            let mut first_step = |_| {
                world.clone_from(&start);
                time_of(stage, &mut world)
            };
            bencher.iter_custom(|iterations| (0..iterations).map(&mut first_step).sum());
        });
    }
}

criterion_group!(benches, stages);
criterion_main!(benches);
