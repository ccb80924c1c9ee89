//! Removes ghost collisions at internal edges, so that flush and overlapping parts act as one surface.
//!
//! A contact is a *ghost* if, at every place where it touches a part, a neighbour of that part
//! [covers] it. Neighbours are the other parts of the body, and
//! for a static body those of other static bodies as well. They are looked up when a contact is made,
//! so edits leave nothing to refresh.

use glam::Vec2;
use smallvec::SmallVec;

use super::collider::PairCollider;
use super::part_manifold::PartManifold;
use crate::collision::{Manifold, PairSide, collide_with_face, covers, stretch_of_face};
use crate::math::{Aabb, Pose, min};
use crate::matter::Solid;
use crate::state::{BodyKind, Layer};
use crate::store::SharedSort;

/// Returns whether the contact stays. A ghost that overlaps is moved to an open face if it can be.
#[inline]
pub(super) fn smooth(collider: &PairCollider, part_manifold: &mut PartManifold) -> bool {
    let is_static = collider.context.bodies.motions[collider.bodies[0] as usize].kind == BodyKind::Static;
    let has_seams = [is_static || collider.solids[0].tree().is_some(), collider.solids[1].tree().is_some()];
    (!has_seams[0] || BodySurface { collider, side: PairSide::A, is_static }.smooth(part_manifold))
        && (!has_seams[1]
            || BodySurface { collider, side: PairSide::B, is_static: false }.smooth(part_manifold))
}

/// The surface of one body of the pair.
struct BodySurface<'a> {
    collider: &'a PairCollider<'a>,
    side: PairSide,
    is_static: bool,
}

impl BodySurface<'_> {
    fn smooth(&self, part_manifold: &mut PartManifold) -> bool {
        let (tolerances, separation) =
            (self.collider.context.tolerances, part_manifold.manifold.separation());
        if !self.is_ghost(part_manifold) {
            return true;
        } else if separation >= 0.0 {
            return false;
        }
        // The far face of a small part is no way out.
        let depth = min(tolerances.bend_depth, self.collider.thickness + tolerances.slop);
        // What is deep inside has to be pushed out somehow, even by a covered face.
        self.reproject(part_manifold, separation - depth) || separation < -tolerances.speculative
    }

    fn is_ghost(&self, part_manifold: &PartManifold) -> bool {
        let normal = part_manifold.outward(self.side);
        let (first, last) = self.stretch(part_manifold, normal);
        let is_covered = |point| self.is_covered(part_manifold, point, normal);
        is_covered(first.midpoint(last)) && (first == last || is_covered(first) && is_covered(last))
    }

    /// The ends of the stretch of this side's part that the contact touches.
    fn stretch(&self, part_manifold: &PartManifold, normal: Vec2) -> (Vec2, Vec2) {
        let (manifold, convex) = (&part_manifold.manifold, &part_manifold.parts[self.side as usize].convex);
        let ends = [manifold.points[0], manifold.points[manifold.len - 1]];
        if manifold.reference != self.side {
            return (ends[0].position + normal * convex.radius, ends[1].position + normal * convex.radius);
        }
        let [first, last] = ends.map(|end| self.other_frame(part_manifold).to_world(end.position));
        let Some(face) = manifold.face else {
            let radius = part_manifold.parts[1 - self.side as usize].convex.radius;
            let point = first - normal * (ends[0].separation + radius);
            return (point, point);
        };
        stretch_of_face(convex, face as usize, [first, last], self.collider.context.tolerances.speculative)
            .into()
    }

    /// The other side's model frame in this side's.
    fn other_frame(&self, part_manifold: &PartManifold) -> Pose {
        match self.side {
            PairSide::A => part_manifold.pose,
            PairSide::B => part_manifold.pose.inverse(),
        }
    }

    fn is_covered(&self, part_manifold: &PartManifold, point: Vec2, normal: Vec2) -> bool {
        let (context, side) = (self.collider.context, self.side as usize);
        let (flush, filter) = (context.tolerances.flush, part_manifold.fixtures[1 - side].filter);
        let is_covered_by = |solid: &Solid, own_part: Option<u32>, point: Vec2, normal: Vec2| {
            solid.any(Aabb::from_center(point, Vec2::splat(flush)), |index, part| {
                let fixture = solid.fixture_of(part);
                Some(index) != own_part
                    && covers(&part.convex, point, normal, flush)
                    && !fixture.is_sensor
                    && fixture.filter.meets(filter)
                    && fixture.can_cover(part_manifold.fixtures[side])
            })
        };
        is_covered_by(self.collider.solids[side], Some(part_manifold.indices[side]), point, normal)
            || self.is_static && {
                let [own, other] = self.side.first(self.collider.bodies);
                let pose = context.bodies.motions[own as usize].pose();
                let (point, normal) = (pose.to_world(point), pose.rotation * normal);
                context.broad_phase.tree(Layer::Static).any(
                    Aabb::from_center(point, Vec2::splat(flush)),
                    |body| {
                        let pose = context.bodies.motions[body as usize].pose();
                        let solid = &context.bodies.solids[body as usize];
                        body != own
                            && is_covered_by(
                                solid,
                                None,
                                pose.to_model(point),
                                pose.rotation.inverse() * normal,
                            )
                            && !context.joints.forbid_contact(body, other)
                            && !context.pair_filter.forbids(context.bodies, [body, other])
                    },
                )
            }
    }

    /// Moves the contact to the shallowest open face that overlaps by no more than `deepest`.
    fn reproject(&self, part_manifold: &mut PartManifold, deepest: f32) -> bool {
        let ([own, other], ghost) = (self.side.first(part_manifold.parts), part_manifold.manifold);
        let (pose, margin) = (self.other_frame(part_manifold), self.collider.margin());
        let faces = if own.convex.corners.len() > 1 { 0..own.convex.corners.len() } else { 0..0 };
        let mut choices: SmallVec<[Manifold; 4]> = faces
            .map(|face| collide_with_face(self.side, &own.convex, face, &other.convex, pose, margin))
            .filter(|manifold| manifold.len > 0 && manifold.gap > deepest)
            .collect();
        choices.shared_sort_by(|a, b| b.gap.total_cmp(&a.gap).then(a.face.cmp(&b.face)));
        for choice in choices {
            part_manifold.manifold = choice;
            if part_manifold.is_on_solid_sides(true, self.collider.context.tolerances)
                && !self.is_ghost(part_manifold)
            {
                return true;
            }
        }
        part_manifold.manifold = ghost;
        false
    }
}
