//! The store of bodies: tables that share one index, hot data apart from cold.

mod brittleness;
mod builder;
mod config;
mod motion;
mod soft_roles;
mod winding;

pub use brittleness::Brittleness;
pub use builder::Body;
pub use config::BodyKind;
pub(crate) use config::{BodyConfig, ExternalForces};
pub(crate) use motion::{MotionState, WideMotion};
pub(crate) use winding::{Winding, whole_turns};

use std::sync::Arc;

use glam::Vec2;

use super::handles::{BodyId, Entity, NodeId, SoftBodyId};
use super::party::Party;
use super::substeps::SubstepNeed;
use crate::error::{Error, Result};
use crate::matter::{FixtureId, Solid};
use crate::store::{BitSet, Slots, put, trim};

/// The index of the body that stands for [`Entity::Ground`].
pub(crate) const GROUND: u32 = 0;

/// What a body is to the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Ground,
    Rigid,
    /// Stands for a whole soft body. It has no parts.
    ProxyBody {
        slot: u32,
    },
    /// The node at `place` in its soft body's list.
    Node {
        proxy_body: u32,
        place: u32,
    },
}

#[derive(Debug, Default)]
pub(crate) struct Bodies {
    pub slots: Slots,
    pub motions: Vec<MotionState>,
    pub external_forces: Vec<ExternalForces>,
    pub solids: Vec<Arc<Solid>>,
    pub configs: Vec<BodyConfig>,
    pub roles: Vec<Role>,
    pub windings: Vec<Winding>,
    /// Never a static or disabled body.
    pub awake: BitSet,
    /// Those that the latest step moved.
    pub stepped: BitSet,
    /// Those with a force or torque to forget after the step.
    pub forced: BitSet,
    pub brittle: BitSet,
    /// Those with a fixture that is a fluid.
    pub fluid_holders: BitSet,
    pub next_fixture: u64,
}

crate::store::clone_in_place!(Bodies {
    slots,
    motions,
    external_forces,
    solids,
    configs,
    roles,
    windings,
    awake,
    stepped,
    forced,
    brittle,
    fluid_holders,
    next_fixture
});

impl Bodies {
    pub(crate) fn insert(&mut self, body: &Body, solid: Arc<Solid>, role: Role) -> u32 {
        let index = self.slots.allocate();
        self.put(index, body, solid, role);
        index
    }

    pub(crate) fn put(&mut self, index: u32, body: &Body, solid: Arc<Solid>, role: Role) {
        let mut motion = MotionState::new(body.kind, body.pose);
        motion.measure(&solid, &body.config);
        if body.kind != BodyKind::Static {
            motion.velocity = body.velocity;
            motion.spin = if body.config.is_rotation_locked { 0.0 } else { body.spin };
        }
        self.fluid_holders.set(index, solid.has_fluid());
        put(&mut self.motions, index, motion);
        put(&mut self.external_forces, index, body.external);
        put(&mut self.solids, index, solid);
        put(&mut self.configs, index, body.config);
        put(&mut self.roles, index, role);
        put(&mut self.windings, index, Winding::default());
        self.set_brittleness(index, body.config.brittleness.filter(|_| role == Role::Rigid));
        if body.external.force != Vec2::ZERO || body.external.torque != 0.0 {
            self.forced.insert(index);
        }
    }

    pub(crate) fn remove(&mut self, index: u32) {
        self.solids[index as usize] = Arc::clone(&self.solids[GROUND as usize]);
        self.stepped.remove(index);
        self.forced.remove(index);
        self.brittle.remove(index);
        self.fluid_holders.remove(index);
        self.slots.free(index);
    }

    /// Frees the rows above the last one in use.
    pub(crate) fn trim(&mut self) {
        let end = self.slots.end();
        self.slots.trim();
        trim(&mut self.motions, end);
        trim(&mut self.external_forces, end);
        trim(&mut self.solids, end);
        trim(&mut self.configs, end);
        trim(&mut self.roles, end);
        trim(&mut self.windings, end);
    }

    pub(crate) fn set_brittleness(&mut self, index: u32, brittleness: Option<Brittleness>) {
        self.configs[index as usize].brittleness = brittleness;
        self.brittle.set(index, brittleness.is_some());
    }

    /// The index of a rigid body.
    pub(crate) fn resolve(&self, id: BodyId) -> Result<u32> {
        self.slots
            .resolve(id.0)
            .filter(|&index| self.is_rigid(index))
            .ok_or(Error::StaleHandle { what: "body" })
    }

    /// The index of the body that stands for `entity`.
    pub(crate) fn resolve_entity(&self, entity: Entity) -> Result<u32> {
        match entity {
            Entity::Ground => Ok(GROUND),
            Entity::Body(id) => self.resolve(id),
            Entity::SoftBody(id) => self.resolve_soft_body(id).map(|_| id.0.index),
            Entity::Node(id) => self.resolve_node(id),
        }
    }

    pub(crate) fn is_rigid(&self, index: u32) -> bool {
        self.roles[index as usize] == Role::Rigid
    }

    pub(crate) fn id(&self, index: u32) -> BodyId {
        BodyId(self.slots.key(index))
    }

    pub(crate) fn entity(&self, index: u32) -> Entity {
        match self.roles[index as usize] {
            Role::Ground => Entity::Ground,
            Role::Rigid => Entity::Body(self.id(index)),
            Role::ProxyBody { .. } => Entity::SoftBody(SoftBodyId(self.slots.key(index))),
            Role::Node { .. } => Entity::Node(NodeId(self.slots.key(index))),
        }
    }

    pub(crate) fn party(&self, index: u32, fixture: FixtureId) -> Party {
        let index = self.whole(index);
        Party { entity: self.entity(index), fixture, user_data: self.configs[index as usize].user_data }
    }

    pub(crate) fn parties(&self, pair: [u32; 2], fixtures: [FixtureId; 2]) -> [Party; 2] {
        [self.party(pair[0], fixtures[0]), self.party(pair[1], fixtures[1])]
    }

    pub(crate) fn unwrapped_angle(&self, index: u32) -> f64 {
        self.windings[index as usize].unwrap_angle(self.motions[index as usize].rotation)
    }

    pub(crate) fn is_cuttable(&self, index: u32) -> bool {
        self.configs[index as usize].is_cuttable.unwrap_or(self.motions[index as usize].is_dynamic())
    }

    /// Whether the body could move, but does not for now.
    #[inline]
    pub(crate) fn is_asleep(&self, index: u32) -> bool {
        !self.awake.contains(index)
            && self.motions[index as usize].kind != BodyKind::Static
            && self.configs[index as usize].is_enabled
    }

    pub(crate) fn forget_forces(&mut self) {
        for index in self.forced.iter() {
            let external = &mut self.external_forces[index as usize];
            (external.force, external.torque) = (Vec2::ZERO, 0.0);
        }
        self.forced.clear();
    }

    pub(crate) fn ask_for_substeps(&mut self, pair: [u32; 2], need: SubstepNeed) {
        for body in pair {
            let motion = &mut self.motions[body as usize];
            if motion.is_dynamic() {
                motion.need = motion.need.max(need);
            }
        }
    }
}
