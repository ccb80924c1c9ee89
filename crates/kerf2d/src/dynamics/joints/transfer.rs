//! Changes to joints that follow from a change to their bodies.

use super::{Joint, JointKind, Spring};
use crate::dynamics::Dynamics;

impl Dynamics {
    /// Moves one end of a joint to a body with another model frame. The joint keeps its handle, its place
    /// in the world, its coordinate and the stiffness of a linear spring. It is removed if `to` is its other end.
    pub(crate) fn transfer_joint(&mut self, index: u32, from: u32, to: u32) {
        let ends = self.joints.linkages[index as usize].bodies;
        let side = usize::from(ends[1] == from);
        if ends[1 - side] == to {
            return self.remove_joint(index);
        }
        let [old, new, other] = [from, to, ends[1 - side]].map(|body| self.bodies.motions[body as usize]);
        let turn = new.rotation.inverse() * old.rotation;
        let record = &mut self.joints.records[index as usize];
        let joint = &mut record.joint;
        joint.anchors[side] = new.pose().to_model(old.pose().to_world(joint.anchors[side]));
        if side == 0 {
            (joint.axis, record.reference) = (turn * joint.axis, turn * record.reference);
        } else {
            record.reference = record.reference * turn.inverse();
        }
        record.reference.0 = record.reference.0.normalize();
        record.start_angles[side] += self.bodies.unwrapped_angle(to) - self.bodies.unwrapped_angle(from);

        // A spring is given by its frequency, and a node is far lighter than the body that it is part of.
        let gain = ((new.inverse_mass + other.inverse_mass) / (old.inverse_mass + other.inverse_mass)).sqrt();
        if gain.is_normal() && !matches!(joint.kind, JointKind::Revolute | JointKind::Weld) {
            joint.spring = joint.spring.map(|Spring { hertz, damping }| {
                Spring::new((hertz * gain).clamp(1e-6, 1e12), (damping * gain).clamp(0.0, 1e6))
            });
        }
        self.relink(index);
        self.move_joint(index, from, to);
    }

    /// Follows a change of one body's model frame, in which `edit` moves the anchor and the axis.
    pub(crate) fn reanchor_joint(&mut self, index: u32, edit: impl FnOnce(&mut Joint)) {
        self.adjust_inner_joint(index, edit);
        self.wake_joined(index);
    }

    /// Makes a change that needs no check, and keeps the joint's load. It wakes nothing.
    pub(crate) fn adjust_inner_joint(&mut self, index: u32, edit: impl FnOnce(&mut Joint)) {
        edit(&mut self.joints.records[index as usize].joint);
        self.relink(index);
    }
}
