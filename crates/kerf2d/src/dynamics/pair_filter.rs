//! The user's own rule for which bodies collide.

use std::fmt;
use std::sync::Arc;

use super::{Bodies, Dynamics};

type Rule = Arc<dyn Fn(u64, u64) -> bool + Send + Sync>;

/// It sees only user data, so its answer for a pair changes only when that is edited.
#[derive(Clone, Default)]
pub(crate) struct PairFilter(pub Option<Rule>);

impl PairFilter {
    #[inline]
    pub(crate) fn forbids(&self, bodies: &Bodies, pair: [u32; 2]) -> bool {
        self.0.as_ref().is_some_and(|collides| {
            let [a, b] = pair.map(|body| bodies.traits[bodies.whole(body) as usize].user_data);
            !collides(a.min(b), a.max(b))
        })
    }
}

impl fmt::Debug for PairFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PairFilter").field(&self.0.is_some()).finish()
    }
}

impl Dynamics {
    /// Whether a joint or the user's rule keeps two bodies from colliding.
    pub(crate) fn forbids_contact(&self, a: u32, b: u32) -> bool {
        self.joints.forbid_contact(a, b) || self.pair_filter.forbids(&self.bodies, [a, b])
    }

    /// A first filter that forbids no present pair changes nothing, so a loaded world can be given its
    /// filter again and still go on bit for bit.
    pub(crate) fn set_pair_filter(&mut self, filter: PairFilter) {
        let may_allow_more = std::mem::replace(&mut self.pair_filter, filter).0.is_some();
        for body in self.bodies.slots.live().clone().iter() {
            self.drop_forbidden_pairs(body);
            if may_allow_more {
                self.seek_pairs(body);
            }
        }
    }

    pub(crate) fn set_user_data(&mut self, body: u32, user_data: u64) {
        let old = std::mem::replace(&mut self.bodies.traits[body as usize].user_data, user_data);
        if old != user_data && self.pair_filter.0.is_some() {
            self.drop_forbidden_pairs(body);
            self.disturb_around(body);
            self.seek_pairs(body);
        }
    }

    fn drop_forbidden_pairs(&mut self, body: u32) {
        for index in self.pairs.neighbours.sorted_ties(body) {
            let pair = self.pairs.pairs[index as usize].bodies;
            if self.pair_filter.forbids(&self.bodies, pair) {
                pair.into_iter().for_each(|body| self.wake(body));
                self.remove_pair(index);
            }
        }
    }
}
