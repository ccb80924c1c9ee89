//! Any sequence of calls keeps a world consistent, and its clones and saved copies in step with it.
#![no_main]

#[path = "../../crates/kerf2d/tests/engine/random_calls/dice.rs"]
mod dice;
#[path = "../../crates/kerf2d/tests/engine/random_calls/player.rs"]
mod player;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| player::play(bytes).finish());
