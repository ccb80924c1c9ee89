//! Thousands of random calls, bad ones among them.

mod dice;
mod game;
mod laws;
mod matter;
mod player;
mod soft;

use proptest::prelude::*;

use crate::support::seeded;

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(40) })]

    #[test]
    fn no_sequence_of_calls_breaks_the_world(seed: u64) {
        player::play(&noise(seed, 2500)).finish();
    }

    #[test]
    fn the_laws_hold_after_any_sequence_of_calls(seed: u64) {
        laws::check(&player::play(&noise(seed, 2500)).world);
    }
}

/// The high bytes of a linear congruential generator.
pub(crate) fn noise(seed: u64, count: usize) -> Vec<u8> {
    let states = std::iter::successors(Some(seed), |state| {
        Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1))
    });
    states.skip(2).take(count).map(|state| (state >> 56) as u8).collect()
}
