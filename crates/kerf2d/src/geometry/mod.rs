//! Convex shapes, outlines and trees of boxes. Nothing here knows of bodies.

mod arcs;
mod budget;
mod convex;
mod mass;
mod path;
mod polygon;
mod region;
mod segment;
mod tree;

pub(crate) use budget::Budget;
pub use convex::Convex;
pub(crate) use convex::Corner;
pub(crate) use mass::{MassProperties, Moments};
pub(crate) use path::{
    area_of, as_convex, loop_corners, signed_area, simplify, simplify_loop, simplify_shaky,
};
pub(crate) use polygon::{Divisible, Polygon, Split};
pub(crate) use region::Region;
pub(crate) use segment::{Segment, Span, sides};
pub(crate) use tree::{FAN_OUT, Node, PackScratch, RefitScratch, Tree};
