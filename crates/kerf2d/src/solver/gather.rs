//! SIMD gather and scatter: moves the rows of eight bodies between a table and the lanes.
//!
//! A bounds check for each row would cost as much as a kernel's arithmetic. So every table's length
//! is a power of two, and an offset is masked instead, which the compiler can prove is in range.

use fearless_simd::Simd;

use crate::math::lanes::{LANES, Quad, Wide, WideVec, each_lane, from_lanes, splat, to_lanes, wide_vec};

/// Where the rows of eight bodies begin, counted in numbers.
#[derive(Clone, Copy)]
pub(super) struct Offsets([u32; LANES]);

impl Offsets {
    /// `index` gives each lane's body, in its partition.
    #[inline(always)]
    pub(super) fn new(index: impl Fn(usize) -> u32) -> Self {
        Self(each_lane(
            #[inline(always)]
            |lane| 4 * index(lane),
        ))
    }

    #[inline(always)]
    fn range(&self, lane: usize, mask: u32) -> std::ops::Range<usize> {
        let start = (self.0[lane] & mask) as usize;
        start..start + 4
    }
}

#[inline(always)]
fn mask_for(table: &[Quad]) -> u32 {
    debug_assert!(table.len().is_power_of_two());
    (table.len() as u32).wrapping_sub(1).wrapping_mul(4)
}

#[inline(always)]
pub(super) fn gather<S: Simd>(simd: S, table: &[Quad], offsets: &Offsets) -> [Wide<S>; 4] {
    let mask = mask_for(table);
    let numbers = &table.as_flattened()[..mask as usize + 4];
    let rows = each_lane(
        #[inline(always)]
        |lane| numbers[offsets.range(lane, mask)].as_chunks().0[0],
    );
    to_lanes(simd, rows)
}

/// The velocities, or the small motions, of eight bodies.
#[derive(Clone, Copy)]
pub(super) struct Twist<S: Simd> {
    pub linear: WideVec<S>,
    pub angular: Wide<S>,
}

impl<S: Simd> Twist<S> {
    #[inline(always)]
    pub(super) fn gather(simd: S, table: &[Quad], offsets: &Offsets) -> Self {
        let [x, y, angular, _] = gather(simd, table, offsets);
        Self { linear: wide_vec(x, y), angular }
    }

    #[inline(always)]
    pub(super) fn scatter(self, table: &mut [Quad], offsets: &Offsets) {
        let (simd, mask) = (self.angular.simd, mask_for(table));
        let rows = from_lanes(simd, [self.linear.x, self.linear.y, self.angular, splat(simd, 0.0)]);
        let numbers = &mut table.as_flattened_mut()[..mask as usize + 4];
        each_lane(
            #[inline(always)]
            |lane| numbers[offsets.range(lane, mask)].as_chunks_mut().0[0] = rows[lane],
        );
    }
}
