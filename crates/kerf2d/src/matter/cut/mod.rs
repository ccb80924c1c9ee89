//! Slicing, shattering and carving.
//!
//! Each of them only says which parts give way to which new ones, in a [`Swap`](swap::Swap). The
//! rest is shared: a flood from the new parts finds what still holds together, and a [`Plan`] deals
//! the parts out to pieces. Nothing is changed until the plan is carried out.
//!
//! Adjacency is never stored. Two cells hold together where they touch and no slit lies between.

mod blade;
mod bond;
mod carve;
mod deal;
mod flood;
mod plan;
mod shatter;
mod slice;
mod swap;
#[cfg(test)]
mod tests;
mod union;
mod voronoi;

pub(crate) use blade::Blade;
pub(crate) use carve::Cutter;
pub use deal::Slivers;
pub(crate) use plan::Plan;
pub(crate) use shatter::MAX_SHARDS;
pub(crate) use union::Union;
pub(crate) use voronoi::{Fracture, Patch, cracks, voronoi_regions};
