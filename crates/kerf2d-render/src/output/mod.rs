//! The back ends that read a draw list.

#[cfg(feature = "gif")]
pub(crate) mod gif;
#[cfg(feature = "raster")]
mod raster;
mod ribbon;
#[cfg(feature = "svg")]
mod svg;
pub(crate) mod triangles;
pub(crate) mod vertex;
#[cfg(any(feature = "raster", feature = "svg"))]
mod warp;
