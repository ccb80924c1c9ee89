//! Scene files for kerf2d, and a set of ready-made scenes.

// Layers, lowest first. Each imports only from those above it in this list.
mod error;
mod limits;

mod file;
mod json;

pub mod format;

mod names;
mod saved_run;

mod build;

mod playback;
pub mod scenes;

pub use error::{Error, Result};
pub use file::write_atomically;
#[doc(inline)]
pub use format::Scene;
pub use playback::Playback;
