//! Slicing, shattering and carving.
//!
//! Each of them only says which parts give way to which new ones, in a [`Swap`](swap::Swap). The
//! rest is shared: a flood from the new parts finds what still holds together, and a [`CutPlan`] deals
//! the parts out to pieces. Nothing is changed until the plan is carried out.
//!
//! Adjacency is never stored. Two cells hold together where they touch and no slit lies between.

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
pub(crate) use voronoi::{Fracture, VoronoiCell, cracks, voronoi_regions};
