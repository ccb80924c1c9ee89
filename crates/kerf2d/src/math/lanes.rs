//! Eight numbers at a time, on whatever instruction set the token `S` stands for.
//!
//! Everything here is `#[inline(always)]`: a helper that is not inlined is compiled for the baseline
//! and silently runs several times slower.

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use std::arch::wasm32::v128;
use std::ops::{Add, Mul, Neg, Sub};

use fearless_simd::{Simd, f32x4, f32x8, mask32x8, prelude::*};

/// The same on every instruction set, so that batches, and therefore results, are too.
pub(crate) const LANES: usize = 8;

pub(crate) type Wide<S> = f32x8<S>;

/// Four numbers of one lane, which move to and from the lanes together.
pub(crate) type Quad = [f32; 4];

#[inline(always)]
pub(crate) fn splat<S: Simd>(simd: S, value: f32) -> Wide<S> {
    Wide::splat(simd, value)
}

/// Operations whose native forms differ between targets on signed zero. All targets follow x86 here.
pub(crate) trait Exact<S: Simd>: Sized {
    fn at_least(self, floor: impl SimdInto<Self, S>) -> Self;
    fn at_most(self, ceiling: impl SimdInto<Self, S>) -> Self;
    /// Clamped to `-limit..=limit`.
    fn within(self, limit: Self) -> Self;
    /// The reciprocal where it is positive, and zero elsewhere.
    fn inverse_or_zero(self) -> Self;
    /// As [`super::flushed`].
    fn flushed(self) -> Self;
}

impl<S: Simd> Exact<S> for Wide<S> {
    #[inline(always)]
    fn at_least(self, floor: impl SimdInto<Self, S>) -> Self {
        let floor = floor.simd_into(self.simd);
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        return by_halves(floor, self, |a, b| std::arch::wasm32::f32x4_pmax(a, b));
        #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
        if cfg!(target_feature = "sse2") { self.max(floor) } else { self.simd_gt(floor).select(self, floor) }
    }

    #[inline(always)]
    fn at_most(self, ceiling: impl SimdInto<Self, S>) -> Self {
        let ceiling = ceiling.simd_into(self.simd);
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        return by_halves(ceiling, self, |a, b| std::arch::wasm32::f32x4_pmin(a, b));
        #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
        if cfg!(target_feature = "sse2") {
            self.min(ceiling)
        } else {
            self.simd_lt(ceiling).select(self, ceiling)
        }
    }

    #[inline(always)]
    fn within(self, limit: Self) -> Self {
        self.at_least(-limit).at_most(limit)
    }

    #[inline(always)]
    fn inverse_or_zero(self) -> Self {
        self.simd_gt(f32::MIN_POSITIVE).select(splat(self.simd, 1.0) / self, splat(self.simd, 0.0))
    }

    #[inline(always)]
    fn flushed(self) -> Self {
        self.abs().simd_lt(super::NEGLIGIBLE).select(splat(self.simd, 0.0), self)
    }
}

/// For wasm's pseudo-minimum and maximum, which are x86's with the operands swapped. A comparison and a select do
/// not become them, and take four instructions for one.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[inline(always)]
fn by_halves<S: Simd>(a: Wide<S>, b: Wide<S>, operation: impl Fn(v128, v128) -> v128) -> Wide<S> {
    let ((a0, a1), (b0, b1)) = (a.split(), b.split());
    let low: f32x4<S> = operation(a0.into(), b0.into()).simd_into(a.simd);
    let high: f32x4<S> = operation(a1.into(), b1.into()).simd_into(a.simd);
    low.combine(high)
}

/// Eight plane vectors.
#[derive(Clone, Copy)]
pub(crate) struct WideVec<S: Simd> {
    pub x: Wide<S>,
    pub y: Wide<S>,
}

#[inline(always)]
pub(crate) fn wide_vec<S: Simd>(x: Wide<S>, y: Wide<S>) -> WideVec<S> {
    WideVec { x, y }
}

