//! The two bodies of each constraint in a batch.

use fearless_simd::Simd;

use crate::math::lanes::{Quad, Wide, WideVec, wide_vec};
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::gather::{Offsets, Twist, gather};

pub(in crate::solver) struct BodyPair<S: Simd> {
    pub offsets: [Offsets; 2],
    pub inverse_masses: [Wide<S>; 2],
    pub inverse_inertias: [Wide<S>; 2],
}

/// How the two bodies stand as the step begins.
pub(in crate::solver) struct Poses<S: Simd> {
    /// From A's centre to B's.
    pub offset: WideVec<S>,
    pub rotations: [WideVec<S>; 2],
    pub local_centers: [WideVec<S>; 2],
}

/// An impulse on B, and its opposite on A. Each body has an angular part of its own.
#[derive(Clone, Copy)]
pub(super) struct Impulse<S: Simd> {
    pub linear: WideVec<S>,
    pub angular: [Wide<S>; 2],
}

impl<S: Simd> BodyPair<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, offsets: [Offsets; 2], bodies: &SolverBodies) -> (Self, Poses<S>) {
        let (mass_a, mass_b) =
            (gather(simd, &bodies.masses, &offsets[0]), gather(simd, &bodies.masses, &offsets[1]));
        let (pose_a, pose_b) =
            (gather(simd, &bodies.poses, &offsets[0]), gather(simd, &bodies.poses, &offsets[1]));
        let poses = Poses {
            offset: wide_vec(pose_b[0] - pose_a[0], pose_b[1] - pose_a[1]),
            rotations: [wide_vec(pose_a[2], pose_a[3]), wide_vec(pose_b[2], pose_b[3])],
            local_centers: [wide_vec(mass_a[2], mass_a[3]), wide_vec(mass_b[2], mass_b[3])],
        };
        (
            Self {
                offsets,
                inverse_masses: [mass_a[0], mass_b[0]],
                inverse_inertias: [mass_a[1], mass_b[1]],
            },
            poses,
        )
    }

    #[inline(always)]
    pub(super) fn simd(&self) -> S {
        self.inverse_masses[0].simd
    }

    #[inline(always)]
    pub(super) fn gather(&self, rows: &[Quad]) -> [Twist<S>; 2] {
        [
            Twist::gather(self.simd(), rows, &self.offsets[0]),
            Twist::gather(self.simd(), rows, &self.offsets[1]),
        ]
    }

    #[inline(always)]
    pub(super) fn scatter(&self, columns: &mut BodyColumns, [a, b]: [Twist<S>; 2]) {
        a.scatter(columns.velocities, &self.offsets[0]);
        b.scatter(columns.velocities, &self.offsets[1]);
    }

    /// The velocities after `impulse`.
    #[inline(always)]
    pub(super) fn with_impulse(&self, [a, b]: [Twist<S>; 2], impulse: Impulse<S>) -> [Twist<S>; 2] {
        let (masses, inertias) = (&self.inverse_masses, &self.inverse_inertias);
        [
            Twist {
                linear: a.linear - impulse.linear * masses[0],
                angular: a.angular - impulse.angular[0] * inertias[0],
            },
            Twist {
                linear: b.linear + impulse.linear * masses[1],
                angular: b.angular + impulse.angular[1] * inertias[1],
            },
        ]
    }

    /// `J₁·M⁻¹·J₂ᵀ` for two rows along one axis, from their angular Jacobians. For one row, the inverse
    /// effective mass.
    #[inline(always)]
    pub(super) fn inverse_effective_mass(&self, first: [Wide<S>; 2], second: [Wide<S>; 2]) -> Wide<S> {
        self.inverse_masses[0] + self.inverse_masses[1] + self.angular_inverse_mass(first, second)
    }

    #[inline(always)]
    pub(super) fn angular_inverse_mass(&self, first: [Wide<S>; 2], second: [Wide<S>; 2]) -> Wide<S> {
        self.inverse_inertias[0] * first[0] * second[0] + self.inverse_inertias[1] * first[1] * second[1]
    }
}

/// The angular part of `J·v`.
#[inline(always)]
pub(super) fn angular_jv<S: Simd>([a, b]: &[Twist<S>; 2], angular_jacobian: [Wide<S>; 2]) -> Wide<S> {
    b.angular * angular_jacobian[1] - a.angular * angular_jacobian[0]
}

/// The linear part of `J·v`.
#[inline(always)]
pub(super) fn linear_jv<S: Simd>([a, b]: &[Twist<S>; 2], axis: WideVec<S>) -> Wide<S> {
    (b.linear - a.linear).dot(axis)
}
