//! Speculative contacts, confirmed by a sweep so that a near miss makes no ghost collision.

use super::collider::PairCollider;
use super::part_manifold::PartManifold;
use crate::collision::{PairSide, Sweep, closing_bound, first_touch};
use crate::math::{max, min};
use crate::state::Contact;

impl PairCollider<'_> {
    /// Whether the parts need a contact in the coming step.
    ///
    /// A speculative contact is an infinite plane, which a part may cross while it passes the shape by. So
    /// where it would act, the parts are swept, and get the manifold of the moment when they really touch.
    #[inline]
    pub(super) fn confirm_by_sweep(&self, part_manifold: &mut PartManifold) -> bool {
        let (tolerances, separation) = (self.context.tolerances, part_manifold.manifold.separation());
        // A normal that comes from a vertex is wrong by the angle that this distance makes with a radius.
        let near = if part_manifold.manifold.face.is_some() {
            self.slop
        } else {
            tolerances.allowed_sag(self.thickness)
        };
        if separation <= near {
            return true;
        }
        let is_exact =
            self.motion <= max(part_manifold.manifold.gap, near) || self.stays_on_face(part_manifold);
        if is_exact && (separation <= tolerances.speculative || part_manifold.manifold.len == 0) {
            return part_manifold.manifold.len > 0;
        }
        let sweeps = self.sweeps();
        let normal = part_manifold.manifold.world_normal([sweeps[0].rotation, sweeps[1].rotation]);
        let closing = closing_bound(&sweeps, [self.motions[0].reach, self.motions[1].reach], normal, 0.0);
        if is_exact || closing <= part_manifold.manifold.gap {
            return part_manifold.manifold.len > 0
                && separation - max(closing, 0.0) <= tolerances.speculative;
        }
        let shapes = [&part_manifold.parts[0].convex, &part_manifold.parts[1].convex];
        let Some((time, manifold)) =
            first_touch(shapes, &sweeps, part_manifold.manifold, self.margin(), near)
        else {
            return false;
        };
        (part_manifold.time, part_manifold.manifold) = (time, manifold);
        part_manifold.pose = sweeps[0].pose_at(time).relative(sweeps[1].pose_at(time));
        true
    }

    /// Whether the parts are slow, and the nearest point cannot slide off the reference face in this step.
    #[inline]
    fn stays_on_face(&self, PartManifold { manifold, parts, pose, .. }: &PartManifold) -> bool {
        let Some(face) =
            manifold.face.filter(|_| manifold.len > 0 && self.motion <= self.context.tolerances.sweep_motion)
        else {
            return false;
        };
        let [first, last] = [manifold.points[0], manifold.points[manifold.len - 1]];
        let nearest = if last.separation < first.separation { last.position } else { first.position };
        let (convex, point) = match manifold.reference {
            PairSide::A => (&parts[0].convex, pose.to_world(nearest)),
            PairSide::B => (&parts[1].convex, pose.to_model(nearest)),
        };
        let [start, end] =
            [face as usize, convex.after(face as usize)].map(|corner| convex.corners[corner].point);
        min(manifold.normal.perp_dot(point - start), manifold.normal.perp_dot(end - point)) > self.motion
    }
}

/// Restates a contact of a later `time` for the start of the step. It keeps the normal and the lever
/// arms that it will have then, and opens by as much as it will have closed.
pub(super) fn restate_at_start(contact: &mut Contact, [reference, incident]: &[Sweep; 2], time: f32) {
    let (offset, travel) = (incident.center - reference.center, incident.travel - reference.travel);
    let (normal, turned) = (reference.rotation_at(time) * contact.normal, incident.rotation_at(time));
    (contact.normal, contact.lead) = (reference.rotation.inverse() * normal, travel * time);
    for point in &mut contact.points {
        let arm = turned * point.arm;
        let far_arm = offset + contact.lead + arm;
        let opening = travel.dot(normal) + incident.turn * arm.perp_dot(normal)
            - reference.turn * far_arm.perp_dot(normal);
        point.separation -= time * min(opening, 0.0);
        point.arm = incident.rotation.inverse() * arm;
        point.offset = (offset + arm).dot(normal) - point.separation;
    }
}
