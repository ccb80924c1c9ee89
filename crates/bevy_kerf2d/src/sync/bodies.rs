//! Adds, updates and removes bodies.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use kerf2d::{Body, BodyMut};

use super::{hierarchy, motion, soft_bodies};
use crate::components::{BodyComponents, Collider, MaterialComponents, RigidBody};
use crate::error::{PhysicsError, Result};
use crate::links::{BodyLink, Handle, Lineage, entity_of};
use crate::math::to_pose;
use crate::physics::Physics;

pub(super) fn sync_body(physics: &mut Physics, world: &World, entity: Entity) -> Result {
    let Some(new) = read(world, entity) else { return physics.remove_body(entity) };
    if new.components.soft.is_some()
        && (new.components.rigid.is_some() || world.get::<Collider>(entity).is_some())
    {
        return Err(PhysicsError::Invalid("a SoftBody cannot also have a RigidBody or a Collider"));
    }
    let is_same_sort = |old: &&Arc<BodyLink>| old.components.soft.is_some() == new.components.soft.is_some();
    match physics.links.bodies.get(&entity).filter(is_same_sort).cloned() {
        Some(old) => {
            let moved = motion::sync_transform(physics, world, entity, &new);
            update(physics, entity, &old, new).and(moved)
        }
        None => add(physics, entity, new),
    }
}

/// The link that an entity's components ask for, with no handle yet.
fn read(world: &World, entity: Entity) -> Option<BodyLink> {
    let source = world.get_entity(entity).ok()?;
    let components = BodyComponents::read(source);
    let is_lone_collider = source.contains::<Collider>() && hierarchy::owner(world, entity) == entity;
    (components.rigid.is_some() || components.soft.is_some() || is_lone_collider).then(|| BodyLink {
        handle: Handle::Ground,
        lineage: Lineage::of(entity),
        components,
        material: MaterialComponents::read(source),
        parent: hierarchy::parent(world, entity),
        local: source.get::<Transform>().copied().unwrap_or_default(),
        global: hierarchy::global_transform(world, entity),
        colliders: BTreeMap::new(),
        is_cut: false,
    })
}

/// Adds a body in place of any that the entity has.
pub(super) fn add(physics: &mut Physics, entity: Entity, mut link: BodyLink) -> Result {
    motion::check(&link.global)?;
    link.handle = match &link.components.soft {
        Some(soft) => physics.engine.add_soft_body(soft_bodies::describe(soft, &link, entity)?)?.into(),
        None => {
            let pose = to_pose(&link.global);
            let body =
                Body::new(kind(&link.components).into()).at(pose.position).angle(pose.rotation.angle());
            let id = physics.engine.add_body(body.user_data(entity.to_bits()))?;
            let configured =
                configure(&mut physics.engine.body_mut(id)?, &Default::default(), &link.components);
            if configured.is_err() {
                physics.engine.remove_body(id)?;
            }
            configured.map(|()| id.into())?
        }
    };
    physics.remove_body(entity)?;
    physics.links.bodies.insert(entity, Arc::new(link));
    Ok(())
}

fn update(physics: &mut Physics, entity: Entity, old: &BodyLink, new: BodyLink) -> Result {
    let Handle::Body(id) = old.handle else { return soft_bodies::update(physics, entity, old, new) };
    if old.components != new.components {
        let mut body = physics.engine.body_mut(id)?;
        if let Err(error) = configure(&mut body, &old.components, &new.components) {
            configure(&mut body, &new.components, &old.components)?;
            return Err(error);
        }
    }
    physics.record_settings(entity, new);
    Ok(())
}

fn kind(components: &BodyComponents) -> RigidBody {
    components.rigid.unwrap_or(RigidBody::Static)
}

/// Applies only the settings that differ, since some wake the body or end its contacts.
fn configure(body: &mut BodyMut, old: &BodyComponents, new: &BodyComponents) -> Result {
    if old.mass != new.mass {
        body.set_mass(new.mass.map(|mass| mass.0))?;
    }
    if old.gravity_scale != new.gravity_scale {
        body.set_gravity_scale(new.gravity_scale.unwrap_or_default().0)?;
    }
    if old.linear_damping != new.linear_damping {
        body.set_linear_damping(new.linear_damping.unwrap_or_default().0)?;
    }
    if old.angular_damping != new.angular_damping {
        body.set_angular_damping(new.angular_damping.unwrap_or_default().0)?;
    }
    if old.brittle != new.brittle {
        body.set_brittleness(new.brittle.map(|brittle| brittle.0))?;
    }
    if body.as_ref().kind() != kind(new).into() {
        body.set_kind(kind(new).into());
    }
    if body.as_ref().is_rotation_locked() != new.rotation_locked.is_some() {
        body.set_rotation_locked(new.rotation_locked.is_some());
    }
    if body.as_ref().is_enabled() != new.disabled.is_none() {
        body.set_enabled(new.disabled.is_none());
    }
    body.set_bullet(new.bullet.is_some());
    body.set_cuttable(new.is_cuttable());
    Ok(())
}

impl Physics {
    /// Removes an entity's body, if it has one. Its joints idle until it has another.
    fn remove_body(&mut self, entity: Entity) -> Result {
        let joints: Vec<_> =
            self.joints_on(entity).iter().map(|joint| entity_of(joint.user_data())).collect();
        joints.into_iter().for_each(|joint| self.links.idle(joint));
        match self.links.remove_body(entity) {
            Some(link) => Ok(self.engine.remove_body(link.handle)?),
            None => Ok(()),
        }
    }

    pub(super) fn record_settings(&mut self, entity: Entity, new: BodyLink) {
        let differs = |old: &Arc<BodyLink>| old.components != new.components || old.material != new.material;
        if let Some(link) = self.links.bodies.get_mut(&entity).filter(|old| differs(old)).map(Arc::make_mut) {
            (link.components, link.material) = (new.components, new.material);
        }
    }
}
