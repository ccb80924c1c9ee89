//! The soft springs of soft bodies, which are solved once in a substep.

use fearless_simd::Simd;

use super::damper::Tuning;
use super::node_pair::{NodePair, length_and_direction};
use super::{Kernel, row};
use crate::math::lanes::{LANES, Wide, WideVec, each_lane, lanes_of, splat};
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::constraint::ConstraintRef;
use crate::solver::step::{Report, Step};

#[repr(C)]
pub(in crate::solver) struct NodeSprings<S: Simd> {
    nodes: NodePair<S>,
    /// The latest impulse on the second node.
    push: WideVec<S>,
    rest: Wide<S>,
    /// The impulse for each unit of error, and of rate, with what the spring itself changes taken in.
    stiffness: Wide<S>,
    drag: Wide<S>,
    impulse: Wide<S>,
    total: Wide<S>,
}

impl<S: Simd> Kernel<S> for NodeSprings<S> {
    #[inline(always)]
    fn load(simd: S, constraints: &[ConstraintRef; LANES], bodies: &SolverBodies, step: &Step) -> Self {
        let links = each_lane(
            #[inline(always)]
            |lane| step.row_of(&constraints[lane]),
        );
        let nodes = NodePair::load(simd, constraints, bodies);
        let [force, total, ..] = lanes_of!(simd, links, |l| [l.last_force[0].get(), 0.0, 0.0, 0.0]);
        let (tuning, response) = (Tuning::load(simd, &links, step), nodes.response());
        let spring = tuning.spring(response, response, step.h);
        let (share, impulse) = (splat(simd, 1.0) / (spring.drag * response + 1.0), force * step.h);
        Self {
            push: length_and_direction(nodes.first_gap).1 * impulse,
            nodes,
            rest: tuning.rest,
            stiffness: spring.stiffness * share,
            drag: spring.drag * share,
            impulse,
            total,
        }
    }

    #[inline(always)]
    fn warm_start(&self, view: &mut BodyColumns) {
        self.nodes.apply(view, self.nodes.velocities(view), self.push);
    }

    #[inline(always)]
    fn solve(&mut self, view: &mut BodyColumns, _: &Step) {
        let ((length, axis), velocities) =
            (length_and_direction(self.nodes.gap(view)), self.nodes.velocities(view));
        // The warm start has repeated the latest push.
        let free_rate = self.nodes.free_velocity(&velocities, self.push).dot(axis);
        self.impulse = self.stiffness * (self.rest - length) - self.drag * free_rate;
        self.total += self.impulse;
        let old = std::mem::replace(&mut self.push, axis * self.impulse);
        self.nodes.apply(view, velocities, self.push - old);
    }

    #[inline(always)]
    fn relax(&mut self, _: &mut BodyColumns, _: &Step) {}

    #[inline(always)]
    fn store(&self, constraints: &[ConstraintRef; LANES], _: &SolverBodies, step: &Step, _: &mut Report) {
        row::store(constraints, self.impulse, None, self.total, step);
    }
}
