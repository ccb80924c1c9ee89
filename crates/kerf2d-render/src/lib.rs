//! From the bodies of a [`kerf2d`] world to pixels, and from the pointer back to bodies.
//!
//! A [`Camera`] says which part of the world the screen shows. A [`Painter`] adds that part to a [`DrawList`],
//! which then becomes triangles for a GPU, an [`Image`] or an SVG file.
//!
//! ```
//! use kerf2d::{Body, Shape, World};
//! use kerf2d_render::{Camera, DrawList, Fit, Painter, ScreenPoint, View, Viewport, palette};
//!
//! let mut world = World::default();
//! world.add_body(Body::dynamic().with(Shape::circle(1.0)))?;
//!
//! let camera = Camera::new(Viewport::new(800.0, 600.0)?, View::new(-4.0, 4.0, -3.0, 3.0), Fit::KeepAspect)?;
//! let mut list = DrawList::new(&camera, palette::PAPER);
//! Painter::default().paint(&world, &mut list);
//! assert_eq!(list.to_triangles().len(), 1);
//!
//! let pointer = camera.to_world(ScreenPoint::new(450.0, 300.0));
//! assert_eq!(pointer.0.x, 0.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `raster` | `DrawList::to_image` |
//! | `png` | `Image::to_png` |
//! | `svg` | `DrawList::to_svg`, and `png` |
//! | `gif` | `Gif` |
//!
//! None is on by default. Where these pages say metres, they mean the world's own unit of length.

// Layers, lowest first. Each imports only from the groups above it in this list.
mod color;
mod error;
mod frames;

mod image;

mod sprite;
mod viewport;

mod camera;
mod ink;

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
pub use output::triangles::Batch;
pub use output::vertex::Vertex;
pub use painter::{Layer, Look, Painter};
pub use sprite::Sprite;
pub use viewport::{Fit, View, Viewport};
