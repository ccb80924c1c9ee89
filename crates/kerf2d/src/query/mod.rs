//! Spatial queries: ray casts, shape casts, overlap tests, closest points and sensors. They only read the
//! bodies.

mod builder;
mod cast;
mod hit;
mod obstacle;
mod overlap;
mod penetration;
mod probe;
mod sensors;
mod soft_parts;
mod traversal;
mod union;

pub use builder::Query;
pub use hit::Hit;
pub(crate) use obstacle::Obstacle;
pub(crate) use penetration::{PairVisitor, Penetration, PenetrationSearch};
pub use probe::Probe;
pub(crate) use sensors::sense;
pub(crate) use union::UnionSurface;
