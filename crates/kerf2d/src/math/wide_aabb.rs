//! Eight axis-aligned boxes in SIMD lanes. The methods are those of [`Aabb`].

use fearless_simd::{Simd, mask32x8, prelude::*};

use super::Aabb;
use super::lanes::{LANES, Quad, Wide, WideVec, each_lane, from_lanes, splat, to_lanes, wide_vec};

#[derive(Clone, Copy)]
pub(crate) struct WideAabb<S: Simd> {
    min: WideVec<S>,
    max: WideVec<S>,
}

impl<S: Simd> WideAabb<S> {
    #[inline(always)]
    pub(crate) fn load(simd: S, box_of: impl Fn(usize) -> Aabb) -> Self {
        let quads = each_lane(
            #[inline(always)]
            |lane| {
                let Aabb { min, max } = box_of(lane);
                [min.x, min.y, max.x, max.y]
            },
        );
        let [left, bottom, right, top] = to_lanes(simd, quads);
        Self { min: wide_vec(left, bottom), max: wide_vec(right, top) }
    }

    /// The left, bottom, right and top of each.
    #[inline(always)]
    pub(crate) fn to_quads(self) -> [Quad; LANES] {
        from_lanes(self.min.x.simd, [self.min.x, self.min.y, self.max.x, self.max.y])
    }

    #[inline(always)]
    pub(crate) fn point(point: WideVec<S>) -> Self {
        Self { min: point, max: point }
    }

    #[inline(always)]
    pub(crate) fn select(mask: mask32x8<S>, yes: Self, no: Self) -> Self {
        Self { min: WideVec::select(mask, yes.min, no.min), max: WideVec::select(mask, yes.max, no.max) }
    }

    #[inline(always)]
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline(always)]
    pub(crate) fn grown(self, margin: Wide<S>) -> Self {
        Self { min: self.min - wide_vec(margin, margin), max: self.max + wide_vec(margin, margin) }
    }

    #[inline(always)]
    pub(crate) fn contains(self, other: Self) -> mask32x8<S> {
        (self.min.x.simd_le(other.min.x) & other.max.x.simd_le(self.max.x))
            & (self.min.y.simd_le(other.min.y) & other.max.y.simd_le(self.max.y))
    }

    #[inline(always)]
    pub(crate) fn swept(self, travel: WideVec<S>) -> Self {
        Self { min: self.min.min(self.min + travel), max: self.max.max(self.max + travel) }
    }

    #[inline(always)]
    pub(crate) fn placed(self, position: WideVec<S>, rotation: WideVec<S>) -> Self {
        let (one_half, cos, sin) = (splat(position.x.simd, 0.5), rotation.x.abs(), rotation.y.abs());
        let half = (self.max - self.min) * one_half;
        let turned = wide_vec(cos * half.x + sin * half.y, sin * half.x + cos * half.y);
        let center = rotation.rotate((self.min + self.max) * one_half) + position;
        Self { min: center - turned, max: center + turned }
    }
}
