//! What the broad phase finds.

use crate::state::WorldState;

/// Two bodies that could form a pair. The lower index is in the high half, so that a sort is one of integers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CandidatePair(u64);

impl CandidatePair {
    pub(super) fn new([a, b]: [u32; 2]) -> Self {
        Self(u64::from(a.min(b)) << 32 | u64::from(a.max(b)))
    }

    pub(super) fn may_collide(self, world: &WorldState) -> bool {
        let [a, b] = self.bodies();
        !world.pair_filter.forbids_contact(&world.bodies, &world.joints, a, b)
    }

    pub(super) fn bodies(self) -> [u32; 2] {
        [(self.0 >> 32) as u32, self.0 as u32]
    }
}
