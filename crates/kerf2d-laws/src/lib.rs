//! Property tests of physical laws: a generator of random scenes, a checker and a shrinker.
//!
//! A [`Family`] turns a seed into a scene. [`check`] runs any scene and gives a [`Verdict`] on each [`Law`].
//! [`shrink()`] reduces a scene that breaks one. All of it uses only the engine's public API.

// Layers, lowest first. Each imports only from the groups above it in this list.
mod part;
mod random;

mod room;

mod generate;
mod laws;
mod profile;

mod shrink;

pub use generate::Family;
pub use laws::{Fault, Figure, Law, Verdict, Violation, check, initial_overlap};
pub use profile::{Profile, Walls};
pub use shrink::shrink;
