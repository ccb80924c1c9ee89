//! Drive a car with soft tyres over hills, with the arrow keys.

use bevy::prelude::*;
use bevy_kerf2d::prelude::*;
use bevy_kerf2d_demos::{ORANGE, Paint, SLATE, app, steering};

#[derive(Component)]
struct Chassis;

fn main() {
    app("Arrow keys to drive").add_systems(Startup, spawn).add_systems(Update, (drive, follow)).run();
}

fn spawn(mut commands: Commands, mut paint: Paint) {
    let hills =
        (-40..400).map(|index| 0.5 * index as f32).map(|x| vec2(x, 0.4 * (0.6 * x).sin() * (0.1 * x).sin()));
    let ground: Vec<_> = hills.chain([vec2(200.0, -5.0), vec2(-20.0, -5.0)]).collect();
    commands.spawn((Collider::polygon(ground), Friction(1.0), paint.solid(SLATE)));

    let outline = [(-2.0, -0.3), (2.0, -0.3), (2.0, 0.2), (0.9, 0.3), (0.4, 0.9), (-1.2, 0.9), (-2.0, 0.2)];
    let body = (RigidBody::Dynamic, Collider::polygon(outline.map(Vec2::from)), TransformInterpolation);
    let chassis =
        commands.spawn((Chassis, body, Transform::from_xyz(0.0, 1.9, 0.0), paint.solid(ORANGE))).id();

    let spokes = paint.pattern(|point| Color::hsl(0.0, 0.0, if point.x * point.y > 0.0 { 0.1 } else { 0.8 }));
    for x in [-1.4, 1.4] {
        let tyre = SoftBody::ring(0.7, 16).with_spring(Spring::new(10.0, 0.5)).with_node_radius(0.04);
        let tyre = (tyre, Mass(1.0), Friction(1.0), Transform::from_xyz(x, 1.3, 1.0), TransformInterpolation);
        let tyre = commands.spawn((tyre, spokes.clone())).id();
        commands.spawn(Joint::revolute(chassis, tyre));
    }
}

fn drive(keys: Res<ButtonInput<KeyCode>>, mut axles: Query<&mut Joint>) {
    for mut axle in &mut axles {
        axle.motor = Some(Motor::new(-8.0 * steering(&keys), 10.0));
    }
}

fn follow(
    chassis: Single<&Transform, With<Chassis>>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Chassis>)>,
) {
    camera.translation.x = chassis.translation.x;
}
