//! Joints.

use kerf2d::{Entity, Joint, Motor, Spring, World};

use super::{Directory, Given};
use crate::error::Result;
use crate::format::{self, JointKind};

pub(super) fn add(
    world: &mut World,
    joint: &format::Joint,
    bodies: &Directory<'_>,
    user_data: u64,
) -> Result<()> {
    let a = joint
        .a
        .as_ref()
        .map_or(Ok(Entity::Ground), |name| bodies.find(name))
        .map_err(|error| error.under("a"))?;
    let b = bodies.find(&joint.b).map_err(|error| error.under("b"))?;
    let built = bare(&joint.kind)
        .given(joint.rest, Joint::rest)
        .given(joint.spring.map(spring), Joint::spring)
        .given(joint.limits, |built, [lower, upper]| built.limits(lower, upper))
        .given(joint.motor.map(motor), Joint::motor)
        .given(joint.breaking_force, Joint::breaking_force)
        .given(joint.breaking_torque, Joint::breaking_torque)
        .collide(joint.collide)
        .cuttable(joint.cuttable)
        .user_data(user_data);
    world.add_joint(a, b, built)?;
    Ok(())
}

pub(super) fn bare(kind: &JointKind) -> Joint {
    match kind {
        JointKind::Distance(rod) => Joint::distance(rod.anchor_a, rod.anchor_b),
        JointKind::Revolute(pivot) => Joint::revolute(pivot.anchor),
        JointKind::Prismatic(slider) => Joint::prismatic(slider.anchor, slider.axis),
        JointKind::Wheel(slider) => Joint::wheel(slider.anchor, slider.axis),
        JointKind::Weld(pivot) => Joint::weld(pivot.anchor),
        JointKind::Drive(drive) => {
            Joint::drive(drive.anchor, drive.velocity, drive.max_force, drive.max_torque)
        }
        JointKind::Drag(drag) => Joint::drag(drag.anchor, drag.max_force),
        JointKind::Gear(gear) => Joint::gear(gear.ratio),
        JointKind::Pulley(rope) => {
            Joint::pulley(rope.anchor_a, rope.anchor_b, rope.ground_a, rope.ground_b, rope.ratio)
        }
    }
}

pub(super) fn spring(spring: format::Spring) -> Spring {
    Spring::new(spring.hertz, spring.damping)
}

pub(super) fn motor(motor: format::Motor) -> Motor {
    Motor::new(motor.speed, motor.max)
}
