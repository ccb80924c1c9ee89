//! What the plugin adds to a bare step, for bodies that are awake and for those that sleep.

use bevy::prelude::*;
use bevy_kerf2d::prelude::*;
use bevy_kerf2d_race::{BODIES, HERTZ, at, headless_app, kerf2d_pile, time_in_turns};

const STEPS: usize = 600;

fn main() {
    awake();
    asleep();
}

/// A whole frame, without and with Bevy's propagation of transforms, against a bare step of the same world.
fn awake() {
    let [mut app, mut propagating] = [kerf2d_pile(()), kerf2d_pile(TransformPlugin)];
    app.update();
    propagating.update();
    let mut engine = app.world().resource::<Physics>().engine().clone();
    let dt = Time::<Fixed>::from_hz(HERTZ).timestep().as_secs_f32();
    let [bare, frames @ ..] = time_in_turns(
        STEPS,
        [&mut || engine.step(dt).unwrap(), &mut || app.update(), &mut || propagating.update()],
    );
    assert_eq!(engine.state_hash(), app.world().resource::<Physics>().state_hash(), "the work differs");

    println!("{BODIES} awake: a bare step {bare:.3} ms");
    for (name, time) in ["a frame", "a frame with TransformPlugin"].into_iter().zip(frames) {
        println!("  {name} {time:.3} ms, {:+.1}%", 100.0 * (time / bare - 1.0));
    }
}

/// A frame with sleepers, against one of an app with no bodies.
fn asleep() {
    let [mut empty, mut full] =
        [(); 2].map(|()| headless_app(PhysicsPlugin::default().with_gravity(Vec2::ZERO)));
    for index in 0..BODIES {
        let center = 2.0 * vec2((index % 100) as f32, (index / 100) as f32);
        full.world_mut().spawn((RigidBody::Dynamic, Collider::circle(0.5), at(center)));
    }
    (0..120).for_each(|_| full.update());
    assert!(full.world().resource::<Physics>().engine().bodies().all(|body| body.is_asleep()));
    let [empty, full] = time_in_turns(STEPS, [&mut || empty.update(), &mut || full.update()]);
    println!("{BODIES} asleep: an empty frame {empty:.3} ms, a frame {full:.3} ms");
}
