//! The three bodies of each constraint in a batch.

use fearless_simd::Simd;

use crate::math::lanes::{LANES, Quad, Wide, WideVec};
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::constraint::ConstraintRef;
use crate::solver::gather::{Offsets, Twist, gather};

pub(super) struct BodyTriple<S: Simd> {
    offsets: [Offsets; 3],
    pub inverse_masses: [Wide<S>; 3],
    /// Of the first body. The other two are nodes, which take impulses only at their centres.
    pub inverse_inertia: Wide<S>,
}

impl<S: Simd> BodyTriple<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, constraints: &[ConstraintRef; LANES], bodies: &SolverBodies) -> Self {
        let offsets = [0, 1, 2].map(|corner| Offsets::new(|lane| constraints[lane].bodies[corner]));
        let masses = &bodies.masses;
        let (a, b, c) = (
            gather(simd, masses, &offsets[0]),
            gather(simd, masses, &offsets[1]),
            gather(simd, masses, &offsets[2]),
        );
        Self { offsets, inverse_masses: [a[0], b[0], c[0]], inverse_inertia: a[1] }
    }

    #[inline(always)]
    pub(super) fn gather(&self, rows: &[Quad]) -> [Twist<S>; 3] {
        let (simd, [a, b, c]) = (self.inverse_inertia.simd, &self.offsets);
        [Twist::gather(simd, rows, a), Twist::gather(simd, rows, b), Twist::gather(simd, rows, c)]
    }

    /// The first two numbers of each row.
    #[inline(always)]
    pub(super) fn points(&self, rows: &[Quad]) -> [WideVec<S>; 3] {
        let [a, b, c] = self.gather(rows);
        [a.linear, b.linear, c.linear]
    }

    #[inline(always)]
    pub(super) fn scatter(&self, columns: &mut BodyColumns, [a, b, c]: [Twist<S>; 3]) {
        a.scatter(columns.velocities, &self.offsets[0]);
        b.scatter(columns.velocities, &self.offsets[1]);
        c.scatter(columns.velocities, &self.offsets[2]);
    }

    /// Writes new velocities, with the spins that were gathered.
    #[inline(always)]
    pub(super) fn scatter_linear(
        &self,
        columns: &mut BodyColumns,
        [a, b, c]: [Twist<S>; 3],
        new: [WideVec<S>; 3],
    ) {
        self.scatter(
            columns,
            [Twist { linear: new[0], ..a }, Twist { linear: new[1], ..b }, Twist { linear: new[2], ..c }],
        );
    }
}
