//! The saved form of a joint.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::body::MISMATCH;
use crate::error::{Result, require};
use crate::math::{Pose, Rotation};
use crate::state::{Joint, JointDefinition, JointKind, Motor, Spring, WorldState};

/// What a gear or a pulley has that other joints do not.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Transmission {
    pub ratio: f32,
    pub grounds: [Vec2; 2],
}

#[derive(Serialize, Deserialize)]
pub(super) struct JointRecord {
    bodies: [u32; 2],
    kind: JointKind,
    anchors: [Vec2; 2],
    axis: Vec2,
    reference: Rotation,
    rest: Option<f32>,
    spring: Option<[f32; 2]>,
    limits: Option<[f32; 2]>,
    motor: Option<[f32; 2]>,
    strength: [f32; 2],
    breaking_force: Option<f32>,
    breaking_torque: Option<f32>,
    collide: bool,
    user_data: u64,
}

impl JointRecord {
    pub(super) fn new(world: &WorldState, index: u32) -> Self {
        let JointDefinition { joint, reference, .. } = world.joints.records[index as usize];
        Self {
            bodies: world.joints.rows[index as usize].bodies,
            kind: joint.kind,
            anchors: joint.anchors,
            axis: joint.axis,
            reference,
            rest: joint.rest,
            spring: joint.spring.map(|spring| [spring.hertz, spring.damping]),
            limits: joint.limits,
            motor: joint.motor.map(|motor| [motor.speed, motor.max]),
            strength: joint.strength,
            breaking_force: joint.breaking_force,
            breaking_torque: joint.breaking_torque,
            collide: joint.collide,
            user_data: joint.user_data,
        }
    }

    /// Adds it as a part of a soft body.
    pub(super) fn restore_inner(&self, world: &mut WorldState, index: u32) -> Result<()> {
        require(world.joints.slots.claim(index), MISMATCH)?;
        let mut record = self.restore(Transmission::default(), world)?;
        record.joint.is_inner = true;
        self.put(world, index, record)
    }

    pub(super) fn put(&self, world: &mut WorldState, index: u32, record: JointDefinition) -> Result<()> {
        let ([a, b], live) = (self.bodies, world.bodies.slots.live());
        require(a != b && live.contains(a) && live.contains(b), "a joint lacks a body")?;
        world.joints.put(&world.bodies, index, self.bodies, record);
        world.joints.list(index, &world.bodies);
        Ok(())
    }

    pub(super) fn restore(
        &self,
        Transmission { ratio, grounds }: Transmission,
        world: &WorldState,
    ) -> Result<JointDefinition> {
        let joint = Joint {
            kind: self.kind,
            anchors: self.anchors,
            axis: self.axis,
            rest: self.rest,
            spring: self.spring.map(|[hertz, damping]| Spring::new(hertz, damping)),
            limits: self.limits,
            motor: self.motor.map(|[speed, max]| Motor::new(speed, max)),
            strength: self.strength,
            ratio,
            grounds,
            breaking_force: self.breaking_force,
            breaking_torque: self.breaking_torque,
            collide: self.collide,
            is_cuttable: false,
            user_data: self.user_data,
            is_inner: false,
        };
        joint.check(&world.tolerances)?;
        require(
            joint.anchors.iter().chain(&grounds).all(|anchor| anchor.is_finite()),
            "a joint's anchor is not finite",
        )?;
        world.tolerances.check_pose(Pose { position: Vec2::ZERO, rotation: self.reference })?;
        Ok(JointDefinition { reference: self.reference, ..JointDefinition::unturned(joint) })
    }
}
