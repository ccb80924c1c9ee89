//! A lower-case hand, as the paths that a pen takes.

use kerf2d::{Vec2, vec2};

/// For each letter from a to z, its strokes. A stroke is a list of x and y, in tenths of the x-height, that
/// the pen curves through. A point given twice is a corner.
#[rustfmt::skip]
const ALPHABET: [&[&[i8]]; 26] = [
    &[&[8,8, 5,10, 1,8, 0,3, 3,0, 7,3, 8,9, 8,9, 8,3, 10,0]],
    &[&[0,18, 0,1, 0,1, 1,7, 5,10, 8,7, 7,2, 3,0, 0,1]],
    &[&[7,9, 4,10, 1,8, 0,4, 2,0, 5,0, 8,2]],
    &[&[8,8, 5,10, 1,8, 0,3, 3,0, 7,3, 8,10, 8,18, 8,18, 8,4, 10,0]],
    &[&[0,5, 5,5, 8,8, 5,11, 1,9, 0,4, 2,0, 6,0, 9,2]],
    &[&[9,17, 6,18, 4,16, 3,10, 3,0], &[0,10, 8,10]],
    &[&[8,8, 5,10, 1,8, 0,3, 3,0, 7,3, 8,9, 8,9, 8,-3, 5,-7, 1,-6]],
    &[&[0,18, 0,0, 0,0, 1,7, 5,10, 8,7, 8,0]],
    &[&[0,10, 0,3, 1,0, 3,1], &[0,15]],
    &[&[4,10, 4,-3, 3,-7, 0,-7], &[4,15]],
    &[&[0,18, 0,0], &[7,11, 0,5, 0,5, 4,4, 9,0]],
    &[&[0,18, 0,4, 1,0, 4,1]],
    &[&[0,10, 0,0, 0,0, 1,7, 4,10, 6,7, 6,0, 6,0, 7,7, 10,10, 12,7, 12,0]],
    &[&[0,10, 0,0, 0,0, 1,7, 5,10, 8,7, 8,0]],
    &[&[5,10, 1,8, 0,3, 4,0, 8,3, 8,8, 5,10]],
    &[&[0,10, 0,-7], &[0,6, 2,9, 6,10, 8,6, 6,1, 3,0, 0,2]],
    &[&[8,8, 5,10, 1,8, 0,3, 3,0, 7,3, 8,9, 8,9, 8,-7, 8,-7, 11,-5]],
    &[&[0,10, 0,0, 0,0, 1,7, 4,10, 8,9]],
    &[&[7,9, 4,10, 1,8, 3,5, 7,3, 5,0, 0,1]],
    &[&[3,16, 3,4, 4,0, 8,1], &[0,10, 8,10]],
    &[&[0,10, 0,3, 3,0, 7,3, 8,10, 8,10, 8,3, 10,0]],
    &[&[0,10, 4,0, 4,0, 8,10]],
    &[&[0,10, 1,3, 3,0, 6,3, 7,8, 7,8, 8,3, 10,0, 13,3, 14,10]],
    &[&[0,10, 8,0], &[8,10, 0,0]],
    &[&[0,10, 0,3, 3,0, 7,3, 8,10, 8,10, 8,-3, 5,-7, 1,-6]],
    &[&[0,10, 8,10, 8,10, 0,0, 0,0, 8,0]],
];

const SLANT: f32 = 0.12;
/// Between letters, in x-heights. Letters written with a brush thinner than this do not touch.
const GAP: f32 = 0.42;
const SAMPLES_PER_SPAN: u32 = 6;

/// One written letter.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Letter {
    /// The paths of the pen, in the order in which they are written. The word starts at the origin.
    pub strokes: Vec<Vec<Vec2>>,
}

/// Writes `text` along the x axis, with an "x" so many metres high. All but a to z count as spaces.
pub fn handwriting(text: &str, x_height: f32) -> Vec<Letter> {
    let mut left = 0.0;
    let mut letters = Vec::new();
    for character in text.chars() {
        let Some(glyph) = ('a'..='z').position(|letter| letter == character).map(|index| ALPHABET[index])
        else {
            left += 2.0 * GAP;
            continue;
        };
        let paths: Vec<_> = glyph.iter().map(|stroke| curve(stroke)).collect();
        let place = |point: &Vec2| vec2(left + point.x + SLANT * point.y, point.y) * x_height;
        letters.push(Letter { strokes: paths.iter().map(|path| path.iter().map(place).collect()).collect() });
        left += paths.iter().flatten().map(|point| point.x).fold(0.0, f32::max) + GAP;
    }
    letters
}

/// Samples a Catmull-Rom spline through the points.
fn curve(coordinates: &[i8]) -> Vec<Vec2> {
    let knots: Vec<_> =
        coordinates.chunks(2).map(|pair| vec2(pair[0].into(), pair[1].into()) / 10.0).collect();
    let mut points = vec![knots[0]];
    for i in (1..knots.len()).filter(|&i| knots[i - 1] != knots[i]) {
        let (from, to) = (knots[i - 1], knots[i]);
        let leaving = from + (to - knots[i.saturating_sub(2)]) / 6.0;
        let arriving = to - (knots[(i + 1).min(knots.len() - 1)] - from) / 6.0;
        points.extend((1..=SAMPLES_PER_SPAN).map(|sample| {
            let t = sample as f32 / SAMPLES_PER_SPAN as f32;
            let u = 1.0 - t;
            from * (u * u * u) + leaving * (3.0 * u * u * t) + arriving * (3.0 * u * t * t) + to * (t * t * t)
        }));
    }
    points
}
