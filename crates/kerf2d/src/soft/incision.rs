//! What slicing, carving and shattering share. Each is planned on a copy, so that an error changes nothing.

use glam::Vec2;

use super::fabric::Fabric;
use super::weave::rebuild;
use crate::error::{Error, Result};
use crate::math::Aabb;
use crate::state::{Tissue, WorldState};

/// A curve is followed to within this share of the mean spring.
pub(super) const MOST_STRAY: f32 = 0.02;
/// The most that a cut's segments within a body, times its springs, may come to.
const MAX_WORK: usize = 50_000_000;

/// A cut that is yet to be made.
pub(crate) struct Incision {
    pub shell: u32,
    pub faces: Vec<[Vec2; 2]>,
    pub(super) pieces: Vec<Fabric>,
}

pub(super) fn check_work(segments: usize, springs: usize, refusal: Error) -> Result<()> {
    if segments.saturating_mul(springs + segments) > MAX_WORK { Err(refusal) } else { Ok(()) }
}

/// The cuttable soft bodies that may lie in `reach`: the slot, the tissue and the bounds of each.
pub(super) fn cuttable_tissues(
    world: &WorldState,
    reach: Aabb,
) -> impl Iterator<Item = (u32, &Tissue, Aabb)> {
    let all = world.tissues.slots.live().iter().zip(world.tissues.iter());
    let cuttable = all.filter(|(_, tissue)| {
        world.bodies.is_cuttable(tissue.shell) && world.bodies.traits[tissue.shell as usize].is_enabled
    });
    cuttable.filter_map(move |(slot, tissue)| {
        let centers = || tissue.nodes.iter().map(|&node| world.bodies.motions[node as usize].center);
        let bounds = if tissue.has_hull() { tissue.hull.bounds } else { Aabb::around(centers()) };
        let bounds = world.tolerances.widened(bounds);
        bounds.overlaps(reach).then_some((slot, tissue, bounds))
    })
}

/// Returns the shells of the pieces.
pub(crate) fn apply_soft_cut(world: &mut WorldState, incision: Incision) -> Vec<u32> {
    let slot = world.bodies.tissue_of(incision.shell);
    slot.map_or(Vec::new(), |slot| rebuild(world, slot, incision.pieces))
}
