//! A block that has been broken into convex shards of three to five corners.

use kerf2d::{Vec2, vec2};

use super::dice::Dice;
use super::kit::*;
use crate::format::Body;

/// The side of the block.
pub(super) const BLOCK: f32 = 1.6;
/// It is first broken into so many quadrilaterals each way.
const CELLS: usize = 4;

/// The shards fit together exactly, and none has an edge under 4 cm, which another engine might weld.
pub(super) fn broken_block(center: Vec2, dice: &mut Dice) -> Vec<Body> {
    // Corners that stray by under a quarter of a cell leave it convex.
    let mut corner = |x: usize, y: usize| {
        let stray = vec2(dice.between(-0.22, 0.22), dice.between(-0.22, 0.22));
        ((vec2(x as f32, y as f32) + stray) / CELLS as f32 - 0.5) * BLOCK
    };
    let corners: [[Vec2; CELLS + 1]; CELLS + 1] =
        std::array::from_fn(|y| std::array::from_fn(|x| corner(x, y)));
    let mut shards = Vec::new();
    for (x, y) in (0..CELLS).flat_map(|y| (0..CELLS).map(move |x| (x, y))) {
        let mut cell = [corners[y][x], corners[y][x + 1], corners[y + 1][x + 1], corners[y + 1][x]];
        cell.rotate_left(dice.between(0.0, 4.0) as usize);
        shards.extend(split(cell, dice));
    }
    let shard = |points: Vec<Vec2>| {
        let middle = points.iter().sum::<Vec2>() / points.len() as f32;
        body("shard", center + middle, [polygon(points.iter().map(|&point| point - middle).collect())])
    };
    shards.into_iter().map(shard).collect()
}

/// Leaves a cell whole, or takes a chip from a corner, a wedge from a side or a slab from an end.
fn split([a, b, c, d]: [Vec2; 4], dice: &mut Dice) -> Vec<Vec<Vec2>> {
    let mut on = |from: Vec2, to: Vec2| from + (to - from) * dice.between(0.25, 0.75);
    let (ab, cd, da) = (on(a, b), on(c, d), on(d, a));
    match dice.between(0.0, 4.0) {
        ..1.0 => vec![vec![a, b, c, d]],
        1.0..2.0 => vec![vec![a, ab, da], vec![ab, b, c, d, da]],
        2.0..3.0 => vec![vec![a, ab, d], vec![ab, b, c, d]],
        _ => vec![vec![a, ab, cd, d], vec![ab, b, c, cd]],
    }
}
