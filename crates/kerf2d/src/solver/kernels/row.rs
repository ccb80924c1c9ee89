//! Links that hold one number: a distance, a travel or an angle.
//!
//! The spring, the motor and the limits make one impulse: `clamp(spring + motor, lower stop, upper stop)`.
//! So a motor that presses on a limit loads nothing, however strong it is.

use std::marker::PhantomData;

use fearless_simd::{Simd, prelude::*};

use super::Kernel;
use super::anchors::{Anchors, load_rows};
use super::body_pair::{BodyPair, Impulse, sliding, turning};
use super::damper::{SpringDamper, Tuning, tuned_responses};
use super::measure::{Measure, WideJacobian, count_turns};
use crate::math::lanes::{Exact, LANES, Wide, WideVec, lanes_of, splat, wide_vec};
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::constraint::ConstraintRef;
use crate::solver::gather::Twist;
use crate::solver::step::{Report, Softness, Step};

#[repr(C)]
pub(in crate::solver) struct ScalarRows<S: Simd, M> {
    are_centred: bool,
    has_limits: bool,
    has_springs: bool,
    ends: BodyPair<S>,
    first_anchors: Anchors<S>,
    reading: WideJacobian<S>,
    /// From the rest, as the substep began.
    error: Wide<S>,
    impulse: Wide<S>,
    /// What a limit added to it.
    limit_impulse: Wide<S>,
    total: Wide<S>,
    response: Wide<S>,
    mass: Wide<S>,
    /// To the next warm start.
    owed: Impulse<S>,
    datum: WideVec<S>,
    rigidity: Wide<S>,
    rest: Wide<S>,
    max_impulse: Wide<S>,
    speed: Wide<S>,
    motor_impulse: Wide<S>,
    limits: [Wide<S>; 2],
    spring: SpringDamper<S>,
    measure: PhantomData<M>,
}

#[inline(always)]
fn response_of<S: Simd, M: Measure>(ends: &BodyPair<S>, levers: [Wide<S>; 2]) -> Wide<S> {
    if M::IS_LINEAR { ends.response(levers, levers) } else { ends.turning_response(levers, levers) }
}

impl<S: Simd, M: Measure> ScalarRows<S, M> {
    /// Reads the row afresh.
    #[inline(always)]
    fn read(&mut self, view: &BodyColumns) {
        let (shifts, old) = (self.ends.gather(view.shifts), self.reading);
        let anchors = self.first_anchors.moved(&shifts, self.are_centred || !M::IS_LINEAR);
        self.reading = M::read(self.datum, &anchors, &shifts);
        if M::IS_LINEAR {
            self.response = response_of::<S, M>(&self.ends, self.reading.levers);
            self.mass = self.response.inverse_or_zero();
            self.owed = self.reading.owed_since(old, self.impulse);
        }
    }

    /// The impulse of the lock, or of the spring and the motor. `free_rate` is the rate without the link.
    #[inline(always)]
    fn drive(&self, free_rate: Wide<S>, softness: Softness) -> Wide<S> {
        let has_motor = self.motor_impulse.simd_gt(0.0);
        let slip = has_motor.select(free_rate, free_rate - self.speed);
        let scale = self.rigidity * softness.scale;
        let mut held = -scale * self.mass * (slip + self.error * softness.rate);
        let mut reach = self.motor_impulse - self.motor_impulse * scale;
        if self.has_springs {
            let [impulse, share] = self.spring.impulse(self.error, slip, self.response);
            (held, reach) = (held + impulse, reach * share);
        }
        (held + (self.mass * (self.speed - free_rate) - held).within(reach)).within(self.max_impulse)
    }

    #[inline(always)]
    fn hold(&mut self, view: &mut BodyColumns, velocities: [Twist<S>; 2], softness: Softness, step: &Step) {
        let (WideJacobian { value, axis, levers }, old) = (self.reading, self.impulse);
        let mut free_rate = turning(&velocities, levers) - old * self.response;
        if M::IS_LINEAR {
            free_rate += sliding(&velocities, axis);
        }
        let drive = self.drive(free_rate, softness);
        self.impulse = drive;
        if self.has_limits {
            let least = stop(value - self.limits[0], free_rate, self.mass, softness, step);
            let most = -stop(self.limits[1] - value, -free_rate, self.mass, softness, step);
            self.impulse = drive.at_least(least).at_most(most);
            self.limit_impulse = self.impulse - drive;
        }
        self.ends.scatter(view, self.ends.pushed(velocities, self.reading.impulse(self.impulse - old)));
    }
}

