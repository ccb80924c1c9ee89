//! Pictures in memory.

use std::fmt;
use std::sync::Arc;

use crate::color::Color;
use crate::error::{Error, Result};

/// The longest side of an image or a viewport, in pixels. Most graphics cards stop here too.
pub(crate) const MAX_SIDE: u32 = 16_384;

/// Rows of RGBA bytes, from the top, with alpha not premultiplied.
///
/// An image never changes, and its clones share their pixels. It is equal only to its clones, so it makes a
/// cheap key for a map of GPU textures.
///
/// ```
/// use kerf2d_render::{Image, palette};
///
/// let board = Image::from_fn(8, 8, |x, y| if (x + y) % 2 == 0 { palette::PAPER } else { palette::INK })?;
/// assert_eq!(board.pixel(1, 0), Some(palette::INK));
/// # Ok::<(), kerf2d_render::Error>(())
/// ```
#[derive(Clone)]
pub struct Image {
    size: [u32; 2],
    rgba: Arc<Vec<u8>>,
}

impl Image {
    /// An image of four bytes a pixel.
    ///
    /// # Errors
    /// If a side is not from 1 to 16,384, or `rgba` has the wrong length.
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self> {
        check_size(width, height)?;
        let needed = 4 * width as usize * height as usize;
        if rgba.len() != needed {
            let given = rgba.len();
            return Err(Error::new(format!("a {width}x{height} image needs {needed} bytes, not {given}")));
        }
        Ok(Self { size: [width, height], rgba: Arc::new(rgba) })
    }

    /// An image whose pixel in column `x` and row `y` is `color(x, y)`.
    ///
    /// # Errors
    /// If a side is not from 1 to 16,384.
    pub fn from_fn(width: u32, height: u32, mut color: impl FnMut(u32, u32) -> Color) -> Result<Self> {
        check_size(width, height)?;
        Self::new(
            width,
            height,
            (0..width * height).flat_map(|i| color(i % width, i / width).rgba()).collect(),
        )
    }

    /// The width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Four bytes for each pixel.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The colour in column `x` and row `y`, unless that lies outside.
    pub fn pixel(&self, x: u32, y: u32) -> Option<Color> {
        let [width, height] = self.size;
        (x < width && y < height).then(|| Color::from_rgba(self.rgba.as_chunks().0[(y * width + x) as usize]))
    }

    /// The bytes of a PNG file. It needs the `png` feature.
    #[cfg(feature = "png")]
    pub fn to_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&self.rgba));
        written.expect("the size was checked, and writing to memory cannot fail");
        file
    }
}

pub(crate) fn check_size(width: u32, height: u32) -> Result<()> {
    match [("width", width), ("height", height)].into_iter().find(|(_, side)| !(1..=MAX_SIDE).contains(side))
    {
        Some((what, side)) => {
            Err(Error::new(format!("the image's {what} is {side} pixels, but must be from 1 to {MAX_SIDE}")))
        }
        None => Ok(()),
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.rgba, &other.rgba)
    }
}

impl Eq for Image {}

impl std::hash::Hash for Image {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.rgba).hash(state);
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image").field("size", &self.size).finish_non_exhaustive()
    }
}
