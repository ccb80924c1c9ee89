//! Changes to joints that follow from a change to their bodies.

use super::joints::{move_joint, remove_joint};
use super::waking::wake_joined;
use crate::state::{Joint, JointKind, Spring, WorldState};

/// Moves one end of a joint to a body with another model frame. The joint keeps its handle, its place
/// in the world, its coordinate and the stiffness of a linear spring. It is removed if `to` is its other end.
pub(crate) fn transfer_joint(world: &mut WorldState, index: u32, from: u32, to: u32) {
    let ends = world.joints.rows[index as usize].bodies;
    let side = usize::from(ends[1] == from);
    if ends[1 - side] == to {
        return remove_joint(world, index);
    }
    let [old, new, other] = [from, to, ends[1 - side]].map(|body| world.bodies.motions[body as usize]);
    let turn = new.rotation.inverse() * old.rotation;
    let record = &mut world.joints.records[index as usize];
    let joint = &mut record.joint;
    joint.anchors[side] = new.pose().to_model(old.pose().to_world(joint.anchors[side]));
    if side == 0 {
        (joint.axis, record.reference) = (turn * joint.axis, turn * record.reference);
    } else {
        record.reference = record.reference * turn.inverse();
    }
    record.reference.0 = record.reference.0.normalize();
    record.start_angles[side] += world.bodies.unwrapped_angle(to) - world.bodies.unwrapped_angle(from);

    // A spring is given by its frequency, and a node is far lighter than the body that it is part of.
    let gain = ((new.inverse_mass + other.inverse_mass) / (old.inverse_mass + other.inverse_mass)).sqrt();
    if gain.is_normal() && !matches!(joint.kind, JointKind::Revolute | JointKind::Weld) {
        joint.spring = joint.spring.map(|Spring { hertz, damping }| {
            Spring::new((hertz * gain).clamp(1e-6, 1e12), (damping * gain).clamp(0.0, 1e6))
        });
    }
    world.joints.rebuild_rows(index);
    move_joint(world, index, from, to);
}

/// Follows a change of one body's model frame, in which `edit` moves the anchor and the axis.
pub(crate) fn reanchor_joint(world: &mut WorldState, index: u32, edit: impl FnOnce(&mut Joint)) {
    world.joints.adjust(index, edit);
    wake_joined(world, index);
}
