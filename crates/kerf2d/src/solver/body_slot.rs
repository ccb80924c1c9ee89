//! Where the plan puts each body.

/// The index of a body that the solver does not move. As the greatest number, it lets lookups be branchless.
pub(super) const NO_INDEX: u32 = u32::MAX;

/// In a localised constraint, this is added to the world's index of a body that the solver does not move.
pub(super) const FIXED: u32 = 1 << 31;

/// Where the plan puts a body. It is all `NO_INDEX` for those that the solver does not move.
#[derive(Clone, Copy)]
pub(super) struct BodySlot {
    pub partition: u32,
    pub index: u32,
}

pub(super) const NO_SLOT: BodySlot = BodySlot { partition: NO_INDEX, index: NO_INDEX };
