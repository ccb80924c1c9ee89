//! Finds the pairs of bodies that may touch. A body is one entry, however many parts it has.

use fearless_simd::Level;

use super::contacts::PairNeighbours;
use super::proxy::Proxy;
use super::seeker::Seeker;
use super::{Bodies, BodyKind};
use crate::geometry::{PackEntry, Tree};
use crate::math::{Aabb, wide, with_token};
use crate::store::{BitSet, Pool, Scratch, Threads};

/// Each kind of body has a tree of its own, so that those at rest are never packed again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Static,
    Asleep,
    Awake,
}

/// How many edits for each of its boxes a layer's tree takes before it is packed again.
const WEAR_BEFORE_PACKING: [f32; 3] = [0.5, 0.5, 3.0];

#[derive(Debug, Default)]
pub(crate) struct BroadPhase {
    pub proxies: Vec<Proxy>,
    /// The bodies that have to look for pairs. Static ones never do: an edit marks those around them.
    pub moved: BitSet,
    trees: [Tree; 3],
    search: Scratch<Search>,
}

crate::store::clone_in_place!(BroadPhase { proxies, moved, trees, search });

#[derive(Default)]
struct Search {
    seen_leaves: [BitSet; 3],
    leaves: Vec<(Layer, u32)>,
    seekers: Pool<Seeker>,
    packing: Vec<PackEntry>,
}

impl BroadPhase {
    pub(crate) fn tree(&self, layer: Layer) -> &Tree {
        &self.trees[layer as usize]
    }

    pub(crate) fn trees(&self) -> &[Tree; 3] {
        &self.trees
    }

    /// Visits, in no set order, every enabled body whose fat box overlaps `area`.
    pub(crate) fn query(&self, area: Aabb, mut visit: impl FnMut(u32)) {
        self.trees.iter().for_each(|tree| tree.query(area, &mut visit));
    }

    /// Puts the body's fat box in `layer`, or in none.
    pub(crate) fn place(&mut self, body: u32, layer: Option<Layer>) {
        let Proxy { fat, is_listed, .. } = self.proxies[body as usize];
        let layer = layer.filter(|_| is_listed);
        for (tree, own) in self.trees.iter_mut().zip([Layer::Static, Layer::Asleep, Layer::Awake]) {
            if tree.contains(body) {
                tree.remove(body);
            }
            if layer == Some(own) {
                tree.insert(body, fat);
            }
        }
        if matches!(layer, None | Some(Layer::Static)) {
            self.moved.remove(body);
        }
    }

    /// Takes note of an awake body's new fat box.
    #[inline]
    pub(super) fn follow(&mut self, body: u32) {
        self.trees[Layer::Awake as usize].update(body, self.proxies[body as usize].fat);
        self.moved.insert(body);
    }

    /// Fills `pairs`, ascending, with those that moved bodies could form, apart from the `known` of each.
    pub(super) fn find_pairs(
        &mut self,
        bodies: &Bodies,
        level: Level,
        threads: Threads,
        known: &PairNeighbours,
        pairs: &mut Vec<u64>,
    ) {
        let mut search = std::mem::take(&mut *self.search);
        for (tree, wear) in self.trees.iter_mut().zip(WEAR_BEFORE_PACKING) {
            if tree.is_worn(wear) {
                tree.pack(&mut search.packing);
            }
        }
        self.list_moved_leaves(bodies, &mut search);
        threads.each_with(&search.leaves, &search.seekers, |&(layer, leaf), seeker| {
            let leaf = self.tree(layer).leaf(leaf);
            let area = with_token!(level, |simd, _| wide!(simd, seeker.search_from(simd, leaf, self, known)));
            // The box of a room or of terrain holds everything, so the whole leaf is tried against its parts first.
            let mut latest = (u32::MAX, true);
            let meets = |&[body, other]: &[u32; 2]| {
                if self.proxies[other as usize].kind != BodyKind::Static {
                    return self.may_touch(bodies, [body, other], 0.0);
                } else if latest.0 != other {
                    let area = area.placed(bodies.motions[other as usize].pose().inverse());
                    latest = (other, bodies.solids[other as usize].any(area, |_, _| true));
                }
                latest.1 && self.may_touch(bodies, [body, other], 0.0)
            };
            let key = |[a, b]: [u32; 2]| u64::from(a.min(b)) << 32 | u64::from(a.max(b));
            seeker.found.extend(seeker.overlapping.drain(..).filter(meets).map(key));
        });
        pairs.clear();
        search.seekers.iter_mut().for_each(|seeker| pairs.append(&mut seeker.found));
        pairs.sort_unstable();
        *self.search = search;
    }

    /// Whether a pair of these bodies is worth having. A `margin` keeps it from coming and going.
    #[inline]
    pub(crate) fn may_touch(&self, bodies: &Bodies, [a, b]: [u32; 2], margin: f32) -> bool {
        let (proxy_a, proxy_b) = (&self.proxies[a as usize], &self.proxies[b as usize]);
        let (fixed, mover) = match (proxy_a.kind, proxy_b.kind) {
            (BodyKind::Static, BodyKind::Dynamic) => (a, proxy_b),
            (BodyKind::Dynamic, BodyKind::Static) => (b, proxy_a),
            (BodyKind::Dynamic, _) | (_, BodyKind::Dynamic) => {
                return proxy_a.filter.meets(proxy_b.filter) && proxy_a.may_meet(proxy_b, margin);
            }
            _ => return false,
        };
        let solid = &bodies.solids[fixed as usize];
        let area = mover.fat.grown(margin).placed(bodies.motions[fixed as usize].pose().inverse());
        self.proxies[fixed as usize].fat.overlaps(mover.fat.grown(margin))
            && solid.any(area, |_, part| {
                let fixture = solid.fixture_of(part);
                !fixture.is_sensor && fixture.filter.meets(mover.filter)
            })
    }

    fn list_moved_leaves(&self, bodies: &Bodies, search: &mut Search) {
        search.leaves.clear();
        for body in self.moved.iter().filter(|&body| self.proxies[body as usize].filter.mask != 0) {
            let layer = if bodies.awake.contains(body) { Layer::Awake } else { Layer::Asleep };
            search.seen_leaves[layer as usize].insert(self.tree(layer).leaf_of(body));
        }
        for layer in [Layer::Asleep, Layer::Awake] {
            let seen = &mut search.seen_leaves[layer as usize];
            search.leaves.extend(seen.iter().map(|leaf| (layer, leaf)));
            seen.clear();
        }
    }
}
