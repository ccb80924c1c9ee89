//! Polylines and loops: area, convexity, smoothing, and Ramer-Douglas-Peucker simplification.

use glam::DVec2;

use super::polygon::Polygon;
use super::segment::{Segment, sides};

/// Past this depth a path is halved instead of parted at its worst point, which bounds the work.
const MAX_DEPTH: u32 = 48;
/// A path whose curvature changes sign less often than this is not shaking.
const LEAST_SWERVES: usize = 6;

/// The area of a triangle, positive if its corners run counter-clockwise.
pub(crate) fn area_of([a, b, c]: [glam::Vec2; 3]) -> f32 {
    0.5 * (b - a).perp_dot(c - a)
}

/// The area that a loop encloses, positive if it runs counter-clockwise.
pub(crate) fn signed_area(points: &[DVec2]) -> f64 {
    sides(points).map(|(a, b)| (a - points[0]).perp_dot(b - points[0])).sum::<f64>() * 0.5
}

/// Those of `points` that keep the path within `tolerance` of all of them (Ramer, Douglas and Peucker).
pub(crate) fn simplify(points: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    let mut kept: Vec<DVec2> = corners(points, tolerance).into_iter().map(|index| points[index]).collect();
    kept.dedup();
    kept
}

/// The indices of the points that [`simplify`] keeps.
fn corners(points: &[DVec2], tolerance: f64) -> Vec<usize> {
    let mut kept = vec![0; points.len().min(1)];
    if points.len() > 1 {
        add_corners(points, [0, points.len() - 1], tolerance, 0, &mut kept);
    }
    kept
}

fn add_corners(
    points: &[DVec2],
    [first, last]: [usize; 2],
    tolerance: f64,
    depth: u32,
    kept: &mut Vec<usize>,
) {
    let chord = Segment::new(points[first], points[last]);
    let (mut worst, mut worst_square) = (first, tolerance * tolerance);
    for (index, &point) in (first + 1..).zip(&points[first + 1..last]) {
        let square = chord.distance_squared(point);
        if square > worst_square {
            (worst, worst_square) = (index, square);
        }
    }
    if worst == first {
        return kept.push(last);
    }
    let middle = if depth < MAX_DEPTH { worst } else { first.midpoint(last) };
    add_corners(points, [first, middle], tolerance, depth + 1, kept);
    add_corners(points, [middle, last], tolerance, depth + 1, kept);
}

/// [`simplify`] for a path drawn by hand. Where it shakes from side to side within a band of `grain`,
/// the mean line is taken instead, since keeping to the shake would take a segment for each sample.
pub(crate) fn simplify_shaky(points: &[DVec2], tolerance: f64, grain: f64) -> Vec<DVec2> {
    let kept = corners(points, tolerance);
    let corners: Vec<DVec2> = kept.iter().map(|&index| points[index]).collect();
    let is_slight = |i: usize| {
        let chord = Segment::new(corners[i.saturating_sub(1)], corners[(i + 1).min(corners.len() - 1)]);
        chord.distance_squared(corners[i]) < grain * grain / 4.0
    };
    let (mut steady, mut start) = (Vec::with_capacity(corners.len()), 0);
    for end in 1..corners.len() {
        let is_close = |i: usize| corners[i].distance(corners[end]) < grain;
        if end + 1 == corners.len() || !(is_slight(end) || (is_close(end - 1) && is_close(end + 1))) {
            if is_shake(&corners[start..=end], grain) {
                steady.push(corners[start]);
                add_means(&points[kept[start]..kept[end]], grain, &mut steady);
            } else {
                steady.extend(&corners[start..end]);
            }
            start = end;
        }
    }
    steady.extend(corners.last());
    if steady == corners { steady } else { simplify(&steady, tolerance) }
}

/// Whether a run of slight corners swerves to and fro on its way somewhere, unlike a curl or a dot.
fn is_shake(corners: &[DVec2], grain: f64) -> bool {
    let turn = |three: &[DVec2]| (three[1] - three[0]).perp_dot(three[2] - three[1]);
    let swerves = corners.windows(4).filter(|four| turn(&four[..3]) * turn(&four[1..]) < 0.0).count();
    swerves >= LEAST_SWERVES.max(corners.len() / 4)
        && corners.iter().any(|corner| corner.distance(corners[0]) > 4.0 * grain)
}

/// Adds the mean of each run of points that stay within `grain` of its first.
fn add_means(mut points: &[DVec2], grain: f64, means: &mut Vec<DVec2>) {
    while let Some(&first) = points.first() {
        let count = points.iter().take_while(|point| point.distance(first) <= grain).count();
        means.push(points[..count].iter().sum::<DVec2>() / count as f64);
        points = &points[count..];
    }
}

/// [`simplify`] for a loop.
pub(crate) fn simplify_loop(points: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    let Some((_, path)) = opened(points) else { return Vec::new() };
    let mut kept = simplify(&path, tolerance);
    kept.truncate((kept.len() - 1).max(1));
    kept
}

/// The indices of the points that [`simplify_loop`] keeps, in a loop with no point twice in a row.
pub(crate) fn loop_corners(points: &[DVec2], tolerance: f64) -> Vec<usize> {
    let Some((first, path)) = opened(points) else { return Vec::new() };
    corners(&path, tolerance)[1..].iter().map(|index| (first + index) % points.len()).collect()
}

/// The index of a corner, and the loop as a path that begins and ends there.
fn opened(points: &[DVec2]) -> Option<(usize, Vec<DVec2>)> {
    // The first point is always kept, so begin at a true corner: the farthest from any other point.
    let reach = |&i: &usize| points[i].distance_squared(points[0]);
    let corner = (0..points.len()).max_by(|a, b| reach(a).total_cmp(&reach(b)))?;
    Some((corner, [&points[corner..], &points[..=corner]].concat()))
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
