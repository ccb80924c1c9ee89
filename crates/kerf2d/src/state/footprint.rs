//! When a world gives memory back.
//!
//! Tables and working memory keep their size from step to step, so that a steady step allocates nothing. Once
//! the world has shrunk to a fraction of its peak, all are cut to size. The removals have paid for that work.

use super::world_state::WorldState;
use crate::store::is_oversized;

/// The peaks since memory was last given back. No result depends on them.
#[derive(Default)]
pub(crate) struct Footprint {
    /// Bodies, joints, pairs, contacts and events.
    items: usize,
    /// The rows of the tables that handles index. One that is in use holds all those below it.
    rows: usize,
}

impl Footprint {
    /// Raises the peaks to the world's present size, and returns that.
    pub(crate) fn note(&mut self, world: &WorldState) -> Self {
        let WorldState { bodies, joints, pairs, events, .. } = world;
        let items = bodies.slots.len() + joints.slots.len() + pairs.slots.len() + pairs.contacts.count();
        let now = Self { items: items + events.shown.len(), rows: bodies.slots.end() + joints.slots.end() };
        self.items = self.items.max(now.items);
        self.rows = self.rows.max(bodies.motions.len() + joints.rows.len());
        now
    }

    /// Whether it is time to give memory back. If so, the peaks start anew.
    pub(crate) fn has_shrunk(&mut self, world: &WorldState) -> bool {
        let now = self.note(world);
        let has_shrunk = is_oversized(self.items, now.items) || is_oversized(self.rows, now.rows);
        if has_shrunk {
            *self = now;
        }
        has_shrunk
    }
}
