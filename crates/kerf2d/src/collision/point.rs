//! The closest point of a convex shape to a point, and the cast of a point, in the shape's frame.

use glam::Vec2;

use crate::geometry::Convex;

/// The part of a shape's surface that is nearest to a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    /// Negative inside.
    pub distance: f32,
    /// The outward unit normal there.
    pub normal: Vec2,
    /// The edge, unless it is a vertex.
    pub face: Option<u32>,
}

#[inline]
pub(crate) fn nearest(shape: &Convex, point: Vec2) -> Nearest {
    let corners = shape.corners.as_slice();
    let from_vertex = |vertex: Vec2, fallback: Vec2| {
        let (offset, distance) = (point - vertex, point.distance(vertex));
        let normal = if distance > 1e-12 { offset / distance } else { fallback };
        Nearest { distance: distance - shape.radius, normal, face: None }
    };
    if let [only] = corners {
        return from_vertex(only.point, only.normal);
    }

    let (mut face, mut height) = (0, f32::MIN);
    for (i, corner) in corners.iter().enumerate() {
        let above = corner.normal.dot(point - corner.point);
        if above > height {
            (face, height) = (i, above);
        }
    }
    let (start, end) = (corners[face], corners[shape.after(face)].point);
    // A two-vertex core has no inside, so its ends count even for a point on its line.
    if height > 0.0 || corners.len() == 2 {
        let along = start.normal.perp();
        if along.dot(point - start.point) < 0.0 {
            return from_vertex(start.point, start.normal);
        } else if along.dot(point - end) > 0.0 {
            return from_vertex(end, start.normal);
        }
    }
    Nearest { distance: height - shape.radius, normal: start.normal, face: Some(face as u32) }
}

/// The share of `travel` after which a point comes within `clearance` of `shape`, from farther off.
///
/// Distance to a convex shape is convex along a line, so Newton's method never overshoots.
pub(crate) fn cast_point(shape: &Convex, from: Vec2, travel: Vec2, clearance: f32) -> Option<(f32, Nearest)> {
    const MOST_STEPS: usize = 16;
    let (mut share, mut found) = (0.0, nearest(shape, from));
    for _ in 0..MOST_STEPS {
        let closing = -found.normal.dot(travel);
        if closing <= 0.0 {
            return None;
        }
        share += (found.distance - clearance) / closing;
        if share > 1.0 {
            return None;
        }
        found = nearest(shape, from + travel * share);
        if found.distance <= 1.1 * clearance {
            break;
        }
    }
    Some((share, found))
}
