//! Drag the mouse through melons and jellies to slice them.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_timer;
use bevy_kerf2d::prelude::*;
use bevy_kerf2d_demos::{Look, Mouse, ORANGE, Paint, app};

/// How many of the pointer's latest places make the blade.
const BLADE_POINTS: usize = 20;

#[derive(Resource)]
struct Looks {
    melon: Look,
    jelly: Look,
}

/// It is `Clone`, so pieces have it too.
#[derive(Component, Clone)]
#[require(TransformInterpolation, GravityScale(0.3))]
struct Fruit;

fn main() {
    app("Drag to slice")
        .add_systems(Startup, paint_fruit)
        .add_systems(Update, (toss.run_if(on_timer(Duration::from_secs(1))), swipe, despawn_fallen))
        .add_observer(part_pieces)
        .run();
}

fn paint_fruit(mut commands: Commands, mut paint: Paint) {
    let melon = paint.pattern(|point| match point.length() {
        0.9.. => Color::srgb(0.1, 0.5, 0.2),
        0.8.. => Color::srgb(0.9, 0.95, 0.8),
        0.45..0.55 if (8.0 * point.to_angle()).sin() > 0.7 => Color::BLACK,
        _ => Color::srgb(0.9, 0.2, 0.3),
    });
    let jelly = paint.pattern(|point| if (9.0 * point.y).sin() > 0.0 { ORANGE } else { Color::WHITE });
    commands.insert_resource(Looks { melon, jelly });
}

fn toss(mut commands: Commands, looks: Res<Looks>, mut count: Local<u16>) {
    *count = count.wrapping_add(1);
    let x = 5.0 * (2.4 * f32::from(*count)).sin();
    let mut fruit =
        commands.spawn((Fruit, Transform::from_xyz(x, -2.0, 0.0), LinearVelocity(vec2(-0.2 * x, 6.5))));
    if count.is_multiple_of(3) {
        fruit.insert((SoftBody::lattice(Collider::rectangle(1.6, 1.6), 0.4), looks.jelly.clone()));
    } else {
        fruit.insert((RigidBody::Dynamic, Collider::circle(0.9), AngularVelocity(x), looks.melon.clone()));
    }
}

fn swipe(mouse: Mouse, mut cutter: Cutter, mut gizmos: Gizmos, mut blade: Local<Vec<Vec2>>) -> Result {
    let Some(tip) = mouse.held(MouseButton::Left) else {
        blade.clear();
        return Ok(());
    };
    if blade.len() == BLADE_POINTS {
        blade.remove(0);
    }
    blade.push(tip);
    gizmos.linestrip_2d(blade.iter().copied(), Color::WHITE);
    // A blade that has cut starts afresh, or it would shave the pieces in every frame.
    if blade.len() > 1 && !cutter.slice(&blade)?.is_empty() {
        *blade = vec![tip];
    }
    Ok(())
}

/// Sends the pieces away from the cut.
fn part_pieces(cut: On<Cut>, physics: Res<Physics>, mut velocities: Query<&mut LinearVelocity>) {
    let Some(&[start, end]) = cut.faces.first() else { return };
    let normal = (end - start).perp().normalize_or_zero();
    for &piece in &cut.pieces {
        if let (Some(center), Ok(mut velocity)) = (physics.center_of_mass(piece), velocities.get_mut(piece)) {
            velocity.0 += 0.6 * normal * normal.dot(center - start).signum();
        }
    }
}

fn despawn_fallen(mut commands: Commands, fruit: Query<(Entity, &Transform), With<Fruit>>) {
    for (entity, _) in fruit.iter().filter(|(_, transform)| transform.translation.y < -5.0) {
        commands.entity(entity).try_despawn();
    }
}
