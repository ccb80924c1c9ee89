//! The narrow phase, with persistent contacts.
//!
//! A pair keeps its contacts until its relative motion uses up its *recycling distance* (`relative_motion`).
//! Then its parts are collided by SAT with clipping (`body_pair`), speculative contacts are confirmed by a
//! sweep (`speculative`), and ghost contacts at internal edges are removed (`seams`).

mod body_pair;
mod collider;
mod part_manifold;
mod relative_motion;
mod seams;
mod speculative;

pub(crate) use collider::NarrowPhaseContext;

use fearless_simd::Level;

use crate::math::with_token;
use crate::state::{Contact, ContactBlock, Pair, Pairs, substeps_for_impacts};
use crate::store::{BitSet, Block, Pool, Threads, bits, prefetch, prefetch_start_of_row};
use collider::PairCollider;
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
            |block, (relative_motions, contacts)| {
                let (Block { members, a: pairs, b, .. }, motions) = (block, &context.bodies.motions);
                b[0].prefetch_places();
                let stale = with_token!(level, |simd, _| relative_motions
                    .measure(simd, pairs, members, motions, context.dt));
                for row in bits(stale).map(|row| row as usize) {
                    b[0].of(row).first().into_iter().for_each(prefetch);
                    for body in pairs[row].bodies {
                        context.bodies.solids[body as usize].prefetch();
                        prefetch_start_of_row(&context.broad_phase.proxies, body);
                    }
                }
                let mut later = bits(stale).skip(2);
                bits(stale).map(|row| row as usize).fold(0, |flags, row| {
                    for body in later.next().into_iter().flat_map(|later| pairs[later as usize].bodies) {
                        context.bodies.solids[body as usize].prefetch_behind_pointers();
                    }
                    let flag = update_pair(
                        context,
                        relative_motions.get(row),
                        &mut pairs[row],
                        (&mut b[0], row),
                        contacts,
                    );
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
    (pair.relative_pose, pair.recycling_distance) = (relative.pose, collider.refresh(block, row, found));
    let contacts = block.of(row);
    pair.describe(contacts);
    let speculative = context.tolerances.speculative;
    pair.is_close = contacts.iter().flat_map(Contact::points).any(|point| point.separation <= speculative);

    let awake = [a, b].map(|body| context.bodies.awake.contains(body));
    let is_sleeper = |side: usize| !awake[side] && motions[side].is_dynamic();
    (pair.is_touching && !pair.is_close)
        || awake == [false; 2]
        || (pair.has_contacts() && (is_sleeper(0) || is_sleeper(1)))
        || substeps_for_impacts(contacts, motions, context.dt).count()
            > context.substeps.max(motions[1].need.count())
}
