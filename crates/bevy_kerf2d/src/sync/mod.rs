//! Keeps components and the engine in agreement.

mod bodies;
mod changes;
mod colliders;
mod components;
mod hierarchy;
mod joints;
mod motion;
mod soft_bodies;
mod writeback;

use bevy_ecs::prelude::*;

pub(crate) use changes::{mark, watch};
pub(crate) use components::write_components;
pub(crate) use hierarchy::global_transform;
#[cfg(feature = "mesh")]
pub(crate) use writeback::interpolation_share;
pub(crate) use writeback::{end_interpolation, interpolate, write_back};

use crate::components::ShapeChanged;
use crate::error::{Result, warn};
use crate::physics::Physics;

/// Takes one aspect of one entity to the engine.
type Pass = fn(&mut Physics, &World, Entity) -> Result;

/// Each needs those before it: a velocity is that of the centre of mass, which colliders move.
const PASSES: [Pass; 4] =
    [bodies::sync_body, colliders::sync_collider, motion::sync_velocity, joints::sync_joint];

/// Takes all that has changed to the engine.
pub(crate) fn sync(world: &mut World) {
    let changed = changes::take(world);
    if !changed.is_empty() {
        let shapes: Vec<_> = changed.iter().map(|&entity| shape_of(world, entity)).collect();
        let mut refusals = Vec::new();
        world.resource_scope(|world, mut physics: Mut<Physics>| {
            for pass in PASSES {
                for &entity in &changed {
                    refusals.extend(pass(&mut physics, world, entity).err().map(|cause| (entity, cause)));
                }
            }
            joints::resume_idle(&mut physics, &mut refusals);
        });
        for (&entity, shape) in changed.iter().zip(shapes) {
            if shape_of(world, entity) != shape {
                ShapeChanged::mark(world, entity);
            }
        }
        motion::settle(world, changed);
        for (entity, cause) in refusals {
            warn(world, entity, cause);
        }
    }
    world.resource_mut::<Physics>().synced_at = world.increment_change_tick();
}

/// A value that differs whenever the collider or the soft body of an entity has been made again.
fn shape_of(world: &World, entity: Entity) -> impl PartialEq + use<> {
    let physics = world.resource::<Physics>();
    let collider = physics.links.colliders.get(&entity).map(|link| (link.collider.clone(), link.body));
    (collider, physics.handle(entity).ok())
}
