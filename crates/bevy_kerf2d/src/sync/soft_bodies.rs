//! Describes soft bodies to the engine, and updates them.

use bevy_ecs::prelude::*;
use kerf2d::SoftBodyMut;

use super::bodies;
use crate::components::SoftBody;
use crate::error::{PhysicsError, Result};
use crate::links::{BodyLink, Handle};
use crate::math::to_affine;
use crate::physics::Physics;

pub(super) fn describe(soft: &SoftBody, link: &BodyLink, entity: Entity) -> Result<kerf2d::SoftBody> {
    let (components, material) = (&link.components, &link.material);
    let body = soft
        .describe(to_affine(&link.global))?
        .friction(material.friction.unwrap_or_default().0)
        .restitution(material.restitution.unwrap_or_default().0)
        .filter(material.layers.unwrap_or_default().into())
        .linear_damping(components.linear_damping.unwrap_or_default().0)
        .gravity_scale(components.gravity_scale.unwrap_or_default().0)
        .cuttable(components.is_cuttable())
        .user_data(entity.to_bits());
    Ok(match components.mass {
        Some(mass) => body.mass(mass.0),
        None if soft.has_area() => body.density(material.density.unwrap_or_default().0),
        None => body,
    })
}

pub(super) fn update(physics: &mut Physics, entity: Entity, old: &BodyLink, new: BodyLink) -> Result {
    let (Handle::SoftBody(id), Some(old_soft), Some(new_soft)) =
        (old.handle, &old.components.soft, &new.components.soft)
    else {
        return Ok(());
    };
    if !new_soft.is_built_like(old_soft) || fixed_settings(old) != fixed_settings(&new) {
        return rebuild(physics, entity, old, new);
    }
    let mut body = physics.engine.soft_body_mut(id)?;
    if old_soft != new_soft
        && let Err(error) = configure(&mut body, new_soft)
    {
        configure(&mut body, old_soft)?;
        return Err(error);
    }
    body.set_cuttable(new.components.is_cuttable());
    physics.record_settings(entity, new);
    Ok(())
}

/// What the engine takes only when a soft body is added.
fn fixed_settings(link: &BodyLink) -> impl PartialEq {
    let BodyLink { components, material, local, .. } = link;
    (
        material,
        components.mass,
        components.linear_damping,
        components.gravity_scale,
        local.rotation,
        local.scale,
    )
}

fn configure(body: &mut SoftBodyMut, soft: &SoftBody) -> Result {
    body.set_pressure(soft.pressure)?;
    body.set_tear_strain(soft.tear_strain)?;
    Ok(body.set_yield_strain(soft.yield_strain)?)
}

/// Builds the body again, with the same centre of mass and velocity.
fn rebuild(physics: &mut Physics, entity: Entity, old: &BodyLink, new: BodyLink) -> Result {
    if old.is_cut {
        return Err(PhysicsError::Invalid("only the pressure and strains of a cut SoftBody can change"));
    }
    let motion = physics.soft_body(entity).map(|body| (body.center(), body.velocity()));
    bodies::add(physics, entity, new)?;
    if let (Handle::SoftBody(id), Some((center, velocity))) = (physics.handle(entity)?, motion) {
        let mut body = physics.engine.soft_body_mut(id)?;
        body.translate(center - body.as_ref().center())?;
        body.set_velocity(velocity)?;
    }
    Ok(())
}
