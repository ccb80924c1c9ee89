//! Where, and when, two convex shapes touch. These are pure functions of shapes and poses.

mod cast;
mod dispatch;
mod manifold;
mod point;
mod polygons;
mod seam;
mod sweep;
#[cfg(test)]
mod tests;
mod toi;

pub(crate) use cast::{Gap, cast_ray, cast_shape, distance, gap, gap_to_point, has_face_along};
pub(crate) use dispatch::{collide, collide_with_face};
pub(crate) use manifold::{Manifold, PairSide};
pub(crate) use point::{cast_point, nearest};
pub(crate) use seam::{covers, stretch_of_face};
pub(crate) use sweep::{Sweep, closing_bound, first_touch, overlap_on_paths};
pub(crate) use toi::time_of_impact;
