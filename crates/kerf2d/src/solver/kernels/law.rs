//! How firmly eight links hold: as locks, springs or motors.

use fearless_simd::{Simd, prelude::*};

use super::lanes_of;
use crate::dynamics::Link;
use crate::math::lanes::{Exact, LANES, Wide, splat};
use crate::solver::batches::Pass;
use crate::solver::step::{RIGID_CYCLES_A_SUBSTEP, RIGID_DAMPING, Step, rate_and_scale};

#[derive(Clone, Copy)]
pub(super) struct Firmness<S: Simd> {
    pub rate: Wide<S>,
    pub scale: Wide<S>,
}

pub(super) struct Law<S: Simd> {
    pub solving: Firmness<S>,
    /// A lock or a limit relaxes. A spring stays as it is, since its give is meant.
    pub relaxing: Firmness<S>,
    pub lower: Wide<S>,
    pub max_impulse: Wide<S>,
}

impl<S: Simd> Law<S> {
    #[inline(always)]
    pub(super) fn during(&self, pass: Pass) -> Firmness<S> {
        if pass == Pass::Solve { self.solving } else { self.relaxing }
    }

    #[inline(always)]
    pub(super) fn load(simd: S, links: &[&Link; LANES], step: &Step) -> Self {
        let [hertz, damping, lower, max_force] =
            lanes_of!(simd, links, |l| [l.hertz, l.damping, l.lower, l.max_force]);
        let (zero, one, rigid_hertz) =
            (splat(simd, 0.0), splat(simd, 1.0), RIGID_CYCLES_A_SUBSTEP * step.inverse_h);
        let (is_motor, is_rigid) = (hertz.simd_eq(0.0), hertz.simd_ge(rigid_hertz));
        let damping = (is_motor | is_rigid).select(splat(simd, RIGID_DAMPING), damping);
        let (rate, scale) = rate_and_scale!(hertz.at_most(rigid_hertz), damping, step.h);
        let solving = Firmness { rate, scale: is_motor.select(one, scale) };
        let relaxing =
            Firmness { rate: is_rigid.select(zero, rate), scale: is_rigid.select(one, solving.scale) };
        Self { solving, relaxing, lower, max_impulse: max_force * step.h }
    }
}
