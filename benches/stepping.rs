//! What a step costs: in each benchmark scene at two sizes, and beside sleepers.

use criterion::{Criterion, criterion_group, criterion_main};
use kerf2d::{Body, Shape, vec2};
use kerf2d_scene::scenes::BENCHMARKS;
use kerf2d_scene::{Playback, Scene};

/// Steps are timed in runs this long, each from the same state, so that every sample does the same work.
const RUN: u32 = 10;

fn time_steps(criterion: &mut Criterion, name: &str, scene: impl Fn() -> Scene, add: impl Fn(&mut Playback)) {
    let mut start = None;
    criterion.bench_function(name, |bencher| {
        // Here, so that a scene that is filtered out is never built.
        let (start, dt) = &*start.get_or_insert_with(|| {
            let scene = scene();
            let mut playback = Playback::new(&scene).unwrap();
            add(&mut playback);
            (0..scene.steps / 2).for_each(|_| playback.step().unwrap());
            (playback.world().clone(), scene.dt)
        });
        let mut world = start.clone();
        bencher.iter_custom(|iterations| {
            let run = |_| {
                world.clone_from(start);
                let began = std::time::Instant::now();
                (0..RUN).for_each(|_| world.step(*dt).unwrap());
                began.elapsed() / RUN
            };
            (0..iterations).map(run).sum()
        });
    });
}

fn scenes(criterion: &mut Criterion) {
    for benchmark in BENCHMARKS {
        for size in [benchmark.full_size() / 10, benchmark.full_size()] {
            time_steps(
                criterion,
                &format!("step/{}/{size}", benchmark.name()),
                || benchmark.scene(size),
                |_| {},
            );
        }
    }
}

fn sleepers(criterion: &mut Criterion) {
    let tumbler = BENCHMARKS.iter().find(|benchmark| benchmark.name() == "tumbler").unwrap();
    for count in [0, 100_000] {
        let add = |playback: &mut Playback| {
            for i in 0..count {
                let place = vec2(100.0 + (i % 300) as f32, (i / 300) as f32);
                playback
                    .world_mut()
                    .add_body(Body::dynamic().at(place).asleep(true).with(Shape::rect(1.0, 1.0)))
                    .unwrap();
            }
        };
        let scene = || {
            let mut scene = tumbler.scene(500);
            scene.sleep = true;
            scene
        };
        time_steps(criterion, &format!("step/500 awake beside {count} asleep"), scene, add);
    }
}

/// Velocities that decay for minutes would become subnormal numbers, which many processors are slow with.
fn damped(criterion: &mut Criterion) {
    let net = BENCHMARKS.iter().find(|benchmark| benchmark.name() == "net").unwrap();
    for seconds in [1, 300] {
        let add = |playback: &mut Playback| {
            let world = playback.world_mut();
            for i in 0..1000 {
                let body = Body::dynamic().at(vec2(100.0 + 2.0 * (i % 40) as f32, 2.0 * (i / 40) as f32));
                let body = body.velocity(vec2(0.1, 0.1)).spin(1.0).gravity_scale(0.0);
                world
                    .add_body(body.linear_damping(1.0).angular_damping(1.0).with(Shape::circle(0.5)))
                    .unwrap();
            }
        };
        let scene = || {
            let mut scene = net.scene(100);
            scene.steps = 2 * 60 * seconds;
            scene
        };
        time_steps(criterion, &format!("step/damped and awake for {seconds} s"), scene, add);
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = scenes, sleepers, damped
}
criterion_main!(benches);
