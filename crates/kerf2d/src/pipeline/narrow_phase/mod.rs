//! The narrow phase: finds afresh the contacts of each pair whose bodies have moved too far for its old ones.

mod body_pair;
mod relative_motion;
mod seams;

pub(crate) use body_pair::NarrowPhaseContext;

use fearless_simd::Level;

use crate::math::with_token;
use crate::state::{Contact, ContactBlock, Pair, Pairs, need_of_blows};
use crate::store::{BitSet, Block, Pool, Threads, bits, prefetch};
use body_pair::PairCollider;
use relative_motion::{RelativeMotion, RelativeMotions};

/// The pairs whose new contacts call for an event, for waking or for substeps.
#[derive(Default)]
pub(crate) struct ChangedPairs(pub BitSet);

/// The working memory of the narrow phase, for each thread.
#[derive(Default)]
pub(crate) struct NarrowPhase {
    scratch: Pool<(RelativeMotions, Vec<Contact>)>,
}

impl NarrowPhase {
    pub(crate) fn collide(
        &self,
        context: &NarrowPhaseContext,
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
            |block, (relatives, contacts)| {
                let (Block { members, a: pairs, b, .. }, motions) = (block, &context.bodies.motions);
                let stale = with_token!(level, |simd, _| relatives
                    .measure(simd, pairs, members, motions, context.dt));
                for row in bits(stale).map(|row| row as usize) {
                    b[0].of(row).first().into_iter().for_each(prefetch);
                    for body in pairs[row].bodies.map(|body| body as usize) {
                        prefetch(&*context.bodies.solids[body]);
                        if !pairs[row].has_contacts() {
                            prefetch(&context.broad_phase.proxies[body].near);
                        }
                    }
                }
                bits(stale).map(|row| row as usize).fold(0, |flags, row| {
                    let flag =
                        update_pair(context, relatives.get(row), &mut pairs[row], (&mut b[0], row), contacts);
                    flags | u64::from(flag) << row
                })
            },
        );
    }
}

/// Finds a pair's contacts afresh. Returns whether it is one of the [`ChangedPairs`].
#[inline]
fn update_pair(
    context: &NarrowPhaseContext,
    relative: RelativeMotion,
    pair: &mut Pair,
    (block, row): (&mut ContactBlock, usize),
    found: &mut Vec<Contact>,
) -> bool {
    let [a, b] = pair.bodies;
    let motions = [&context.bodies.motions[a as usize], &context.bodies.motions[b as usize]];
    if !pair.has_contacts() {
        pair.is_expired =
            !context.broad_phase.may_touch(context.bodies, pair.bodies, context.tolerances.bounds_margin);
        if pair.is_expired {
            return true;
        }
    }

    let collider = PairCollider::new(context, pair.bodies, motions, relative);
    (pair.seen, pair.recycling_distance) = (relative.seen, collider.refresh(block, row, found));
    let contacts = block.of(row);
    pair.describe(contacts);
    let speculative = context.tolerances.speculative;
    pair.is_close = contacts.iter().flat_map(Contact::points).any(|point| point.separation <= speculative);

    let awake = [a, b].map(|body| context.bodies.awake.contains(body));
    let is_sleeper = |side: usize| !awake[side] && motions[side].is_dynamic();
    (pair.is_touching && !pair.is_close)
        || awake == [false; 2]
        || (pair.has_contacts() && (is_sleeper(0) || is_sleeper(1)))
        || need_of_blows(contacts, motions, context.dt).count()
            > context.substeps.max(motions[1].need.count())
}
