//! The soft springs of soft bodies, which are solved once in a substep.

use fearless_simd::Simd;

use super::damper::SpringParameters;
use super::node_pair::{NodePair, length_and_direction};
use super::{Kernel, row};
use crate::math::lanes::{LANES, Wide, WideVec, each_lane, lanes_of, splat};
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::constraint::ConstraintRef;
use crate::solver::step::{SolverReport, StepContext};

#[repr(C)]
pub(in crate::solver) struct NodeSpringBatch<S: Simd> {
    nodes: NodePair<S>,
    /// The latest impulse on the second node.
    applied_impulse: WideVec<S>,
    rest: Wide<S>,
    /// The impulse for each unit of error, and of `J·v`, both divided by the implicit step's
    /// `1 + damping_gain / m`.
    stiffness: Wide<S>,
    damping_gain: Wide<S>,
    impulse: Wide<S>,
    total_impulse: Wide<S>,
}

impl<S: Simd> Kernel<S> for NodeSpringBatch<S> {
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
        let nodes = NodePair::load(simd, constraints, bodies);
        let [force, total_impulse, ..] =
            lanes_of!(simd, joint_rows, |l| [l.last_force[0].get(), 0.0, 0.0, 0.0]);
        let (tuning, inverse_effective_mass) =
            (SpringParameters::load(simd, &joint_rows, step), nodes.inverse_effective_mass());
        let spring = tuning.spring(inverse_effective_mass, inverse_effective_mass, step.h);
        let (share, impulse) =
            (splat(simd, 1.0) / (spring.damping_gain * inverse_effective_mass + 1.0), force * step.h);
        Self {
            applied_impulse: length_and_direction(nodes.initial_gap).1 * impulse,
            nodes,
            rest: tuning.rest,
            stiffness: spring.stiffness * share,
            damping_gain: spring.damping_gain * share,
            impulse,
            total_impulse,
        }
    }

    #[inline(always)]
    fn warm_start(&self, columns: &mut BodyColumns) {
        self.nodes.apply(columns, self.nodes.velocities(columns), self.applied_impulse);
    }

    #[inline(always)]
    fn solve(&mut self, columns: &mut BodyColumns, _: &StepContext) {
        let ((length, axis), velocities) =
            (length_and_direction(self.nodes.gap(columns)), self.nodes.velocities(columns));
        // The warm start has repeated the latest impulse.
        let free_jv = self.nodes.free_velocity(&velocities, self.applied_impulse).dot(axis);
        self.impulse = self.stiffness * (self.rest - length) - self.damping_gain * free_jv;
        self.total_impulse += self.impulse;
        let old = std::mem::replace(&mut self.applied_impulse, axis * self.impulse);
        self.nodes.apply(columns, velocities, self.applied_impulse - old);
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
