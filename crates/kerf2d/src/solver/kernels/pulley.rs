//! Pulleys: `|span A| + ratio · |span B| ≤ length`, where a span runs from a fixed point to an anchor.
//!
//! Unlike any other row, it pulls each body along an axis of its own.

use fearless_simd::{Simd, prelude::*};

use super::anchors::load_rows;
use super::body_pair::BodyPair;
use super::{Kernel, row};
use crate::math::lanes::{Exact, LANES, Wide, WideVec, each_lane, lanes_of, splat, wide_vec};
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::constraint::ConstraintRef;
use crate::solver::gather::Twist;
use crate::solver::pass::Pass;
use crate::solver::step::{Softness, SolverReport, StepContext};

/// One side of the rope.
#[derive(Clone, Copy)]
struct RopeSide<S: Simd> {
    span: WideVec<S>,
    /// From the body's centre to its anchor.
    arm: WideVec<S>,
    /// Its factor in the rope's length: one, or the ratio.
    weight: Wide<S>,
}

impl<S: Simd> RopeSide<S> {
    #[inline(always)]
    fn moved(&self, displacement: Twist<S>) -> Self {
        let arm = WideVec::from_angle(displacement.angular).rotate(self.arm);
        Self { span: self.span + displacement.linear + (arm - self.arm), arm, ..*self }
    }

    #[inline(always)]
    fn weighted_length(&self) -> Wide<S> {
        self.weight * self.span.length()
    }

    /// The gradient of the weighted length.
    #[inline(always)]
    fn jacobian(&self) -> Twist<S> {
        let axis = self.span * (self.weight * self.span.length().inverse_or_zero());
        Twist { linear: axis, angular: self.arm.cross(axis) }
    }
}

pub(in crate::solver) struct PulleyBatch<S: Simd> {
    pair: BodyPair<S>,
    initial_sides: [RopeSide<S>; 2],
    sides: [RopeSide<S>; 2],
    max_length: Wide<S>,
    slack: Wide<S>,
    /// How fast the rope is drawn out by each body's velocity.
    jacobians: [Twist<S>; 2],
    /// The warm start repeats every impulse of the last substep. These take back its damping, and turn the
    /// rest to the present Jacobians.
    warm_start_corrections: [Twist<S>; 2],
    /// Never positive, since a rope only pulls.
    impulse: Wide<S>,
    total_impulse: Wide<S>,
}

#[inline(always)]
fn dot<S: Simd>(a: Twist<S>, b: Twist<S>) -> Wide<S> {
    a.linear.dot(b.linear) + a.angular * b.angular
}

/// `a + b · scale`.
#[inline(always)]
fn add_scaled<S: Simd>(a: Twist<S>, b: Twist<S>, scale: Wide<S>) -> Twist<S> {
    Twist { linear: a.linear + b.linear * scale, angular: a.angular + b.angular * scale }
}

impl<S: Simd> PulleyBatch<S> {
    #[inline(always)]
    fn update_jacobians(&mut self, displacements: [Twist<S>; 2]) {
        for (end, displacement) in displacements.into_iter().enumerate() {
            self.sides[end] = self.initial_sides[end].moved(displacement);
            let new = self.sides[end].jacobian();
            let old = std::mem::replace(&mut self.jacobians[end], new);
            let turn = Twist { linear: new.linear - old.linear, angular: new.angular - old.angular };
            self.warm_start_corrections[end] =
                add_scaled(self.warm_start_corrections[end], turn, self.impulse);
        }
        self.slack = self.max_length - (self.sides[0].weighted_length() + self.sides[1].weighted_length());
    }

    /// What `impulse` adds to the velocity of one end.
    #[inline(always)]
    fn velocity_change(&self, end: usize, impulse: Twist<S>) -> Twist<S> {
        Twist {
            linear: impulse.linear * self.pair.inverse_masses[end],
            angular: impulse.angular * self.pair.inverse_inertias[end],
        }
    }

    #[inline(always)]
    fn apply_impulse(&self, columns: &mut BodyColumns, impulse: Wide<S>) {
        let mut velocities = self.pair.gather(columns.velocities);
        for (end, velocity) in velocities.iter_mut().enumerate() {
            *velocity = add_scaled(*velocity, self.velocity_change(end, self.jacobians[end]), impulse);
        }
        self.pair.scatter(columns, velocities);
    }

