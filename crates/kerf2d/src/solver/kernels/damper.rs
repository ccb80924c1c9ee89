//! The springs and dampers of eight links, by the θ-method.
//!
//! With stiffness `k` and damping `c`, a substep's impulse is `-h·(k·error + (c + θ·h·k)·rate)`, where the rate
//! is that after it. At `θ = 0` that is symplectic Euler, which keeps energy, and at 1 it is implicit Euler,
//! which is stable at any stiffness. So `θ` is a quarter of the fourth power of the angle that the spring swings in a substep.

use std::f32::consts::TAU;

use fearless_simd::{Simd, prelude::*};

use crate::math::lanes::{Exact, LANES, Wide, each_lane, lanes_of, splat};
use crate::solver::constraint::ConstraintRef;
use crate::solver::coordinate::tuned_response;
use crate::solver::step::Step;
use crate::state::JointRow;

/// Both are zero in a lane that is rigid, or has no spring.
#[derive(Clone, Copy)]
pub(super) struct SpringDamper<S: Simd> {
    /// `h·k`.
    pub stiffness: Wide<S>,
    /// `h·(c + θ·h·k)`.
    pub drag: Wide<S>,
}

/// The springs of eight links, as their users gave them.
pub(super) struct Tuning<S: Simd> {
    /// One for a lock or a spring too stiff to tell from one, and zero for any other.
    pub rigidity: Wide<S>,
    /// Zero for those.
    omega: Wide<S>,
    damping: Wide<S>,
    pub rest: Wide<S>,
    pub max_impulse: Wide<S>,
}

impl<S: Simd> Tuning<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, links: &[&JointRow; LANES], step: &Step) -> Self {
        let [hertz, damping, rest, max_force] =
            lanes_of!(simd, links, |l| [l.hertz, l.damping, l.rest, l.max_force]);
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

    /// `tuned` is the inverse of the mass that the frequency is meant for, and `response` the present one.
    #[inline(always)]
    pub(super) fn spring(&self, tuned: Wide<S>, response: Wide<S>, h: f32) -> SpringDamper<S> {
        SpringDamper::new(self.omega, self.damping, tuned.inverse_or_zero(), response, h)
    }
}

impl<S: Simd> SpringDamper<S> {
    /// The frequency `omega` and the `damping` ratio are meant for `mass`.
    #[inline(always)]
    pub(super) fn new(omega: Wide<S>, damping: Wide<S>, mass: Wide<S>, response: Wide<S>, h: f32) -> Self {
        let swing = omega * h;
        let root = (swing * swing * mass * response * 0.5).at_most(1.0);
        let theta = root * root;
        Self { stiffness: mass * swing * omega, drag: mass * swing * (damping * 2.0 + theta * swing) }
    }

    /// `free_rate` is what the rate would be without the link. Also gives the share of any other impulse
    /// along the link that the damper lets through.
    #[inline(always)]
    pub(super) fn impulse(self, error: Wide<S>, free_rate: Wide<S>, response: Wide<S>) -> [Wide<S>; 2] {
        let share = splat(error.simd, 1.0) / (self.drag * response + 1.0);
        [-(self.stiffness * error + self.drag * free_rate) * share, share]
    }
}

/// The [`tuned_response`] of each link.
#[inline(always)]
pub(super) fn tuned_responses<S: Simd>(
    simd: S,
    constraints: &[ConstraintRef; LANES],
    step: &Step,
) -> Wide<S> {
    let responses = each_lane(
        #[inline(always)]
        |lane| tuned_response(step.row_of(&constraints[lane]), constraints[lane].source, step.world),
    );
    Wide::load_array(simd, responses)
}
