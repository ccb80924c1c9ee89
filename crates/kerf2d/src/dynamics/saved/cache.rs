//! What one release needs, beyond the durable part, to go on bit for bit.
//!
//! It is read only by the version of the crate that wrote it. So it may change, if that version does too.
//!
//! Trees and lists of neighbours are built again, since their order never reaches the simulation.

use serde::{Deserialize, Serialize};

use crate::dynamics::proxy::Proxy;
use crate::dynamics::{Dynamics, Pairs, SkinContact, SubstepNeed, require};
use crate::error::Result;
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
    /// For each tissue, the steps that its hull and its joints were made for, and where it touches itself.
    skins: Vec<(f32, f32, Vec<SkinContact>)>,
}

/// All that the solver has left outside the pairs.
fn forces(world: &Dynamics) -> impl Iterator<Item = &Shared> {
    let links =
        world.joints.slots.live().iter().flat_map(|joint| &world.joints.linkages[joint as usize].links);
    let facets = world.tissues.iter().flat_map(|tissue| &tissue.facets).map(|facet| &facet.last_force);
    links
        .flat_map(|link| link.last_force.iter().chain(&link.force).chain([&link.strained_time]))
        .chain(facets)
        .chain(world.tissues.iter().map(|tissue| &tissue.last_pressure))
}

impl Cache {
    pub(crate) fn new(world: &Dynamics) -> Self {
        Self {
            proxies: world.broad_phase.proxies.clone(),
            moved: world.broad_phase.moved.clone(),
            stepped: world.bodies.stepped.clone(),
            histories: world.bodies.motions.iter().map(|motion| (motion.rest_time, motion.need)).collect(),
            pairs: world.pairs.clone(),
            forces: forces(world).map(Shared::get).collect(),
            skins: world
                .tissues
                .tissues
                .iter()
                .map(|tissue| (tissue.hull.dt, tissue.tied_dt, tissue.folds.clone()))
                .collect(),
        }
    }

    /// `world` is fresh from the durable part.
    pub(super) fn restore(self, mut world: Dynamics) -> Result<Dynamics> {
        require(self.proxies.len() == world.bodies.motions.len(), "the cache is of another world")?;
        forces(&world).zip(self.forces).for_each(|(slot, force)| slot.set(force));
        world
            .bodies
            .motions
            .iter_mut()
            .zip(self.histories)
            .for_each(|(motion, history)| (motion.rest_time, motion.need) = history);
        for (tissue, skin) in world.tissues.tissues.iter_mut().zip(self.skins) {
            (tissue.hull.dt, tissue.tied_dt, tissue.folds) = skin;
        }
        world.broad_phase.proxies = self.proxies;
        for body in world.bodies.slots.live().iter() {
            world.broad_phase.place(body, world.layer_of(body));
        }
        (world.broad_phase.moved, world.bodies.stepped, world.pairs) = (self.moved, self.stepped, self.pairs);

        world.validate_pair_tables()?;
        let pairs = &mut world.pairs;
        pairs
            .slots
            .live()
            .iter()
            .for_each(|index| pairs.neighbours.insert(index, pairs.pairs[index as usize].bodies));
        world.validate().map(|()| world)
    }
}
