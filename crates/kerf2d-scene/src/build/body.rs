//! Rigid bodies.

use kerf2d::{Body, BodyId, BodyKind, Brittleness, World};

use super::Given;
use super::shape::fixture;
use crate::error::{Error, Result};
use crate::format;

pub(super) fn add(world: &mut World, body: &format::Body, user_data: u64) -> Result<BodyId> {
    let bare = Body::new(kind(body.kind))
        .at(body.position)
        .angle(body.angle)
        .velocity(body.velocity)
        .spin(body.spin)
        .linear_damping(body.linear_damping)
        .angular_damping(body.angular_damping)
        .gravity_scale(body.gravity_scale)
        .given(body.mass, Body::mass)
        .rotation_locked(body.rotation_locked)
        .enabled(body.enabled)
        .bullet(body.bullet)
        .asleep(body.asleep)
        .given(body.cuttable, Body::cuttable)
        .given(brittleness(body), Body::brittle)
        .user_data(user_data);
    let whole =
        body.shapes.iter().try_fold(bare, |whole, shape| Ok(whole.with(fixture(shape, &body.material)?)));
    whole.and_then(|whole| world.add_body(whole)).map_err(|refusal| blame_shape(world, body, refusal))
}

fn brittleness(body: &format::Body) -> Option<Brittleness> {
    let bare =
        Brittleness::new(body.breaking_impulse?).shards(body.shards as usize).generations(body.generations);
    Some(bare.given(body.shard_size, Brittleness::shard_size))
}

pub(super) fn kind(kind: format::BodyKind) -> BodyKind {
    match kind {
        format::BodyKind::Static => BodyKind::Static,
        format::BodyKind::Kinematic => BodyKind::Kinematic,
        format::BodyKind::Dynamic => BodyKind::Dynamic,
    }
}

/// The engine says what is wrong but not in which shape, so each is tried alone. The world is spoiled.
fn blame_shape(world: &mut World, body: &format::Body, refusal: kerf2d::Error) -> Error {
    let mut alone =
        |shape| world.add_body(Body::fixed().enabled(false).with(fixture(shape, &body.material)?));
    match body.shapes.iter().position(|shape| alone(shape).as_ref() == Err(&refusal)) {
        Some(index) => Error::from(refusal).in_item(index, "").under("shapes"),
        None => refusal.into(),
    }
}
