//! What bodies are made of: shapes and their materials, and the cells that are weighed and cut.

mod cell;
mod filter;
mod fixture;
mod ink;
mod part;
mod shape;
mod slots;
mod solid;
mod stroke;

pub use crate::geometry::MassProperties;
pub use filter::Filter;
pub(crate) use fixture::FixtureData;
pub use fixture::{Fixture, FixtureId};
pub(crate) use part::Part;
pub use shape::Shape;
pub(crate) use solid::Solid;
pub use stroke::{Nib, Stroke};

/// The most points in a polygon, a chain or a stroke.
const MAX_POINTS: usize = 1_000_000;
