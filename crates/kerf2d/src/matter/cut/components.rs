//! Connected components of a solid after a part edit, by interleaved breadth-first search with union-find.
//!
//! Searches start from all the new parts, share one queue, and merge where they meet. Once only one is still
//! open, every other has found its whole component, and the last need not be finished. So a crater costs the
//! same in any size of terrain.

use super::part_edit::PartEdit;
use crate::geometry::Tree;
use crate::math::Aabb;
use crate::matter::part::Part;
use crate::matter::solid::Solid;
use crate::store::UnionFind;
use crate::tolerances::Tolerances;

/// Marks for nodes outside the queue. Both compare above every other mark, which is a position in the queue.
const UNREACHED: u32 = u32::MAX;
const REMOVED: u32 = u32::MAX - 1;

/// Parts that hold together.
#[derive(Clone, Copy)]
pub(super) struct Component {
    area: f64,
    /// Holds its new faces.
    faces: Aabb,
    /// How many of its parts are yet to be expanded.
    pub queued: u32,
    pub is_chain: bool,
}

impl Component {
    pub(super) fn is_sliver(&self, tolerances: &Tolerances) -> bool {
        let breadth = if self.faces.is_empty() { 0.0 } else { f64::from(self.faces.size().length()) };
        self.area < tolerances.sliver * breadth.max(4.0 * tolerances.sliver)
    }
}

/// A node is the index of a part of the solid, or the solid's end plus the index of a new one.
pub(super) struct ComponentSearch<'a> {
    pub solid: &'a Solid,
    pub part_edit: &'a PartEdit,
    pub tolerances: &'a Tolerances,
    added_tree: Tree,
    marks: Vec<u32>,
    /// The queue: every node reached, in order.
    pub nodes: Vec<u32>,
    /// The position of the next node to expand.
    head: usize,
    /// Over positions in the queue. The component of a set is kept under its root.
    sets: UnionFind,
    components: Vec<Component>,
    /// How many components still have queued nodes.
    open_count: u32,
    /// Pairs of a position in the queue, and a place in [`PartEdit::removed`] that it was joined to or came
    /// from.
    pub origins: Vec<(u32, u32)>,
    /// Pairs of places in [`PartEdit::removed`] that were adjacent.
    pub old_adjacencies: Vec<(u32, u32)>,
    scratch: Vec<u32>,
}

impl<'a> ComponentSearch<'a> {
    pub(super) fn new(solid: &'a Solid, part_edit: &'a PartEdit, tolerances: &'a Tolerances) -> Self {
        let room = 32 + 4 * part_edit.added.len();
        let mut search = Self {
            solid,
            part_edit,
            tolerances,
            added_tree: (0..)
                .zip(&part_edit.added)
                .map(|(index, new_part)| (index, new_part.part.bounds))
                .collect(),
            marks: vec![UNREACHED; solid.table.end() as usize + part_edit.added.len()],
            nodes: Vec::with_capacity(room),
            head: 0,
            sets: UnionFind::with_capacity(room),
            components: Vec::with_capacity(room),
            open_count: 0,
            origins: Vec::with_capacity(room),
            old_adjacencies: Vec::new(),
            scratch: Vec::with_capacity(16),
        };
        search.seed();
        while search.open_count > 1 || (search.open_count == 1 && search.last_may_be_a_sliver()) {
            search.expand_next();
        }
        search
    }

