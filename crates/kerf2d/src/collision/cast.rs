//! Ray casts, distances and shape casts against a convex shape, in that shape's frame.
//!
//! A shape cast is conservative advancement without rotation, which is Newton's method on the gap.

use glam::Vec2;

use super::dispatch::collide;
use super::manifold::{Manifold, PairSide};
use super::point::nearest;
use crate::geometry::Convex;
use crate::math::{Pose, Rotation, max, min};

/// Where a ray from outside first meets `shape`: the share of `travel`, and the outward normal.
/// It hits a face even if it passes `leeway` beyond an end, so that none slips between two that are flush.
pub(crate) fn cast_ray(shape: &Convex, from: Vec2, travel: Vec2, leeway: f32) -> Option<(f32, Vec2)> {
    let corners = shape.corners.as_slice();
    if let [center] = corners {
        return enter_disc(from - center.point, travel, shape.radius);
    }
    let mut entry = None;
    for (face, start) in corners.iter().enumerate() {
        let height = start.normal.dot(from - start.point) - shape.radius;
        let closing = -start.normal.dot(travel);
        if height - leeway > max(closing, 0.0) {
            return None;
        } else if height > 0.0 && closing >= height {
            let (share, along) = (height / closing, start.normal.perp());
            let (point, end) = (from + travel * share, corners[shape.after(face)].point);
            let leeway = leeway + 4.0 * f32::EPSILON * (from.abs() + point.abs()).max_element();
            let is_on_face = along.dot(point - start.point) >= -leeway && along.dot(point - end) <= leeway;
            if is_on_face && entry.is_none_or(|(first, _)| share < first) {
                entry = Some((share, start.normal));
            }
        }
    }
    if entry.is_some() || shape.radius == 0.0 {
        return entry;
    }
    let arcs = corners.iter().filter_map(|corner| enter_disc(from - corner.point, travel, shape.radius));
    arcs.min_by(|a, b| a.0.total_cmp(&b.0))
}

/// Works back from the closest approach, which keeps its precision for a long ray.
fn enter_disc(from: Vec2, travel: Vec2, radius: f32) -> Option<(f32, Vec2)> {
    let (direction, length) = (travel.try_normalize()?, travel.length());
    let (ahead, aside) = (-from.dot(direction), direction.perp_dot(from));
    if ahead <= 0.0 || aside.abs() >= radius {
        return None;
    }
    let half_chord = ((radius - aside) * (radius + aside)).sqrt();
    let normal = (direction.perp() * aside - direction * half_chord) / radius;
    (ahead - half_chord <= length).then(|| (max(ahead - half_chord, 0.0) / length, normal))
}

/// Where another shape comes nearest to this one, or lies deepest in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// Negative where they overlap. Two sharp corners that face each other may be farther apart than this.
    pub width: f32,
    /// On this shape's surface.
    pub point: Vec2,
    /// Out of this shape.
    pub normal: Vec2,
}

/// The gap from `shape` to `other`, which lies at `pose` in its frame, to within `precision`.
pub(crate) fn gap(shape: &Convex, other: &Convex, pose: Pose, precision: f32) -> Gap {
    gap_of(&collide(shape, other, pose, f32::MAX, precision), [shape, other], pose, precision)
}

/// As [`gap`], but the true distance between corners too. That does not depend on how a solid is divided into
/// parts.
pub(crate) fn distance(shape: &Convex, other: &Convex, pose: Pose, precision: f32) -> Gap {
    let manifold = collide(shape, other, pose, f32::MAX, precision);
    let is_on_face = manifold.face.is_some() && manifold.separation() <= manifold.gap + 0.1 * precision;
    if is_on_face || manifold.gap + shape.radius + other.radius <= precision {
        return gap_of(&manifold, [shape, other], pose, precision);
    }
    let to_theirs = other.vertices().map(|vertex| {
        let gap = gap_to_point(shape, pose.to_world(vertex));
        Gap { width: gap.width - other.radius, ..gap }
    });
    let from_own = shape.vertices().map(|vertex| {
        let found = nearest(other, pose.to_model(vertex));
        let normal = pose.rotation * -found.normal;
        Gap { width: found.distance - shape.radius, point: vertex + normal * shape.radius, normal }
    });
    to_theirs.chain(from_own).min_by(|a, b| a.width.total_cmp(&b.width)).expect("a shape has a vertex")
}

