//! Finds what still holds together after a swap.
//!
//! Floods spread from all the new parts at one pace, and merge where they meet. Once only one is
//! still spreading, every other has filled its piece, and the last need not be followed. So a crater
//! costs the same in any size of terrain.

use super::part_edit::PartEdit;
use crate::geometry::Tree;
use crate::math::Aabb;
use crate::matter::part::Part;
use crate::matter::solid::Solid;
use crate::store::UnionFind;
use crate::tolerances::Tolerances;

/// The marks of parts that the flood has not reached. Those of the others are their turns.
const UNREACHED: u32 = u32::MAX;
const REMOVED: u32 = u32::MAX - 1;

/// Parts that hold together.
#[derive(Clone, Copy)]
pub(super) struct Component {
    area: f64,
    /// Holds its new faces.
    faces: Aabb,
    /// How many of its parts have yet to take their turn.
    pub waiting: u32,
    pub is_chain: bool,
}

impl Component {
    pub(super) fn is_sliver(&self, tolerances: &Tolerances) -> bool {
        let breadth = if self.faces.is_empty() { 0.0 } else { f64::from(self.faces.size().length()) };
        self.area < tolerances.sliver * breadth.max(4.0 * tolerances.sliver)
    }
}

/// A node is the index of a part of the solid, or the solid's end plus the index of a fresh one.
pub(super) struct ComponentSearch<'a> {
    pub solid: &'a Solid,
    pub swap: &'a PartEdit,
    pub tolerances: &'a Tolerances,
    fresh_tree: Tree,
    marks: Vec<u32>,
    /// The nodes reached, by turn.
    pub nodes: Vec<u32>,
    /// The next turn.
    head: usize,
    /// Over turns. The group of a set is kept under its root.
    sets: UnionFind,
    groups: Vec<Component>,
    /// How many groups are still spreading.
    spreading: u32,
    /// Pairs of a turn, and a place in the swap's removed parts that it was joined to or came from.
    pub heirs: Vec<(u32, u32)>,
    /// Pairs of places in the swap's removed parts that held together.
    pub old_bonds: Vec<(u32, u32)>,
    scratch: Vec<u32>,
}

impl<'a> ComponentSearch<'a> {
    pub(super) fn new(solid: &'a Solid, swap: &'a PartEdit, tolerances: &'a Tolerances) -> Self {
        let room = 32 + 4 * swap.fresh.len();
        let mut flood = Self {
            solid,
            swap,
            tolerances,
            fresh_tree: (0..).zip(&swap.fresh).map(|(index, fresh)| (index, fresh.part.bounds)).collect(),
            marks: vec![UNREACHED; solid.table.end() as usize + swap.fresh.len()],
            nodes: Vec::with_capacity(room),
            head: 0,
            sets: UnionFind::with_capacity(room),
            groups: Vec::with_capacity(room),
            spreading: 0,
            heirs: Vec::with_capacity(room),
            old_bonds: Vec::new(),
            scratch: Vec::with_capacity(16),
        };
        flood.seed();
        while flood.spreading > 1 || (flood.spreading == 1 && flood.last_may_be_a_sliver()) {
            flood.take_turn();
        }
        flood
    }

