//! The springs of soft bodies that are too stiff for the world's own substeps.
//!
//! One that the island's substeps can follow is a true spring. Any other is a rigid distance constraint. Each
//! has [slack](crate::solver::slack).

use std::f32::consts::TAU;

use fearless_simd::{Simd, prelude::*};

use super::damper::SpringDamper;
use super::node_pair::{NodePair, length_and_direction};
use super::{Kernel, row};
use crate::math::lanes::{Exact, LANES, Wide, WideVec, each_lane, lanes_of, splat};
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::constraint::ConstraintRef;
use crate::solver::pass::Pass;
use crate::solver::slack::TAKE_UP_RATE;
use crate::solver::step::{RIGID_DAMPING, SolverReport, StepContext};

pub(in crate::solver) struct StiffSpringBatch<S: Simd> {
    nodes: NodePair<S>,
    axis: WideVec<S>,
    /// The latest impulse on the second node.
    applied_impulse: WideVec<S>,
    rest: Wide<S>,
    slack: Wide<S>,
    /// Less the slack: now, and as the substep began.
    error: Wide<S>,
    initial_error: Wide<S>,
    spring: SpringDamper<S>,
    /// One for a rigid constraint, and zero for a spring.
    rigidity: Wide<S>,
    effective_mass: Wide<S>,
    impulse: Wide<S>,
    total_impulse: Wide<S>,
}

impl<S: Simd> StiffSpringBatch<S> {
    #[inline(always)]
    fn solve_velocity(&mut self, columns: &mut BodyColumns, pass: Pass) {
        let velocities = self.nodes.velocities(columns);
        let free_jv = self.nodes.free_velocity(&velocities, self.applied_impulse).dot(self.axis);
        [self.impulse, _] =
            self.spring.impulse(self.initial_error, free_jv, self.nodes.inverse_effective_mass());
        if pass == Pass::Relax {
            self.impulse = self.rigidity.simd_gt(0.0).select(-self.effective_mass * free_jv, self.impulse);
        }
        let old = std::mem::replace(&mut self.applied_impulse, self.axis * self.impulse);
        self.nodes.apply(columns, velocities, self.applied_impulse - old);
    }
}

impl<S: Simd> Kernel<S> for StiffSpringBatch<S> {
    #[inline(always)]
    fn load(
        simd: S,
        constraints: &[ConstraintRef; LANES],
        bodies: &SolverBodies,
        step: &StepContext,
    ) -> Self {
        let joint_rows = each_lane(
            #[inline(always)]
            |lane| step.row_of(&constraints[lane]),
        );
        let [hertz, damping, rest, force] =
            lanes_of!(simd, joint_rows, |l| [l.hertz, l.damping, l.rest, l.last_force[0].get()]);
        let [energy, zero, ..] = lanes_of!(simd, joint_rows, |l| [l.elastic_energy().get(), 0.0, 0.0, 0.0]);
        let (nodes, is_rigid) = (NodePair::load(simd, constraints, bodies), hertz.simd_ge(step.max_hertz));
        let (omega, damping) =
            (hertz.at_most(step.max_hertz) * TAU, is_rigid.select(splat(simd, RIGID_DAMPING), damping));
        let (effective_mass, (length, axis)) =
            (nodes.inverse_effective_mass().inverse_or_zero(), length_and_direction(nodes.initial_gap));
        let spring =
            SpringDamper::new(omega, damping, effective_mass, nodes.inverse_effective_mass(), step.h);
        let error =
            (length - rest).within((energy * spring.stiffness.inverse_or_zero() * (2.0 * step.h)).sqrt());
        Self {
            nodes,
            axis,
            applied_impulse: axis * (force * step.h),
            rest,
            slack: length - rest - error,
            error,
            initial_error: error,
            spring,
            rigidity: is_rigid.select(splat(simd, 1.0), zero),
            effective_mass,
            impulse: force * step.h,
            total_impulse: zero,
        }
    }

    #[inline(always)]
    fn warm_start(&self, columns: &mut BodyColumns) {
        self.nodes.apply(columns, self.nodes.velocities(columns), self.applied_impulse);
    }

    #[inline(always)]
    fn solve(&mut self, columns: &mut BodyColumns, step: &StepContext) {
        let taken_up = self.slack * (TAKE_UP_RATE * step.h).min(1.0);
        (self.slack, self.initial_error) = (self.slack - taken_up, self.error + taken_up);
        self.solve_velocity(columns, Pass::Solve);
    }

    #[inline(always)]
    fn relax(&mut self, columns: &mut BodyColumns, _: &StepContext) {
        let (length, axis) = length_and_direction(self.nodes.gap(columns));
        (self.error, self.axis) = (length - self.rest - self.slack, axis);
        self.solve_velocity(columns, Pass::Relax);
        self.total_impulse += self.impulse;
    }

    #[inline(always)]
    fn store(
        &self,
        constraints: &[ConstraintRef; LANES],
        _: &SolverBodies,
        step: &StepContext,
        _: &mut SolverReport,
    ) {
        row::store(constraints, self.impulse, None, self.total_impulse, step);
        let energy = self.spring.stiffness * self.error * self.error * (0.5 * step.inverse_h);
        for (lane, constraint) in
            constraints.iter().enumerate().take_while(|(_, constraint)| !constraint.is_padding)
        {
            step.row_of(constraint).elastic_energy().set(energy[lane]);
        }
    }
}
