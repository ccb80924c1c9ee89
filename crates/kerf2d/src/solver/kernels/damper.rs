//! The springs and dampers of eight joint rows, by the θ-method.
//!
//! With stiffness `k` and damping `c`, a substep's impulse is `-h·(k·error + (c + θ·h·k)·J·v)`, where `v` is
//! the velocity after it. At `θ = 0` that is symplectic Euler, which keeps energy, and at 1 it is implicit
//! Euler, which is stable at any stiffness. So `θ = min((ωh)⁴ / 4, 1)`.

use std::f32::consts::TAU;

use fearless_simd::{Simd, prelude::*};

use crate::math::lanes::{Exact, LANES, Wide, each_lane, lanes_of, splat};
use crate::solver::constraint::ConstraintRef;
use crate::solver::coordinate::tuned_inverse_mass_of;
use crate::solver::step::StepContext;
use crate::state::JointRow;

/// Both are zero in a lane that is rigid, or has no spring.
#[derive(Clone, Copy)]
pub(super) struct SpringDamper<S: Simd> {
    /// `h·k`.
    pub stiffness: Wide<S>,
    /// `h·(c + θ·h·k)`.
    pub damping_gain: Wide<S>,
}

/// The springs of eight joint rows, as their users gave them.
pub(super) struct SpringParameters<S: Simd> {
    /// One for a lock or a spring too stiff to tell from one, and zero for any other.
    pub rigidity: Wide<S>,
    /// The angular frequency, or zero for a rigid lane.
    omega: Wide<S>,
    damping: Wide<S>,
    pub rest: Wide<S>,
    pub max_impulse: Wide<S>,
}

impl<S: Simd> SpringParameters<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, joint_rows: &[&JointRow; LANES], step: &StepContext) -> Self {
        let [hertz, damping, rest, max_force] =
            lanes_of!(simd, joint_rows, |l| [l.hertz, l.damping, l.rest, l.max_force]);
        let (is_rigid, zero) = (hertz.simd_ge(step.rigid_hertz), splat(simd, 0.0));
        Self {
            rigidity: is_rigid.select(splat(simd, 1.0), zero),
            omega: is_rigid.select(zero, hertz * TAU),
            damping,
            rest,
            max_impulse: max_force * step.h,
        }
    }

    #[inline(always)]
    pub(super) fn has_springs(&self) -> bool {
        self.omega.simd_gt(0.0).any_true()
    }

    /// `tuned_inverse_mass` is the inverse of the mass that the frequency is meant for.
    #[inline(always)]
    pub(super) fn spring(
        &self,
        tuned_inverse_mass: Wide<S>,
        inverse_effective_mass: Wide<S>,
        h: f32,
    ) -> SpringDamper<S> {
        SpringDamper::new(
            self.omega,
            self.damping,
            tuned_inverse_mass.inverse_or_zero(),
            inverse_effective_mass,
            h,
        )
    }
}

impl<S: Simd> SpringDamper<S> {
    /// The frequency `omega` and the `damping` ratio are meant for `mass`.
    #[inline(always)]
    pub(super) fn new(
        omega: Wide<S>,
        damping: Wide<S>,
        mass: Wide<S>,
        inverse_effective_mass: Wide<S>,
        h: f32,
    ) -> Self {
        let swing = omega * h;
        let root = (swing * swing * mass * inverse_effective_mass * 0.5).at_most(1.0);
        let theta = root * root;
        Self { stiffness: mass * swing * omega, damping_gain: mass * swing * (damping * 2.0 + theta * swing) }
    }

    /// `free_jv` is `J·v` without this row's impulse. Also returns the share of any other impulse along the
    /// row that the damper lets through.
    #[inline(always)]
    pub(super) fn impulse(
        self,
        error: Wide<S>,
        free_jv: Wide<S>,
        inverse_effective_mass: Wide<S>,
    ) -> [Wide<S>; 2] {
        let share = splat(error.simd, 1.0) / (self.damping_gain * inverse_effective_mass + 1.0);
        [-(self.stiffness * error + self.damping_gain * free_jv) * share, share]
    }
}

/// The [`tuned_inverse_mass_of`] of each joint row.
#[inline(always)]
pub(super) fn tuned_inverse_masses<S: Simd>(
    simd: S,
    constraints: &[ConstraintRef; LANES],
    step: &StepContext,
) -> Wide<S> {
    let inverse_masses = each_lane(
        #[inline(always)]
        |lane| tuned_inverse_mass_of(step.row_of(&constraints[lane]), constraints[lane].source, step.world),
    );
    Wide::load_array(simd, inverse_masses)
}
