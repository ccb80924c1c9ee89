//! Adding, moving and removing one item, each in logarithmic time.

use super::Tree;
use super::node::{FAN_OUT, Node, Place};
use crate::math::Aabb;

impl Tree {
    pub(crate) fn insert(&mut self, item: u32, bounds: Aabb) {
        debug_assert!(!self.contains(item));
        if self.places.len() <= item as usize {
            self.places.resize(item as usize + 1, Place::NONE);
        }
        if self.nodes.is_empty() {
            self.root = self.allocate(true) as u32;
        }
        let mut node = self.root as usize;
        while !self.nodes[node].is_leaf {
            node = best_child(&self.nodes[node], bounds);
        }
        self.add(node, item, bounds);
        self.len += 1;
        self.wear += 1;
    }

    /// Gives `item` a new box where it stands in the tree. Boxes above it only grow, until it is packed.
    #[inline]
    pub(crate) fn update(&mut self, item: u32, bounds: Aabb) {
        let place = self.places[item as usize];
        self.nodes[place.node()].set(place.lane(), bounds);
        self.grow_above(place.node(), bounds);
        self.wear += 1;
    }

    pub(crate) fn remove(&mut self, item: u32) {
        let mut place = std::mem::replace(&mut self.places[item as usize], Place::NONE);
        self.len -= 1;
        if self.len == 0 {
            self.nodes.clear();
            self.free_nodes.clear();
            return;
        }
        while self.nodes[place.node()].len == 1 {
            self.nodes[place.node()].len = 0;
            self.free_nodes.push(place.node() as u32);
            place = self.nodes[place.node()].parent;
        }
        let node = &mut self.nodes[place.node()];
        node.len -= 1;
        let last = node.len as usize;
        let (child, bounds) = (node.children[last], node.get(last));
        node.set(last, Aabb::EMPTY);
        if last != place.lane() {
            self.put(place, child, bounds);
        }
        self.refit_above(place.node());
    }

    pub(super) fn allocate(&mut self, is_leaf: bool) -> usize {
        let index = self.free_nodes.pop().map_or(self.nodes.len(), |index| index as usize);
        match self.nodes.get_mut(index) {
            Some(node) => *node = Node::new(is_leaf),
            None => self.nodes.push(Node::new(is_leaf)),
        }
        index
    }

    /// Fills the next lane of a node that has room.
    #[inline]
    pub(super) fn push(&mut self, node: usize, child: u32, bounds: Aabb) {
        let lane = self.nodes[node].len as usize;
        self.nodes[node].len += 1;
        self.put(Place::new(node, lane), child, bounds);
    }

    #[inline]
    fn put(&mut self, place: Place, child: u32, bounds: Aabb) {
        let node = &mut self.nodes[place.node()];
        node.set(place.lane(), bounds);
        node.children[place.lane()] = child;
        match node.is_leaf {
            true => self.places[child as usize] = place,
            false => self.nodes[child as usize].parent = place,
        }
    }

    fn add(&mut self, node: usize, child: u32, bounds: Aabb) {
        if (self.nodes[node].len as usize) < FAN_OUT {
            self.push(node, child, bounds);
            self.grow_above(node, bounds);
        } else {
            self.split(node, child, bounds);
        }
    }

    /// Shares a full node's children, and one more, with a new sibling, across their longer spread.
    fn split(&mut self, node: usize, child: u32, bounds: Aabb) {
        let full = self.nodes[node];
        let mut entries = [(child, bounds); FAN_OUT + 1];
        entries.iter_mut().zip(full.entries()).for_each(|(slot, entry)| *slot = entry);
        let spread = Aabb::around(entries.iter().map(|entry| entry.1.center())).size();
        let axis = usize::from(spread.y > spread.x);
        entries.sort_unstable_by(|a, b| a.1.center()[axis].total_cmp(&b.1.center()[axis]));

        self.nodes[node] = Node::new(full.is_leaf);
        self.nodes[node].parent = full.parent;
        let sibling = self.allocate(full.is_leaf);
        for (i, (child, bounds)) in entries.into_iter().enumerate() {
            self.push(if i <= FAN_OUT / 2 { node } else { sibling }, child, bounds);
        }
        if full.parent == Place::NONE {
            let root = self.allocate(false);
            self.root = root as u32;
            self.push(root, node as u32, Aabb::EMPTY);
        }
        self.refit_above(node);
        self.add(self.nodes[node].parent.node(), sibling as u32, self.nodes[sibling].bounds());
    }

    #[inline]
    pub(super) fn grow_above(&mut self, node: usize, bounds: Aabb) {
        let mut place = self.nodes[node].parent;
        while place != Place::NONE {
            let parent = &mut self.nodes[place.node()];
            let old = parent.get(place.lane());
            if old.contains(bounds) {
                break;
            }
            parent.set(place.lane(), old.union(bounds));
            place = parent.parent;
        }
    }

    fn refit_above(&mut self, mut node: usize) {
        while self.nodes[node].parent != Place::NONE {
            let (place, bounds) = (self.nodes[node].parent, self.nodes[node].bounds());
            node = place.node();
            self.nodes[node].set(place.lane(), bounds);
        }
    }
}

/// The child whose perimeter `bounds` would lengthen least; the smaller one, if they tie.
fn best_child(node: &Node, bounds: Aabb) -> usize {
    let mut best = ((f32::INFINITY, f32::INFINITY), node.children[0]);
    for (child, old) in node.entries() {
        let size = old.size().element_sum();
        let cost = (old.union(bounds).size().element_sum() - size, size);
        if cost < best.0 {
            best = (cost, child);
        }
    }
    best.1 as usize
}
