//! From a bitmap to convex parts: contour tracing, smoothing and convex decomposition.

mod contour;
mod grid;
mod smoothing;

pub use grid::Bitmap;

use glam::{DVec2, Vec2};

use super::part::{Part, Parts};
use super::placer::Placer;
use crate::error::{Error, Result};
use crate::geometry::Region;

impl Bitmap {
    /// `cell` is the side of a pixel.
    pub(super) fn parts(&self, cell: f32, placer: &Placer) -> Result<Parts> {
        placer.tolerances.check_size("side of a pixel", cell)?;
        let size = DVec2::new(self.width as f64, self.height as f64);
        let place = |runs: Vec<contour::Run>| {
            let scaled = |point: DVec2| (point.clamp(DVec2::ZERO, size) * f64::from(cell)).as_vec2();
            placer.place(&smoothing::outline(&runs).into_iter().map(scaled).collect::<Vec<Vec2>>())
        };
        let loops: Vec<_> = contour::trace(self)?.into_iter().map(place).collect::<Result<_>>()?;
        if loops.is_empty() {
            return Err(Error::Invalid { what: "bitmap", why: "it is empty: no pixel holds matter" });
        }
        let region = Region::of_contours(&loops);
        let part = |polygon| Part::from_polygon(polygon, placer.tolerances);
        let list: Vec<Part> = region.convex_parts().into_iter().map(part).collect();
        if list.is_empty() {
            return Err(Error::NoArea { what: "bitmap" });
        }
        Ok(Parts { list, is_connected: region.island_count() == 1 })
    }
}
