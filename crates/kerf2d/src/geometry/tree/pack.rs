//! Bulk loading, as a packed Hilbert R-tree (Kamel and Faloutsos, "On Packing R-trees", 1993).

use super::Tree;
use super::node::{FAN_OUT, Place};
use crate::math::Aabb;
use crate::store::trim;

/// The working memory of packing.
#[derive(Default)]
pub(crate) struct PackScratch {
    entries: Vec<(u32, Aabb)>,
    /// The Hilbert index of each entry above its place, so that the sort is one of integers.
    keys: Vec<u64>,
}

impl PackScratch {
    /// The items of the latest packing, in the order of the curve. Those that tie keep their order.
    pub(crate) fn items_along_curve(&self) -> impl Iterator<Item = u32> + Clone {
        self.keys.iter().map(|&key| self.entry(key).0)
    }

    fn entry(&self, key: u64) -> (u32, Aabb) {
        self.entries[key as u32 as usize]
    }

    fn sort(&mut self) {
        let centers = self.entries.iter().map(|entry| entry.1.center());
        let spread = Aabb::around(centers.clone());
        let scale = f32::from(u16::MAX) / spread.size().max_element();
        // One leaf takes its entries as they come.
        let scale = if self.entries.len() > FAN_OUT { scale } else { 0.0 };
        self.keys.clear();
        self.keys.extend(centers.zip(0..).map(|(center, place)| {
            let cell = (center - spread.min) * scale;
            u64::from(hilbert_index(cell.x as u16, cell.y as u16)) << 32 | place
        }));
        self.keys.sort_unstable();
    }
}

impl FromIterator<(u32, Aabb)> for Tree {
    fn from_iter<I: IntoIterator<Item = (u32, Aabb)>>(items: I) -> Self {
        let mut tree = Self::default();
        tree.refill(items, &mut PackScratch::default());
        tree
    }
}

impl Tree {
    /// Whether there have been more than `edits_per_item` edits for each item since the last packing.
    pub(crate) fn is_worn(&self, edits_per_item: f32) -> bool {
        self.wear as f32 > edits_per_item * self.len as f32
    }

    /// Makes these its only items.
    pub(crate) fn refill(&mut self, items: impl IntoIterator<Item = (u32, Aabb)>, scratch: &mut PackScratch) {
        scratch.entries.clear();
        scratch.entries.extend(items);
        let end = scratch.entries.iter().map(|entry| entry.0 as usize + 1).max().unwrap_or(0);
        self.places.clear();
        self.places.resize(end, Place::NONE);
        self.len = scratch.entries.len();
        self.build(scratch);
    }

    pub(crate) fn pack(&mut self, scratch: &mut PackScratch) {
        scratch.entries.clear();
        for leaf in self.nodes.iter().filter(|node| node.is_leaf) {
            scratch.entries.extend(leaf.entries());
        }
        self.build(scratch);
    }

    /// Packs it into the least memory.
    pub(crate) fn trim(&mut self) {
        self.pack(&mut PackScratch::default());
        self.nodes.shrink_to_fit();
        self.free_nodes.shrink_to_fit();
        let end = self.places.iter().rposition(|&place| place != Place::NONE).map_or(0, |last| last + 1);
        trim(&mut self.places, end);
    }

    fn build(&mut self, scratch: &mut PackScratch) {
        self.nodes.clear();
        self.free_nodes.clear();
        self.wear = 0;
        scratch.sort();
        for keys in scratch.keys.chunks(FAN_OUT) {
            let leaf = self.allocate(true);
            for (item, bounds) in keys.iter().map(|&key| scratch.entry(key)) {
                self.push(leaf, item, bounds);
            }
        }
        let mut level = 0..self.nodes.len();
        while level.len() > 1 {
            for first in level.clone().step_by(FAN_OUT) {
                let parent = self.allocate(false);
                for child in first..level.end.min(first + FAN_OUT) {
                    self.push(parent, child as u32, self.nodes[child].bounds());
                }
            }
            level = level.end..self.nodes.len();
        }
        self.root = level.start as u32;
    }
}

/// One level of the curve. A state says whether the square is transposed (bit 0) and turned half
/// round (bit 1). Returns the quadrant's rank and the state within it.
const fn hilbert_step(state: u32, x: u32, y: u32) -> (u32, u32) {
    let (x, y) = (x ^ (state >> 1), y ^ (state >> 1));
    let (x, y) = if state & 1 == 1 { (y, x) } else { (x, y) };
    ((3 * x) ^ y, if y == 1 { state } else { state ^ 1 ^ (x << 1) })
}

/// Four levels at a time: indexed by state, x and y, it holds eight bits of rank above the next state.
static HILBERT: [u16; 1024] = {
    let (mut table, mut index) = ([0; 1024], 0);
    while index < 1024 {
        let (mut state, mut rank, mut bit) = (index >> 8, 0, 4);
        while bit > 0 {
            bit -= 1;
            let (quadrant, next) = hilbert_step(state, index >> (4 + bit) & 1, index >> bit & 1);
            (rank, state) = (rank << 2 | quadrant, next);
        }
        table[index as usize] = (rank << 2 | state) as u16;
        index += 1;
    }
    table
};

fn hilbert_index(x: u16, y: u16) -> u32 {
    let (mut state, mut index) = (0, 0);
    for shift in [12, 8, 4, 0] {
        let entry = HILBERT[usize::from(state << 8 | (x >> shift & 15) << 4 | y >> shift & 15)];
        (state, index) = (entry & 3, index << 8 | u32::from(entry >> 2));
    }
    index
}

#[test]
fn the_curve_visits_neighbouring_cells_in_turn() {
    let mut cells: Vec<_> = (0..64u16).flat_map(|x| (0..64u16).map(move |y| (x, y))).collect();
    cells.sort_by_key(|&(x, y)| hilbert_index(x, y));
    assert!(cells.windows(2).all(|pair| pair[0].0.abs_diff(pair[1].0) + pair[0].1.abs_diff(pair[1].1) == 1));
}
