//! Pulleys: `|span A| + ratio · |span B| ≤ length`, where a span runs from a fixed point to an anchor.
//!
//! Unlike any other row, it pulls each body along an axis of its own.

use fearless_simd::{Simd, prelude::*};

use super::anchors::load_rows;
use super::body_pair::BodyPair;
use super::{Kernel, row};
use crate::math::lanes::{Exact, LANES, Wide, WideVec, each_lane, lanes_of, splat, wide_vec};
use crate::solver::batches::Pass;
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::constraint::ConstraintRef;
use crate::solver::gather::Twist;
use crate::solver::step::{Report, Softness, Step};

/// One side of the rope.
#[derive(Clone, Copy)]
struct Strand<S: Simd> {
    span: WideVec<S>,
    /// From the body's centre to its anchor.
    arm: WideVec<S>,
    /// What its length counts for.
    weight: Wide<S>,
}

impl<S: Simd> Strand<S> {
    #[inline(always)]
    fn moved(&self, shift: Twist<S>) -> Self {
        let arm = WideVec::from_angle(shift.angular).rotate(self.arm);
        Self { span: self.span + shift.linear + (arm - self.arm), arm, ..*self }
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

pub(in crate::solver) struct Pulleys<S: Simd> {
    ends: BodyPair<S>,
    first_strands: [Strand<S>; 2],
    strands: [Strand<S>; 2],
    most_length: Wide<S>,
    slack: Wide<S>,
    /// How fast the rope is drawn out by each body's velocity.
    jacobians: [Twist<S>; 2],
    /// The warm start repeats every impulse of the last substep. These take back its damping, and turn the
    /// rest to the present Jacobians.
    warm_start_corrections: [Twist<S>; 2],
    /// Never positive, since a rope only pulls.
    impulse: Wide<S>,
    total: Wide<S>,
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

impl<S: Simd> Pulleys<S> {
    #[inline(always)]
    fn read(&mut self, shifts: [Twist<S>; 2]) {
        for (end, shift) in shifts.into_iter().enumerate() {
            self.strands[end] = self.first_strands[end].moved(shift);
            let new = self.strands[end].jacobian();
            let old = std::mem::replace(&mut self.jacobians[end], new);
            let turn = Twist { linear: new.linear - old.linear, angular: new.angular - old.angular };
            self.warm_start_corrections[end] =
                add_scaled(self.warm_start_corrections[end], turn, self.impulse);
        }
        self.slack =
            self.most_length - (self.strands[0].weighted_length() + self.strands[1].weighted_length());
    }

    /// What `impulse` adds to the velocity of one end.
    #[inline(always)]
    fn response(&self, end: usize, impulse: Twist<S>) -> Twist<S> {
        Twist {
            linear: impulse.linear * self.ends.inverse_masses[end],
            angular: impulse.angular * self.ends.inverse_inertias[end],
        }
    }

    #[inline(always)]
    fn push(&self, view: &mut BodyColumns, impulse: Wide<S>) {
        let mut velocities = self.ends.gather(view.velocities);
        for (end, velocity) in velocities.iter_mut().enumerate() {
            *velocity = add_scaled(*velocity, self.response(end, self.jacobians[end]), impulse);
        }
        self.ends.scatter(view, velocities);
    }

    /// Corrects the warm start, and damps the geometric stiffness.
    ///
    /// Tension is a spring across a strand, of `tension / length`, and against turning, of `tension · arm`.
    /// The first has no bound as a body nears its ground point. Where either is too stiff for a substep, that
    /// motion is given the mass at which it would just be stable.
    #[inline(always)]
    fn prepare(&mut self, view: &mut BodyColumns, step: &Step) {
        let simd = self.ends.simd();
        let (zero, one) = (WideVec::zero(simd), splat(simd, 1.0));
        let mut velocities = self.ends.gather(view.velocities);
        for (end, velocity) in velocities.iter_mut().enumerate() {
            *velocity = add_scaled(*velocity, self.response(end, self.warm_start_corrections[end]), one);
            let Strand { span, arm, weight } = self.strands[end];
            let (inverse_length, pull) = (span.length().inverse_or_zero(), -self.impulse * weight * step.h);
            let across = span.perp() * inverse_length;
            let modes = [
                (Twist { linear: across, angular: arm.cross(across) }, pull * inverse_length),
                (Twist { linear: zero, angular: one }, pull * arm.length()),
            ];
            let mut correction = Twist { linear: zero, angular: zero.x };
            for (jacobian, stable_mass) in modes {
                let response = self.response(end, jacobian);
                let inverse_mass = dot(jacobian, response);
                let share = one - one / (stable_mass * inverse_mass).at_least(1.0);
                let impulse = share * dot(jacobian, *velocity) * inverse_mass.inverse_or_zero();
                *velocity = add_scaled(*velocity, response, -impulse);
                correction = add_scaled(correction, jacobian, impulse);
            }
            self.warm_start_corrections[end] = correction;
        }
        self.ends.scatter(view, velocities);
    }

    /// Near a ground point the Jacobians turn far within a substep, so what one pass adds, the next cannot take
    /// back. Hence a stretch closes no faster than an overlap, and relaxing never speeds the rope up into its slack.
    #[inline(always)]
    fn hold(&mut self, view: &mut BodyColumns, pass: Pass, step: &Step) {
        let ([a, b], velocities) = (self.jacobians, self.ends.gather(view.velocities));
        let mass = (dot(a, self.response(0, a)) + dot(b, self.response(1, b))).inverse_or_zero();
        let rate = dot(a, velocities[0]) + dot(b, velocities[1]);
        let softness = if pass == Pass::Solve { step.rigid_joint } else { Softness::RIGID };
        let (old, mut most_rate) = (self.impulse, self.slack * step.inverse_h);
        if pass == Pass::Relax {
            most_rate = most_rate.simd_lt(rate).select(most_rate, rate.at_least(0.0));
        }
        let bias = (-self.slack * softness.rate).at_most(step.push_speed);
        let (open, taut) = (old - mass * (rate - most_rate), (old - mass * (rate + bias)) * softness.scale);
        self.impulse = self.slack.simd_gt(0.0).select(open, taut).at_most(0.0);
        self.push(view, self.impulse - old);
    }
}

impl<S: Simd> Kernel<S> for Pulleys<S> {
    #[inline(always)]
    fn load(simd: S, constraints: &[ConstraintRef; LANES], bodies: &SolverBodies, step: &Step) -> Self {
        let (links, ends, _, anchors) = load_rows(simd, constraints, bodies, step);
        let [ratio, most_length, force, zero] =
            lanes_of!(simd, links, |l| [l.axis.y, l.limits[1], l.last_force[0].get(), 0.0]);
        let spans = each_lane(
            #[inline(always)]
            |lane| step.world.joints.pulley_spans(constraints[lane].source, &step.world.bodies),
        );
        let [ax, ay, bx, by] = lanes_of!(simd, spans, |s| [s[0].x, s[0].y, s[1].x, s[1].y]);
        let strands = [
            Strand { span: wide_vec(ax, ay), arm: anchors.arms[0], weight: splat(simd, 1.0) },
            Strand { span: wide_vec(bx, by), arm: anchors.arms[1], weight: ratio },
        ];
        let still = Twist { linear: WideVec::zero(simd), angular: zero };
        Self {
            ends,
            first_strands: strands,
            strands,
            most_length,
            slack: most_length - (strands[0].weighted_length() + strands[1].weighted_length()),
            jacobians: [strands[0].jacobian(), strands[1].jacobian()],
            warm_start_corrections: [still; 2],
            impulse: force * step.h,
            total: zero,
        }
    }

    #[inline(always)]
    fn warm_start(&self, view: &mut BodyColumns) {
        self.push(view, self.impulse);
    }

    #[inline(always)]
    fn solve(&mut self, view: &mut BodyColumns, step: &Step) {
        self.prepare(view, step);
        self.hold(view, Pass::Solve, step);
    }

    #[inline(always)]
    fn relax(&mut self, view: &mut BodyColumns, step: &Step) {
        self.read(self.ends.gather(view.shifts));
        self.hold(view, Pass::Relax, step);
        self.total += self.impulse;
    }

    #[inline(always)]
    fn store(&self, constraints: &[ConstraintRef; LANES], _: &SolverBodies, step: &Step, _: &mut Report) {
        row::store(constraints, self.impulse, Some(self.impulse), self.total, step);
    }
}
