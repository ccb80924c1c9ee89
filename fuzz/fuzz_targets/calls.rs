//! Any sequence of calls keeps a world consistent, and its clones and saved copies in step with it.
//! What the calls leave gains no energy, and stays in a closed room.
#![no_main]

#[path = "../../crates/kerf2d/tests/engine/random_calls/dice.rs"]
mod dice;
#[path = "../../crates/kerf2d/tests/engine/random_calls/game.rs"]
mod game;
#[path = "../../crates/kerf2d/tests/engine/random_calls/laws.rs"]
mod laws;
#[path = "../../crates/kerf2d/tests/engine/random_calls/matter.rs"]
mod matter;
#[path = "../../crates/kerf2d/tests/engine/random_calls/player.rs"]
mod player;
#[path = "../../crates/kerf2d/tests/engine/random_calls/soft.rs"]
mod soft;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let player = player::play(bytes);
    laws::check(&player.world);
    player.finish();
});
