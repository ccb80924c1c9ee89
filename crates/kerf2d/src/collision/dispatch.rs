//! Chooses the routine for a pair of shapes: a closest point for a circle, and SAT with clipping otherwise.

use super::manifold::{Manifold, PairSide};
use super::point::{Nearest, nearest};
use super::polygons;
use crate::geometry::Convex;
use crate::math::Pose;

/// Collides `a` with `b`, whose frame lies at `pose` in that of `a`. Points farther apart than
/// `margin` are left out.
#[inline(always)]
pub(crate) fn collide(a: &Convex, b: &Convex, pose: Pose, margin: f32, slop: f32) -> Manifold {
    match (a.corners.as_slice(), b.corners.as_slice()) {
        (_, [center]) => with_circle(PairSide::A, nearest(a, pose.to_world(center.point)), b, margin),
        ([center], _) => with_circle(PairSide::B, nearest(b, pose.to_model(center.point)), a, margin),
        _ => polygons::collide(a, b, pose, margin, slop),
    }
}

/// The manifold that one chosen face of `shape` would give, with `other` at `pose` in its frame.
pub(crate) fn collide_with_face(
    side: PairSide,
    shape: &Convex,
    face: usize,
    other: &Convex,
    pose: Pose,
    margin: f32,
) -> Manifold {
    let normal = shape.corners[face].normal;
    let depth = other.extent(pose.rotation.inverse() * -normal);
    let gap = normal.dot(pose.position - shape.corners[face].point) - depth - shape.radius;
    let mut manifold = Manifold::apart(side, normal, Some(face as u32), gap);
    polygons::EdgePair::new(shape, face, other, pose).clip(&mut manifold, margin, 0.0);
    manifold
}

#[inline]
fn with_circle(reference: PairSide, found: Nearest, circle: &Convex, margin: f32) -> Manifold {
    let gap = found.distance - circle.radius;
    let mut manifold = Manifold::apart(reference, found.normal, found.face, gap);
    manifold.push(circle.corners[0].point, gap, margin);
    manifold
}
