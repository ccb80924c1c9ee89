//! Draw bodies with the left mouse button, and rub matter out with the right.

use bevy::prelude::*;
use bevy_kerf2d::prelude::*;
use bevy_kerf2d_demos::{Mouse, ORANGE, Paint, SLATE, app};

const INK_WIDTH: f32 = 0.25;

/// The points of the stroke that is being drawn. With no `RigidBody` yet, it is static.
#[derive(Component)]
struct Wet(Vec<Vec2>);

fn main() {
    app("Left button to draw, right to erase")
        .add_systems(Startup, spawn)
        .add_systems(Update, (draw, erase))
        .run();
}

fn spawn(mut commands: Commands, mut paint: Paint) -> Result {
    let hills = Bitmap::from_fn(320, 60, |x, y| y as f32 > 24.0 + 12.0 * (x as f32 / 25.0).sin())?;
    commands.spawn((Collider::bitmap(hills, 0.05), Cuttable(true), paint.solid(SLATE)));
    Ok(())
}

fn draw(mouse: Mouse, wet: Option<Single<(Entity, &mut Wet)>>, mut commands: Commands, mut paint: Paint) {
    match (mouse.held(MouseButton::Left), wet.map(Single::into_inner)) {
        (Some(point), None) => {
            commands.spawn((Wet(vec![point]), ink(&[point]), Cuttable(false), paint.solid(ORANGE)));
        }
        (Some(point), Some((entity, mut wet))) if wet.0.last() != Some(&point) => {
            wet.0.push(point);
            commands.entity(entity).insert(ink(&wet.0));
        }
        (None, Some((entity, _))) => {
            commands
                .entity(entity)
                .remove::<(Wet, Cuttable)>()
                .insert((RigidBody::Dynamic, TransformInterpolation));
        }
        _ => {}
    }
}

fn ink(points: &[Vec2]) -> Collider {
    Collider::stroke(points, INK_WIDTH, Nib::Round)
}

fn erase(mouse: Mouse, mut cutter: Cutter) -> Result {
    if let Some(point) = mouse.held(MouseButton::Right) {
        cutter.carve(&Collider::circle(0.5), point)?;
    }
    Ok(())
}
