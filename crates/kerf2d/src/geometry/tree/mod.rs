//! A dynamic bounding volume hierarchy (BVH), as an R-tree: eight children to a node, and all leaves at one
//! depth.
//!
//! It serves the broad phase and the inside of compounds. The order in which it yields items
//! depends on its history, so whatever feeds the simulation must be sorted.

mod edit;
mod node;
mod pack;
mod refit;

pub(crate) use node::FAN_OUT;
pub(crate) use node::Node;
pub(crate) use pack::PackScratch;
pub(crate) use refit::RefitScratch;

use fearless_simd::Simd;
use glam::Vec2;

use crate::math::{Aabb, baseline};
use crate::store::bits;
use node::Place;

/// Items are small integers that the caller chooses: they index a table.
#[derive(Debug, Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    free_nodes: Vec<u32>,
    root: u32,
    places: Vec<Place>,
    len: usize,
    /// Edits since the tree was last packed.
    wear: usize,
}

crate::store::clone_in_place!(Tree { nodes, free_nodes, root, places, len, wear });

impl Tree {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn contains(&self, item: u32) -> bool {
        self.places.get(item as usize).is_some_and(|&place| place != Place::NONE)
    }

    pub(crate) fn bounds(&self) -> Aabb {
        self.root().map_or(Aabb::EMPTY, Node::bounds)
    }

    /// The index of the leaf that holds `item`, until the next edit.
    #[inline]
    pub(crate) fn leaf_of(&self, item: u32) -> u32 {
        self.places[item as usize].node() as u32
    }

