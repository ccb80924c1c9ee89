//! Rolls the simulation and its entities back to a snapshot.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;

use crate::components::{Collider, Joint, RigidBody, ShapeChanged, SoftBody};
use crate::links::{Handle, Links};
use crate::physics::Physics;
use crate::pieces::{clone_components, plain_children};
use crate::sync::{self, write_components};

impl Physics {
    /// Rolls `world` back to this snapshot, from which it goes on with the same bits.
    ///
    /// Take snapshots after [`PhysicsSystems::Events`](crate::PhysicsSystems::Events), since one holds
    /// nothing that has yet to be synchronised.
    ///
    /// - Bodies, colliders and joints get back their physics components. The others are yours to restore.
    /// - Those that have been spawned since are despawned.
    /// - Those that have been despawned or cut apart come back as new entities, since Bevy cannot reuse an
    ///   old one. What was cut also gets back its other components and its children, from its pieces.
    ///
    /// Returns the new entity for each old one that came back.
    pub fn restore(&self, world: &mut World) -> EntityHashMap<Entity> {
        if !world.contains_resource::<Self>() {
            log::error!("physics cannot be restored to a world that has no PhysicsPlugin");
            return EntityHashMap::default();
        }
        sync::sync(world);
        let present = mem::take(&mut world.resource_mut::<Self>().links);
        let newcomers: Vec<_> =
            present.entities().into_iter().filter(|&entity| !self.links.contains(entity)).collect();
        let mut respawned = self.respawn(world, &present, &newcomers);

        let mut physics = world.resource_mut::<Self>();
        physics.clone_from(self);
        if !respawned.is_empty() {
            physics.map_entities(&mut respawned);
        }
        let entities = physics.links.entities();
        write_components(world, entities.clone());
        for entity in entities {
            if !has_same_shape(&present, &self.links, entity) {
                ShapeChanged::mark(world, entity);
            }
        }
        for entity in newcomers {
            let now = world.change_tick();
            let Ok(mut entity) = world.get_entity_mut(entity) else { continue };
            if entity.spawn_tick().is_newer_than(self.synced_at, now) {
                entity.despawn();
            } else {
                entity.remove::<(RigidBody, SoftBody, Collider, Joint)>();
            }
        }
        // The components now match the links, so this only clears the record of the changes above.
        sync::sync(world);
        respawned
    }

    /// Spawns an entity for each that is gone, with the components and children of its pieces.
    fn respawn(&self, world: &mut World, present: &Links, newcomers: &[Entity]) -> EntityHashMap<Entity> {
        let mut relatives = BTreeMap::<_, Vec<_>>::new();
        for &entity in newcomers {
            relatives.entry(present.lineage(entity)).or_default().push(entity);
        }
        let mut respawned = EntityHashMap::default();
        for old in self.links.entities() {
            if world.get_entity(old).is_ok() {
                continue;
            }
            let new = world.spawn_empty().id();
            respawned.insert(old, new);
            let lineage = self.links.lineage(old);
            let Some(pieces) = relatives.get(&lineage).filter(|_| lineage.is_some()) else { continue };
            clone_components(world, pieces[0], new);
            for &piece in pieces {
                let children = plain_children(world, piece);
                world.entity_mut(new).add_children(&children);
            }
        }
        respawned
    }
}

/// A link that has not changed is still shared with the snapshot.
fn has_same_shape(present: &Links, past: &Links, entity: Entity) -> bool {
    let collider = |links: &Links| links.colliders.get(&entity).map(Arc::as_ptr);
    collider(present) == collider(past) && past.colliders.contains_key(&entity)
}

/// For a rollback library that respawns entities itself: map the snapshot before you restore it.
impl MapEntities for Physics {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        let mut map = |entity| mapper.get_mapped(entity);
        let old = mem::take(&mut self.links);

        for (entity, mut link) in old.bodies {
            let entity = map(entity);
            let parent = link.parent.map(&mut map);
            if parent != link.parent || link.colliders.values().any(|&collider| map(collider) != collider) {
                let link = Arc::make_mut(&mut link);
                link.parent = parent;
                link.colliders.values_mut().for_each(|collider| *collider = map(*collider));
            }
            if let Handle::Body(id) = link.handle
                && let Ok(mut body) = self.engine.body_mut(id)
            {
                body.set_user_data(entity.to_bits());
            } else if let Handle::SoftBody(id) = link.handle
                && let Ok(mut body) = self.engine.soft_body_mut(id)
            {
                body.set_user_data(entity.to_bits());
            }
            self.links.bodies.insert(entity, link);
        }
        for (entity, mut link) in old.colliders {
            let body = map(link.body);
            if body != link.body {
                Arc::make_mut(&mut link).body = body;
            }
            self.links.colliders.insert(map(entity), link);
        }
        for (entity, mut link) in old.joints {
            let entity = map(entity);
            link.joint = link.joint.between(map(link.joint.body1), map(link.joint.body2));
            if let Some(mut joint) = link.id.and_then(|id| self.engine.joint_mut(id).ok()) {
                joint.set_user_data(entity.to_bits());
            }
            self.links.joints.insert(entity, link);
        }
        self.links.idle_joints = old.idle_joints.into_iter().map(&mut map).collect();
        self.links.sensor_visits =
            old.sensor_visits.into_iter().map(|(visit, sensor)| (visit, map(sensor))).collect();
    }
}
