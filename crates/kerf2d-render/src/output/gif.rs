//! Looping animations.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::ops::Range;

use crate::image::Image;

type Rgb = [u8; 3];

/// The palette index that leaves a pixel as it was in the frame before.
const UNCHANGED: u8 = 0;
/// The palette's other entries.
const MOST_COLORS: usize = 255;
/// Viewers slow down a frame that is shown for fewer hundredths of a second than this.
const LEAST_DELAY: f64 = 2.0;

/// Writes a looping GIF, one frame at a time. Only the pixels that change are stored. It needs the
/// `gif` feature.
///
/// A frame of up to 255 colours is shown exactly. In one of more, the rarer colours are merged with near ones.
///
/// ```
/// use kerf2d_render::{Gif, Image, palette};
///
/// let mut gif = Gif::new(Vec::new(), [16, 16])?;
/// for frame in 0..6 {
///     gif.add(&Image::from_fn(16, 16, |_, _| palette::bright(frame))?, 0.5)?;
/// }
/// assert!(gif.finish()?.starts_with(b"GIF89a"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Gif<W: Write> {
    encoder: gif::Encoder<W>,
    size: [u32; 2],
    /// For each pixel, the colour that the last frame gave it, and the one that is shown for that.
    previous: Vec<Option<[Rgb; 2]>>,
    /// The hundredths of a second that rounding has so far left out.
    owed: f64,
}

impl<W: Write> Gif<W> {
    /// Starts an animation whose frames have this width and height.
    ///
    /// # Errors
    /// If writing fails, or a side is not from 1 to 16,384.
    pub fn new(writer: W, size: [u32; 2]) -> io::Result<Self> {
        crate::image::check_size(size[0], size[1]).map_err(bad_input)?;
        let mut encoder =
            gif::Encoder::new(writer, size[0] as u16, size[1] as u16, &[]).map_err(write_failure)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(write_failure)?;
        Ok(Self { encoder, size, previous: Vec::new(), owed: 0.0 })
    }

    /// Adds a frame that is shown for so many seconds, and for at least 0.02. Its alpha is ignored.
    ///
    /// # Errors
    /// If writing fails, or the image has another size than the animation.
    pub fn add(&mut self, image: &Image, seconds: f32) -> io::Result<()> {
        if image.size() != self.size {
            return Err(bad_input(format!("a frame has the size {:?}, not {:?}", image.size(), self.size)));
        }
        self.previous.resize(image.rgba().len() / 4, None);
        let changes = self.changes(image);
        let (columns, rows) = extent(&changes, self.size[0] as usize);
        let (palette, index_of) = quantise(changes.iter().flatten());
        let shown = palette.as_chunks().0;
        for (previous, change) in self.previous.iter_mut().zip(&changes) {
            *previous = change.map(|color| [color, shown[usize::from(index_of[&color])]]).or(*previous);
        }
        let lines = changes.chunks(self.size[0] as usize).take(rows.end).skip(rows.start);
        let pixels = lines.flat_map(|line| &line[columns.clone()]);
        let frame = gif::Frame {
            delay: self.delay(seconds),
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            palette: Some(palette),
            buffer: pixels.map(|change| change.map_or(UNCHANGED, |color| index_of[&color])).collect(),
            ..Default::default()
        };
        self.encoder.write_frame(&frame).map_err(write_failure)
    }

    /// Ends the file, and gives the writer back.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> io::Result<W> {
        let mut writer = self.encoder.into_inner().map_err(write_failure)?;
        writer.flush()?;
        Ok(writer)
    }

    fn changes(&self, image: &Image) -> Vec<Option<Rgb>> {
        let colors = || image.rgba().as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]);
        // Such a frame also puts right what an earlier one had to merge.
        let mut distinct = HashSet::new();
        let is_exact = colors().all(|color| !distinct.insert(color) || distinct.len() <= MOST_COLORS);
        let change = |(color, previous): (Rgb, &Option<[Rgb; 2]>)| {
            let stays = previous.is_some_and(|[given, shown]| color == shown || color == given && !is_exact);
            (!stays).then_some(color)
        };
        colors().zip(&self.previous).map(change).collect()
    }

    fn delay(&mut self, seconds: f32) -> u16 {
        let wanted = (f64::from(seconds) * 100.0).max(LEAST_DELAY).min(u16::MAX.into()) + self.owed;
        self.owed = wanted - wanted.round();
        wanted.round() as u16
    }
}

impl<W: Write> std::fmt::Debug for Gif<W> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Gif").field("size", &self.size).finish_non_exhaustive()
    }
}

fn bad_input(cause: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, cause.to_string())
}

/// Gives the writer's own error back, so that its kind can be read.
fn write_failure(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other.to_string()),
    }
}

/// The columns and rows that hold changes. A frame needs at least one pixel.
fn extent(changes: &[Option<Rgb>], width: usize) -> (Range<usize>, Range<usize>) {
    let changed = changes.iter().enumerate().filter(|(_, change)| change.is_some());
    let union = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
    let spots = changed.map(|(i, _)| (i % width..i % width + 1, i / width..i / width + 1));
    spots.reduce(|a, b| (union(a.0, b.0), union(a.1, b.1))).unwrap_or((0..1, 0..1))
}

/// A palette, and each colour's index in it.
///
/// The commonest colours go in first and stay exact, so flat areas never flicker. A rarer one joins only if
/// it is far enough from the others, and that distance grows from zero until all fit.
fn quantise<'a>(pixels: impl Iterator<Item = &'a Rgb>) -> (Vec<u8>, HashMap<Rgb, u8>) {
    let mut counts = HashMap::<Rgb, u32>::new();
    pixels.for_each(|&color| *counts.entry(color).or_default() += 1);
    let mut colors: Vec<_> = counts.keys().copied().collect();
    colors.sort_by_cached_key(|color| (Reverse(counts[color]), *color));

    let spread_out = |least: u32| {
        let mut chosen = Vec::<Rgb>::new();
        for &color in &colors {
            if chosen.iter().all(|&other| distance(color, other) >= least) {
                chosen.push(color);
                u8::try_from(chosen.len()).ok()?;
            }
        }
        Some(chosen)
    };
    let chosen =
        std::iter::once(0).chain((5..20).map(|power| 1 << power)).find_map(spread_out).unwrap_or_default();
    let nearest = |color| (1..=u8::MAX).zip(&chosen).min_by_key(|&(_, &other)| distance(color, other));
    let index_of = colors.iter().filter_map(|&color| Some((color, nearest(color)?.0))).collect();
    (std::iter::once(&[0; 3]).chain(&chosen).flatten().copied().collect(), index_of)
}

/// The squared distance.
fn distance(a: Rgb, b: Rgb) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
