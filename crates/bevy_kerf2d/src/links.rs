//! The entity map: what each entity is in the engine, and the components from which that was made.
//!
//! Synchronising applies the difference between an entity's components and its link. So putting a link's
//! components back, as a rollback or a cut does, leaves the engine untouched.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use kerf2d::{FixtureId, JointId};

use crate::components::{BodyComponents, Collider, Joint, MaterialComponents};

/// The engine's name for a rigid or a soft body. The user data of a body or a joint is its Bevy entity.
pub(crate) type Handle = kerf2d::Entity;

/// Links are shared between snapshots until they change.
#[derive(Clone, Default)]
pub(crate) struct Links {
    pub(crate) bodies: EntityHashMap<Arc<BodyLink>>,
    pub(crate) colliders: EntityHashMap<Arc<ColliderLink>>,
    pub(crate) joints: EntityHashMap<JointLink>,
    /// The joints that lack a body, oldest first.
    pub(crate) idle_joints: Vec<Entity>,
    /// The collider of each sensor that has had a visitor enter and not exit, since its fixture may go first.
    pub(crate) sensor_visits: BTreeMap<(Handle, FixtureId, Handle), Entity>,
}

/// Shared by an entity, all its pieces, and those that stand in for them after a rollback.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lineage(pub(crate) u64);

impl Lineage {
    pub(crate) fn of(founder: Entity) -> Self {
        Self(founder.to_bits())
    }
}

#[derive(Clone)]
pub(crate) struct BodyLink {
    pub(crate) handle: Handle,
    pub(crate) lineage: Lineage,
    pub(crate) components: BodyComponents,
    pub(crate) material: MaterialComponents,
    pub(crate) parent: Option<Entity>,
    /// The `Transform` as the game last set it. The engine holds no scale and no depth.
    pub(crate) local: Transform,
    /// The same in the world frame.
    pub(crate) global: Transform,
    /// The user data of each fixture is the lineage of its collider, which is a key here.
    pub(crate) colliders: BTreeMap<Lineage, Entity>,
    pub(crate) is_cut: bool,
}

#[derive(Clone)]
pub(crate) struct ColliderLink {
    pub(crate) body: Entity,
    pub(crate) lineage: Lineage,
    /// There is one, until it is cut.
    pub(crate) fixtures: Vec<FixtureId>,
    pub(crate) collider: Collider,
    pub(crate) material: MaterialComponents,
    /// The material with what it takes from its body.
    pub(crate) effective_material: MaterialComponents,
    /// Where it lies in the frame of its body's `Transform`.
    pub(crate) placement: Transform,
    pub(crate) is_cut: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct JointLink {
    /// There is none while it idles.
    pub(crate) id: Option<JointId>,
    pub(crate) joint: Joint,
}

impl Links {
    pub(crate) fn body_mut(&mut self, entity: Entity) -> Option<&mut BodyLink> {
        self.bodies.get_mut(&entity).map(Arc::make_mut)
    }

    pub(crate) fn contains(&self, entity: Entity) -> bool {
        self.bodies.contains_key(&entity)
            || self.colliders.contains_key(&entity)
            || self.joints.contains_key(&entity)
    }

    /// Every linked entity, in an order that does not depend on hashes.
    pub(crate) fn entities(&self) -> Vec<Entity> {
        let keys = self.bodies.keys().chain(self.colliders.keys()).chain(self.joints.keys());
        let mut entities: Vec<_> = keys.copied().collect();
        entities.sort_unstable();
        entities.dedup();
        entities
    }

    /// The lineage of a body, or else of a collider.
    pub(crate) fn lineage(&self, entity: Entity) -> Option<Lineage> {
        let of_body = self.bodies.get(&entity).map(|link| link.lineage);
        of_body.or_else(|| self.colliders.get(&entity).map(|link| link.lineage))
    }

    /// Drops the links of a body and its colliders.
    pub(crate) fn remove_body(&mut self, entity: Entity) -> Option<Arc<BodyLink>> {
        let link = self.bodies.remove(&entity)?;
        for collider in link.colliders.values() {
            self.colliders.remove(collider);
        }
        Some(link)
    }
}

/// The entity that the user data of a body or a joint names.
pub(crate) fn entity_of(user_data: u64) -> Entity {
    Entity::try_from_bits(user_data).unwrap_or(Entity::PLACEHOLDER)
}
