//! Greedy graph colouring: sorts constraints into SIMD batches in which no movable body appears twice.
//!
//! Constraints of one colour share no movable body. Batches follow each other colour by colour, so
//! the next seldom waits for a velocity that the last has just written.

use super::bodies::SolverBodies;
use super::constraint::ConstraintRef;
use super::step::StepContext;
use crate::math::lanes::LANES;
use crate::store::make_room;

/// Colours that are tracked by a bit each. A hub with more constraints counts upwards from here.
const TRACKED: u32 = u64::BITS;

#[derive(Default)]
pub(super) struct Colouring {
    /// With the partition's own body indices.
    constraints: Vec<(ConstraintRef, u32)>,
    sizes: Vec<u32>,
    /// For each movable body, and in the last place for all others.
    used: Vec<u64>,
    untracked: Vec<u32>,
}

impl Colouring {
    /// Forgets the last list of constraints.
    pub(super) fn clear(&mut self) {
        self.constraints.clear();
        self.sizes.clear();
        self.used.clear();
        self.untracked.clear();
    }

    /// `index_of` gives a movable body's index in the partition. All others are added to it as static copies.
    #[inline]
    pub(super) fn add(
        &mut self,
        constraints: impl Iterator<Item = ConstraintRef>,
        bodies: &mut SolverBodies,
        step: &StepContext,
        index_of: impl Fn(u32) -> u32,
    ) {
        let (Self { constraints: coloured, sizes, used, untracked }, others) = (self, bodies.movable());
        used.resize(others + 1, 0);
        coloured.extend(constraints.map(|constraint| {
            let constraint = bodies.localise(constraint, step, &index_of);
            let colour = pick(constraint.bodies.map(|index| others.min(index as usize)), used, untracked);
            if colour as usize >= sizes.len() {
                sizes.resize(colour as usize + 1, 0);
            }
            sizes[colour as usize] += 1;
            (constraint, colour)
        }));
    }

    /// Writes the constraints in order of colour, each colour padded to whole batches with constraints on
    /// `dummy_body`.
    pub(super) fn arrange(&mut self, ordered: &mut Vec<ConstraintRef>, dummy_body: u32) {
        ordered.clear();
        let Some(&(first, _)) = self.constraints.first() else { return };
        let mut total = 0;
        for size in &mut self.sizes {
            total += std::mem::replace(size, total).next_multiple_of(LANES as u32);
        }
        make_room(ordered, total as usize);
        ordered.resize(total as usize, first.padding(dummy_body));
        for &(constraint, colour) in &self.constraints {
            let next = &mut self.sizes[colour as usize];
            ordered[*next as usize] = constraint;
            *next += 1;
        }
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
