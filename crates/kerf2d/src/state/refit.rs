//! Fits the boxes of proxies to their bodies' motion, eight at a time.

use fearless_simd::{Simd, prelude::*};
use glam::vec2;

use super::bodies::{BodyKind, MotionState, WideMotion};
use super::proxy::Proxy;
use crate::math::lanes::{Exact, LANES, Quad, Wide, splat};
use crate::math::wide_aabb::WideAabb;
use crate::math::{Aabb, baseline};
use crate::tolerances::Tolerances;

/// A slow body's box looks this many steps ahead.
const LOOK_AHEAD: f32 = 2.0;

/// The new boxes of eight proxies, for the coming step.
pub(crate) struct Refit {
    near: [Quad; LANES],
    fat: [Quad; LANES],
    travel: [[f32; LANES]; 2],
    /// A bit for each lane.
    are_fast: u64,
    are_outgrown: u64,
}

impl Refit {
    /// `outer_radius` is the distance from each centre to the farthest point.
    #[inline(always)]
    pub(crate) fn new<S: Simd>(
        proxies: [&Proxy; LANES],
        motion: &WideMotion<S>,
        outer_radius: Wide<S>,
        dt: f32,
        tolerances: &Tolerances,
    ) -> Self {
        let simd = outer_radius.simd;
        let swing = (motion.spin.abs() * dt).at_most(2.0) * motion.reach;
        let near = WideAabb::load(simd, |lane| proxies[lane].local_bounds)
            .placed(motion.center, motion.rotation)
            .intersection(WideAabb::point(motion.center).grown(outer_radius))
            .grown(swing + 0.5 * tolerances.speculative);
        let travel = motion.velocity * splat(simd, dt);
        let is_fast = travel.x.abs().at_least(travel.y.abs()).simd_gt(tolerances.fast_travel);
        let needed = near.swept(travel);
        let margin = (outer_radius * 0.25).at_most(tolerances.bounds_margin);
        let roomy = near.swept(travel * splat(simd, LOOK_AHEAD)).grown(margin);
        let is_held = WideAabb::load(simd, |lane| proxies[lane].fat).contains(needed);
        let were_fast = proxies.iter().rfold(0, |all, proxy| all << 1 | u64::from(proxy.is_fast));
        Self {
            near: near.to_quads(),
            fat: WideAabb::select(is_fast, needed, roomy).to_quads(),
            travel: [travel.x.to_array(), travel.y.to_array()],
            are_fast: is_fast.to_bitmask(),
            are_outgrown: (is_fast | !is_held).to_bitmask() | were_fast,
        }
    }

    /// Returns whether the body has a new fat box, and so has to look for new pairs.
    #[inline(always)]
    pub(crate) fn store(&self, lane: usize, proxy: &mut Proxy) -> bool {
        if !proxy.is_listed {
            return false;
        }
        let aabb = |[left, bottom, right, top]: Quad| Aabb { min: vec2(left, bottom), max: vec2(right, top) };
        let is_outgrown = self.are_outgrown >> lane & 1 != 0;
        proxy.near = aabb(self.near[lane]);
        proxy.fat = *std::hint::select_unpredictable(is_outgrown, &aabb(self.fat[lane]), &proxy.fat);
        proxy.travel = vec2(self.travel[0][lane], self.travel[1][lane]);
        proxy.is_fast = self.are_fast >> lane & 1 != 0;
        is_outgrown
    }
}

impl Proxy {
    /// A [`Refit`] of one proxy. Returns whether the body has to look for new pairs.
    pub(crate) fn refit(&mut self, motion: &MotionState, dt: f32, tolerances: &Tolerances) -> bool {
        let simd = baseline().0;
        // A static body's size is not measured.
        let outer_radius = if self.kind == BodyKind::Static { f32::INFINITY } else { motion.outer_radius };
        let motion = WideMotion::load(simd, [motion; LANES]);
        let refit = Refit::new([&*self; LANES], &motion, splat(simd, outer_radius), dt, tolerances);
        refit.store(0, self)
    }
}
