//! What bodies are made of: shapes and their materials, and the cells that are weighed and cut.

mod bitmap;
mod cell;
mod conversion;
mod cut;
mod disjoint_union;
mod extras;
mod filter;
mod fixture;
mod fixture_table;
mod fluid;
mod live_stroke;
mod outline;
mod outline_cache;
mod part;
mod placer;
#[cfg(feature = "serde")]
mod record;
mod shape;
mod solid;
mod solid_edits;
mod stroke;
mod surface;
mod table;
mod transform;

pub use bitmap::Bitmap;
pub use cut::Slivers;
pub(crate) use cut::{
    Blade, CutPlan, Cutter, Fracture, MAX_SHARDS, SampleTriangle, Union, cracks, voronoi_regions,
};
pub use filter::Filter;
pub(crate) use fixture::FixtureData;
pub use fixture::{Fixture, FixtureId};
pub use fluid::{Attraction, Fluid};
pub(crate) use live_stroke::LiveStroke;
pub(crate) use part::{Flattener, Part};
#[cfg(feature = "serde")]
pub(crate) use record::{ExtrasRecord, FixtureRecord, SolidRecord};
pub use shape::Shape;
pub(crate) use solid::Solid;
pub use stroke::{Nib, Stroke};

/// The most points in a polygon, a chain or a stroke.
const MAX_POINTS: usize = 1_000_000;
