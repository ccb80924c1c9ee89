//! Greedy graph colouring: sorts constraints into SIMD batches in which no movable body appears twice.
//!
//! Constraints of one colour share no movable body. Batches follow each other colour by colour, so
//! the next seldom waits for a velocity that the last has just written.

use super::bodies::SolverBodies;
use super::constraint::ConstraintRef;
use super::step::StepContext;
use crate::math::lanes::LANES;
use crate::store::{LookAhead, make_room, prefetch_all};

/// Colours that are tracked by a bit each. A hub with more constraints counts upwards from here.
const TRACKED: u32 = u64::BITS;

#[derive(Default)]
pub(super) struct Colouring {
    /// For each constraint.
    colours: Vec<u32>,
    /// For each colour: how many constraints it has, and then where its next one goes.
    sizes: Vec<u32>,
    /// For each movable body, and in the last place for all others.
    used: Vec<u64>,
    untracked: Vec<u32>,
}

impl Colouring {
    /// Writes the localised constraints of the `buckets` in order of colour, each colour padded to whole
    /// batches. The bodies that the solver does not move get static copies.
    pub(super) fn arrange<'a>(
        &mut self,
        buckets: impl Iterator<Item = &'a [ConstraintRef]> + Clone,
        ordered: &mut Vec<ConstraintRef>,
        bodies: &mut SolverBodies,
        step: &StepContext,
    ) {
        let Some(first) = buckets.clone().flatten().next() else { return ordered.clear() };
        let padding = first.padding(bodies.dummy_body());
        self.colour(buckets.clone(), bodies.movable());
        let total = self.sizes.iter().map(|&size| (size as usize).next_multiple_of(LANES)).sum();
        make_room(ordered, total);
        ordered.resize(total, padding);
        let (ordered, next_places, mut start) = (&mut ordered[..], &mut self.sizes[..], 0);
        for size in next_places.iter_mut() {
            let end = (start + std::mem::replace(size, start)) as usize;
            ordered[end..end.next_multiple_of(LANES)].fill(padding);
            start = end.next_multiple_of(LANES) as u32;
        }
        let mut colours = self.colours.iter();
        for bucket in buckets {
            for (&constraint, &colour) in bucket.iter().zip(&mut colours) {
                let next = &mut next_places[colour as usize];
                ordered[*next as usize] = bodies.copy_fixed(constraint, step);
                *next += 1;
            }
        }
    }

    fn colour<'a>(&mut self, buckets: impl Iterator<Item = &'a [ConstraintRef]> + Clone, movable: usize) {
        /// The processor's own prefetcher has found a bucket by so many constraints into it.
        const FETCHED: usize = 40;
        let Self { colours, sizes, used, untracked } = self;
        colours.clear();
        untracked.clear();
        used.clear();
        used.resize(movable + 1, 0);
        let used = &mut used[..=movable];
        for bucket in buckets.looking_ahead(1, |bucket| prefetch_all(&bucket[..bucket.len().min(FETCHED)])) {
            colours.extend(bucket.iter().map(|constraint| {
                let [a, b, c] = constraint.bodies;
                let row = |body: u32| movable.min(body as usize);
                pick([row(a), row(b), row(c)], used, untracked)
            }));
        }
        sizes.clear();
        sizes.resize(colours.iter().max().map_or(0, |&last| last as usize + 1), 0);
        colours.iter().for_each(|&colour| sizes[colour as usize] += 1);
    }
}

/// The lowest colour that none of the three bodies has yet.
#[inline(always)]
fn pick([a, b, c]: [usize; 3], used: &mut [u64], untracked: &mut Vec<u32>) -> u32 {
    let (others, taken) = (used.len() - 1, [used[a], used[b], used[c]]);
    let colour = (taken[0] | taken[1] | taken[2]).trailing_ones();
    if colour < TRACKED {
        [used[a], used[b], used[c]] = taken.map(|colours| colours | 1 << colour);
        used[others] = 0;
        return colour;
    }
    untracked.resize(others + 1, TRACKED);
    let colour = untracked[a].max(untracked[b]).max(untracked[c]);
    [untracked[a], untracked[b], untracked[c]] = [colour + 1; 3];
    untracked[others] = TRACKED;
    colour
}
