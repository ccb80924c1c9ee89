//! Caps the pairs of bodies that are spawned in one place, which would otherwise number the square of theirs.
//!
//! A body is *crowded* if its box overlaps many others, and it is sunk into several bodies of about its size.
//! Two crowded bodies are a pair only while they are sunk into each other, and each has few such partners:
//! its neighbours along a Hilbert curve. Pairs with all that is not crowded are found as ever.

use super::candidate_pair::CandidatePair;
use super::deep_overlap::are_sunk;
use crate::edit::remove_pair;
use crate::geometry::{PackScratch, Tree};
use crate::math::Aabb;
use crate::state::{Layer, WorldState};
use crate::store::BitSet;

/// A body whose fat box overlaps no more than this many in its mask is never crowded, so a heap pays for no test.
pub(super) const MOST_BOXES: u32 = 96;
/// How many bodies a crowded one is sunk into: more than can touch it in a close packing.
const LEAST_SUNK: usize = 8;
/// How many partners a crowded body has within the crowd.
const PARTNERS: u8 = 6;
/// How far along the curve it looks for them.
const WINDOW: usize = 8;

/// The answer does not depend on the order of the trees.
#[cold]
pub(super) fn is_crowded(world: &WorldState, body: u32) -> bool {
    let WorldState { bodies, broad_phase, .. } = world;
    let motion = &bodies.motions[body as usize];
    // A tray must go on holding the grains that were spawned into it, so much smaller bodies do not count.
    let counts = |other: u32| {
        other != body
            && bodies.motions[other as usize].outer_radius >= 0.5 * motion.outer_radius
            && are_sunk(world, [body, other])
    };
    let has_enough = |area: Aabb| {
        let mut sunk = 0;
        [Layer::Awake, Layer::Asleep].into_iter().any(|layer| {
            broad_phase.tree(layer).any(area, |other| {
                sunk += usize::from(counts(other));
                sunk >= LEAST_SUNK
            })
        })
    };
    // Deep in a crowd, the boxes over its centre are enough, and few of them are tried in vain.
    let areas = [Aabb::new(motion.center, motion.center), broad_phase.proxies[body as usize].near];
    motion.is_dynamic() && areas.into_iter().any(has_enough)
}

/// The crowded bodies of one step.
#[derive(Default)]
pub(super) struct Crowd {
    pub members: BitSet,
    packing: PackScratch,
    tree: Tree,
    /// For each body, its pairs within the crowd.
    partners: Vec<u8>,
    inner_pairs: Vec<u32>,
    bystanders: Vec<u32>,
}

impl Crowd {
    /// Finds the candidates of the members, whose own search was given up. It leaves as moved those bodies
    /// that must look again in the next step, and no others.
    pub(super) fn pair_up(&mut self, world: &mut WorldState, candidates: &mut Vec<CandidatePair>) {
        if self.members.iter().next().is_some() {
            let boxes = self.members.iter().map(|body| (body, world.broad_phase.proxies[body as usize].fat));
            self.tree.refill(boxes, &mut self.packing);
            self.pair_with_bystanders(world, candidates);
            self.drop_surplus_pairs(world);
            self.pair_along_curve(world, candidates);
        }
        world.broad_phase.moved.clear();
        for body in self.members.iter().chain(self.bystanders.drain(..)) {
            world.broad_phase.moved.insert(body);
        }
        std::mem::swap(&mut self.members, &mut world.broad_phase.crowded);
        self.members.clear();
    }

    /// Leaves in `bystanders` those that had not moved, but are about to join the crowd.
    fn pair_with_bystanders(&mut self, world: &WorldState, candidates: &mut Vec<CandidatePair>) {
        let WorldState { bodies, broad_phase, pairs, .. } = world;
        broad_phase.query(self.tree.bounds(), |body| {
            let fat = broad_phase.proxies[body as usize].fat;
            if self.members.contains(body) || !self.tree.any(fat, |_| true) {
                return;
            } else if !broad_phase.moved.contains(body) && is_crowded(world, body) {
                return self.bystanders.push(body);
            }
            self.tree.query(fat, |member| {
                if pairs.neighbours.between(body, member).next().is_none()
                    && broad_phase.may_touch(bodies, [body.min(member), body.max(member)], 0.0)
                {
                    candidates.push(CandidatePair::new([body, member]));
                }
            });
        });
    }

    fn drop_surplus_pairs(&mut self, world: &mut WorldState) {
        self.partners.resize(world.bodies.motions.len(), 0);
        for body in self.members.iter() {
            self.partners[body as usize] = 0;
            let neighbours = world.pairs.neighbours.of(body).iter();
            let inner = neighbours.filter(|near| near.body > body && self.members.contains(near.body));
            self.inner_pairs.extend(inner.map(|near| near.edge));
        }
        self.inner_pairs.sort_unstable();
        for pair in self.inner_pairs.drain(..) {
            if !admit(&mut self.partners, world, world.pairs.pairs[pair as usize].bodies) {
                remove_pair(world, pair);
            }
        }
    }

    fn pair_along_curve(&mut self, world: &WorldState, candidates: &mut Vec<CandidatePair>) {
        let mut later = self.packing.items_along_curve();
        while let Some(a) = later.next() {
            for b in later.clone().take(WINDOW) {
                let is_new = world.pairs.neighbours.between(a, b).next().is_none();
                if is_new && admit(&mut self.partners, world, [a, b]) {
                    candidates.push(CandidatePair::new([a, b]));
                }
            }
        }
    }
}

/// Counts a pair within the crowd, if it should be one.
fn admit(partners: &mut [u8], world: &WorldState, pair: [u32; 2]) -> bool {
    let is_admitted = pair.iter().all(|&body| partners[body as usize] < PARTNERS) && are_sunk(world, pair);
    pair.into_iter().for_each(|body| partners[body as usize] += u8::from(is_admitted));
    is_admitted
}
