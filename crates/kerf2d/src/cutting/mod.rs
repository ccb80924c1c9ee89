//! What changes the matter of bodies in a world: cuts, live blades, fracture, glue, fill and scale.

mod blades;
mod fracture;
mod reshape;
mod severing;
mod split;

pub(crate) use blades::BladeTracker;
pub(crate) use fracture::BlowDetector;
pub(crate) use reshape::{fill, glue, scale};
pub(crate) use severing::{ThreatenedAnchors, sever_along};
pub(crate) use split::{meets, split_rigid, split_soft};
