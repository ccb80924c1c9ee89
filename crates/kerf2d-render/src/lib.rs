//! From bodies to pixels, and from the pointer back to bodies.

// Layers, lowest first. Each imports only from those above it in this list.
mod error;

mod color;
mod frames;
mod image;

mod camera;
mod ink;
mod sprite;
mod viewport;

mod list;

mod output;
mod painter;

pub use camera::Camera;
pub use color::{Color, Pen, palette};
pub use error::{Error, Result};
pub use frames::{ModelPoint, Point, ScreenPoint, Transform, WorldPoint};
pub use image::Image;
pub use ink::Ink;
pub use list::{DrawList, Visible};
#[cfg(feature = "gif")]
pub use output::gif::Gif;
pub use output::triangles::{Batch, Vertex};
pub use painter::{Layer, Look, Painter};
pub use sprite::Sprite;
pub use viewport::{Fit, View, Viewport};
