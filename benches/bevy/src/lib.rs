//! A pile of boxes and balls in a headless app, and a clock to time it by.

use bevy::app::Plugins;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_kerf2d::kerf2d::Settings;
use bevy_kerf2d::{Collider, PhysicsPlugin, RigidBody};
use cpu_time::ProcessTime;

pub const BODIES: usize = 5000;
pub const HERTZ: f64 = 60.0;
pub const GRAVITY: Vec2 = Vec2::new(0.0, -10.0);
const COLUMNS: usize = 200;
const SPACING: f32 = 1.1;

/// A box or a ball, 1 m across.
#[derive(Clone, Copy)]
pub enum Form {
    Box,
    Ball,
}

/// The centre and the size of the floor and of each wall.
pub fn bin() -> [(Vec2, Vec2); 3] {
    let side = 0.5 * SPACING * COLUMNS as f32 + 2.0;
    let wall = |x| (vec2(x, 30.0), vec2(2.0, 60.0));
    [(vec2(0.0, -1.0), vec2(2.0 * side, 2.0)), wall(-side), wall(side)]
}

/// Staggered rows, which drop into a pile.
pub fn pile() -> impl Iterator<Item = (Form, Vec2)> {
    (0..BODIES).map(|index| {
        let (row, column) = (index / COLUMNS, index % COLUMNS);
        let x = column as f32 - 0.5 * COLUMNS as f32 + 0.4 * (row % 2) as f32;
        (if index % 3 == 0 { Form::Ball } else { Form::Box }, SPACING * vec2(x, row as f32 + 0.5))
    })
}

/// An app that takes one fixed step in each frame.
pub fn headless_app<M>(plugins: impl Plugins<M>) -> App {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins)
        .add_plugins(plugins)
        .insert_resource(Time::<Fixed>::from_hz(HERTZ))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.finish();
    app.cleanup();
    // The first frame only starts the clock.
    app.update();
    app
}

/// The pile under kerf2d, with sleep off.
pub fn kerf2d_pile<M>(others: impl Plugins<M>) -> App {
    let plugin = PhysicsPlugin::default().with_settings(Settings::default().sleep(false));
    let mut app = headless_app((others, plugin.with_gravity(GRAVITY)));
    for (center, size) in bin() {
        app.world_mut().spawn((RigidBody::Static, Collider::rectangle(size.x, size.y), at(center)));
    }
    for (form, center) in pile() {
        let collider = match form {
            Form::Box => Collider::rectangle(1.0, 1.0),
            Form::Ball => Collider::circle(0.5),
        };
        app.world_mut().spawn((RigidBody::Dynamic, collider, at(center)));
    }
    app
}

pub fn at(position: Vec2) -> Transform {
    Transform::from_translation(position.extend(0.0))
}

/// The mean milliseconds of CPU time that a step of each runner takes.
///
/// They take turns of ten steps, so that a busy machine slows them alike.
pub fn time_in_turns<const N: usize>(steps: usize, mut runners: [&mut dyn FnMut(); N]) -> [f64; N] {
    const TURN: usize = 10;
    let mut seconds = [0.0; N];
    for _ in 0..steps / TURN {
        for (step, seconds) in runners.iter_mut().zip(&mut seconds) {
            let start = ProcessTime::now();
            (0..TURN).for_each(|_| step());
            *seconds += start.elapsed().as_secs_f64();
        }
    }
    seconds.map(|seconds| 1000.0 * seconds / steps as f64)
}