    pub(super) fn part(&self, node: u32) -> &'a Part {
        match node.checked_sub(self.solid.table.end()) {
            Some(index) => &self.swap.fresh[index as usize].part,
            None => self.solid.part(node),
        }
    }

    /// The root of the node's group, if the flood has reached it.
    pub(super) fn root_of_node(&self, node: u32) -> Option<u32> {
        Some(self.marks[node as usize]).filter(|&mark| mark < REMOVED).map(|turn| self.sets.root(turn))
    }

    pub(super) fn root_of_turn(&self, turn: u32) -> u32 {
        self.sets.root(turn)
    }

    pub(super) fn group(&self, root: u32) -> &Component {
        &self.groups[root as usize]
    }

    /// Each group, after its root.
    pub(super) fn groups(&self) -> impl Iterator<Item = (u32, &Component)> {
        (0..).zip(&self.groups).filter(|&(turn, _)| self.sets.is_root(turn))
    }

    /// The bounds of each sliver's new faces.
    pub(super) fn slivers(&self) -> impl Iterator<Item = Aabb> {
        let slivers = self.groups().filter(|(_, group)| group.is_sliver(self.tolerances));
        slivers.map(|(_, group)| group.faces).filter(|faces| !faces.is_empty())
    }

    pub(super) fn unreached_count(&self) -> usize {
        self.solid.part_count() - self.swap.removed.len() + self.swap.fresh.len() - self.nodes.len()
    }

    /// Goes on until every part is in a group.
    pub(super) fn finish(&mut self) {
        let mut old_parts = self.solid.parts();
        loop {
            while self.spreading > 0 {
                self.take_turn();
            }
            match old_parts.find(|&(index, _)| self.marks[index as usize] == UNREACHED) {
                Some((index, _)) => self.reach(index, Aabb::EMPTY),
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
        self.fresh_tree.query(area, |index| visit(self.solid.table.end() + index));
    }

    /// Starts a flood at each fresh part, and at each old one that held to a removed one.
    fn seed(&mut self) {
        let (solid, swap, tolerances) = (self.solid, self.swap, self.tolerances);
        swap.removed.iter().for_each(|&index| self.marks[index as usize] = REMOVED);
        for (node, fresh) in (solid.table.end()..).zip(&swap.fresh) {
            let turn = self.reach(node, fresh.faces);
            self.heirs.push((turn, fresh.origin));
        }
        let mut near = std::mem::take(&mut self.scratch);
        for (origin, &index) in (0..).zip(&swap.removed) {
            let (part, cell) = (solid.part(index), solid.part(index).cell(tolerances));
            solid.query(tolerances.widened(part.bounds), |other, _| near.push(other));
            near.sort_unstable();
            for other in near.drain(..) {
                let bonds = || solid.bonds(part, &cell, solid.part(other), tolerances);
                match (swap.removed.binary_search(&other), self.marks[other as usize]) {
                    (Ok(place), _) if other > index && !solid.is_connected && bonds() => {
                        self.old_bonds.push((origin, place as u32))
                    }
                    (Err(_), mark) if bonds() => {
                        let turn = if mark == UNREACHED { self.reach(other, Aabb::EMPTY) } else { mark };
                        self.heirs.push((turn, origin));
                    }
                    _ => {}
                }
            }
        }
        self.scratch = near;
    }

    fn last_may_be_a_sliver(&self) -> bool {
        self.groups[self.sets.root(self.head as u32) as usize].is_sliver(self.tolerances)
    }

    /// Gives `node` a group of its own, and returns its turn.
    fn reach(&mut self, node: u32, faces: Aabb) -> u32 {
        let (part, turn) = (self.part(node), self.sets.add());
        // A chain counts as a strip that is thick enough for any cut.
        let strip = || 4.0 * self.tolerances.sliver * f64::from(part.bounds.size().length());
        let area = if part.is_chain { strip() } else { part.moments().mass };
        self.groups.push(Component { area, faces, waiting: 1, is_chain: part.is_chain });
        self.marks[node as usize] = turn;
        self.nodes.push(node);
        self.spreading += 1;
        turn
    }

    fn take_turn(&mut self) {
        let (turn, part) = (self.head as u32, self.part(self.nodes[self.head]));
        let cell = part.cell(self.tolerances);
        let mut near = std::mem::take(&mut self.scratch);
        // A part that has had its turn has already tried this one.
        self.query(self.tolerances.widened(part.bounds), |node| {
            near.extend((self.marks[node as usize] > turn).then_some(node))
        });
        near.sort_unstable();
        for node in near.drain(..) {
            let (own, other) = (self.sets.root(turn), self.root_of_node(node));
            if other != Some(own) && self.solid.bonds(part, &cell, self.part(node), self.tolerances) {
                let other = other.unwrap_or_else(|| self.reach(node, Aabb::EMPTY));
                self.merge(own, other);
            }
        }
        self.scratch = near;
        self.head += 1;
        let group = &mut self.groups[self.sets.root(turn) as usize];
        group.waiting -= 1;
        self.spreading -= u32::from(group.waiting == 0);
    }

    fn merge(&mut self, a: u32, b: u32) {
        let (first, second) = (self.groups[a as usize], self.groups[b as usize]);
        self.groups[self.sets.unite(a, b) as usize] = Component {
            area: first.area + second.area,
            faces: first.faces.union(second.faces),
            waiting: first.waiting + second.waiting,
            ..first
        };
        self.spreading -= 1;
    }
}
