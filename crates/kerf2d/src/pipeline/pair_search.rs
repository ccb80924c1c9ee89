//! One thread's search for boxes that have come to overlap.
//!
//! Nearly all the overlaps that it finds are pairs already, so it is written to skip those without a branch.

use fearless_simd::{Simd, prelude::*, u32x8};

use super::crowd::MOST_BOXES;
use crate::geometry::{FAN_OUT, Node};
use crate::math::Aabb;
use crate::state::{BroadPhase, PairNeighbours};
use crate::store::{bits, prefetch_start_of_row};

/// The leaves whose lanes fit in one word.
const GROUP: usize = 64 / FAN_OUT;

#[derive(Default)]
pub(super) struct PairSearch {
    pub overlapping: Vec<[u32; 2]>,
    /// The bodies whose search was given up.
    pub crowded: Vec<u32>,
    /// For each tree.
    leaves: [Vec<u32>; 3],
    /// Those of the bodies in each of the `leaves`, if any mover's mask leaves some out.
    categories: [Vec<[u32; FAN_OUT]>; 3],
    inner: Vec<u32>,
    /// A body has the present `mark` if it is already paired with the one being searched for.
    marks: Vec<u32>,
    mark: u32,
}

impl PairSearch {
    /// Searches for the moved bodies of one leaf, which share a single walk of each tree. Returns the box
    /// around them.
    #[inline(always)]
    pub(super) fn search_from<S: Simd>(
        &mut self,
        simd: S,
        leaf: &Node,
        broad_phase: &BroadPhase,
        known: &PairNeighbours,
        is_crowded: &dyn Fn(u32) -> bool,
    ) -> Aabb {
        let (moved, trees) = (&broad_phase.moved, broad_phase.trees());
        let mask_of = |body: u32| broad_phase.proxies[body as usize].filter.mask;
        let (mut movers, mut count) = ([(0, Aabb::EMPTY); FAN_OUT], 0);
        for (body, fat) in leaf.entries() {
            movers[count % FAN_OUT] = (body, fat);
            count += usize::from(moved.contains(body) & (mask_of(body) != 0));
        }
        if count == 0 {
            return Aabb::EMPTY;
        }
        let area = movers[..count].iter().fold(Aabb::EMPTY, |area, mover| area.union(mover.1));
        for (tree, leaves) in trees.iter().zip(&mut self.leaves) {
            tree.leaves_near(simd, area, leaves, &mut self.inner);
        }
        if movers[..count].iter().any(|&(body, _)| mask_of(body) != u32::MAX) {
            self.gather_categories(broad_phase);
        }
        self.make_marks(broad_phase.proxies.len());

        let (marks, mut others) = (&mut self.marks[..], [0; GROUP * FAN_OUT]);
        'movers: for &(body, fat) in &movers[..count] {
            self.mark += 1;
            let (mark, found_before, mut boxes) = (self.mark, self.overlapping.len(), 0);
            known.of(body).iter().for_each(|other| marks[other.body as usize] = mark);
            marks[body as usize] = mark;
            let mask = mask_of(body);
            for ((tree, leaves), categories) in trees.iter().zip(&self.leaves).zip(&self.categories) {
                for (first, leaves) in (0..).step_by(GROUP).zip(leaves.chunks(GROUP)) {
                    let mut lanes = 0;
                    for &leaf in leaves.iter().rev() {
                        lanes = lanes << FAN_OUT | tree.leaf(leaf).overlapping_lanes(simd, fat);
                    }
                    if mask != u32::MAX {
                        lanes &= !masked_lanes(simd, &categories[first..][..leaves.len()], mask);
                    }
                    let was_sparse = boxes <= MOST_BOXES;
                    boxes += lanes.count_ones();
                    if boxes > MOST_BOXES && was_sparse && is_crowded(body) {
                        self.overlapping.truncate(found_before);
                        self.crowded.push(body);
                        continue 'movers;
                    }
                    let mut new = 0;
                    for lane in bits(lanes) {
                        let other = tree.leaf(leaves[lane as usize / FAN_OUT]).child(lane as usize);
                        // When both have moved, the lower one finds the pair.
                        let is_ours = (other > body) | !moved.contains(other);
                        others[new % others.len()] = other;
                        new += usize::from((marks[other as usize] != mark) & is_ours);
                    }
                    for &other in &others[..new] {
                        prefetch_start_of_row(&broad_phase.proxies, other);
                        self.overlapping.push([body, other]);
                    }
                }
            }
        }
        area
    }

    #[inline]
    fn gather_categories(&mut self, broad_phase: &BroadPhase) {
        for ((tree, leaves), categories) in
            broad_phase.trees().iter().zip(&self.leaves).zip(&mut self.categories)
        {
            categories.resize(leaves.len(), [0; FAN_OUT]);
            for (&leaf, categories) in leaves.iter().zip(categories) {
                for (category, (body, _)) in categories.iter_mut().zip(tree.leaf(leaf).entries()) {
                    *category = broad_phase.proxies[body as usize].filter.category;
                }
            }
        }
    }

    /// Makes sure of a place for each body, and of unused marks for a whole leaf.
    #[inline]
    fn make_marks(&mut self, bodies: usize) {
        if self.mark > u32::MAX - FAN_OUT as u32 {
            self.marks.clear();
            self.mark = 0;
        }
        if self.marks.len() < bodies {
            self.marks.resize(bodies, 0);
        }
    }
}

/// A bit for each lane of each leaf whose category `mask` leaves out.
#[inline(always)]
fn masked_lanes<S: Simd>(simd: S, leaves: &[[u32; FAN_OUT]], mask: u32) -> u64 {
    let mut lanes = 0;
    for &categories in leaves.iter().rev() {
        lanes = lanes << FAN_OUT | (u32x8::load_array(simd, categories) & mask).simd_eq(0).to_bitmask();
    }
    lanes
}
