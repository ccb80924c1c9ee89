//! Internal edge removal: tells the true surface of a union of convex parts from its seams, against ghost
//! collisions.
//!
//! A point of a part is *covered* along a normal if a neighbour is there too, and stands out farther that
//! way. Contacts, queries and characters all decide by this which normals are ghosts.

use glam::Vec2;

use super::point::nearest;
use crate::geometry::Convex;
use crate::math::{max, min};

/// Whether `neighbour` covers a point and its normal, which are in its frame. Parts within `flush` have no
/// crack.
#[inline]
pub(crate) fn covers(neighbour: &Convex, point: Vec2, normal: Vec2, flush: f32) -> bool {
    neighbour.extent(normal) > point.dot(normal) + 0.05 * flush && nearest(neighbour, point).distance <= flush
}

/// The ends of the stretch of a face that lies under two points, and `beyond` them.
///
/// A wall's foot is covered by the floor, yet the wall is real. So a face is judged a little way along it.
#[inline]
pub(crate) fn stretch_of_face(
    shape: &Convex,
    face: usize,
    [first, last]: [Vec2; 2],
    beyond: f32,
) -> [Vec2; 2] {
    let (start, normal) = (shape.corners[face].point, shape.corners[face].normal);
    let along = normal.perp();
    let length = along.dot(shape.corners[shape.after(face)].point - start);
    let on_face = |distance: f32| start + along * max(0.0, min(distance, length)) + normal * shape.radius;
    [on_face(along.dot(first - start) - beyond), on_face(along.dot(last - start) + beyond)]
}
