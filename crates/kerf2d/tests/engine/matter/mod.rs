//! Matter that breaks, joins and floats.

mod bitmaps;
mod blade_tracking;
mod blades;
mod edit_sequences;
mod fields;
mod floating;
mod fracture;
mod gluing;
mod scaling;
mod severing;

use std::f32::consts::TAU;
use std::fmt::Debug;
use std::ops::Range;

use kerf2d::{Body, BodyId, Result, Shape, Vec2, World, vec2};
use proptest::prelude::*;

use crate::matter_support::shapes;

fn vectors(reach: f32) -> impl Strategy<Value = Vec2> {
    (-reach..reach, -reach..reach).prop_map(|(x, y)| vec2(x, y))
}

/// Each power of ten in the range is as likely as any other.
fn magnitudes(range: Range<f32>) -> impl Strategy<Value = f32> {
    (range.start.ln()..range.end.ln()).prop_map(f32::exp)
}

/// Discs, boxes, capsules and triangles that hold the circle of radius `0.3 * size` about the origin, and lie
/// within that of radius `size`.
fn convex_shape(kind: u8, size: f32) -> Shape {
    let corner = |i: u8| Vec2::from_angle(f32::from(i) * TAU / 3.0) * size;
    match kind % 5 {
        0 => Shape::circle(size),
        1 => Shape::rect(1.8 * size, 0.7 * size),
        2 => Shape::capsule(Vec2::NEG_X * 0.6 * size, Vec2::X * 0.6 * size, 0.4 * size),
        3 => Shape::rect(size, size).rounded(0.2 * size),
        _ => Shape::polygon(&[0, 1, 2].map(corner)),
    }
}

/// Of any shape, somewhere near the origin, flying and spinning.
fn thrown_bodies() -> impl Strategy<Value = Body> {
    (shapes(), vectors(3.0), 0.0..TAU, vectors(5.0), -5f32..5.0).prop_map(
        |(shape, at, angle, velocity, spin)| {
            Body::dynamic().at(at).angle(angle).velocity(velocity).spin(spin).with(shape)
        },
    )
}

/// Whether there is rigid or soft matter at a point.
fn is_solid(world: &World, point: Vec2) -> bool {
    let mut found = Vec::new();
    world.query().at_point(point, &mut found).unwrap();
    !found.is_empty()
}

fn area(world: &World, body: BodyId) -> f32 {
    world.body(body).unwrap().fixtures().map(|fixture| fixture.area()).sum()
}

/// Of the rigid and the soft bodies, ascending.
fn masses(world: &World) -> Vec<f32> {
    let soft = world.soft_bodies().map(|body| body.mass());
    let mut masses: Vec<f32> = world.bodies().map(|body| body.mass()).chain(soft).collect();
    masses.sort_by(f32::total_cmp);
    masses
}

/// Checks that `call` is refused in these words, and that the world stays as it was.
#[track_caller]
fn assert_refusal<T: Debug>(world: &mut World, cause: &str, call: impl FnOnce(&mut World) -> Result<T>) {
    let describe = |world: &World| {
        let bodies =
            world.bodies().map(|body| (body.id(), body.mass(), body.bounds(), body.fixtures().len()));
        (world.state_hash(), Vec::from_iter(bodies), world.joints().count(), world.blades().count())
    };
    let before = describe(world);
    let message = call(world).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
    assert_eq!(describe(world), before);
}
