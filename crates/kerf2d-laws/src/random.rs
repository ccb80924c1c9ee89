//! Seeded random numbers that are the same bits on every target (SplitMix64).

use std::f32::consts::PI;
use std::ops::{Range, RangeInclusive};

use kerf2d::{Rotation, Vec2};

pub(crate) struct Random(u64);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed)
    }

    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub(crate) fn uniform(&mut self, range: Range<f32>) -> f32 {
        let share = (self.bits() >> 40) as f32 / (1 << 24) as f32;
        range.start + (range.end - range.start) * share
    }

    /// Each order of magnitude is as likely as any other.
    pub(crate) fn log_uniform(&mut self, range: Range<f32>) -> f32 {
        range.start * libm::powf(range.end / range.start, self.uniform(0.0..1.0))
    }

    pub(crate) fn integer(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + (self.bits() % (u64::from(range.end() - range.start()) + 1)) as u32
    }

    pub(crate) fn chance(&mut self, probability: f32) -> bool {
        self.uniform(0.0..1.0) < probability
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.integer(0..=items.len() as u32 - 1) as usize]
    }

    pub(crate) fn angle(&mut self) -> f32 {
        self.uniform(-PI..PI)
    }

    pub(crate) fn direction(&mut self) -> Vec2 {
        Rotation::from_angle(self.angle()) * Vec2::X
    }
}
