//! Seeded random numbers.

/// A linear congruential generator with Knuth's constants, of which only the high bits are used.
pub(super) struct Dice(pub u64);

impl Dice {
    pub(super) fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (high - low) * (self.0 >> 40) as f32 / (1 << 24) as f32
    }
}
