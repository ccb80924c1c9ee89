//! Sorts constraints into batches in which no movable body appears twice.
//!
//! Constraints of one colour share no movable body. Batches follow each other colour by colour, so
//! the next seldom waits for a velocity that the last has just written.

use super::bodies::SolverBodies;
use super::edge::Edge;
use super::plan::NOWHERE;
use super::step::Step;
use crate::math::lanes::LANES;

/// Colours that are tracked by a bit each. A hub with more constraints counts upwards from here.
const TRACKED: u32 = u64::BITS;

#[derive(Default)]
pub(super) struct Colouring {
    /// With the region's own body indices.
    edges: Vec<(Edge, u32)>,
    sizes: Vec<u32>,
    /// For each movable body, and in the last place for all others.
    used: Vec<u64>,
    untracked: Vec<u32>,
}

impl Colouring {
    /// `index_of` gives a movable body's index in the region. All others are added to it as guests.
    #[inline]
    pub(super) fn colour(
        &mut self,
        edges: &[Edge],
        bodies: &mut SolverBodies,
        step: &Step,
        index_of: impl Fn(u32) -> u32,
    ) {
        self.edges.clear();
        self.sizes.clear();
        if edges.is_empty() {
            return;
        }
        let others = bodies.movable();
        self.used.clear();
        self.used.resize(others + 1, 0);
        self.untracked.clear();
        for edge in edges {
            let mut local = |body| match index_of(body) {
                NOWHERE => bodies.guest(body, step),
                index => index,
            };
            let third = if edge.has_third() { local(edge.bodies[2]) } else { others as u32 };
            let indices = [local(edge.bodies[0]), local(edge.bodies[1]), third];
            let colour = self.pick(indices.map(|index| others.min(index as usize)), others);
            if colour as usize >= self.sizes.len() {
                self.sizes.resize(colour as usize + 1, 0);
            }
            self.sizes[colour as usize] += 1;
            self.edges.push((Edge { bodies: indices, ..*edge }, colour));
        }
    }

    #[inline]
    fn pick(&mut self, [a, b, c]: [usize; 3], others: usize) -> u32 {
        let colour = (self.used[a] | self.used[b] | self.used[c]).trailing_ones();
        if colour < TRACKED {
            [a, b, c].into_iter().for_each(|body| self.used[body] |= 1 << colour);
            self.used[others] = 0;
            return colour;
        }
        self.untracked.resize(others + 1, TRACKED);
        let colour = self.untracked[a].max(self.untracked[b]).max(self.untracked[c]);
        [a, b, c].into_iter().for_each(|body| self.untracked[body] = colour + 1);
        self.untracked[others] = TRACKED;
        colour
    }

    /// Writes the edges in order, each colour padded to whole batches with ties of the body `nobody`.
    pub(super) fn arrange(&mut self, ordered: &mut Vec<Edge>, nobody: u32) {
        ordered.clear();
        let Some(&(first, _)) = self.edges.first() else { return };
        let mut total = 0;
        for size in &mut self.sizes {
            total += std::mem::replace(size, total).next_multiple_of(LANES as u32);
        }
        ordered.resize(
            total as usize,
            Edge { bodies: [nobody; 3], is_watched: false, is_padding: true, ..first },
        );
        for &(edge, colour) in &self.edges {
            let next = &mut self.sizes[colour as usize];
            ordered[*next as usize] = edge;
            *next += 1;
        }
    }
}
