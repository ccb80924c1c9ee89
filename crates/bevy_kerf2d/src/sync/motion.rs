//! Takes the game's edits of transforms and velocities to the engine.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;

use super::{hierarchy, writeback};
use crate::components::{AngularVelocity, LinearVelocity};
use crate::error::{PhysicsError, Result};
use crate::links::{BodyLink, Handle};
use crate::math::{to_engine, to_pose};
use crate::physics::Physics;

/// A body's motion as the plugin last read or wrote it. Where a component differs, the game has edited it.
#[derive(Component)]
pub(crate) struct Synced {
    pub(super) handle: Handle,
    pub(super) transform: Transform,
    pub(super) linear: LinearVelocity,
    pub(super) angular: AngularVelocity,
}

/// The world frame of a body's parent, as it was when the body was [`Synced`].
#[derive(Component, Clone, PartialEq)]
#[component(clone_behavior = Ignore)]
pub(crate) struct ParentFrame(pub(super) Transform);

pub(super) fn check(transform: &Transform) -> Result {
    if !transform.is_finite() {
        Err(PhysicsError::Invalid("its Transform is not finite"))
    } else if transform.scale.x * transform.scale.y == 0.0 {
        Err(PhysicsError::Invalid("its Transform has a scale of zero"))
    } else {
        Ok(())
    }
}

/// Applies only the parts that were edited, so that turning an interpolated body does not also move it.
pub(super) fn sync_transform(physics: &mut Physics, world: &World, entity: Entity, new: &BodyLink) -> Result {
    let Some(synced) = world.get::<Synced>(entity) else { return Ok(()) };
    let (before, after) = (synced.transform, new.local);
    let is_carried =
        world.get::<ParentFrame>(entity).map(|frame| frame.0) != hierarchy::parent_frame(world, entity);
    if before == after && !is_carried {
        return Ok(());
    }
    check(&new.global)?;
    let is_moved = is_carried || before.translation.truncate() != after.translation.truncate();
    let is_turned = is_carried || before.rotation != after.rotation;
    let is_scaled = is_carried || before.scale != after.scale;
    let target = to_pose(&new.global);
    let Some(link) = physics.links.body_mut(entity) else { return Ok(()) };

    match link.handle {
        Handle::Body(id) => {
            let mut body = physics.engine.body_mut(id)?;
            let mut pose = body.as_ref().pose();
            pose.position = if is_moved { target.position } else { pose.position };
            pose.rotation = if is_turned { target.rotation } else { pose.rotation };
            if is_moved || is_turned {
                body.set_pose(pose)?;
            }
            let factor = (new.global.scale / link.global.scale).with_z(1.0);
            if is_scaled && factor != Vec3::ONE {
                physics.engine.scale(id, to_engine(factor.truncate()))?;
                link.global.scale = new.global.scale;
            }
            link.local = after;
        }
        Handle::SoftBody(id) => {
            let mut body = physics.engine.soft_body_mut(id)?;
            if is_moved {
                body.translate(target.position - body.as_ref().center())?;
            }
            link.local.translation = after.translation;
        }
        _ => {}
    }
    link.parent = new.parent;
    Ok(())
}

pub(super) fn sync_velocity(physics: &mut Physics, world: &World, entity: Entity) -> Result {
    let Ok(handle) = physics.handle(entity) else { return Ok(()) };
    let synced = world.get::<Synced>(entity).filter(|synced| synced.handle == handle);
    let linear =
        world.get::<LinearVelocity>(entity).filter(|&now| synced.is_none_or(|old| old.linear != *now));
    let angular =
        world.get::<AngularVelocity>(entity).filter(|&now| synced.is_none_or(|old| old.angular != *now));
    match (handle, linear) {
        (Handle::SoftBody(id), Some(linear)) => {
            physics.engine.soft_body_mut(id)?.set_velocity(to_engine(linear.0))?
        }
        (Handle::Body(id), Some(linear)) => physics.engine.body_mut(id)?.set_velocity(to_engine(linear.0))?,
        _ => {}
    }
    if let (Handle::Body(id), Some(angular)) = (handle, angular) {
        physics.engine.body_mut(id)?.set_spin(angular.0)?;
    }
    Ok(())
}

/// Has the motion of entities agree with the engine's, which undoes any edit that was refused.
pub(super) fn settle(world: &mut World, mut entities: Vec<Entity>) {
    // A child is placed in its parent's frame, so the parent goes first.
    entities.sort_by_cached_key(|&entity| hierarchy::depth(world, entity));
    for entity in entities {
        if world.resource::<Physics>().handle(entity).is_ok() {
            writeback::overwrite(world, entity);
        } else if let Ok(mut entity) = world.get_entity_mut(entity) {
            entity.remove::<(Synced, ParentFrame)>();
        }
    }
}
