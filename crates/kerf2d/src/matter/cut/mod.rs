//! Slicing, shattering and carving, by clipping convex cells against half-planes.
//!
//! Each of them only says which parts are replaced by which new ones, in a [`PartEdit`](part_edit::PartEdit).
//! The rest is shared: a search from the new parts finds the connected components, and a [`CutPlan`] assigns
//! the parts to pieces. Nothing is changed until the plan is applied.
//!
//! Adjacency is never stored. Two cells are adjacent where they touch and no slit lies between.

mod adjacency;
mod assignment;
mod blade;
mod carve;
mod components;
mod part_edit;
mod plan;
mod shatter;
mod slice;
#[cfg(test)]
mod tests;
mod union;
mod voronoi;

pub use assignment::Slivers;
pub(crate) use blade::Blade;
pub(crate) use carve::Cutter;
pub(crate) use plan::CutPlan;
pub(crate) use shatter::MAX_SHARDS;
pub(crate) use union::Union;
pub(crate) use voronoi::{Fracture, SampleTriangle, cracks, voronoi_regions};