fn gap_of(manifold: &Manifold, [shape, other]: [&Convex; 2], pose: Pose, precision: f32) -> Gap {
    let normal = manifold.world_normal([Rotation::IDENTITY, pose.rotation]);
    // Where two faces lie flat on each other, the middle of what they share.
    let level = manifold.separation() + precision;
    let deepest = || manifold.points().iter().filter(|point| point.separation <= level);
    let middle = deepest().map(|point| point.position).sum::<Vec2>() / deepest().count() as f32;
    let point = match (manifold.len, manifold.reference) {
        (0, _) => {
            let toward = pose.to_world(other.middle());
            let nearer =
                |a: &Vec2, b: &Vec2| a.distance_squared(toward).total_cmp(&b.distance_squared(toward));
            shape.vertices().min_by(nearer).unwrap_or(toward) + normal * shape.radius
        }
        (_, PairSide::A) => pose.to_world(middle) - normal * (other.radius + manifold.separation()),
        (_, PairSide::B) => middle + normal * shape.radius,
    };
    Gap { width: manifold.gap, point, normal }
}

/// Whether this is the normal of one of its faces, and not just of a corner.
pub(crate) fn has_face_along(shape: &Convex, normal: Vec2) -> bool {
    shape.corners.len() > 1 && shape.corners.iter().any(|corner| corner.normal.abs_diff_eq(normal, 1e-4))
}

/// The gap from `shape` to a point.
pub(crate) fn gap_to_point(shape: &Convex, point: Vec2) -> Gap {
    let found = nearest(shape, point);
    Gap { width: found.distance, point: point - found.normal * found.distance, normal: found.normal }
}

/// The share of `travel` after which `other` closes to within `clearance` of `shape`, and the gap then.
/// It starts at `pose`. It meets nothing if it is that near already but does not close, or if it only grazes.
///
/// The gap is convex along a line, so Newton's method never overshoots.
pub(crate) fn cast_shape(
    [shape, other]: [&Convex; 2],
    pose: Pose,
    travel: Vec2,
    clearance: f32,
    precision: f32,
) -> Option<(f32, Gap)> {
    /// Only a graze of two arcs needs more than a few.
    const MOST_STEPS: usize = 24;
    let measure = if clearance > 0.0 { distance } else { gap };
    let gap_at =
        |share| measure(shape, other, Pose { position: pose.position + travel * share, ..pose }, precision);
    let (mut share, mut found) = (0.0, gap_at(0.0));
    for _ in 0..MOST_STEPS {
        let (closing, room) = (-found.normal.dot(travel), found.width - clearance);
        if closing * (1.0 - share) <= max(room, 0.0) + 0.1 * precision {
            return None;
        } else if room <= precision {
            break;
        }
        share += room / closing;
        found = gap_at(share);
    }
    // With a clearance to spare, a face is judged as a plane, so that it does not matter where that is
    // divided.
    if clearance > 0.0 && has_face_along(shape, found.normal) {
        let depth = clearance - found.width - found.normal.dot(travel) * (1.0 - share);
        return (depth > precision && -found.normal.dot(travel) > 0.1 * precision).then_some((share, found));
    }
    // It is a graze unless the line goes on to a depth that rounding cannot explain.
    let last_share = if clearance > 0.0 { 1.0 } else { f32::MAX };
    let (mut later_share, mut later) = (share, found);
    for _ in 0..MOST_STEPS {
        let (closing, room) = (-later.normal.dot(travel), later.width - clearance);
        if closing <= 0.1 * precision {
            return None;
        } else if room <= -precision {
            break;
        } else if later_share >= last_share {
            return None;
        }
        later_share = min(later_share + (room + 2.0 * precision) / closing, last_share);
        later = gap_at(later_share);
    }
    Some((share, found))
}
