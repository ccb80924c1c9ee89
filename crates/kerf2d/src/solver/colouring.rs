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
        match first.kind.is_triple() {
            true => self.colour::<3>(buckets.clone(), bodies.movable()),
            false => self.colour::<2>(buckets.clone(), bodies.movable()),
        }
        let total = self.sizes.iter().map(|&size| (size as usize).next_multiple_of(LANES)).sum();
        make_room(ordered, total);
        ordered.resize(total, padding);
        let (ordered, next_places, mut start) = (&mut ordered[..], &mut self.sizes[..], 0);
        for size in next_places.iter_mut() {
            let end = (start + std::mem::replace(size, start)) as usize;
            ordered[end..end.next_multiple_of(LANES)].fill(padding);
            start = end.next_multiple_of(LANES) as u32;
        }
        let mut colours = &self.colours[..];
        for bucket in buckets {
            let (own, later) = colours.split_at(bucket.len());
            for (constraint, &colour) in bucket.iter().zip(own) {
                let next = &mut next_places[colour as usize];
                let place = std::mem::replace(next, *next + 1) as usize;
                ordered[place] = *constraint;
                if constraint.has_fixed_body() {
                    bodies.copy_fixed(&mut ordered[place], step);
                }
            }
            colours = later;
        }
    }

    /// Gives each constraint the lowest colour that none of its `N` bodies has yet.
    fn colour<'a, const N: usize>(
        &mut self,
        buckets: impl Iterator<Item = &'a [ConstraintRef]> + Clone,
        movable: usize,
    ) {
        /// The processor's own prefetcher has found a bucket by so many constraints into it.
        const FETCHED: usize = 40;
        let Self { colours, sizes, used, untracked } = self;
        colours.clear();
        untracked.clear();
        used.clear();
        used.resize(movable + 1, 0);
        sizes.clear();
        let (used, mut tracked_sizes) = (&mut used[..=movable], [0; TRACKED as usize]);
        for bucket in buckets.looking_ahead(1, |bucket| prefetch_all(&bucket[..bucket.len().min(FETCHED)])) {
            let start = colours.len();
            colours.resize(start + bucket.len(), 0);
            for (constraint, colour) in bucket.iter().zip(&mut colours[start..]) {
                let rows: [usize; N] =
                    std::array::from_fn(|end| movable.min(constraint.bodies[end] as usize));
                let taken = rows.map(|row| used[row]);
                *colour = taken.iter().fold(0, |all, taken| all | taken).trailing_ones();
                match tracked_sizes.get_mut(*colour as usize) {
                    Some(size) => *size += 1,
                    None => {
                        *colour = pick_untracked(&rows, movable, untracked, sizes);
                        continue;
                    }
                }
                rows.into_iter().zip(taken).for_each(|(row, taken)| used[row] = taken | 1 << *colour);
                used[movable] = 0;
            }
        }
        let tracked = tracked_sizes.iter().take_while(|&&size| size > 0).count();
        sizes.resize(sizes.len().max(tracked), 0);
        sizes[..tracked].copy_from_slice(&tracked_sizes[..tracked]);
    }
}

/// A colour above all that these rows have, which it counts in `sizes`.
#[cold]
fn pick_untracked(rows: &[usize], movable: usize, untracked: &mut Vec<u32>, sizes: &mut Vec<u32>) -> u32 {
    untracked.resize(movable + 1, TRACKED);
    let colour = rows.iter().fold(TRACKED, |colour, &row| colour.max(untracked[row]));
    rows.iter().for_each(|&row| untracked[row] = colour + 1);
    untracked[movable] = TRACKED;
    sizes.resize(sizes.len().max(colour as usize + 1), 0);
    sizes[colour as usize] += 1;
    colour
}
