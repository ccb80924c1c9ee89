//! Attachment frames: the nodes through which the user's joints pass torque to a soft body.

use crate::state::{Joint, JointKind, Joints};
use crate::tolerances::Tolerances;

/// A node is a point, and a motor or a weld on it would turn nothing. So a node with a joint that can
/// twist becomes an *attachment frame*: a small rigid frame, with a spring to each neighbour's place in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AttachmentFrame {
    /// It passes on no torque, and only has to follow them. A firm one would stiffen the material.
    Idle,
    Firm,
}

impl AttachmentFrame {
    /// How stiffly it holds each neighbour, as a share of the spring between them.
    fn stiffness(self) -> f32 {
        if self == Self::Idle { 0.05 } else { 0.5 }
    }
}

pub(super) fn attachment_of(joints: &Joints, tolerances: &Tolerances, node: u32) -> Option<AttachmentFrame> {
    let is_idle = |joint: u32| {
        turns_freely(&joints.records[joint as usize].joint)
            && joints.anchor_on(joint, node).length() < tolerances.slop
    };
    has_attachment(joints, node).then(|| {
        if outer_joints(joints, node).all(is_idle) { AttachmentFrame::Idle } else { AttachmentFrame::Firm }
    })
}

/// It is zero for a node that is not an attachment frame.
pub(super) fn attachment_stiffness(joints: &Joints, tolerances: &Tolerances, node: u32) -> f32 {
    attachment_of(joints, tolerances, node).map_or(0.0, AttachmentFrame::stiffness)
}

pub(super) fn has_attachment(joints: &Joints, node: u32) -> bool {
    let twists = |joint: u32| match joints.records[joint as usize].joint {
        Joint { kind: JointKind::Distance | JointKind::Pulley, .. } => false,
        Joint { kind: JointKind::Drive, strength, motor, .. } => strength[1] > 0.0 || motor.is_some(),
        _ => true,
    };
    outer_joints(joints, node).any(twists)
}

/// Whether a joint lets both its bodies turn as they please about its anchors.
pub(super) fn turns_freely(joint: &Joint) -> bool {
    joint.kind == JointKind::Revolute
        && joint.motor.is_none()
        && joint.limits.is_none()
        && joint.spring.is_none()
}

/// The user's joints to a node.
pub(super) fn outer_joints(joints: &Joints, node: u32) -> impl Iterator<Item = u32> + '_ {
    joints.neighbours.of(node).iter().map(|near| near.edge).filter(|&joint| !joints.is_inner(joint))
}
