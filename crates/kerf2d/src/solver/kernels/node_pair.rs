//! The two nodes of each spring in a batch. Springs join their centres, so they need no arms and turn
//! nothing.

use fearless_simd::{Simd, prelude::*};

use crate::math::lanes::{Exact, LANES, Quad, Wide, WideVec, splat, wide_vec};
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::constraint::ConstraintRef;
use crate::solver::gather::{Offsets, Twist};

#[repr(C)]
pub(super) struct NodePair<S: Simd> {
    offsets: [Offsets; 2],
    inverse_masses: [Wide<S>; 2],
    /// From the first node to the second, as the step begins.
    pub initial_gap: WideVec<S>,
}

/// Nodes that coincide may part in any direction.
#[inline(always)]
pub(super) fn length_and_direction<S: Simd>(gap: WideVec<S>) -> (Wide<S>, WideVec<S>) {
    let length = gap.length();
    let axis = gap * length.inverse_or_zero();
    (length, wide_vec(length.simd_gt(0.0).select(axis.x, splat(length.simd, 1.0)), axis.y))
}

#[inline(always)]
fn gather<S: Simd>(simd: S, rows: &[Quad], [a, b]: &[Offsets; 2]) -> [Twist<S>; 2] {
    [Twist::gather(simd, rows, a), Twist::gather(simd, rows, b)]
}

impl<S: Simd> NodePair<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, constraints: &[ConstraintRef; LANES], bodies: &SolverBodies) -> Self {
        let offsets = [
            Offsets::new(|lane| constraints[lane].bodies[0]),
            Offsets::new(|lane| constraints[lane].bodies[1]),
        ];
        let ([a, b], [from, to]) =
            (gather(simd, &bodies.masses, &offsets), gather(simd, &bodies.poses, &offsets));
        Self { offsets, inverse_masses: [a.linear.x, b.linear.x], initial_gap: to.linear - from.linear }
    }

    /// The inverse of the effective mass.
    #[inline(always)]
    pub(super) fn inverse_effective_mass(&self) -> Wide<S> {
        self.inverse_masses[0] + self.inverse_masses[1]
    }

    #[inline(always)]
    pub(super) fn gap(&self, columns: &BodyColumns) -> WideVec<S> {
        let [from, to] = gather(self.initial_gap.x.simd, columns.displacements, &self.offsets);
        self.initial_gap + (to.linear - from.linear)
    }

    #[inline(always)]
    pub(super) fn velocities(&self, columns: &BodyColumns) -> [Twist<S>; 2] {
        gather(self.initial_gap.x.simd, columns.velocities, &self.offsets)
    }

    /// The velocity of the second node relative to the first, without the impulse that they have had already.
    #[inline(always)]
    pub(super) fn free_velocity(&self, [a, b]: &[Twist<S>; 2], applied_impulse: WideVec<S>) -> WideVec<S> {
        b.linear - a.linear - applied_impulse * self.inverse_effective_mass()
    }

    /// Writes the velocities, after an impulse on the second node and its opposite on the first.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        columns: &mut BodyColumns,
        [a, b]: [Twist<S>; 2],
        applied_impulse: WideVec<S>,
    ) {
        Twist { linear: a.linear - applied_impulse * self.inverse_masses[0], ..a }
            .scatter(columns.velocities, &self.offsets[0]);
        Twist { linear: b.linear + applied_impulse * self.inverse_masses[1], ..b }
            .scatter(columns.velocities, &self.offsets[1]);
    }
}
