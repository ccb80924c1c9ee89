//! The saved form of a rigid body, and of what soft bodies and their nodes have in common with one.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::edit::{insert_body, place_proxy};
use crate::error::{Result, check_range, check_vector, require};
use crate::math::{Pose, Rotation};
use crate::matter::{ExtrasRecord, Solid, SolidRecord};
use crate::state::{Body, BodyConfig, BodyKind, Brittleness, ExternalForces, GROUND, Role, WorldState};
use crate::store::{BitSet, Slots};
use crate::tolerances::Tolerances;

#[derive(Serialize, Deserialize)]
pub(super) struct BodyRecord {
    pub kind: BodyKind,
    pub solid: SolidRecord,
    pub state: State,
    pub damping: Damping,
    pub user_data: u64,
    pub mass: Option<f32>,
    pub flags: Flags,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct State {
    /// The centre of mass is what a step moves. Working it out from the pose would round it.
    pub center: Vec2,
    pub rotation: Rotation,
    pub velocity: Vec2,
    pub spin: f32,
    pub is_awake: bool,
    pub force: Vec2,
    pub torque: f32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Damping {
    gravity_scale: f32,
    linear: f32,
    angular: f32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Flags {
    is_cuttable: Option<bool>,
    is_bullet: bool,
    is_rotation_locked: bool,
    pub is_enabled: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct BrittlenessRecord {
    impulse: f32,
    shards: usize,
    generations: u32,
    shard_size: Option<f32>,
}

impl BrittlenessRecord {
    pub(super) fn new(world: &WorldState, index: u32) -> Option<Self> {
        let Brittleness { breaking_impulse: impulse, shards, generations, shard_size } =
            world.bodies.configs[index as usize].brittleness?;
        Some(Self { impulse, shards, generations, shard_size })
    }

    fn restore(&self, tolerances: &Tolerances) -> Result<Brittleness> {
        let Self { impulse, shards, generations, shard_size } = *self;
        let brittleness = Brittleness { breaking_impulse: impulse, shards, generations, shard_size };
        brittleness.check(tolerances).map(|()| brittleness)
    }
}

impl BodyRecord {
    pub(super) fn new(world: &WorldState, index: u32) -> Self {
        let (bodies, row) = (&world.bodies, index as usize);
        Self {
            kind: bodies.motions[row].kind,
            solid: SolidRecord::new(&bodies.solids[row]),
            state: State::new(world, index),
            damping: Damping::new(&bodies.external_forces[row]),
            user_data: bodies.configs[row].user_data,
            mass: bodies.configs[row].mass,
            flags: Flags::new(&bodies.configs[row]),
        }
    }

    pub(super) fn restore(
        &self,
        index: u32,
        brittleness: Option<&BrittlenessRecord>,
        extras: &[ExtrasRecord],
        loader: &mut BodyLoader,
    ) -> Result<()> {
        let tolerances = &loader.world.tolerances;
        let brittleness = brittleness.map(|record| record.restore(tolerances)).transpose()?;
        let config = BodyConfig { mass: self.mass, brittleness, ..self.flags.config(self.user_data) };
        let body = Body { config, external: self.damping.external_forces(), ..Body::new(self.kind) };
        let mut solid = self.solid.restore(tolerances)?;
        extras.iter().try_for_each(|record| record.restore(&mut solid, tolerances))?;
        loader.put(index, Role::Rigid, body, self.state, Arc::new(solid))
    }
}

impl State {
    pub(super) fn new(world: &WorldState, index: u32) -> Self {
        let (motion, forces) =
            (&world.bodies.motions[index as usize], &world.bodies.external_forces[index as usize]);
        Self {
            center: motion.center,
            rotation: motion.rotation,
            velocity: motion.velocity,
            spin: motion.spin,
            is_awake: world.bodies.awake.contains(index),
            force: forces.force,
            torque: forces.torque,
        }
    }

    /// At the origin.
    pub(super) fn still(is_awake: bool) -> Self {
        let (center, velocity, spin, force, torque) = Default::default();
        Self { center, rotation: Rotation::IDENTITY, velocity, spin, is_awake, force, torque }
    }
}

impl Damping {
    pub(super) fn new(forces: &ExternalForces) -> Self {
        Self {
            gravity_scale: forces.gravity_scale,
            linear: forces.linear_damping,
            angular: forces.angular_damping,
        }
    }

    pub(super) fn external_forces(self) -> ExternalForces {
        let Self { gravity_scale, linear, angular } = self;
        ExternalForces {
            gravity_scale,
            linear_damping: linear,
            angular_damping: angular,
            ..ExternalForces::default()
        }
    }
}

impl Flags {
    pub(super) fn new(config: &BodyConfig) -> Self {
        let BodyConfig { is_cuttable, is_bullet, is_rotation_locked, is_enabled, .. } = *config;
        Self { is_cuttable, is_bullet, is_rotation_locked, is_enabled }
    }

    pub(super) fn config(self, user_data: u64) -> BodyConfig {
        let Self { is_cuttable, is_bullet, is_rotation_locked, is_enabled } = self;
        BodyConfig {
            user_data,
            is_cuttable,
            is_bullet,
            is_rotation_locked,
            is_enabled,
            ..BodyConfig::default()
        }
    }
}

/// Fills a new world's store of bodies, and sees that each live handle gets just one.
pub(super) struct BodyLoader<'a> {
    pub world: &'a mut WorldState,
    unfilled: BitSet,
}

impl<'a> BodyLoader<'a> {
    pub(super) fn new(world: &'a mut WorldState, slots: &Slots) -> Self {
        let nothing = Arc::clone(&world.bodies.solids[GROUND as usize]);
        for _ in 1..slots.capacity() {
            insert_body(world, &Body::fixed().enabled(false), Arc::clone(&nothing), Role::Rigid);
        }
        world.bodies.slots = slots.clone();
        let mut unfilled = slots.live().clone();
        unfilled.remove(GROUND);
        Self { world, unfilled }
    }

    /// `body` gives the kind, the configuration and the damping.
    pub(super) fn put(
        &mut self,
        index: u32,
        role: Role,
        body: Body,
        state: State,
        solid: Arc<Solid>,
    ) -> Result<()> {
        let (world, State { center, rotation, force, torque, .. }) = (&mut *self.world, state);
        require(self.unfilled.contains(index) && self.unfilled.remove(index), MISMATCH)?;
        let body = Body {
            pose: Pose { position: Vec2::ZERO, rotation },
            external: ExternalForces { force, torque, ..body.external },
            ..body.velocity(state.velocity).spin(state.spin)
        };
        check(&body, center, &world.tolerances)?;
        let is_known = solid.fixtures().iter().all(|fixture| fixture.id.0 < world.bodies.next_fixture);
        require(is_known, "a fixture has a name that is yet to be given out")?;

        world.bodies.put(index, &body, solid, role);
        world.bodies.motions[index as usize].center = center;
        world.bodies.awake.set(index, state.is_awake);
        place_proxy(world, index);
        Ok(())
    }

    pub(super) fn finish(self) -> Result<()> {
        require(self.unfilled.iter().next().is_none(), MISMATCH)
    }
}

pub(super) const MISMATCH: &str = "its handles and its contents differ";

/// Edits can take a body somewhat past what `add_body` accepts, so the limits here are wider.
/// One that is past those of a step is set aside by the next.
fn check(body: &Body, center: Vec2, tolerances: &Tolerances) -> Result<()> {
    const LEEWAY: f32 = 16.0;
    let far = LEEWAY * tolerances.max_coordinate;
    tolerances.check_pose(body.pose)?;
    check_vector("position", center, far)?;
    check_vector("velocity", body.velocity, far * 1e6)?;
    tolerances.check_spin("spin", body.spin)?;
    require(body.external.force.is_finite() && body.external.torque.is_finite(), "a force is not finite")?;
    require(body.config.mass.is_none_or(|mass| mass > 0.0 && mass.is_finite()), "a mass is not positive")?;
    body.config.gyration.map_or(Ok(()), |radius| check_range("gyration", radius, 0.0..=far))?;
    body.external.check()
}
