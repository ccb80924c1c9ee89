//! Paths and loops of points.

use glam::DVec2;

use super::{Polygon, Segment};

/// Past this depth a path is halved instead of parted at its worst point, which bounds the work.
const MAX_DEPTH: u32 = 48;

/// The ends of each edge of a loop.
#[inline]
pub(crate) fn sides(points: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> + Clone + '_ {
    (0..points.len()).map(|i| (points[i], points[if i + 1 == points.len() { 0 } else { i + 1 }]))
}

/// The area that a loop encloses, positive if it runs counter-clockwise.
pub(crate) fn signed_area(points: &[DVec2]) -> f64 {
    sides(points).map(|(a, b)| (a - points[0]).perp_dot(b - points[0])).sum::<f64>() * 0.5
}

/// Those of `points` that keep the path within `tolerance` of all of them (Ramer, Douglas and Peucker).
pub(crate) fn simplify(points: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    let mut kept = points[..points.len().min(1)].to_vec();
    if points.len() > 1 {
        simplify_into(points, tolerance, 0, &mut kept);
    }
    kept.dedup();
    kept
}

fn simplify_into(points: &[DVec2], tolerance: f64, depth: u32, kept: &mut Vec<DVec2>) {
    let last = points.len() - 1;
    let chord = Segment::new(points[0], points[last]);
    let (mut worst, mut worst_square) = (0, tolerance * tolerance);
    for (index, &point) in points.iter().enumerate().take(last).skip(1) {
        let square = chord.distance_squared(point);
        if square > worst_square {
            (worst, worst_square) = (index, square);
        }
    }
    if worst == 0 {
        return kept.push(points[last]);
    }
    let middle = if depth < MAX_DEPTH { worst } else { last / 2 };
    simplify_into(&points[..=middle], tolerance, depth + 1, kept);
    simplify_into(&points[middle..], tolerance, depth + 1, kept);
}

/// [`simplify`] for a loop.
pub(crate) fn simplify_loop(points: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    // The first point is always kept, so begin at a true corner: the farthest from any other point.
    let reach = |&i: &usize| points[i].distance_squared(points[0]);
    let Some(corner) = (0..points.len()).max_by(|a, b| reach(a).total_cmp(&reach(b))) else {
        return Vec::new();
    };
    let mut kept = simplify(&[&points[corner..], &points[..=corner]].concat(), tolerance);
    kept.truncate((kept.len() - 1).max(1));
    kept
}

/// The loop as a convex polygon, if it goes once round its hull and strays no more than `tolerance`.
pub(crate) fn as_convex(points: &[DVec2], tolerance: f64) -> Option<Polygon> {
    let mut hull = Polygon::around(points.iter().copied());
    let count = hull.0.len();
    if count < 3 {
        return None;
    }
    let mut walk = points.to_vec();
    if signed_area(points) < 0.0 {
        walk[1..].reverse();
    }
    let start = walk.iter().position(|&point| point == hull.0[0])?;
    let (mut reached, mut first_given) = (0, 0);
    for index in (start..walk.len()).chain(0..=start) {
        let (from, to) = (hull.0[reached % count], hull.0[(reached + 1) % count]);
        if walk[index] == to {
            reached += 1;
        } else if Segment::new(from, to).distance_squared(walk[index]) > tolerance * tolerance {
            return None;
        }
        if index == 0 {
            first_given = reached % count;
        }
    }
    hull.0.rotate_left(first_given);
    (reached == count).then_some(hull)
}