impl<S: Simd> WideVec<S> {
    #[inline(always)]
    pub(crate) fn zero(simd: S) -> Self {
        wide_vec(splat(simd, 0.0), splat(simd, 0.0))
    }

    #[inline(always)]
    pub(crate) fn select(mask: mask32x8<S>, yes: Self, no: Self) -> Self {
        wide_vec(mask.select(yes.x, no.x), mask.select(yes.y, no.y))
    }

    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        wide_vec(self.x.at_most(other.x), self.y.at_most(other.y))
    }

    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        wide_vec(self.x.at_least(other.x), self.y.at_least(other.y))
    }

    /// As [`super::Rotation::turned`].
    #[inline(always)]
    pub(crate) fn turned(self, angle: Wide<S>) -> Self {
        let turned = Self::from_angle(angle).rotate(self);
        Self::select(angle.simd_eq(0.0), self, turned * (splat(angle.simd, 1.5) - turned.dot(turned) * 0.5))
    }

    /// The cosine and sine of `angle`, by the same formula as [`super::Rotation::approximate`].
    #[inline(always)]
    pub(crate) fn from_angle(angle: Wide<S>) -> Self {
        let (cos, sin) = super::pose::cos_sin!(angle);
        wide_vec(cos, sin)
    }

    /// The angle from the x axis, from -π to π, to within 3e-7. It folds the vector to within π/8 of that
    /// axis, and takes a Padé form of the arctangent there.
    #[inline(always)]
    pub(crate) fn angle(self) -> Wide<S> {
        use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, SQRT_2};
        let (simd, x, y) = (self.x.simd, self.x.abs(), self.y.abs());
        let (rise, run) = (x.at_most(y), x.at_least(y));
        let is_diagonal = rise.simd_gt(run * (SQRT_2 - 1.0));
        let slope = is_diagonal.select(rise - run, rise) / is_diagonal.select(rise + run, run);
        let square = slope * slope;
        let shortfall = square * (square * 161.0 + 315.0) / ((square * 225.0 + 1050.0) * square + 945.0);
        let angle = slope - slope * shortfall;
        let angle = is_diagonal.select(angle + FRAC_PI_4, angle);
        let angle = y.simd_gt(x).select(splat(simd, FRAC_PI_2) - angle, angle);
        let angle = self.x.simd_lt(0.0).select(splat(simd, PI) - angle, angle);
        self.y.simd_lt(0.0).select(-angle, angle)
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> Wide<S> {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub(crate) fn cross(self, other: Self) -> Wide<S> {
        self.x * other.y - self.y * other.x
    }

    /// A quarter turn counter-clockwise.
    #[inline(always)]
    pub(crate) fn perp(self) -> Self {
        wide_vec(-self.y, self.x)
    }

    /// Turns `other` by the rotation whose cosine and sine this is.
    #[inline(always)]
    pub(crate) fn rotate(self, other: Self) -> Self {
        wide_vec(self.x * other.x - self.y * other.y, self.y * other.x + self.x * other.y)
    }

    /// Turns `other` back by the rotation whose cosine and sine this is.
    #[inline(always)]
    pub(crate) fn unrotate(self, other: Self) -> Self {
        wide_vec(self.dot(other), self.cross(other))
    }

    #[inline(always)]
    pub(crate) fn length(self) -> Wide<S> {
        self.dot(self).sqrt()
    }
}

impl<S: Simd> Add for WideVec<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        wide_vec(self.x + other.x, self.y + other.y)
    }
}

impl<S: Simd> Sub for WideVec<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        wide_vec(self.x - other.x, self.y - other.y)
    }
}

impl<S: Simd> Neg for WideVec<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        wide_vec(-self.x, -self.y)
    }
}

impl<S: Simd> Mul<Wide<S>> for WideVec<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: Wide<S>) -> Self {
        wide_vec(self.x * scale, self.y * scale)
    }
}

/// `[f(0), .., f(7)]`. Unlike `array::from_fn`, it is certain to be inlined.
#[inline(always)]
pub(crate) fn each_lane<T>(mut f: impl FnMut(usize) -> T) -> [T; LANES] {
    [f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)]
}

