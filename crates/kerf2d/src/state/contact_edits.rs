//! What the pre-solve hook has done in the present step.

use super::bodies::Bodies;
use crate::matter::FixtureData;
use crate::store::{BitSet, Scratch};

/// It holds nothing from one step to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct ContactEdits {
    /// Whether this step has a hook that is yet to be called.
    pub is_pending: bool,
    /// The pairs whose settling waits for it.
    pub unsettled: Scratch<BitSet>,
    /// The pairs that it has seen, and those that it is about to.
    pub shown: Scratch<BitSet>,
    pub due: Scratch<BitSet>,
    /// The whole bodies between which a contact is off, both ways round and in order.
    pub switched_off: Scratch<Vec<[u32; 2]>>,
}

impl ContactEdits {
    pub(crate) fn begin_step(&mut self, has_hook: bool) {
        self.is_pending = has_hook;
        self.switched_off.clear();
    }

    /// Whether continuous collision must let a fixture of a moving body into one of an obstacle.
    ///
    /// What lies behind an editable obstacle has no contact as yet, so one that is off opens all that are
    /// editable.
    #[inline]
    pub(crate) fn lets_pass(&self, bodies: &Bodies, pair: [u32; 2], [own, other]: [&FixtureData; 2]) -> bool {
        let wholes = || pair.map(|body| bodies.whole(body));
        match (own.has_editable_contacts, other.has_editable_contacts) {
            (_, true) => self.switched_off.binary_search_by_key(&wholes()[0], |off| off[0]).is_ok(),
            (true, false) => self.switched_off.binary_search(&wholes()).is_ok(),
            (false, false) => false,
        }
    }
}
