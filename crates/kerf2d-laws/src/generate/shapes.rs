//! Random bodies of each kind of shape, of a given length and centred near their origin.

use std::f32::consts::TAU;

use kerf2d::{Rotation, Vec2, vec2};
use kerf2d_scene::format::{Body, Nib, Rect, Shape, Stroke};
use kerf2d_scene::scenes::doodle;

use super::build::{body, capsule, circle, polygon, rect, with};
use super::parameters::SIZES;
use crate::random::Random;

/// Makes a body of about this length.
pub(super) type Maker = fn(&mut Random, f32) -> Body;

pub(super) const ALL: [Maker; 10] =
    [disc, block, plank, rod, pill, convex, triangle, concave, compound, stroke];
/// Those that are thick enough to break into many shards.
pub(super) const BULKY: [Maker; 7] = [block, block, block, disc, convex, concave, stroke];

/// The width of something slender. The least is that of the smallest body.
fn thin(random: &mut Random, length: f32) -> f32 {
    (length / random.log_uniform(8.0..80.0)).max(SIZES.start)
}

fn disc(_: &mut Random, length: f32) -> Body {
    body("disc", [circle(length / 2.0, Vec2::ZERO)])
}

pub(super) fn block(random: &mut Random, length: f32) -> Body {
    let height = if random.chance(0.4) { length } else { length * random.uniform(0.3..1.0) };
    let rounding = if random.chance(0.1) { 0.1 * height } else { 0.0 };
    let size = vec2(length, height.max(SIZES.start)) - 2.0 * rounding;
    body("box", [Shape::Box(with(|rect: &mut Rect| (rect.size, rect.rounding) = (size, rounding)))])
}

pub(super) fn plank(random: &mut Random, length: f32) -> Body {
    body("plank", [rect(vec2(length, thin(random, length)), Vec2::ZERO, 0.0)])
}

fn rod(random: &mut Random, length: f32) -> Body {
    body("rod", [lying_capsule(length, thin(random, length))])
}

fn pill(random: &mut Random, length: f32) -> Body {
    body("capsule", [lying_capsule(length, (length * random.uniform(0.2..0.7)).max(SIZES.start))])
}

fn lying_capsule(length: f32, width: f32) -> Shape {
    let end = vec2(((length - width) / 2.0).max(0.1 * width), 0.0);
    capsule(-end, end, width / 2.0)
}

/// Points round an ellipse.
fn convex(random: &mut Random, length: f32) -> Body {
    let (count, radii) = (random.integer(3..=10), vec2(1.0, random.uniform(0.5..1.0)) * length / 2.0);
    body("convex", [polygon((0..count).map(|index| spoke(random, index, count) * radii).collect())])
}

fn triangle(random: &mut Random, length: f32) -> Body {
    let apex = vec2(length * random.uniform(-0.5..0.5), thin(random, length));
    body("triangle", [polygon(vec![vec2(-length / 2.0, 0.0), vec2(length / 2.0, 0.0), apex])])
}

/// A star, or a cup whose centre of mass lies outside its matter.
fn concave(random: &mut Random, length: f32) -> Body {
    let half = length / 2.0;
    let points = if random.chance(0.5) {
        let count = 2 * random.integer(3..=6);
        let point = |index| {
            let share = if index % 2 == 0 { 1.0 } else { random.uniform(0.25..0.6) };
            spoke(random, index, count) * half * share
        };
        (0..count).map(point).collect()
    } else {
        let inner = half * random.uniform(0.4..0.85);
        let right = [vec2(half, -half), vec2(half, half), vec2(inner, half), vec2(inner, -inner)];
        right.into_iter().chain(right.into_iter().rev().map(|point| point * vec2(-1.0, 1.0))).collect()
    };
    body("concave", [polygon(points)])
}

/// A hammer, a table or a dumbbell. Its shapes touch and do not overlap, or else its pieces would.
fn compound(random: &mut Random, length: f32) -> Body {
    let (width, end) = (length * random.uniform(0.06..0.2), length * random.uniform(0.2..0.35));
    let bar = |length| rect(vec2(length, width), Vec2::ZERO, 0.0);
    let shapes = match random.integer(0..=2) {
        0 => vec![bar(length - end), rect(vec2(end, 2.0 * end), vec2(length / 2.0, 0.0), 0.0)],
        1 => {
            let leg =
                |side: f32| rect(vec2(width, end), vec2(side * (length - width), -width - end) / 2.0, 0.0);
            vec![bar(length), leg(-1.0), leg(1.0)]
        }
        _ => {
            let weight = |side: f32| circle(end / 2.0, vec2(side * (length - end) / 2.0, 0.0));
            vec![bar(length - 2.0 * end), weight(-1.0), weight(1.0)]
        }
    };
    body("compound", shapes)
}

fn stroke(random: &mut Random, length: f32) -> Body {
    let points = doodle(random.integer(0..=u32::MAX).into());
    let scale = 0.45 * length / points.iter().map(|point| point.length()).fold(0.0, f32::max);
    let stroke = with(|stroke: &mut Stroke| {
        stroke.points = points.iter().map(|&point| point * scale).collect();
        stroke.width = (length * random.uniform(0.03..0.1)).max(SIZES.start / 2.0);
        stroke.nib = random.pick(&[Nib::Box, Nib::Round]);
    });
    body("stroke", [Shape::Stroke(stroke)])
}

/// One of `count` unit vectors that are about evenly spaced, in counter-clockwise order.
pub(super) fn spoke(random: &mut Random, index: u32, count: u32) -> Vec2 {
    Rotation::from_angle(TAU * (index as f32 + random.uniform(-0.3..0.3)) / count as f32) * Vec2::X
}
