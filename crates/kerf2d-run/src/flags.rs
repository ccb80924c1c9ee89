//! The command line.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Parser, ValueEnum, value_parser};
use kerf2d_render::Viewport;

use crate::picture::Destination;

const EXIT_STATUS: &str =
    "Exit status: 0 for success, 2 for bad input, and 1 if an output could not be written.";

/// Runs a kerf2d scene file without a window.
#[derive(Parser)]
#[command(version, allow_negative_numbers = true, after_help = EXIT_STATUS)]
pub(crate) struct Flags {
    /// The scene file (JSON)
    pub scene: PathBuf,

    /// Stop at step N, in place of the file's `steps`; 0 only builds the scene and runs the actions of step 0
    #[arg(long, value_name = "N")]
    pub steps: Option<u32>,

    /// Print the full report as JSON, in place of a summary
    #[arg(long)]
    pub json: bool,

    /// Also report step 0 and every Nth step
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub every: Option<u32>,

    /// How many threads step the world; the result is the same on any number
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    pub threads: u16,

    /// Which vector instructions to use; the result is the same with either
    #[arg(long, value_enum, default_value_t = Simd::Auto)]
    pub simd: Simd,

    /// Write a .png or .svg of the last step, or a .gif of the run
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(Destination::new))]
    pub out: Option<Destination>,

    /// The size of the picture, in pixels
    #[arg(long, value_name = "WxH", default_value = "800x600", value_parser = parse_size)]
    pub size: Viewport,

    /// Write the world at the last step
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,

    /// Go on from a saved world, with the scene's remaining actions
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Simd {
    /// The widest that this processor has
    Auto,
    /// The least that the target guarantees
    Baseline,
}

impl From<Simd> for kerf2d::Simd {
    fn from(simd: Simd) -> Self {
        match simd {
            Simd::Auto => Self::Auto,
            Simd::Baseline => Self::Baseline,
        }
    }
}

impl Flags {
    /// The files that the run writes.
    pub(crate) fn outputs(&self) -> impl Iterator<Item = &Path> {
        self.out.iter().map(|out| &*out.path).chain(self.save.as_deref())
    }
}

fn parse_size(text: &str) -> Result<Viewport, String> {
    let sides =
        text.split_once(['x', 'X', '×']).map(|(w, h)| (w.trim().parse::<u32>(), h.trim().parse::<u32>()));
    let Some((Ok(width), Ok(height))) = sides else {
        return Err("expected a width and a height in pixels, such as 800x600".into());
    };
    Viewport::new(width as f32, height as f32).map_err(|error| error.to_string())
}
