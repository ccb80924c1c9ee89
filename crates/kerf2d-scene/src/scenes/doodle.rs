//! Seeded scribbles.

use std::f32::consts::TAU;

use kerf2d::{Rotation, Vec2, vec2};

use super::dice::Dice;

/// The distance between samples, as from a pointer that moves a few pixels between reports.
const PACE: f32 = 0.1;
/// Pointers report whole pixels.
const PIXELS_PER_METRE: f32 = 32.0;

/// A scribble as a pointer would report it: 20 to 100 samples, on a grid of 32 pixels to a metre.
///
/// It has bends, loops and sharp corners, and lies within 2.25 m of the origin.
pub fn doodle(seed: u64) -> Vec<Vec2> {
    let mut dice = Dice(seed);
    let (mut heading, mut bend) = (dice.between(0.0, TAU), 0.0);
    let mut points = vec![Vec2::ZERO];
    for _ in 1..dice.between(20.0, 100.0) as u32 {
        match dice.between(0.0, 1.0) {
            ..0.02 => heading += dice.between(-2.5, 2.5),
            0.92.. => bend = dice.between(-0.2, 0.2),
            _ => {}
        }
        heading += bend;
        points.push(points[points.len() - 1] + Rotation::from_angle(heading) * vec2(PACE, 0.0));
    }
    let middle = points.iter().sum::<Vec2>() / points.len() as f32;
    let reach = points.iter().map(|point| point.distance(middle)).fold(2.2, f32::max);
    points
        .iter()
        .map(|&point| ((point - middle) * (2.2 / reach) * PIXELS_PER_METRE).round() / PIXELS_PER_METRE)
        .collect()
}