    #[inline]
    pub(crate) fn leaf(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    /// Visits each item whose box overlaps `area`.
    #[inline]
    pub(crate) fn query(&self, area: Aabb, mut visit: impl FnMut(u32)) {
        self.any(area, |item| {
            visit(item);
            false
        });
    }

    /// As [`Self::query`], but gives each item's box too.
    #[inline]
    pub(crate) fn query_boxes(&self, area: Aabb, mut visit: impl FnMut(u32, Aabb)) {
        self.root().inspect(|root| self.boxes_under(root, area, &mut visit));
    }

    fn boxes_under(&self, node: &Node, area: Aabb, visit: &mut impl FnMut(u32, Aabb)) {
        let lanes = bits(node.overlapping_lanes(baseline().0, area)).map(|lane| lane as usize % FAN_OUT);
        if node.is_leaf {
            return lanes.for_each(|lane| visit(node.child(lane), node.get(lane)));
        }
        // One loop over the hits of all the leaves below costs fewer wrong branches than one for each.
        let (child, mut hits) = (|lane: usize| &self.nodes[node.child(lane) as usize], 0);
        for lane in lanes {
            match child(lane) {
                leaf if leaf.is_leaf => {
                    hits |= leaf.overlapping_lanes(baseline().0, area) << (FAN_OUT * lane)
                }
                inner => self.boxes_under(inner, area, visit),
            }
        }
        for hit in bits(hits).map(|hit| hit as usize) {
            let leaf = child(hit / FAN_OUT);
            visit(leaf.child(hit), leaf.get(hit % FAN_OUT));
        }
    }

    /// Whether `test` holds for some item whose box overlaps `area`. Stops at the first.
    #[inline]
    pub(crate) fn any(&self, area: Aabb, mut test: impl FnMut(u32) -> bool) -> bool {
        self.root().is_some_and(|root| self.any_under(root, area, &mut test))
    }

    /// Fills `leaves` with those that may hold an item overlapping `area`. `inner` is working memory.
    #[inline(always)]
    pub(crate) fn leaves_near<S: Simd>(
        &self,
        simd: S,
        area: Aabb,
        leaves: &mut Vec<u32>,
        inner: &mut Vec<u32>,
    ) {
        leaves.clear();
        leaves.extend(self.root().map(|_| self.root));
        while leaves.first().is_some_and(|&first| !self.nodes[first as usize].is_leaf) {
            std::mem::swap(leaves, inner);
            leaves.clear();
            for node in inner.iter().map(|&node| &self.nodes[node as usize]) {
                for lane in bits(node.overlapping_lanes(simd, area)) {
                    leaves.push(node.child(lane as usize));
                }
            }
        }
    }

    /// Visits the items that `moving` meets on its way along `travel`, roughly nearest first.
    ///
    /// `visit` returns the share of the travel that is still of interest; a negative one ends the cast.
    pub(crate) fn cast(&self, moving: Aabb, travel: Vec2, mut visit: impl FnMut(u32) -> f32) {
        if let Some(root) = self.root() {
            self.cast_from(root, moving, travel, &mut 1.0, &mut visit);
        }
    }

    /// Branch and bound: visits the items whose boxes have a `score` of at least what `visit` last returned,
    /// the most promising first. No box may score more than one that holds it.
    pub(crate) fn maximise(&self, score: &dyn Fn(Aabb) -> f32, visit: &mut dyn FnMut(u32) -> f32) {
        let mut best = f32::MIN;
        self.root().inspect(|root| self.maximise_under(root, score, visit, &mut best));
    }

    fn maximise_under(
        &self,
        node: &Node,
        score: &dyn Fn(Aabb) -> f32,
        visit: &mut dyn FnMut(u32) -> f32,
        best: &mut f32,
    ) {
        let mut scores = [f32::NEG_INFINITY; FAN_OUT];
        scores.iter_mut().zip(node.entries()).for_each(|(slot, (_, bounds))| *slot = score(bounds));
        loop {
            let lane = (1..FAN_OUT).fold(0, |top, lane| if scores[lane] > scores[top] { lane } else { top });
            if std::mem::replace(&mut scores[lane], f32::NEG_INFINITY) < *best {
                return;
            } else if node.is_leaf {
                *best = visit(node.child(lane));
            } else {
                self.maximise_under(&self.nodes[node.child(lane) as usize], score, visit, best);
            }
        }
    }

    fn root(&self) -> Option<&Node> {
        self.nodes.get(self.root as usize)
    }

    /// Most compounds are a single leaf, so that case is inlined.
    #[inline(always)]
    fn any_under(&self, node: &Node, area: Aabb, test: &mut impl FnMut(u32) -> bool) -> bool {
        if node.is_leaf { node.overlapping(area).any(test) } else { self.descend(node, area, test) }
    }

    fn descend(&self, node: &Node, area: Aabb, test: &mut impl FnMut(u32) -> bool) -> bool {
        node.overlapping(area).any(|child| self.any_under(&self.nodes[child as usize], area, test))
    }

    fn cast_from(
        &self,
        node: &Node,
        moving: Aabb,
        travel: Vec2,
        reach: &mut f32,
        visit: &mut impl FnMut(u32) -> f32,
    ) {
        let (mut met, mut count) = ([(0.0, 0); FAN_OUT], 0);
        for lane in 0..node.len as usize {
            if let Some(share) = node.entry(lane, moving, travel) {
                met[count] = (share, node.children[lane]);
                count += 1;
            }
        }
        met[..count].sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for &(share, child) in &met[..count] {
            if share > *reach {
                break;
            } else if node.is_leaf {
                *reach = crate::math::min(*reach, visit(child));
            } else {
                self.cast_from(&self.nodes[child as usize], moving, travel, reach, visit);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use glam::vec2;
    use proptest::prelude::*;

    use super::*;

    fn boxes() -> impl Strategy<Value = Aabb> {
        (-50f32..50.0, -50f32..50.0, 0f32..9.0, 0f32..9.0)
            .prop_map(|(x, y, w, h)| Aabb::from_center(vec2(x, y), vec2(w, h)))
    }

    #[test]
    fn the_farthest_of_many_boxes_is_found_among_few() {
        let cell = |item: u32| Aabb::from_center(vec2((item % 200) as f32, (item / 200) as f32), Vec2::ONE);
        let tree: Tree = (0..40_000).map(|item| (item, cell(item))).collect();
        let (score, mut best, mut visits) = (|bounds: Aabb| bounds.max.length(), 0.0, 0);
        tree.maximise(&score, &mut |item| {
            (best, visits) = (score(cell(item)).max(best), visits + 1);
            best
        });
        assert_eq!((best, visits), (score(cell(39_999)), 1));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(48))]

        #[test]
        fn queries_match_brute_force_after_any_edits(
            edits in prop::collection::vec((0u32..300, 0u8..100, boxes()), 0..900),
            area in boxes(),
        ) {
            let (mut tree, mut plain) = (Tree::default(), BTreeMap::new());
            for (item, choice, bounds) in edits {
                match (choice, tree.contains(item)) {
                    (0, _) => tree.pack(&mut PackScratch::default()),
                    (1..50, true) => { tree.remove(item); plain.remove(&item); }
                    (_, true) => { tree.update(item, bounds); plain.insert(item, bounds); }
                    (_, false) => { tree.insert(item, bounds); plain.insert(item, bounds); }
                }
            }
            let overlapping = |area| plain.iter().filter(|(_, b)| b.overlaps(area)).map(|(&i, _)| i).collect::<Vec<_>>();
            let (mut found, mut met) = (Vec::new(), Vec::new());
            tree.query(area, |item| found.push(item));
            tree.cast(area, vec2(32.0, 0.0), |item| { met.push(item); 1.0 });
            found.sort();
            met.sort();
            prop_assert_eq!(found, overlapping(area));
            prop_assert_eq!(met, overlapping(area.swept(vec2(32.0, 0.0))));
        }
    }
}
