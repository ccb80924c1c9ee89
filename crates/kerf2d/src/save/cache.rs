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
    GROUND, Pairs, Proxy, SkinContact, SoftBodyData, SubstepNeed, WorldState, layer_of, validate_pair_tables,
    validate_world,
};
use crate::store::{AtomicF32, BitSet};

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
    /// The springs and attachment frames of soft bodies. Their indices set the order of solving.
    inner_joints: Vec<(u32, JointRecord)>,
    /// One for each soft body.
    soft_bodies: Vec<SoftBodyCache>,
}

#[derive(Serialize, Deserialize)]
struct SoftBodyCache {
    /// The proxy body may be behind nodes that were edited, and must catch up when the original does.
    proxy_motion: [Vec2; 2],
    bvh_dt: f32,
    tuned_dt: f32,
    springs_dirty: bool,
    self_contacts: Vec<SkinContact>,
}

/// All that the solver has left outside the pairs.
fn forces(world: &WorldState) -> impl Iterator<Item = &AtomicF32> {
    let rows = world.joints.slots.live().iter().flat_map(|joint| &world.joints.rows[joint as usize].list);
    let area_constraints = world
        .soft_bodies
        .iter()
        .flat_map(|soft| &soft.area_constraints)
        .map(|area_constraint| &area_constraint.last_force);
    rows.flat_map(|row| row.last_force.iter().chain(&row.force).chain([&row.strained_time]))
        .chain(area_constraints)
        .chain(world.soft_bodies.iter().map(|soft| &soft.last_pressure))
}

impl Cache {
    pub(crate) fn new(world: &WorldState) -> Self {
        let inner_joints = world.joints.slots.live().iter().filter(|&joint| world.joints.is_inner(joint));
        let soft = |soft: &SoftBodyData| {
            let proxy_body = &world.bodies.motions[soft.proxy_body as usize];
            SoftBodyCache {
                proxy_motion: [proxy_body.center, proxy_body.velocity],
                bvh_dt: soft.bvh.dt,
                tuned_dt: soft.tuned_dt,
                springs_dirty: soft.springs_dirty,
                self_contacts: soft.self_contacts.clone(),
            }
        };
        // Whether the tables still have vacant rows above these is no part of the state.
        let rows = ..world.bodies.slots.end();
        Self {
            proxies: world.broad_phase.proxies[rows].to_vec(),
            moved: world.broad_phase.moved.clone(),
            stepped: world.bodies.stepped.clone(),
            histories: world.bodies.motions[rows]
                .iter()
                .map(|motion| (motion.rest_time, motion.need))
                .collect(),
            pairs: world.pairs.clone(),
            forces: forces(world).map(AtomicF32::get).collect(),
            inner_joints: inner_joints.map(|joint| (joint, JointRecord::new(world, joint))).collect(),
            soft_bodies: world.soft_bodies.iter().map(soft).collect(),
        }
    }

    /// `world` is fresh from the sections.
    pub(super) fn restore(self, mut world: WorldState) -> Result<WorldState> {
        let rows = world.bodies.slots.end()..=world.bodies.motions.len();
        require(rows.contains(&self.proxies.len()), "the cache is of another world")?;
        self.inner_joints.iter().try_for_each(|(index, record)| record.restore_inner(&mut world, *index))?;
        require(self.soft_bodies.len() == world.soft_bodies.iter().count(), "the cache is of another world")?;
        forces(&world).zip(self.forces).for_each(|(slot, force)| slot.set(force));
        world
            .bodies
            .motions
            .iter_mut()
            .zip(self.histories)
            .for_each(|(motion, history)| (motion.rest_time, motion.need) = history);
        for (slot, cache) in world.soft_bodies.slots.live().iter().zip(self.soft_bodies) {
            let soft = &mut world.soft_bodies.data[slot as usize];
            (soft.bvh.dt, soft.tuned_dt) = (cache.bvh_dt, cache.tuned_dt);
            (soft.springs_dirty, soft.self_contacts) = (cache.springs_dirty, cache.self_contacts);
            let proxy_body = &mut world.bodies.motions[soft.proxy_body as usize];
            [proxy_body.center, proxy_body.velocity] = cache.proxy_motion;
        }
        world.broad_phase.proxies[..self.proxies.len()].copy_from_slice(&self.proxies);
        for body in world.bodies.slots.live().iter() {
            world.broad_phase.place(body, layer_of(&world.bodies, body));
        }
        (world.broad_phase.moved, world.bodies.stepped, world.pairs) = (self.moved, self.stepped, self.pairs);

        validate_pair_tables(&world.bodies, &world.pairs)?;
        let pairs = &mut world.pairs;
        for (index, pair) in (0..).zip(&mut pairs.pairs) {
            match pairs.slots.live().contains(index) {
                true => pairs.neighbours.insert(index, pair.bodies),
                false => pair.bodies = [GROUND; 2],
            }
        }
        validate_world(&world).map(|()| world)
    }
}
