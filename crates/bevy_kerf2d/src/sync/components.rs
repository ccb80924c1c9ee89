//! Gives an entity the components that its links record.

use bevy_ecs::prelude::*;

use super::{hierarchy, motion};
use crate::components::{Collider, Joint, RigidBody, SoftBody, write_component};
use crate::physics::Physics;

/// After this, synchronising the entities changes nothing in the engine.
pub(crate) fn write_components(world: &mut World, entities: Vec<Entity>) {
    entities.iter().for_each(|&entity| write_settings(world, entity));
    motion::settle(world, entities);
}

fn write_settings(world: &mut World, entity: Entity) {
    let links = &world.resource::<Physics>().links;
    if !links.contains(entity) {
        return;
    }
    let body = links.bodies.get(&entity).cloned();
    let collider = links.colliders.get(&entity).cloned();
    let joint = links.joints.get(&entity).map(|link| link.joint);

    let exists = |entity: &Entity| world.get_entity(*entity).is_ok();
    let parent = body.as_ref().and_then(|link| link.parent).filter(exists).map(ChildOf);
    let misplaced = collider.as_ref().filter(|link| {
        let is_in_place = hierarchy::owner(world, entity) == link.body
            && hierarchy::placement(world, entity, link.body) == link.placement;
        link.body != entity && !is_in_place && exists(&link.body)
    });
    let Ok(mut target) = world.get_entity_mut(entity) else { return };

    if let Some(link) = misplaced {
        target.insert((ChildOf(link.body), link.placement));
    }
    write_component::<Joint>(&mut target, joint.as_ref());
    write_component::<Collider>(&mut target, collider.as_ref().map(|link| &link.collider));
    if let Some(link) = &collider {
        link.material.write(&mut target);
    }
    if let Some(link) = &body {
        link.components.write(&mut target);
        if collider.is_none() {
            link.material.write(&mut target);
        }
        write_component(&mut target, parent.as_ref());
    } else {
        write_component::<RigidBody>(&mut target, None);
        write_component::<SoftBody>(&mut target, None);
    }
}
