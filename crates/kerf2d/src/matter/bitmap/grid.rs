//! A grid of pixels, one bit each.

use std::fmt;
use std::sync::Arc;

use glam::IVec2;

use crate::error::{Error, Result, check_count};

const MAX_SIDE: usize = 16_384;
pub(super) const WORD: usize = u64::BITS as usize;

/// Which pixels of a picture hold matter, for [`Shape::bitmap`](crate::Shape::bitmap). Rows are given from
/// the top down, as in an image. A side is from 1 to 16,384 pixels.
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
    pub(super) width: usize,
    pub(super) height: usize,
    /// A bit for each pixel. Each row begins a word, and the lowest row is first.
    pub(super) words: Arc<[u64]>,
}

impl Bitmap {
    /// Asks `is_matter` about each pixel, by its column from the left and its row from the top, in
    /// reading order.
    ///
    /// # Errors
    /// If a side is out of range.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut is_matter: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self> {
        check_sides(width, height)?;
        let mut words = vec![0; width.div_ceil(WORD) * height];
        for (y, row) in words.rchunks_mut(width.div_ceil(WORD)).enumerate() {
            for (word, first) in row.iter_mut().zip((0..width).step_by(WORD)) {
                let bits = 0..WORD.min(width - first);
                *word = bits.fold(0, |word, bit| word | u64::from(is_matter(first + bit, y)) << bit);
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
        let mut characters = rows.iter().flat_map(|row| row.as_ref().chars());
        Self::from_fn(width, rows.len(), |_, _| characters.next() == Some('#'))
    }

    /// From an image of four bytes to a pixel, of which the last is its alpha. What is at least half opaque
    /// is matter.
    ///
    /// # Errors
    /// If a side is out of range, or there are not four bytes for each pixel.
    pub fn from_rgba(width: usize, height: usize, rgba: &[u8]) -> Result<Self> {
        check_sides(width, height)?;
        check_count("bytes in the image", rgba.len(), 4 * width * height..=4 * width * height)?;
        Self::from_fn(width, height, |x, y| rgba[4 * (y * width + x) + 3] >= 128)
    }

    /// Its width and its height, in pixels.
    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    /// Whether the pixel with this lower left corner holds matter.
    pub(super) fn holds(&self, pixel: IVec2) -> bool {
        let (x, y) = (pixel.x as usize, pixel.y as usize);
        x < self.width
            && y < self.height
            && self.words[y * self.width.div_ceil(WORD) + x / WORD] >> (x % WORD) & 1 != 0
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
