//! From a staircase of pixel edges to a polygon of few sides and the same area.
//!
//! Steps of one pixel become ramps, and other corners stay sharp. The result is simplified (Ramer, Douglas
//! and Peucker). Chords cut off the outside of every curve, so each side is then moved to make up what it
//! lost.

use glam::{DMat2, DVec2};

use super::contour::Run;
use crate::geometry::{Segment, loop_corners, signed_area};

/// In pixels. It is above the noise that ramps leave along a straight edge, and keeps a line one pixel wide.
const TOLERANCE: f64 = 0.4;
/// In pixels: how far the grid can put a ramp from the curve that was drawn, from one side to the other.
const WOBBLE: f64 = 0.7;
/// How firmly a vertex keeps its place along two sides that are nearly in line, against their pull across.
const REGULARISATION: f64 = 0.02;

/// In pixels.
pub(super) fn outline(runs: &[Run]) -> Vec<DVec2> {
    let points = ramps(runs);
    let kept = without_wobbles(&points, loop_corners(&points, TOLERANCE));
    let side = |(&from, &to): (&usize, &usize)| {
        (Segment::new(points[from], points[to]), signed_area(&Vec::from_iter(arc(&points, from, to))))
    };
    let sides: Vec<_> = kept.iter().zip(kept.iter().cycle().skip(1)).map(side).collect();
    let before = sides.iter().cycle().skip(sides.len() - 1);
    before.zip(&sides).map(|(&before, &after)| after.0.start + shift([before, after])).collect()
}

/// Drops each corner that turns against both its neighbours, if the grid could have made it. So a curve that
/// turns one way stays convex.
fn without_wobbles(points: &[DVec2], corners: Vec<usize>) -> Vec<usize> {
    let corner = |index: usize| corners[index % corners.len()];
    let turns_left = |index: usize| {
        let [a, b, c] = [index - 1, index, index + 1].map(|index| points[corner(index)]);
        (b - a).perp_dot(c - b) > 0.0
    };
    let mut kept = Vec::with_capacity(corners.len());
    for index in corners.len()..2 * corners.len() {
        let Some(&from) = kept.last().filter(|_| corners.len() > 4) else {
            kept.push(corner(index));
            continue;
        };
        let to = corner(index + 1);
        let chord = Segment::new(points[from], points[to]);
        let is_wobble = turns_left(index) != turns_left(index - 1)
            && turns_left(index) != turns_left(index + 1)
            && arc(points, from, to).all(|point| chord.distance_squared(point) < WOBBLE * WOBBLE);
        kept.extend((!is_wobble).then(|| corner(index)));
    }
    kept
}

/// The points of a loop from one index to another.
fn arc(points: &[DVec2], from: usize, to: usize) -> impl Iterator<Item = DVec2> {
    let count = (to + points.len() - from) % points.len();
    (from..=from + count).map(|index| points[index % points.len()])
}

/// The least-squares move of the vertex between two sides, each of which has cut off some area.
fn shift(sides: [(Segment, f64); 2]) -> DVec2 {
    let regularisation = REGULARISATION * sides[0].0.length.min(sides[1].0.length);
    let (mut matrix, mut pull) = (DMat2::IDENTITY * regularisation, DVec2::ZERO);
    for (side, lost) in sides {
        let outward = -side.direction.perp();
        matrix += DMat2::from_cols(outward * outward.x, outward * outward.y) * side.length;
        pull += outward * lost;
    }
    if regularisation > 0.0 { (matrix.inverse() * pull).clamp_length_max(TOLERANCE) } else { DVec2::ZERO }
}

/// A ramp passes through the middle of its step, and is as long on both sides, so it adds what it takes.
fn ramps(runs: &[Run]) -> Vec<DVec2> {
    let run = |index: usize| runs[index % runs.len()];
    let is_step =
        |index: usize| run(index).length == 1 && run(index - 1).direction == run(index + 1).direction;
    let mut points = Vec::with_capacity(2 * runs.len());
    for index in runs.len()..2 * runs.len() {
        let Run { start, direction, length } = run(index);
        let at = |distance: f64| start.as_dvec2() + direction.as_dvec2() * distance;
        let ramp = |beyond: usize| f64::from(length.min(run(beyond).length)) / 2.0;
        if is_step(index) {
            points.push(at(0.5));
        } else {
            points.push(at(if is_step(index - 1) { ramp(index - 2) } else { 0.0 }));
            points.extend(is_step(index + 1).then(|| at(f64::from(length) - ramp(index + 2))));
        }
    }
    points.dedup();
    points
}
