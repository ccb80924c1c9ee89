//! The manifold of two parts, on its way to becoming a contact.

use glam::Vec2;

use crate::collision::{Manifold, PairSide};
use crate::math::Pose;
use crate::matter::{FixtureData, Part};
use crate::tolerances::Tolerances;

/// Two parts, and their manifold at some time within the step.
pub(super) struct PartManifold<'a> {
    pub indices: [u32; 2],
    pub parts: [&'a Part; 2],
    pub fixtures: [&'a FixtureData; 2],
    /// B's model frame in A's, at that time.
    pub pose: Pose,
    pub time: f32,
    pub manifold: Manifold,
}

impl PartManifold<'_> {
    /// The normal out of one side's part, in that part's frame.
    #[inline]
    pub(super) fn outward(&self, side: PairSide) -> Vec2 {
        match (side, self.manifold.reference) {
            (PairSide::A, PairSide::A) | (PairSide::B, PairSide::B) => self.manifold.normal,
            (PairSide::A, PairSide::B) => self.pose.rotation * -self.manifold.normal,
            (PairSide::B, PairSide::A) => self.pose.rotation.inverse() * -self.manifold.normal,
        }
    }

    /// Chains and one-way platforms block from one side only.
    #[inline]
    pub(super) fn is_on_solid_sides(&self, was_touching: bool, tolerances: &Tolerances) -> bool {
        [PairSide::A, PairSide::B].into_iter().all(|side| {
            let (part, fixture) = (self.parts[side as usize], self.fixtures[side as usize]);
            // What is on its way through a platform is not caught until it has cleared the top.
            let has_cleared = || was_touching || self.manifold.separation() > -tolerances.speculative;
            !part.is_one_sided(fixture.one_way)
                || part.blocks(fixture.one_way, self.outward(side), has_cleared)
        })
    }
}
