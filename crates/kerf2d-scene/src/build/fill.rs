//! Filling a body that may have fallen into pieces since it was named.

use kerf2d::{Aabb, BodyId, Pose, Result, Shape, Vec2, World};

/// A shape touches what it would overlap if it moved by this share of the size of all the pieces.
const NUDGE: f32 = 1e-4;

/// Glues together those of `pieces` that the shape touches, and fills that. If it touches none, the first is filled.
pub(super) fn fill(world: &mut World, pieces: &[BodyId], shape: Shape) -> Result<()> {
    let bounds = pieces.iter().filter_map(|&piece| Some(world.body(piece).ok()?.bounds()));
    let size = bounds
        .filter(|bounds| bounds.size().is_finite())
        .reduce(Aabb::union)
        .map_or(0.0, |all| all.size().max_element());
    let (probe, mut touched, mut found) = (world.probe(shape.clone())?, Vec::new(), Vec::new());
    for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        world.query().overlapping(&probe, Pose::new(way * NUDGE * size, 0.0), &mut found)?;
        touched.extend(found.iter().map(|party| party.entity));
    }
    touched.sort_unstable();
    let mut joined = pieces.iter().copied().filter(|&piece| touched.binary_search(&piece.into()).is_ok());
    let Some(host) = joined.next().or(pieces.first().copied()) else { return Ok(()) };
    joined.try_for_each(|piece| world.glue(host, piece))?;
    world.fill(host, shape).map(drop)
}
