//! Rays and sliding shapes against a convex shape, in that shape's frame.

use glam::Vec2;

use super::{Side, collide, nearest};
use crate::geometry::Convex;
use crate::math::{Pose, Rotation, max, min};

/// Where a ray from outside first meets `shape`: the share of `travel`, and the outward normal.
/// It hits a link of a chain even if it passes `leeway` beyond an end, so that none slips between two.
pub(crate) fn cast_ray(shape: &Convex, from: Vec2, travel: Vec2, leeway: f32) -> Option<(f32, Vec2)> {
    let corners = shape.corners.as_slice();
    if let [center] = corners {
        return enter_disc(from - center.point, travel, shape.radius);
    }
    // Clip the ray to the faces, as if the corners were sharp.
    let (mut entry, mut leave) = (None, 1.0);
    for (face, corner) in corners.iter().enumerate() {
        let height = corner.normal.dot(from - corner.point) - shape.radius;
        let closing = -corner.normal.dot(travel);
        if height > max(closing, 0.0) {
            return None;
        } else if closing < 0.0 {
            leave = min(leave, height / closing);
        } else if height > 0.0 && entry.is_none_or(|(share, _)| height / closing > share) {
            entry = Some((height / closing, face));
        }
    }
    if let Some((share, face)) = entry {
        let (start, end) = (corners[face], corners[shape.after(face)].point);
        if corners.len() > 2 && shape.radius == 0.0 {
            return (share <= leave).then_some((share, start.normal));
        }
        let (point, along) = (from + travel * share, start.normal.perp());
        if along.dot(point - start.point) >= -leeway && along.dot(point - end) <= leeway {
            return Some((share, start.normal));
        }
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
    let manifold = collide(shape, other, pose, f32::MAX, precision);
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
        (_, Side::A) => pose.to_world(middle) - normal * (other.radius + manifold.separation()),
        (_, Side::B) => middle + normal * shape.radius,
    };
    Gap { width: manifold.gap, point, normal }
}

/// The gap from `shape` to a point.
pub(crate) fn gap_to_point(shape: &Convex, point: Vec2) -> Gap {
    let found = nearest(shape, point);
    Gap { width: found.distance, point: point - found.normal * found.distance, normal: found.normal }
}

/// The share of `travel` after which `other` closes to within `clearance` of `shape`, and the gap then.
/// It starts at `pose`. If it is that near already but does not close, it meets nothing.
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
    let (mut share, mut found) = (0.0, gap(shape, other, pose, precision));
    for _ in 0..MOST_STEPS {
        let (closing, room) = (-found.normal.dot(travel), found.width - clearance);
        if closing * (1.0 - share) <= max(room, 0.0) + 0.1 * precision {
            return None;
        } else if room <= precision {
            break;
        }
        share += room / closing;
        found = gap(shape, other, Pose { position: pose.position + travel * share, ..pose }, precision);
    }
    Some((share, found))
}
