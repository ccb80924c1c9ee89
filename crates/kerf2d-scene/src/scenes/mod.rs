//! Scenes made in code, for tests, benches and demos.
//!
//! They use only IEEE arithmetic, `libm` and seeded integers, so each is the same bits on every target.
//! A later release may change what is in them: to keep one as it is, write it to a file.

mod benchmarks;
mod dice;
mod doodle;
mod handwriting;
mod kit;
mod medley;
mod platformer;
mod ragdoll;
mod rubble;

pub use benchmarks::{BENCHMARKS, Benchmark};
pub use doodle::doodle;
pub use handwriting::{Letter, handwriting};
pub use medley::medley;
pub use platformer::platformer;