/// The least impulse that a lower limit allows. As with a contact, its `gap` may close within the substep.
/// It gives only under a load from outside the link, which is when it is positive.
#[inline(always)]
fn stop<S: Simd>(
    gap: Wide<S>,
    free_rate: Wide<S>,
    mass: Wide<S>,
    softness: Softness,
    step: &Step,
) -> Wide<S> {
    let open = -mass * (free_rate + gap * step.inverse_h);
    let shut = -mass * (free_rate + gap * softness.rate);
    gap.simd_gt(0.0).select(open, shut.at_most(shut * softness.scale))
}

impl<S: Simd, M: Measure> Kernel<S> for ScalarRows<S, M> {
    #[inline(always)]
    fn load(simd: S, constraints: &[ConstraintRef; LANES], bodies: &SolverBodies, step: &Step) -> Self {
        let (links, ends, poses, first_anchors) = load_rows(simd, constraints, bodies, step);
        let [x, y, speed, motor_force] =
            lanes_of!(simd, links, |l| [l.axis.x, l.axis.y, l.speed, l.motor_force]);
        let [lower, upper, force, zero] =
            lanes_of!(simd, links, |l| [l.limits[0], l.limits[1], l.last_force[0].get(), 0.0]);
        let (tuning, datum) = (Tuning::load(simd, &links, step), M::datum(wide_vec(x, y), &poses));
        let datum = if M::IS_LINEAR { datum } else { count_turns(datum, &links, constraints, step) };
        let reading =
            M::read(datum, &first_anchors, &[Twist { linear: WideVec::zero(simd), angular: zero }; 2]);
        let (response, are_centred) =
            (response_of::<S, M>(&ends, reading.levers), first_anchors.are_centred());
        let has_springs = tuning.has_springs();
        let has_levers = has_springs && M::IS_LINEAR && !are_centred;
        let tuned = if has_levers { tuned_responses(simd, constraints, step) } else { response };
        Self {
            are_centred,
            has_limits: links.iter().any(|link| link.has_limits()),
            has_springs,
            ends,
            first_anchors,
            reading,
            error: zero,
            impulse: force * step.h,
            limit_impulse: zero,
            total: splat(simd, 0.0),
            response,
            mass: response.inverse_or_zero(),
            owed: Impulse { linear: WideVec::zero(simd), angular: [zero; 2] },
            datum,
            rigidity: tuning.rigidity,
            rest: tuning.rest,
            max_impulse: tuning.max_impulse,
            speed,
            motor_impulse: motor_force * step.h,
            limits: [lower, upper],
            spring: tuning.spring(tuned, response, step.h),
            measure: PhantomData,
        }
    }

    #[inline(always)]
    fn warm_start(&self, view: &mut BodyColumns) {
        let impulse = self.reading.impulse(self.impulse);
        self.ends.scatter(view, self.ends.pushed(self.ends.gather(view.velocities), impulse));
    }

    #[inline(always)]
    fn solve(&mut self, view: &mut BodyColumns, step: &Step) {
        let mut velocities = self.ends.gather(view.velocities);
        if M::IS_LINEAR {
            velocities = self.ends.pushed(velocities, self.owed);
        }
        self.error = self.reading.value - self.rest;
        self.hold(view, velocities, step.rigid_joint, step);
    }

    #[inline(always)]
    fn relax(&mut self, view: &mut BodyColumns, step: &Step) {
        self.read(view);
        self.hold(view, self.ends.gather(view.velocities), Softness::RIGID, step);
        self.total += self.impulse;
    }

    #[inline(always)]
    fn store(&self, constraints: &[ConstraintRef; LANES], _: &SolverBodies, step: &Step, _: &mut Report) {
        store(constraints, self.impulse, self.has_limits.then_some(self.limit_impulse), self.total, step);
    }
}

/// Leaves in each link the forces of its last impulses, and the mean force of its `total`.
#[inline(always)]
pub(super) fn store<S: Simd>(
    constraints: &[ConstraintRef; LANES],
    impulse: Wide<S>,
    limit_impulse: Option<Wide<S>>,
    total: Wide<S>,
    step: &Step,
) {
    let (last, force) = (impulse * step.inverse_h, total / step.world.dt);
    for (lane, constraint) in
        constraints.iter().enumerate().take_while(|(_, constraint)| !constraint.is_padding)
    {
        let link = step.row_of(constraint);
        link.last_force[0].set(last[lane]);
        link.force[0].set(force[lane]);
        if let Some(impulse) = limit_impulse {
            link.last_force[1].set(impulse[lane] * step.inverse_h);
        }
    }
}
