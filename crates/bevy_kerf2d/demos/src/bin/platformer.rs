//! Run with the arrow keys and jump with Space. Push the crate, ride the lift and take the coins.

use bevy::prelude::*;
use bevy_kerf2d::prelude::*;
use bevy_kerf2d_demos::{ORANGE, Paint, SLATE, TEAL, app, steering};

const RUN_SPEED: f32 = 4.0;
const JUMP_SPEED: f32 = 7.0;

#[derive(Component, Default)]
struct Hero {
    velocity: Vec2,
}

#[derive(Component)]
struct Lift;

fn main() {
    app("Arrow keys to run, Space to jump")
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, move_lift)
        .add_systems(FixedPostUpdate, move_hero.in_set(PhysicsSystems::Control))
        .run();
}

fn spawn(mut commands: Commands, mut paint: Paint) {
    let (slate, teal, gold) =
        (paint.solid(SLATE), paint.solid(TEAL), paint.solid(Color::srgb(1.0, 0.85, 0.2)));
    let block = |x, y, width, height| (Collider::rectangle(width, height), Transform::from_xyz(x, y, 0.0));
    for scenery in [block(0.0, -0.5, 16.0, 1.0), block(-8.0, 4.0, 1.0, 9.0), block(8.0, 4.0, 1.0, 9.0)] {
        commands.spawn((scenery, slate.clone()));
    }
    for step in [1.0, 2.0, 3.0] {
        commands.spawn((block(-3.0, 0.0, 5.0 - step, 0.5 * step), slate.clone()));
    }
    commands.spawn((block(1.0, 2.0, 3.0, 0.2), OneWay(Vec2::Y), slate));
    commands.spawn((block(1.0, 0.4, 0.8, 0.8), RigidBody::Dynamic, TransformInterpolation, teal.clone()));
    commands.spawn((block(6.0, 0.2, 2.0, 0.2), RigidBody::Kinematic, Lift, TransformInterpolation, teal));
    for (x, y) in [(-3.0, 1.5), (1.0, 3.0), (6.0, 6.0)] {
        let coin = (Collider::circle(0.25), Sensor, Transform::from_xyz(x, y, 0.0), gold.clone());
        commands.spawn(coin).observe(take_coin);
    }
    commands.spawn((
        Hero::default(),
        CharacterController(Character::default().push_force(20.0)),
        Collider::capsule(0.35, 0.7),
        Transform::from_xyz(-6.5, 1.0, 1.0),
        TransformInterpolation,
        paint.solid(ORANGE),
    ));
}

fn move_lift(time: Res<Time>, mut lift: Single<&mut LinearVelocity, With<Lift>>) {
    lift.0.y = 1.5 * (0.7 * time.elapsed_secs()).sin();
}

fn move_hero(
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<(Entity, &mut Hero)>,
    mut characters: Characters,
) -> Result {
    let (entity, mut hero) = hero.into_inner();
    let velocity = vec2(RUN_SPEED * steering(&keys), hero.velocity.y) + characters.fall();
    let stride = characters.move_and_slide(entity, velocity)?;
    hero.velocity = match stride.ground {
        Some(_) if keys.pressed(KeyCode::Space) => JUMP_SPEED * Vec2::Y,
        Some(_) => Vec2::ZERO,
        None => stride.velocity + stride.ground_velocity,
    };
    Ok(())
}

fn take_coin(enter: On<SensorEnter>, heroes: Query<(), With<Hero>>, mut commands: Commands) {
    if heroes.contains(enter.visitor) {
        commands.entity(enter.sensor).despawn();
    }
}
