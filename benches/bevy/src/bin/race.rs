//! The same pile under bevy_kerf2d and avian2d, on one thread, with sleep off.

use avian2d::prelude::*;
use bevy::prelude::*;
use bevy_kerf2d_race::{Form, GRAVITY, at, bin, headless_app, kerf2d_pile, pile, time_in_turns};

const STEPS: usize = 300;

fn main() {
    let mut apps =
        [kerf2d_pile(TransformPlugin), avian_pile(SubstepCount::default()), avian_pile(SubstepCount(4))];
    // The first step builds each world.
    apps.iter_mut().for_each(App::update);
    let [a, b, c] = &mut apps;
    let times = time_in_turns(STEPS, [&mut || a.update(), &mut || b.update(), &mut || c.update()]);

    let names = ["bevy_kerf2d", "avian2d", "avian2d, 4 substeps"];
    for ((name, time), app) in names.into_iter().zip(times).zip(&mut apps) {
        let (ratio, height) = (time / times[0], mean_height(app.world_mut()));
        println!("{name:20} {time:7.2} ms a frame, {ratio:.2} times, mean height {height:.2} m");
    }
}

fn avian_pile(substeps: SubstepCount) -> App {
    let mut app = headless_app((TransformPlugin, PhysicsPlugins::default()));
    app.insert_resource(Gravity(GRAVITY))
        .insert_resource(substeps)
        .insert_resource(DefaultFriction(Friction::new(0.6)));
    for (center, size) in bin() {
        app.world_mut().spawn((RigidBody::Static, Collider::rectangle(size.x, size.y), at(center)));
    }
    for (form, center) in pile() {
        let collider = match form {
            Form::Box => Collider::rectangle(1.0, 1.0),
            Form::Ball => Collider::circle(0.5),
        };
        app.world_mut().spawn((RigidBody::Dynamic, collider, SleepingDisabled, at(center)));
    }
    app
}

/// Shows that the piles came out alike.
fn mean_height(world: &mut World) -> f32 {
    let heights: Vec<_> = world.query::<&Transform>().iter(world).map(|body| body.translation.y).collect();
    heights.iter().sum::<f32>() / heights.len() as f32
}
