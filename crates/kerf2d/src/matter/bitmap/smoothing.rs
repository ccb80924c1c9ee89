//! From a staircase of pixel edges to a polygon of few sides and the same area.
//!
//! Steps of one pixel become ramps, and other corners stay sharp. The result is simplified (Ramer, Douglas and
//! Peucker). Chords cut off the outside of every curve, so each side is then moved to make up what it lost.

use glam::{DMat2, DVec2};

use super::contour::Run;
use crate::geometry::{Segment, loop_corners, signed_area};

/// In pixels. It is above the noise that ramps leave along a straight edge, and keeps a line one pixel wide.
const TOLERANCE: f64 = 0.4;
/// How firmly a vertex keeps its place along two sides that are nearly in line, against their pull across.
const REGULARISATION: f64 = 0.02;

/// In pixels.
pub(super) fn outline(runs: &[Run]) -> Vec<DVec2> {
    let points = ramps(runs);
    let kept = loop_corners(&points, TOLERANCE);
    let side = |(&from, &to): (&usize, &usize)| {
        let count = (to + points.len() - from) % points.len() + 1;
        let arc: Vec<DVec2> = (from..from + count).map(|index| points[index % points.len()]).collect();
        (Segment::new(points[from], points[to]), signed_area(&arc))
    };
    let sides: Vec<_> = kept.iter().zip(kept.iter().cycle().skip(1)).map(side).collect();
    let before = sides.iter().cycle().skip(sides.len() - 1);
    before.zip(&sides).map(|(&before, &after)| after.0.start + shift([before, after])).collect()
}

/// The least-squares move of the vertex between two sides, each of which has cut off some area.
fn shift(sides: [(Segment, f64); 2]) -> DVec2 {
    let firmness = REGULARISATION * sides[0].0.length.min(sides[1].0.length);
    let (mut matrix, mut pull) = (DMat2::IDENTITY * firmness, DVec2::ZERO);
    for (side, lost) in sides {
        let outward = -side.direction.perp();
        matrix += DMat2::from_cols(outward * outward.x, outward * outward.y) * side.length;
        pull += outward * lost;
    }
    if firmness > 0.0 { (matrix.inverse() * pull).clamp_length_max(TOLERANCE) } else { DVec2::ZERO }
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
