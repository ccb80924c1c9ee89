//! What slicing, carving and shattering share. Each is planned on a copy, so that an error changes nothing.

use glam::Vec2;

use super::editable_mesh::EditableMesh;
use super::instantiation::rebuild;
use crate::error::{Error, Result};
use crate::math::Aabb;
use crate::state::{SoftBodyData, WorldState};

/// A curve is followed to within this share of the mean spring.
pub(super) const MOST_STRAY: f32 = 0.02;
/// The most that a cut's segments within a body, times its springs, may come to.
const MAX_WORK: usize = 50_000_000;

/// A cut that is yet to be made.
pub(crate) struct SoftCut {
    pub proxy_body: u32,
    pub faces: Vec<[Vec2; 2]>,
    pub(super) pieces: Vec<EditableMesh>,
}

pub(super) fn check_work(segments: usize, springs: usize, refusal: Error) -> Result<()> {
    if segments.saturating_mul(springs + segments) > MAX_WORK { Err(refusal) } else { Ok(()) }
}

/// The cuttable soft bodies that may lie in `reach`: the slot, the soft body and the bounds of each.
pub(super) fn cuttable_soft_bodies(
    world: &WorldState,
    reach: Aabb,
) -> impl Iterator<Item = (u32, &SoftBodyData, Aabb)> {
    let all = world.soft_bodies.slots.live().iter().zip(world.soft_bodies.iter());
    let cuttable = all.filter(|(_, soft)| {
        world.bodies.is_cuttable(soft.proxy_body) && world.bodies.configs[soft.proxy_body as usize].is_enabled
    });
    cuttable.filter_map(move |(slot, soft)| {
        let centers = || soft.nodes.iter().map(|&node| world.bodies.motions[node as usize].center);
        let bounds = if soft.is_skinned() { soft.bvh.bounds } else { Aabb::around(centers()) };
        let bounds = world.tolerances.widened(bounds);
        bounds.overlaps(reach).then_some((slot, soft, bounds))
    })
}

/// Returns the proxy bodies of the pieces.
pub(crate) fn apply_soft_cut(world: &mut WorldState, soft_cut: SoftCut) -> Vec<u32> {
    let slot = world.bodies.soft_slot_of(soft_cut.proxy_body);
    slot.map_or(Vec::new(), |slot| rebuild(world, slot, soft_cut.pieces))
}
