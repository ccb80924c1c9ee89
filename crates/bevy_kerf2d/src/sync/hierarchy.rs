//! Reads frames from `Transform`s, since a `GlobalTransform` is stale in the fixed schedules.

use std::iter::successors;

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

use crate::components::RigidBody;

pub(super) fn parent(world: &World, entity: Entity) -> Option<Entity> {
    world.get::<ChildOf>(entity).map(ChildOf::parent)
}

/// An entity, its parent, and so on up.
fn ancestry(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    successors(Some(entity), |&entity| parent(world, entity))
}

fn compose(world: &World, upwards: impl Iterator<Item = Entity>) -> Transform {
    let transforms = upwards.filter_map(|entity| world.get::<Transform>(entity).copied());
    transforms.reduce(|child, parent| parent * child).unwrap_or_default()
}

pub(crate) fn global_transform(world: &World, entity: Entity) -> Transform {
    compose(world, ancestry(world, entity))
}

/// The world frame of an entity's parent, if it has one.
pub(super) fn parent_frame(world: &World, entity: Entity) -> Option<Transform> {
    parent(world, entity).map(|parent| global_transform(world, parent))
}

/// The body that a collider belongs to. With no rigid body above it, it is a static one itself.
pub(super) fn owner(world: &World, collider: Entity) -> Entity {
    ancestry(world, collider).find(|&entity| world.get::<RigidBody>(entity).is_some()).unwrap_or(collider)
}

/// Where a collider lies in the frame of its body.
pub(super) fn placement(world: &World, collider: Entity, body: Entity) -> Transform {
    compose(world, ancestry(world, collider).take_while(|&entity| entity != body))
}

pub(super) fn depth(world: &World, entity: Entity) -> usize {
    ancestry(world, entity).count()
}
