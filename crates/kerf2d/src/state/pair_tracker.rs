//! Turns the pairs that a step found into begin and end events, by their difference from the last step's.

use super::events::{Event, Events};
use super::party::Party;
use crate::store::Scratch;

/// Two pairs are the same one if they have the same key.
#[derive(Debug, Default)]
pub(crate) struct PairTracker {
    /// As they were when they began, by ascending key.
    pub present: Vec<[Party; 2]>,
    /// Those of this step, in any order and with repeats.
    pub found: Scratch<Vec<[Party; 2]>>,
}

crate::store::clone_in_place!(PairTracker { present, found });

impl PairTracker {
    pub(crate) fn holds<K: Ord>(&self, parties: &[Party; 2], key: impl Fn(&[Party; 2]) -> K) -> bool {
        self.present.binary_search_by_key(&key(parties), &key).is_ok()
    }

    pub(crate) fn trim(&mut self) {
        self.present.shrink_to_fit();
        self.found = Scratch::default();
    }

    /// Makes those that were found the present ones.
    pub(crate) fn report<K: Ord>(
        &mut self,
        key: impl Fn(&[Party; 2]) -> K,
        [began, ended]: [fn([Party; 2]) -> Event; 2],
        events: &mut Events,
    ) {
        let (old, new) = (&mut self.present, &mut *self.found);
        new.sort_unstable_by_key(|parties| (key(parties), parties[1].fixture));
        new.dedup_by_key(|parties| key(parties));
        for parties in old.iter().filter(|parties| new.binary_search_by_key(&key(parties), &key).is_err()) {
            events.push(ended(*parties));
        }
        for parties in new.iter_mut() {
            match old.binary_search_by_key(&key(parties), &key) {
                Ok(same) => *parties = old[same],
                Err(_) => events.push(began(*parties)),
            }
        }
        std::mem::swap(old, new);
        new.clear();
    }
}
