//! The springs of soft bodies that are too stiff for the world's own substeps.
//!
//! One that the island's substeps can follow is a true spring. Any other is a rigid link. Each has [slack](crate::solver::slack).

use std::f32::consts::TAU;

use fearless_simd::{Simd, prelude::*};

use super::damper::SpringDamper;
use super::node_pair::{NodePair, length_and_direction};
use super::{Kernel, row};
use crate::math::lanes::{Exact, LANES, Wide, WideVec, each_lane, lanes_of, splat};
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::constraint::ConstraintRef;
use crate::solver::slack::TAKE_UP_RATE;
use crate::solver::step::{RIGID_DAMPING, Report, Step};

pub(in crate::solver) struct StiffSprings<S: Simd> {
    nodes: NodePair<S>,
    axis: WideVec<S>,
    /// The latest impulse on the second node.
    push: WideVec<S>,
    rest: Wide<S>,
    slack: Wide<S>,
    /// Less the slack: now, and as the substep began.
    error: Wide<S>,
    first_error: Wide<S>,
    spring: SpringDamper<S>,
    /// One for a rigid link, and zero for a spring.
    rigidity: Wide<S>,
    mass: Wide<S>,
    impulse: Wide<S>,
    total: Wide<S>,
}

impl<S: Simd> StiffSprings<S> {
    #[inline(always)]
    fn hold(&mut self, view: &mut BodyColumns, is_relaxing: bool) {
        let velocities = self.nodes.velocities(view);
        let free_rate = self.nodes.free_velocity(&velocities, self.push).dot(self.axis);
        [self.impulse, _] = self.spring.impulse(self.first_error, free_rate, self.nodes.response());
        if is_relaxing {
            self.impulse = self.rigidity.simd_gt(0.0).select(-self.mass * free_rate, self.impulse);
        }
        let old = std::mem::replace(&mut self.push, self.axis * self.impulse);
        self.nodes.apply(view, velocities, self.push - old);
    }
}

impl<S: Simd> Kernel<S> for StiffSprings<S> {
    #[inline(always)]
    fn load(simd: S, constraints: &[ConstraintRef; LANES], bodies: &SolverBodies, step: &Step) -> Self {
        let links = each_lane(
            #[inline(always)]
            |lane| step.row_of(&constraints[lane]),
        );
        let [hertz, damping, rest, force] =
            lanes_of!(simd, links, |l| [l.hertz, l.damping, l.rest, l.last_force[0].get()]);
        let [energy, zero, ..] = lanes_of!(simd, links, |l| [l.elastic_energy().get(), 0.0, 0.0, 0.0]);
        let (nodes, is_rigid) = (NodePair::load(simd, constraints, bodies), hertz.simd_ge(step.most_hertz));
        let (omega, damping) =
            (hertz.at_most(step.most_hertz) * TAU, is_rigid.select(splat(simd, RIGID_DAMPING), damping));
        let (mass, (length, axis)) =
            (nodes.response().inverse_or_zero(), length_and_direction(nodes.first_gap));
        let spring = SpringDamper::new(omega, damping, mass, nodes.response(), step.h);
        let error =
            (length - rest).within((energy * spring.stiffness.inverse_or_zero() * (2.0 * step.h)).sqrt());
        Self {
            nodes,
            axis,
            push: axis * (force * step.h),
            rest,
            slack: length - rest - error,
            error,
            first_error: error,
            spring,
            rigidity: is_rigid.select(splat(simd, 1.0), zero),
            mass,
            impulse: force * step.h,
            total: zero,
        }
    }

    #[inline(always)]
    fn warm_start(&self, view: &mut BodyColumns) {
        self.nodes.apply(view, self.nodes.velocities(view), self.push);
    }

    #[inline(always)]
    fn solve(&mut self, view: &mut BodyColumns, step: &Step) {
        let taken_up = self.slack * (TAKE_UP_RATE * step.h).min(1.0);
        (self.slack, self.first_error) = (self.slack - taken_up, self.error + taken_up);
        self.hold(view, false);
    }

    #[inline(always)]
    fn relax(&mut self, view: &mut BodyColumns, _: &Step) {
        let (length, axis) = length_and_direction(self.nodes.gap(view));
        (self.error, self.axis) = (length - self.rest - self.slack, axis);
        self.hold(view, true);
        self.total += self.impulse;
    }

    #[inline(always)]
    fn store(&self, constraints: &[ConstraintRef; LANES], _: &SolverBodies, step: &Step, _: &mut Report) {
        row::store(constraints, self.impulse, None, self.total, step);
        let energy = self.spring.stiffness * self.error * self.error * (0.5 * step.inverse_h);
        for (lane, constraint) in
            constraints.iter().enumerate().take_while(|(_, constraint)| !constraint.is_padding)
        {
            step.row_of(constraint).elastic_energy().set(energy[lane]);
        }
    }
}
