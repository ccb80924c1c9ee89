//! The broad phase: queries the dynamic AABB trees with each fat box that has moved, to find new pairs.

use super::candidate_pair::CandidatePair;
use super::crowd::{Crowd, is_crowded};
use super::pair_search::PairSearch;
use crate::geometry::PackScratch;
use crate::math::{wide, with_token};
use crate::state::{Bodies, BodyKind, BroadPhase, Layer, MotionState, Pairs, WorldState};
use crate::store::{BitSet, Pool, Threads, prefetch_start_of_row};
use crate::tolerances::Tolerances;

/// Fits the boxes of the awake bodies to a step of `dt`, if that is much longer than the `forecast` one.
pub(crate) fn refit_for_step(
    bodies: &Bodies,
    broad_phase: &mut BroadPhase,
    tolerances: &Tolerances,
    dt: f32,
    forecast: f32,
) {
    if dt > 1.25 * forecast {
        for body in bodies.awake.iter() {
            if broad_phase.proxies[body as usize].refit(&bodies.motions[body as usize], dt, tolerances) {
                broad_phase.follow(body);
            }
        }
    }
}

/// The working memory of the broad phase.
#[derive(Default)]
pub(crate) struct PairFinder {
    moved_leaves: [BitSet; 3],
    leaves: Vec<(Layer, u32)>,
    searches: Pool<(PairSearch, Vec<CandidatePair>)>,
    packing: PackScratch,
    candidates: Vec<CandidatePair>,
    crowd: Crowd,
}

impl PairFinder {
    /// The pairs that moved bodies could form and the world lacks, ascending. Only crowded bodies count as
    /// moved afterwards.
    pub(crate) fn find(&mut self, world: &mut WorldState, threads: Threads) -> &[CandidatePair] {
        world.broad_phase.pack_worn_trees(&mut self.packing);
        self.search(world, threads);
        self.candidates.clear();
        for (search, found) in self.searches.iter_mut() {
            self.candidates.append(found);
            search.crowded.drain(..).for_each(|body| _ = self.crowd.members.insert(body));
        }
        let found = self.candidates.len();
        self.crowd.pair_up(world, &mut self.candidates);
        self.candidates.extract_if(found.., |pair| !pair.may_collide(world)).for_each(drop);
        self.candidates.sort_unstable();
        self.candidates.dedup();
        &self.candidates
    }

    fn search(&mut self, world: &WorldState, threads: Threads) {
        let WorldState { bodies, broad_phase, pairs, settings, .. } = world;
        let level = settings.simd.level();
        self.list_moved_leaves(bodies, broad_phase);
        threads.each_with(&self.leaves, &self.searches, |index, &(layer, leaf), (search, found)| {
            let (leaf, known) = (broad_phase.tree(layer).leaf(leaf), &pairs.neighbours);
            if let Some(&(layer, next)) = self.leaves.get(index + 1) {
                for (body, _) in broad_phase.tree(layer).leaf(next).entries() {
                    known.prefetch(body);
                    prefetch_start_of_row(&broad_phase.proxies, body);
                }
            }
            let area = with_token!(level, |simd, _| wide!(
                simd,
                search.search_from(simd, leaf, broad_phase, known, &|body| is_crowded(world, body))
            ));
            // The box of a room or of terrain holds everything, so the whole leaf is tried against its parts
            // first.
            let mut latest = (u32::MAX, true);
            let may_touch = |&[body, other]: &[u32; 2]| {
                if broad_phase.proxies[other as usize].kind != BodyKind::Static {
                    return broad_phase.may_touch(bodies, [body, other], 0.0);
                } else if latest.0 != other {
                    let area = area.placed(bodies.motions[other as usize].pose().inverse());
                    latest = (other, bodies.solids[other as usize].any(area, |_, _| true));
                }
                latest.1 && broad_phase.may_touch(bodies, [body, other], 0.0)
            };
            let candidates = search.overlapping.drain(..).filter(may_touch).map(CandidatePair::new);
            found.extend(candidates.filter(|pair| pair.may_collide(world)));
        });
    }

    fn list_moved_leaves(&mut self, bodies: &Bodies, broad_phase: &BroadPhase) {
        self.leaves.clear();
        for body in broad_phase.moved.iter() {
            let layer = if bodies.awake.contains(body) { Layer::Awake } else { Layer::Asleep };
            self.moved_leaves[layer as usize].insert(broad_phase.tree(layer).leaf_of(body));
        }
        for layer in [Layer::Asleep, Layer::Awake] {
            let moved = &mut self.moved_leaves[layer as usize];
            self.leaves.extend(moved.iter().map(|leaf| (layer, leaf)));
            moved.clear();
        }
    }
}

pub(crate) fn add_pairs(bodies: &Bodies, pairs: &mut Pairs, candidates: &[CandidatePair]) {
    for (index, [a, b]) in candidates.iter().map(|candidate| candidate.bodies()).enumerate() {
        for later in candidates.get(index + 6).into_iter().flat_map(|later| later.bodies()) {
            prefetch_start_of_row(&bodies.motions, later);
            pairs.neighbours.prefetch(later);
        }
        let (first, second) = (&bodies.motions[a as usize], &bodies.motions[b as usize]);
        let size =
            |motion: &MotionState| if motion.kind == BodyKind::Static { f32::MAX } else { motion.reach };
        let is_skinned = bodies.is_proxy_body(a) || bodies.is_proxy_body(b);
        pairs.insert(if size(second) > size(first) { [b, a] } else { [a, b] }, is_skinned);
    }
}
