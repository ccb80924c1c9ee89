//! What one release needs, beyond the sections, to go on bit for bit.
//!
//! It is read only by the version of the crate that wrote it. So it may change, if that version does too.
//!
//! Trees and lists of neighbours are built again, since their order never reaches the simulation.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::joint::JointRecord;
use crate::error::{Result, require};
use crate::state::{
    Pairs, Proxy, SkinContact, SubstepNeed, Tissue, WorldState, layer_of, validate_pair_tables,
    validate_world,
};
use crate::store::{BitSet, Shared};

#[derive(Serialize, Deserialize)]
pub(crate) struct Cache {
    proxies: Vec<Proxy>,
    moved: BitSet,
    stepped: BitSet,
    /// Each body's time at rest, and the substeps that it needs.
    histories: Vec<(f32, SubstepNeed)>,
    pairs: Pairs,
    /// In the order of [`forces`].
    forces: Vec<f32>,
    /// The springs and grips of soft bodies. Their indices set the order of solving.
    inner_joints: Vec<(u32, JointRecord)>,
    /// One for each soft body.
    tissues: Vec<TissueCache>,
}

#[derive(Serialize, Deserialize)]
struct TissueCache {
    /// The shell may be behind nodes that were edited, and must catch up when the original does.
    shell_motion: [Vec2; 2],
    hull_dt: f32,
    tied_dt: f32,
    is_untied: bool,
    folds: Vec<SkinContact>,
}

/// All that the solver has left outside the pairs.
fn forces(world: &WorldState) -> impl Iterator<Item = &Shared> {
    let links =
        world.joints.slots.live().iter().flat_map(|joint| &world.joints.linkages[joint as usize].links);
    let facets = world.tissues.iter().flat_map(|tissue| &tissue.facets).map(|facet| &facet.last_force);
    links
        .flat_map(|link| link.last_force.iter().chain(&link.force).chain([&link.strained_time]))
        .chain(facets)
        .chain(world.tissues.iter().map(|tissue| &tissue.last_pressure))
}

impl Cache {
    pub(crate) fn new(world: &WorldState) -> Self {
        let inner_joints = world.joints.slots.live().iter().filter(|&joint| world.joints.is_inner(joint));
        let tissue = |tissue: &Tissue| {
            let shell = &world.bodies.motions[tissue.shell as usize];
            TissueCache {
                shell_motion: [shell.center, shell.velocity],
                hull_dt: tissue.hull.dt,
                tied_dt: tissue.tied_dt,
                is_untied: tissue.is_untied,
                folds: tissue.folds.clone(),
            }
        };
        Self {
            proxies: world.broad_phase.proxies.clone(),
            moved: world.broad_phase.moved.clone(),
            stepped: world.bodies.stepped.clone(),
            histories: world.bodies.motions.iter().map(|motion| (motion.rest_time, motion.need)).collect(),
            pairs: world.pairs.clone(),
            forces: forces(world).map(Shared::get).collect(),
            inner_joints: inner_joints.map(|joint| (joint, JointRecord::new(world, joint))).collect(),
            tissues: world.tissues.iter().map(tissue).collect(),
        }
    }

    /// `world` is fresh from the sections.
    pub(super) fn restore(self, mut world: WorldState) -> Result<WorldState> {
        require(self.proxies.len() == world.bodies.motions.len(), "the cache is of another world")?;
        self.inner_joints.iter().try_for_each(|(index, record)| record.restore_inner(&mut world, *index))?;
        require(self.tissues.len() == world.tissues.iter().count(), "the cache is of another world")?;
        forces(&world).zip(self.forces).for_each(|(slot, force)| slot.set(force));
        world
            .bodies
            .motions
            .iter_mut()
            .zip(self.histories)
            .for_each(|(motion, history)| (motion.rest_time, motion.need) = history);
        for (slot, cache) in world.tissues.slots.live().iter().zip(self.tissues) {
            let tissue = &mut world.tissues.tissues[slot as usize];
            (tissue.hull.dt, tissue.tied_dt) = (cache.hull_dt, cache.tied_dt);
            (tissue.is_untied, tissue.folds) = (cache.is_untied, cache.folds);
            let shell = &mut world.bodies.motions[tissue.shell as usize];
            [shell.center, shell.velocity] = cache.shell_motion;
        }
        world.broad_phase.proxies = self.proxies;
        for body in world.bodies.slots.live().iter() {
            world.broad_phase.place(body, layer_of(&world.bodies, body));
        }
        (world.broad_phase.moved, world.bodies.stepped, world.pairs) = (self.moved, self.stepped, self.pairs);

        validate_pair_tables(&world.bodies, &world.pairs)?;
        let pairs = &mut world.pairs;
        pairs
            .slots
            .live()
            .iter()
            .for_each(|index| pairs.neighbours.insert(index, pairs.pairs[index as usize].bodies));
        validate_world(&world).map(|()| world)
    }
}
