//! The tools that change what a thing is made of, or its shape: soften, harden and dent.

use kerf2d::{BodyId, Entity, SoftBodyId, Softening, Spring, Vec2, World};

use super::making::{SKIN, spacing};
use super::{Outcome, Pointer, is_loose};
use crate::Result;

const JELLY: Spring = Spring::new(4.0, 0.5);
/// It is lightly damped, or a sharp blow would move the whole and leave no mark.
const PUTTY: Spring = Spring::new(6.0, 0.3);
const PUTTY_YIELD_STRAIN: f32 = 0.05;
/// What a blow gives to an elastic body. A jelly would slump under its own weight with that of putty.
const JELLY_YIELD_STRAIN: f32 = 0.1;
/// In pixels, and pixels a second.
pub(super) const HAMMER_RADIUS: f32 = 48.0;
const HAMMER_SPEED: f32 = 2500.0;

pub(super) fn soften(world: &mut World, pointer: Pointer) -> Result<Outcome> {
    let is_rigid = |entity| matches!(entity, Entity::Body(_)) && is_loose(world, entity);
    let Some(Entity::Body(id)) = pointer.pick(world, is_rigid)? else {
        return Ok(Outcome::Missed("There is nothing loose and rigid there."));
    };
    world.soften(id, softening(world, id, pointer)?.spring(JELLY))?;
    Ok(Outcome::Changed)
}

pub(super) fn harden(world: &mut World, pointer: Pointer) -> Result<Outcome> {
    let Some(Entity::SoftBody(id)) = pointer.pick(world, |entity| matches!(entity, Entity::SoftBody(_)))?
    else {
        return Ok(Outcome::Missed("There is nothing soft there."));
    };
    world.harden(id)?;
    Ok(Outcome::Changed)
}

/// Makes a body plastic if it is not, and strikes it.
pub(super) fn dent(world: &mut World, pointer: Pointer) -> Result<Outcome> {
    let id = match pointer.pick(world, |entity| is_loose(world, entity))? {
        Some(Entity::Body(id)) => {
            world.soften(id, softening(world, id, pointer)?.spring(PUTTY).yield_strain(PUTTY_YIELD_STRAIN))?
        }
        Some(Entity::SoftBody(id)) => id,
        _ => return Ok(Outcome::Missed("There is nothing loose there.")),
    };
    if world.soft_body(id)?.yield_strain().is_none() {
        world.soft_body_mut(id)?.set_yield_strain(Some(JELLY_YIELD_STRAIN))?;
    }
    strike(world, id, pointer).map(|()| Outcome::Changed)
}

fn softening(world: &World, id: BodyId, pointer: Pointer) -> Result<Softening> {
    let area = world.body(id)?.bounds().size().element_product();
    Ok(Softening::new(spacing(area, pointer.pixel)).node_radius(SKIN * pointer.pixel))
}

/// Drives the nodes near the pointer towards the centre. The whole takes the recoil, as an anvil would.
fn strike(world: &mut World, id: SoftBodyId, pointer: Pointer) -> Result {
    let soft = world.soft_body(id)?;
    // A coarse mesh may have no node under the pointer.
    let spot = soft.nearest_node(pointer.at).position();
    let velocity = (soft.center() - spot).normalize_or(Vec2::NEG_Y) * HAMMER_SPEED * pointer.pixel;
    let blows = soft.nodes().filter_map(|node| {
        let share = 1.0 - node.position().distance(spot) / (HAMMER_RADIUS * pointer.pixel);
        (share > 0.0).then(|| (node.id(), velocity * share * node.mass()))
    });
    let blows: Vec<_> = blows.collect();
    for &(node, impulse) in &blows {
        world.node_mut(node)?.apply_impulse(impulse)?;
    }
    Ok(world.soft_body_mut(id)?.apply_impulse(-blows.iter().map(|blow| blow.1).sum::<Vec2>())?)
}
