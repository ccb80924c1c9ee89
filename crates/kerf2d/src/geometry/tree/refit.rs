//! Gives many items new boxes at once, leaf by leaf and in parallel.

use super::Tree;
use super::node::{FAN_OUT, Place};
use crate::math::Aabb;
use crate::store::{BitSet, Pool, Threads, bits};

/// The working memory of [`Tree::update_all`].
#[derive(Default)]
pub(crate) struct RefitScratch {
    leaves: BitSet,
    with_parents: BitSet,
    /// For each node that is one of the `leaves`, its place in its parent and its new box.
    entries: Vec<(Place, Aabb)>,
}

impl Tree {
    /// As [`Self::update`] for each of `items`, but the boxes of their leaves shrink too.
    pub(crate) fn update_all(
        &mut self,
        items: &BitSet,
        box_of: impl Fn(u32) -> Aabb + Sync,
        RefitScratch { leaves, with_parents, entries }: &mut RefitScratch,
        threads: Threads,
    ) {
        leaves.clear();
        items.iter().for_each(|item| _ = leaves.insert(self.leaf_of(item)));
        self.wear += items.len();
        entries.resize(self.nodes.len(), (Place::NONE, Aabb::EMPTY));
        let (tables, no_scratch) = ((&mut self.nodes[..], &mut entries[..]), &Pool::<()>::default());
        threads.each_member(leaves, tables, with_parents, no_scratch, |_, leaf, entry, ()| {
            let children = leaf.children[..leaf.len.into()].iter();
            let lanes = children.rfold(0, |lanes, &item| lanes << 1 | u64::from(items.contains(item)));
            for lane in bits(lanes).map(|lane| lane as usize % FAN_OUT) {
                leaf.set(lane, box_of(leaf.child(lane)));
            }
            *entry = (leaf.parent, leaf.bounds());
            leaf.parent != Place::NONE
        });
        for (place, bounds) in with_parents.iter().map(|leaf| entries[leaf as usize]) {
            self.nodes[place.node()].set(place.lane(), bounds);
            self.grow_above(place.node(), bounds);
        }
    }
}

#[test]
fn queries_find_what_has_moved_and_what_has_not() {
    use glam::vec2;
    let place = |seed: u32| vec2((seed * 37 % 101) as f32, (seed * 53 % 89) as f32);
    let square = |seed: u32| Aabb::new(place(seed), place(seed) + 3.0);
    for len in [1, 8, 9, 70, 600] {
        let mut boxes = Vec::from_iter((0..len).map(square));
        let mut tree: Tree = (0..).zip(boxes.iter().copied()).collect();
        for round in 1..6 {
            let mut moved = BitSet::default();
            for item in (0..len).step_by(round as usize) {
                boxes[item as usize] = square(item * (round + 1) + round);
                moved.insert(item);
            }
            tree.update_all(&moved, |item| boxes[item as usize], &mut RefitScratch::default(), Threads::ONE);
            for area in (0..100).map(square) {
                let mut found = Vec::new();
                tree.query(area, |item| found.push(item));
                found.sort_unstable();
                assert_eq!(
                    found,
                    Vec::from_iter((0..len).filter(|&item| boxes[item as usize].overlaps(area)))
                );
            }
        }
    }
}