/// Transposes a quad for each lane into four wide numbers.
#[inline(always)]
pub(crate) fn to_lanes<S: Simd>(simd: S, quads: [Quad; LANES]) -> [Wide<S>; 4] {
    let [a, b, c, d, e, f, g, h] = each_lane(
        #[inline(always)]
        |lane| f32x4::load_array(simd, quads[lane]),
    );
    transpose_halves(simd, [a.combine(e), b.combine(f), c.combine(g), d.combine(h)])
}

/// The four wide numbers made of one quad from each lane's `$item`.
macro_rules! lanes_of {
    ($simd:expr, $items:expr, |$item:pat_param| $quad:expr) => {
        $crate::math::lanes::to_lanes(
            $simd,
            $crate::math::lanes::each_lane(
                #[inline(always)]
                |lane| {
                    let $item = $items[lane];
                    $quad
                },
            ),
        )
    };
}
pub(crate) use lanes_of;

/// The inverse of [`to_lanes`].
#[inline(always)]
pub(crate) fn from_lanes<S: Simd>(simd: S, wides: [Wide<S>; 4]) -> [Quad; LANES] {
    let [ae, bf, cg, dh] = transpose_halves(simd, wides);
    let [(a, e), (b, f), (c, g), (d, h)] = [ae.split(), bf.split(), cg.split(), dh.split()];
    let quads = [a, b, c, d, e, f, g, h];
    each_lane(
        #[inline(always)]
        |lane| quads[lane].to_array(),
    )
}

/// Transposes the 4 by 4 matrix in the low halves, and the one in the high halves.
#[inline(always)]
fn transpose_halves<S: Simd>(simd: S, [a, b, c, d]: [Wide<S>; 4]) -> [Wide<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (zip_halves(simd, a, c), zip_halves(simd, b, d));
    let ((x, y), (z, w)) = (zip_halves(simd, ac_low, bd_low), zip_halves(simd, ac_high, bd_high));
    [x, y, z, w]
}

/// Interleaves within each half.
#[inline(always)]
fn zip_halves<S: Simd>(simd: S, a: Wide<S>, b: Wide<S>) -> (Wide<S>, Wide<S>) {
    // AVX does both halves in one instruction, which the portable form below does not become.
    #[cfg(target_feature = "sse2")]
    if let Some(avx2) = simd.level().as_avx2() {
        let (low, high) = unpack(avx2, a.to_array(), b.to_array());
        return (Wide::load_array(simd, low), Wide::load_array(simd, high));
    }
    let ((a0, a1), (b0, b1)) = (simd.split_f32x8(a), simd.split_f32x8(b));
    (a0.zip_low(b0).combine(a1.zip_low(b1)), a0.zip_high(b0).combine(a1.zip_high(b1)))
}

#[cfg(target_feature = "sse2")]
fearless_simd::kernel!(
    #[inline(always)]
    fn unpack(avx2: Avx2, a: [f32; 8], b: [f32; 8]) -> ([f32; 8], [f32; 8]) {
        use super::x86::{_mm256_unpackhi_ps, _mm256_unpacklo_ps};
        let (a, b) = (f32x8::load_array(avx2, a).into(), f32x8::load_array(avx2, b).into());
        let low: f32x8<_> = _mm256_unpacklo_ps(a, b).simd_into(avx2);
        let high: f32x8<_> = _mm256_unpackhi_ps(a, b).simd_into(avx2);
        (low.to_array(), high.to_array())
    }
);

#[test]
fn the_angle_of_a_vector_is_right_all_round() {
    let simd = super::baseline().0;
    for step in -31_415..=31_415 {
        let (sin, cos) = libm::sincosf(step as f32 * 1e-4);
        let angle = wide_vec(splat(simd, cos), splat(simd, sin)).angle()[0];
        assert!((f64::from(angle) - libm::atan2(sin.into(), cos.into())).abs() < 3e-7, "{step}: {angle}");
    }
}
