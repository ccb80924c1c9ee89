//! Scene files for [`kerf2d`], and a set of ready-made [`scenes`].
//!
//! A [`Scene`] is a level, a benchmark or a bug report: a world at step 0, and what happens to it later. It is
//! kept as JSON, whose keys are the fields in [`mod@format`]. A [`Playback`] builds its world and runs it.
//!
//! ```
//! use kerf2d_scene::{Playback, Scene};
//!
//! let scene = Scene::from_json(r#"{
//!     "bodies": [{"name": "plank", "shapes": [{"type": "box", "size": [4, 1]}]}],
//!     "actions": [{"type": "slice", "step": 0, "path": [[0, -1], [0, 1]]}]
//! }"#)?;
//! let mut playback = Playback::new(&scene)?;
//! playback.step()?;
//! assert_eq!(playback.bodies_named("plank").count(), 2);
//! # Ok::<(), kerf2d_scene::Error>(())
//! ```

// Layers, lowest first. Each imports only from the groups above it in this list.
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
