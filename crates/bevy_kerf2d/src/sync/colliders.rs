//! Adds, updates and removes the fixtures of colliders.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::Affine2;
use kerf2d::{BodyMut, Fixture, FixtureMut};

use super::hierarchy;
use crate::components::{Collider, MaterialComponents};
use crate::error::{PhysicsError, Result};
use crate::links::{ColliderLink, Handle, Lineage};
use crate::math::{to_affine, to_engine};
use crate::physics::Physics;

pub(super) fn sync_collider(physics: &mut Physics, world: &World, entity: Entity) -> Result {
    let Some(new) = read(physics, world, entity) else { return physics.remove_collider(entity) };
    let old = physics.links.colliders.get(&entity).cloned();
    match old.filter(|old| old.collider == new.collider) {
        Some(old) if (old.body, old.placement) == (new.body, new.placement) => {
            update(physics, entity, &old, new)
        }
        Some(old) if old.is_cut => Err(PhysicsError::Invalid("a cut Collider cannot move within its body")),
        _ => add(physics, entity, new),
    }
}

/// The link that an entity's components ask for, with no fixtures yet.
fn read(physics: &Physics, world: &World, entity: Entity) -> Option<ColliderLink> {
    let source = world.get_entity(entity).ok()?;
    let collider = source.get::<Collider>()?.clone();
    let body = hierarchy::owner(world, entity);
    let body_link = physics.links.bodies.get(&body).filter(|link| link.components.soft.is_none())?;
    let material = MaterialComponents::read(source);
    Some(ColliderLink {
        body,
        lineage: Lineage::of(entity),
        fixtures: Vec::new(),
        collider,
        effective_material: material.or(&body_link.material),
        material,
        placement: hierarchy::placement(world, entity, body),
        is_cut: false,
    })
}

/// The old fixtures go only once the new one has been accepted.
fn add(physics: &mut Physics, entity: Entity, mut link: ColliderLink) -> Result {
    if !link.placement.is_finite() {
        return Err(PhysicsError::Invalid("its Transform is not finite"));
    }
    let material = &link.effective_material;
    let mut fixture = Fixture::new(link.collider.shape(physics.model_frame(&link))?)
        .density(density(material))
        .friction(material.friction.unwrap_or_default().0)
        .restitution(material.restitution.unwrap_or_default().0)
        .filter(material.layers.unwrap_or_default().into())
        .sensor(material.sensor.is_some())
        .user_data(link.lineage.0);
    if let Some(one_way) = material.one_way {
        fixture = fixture.one_way(to_engine(one_way.0));
    }
    link.fixtures.push(physics.body_mut(link.body)?.add_fixture(fixture)?);
    physics.remove_collider(entity)?;
    physics.link_collider(entity, link);
    Ok(())
}

fn update(physics: &mut Physics, entity: Entity, old: &ColliderLink, new: ColliderLink) -> Result {
    if (&old.material, &old.effective_material) == (&new.material, &new.effective_material) {
        return Ok(());
    }
    let mut body = physics.body_mut(old.body)?;
    for &id in &old.fixtures {
        let mut fixture = body.fixture_mut(id)?;
        if let Err(error) = configure(&mut fixture, &new.effective_material) {
            configure(&mut fixture, &old.effective_material)?;
            return Err(error);
        }
    }
    let ColliderLink { material, effective_material, .. } = new;
    physics.link_collider(entity, ColliderLink { material, effective_material, ..old.clone() });
    Ok(())
}

fn configure(fixture: &mut FixtureMut, material: &MaterialComponents) -> Result {
    fixture.set_density(density(material))?;
    fixture.set_friction(material.friction.unwrap_or_default().0)?;
    fixture.set_restitution(material.restitution.unwrap_or_default().0)?;
    fixture.set_one_way(material.one_way.map(|one_way| to_engine(one_way.0)))?;
    fixture.set_filter(material.layers.unwrap_or_default().into());
    fixture.set_sensor(material.sensor.is_some());
    Ok(())
}

fn density(material: &MaterialComponents) -> f32 {
    if material.sensor.is_some() { 0.0 } else { material.density.unwrap_or_default().0 }
}

impl Physics {
    pub(crate) fn body_mut(&mut self, entity: Entity) -> Result<BodyMut<'_>> {
        match self.handle(entity)? {
            Handle::Body(id) => Ok(self.engine.body_mut(id)?),
            _ => Err(PhysicsError::Invalid("that needs a rigid body, and not a soft one")),
        }
    }

    /// Takes a collider's own frame to the engine's frame of its body, which has the scale built in.
    pub(crate) fn model_frame(&self, link: &ColliderLink) -> Affine2 {
        Affine2::from_scale(self.links.bodies[&link.body].global.scale.truncate())
            * to_affine(&link.placement)
    }

    pub(crate) fn link_collider(&mut self, entity: Entity, link: ColliderLink) {
        if let Some(body) = self.links.body_mut(link.body) {
            body.colliders.insert(link.lineage, entity);
            self.links.colliders.insert(entity, Arc::new(link));
        }
    }

    fn remove_collider(&mut self, entity: Entity) -> Result {
        let Some(link) = self.links.colliders.remove(&entity) else { return Ok(()) };
        if let Some(body) = self.links.body_mut(link.body) {
            body.colliders.remove(&link.lineage);
        }
        let mut body = self.body_mut(link.body)?;
        Ok(link.fixtures.iter().try_for_each(|&id| body.remove_fixture(id))?)
    }
}
