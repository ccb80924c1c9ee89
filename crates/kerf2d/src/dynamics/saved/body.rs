//! The durable form of a body.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::dynamics::bodies::Role;
use crate::dynamics::{Body, BodyKind, Drive, Dynamics, GROUND, Traits, require};
use crate::error::{Result, check_range, check_vector};
use crate::math::{Pose, Rotation};
use crate::matter::SolidRecord;
use crate::store::Slots;

#[derive(Serialize, Deserialize)]
pub(super) struct BodyRecord {
    role: Role,
    kind: BodyKind,
    solid: SolidRecord,
    /// The centre of mass is what a step moves. Working it out from the pose would round it.
    center: Vec2,
    rotation: Rotation,
    velocity: Vec2,
    spin: f32,
    is_awake: bool,
    force: Vec2,
    torque: f32,
    gravity_scale: f32,
    linear_damping: f32,
    angular_damping: f32,
    user_data: u64,
    mass: Option<f32>,
    gyration: Option<f32>,
    is_cuttable: Option<bool>,
    is_bullet: bool,
    is_rotation_locked: bool,
    is_enabled: bool,
    is_listed: bool,
}

/// Fills a new world's store, each record at the next slot in use.
pub(super) fn restore_all(world: &mut Dynamics, slots: Slots, records: &[BodyRecord]) -> Result<()> {
    let nothing = Arc::clone(&world.bodies.solids[GROUND as usize]);
    for _ in 1..slots.capacity() {
        world.insert_body(&Body::fixed().enabled(false), Arc::clone(&nothing), Role::Rigid);
    }
    for (index, record) in slots.live().iter().zip(records).filter(|&(index, _)| index != GROUND) {
        record.restore(world, index)?;
    }
    world.bodies.slots = slots;
    Ok(())
}

impl BodyRecord {
    pub(super) fn new(world: &Dynamics, index: u32) -> Self {
        let (bodies, row) = (&world.bodies, index as usize);
        let (motion, drive, traits) = (&bodies.motions[row], &bodies.drives[row], &bodies.traits[row]);
        Self {
            role: bodies.roles[row],
            kind: motion.kind,
            solid: SolidRecord::new(&bodies.solids[row]),
            center: motion.center,
            rotation: motion.rotation,
            velocity: motion.velocity,
            spin: motion.spin,
            is_awake: bodies.awake.contains(index),
            force: drive.force,
            torque: drive.torque,
            gravity_scale: drive.gravity_scale,
            linear_damping: drive.linear_damping,
            angular_damping: drive.angular_damping,
            user_data: traits.user_data,
            mass: traits.mass,
            gyration: traits.gyration,
            is_cuttable: traits.is_cuttable,
            is_bullet: traits.is_bullet,
            is_rotation_locked: traits.is_rotation_locked,
            is_enabled: traits.is_enabled,
            is_listed: traits.is_listed,
        }
    }

    fn restore(&self, world: &mut Dynamics, index: u32) -> Result<()> {
        let Self { force, torque, gravity_scale, linear_damping, angular_damping, .. } = *self;
        let Self {
            user_data, mass, is_cuttable, is_bullet, is_rotation_locked, is_enabled, is_listed, ..
        } = *self;
        let body = Body {
            pose: Pose { position: Vec2::ZERO, rotation: self.rotation },
            drive: Drive { force, torque, gravity_scale, linear_damping, angular_damping },
            traits: Traits {
                user_data,
                mass,
                gyration: self.gyration,
                is_cuttable,
                is_bullet,
                is_rotation_locked,
                is_enabled,
                is_listed,
            },
            ..Body::new(self.kind).velocity(self.velocity).spin(self.spin)
        };
        self.check(&body, world)?;
        let solid = self.solid.restore(&world.tolerances)?;
        let is_known = solid.fixtures().iter().all(|fixture| fixture.id.0 < world.bodies.next_fixture);
        require(is_known, "a fixture has a name that is yet to be given out")?;

        world.bodies.put(index, &body, Arc::new(solid), self.role);
        world.bodies.motions[index as usize].center = self.center;
        world.bodies.awake.set(index, self.is_awake);
        world.place(index);
        Ok(())
    }

    /// Edits can take a body somewhat past what `add_body` accepts, so the limits here are wider.
    /// One that is past those of a step is set aside by the next.
    fn check(&self, body: &Body, world: &Dynamics) -> Result<()> {
        const LEEWAY: f32 = 16.0;
        let tolerances = &world.tolerances;
        require(self.role != Role::Ground, "it has a second ground")?;
        tolerances.check_pose(body.pose)?;
        check_vector("position", self.center, LEEWAY * tolerances.max_coordinate)?;
        check_vector("velocity", self.velocity, LEEWAY * tolerances.max_coordinate * 1e6)?;
        tolerances.check_spin("spin", self.spin)?;
        require(self.force.is_finite() && self.torque.is_finite(), "a force is not finite")?;
        require(self.mass.is_none_or(|mass| mass > 0.0 && mass.is_finite()), "a mass is not positive")?;
        self.gyration.map_or(Ok(()), |radius| {
            check_range("gyration", radius, 0.0..=LEEWAY * tolerances.max_coordinate)
        })?;
        body.drive.check()
    }
}