    pub(super) fn part(&self, node: u32) -> &'a Part {
        match node.checked_sub(self.solid.table.end()) {
            Some(index) => &self.part_edit.added[index as usize].part,
            None => self.solid.part(node),
        }
    }

    /// The root of the node's component, if the search has reached it.
    pub(super) fn root_of_node(&self, node: u32) -> Option<u32> {
        Some(self.marks[node as usize])
            .filter(|&mark| mark < REMOVED)
            .map(|position| self.sets.root(position))
    }

    pub(super) fn root_of_position(&self, position: u32) -> u32 {
        self.sets.root(position)
    }

    pub(super) fn component(&self, root: u32) -> &Component {
        &self.components[root as usize]
    }

    /// Each root, and its component.
    pub(super) fn components(&self) -> impl Iterator<Item = (u32, &Component)> {
        (0..).zip(&self.components).filter(|&(position, _)| self.sets.is_root(position))
    }

    /// The bounds of each sliver's new faces.
    pub(super) fn slivers(&self) -> impl Iterator<Item = Aabb> {
        let slivers = self.components().filter(|(_, component)| component.is_sliver(self.tolerances));
        slivers.map(|(_, component)| component.faces).filter(|faces| !faces.is_empty())
    }

    pub(super) fn unreached_count(&self) -> usize {
        self.solid.part_count() - self.part_edit.removed.len() + self.part_edit.added.len() - self.nodes.len()
    }

    /// Goes on until every part is in a component.
    pub(super) fn finish(&mut self) {
        let mut old_parts = self.solid.parts();
        loop {
            while self.open_count > 0 {
                self.expand_next();
            }
            match old_parts.find(|&(index, _)| self.marks[index as usize] == UNREACHED) {
                Some((index, _)) => self.enqueue(index, Aabb::EMPTY),
                None => return,
            };
        }
    }

    /// Visits the nodes whose bounds overlap `area`, in no fixed order.
    pub(super) fn query(&self, area: Aabb, mut visit: impl FnMut(u32)) {
        self.solid.query(area, |index, _| {
            if self.marks[index as usize] != REMOVED {
                visit(index);
            }
        });
        self.added_tree.query(area, |index| visit(self.solid.table.end() + index));
    }

    /// Starts a search at each new part, and at each old one that was adjacent to a removed one.
    fn seed(&mut self) {
        let (solid, part_edit, tolerances) = (self.solid, self.part_edit, self.tolerances);
        part_edit.removed.iter().for_each(|&index| self.marks[index as usize] = REMOVED);
        for (node, new_part) in (solid.table.end()..).zip(&part_edit.added) {
            let position = self.enqueue(node, new_part.faces);
            self.origins.push((position, new_part.origin));
        }
        let mut near = std::mem::take(&mut self.scratch);
        for (origin, &index) in (0..).zip(&part_edit.removed) {
            let (part, cell) = (solid.part(index), solid.part(index).cell(tolerances));
            solid.query(tolerances.widened(part.bounds), |other, _| near.push(other));
            near.sort_unstable();
            for other in near.drain(..) {
                let is_adjacent = || solid.is_adjacent(part, &cell, solid.part(other), tolerances);
                match (part_edit.removed.binary_search(&other), self.marks[other as usize]) {
                    (Ok(place), _) if other > index && !solid.is_connected && is_adjacent() => {
                        self.old_adjacencies.push((origin, place as u32))
                    }
                    (Err(_), mark) if is_adjacent() => {
                        let position =
                            if mark == UNREACHED { self.enqueue(other, Aabb::EMPTY) } else { mark };
                        self.origins.push((position, origin));
                    }
                    _ => {}
                }
            }
        }
        self.scratch = near;
    }

    fn last_may_be_a_sliver(&self) -> bool {
        self.components[self.sets.root(self.head as u32) as usize].is_sliver(self.tolerances)
    }

    /// Gives `node` a component of its own, and returns its position in the queue.
    fn enqueue(&mut self, node: u32, faces: Aabb) -> u32 {
        let (part, position) = (self.part(node), self.sets.add());
        // A chain counts as a strip that is thick enough for any cut.
        let strip = || 4.0 * self.tolerances.sliver * f64::from(part.bounds.size().length());
        let area = if part.is_chain { strip() } else { part.moments().mass };
        self.components.push(Component { area, faces, queued: 1, is_chain: part.is_chain });
        self.marks[node as usize] = position;
        self.nodes.push(node);
        self.open_count += 1;
        position
    }

    fn expand_next(&mut self) {
        let (position, part) = (self.head as u32, self.part(self.nodes[self.head]));
        let cell = part.cell(self.tolerances);
        let mut near = std::mem::take(&mut self.scratch);
        // A part earlier in the queue has already been tested against this one.
        self.query(self.tolerances.widened(part.bounds), |node| {
            near.extend((self.marks[node as usize] > position).then_some(node))
        });
        near.sort_unstable();
        for node in near.drain(..) {
            let (own, other) = (self.sets.root(position), self.root_of_node(node));
            if other != Some(own) && self.solid.is_adjacent(part, &cell, self.part(node), self.tolerances) {
                let other = other.unwrap_or_else(|| self.enqueue(node, Aabb::EMPTY));
                self.merge(own, other);
            }
        }
        self.scratch = near;
        self.head += 1;
        let component = &mut self.components[self.sets.root(position) as usize];
        component.queued -= 1;
        self.open_count -= u32::from(component.queued == 0);
    }

    fn merge(&mut self, a: u32, b: u32) {
        let (first, second) = (self.components[a as usize], self.components[b as usize]);
        self.components[self.sets.unite(a, b) as usize] = Component {
            area: first.area + second.area,
            faces: first.faces.union(second.faces),
            queued: first.queued + second.queued,
            ..first
        };
        self.open_count -= 1;
    }
}
