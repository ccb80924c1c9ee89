//! Applies a planned cut to the world.

use std::sync::Arc;

use glam::Vec2;

use crate::edit::{change_solid, split_body};
use crate::matter::{CutPlan, Filter, Solid};
use crate::soft::{SoftCut, apply_soft_cut};
use crate::state::{Entity, Event, WorldState};

/// Returns the pieces, or the body itself if it stays whole.
pub(crate) fn split_rigid(world: &mut WorldState, body: u32, plan: CutPlan) -> Vec<u32> {
    let (parent, tolerances) = (world.bodies.slots.key(body), world.tolerances);
    let pieces = if plan.parts_the_body() {
        split_body(world, body, |solid| plan.into_pieces(solid, &tolerances), nearest)
    } else {
        change_solid(world, body, |solid| plan.edit(solid, &tolerances));
        vec![body]
    };
    world.blades.pass_on(parent, &pieces, &world.bodies);
    pieces
}

/// As [`split_rigid`], for a soft body.
pub(crate) fn split_soft(world: &mut WorldState, soft_cut: SoftCut) -> Vec<u32> {
    let parent = world.bodies.slots.key(soft_cut.proxy_body);
    let pieces = apply_soft_cut(world, soft_cut);
    world.blades.pass_on(parent, &pieces, &world.bodies);
    pieces
}

/// Whether a body of any kind has a fixture that meets `filter`.
pub(crate) fn meets(world: &WorldState, body: u32, filter: Filter) -> bool {
    match world.soft_bodies.of_proxy_body(body, &world.bodies) {
        Some(soft) => soft.material.surface.filter.meets(filter),
        None => {
            world.bodies.solids[body as usize].fixtures().iter().any(|fixture| fixture.filter.meets(filter))
        }
    }
}

/// A rigid body itself, or the nodes of a soft one.
pub(super) fn members(world: &WorldState, body: u32) -> impl Iterator<Item = u32> + Clone {
    let nodes = world.soft_bodies.of_proxy_body(body, &world.bodies).map(|soft| soft.nodes.iter().copied());
    nodes.is_none().then_some(body).into_iter().chain(nodes.into_iter().flatten())
}

/// A step has no caller to return pieces to, so it names them in events.
pub(super) fn report_pieces(world: &mut WorldState, parent: Entity, pieces: &[u32]) {
    for &index in pieces {
        let (piece, user_data) = (world.bodies.entity(index), world.bodies.configs[index as usize].user_data);
        if piece != parent {
            world.events.push(Event::SplitOff { parent, piece, user_data });
        }
    }
}

/// The first of the pieces that are nearest to `anchor`.
fn nearest(pieces: &[Arc<Solid>], anchor: Vec2) -> usize {
    let distances = pieces.iter().map(|piece| piece.distance_to(anchor)).enumerate();
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
}
