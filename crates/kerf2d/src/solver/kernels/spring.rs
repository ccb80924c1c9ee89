//! Soft springs between two anchors. They have no limits, motor or bound, and are never relaxed.

use fearless_simd::Simd;

use super::anchors::{Anchors, load_rows};
use super::body_pair::{BodyPair, angular_jv, linear_jv};
use super::damper::{SpringDamper, SpringParameters, tuned_inverse_masses};
use super::measure::{WideJacobian, distance};
use super::{Kernel, row};
use crate::math::lanes::{LANES, Wide, lanes_of};
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::constraint::ConstraintRef;
use crate::solver::step::{SolverReport, StepContext};

#[repr(C)]
pub(in crate::solver) struct SpringBatch<S: Simd> {
    are_centred: bool,
    pair: BodyPair<S>,
    initial_anchors: Anchors<S>,
    jacobian: WideJacobian<S>,
    impulse: Wide<S>,
    total_impulse: Wide<S>,
    spring: SpringDamper<S>,
    rest: Wide<S>,
}

impl<S: Simd> Kernel<S> for SpringBatch<S> {
    #[inline(always)]
    fn load(
        simd: S,
        constraints: &[ConstraintRef; LANES],
        bodies: &SolverBodies,
        step: &StepContext,
    ) -> Self {
        let (joint_rows, pair, _, initial_anchors) = load_rows(simd, constraints, bodies, step);
        let [force, total_impulse, ..] =
            lanes_of!(simd, joint_rows, |l| [l.last_force[0].get(), 0.0, 0.0, 0.0]);
        let (are_centred, jacobian) = (initial_anchors.are_centred(), distance(&initial_anchors));
        let (tuning, inverse_effective_mass) = (
            SpringParameters::load(simd, &joint_rows, step),
            pair.inverse_effective_mass(jacobian.angular_jacobian, jacobian.angular_jacobian),
        );
        let tuned_inverse_mass =
            if are_centred { inverse_effective_mass } else { tuned_inverse_masses(simd, constraints, step) };
        let (spring, rest) = (tuning.spring(tuned_inverse_mass, inverse_effective_mass, step.h), tuning.rest);
        Self {
            are_centred,
            pair,
            initial_anchors,
            jacobian,
            impulse: force * step.h,
            total_impulse,
            spring,
            rest,
        }
    }

    #[inline(always)]
    fn warm_start(&self, columns: &mut BodyColumns) {
        let impulse = self.jacobian.impulse(self.impulse);
        self.pair.scatter(columns, self.pair.with_impulse(self.pair.gather(columns.velocities), impulse));
    }

    #[inline(always)]
    fn solve(&mut self, columns: &mut BodyColumns, _: &StepContext) {
        let jacobian =
            distance(&self.initial_anchors.moved(&self.pair.gather(columns.displacements), self.are_centred));
        let (WideJacobian { value, axis, angular_jacobian }, old) = (jacobian, self.impulse);
        let warm_start_correction =
            jacobian.correction_since(std::mem::replace(&mut self.jacobian, jacobian), old);
        let velocities = self.pair.with_impulse(self.pair.gather(columns.velocities), warm_start_correction);
        let inverse_effective_mass = self.pair.inverse_effective_mass(angular_jacobian, angular_jacobian);
        let free_jv = linear_jv(&velocities, axis) + angular_jv(&velocities, angular_jacobian)
            - old * inverse_effective_mass;
        [self.impulse, _] = self.spring.impulse(value - self.rest, free_jv, inverse_effective_mass);
        self.total_impulse += self.impulse;
        self.pair.scatter(columns, self.pair.with_impulse(velocities, jacobian.impulse(self.impulse - old)));
    }

    #[inline(always)]
    fn relax(&mut self, _: &mut BodyColumns, _: &StepContext) {}

    #[inline(always)]
    fn store(
        &self,
        constraints: &[ConstraintRef; LANES],
        _: &SolverBodies,
        step: &StepContext,
        _: &mut SolverReport,
    ) {
        row::store(constraints, self.impulse, None, self.total_impulse, step);
    }
}
