//! The home of the benchmarks and examples. It also compiles the code in the README and the manual.

#[cfg(doctest)]
#[doc = include_str!("../docs/cutting.md")]
mod cutting {}

#[cfg(doctest)]
#[doc = include_str!("../docs/drawing.md")]
mod drawing {}

#[cfg(doctest)]
#[doc = include_str!("../docs/bodies.md")]
mod bodies {}

#[cfg(doctest)]
#[doc = include_str!("../docs/character.md")]
mod character {}

#[cfg(doctest)]
#[doc = include_str!("../docs/determinism.md")]
mod determinism {}

#[cfg(doctest)]
#[doc = include_str!("../docs/game-loop.md")]
mod game_loop {}

#[cfg(doctest)]
#[doc = include_str!("../docs/joints.md")]
mod joints {}

#[cfg(doctest)]
#[doc = include_str!("../docs/queries-and-events.md")]
mod queries_and_events {}

#[cfg(doctest)]
#[doc = include_str!("../docs/rendering.md")]
mod rendering {}

#[cfg(doctest)]
#[doc = include_str!("../docs/scene-files.md")]
mod scene_files {}

#[cfg(doctest)]
#[doc = include_str!("../docs/soft-bodies.md")]
mod soft_bodies {}
