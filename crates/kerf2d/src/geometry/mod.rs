//! Convex shapes, outlines and trees of boxes. Nothing here knows of bodies.

mod convex;
mod tree;

pub use convex::Convex;
pub(crate) use convex::Corner;
pub(crate) use tree::Tree;
