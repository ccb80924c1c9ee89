//! Plane maths. Only IEEE arithmetic and `libm` are used, so every target gives the same bits.

mod aabb;
mod instruction_set;
pub(crate) mod lanes;
mod pose;
pub(crate) mod wide_aabb;

pub use aabb::Aabb;
pub use instruction_set::Simd;
pub(crate) use instruction_set::{baseline, wide, with_token};
pub use pose::{Pose, Rotation};

/// The smaller number. `f32::min` may return either zero when given both, and targets differ.
#[inline(always)]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The larger number; see [`min`].
#[inline(always)]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// With every zero positive. Vectors that then compare as equal have the same bits, so either may win a tie.
#[inline]
pub(crate) fn canonical(vector: glam::Vec2) -> glam::Vec2 {
    vector + 0.0
}

/// A speed or force below this counts as zero. What decays would otherwise end as a subnormal number, or have
/// one for its square, and many processors are far slower with those. Their flush-to-zero mode is no remedy:
/// it belongs to the caller's thread, and wasm has none.
const NEGLIGIBLE: f32 = 1e-16;

/// Zero if it is [`NEGLIGIBLE`].
#[inline(always)]
pub(crate) fn flushed(value: f32) -> f32 {
    if value.abs() < NEGLIGIBLE { 0.0 } else { value }
}

// The intrinsics have the same names for 32 and for 64 bits.
#[cfg(all(target_arch = "x86", target_feature = "sse2"))]
pub(crate) use std::arch::x86;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) use std::arch::x86_64 as x86;
