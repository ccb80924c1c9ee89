//! Boxes, balls and a jelly fall on a seesaw, with the debug gizmos on.

use bevy::prelude::*;
use bevy_kerf2d::prelude::*;
use bevy_kerf2d_demos::{Paint, SLATE, TEAL, app};

fn main() {
    app("A first scene").add_plugins(PhysicsDebugPlugin).add_systems(Startup, spawn).run();
}

fn spawn(mut commands: Commands, mut paint: Paint) {
    let (slate, teal) = (paint.solid(SLATE), paint.solid(TEAL));
    let ground = (RigidBody::Static, Collider::rectangle(40.0, 1.0), Transform::from_xyz(0.0, -0.5, 0.0));
    let ground = commands.spawn((ground, slate.clone())).id();
    let seesaw = (RigidBody::Dynamic, Collider::rectangle(7.0, 0.3), Transform::from_xyz(0.0, 1.0, 0.0));
    let seesaw = commands.spawn((seesaw, slate)).id();
    commands.spawn(Joint::revolute(ground, seesaw).with_collide(true));

    for index in 0..12 {
        let collider = if index % 2 == 0 { Collider::rectangle(0.8, 0.8) } else { Collider::circle(0.4) };
        let place = Transform::from_xyz(-3.0 + 0.5 * index as f32, 3.0 + (index % 4) as f32, 0.0);
        commands.spawn((RigidBody::Dynamic, collider, place, TransformInterpolation, teal.clone()));
    }
    let jelly = SoftBody::lattice(Collider::rectangle(1.6, 1.6), 0.4);
    commands.spawn((jelly, Transform::from_xyz(5.5, 5.0, 0.0), TransformInterpolation, teal));
}
