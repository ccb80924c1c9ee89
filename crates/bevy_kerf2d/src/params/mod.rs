//! System parameters that act on the simulation at once. They see it as the latest sync or step left it.

mod characters;
mod cutter;
mod forces;
mod spatial_query;

pub use characters::{Characters, Stride};
pub use cutter::{Cutter, SliceOptions};
pub use forces::Forces;
pub use spatial_query::{Hit, SpatialQuery, SpatialQueryFilter};
