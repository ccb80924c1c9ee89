//! The test for contact recycling: each pair's relative pose and a bound on its motion, eight pairs at a
//! time.

use fearless_simd::{Simd, prelude::*};
use glam::vec2;

use crate::math::lanes::{Exact, LANES, Wide, each_lane, lanes_of, wide_vec};
use crate::math::{Pose, Rotation, wide};
use crate::state::{MotionState, Pair, WideMotion};
use crate::store::{BLOCK, prefetch_start_of_row};

/// Body B as seen from body A.
#[derive(Clone, Copy)]
pub(super) struct RelativeMotion {
    /// B's centre and rotation.
    pub pose: Pose,
    /// The most that a gap between the two can close in the coming step.
    pub motion: f32,
}

/// The relative motions of a block of 64 pairs.
#[derive(Default)]
pub(super) struct RelativeMotions([[[f32; LANES]; 5]; 64 / LANES]);

impl RelativeMotions {
    /// Measures the `members` of a block. Returns those that will have used up their recycling distance.
    pub(super) fn measure<S: Simd>(
        &mut self,
        simd: S,
        pairs: &[Pair],
        members: u64,
        motions: &[MotionState],
        dt: f32,
    ) -> u64 {
        wide!(simd, {
            let mut stale = 0;
            for (group, (pairs, kept)) in pairs.chunks(LANES).zip(&mut self.0).enumerate() {
                if (members >> (LANES * group)) as u8 != 0 {
                    (0..LANES).step_by(2).for_each(|lane| prefetch_start_of_row(pairs, BLOCK + lane));
                    let pairs = each_lane(
                        #[inline(always)]
                        |lane| pairs.get(lane).unwrap_or(&pairs[0]),
                    );
                    stale |= measure(simd, pairs, motions, dt, kept) << (LANES * group);
                }
            }
            stale & members
        })
    }

    #[inline]
    pub(super) fn get(&self, row: usize) -> RelativeMotion {
        let (numbers, lane) = (&self.0[row / LANES], row % LANES);
        let vector = |first: usize| vec2(numbers[first][lane], numbers[first + 1][lane]);
        RelativeMotion {
            pose: Pose { position: vector(0), rotation: Rotation(vector(2)) },
            motion: numbers[4][lane],
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, pairs: [&Pair; LANES], side: usize, motions: &[MotionState]) -> WideMotion<S> {
    let motions = each_lane(
        #[inline(always)]
        |lane| &motions[pairs[lane].bodies[side] as usize],
    );
    WideMotion::load(simd, motions)
}

#[inline(always)]
fn measure<S: Simd>(
    simd: S,
    pairs: [&Pair; LANES],
    motions: &[MotionState],
    dt: f32,
    kept: &mut [[f32; LANES]; 5],
) -> u64 {
    let (a, b) = (load(simd, pairs, 0, motions), load(simd, pairs, 1, motions));
    let (offset, velocity) = (b.center - a.center, b.velocity - a.velocity);
    let in_world = velocity.length() + a.spin.abs() * a.reach + b.spin.abs() * b.reach;
    let from_a = (velocity - offset.perp() * a.spin).length() + (b.spin - a.spin).abs() * b.reach;
    let motion = in_world.at_most(from_a) * dt;
    let (position, rotation) = (a.rotation.unrotate(offset), a.rotation.unrotate(b.rotation));
    *kept = [
        position.x.to_array(),
        position.y.to_array(),
        rotation.x.to_array(),
        rotation.y.to_array(),
        motion.to_array(),
    ];

    let [x, y, cos, sin] = lanes_of!(simd, pairs, |p| [
        p.relative_pose.position.x,
        p.relative_pose.position.y,
        p.relative_pose.rotation.0.x,
        p.relative_pose.rotation.0.y
    ]);
    let drift = (position - wide_vec(x, y)).length() + (rotation - wide_vec(cos, sin)).length() * b.reach;
    let recycling_distances = each_lane(
        #[inline(always)]
        |lane| pairs[lane].recycling_distance,
    );
    (!(drift + motion).simd_lt(Wide::load_array(simd, recycling_distances))).to_bitmask()
}