    /// Corrects the warm start, and damps the geometric stiffness.
    ///
    /// Tension is a spring across a side of the rope, of `tension / length`, and against turning, of
    /// `tension · arm`. The first has no bound as a body nears its ground point. Where either is too stiff
    /// for a substep, that motion is given the mass at which it would just be stable.
    #[inline(always)]
    fn damp_geometric_stiffness(&mut self, columns: &mut BodyColumns, step: &StepContext) {
        let simd = self.pair.simd();
        let (zero, one) = (WideVec::zero(simd), splat(simd, 1.0));
        let mut velocities = self.pair.gather(columns.velocities);
        for (end, velocity) in velocities.iter_mut().enumerate() {
            *velocity =
                add_scaled(*velocity, self.velocity_change(end, self.warm_start_corrections[end]), one);
            let RopeSide { span, arm, weight } = self.sides[end];
            let (inverse_length, tension) =
                (span.length().inverse_or_zero(), -self.impulse * weight * step.h);
            let across = span.perp() * inverse_length;
            let modes = [
                (Twist { linear: across, angular: arm.cross(across) }, tension * inverse_length),
                (Twist { linear: zero, angular: one }, tension * arm.length()),
            ];
            let mut correction = Twist { linear: zero, angular: zero.x };
            for (jacobian, stable_mass) in modes {
                let velocity_change = self.velocity_change(end, jacobian);
                let inverse_mass = dot(jacobian, velocity_change);
                let share = one - one / (stable_mass * inverse_mass).at_least(1.0);
                let impulse = share * dot(jacobian, *velocity) * inverse_mass.inverse_or_zero();
                *velocity = add_scaled(*velocity, velocity_change, -impulse);
                correction = add_scaled(correction, jacobian, impulse);
            }
            self.warm_start_corrections[end] = correction;
        }
        self.pair.scatter(columns, velocities);
    }

    /// Near a ground point the Jacobians turn far within a substep, so what one pass adds, the next cannot
    /// take back. Hence a stretch closes no faster than an overlap, and relaxing never speeds the rope up
    /// into its slack.
    #[inline(always)]
    fn solve_velocity(&mut self, columns: &mut BodyColumns, pass: Pass, step: &StepContext) {
        let ([a, b], velocities) = (self.jacobians, self.pair.gather(columns.velocities));
        let effective_mass =
            (dot(a, self.velocity_change(0, a)) + dot(b, self.velocity_change(1, b))).inverse_or_zero();
        let jv = dot(a, velocities[0]) + dot(b, velocities[1]);
        let softness = if pass == Pass::Solve { step.rigid_joint } else { Softness::RIGID };
        let (old, mut max_jv) = (self.impulse, self.slack * step.inverse_h);
        if pass == Pass::Relax {
            max_jv = max_jv.simd_lt(jv).select(max_jv, jv.at_least(0.0));
        }
        let bias = (-self.slack * softness.bias_rate).at_most(step.push_speed);
        let (open, taut) =
            (old - effective_mass * (jv - max_jv), (old - effective_mass * (jv + bias)) * softness.scale);
        self.impulse = self.slack.simd_gt(0.0).select(open, taut).at_most(0.0);
        self.apply_impulse(columns, self.impulse - old);
    }
}

impl<S: Simd> Kernel<S> for PulleyBatch<S> {
    #[inline(always)]
    fn load(
        simd: S,
        constraints: &[ConstraintRef; LANES],
        bodies: &SolverBodies,
        step: &StepContext,
    ) -> Self {
        let (joint_rows, pair, _, anchors) = load_rows(simd, constraints, bodies, step);
        let [ratio, max_length, force, zero] =
            lanes_of!(simd, joint_rows, |l| [l.axis.y, l.limits[1], l.last_force[0].get(), 0.0]);
        let spans = each_lane(
            #[inline(always)]
            |lane| step.world.joints.pulley_spans(constraints[lane].source, &step.world.bodies),
        );
        let [ax, ay, bx, by] = lanes_of!(simd, spans, |s| [s[0].x, s[0].y, s[1].x, s[1].y]);
        let sides = [
            RopeSide { span: wide_vec(ax, ay), arm: anchors.arms[0], weight: splat(simd, 1.0) },
            RopeSide { span: wide_vec(bx, by), arm: anchors.arms[1], weight: ratio },
        ];
        let still = Twist { linear: WideVec::zero(simd), angular: zero };
        Self {
            pair,
            initial_sides: sides,
            sides,
            max_length,
            slack: max_length - (sides[0].weighted_length() + sides[1].weighted_length()),
            jacobians: [sides[0].jacobian(), sides[1].jacobian()],
            warm_start_corrections: [still; 2],
            impulse: force * step.h,
            total_impulse: zero,
        }
    }

    #[inline(always)]
    fn warm_start(&self, columns: &mut BodyColumns) {
        self.apply_impulse(columns, self.impulse);
    }

    #[inline(always)]
    fn solve(&mut self, columns: &mut BodyColumns, step: &StepContext) {
        self.damp_geometric_stiffness(columns, step);
        self.solve_velocity(columns, Pass::Solve, step);
    }

    #[inline(always)]
    fn relax(&mut self, columns: &mut BodyColumns, step: &StepContext) {
        self.update_jacobians(self.pair.gather(columns.displacements));
        self.solve_velocity(columns, Pass::Relax, step);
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
        row::store(constraints, self.impulse, Some(self.impulse), self.total_impulse, step);
    }
}
