//! Where, and when, two convex shapes touch. These are pure functions of shapes and poses.

mod manifold;
mod point;
mod polygons;
mod sweep;
#[cfg(test)]
mod tests;

pub(crate) use manifold::{Manifold, Side, collide, collide_with_face};
pub(crate) use point::{cast_point, nearest};
pub(crate) use sweep::{Sweep, closing_bound, first_touch};
