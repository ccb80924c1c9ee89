//! The home of the benchmarks and examples. It also compiles the code in the README and the manual.

#[cfg(doctest)]
#[doc = include_str!("../docs/cutting.md")]
mod cutting {}

#[cfg(doctest)]
#[doc = include_str!("../docs/drawing.md")]
mod drawing {}
