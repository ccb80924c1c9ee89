//! What bodies are made of: shapes and their materials, and the cells that are weighed and cut.

mod cell;
mod conversion;
mod cut;
mod filter;
mod fixture;
mod ink;
mod outline;
mod part;
#[cfg(feature = "serde")]
mod record;
mod shape;
mod solid;
mod stroke;
mod surface;
mod table;
mod wet;

pub(crate) use crate::geometry::MassProperties;
pub(crate) use cut::{Blade, Cutter, Fracture, MAX_SHARDS, Patch, Plan, cracks, voronoi_regions};
pub use filter::Filter;
pub(crate) use fixture::FixtureData;
pub use fixture::{Fixture, FixtureId};
pub(crate) use part::Part;
#[cfg(feature = "serde")]
pub(crate) use record::{FixtureRecord, SolidRecord};
pub use shape::Shape;
pub(crate) use solid::Solid;
pub use stroke::{Nib, Stroke};
pub(crate) use wet::WetStroke;

/// The most points in a polygon, a chain or a stroke.
const MAX_POINTS: usize = 1_000_000;
