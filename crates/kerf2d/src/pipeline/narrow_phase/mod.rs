//! The narrow phase: finds afresh the contacts of each pair whose bodies have moved too far for its old ones.

mod body_pair;
mod relative_motion;
mod seams;

pub(crate) use body_pair::Surroundings;

use fearless_simd::Level;

use crate::math::with_token;
use crate::state::{Contact, ContactBlock, Pair, Pairs, need_of_blows};
use crate::store::{BitSet, Block, Pool, Threads, bits, prefetch};
use body_pair::Meeting;
use relative_motion::{Approach, Approaches};

/// The pairs whose new contacts call for an event, for waking or for substeps.
#[derive(Default)]
pub(crate) struct ChangedPairs(pub BitSet);

/// The working memory of the narrow phase, for each thread.
#[derive(Default)]
pub(crate) struct NarrowPhase {
    scratch: Pool<(Approaches, Vec<Contact>)>,
}

impl NarrowPhase {
    pub(crate) fn collide(
        &self,
        around: &Surroundings,
        pairs: &mut Pairs,
        changed: &mut ChangedPairs,
        level: Level,
        threads: Threads,
    ) {
        let tables = (&mut pairs.pairs[..], &mut pairs.contacts.blocks[..]);
        threads.each_block::<1, _, _, _>(
            &pairs.active,
            tables,
            &mut changed.0,
            &self.scratch,
            |block, (approaches, contacts)| {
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
                    let flag =
                        update_pair(around, approaches.get(row), &mut pairs[row], (&mut b[0], row), contacts);
                    flags | u64::from(flag) << row
                })
            },
        );
    }
}

/// Finds a pair's contacts afresh. Returns whether it is one of the [`ChangedPairs`].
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
