//! A grid of pixels, and the outline that is drawn round those which hold matter.

mod contour;
mod smoothing;

use std::fmt;
use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::part::{Part, Parts};
use super::shape::Placer;
use crate::error::{Error, Result, check_count};
use crate::geometry::Region;

const MAX_SIDE: usize = 16_384;
const WORD: usize = u64::BITS as usize;

/// Which pixels of a picture hold matter, for [`Shape::bitmap`](crate::Shape::bitmap). Rows are given from the top
/// down, as in an image. A side is from 1 to 16,384 pixels.
///
/// ```
/// use kerf2d::{Bitmap, Body, Shape, World};
///
/// let arch = Bitmap::from_rows(&["######", "######", "##..##", "##..##"])?;
/// let mut world = World::default();
/// let arch = world.add_body(Body::dynamic().with(Shape::bitmap(arch, 0.5)))?;
/// assert_eq!(world.body(arch)?.mass(), 5.0);
/// # Ok::<(), kerf2d::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
#[doc(alias = "mask", alias = "marching squares")]
pub struct Bitmap {
    width: usize,
    height: usize,
    /// A bit for each pixel. Each row begins a word, and the lowest row is first.
    words: Arc<[u64]>,
}

impl Bitmap {
    /// Asks `is_matter` about each pixel, by its column from the left and its row from the top.
    ///
    /// # Errors
    /// If a side is out of range.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut is_matter: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self> {
        check_sides(width, height)?;
        let mut words = Vec::with_capacity(width.div_ceil(WORD) * height);
        for y in (0..height).rev() {
            for first in (0..width).step_by(WORD) {
                let bits = 0..WORD.min(width - first);
                words.push(bits.fold(0, |word, bit| word | u64::from(is_matter(first + bit, y)) << bit));
            }
        }
        Ok(Self { width, height, words: words.into() })
    }

    /// From text, in which `#` is matter and any other character is none.
    ///
    /// # Errors
    /// If a side is out of range, or the rows differ in length.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self> {
        let length = |row: &str| row.chars().count();
        let width = rows.first().map_or(0, |row| length(row.as_ref()));
        check_sides(width, rows.len())?;
        if rows.iter().any(|row| length(row.as_ref()) != width) {
            return Err(Error::Invalid { what: "bitmap", why: "its rows differ in length" });
        }
        let mut characters = rows.iter().rev().flat_map(|row| row.as_ref().chars());
        Self::from_fn(width, rows.len(), |_, _| characters.next() == Some('#'))
    }

    /// From an image of four bytes to a pixel, of which the last is its alpha. What is at least half opaque is matter.
    ///
    /// # Errors
    /// If a side is out of range, or there are not four bytes for each pixel.
    pub fn from_alpha(width: usize, height: usize, rgba: &[u8]) -> Result<Self> {
        check_sides(width, height)?;
        check_count("bytes in the image", rgba.len(), 4 * width * height..=4 * width * height)?;
        Self::from_fn(width, height, |x, y| rgba[4 * (y * width + x) + 3] >= 128)
    }

    /// Its width and its height, in pixels.
    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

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

fn check_sides(width: usize, height: usize) -> Result<()> {
    check_count("rows of the bitmap", height, 1..=MAX_SIDE)?;
    check_count("columns of the bitmap", width, 1..=MAX_SIDE)
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bitmap")
            .field("width", &self.width)
            .field("height", &self.height)
            .finish_non_exhaustive()
    }
}
