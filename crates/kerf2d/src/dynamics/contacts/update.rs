//! The stages that make, collide and drop pairs.

use super::approach::{Approach, Approaches};
use super::meeting::{Meeting, Surroundings};
use super::{Contact, ContactBlock, Pair};
use crate::dynamics::{BodyKind, Dynamics, Motion, SubstepNeed};
use crate::math::with_token;
use crate::store::{Block, Threads, bits, prefetch};

/// Bodies that are sunk into each other form no pair once both have this many, so that thousands
/// spawned at one point cost thousands of contacts and not millions.
const CROWD: usize = 24;

/// One thread's working memory for [`Dynamics::collide`].
#[derive(Default)]
pub(super) struct Found {
    approaches: Approaches,
    contacts: Vec<Contact>,
}

impl Dynamics {
    pub(crate) fn find_pairs(&mut self, threads: Threads) {
        let mut candidates = std::mem::take(&mut *self.pairs.candidates);
        let (neighbours, joints) = (&self.pairs.neighbours, &self.joints);
        let (broad_phase, bodies) = (&mut self.broad_phase, &self.bodies);
        broad_phase.find_pairs(bodies, self.settings.simd.level(), threads, neighbours, &mut candidates);
        candidates.retain(|&candidate| {
            let (a, b) = ((candidate >> 32) as u32, candidate as u32);
            !joints.forbid_contact(a, b) && !self.pair_filter.forbids(bodies, [a, b])
        });

        self.queue.clear();
        for &candidate in &candidates {
            let (a, b) = ((candidate >> 32) as u32, candidate as u32);
            let (first, second) = (&self.bodies.motions[a as usize], &self.bodies.motions[b as usize]);
            let is_crowded = |body| self.pairs.neighbours.of(body).len() >= CROWD;
            if is_crowded(a) && is_crowded(b) && are_sunk(first, second) {
                if self.queue.last() != Some(&a) {
                    self.queue.push(a);
                }
                continue;
            }
            let size =
                |motion: &Motion| if motion.kind == BodyKind::Static { f32::MAX } else { motion.reach };
            let is_skinned = self.bodies.is_shell(a) || self.bodies.is_shell(b);
            self.pairs.insert(if size(second) > size(first) { [b, a] } else { [a, b] }, is_skinned);
        }
        *self.pairs.candidates = candidates;
    }

    /// Follows [`Self::find_pairs`], which leaves the bodies that were too crowded in the queue.
    pub(crate) fn collide(&mut self, threads: Threads) {
        let around = Surroundings {
            bodies: &self.bodies,
            broad_phase: &self.broad_phase,
            joints: &self.joints,
            pair_filter: &self.pair_filter,
            tolerances: &self.tolerances,
            dt: self.dt,
            substeps: self.settings.substeps,
        };
        let pairs = &mut self.pairs;
        let tables = (&mut pairs.pairs[..], &mut pairs.contacts.blocks[..]);
        let mut flagged = std::mem::take(&mut *self.flagged);
        let level = self.settings.simd.level();
        threads.each_block::<1, _, _, _>(
            &pairs.active,
            tables,
            &mut flagged,
            &pairs.found,
            |block, Found { approaches, contacts }| {
                let (Block { members, a: pairs, b, .. }, motions) = (block, &around.bodies.motions);
                let stale = with_token!(level, |simd, _| approaches
                    .measure(simd, pairs, members, motions, around.dt));
                for row in bits(stale).map(|row| row as usize) {
                    b[0].of(row).first().into_iter().for_each(prefetch);
                    for body in pairs[row].bodies.map(|body| body as usize) {
                        prefetch(&*around.bodies.solids[body]);
                        if !pairs[row].has_contacts() {
                            prefetch(&around.broad_phase.proxies[body].near);
                        }
                    }
                }
                bits(stale).map(|row| row as usize).fold(0, |flags, row| {
                    let flag = update_pair(
                        &around,
                        approaches.get(row),
                        &mut pairs[row],
                        (&mut b[0], row),
                        contacts,
                    );
                    flags | u64::from(flag) << row
                })
            },
        );

        self.broad_phase.moved.clear();
        for &crowded in self.queue.iter() {
            self.broad_phase.moved.insert(crowded);
        }
        flagged.iter().for_each(|index| self.settle_pair(index));
        *self.flagged = flagged;
    }

    /// Ends the pair's contact, if it has one, and forgets it.
    pub(crate) fn remove_pair(&mut self, index: u32) {
        self.end_contact(index);
        self.pairs.remove(index);
    }

    /// Acts on a pair's fresh contacts: ends what no longer touches, wakes what is touched, and asks for substeps.
    pub(crate) fn settle_pair(&mut self, index: u32) {
        let pair = self.pairs.pairs[index as usize];
        if pair.is_expired {
            return self.remove_pair(index);
        } else if self.contact_edits.is_pending && super::editing::is_editable(self, index) {
            // A contact that is switched off must wake nothing.
            self.contact_edits.unsettled.insert(index);
            return;
        }
        if !pair.is_close {
            self.end_contact(index);
        }
        if !pair.bodies.iter().any(|&body| self.bodies.awake.contains(body)) {
            self.pairs.active.remove(index);
        } else if pair.has_contacts() {
            let motions = pair.bodies.map(|body| &self.bodies.motions[body as usize]);
            self.ask_for_substeps(
                pair.bodies,
                need_of_blows(self.pairs.contacts.of(index), motions, self.dt),
            );
            for body in pair.bodies {
                if self.bodies.motions[body as usize].is_dynamic() {
                    self.rouse(body);
                }
            }
        }
    }
}

#[inline]
fn need_of_blows(contacts: &[Contact], motions: [&Motion; 2], dt: f32) -> SubstepNeed {
    contacts.iter().map(|contact| SubstepNeed::for_blow(contact, motions, dt)).max().unwrap_or_default()
}

fn are_sunk(a: &Motion, b: &Motion) -> bool {
    a.is_dynamic() && b.is_dynamic() && a.center.distance(b.center) < 0.9 * (a.inner_radius + b.inner_radius)
}

/// Finds a pair's contacts afresh. Returns whether it needs [`Dynamics::settle_pair`].
#[inline]
fn update_pair(
    around: &Surroundings,
    approach: Approach,
    pair: &mut Pair,
    (block, row): (&mut ContactBlock, usize),
    found: &mut Vec<Contact>,
) -> bool {
    let [a, b] = pair.bodies;
    let motions = [&around.bodies.motions[a as usize], &around.bodies.motions[b as usize]];
    if !pair.has_contacts() {
        pair.is_expired =
            !around.broad_phase.may_touch(around.bodies, pair.bodies, around.tolerances.bounds_margin);
        if pair.is_expired {
            return true;
        }
    }

    let meeting = Meeting::new(around, pair.bodies, motions, approach);
    (pair.seen, pair.allowance) = (approach.seen, meeting.refresh(block, row, found));
    let contacts = block.of(row);
    pair.describe(contacts);
    let speculative = around.tolerances.speculative;
    pair.is_close = contacts.iter().flat_map(Contact::points).any(|point| point.separation <= speculative);

    let awake = [a, b].map(|body| around.bodies.awake.contains(body));
    let is_sleeper = |side: usize| !awake[side] && motions[side].is_dynamic();
    (pair.is_touching && !pair.is_close)
        || awake == [false; 2]
        || (pair.has_contacts() && (is_sleeper(0) || is_sleeper(1)))
        || need_of_blows(contacts, motions, around.dt).count() > around.substeps.max(motions[1].need.count())
}
