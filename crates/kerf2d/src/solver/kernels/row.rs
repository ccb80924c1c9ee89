//! Scalar joint rows, which constrain one number: a distance, a travel or an angle.
//!
//! The spring, the motor and the limits make one impulse: `clamp(spring + motor, lower, upper)`, where the
//! limits set the bounds. So a motor that presses on a limit loads nothing, however strong it is.

use std::marker::PhantomData;

use fearless_simd::{Simd, prelude::*};

use super::Kernel;
use super::anchors::{Anchors, load_rows};
use super::body_pair::{BodyPair, Impulse, angular_jv, linear_jv};
use super::damper::{SpringDamper, SpringParameters, tuned_inverse_masses};
use super::measure::{Measure, WideJacobian, count_turns};
use crate::math::lanes::{Exact, LANES, Wide, WideVec, lanes_of, splat, wide_vec};
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::constraint::ConstraintRef;
use crate::solver::gather::Twist;
use crate::solver::step::{Softness, SolverReport, StepContext};

#[repr(C)]
pub(in crate::solver) struct ScalarRowBatch<S: Simd, M> {
    are_centred: bool,
    has_limits: bool,
    has_springs: bool,
    pair: BodyPair<S>,
    initial_anchors: Anchors<S>,
    jacobian: WideJacobian<S>,
    /// The value less the rest value, as the substep began.
    error: Wide<S>,
    impulse: Wide<S>,
    /// What a limit added to it.
    limit_impulse: Wide<S>,
    total_impulse: Wide<S>,
    inverse_effective_mass: Wide<S>,
    effective_mass: Wide<S>,
    /// Turns the impulse that the next warm start repeats to the present Jacobian.
    warm_start_correction: Impulse<S>,
    reference: WideVec<S>,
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
fn inverse_effective_mass_of<S: Simd, M: Measure>(
    pair: &BodyPair<S>,
    angular_jacobian: [Wide<S>; 2],
) -> Wide<S> {
    if M::IS_LINEAR {
        pair.inverse_effective_mass(angular_jacobian, angular_jacobian)
    } else {
        pair.angular_inverse_mass(angular_jacobian, angular_jacobian)
    }
}

impl<S: Simd, M: Measure> ScalarRowBatch<S, M> {
    /// Updates the Jacobian and the effective mass from the bodies' displacements.
    #[inline(always)]
    fn update_jacobian(&mut self, columns: &BodyColumns) {
        let (displacements, old) = (self.pair.gather(columns.displacements), self.jacobian);
        let anchors = self.initial_anchors.moved(&displacements, self.are_centred || !M::IS_LINEAR);
        self.jacobian = M::evaluate(self.reference, &anchors, &displacements);
        if M::IS_LINEAR {
            self.inverse_effective_mass =
                inverse_effective_mass_of::<S, M>(&self.pair, self.jacobian.angular_jacobian);
            self.effective_mass = self.inverse_effective_mass.inverse_or_zero();
            self.warm_start_correction = self.jacobian.correction_since(old, self.impulse);
        }
    }

    /// The impulse of the lock, or of the spring and the motor. `free_jv` is `J·v` without this row.
    #[inline(always)]
    fn drive(&self, free_jv: Wide<S>, softness: Softness) -> Wide<S> {
        let has_motor = self.motor_impulse.simd_gt(0.0);
        let slip = has_motor.select(free_jv, free_jv - self.speed);
        let scale = self.rigidity * softness.scale;
        let mut spring_impulse = -scale * self.effective_mass * (slip + self.error * softness.bias_rate);
        let mut motor_bound = self.motor_impulse - self.motor_impulse * scale;
        if self.has_springs {
            let [impulse, share] = self.spring.impulse(self.error, slip, self.inverse_effective_mass);
            (spring_impulse, motor_bound) = (spring_impulse + impulse, motor_bound * share);
        }
        (spring_impulse + (self.effective_mass * (self.speed - free_jv) - spring_impulse).within(motor_bound))
            .within(self.max_impulse)
    }

    #[inline(always)]
    fn solve_velocity(
        &mut self,
        columns: &mut BodyColumns,
        velocities: [Twist<S>; 2],
        softness: Softness,
        step: &StepContext,
    ) {
        let (WideJacobian { value, axis, angular_jacobian }, old) = (self.jacobian, self.impulse);
        let mut free_jv = angular_jv(&velocities, angular_jacobian) - old * self.inverse_effective_mass;
        if M::IS_LINEAR {
            free_jv += linear_jv(&velocities, axis);
        }
        let drive = self.drive(free_jv, softness);
        self.impulse = drive;
        if self.has_limits {
            let lower = limit_bound(value - self.limits[0], free_jv, self.effective_mass, softness, step);
            let upper = -limit_bound(self.limits[1] - value, -free_jv, self.effective_mass, softness, step);
            self.impulse = drive.at_least(lower).at_most(upper);
            self.limit_impulse = self.impulse - drive;
        }
        self.apply(columns, velocities, self.impulse - old);
    }

    #[inline(always)]
    fn apply(&self, columns: &mut BodyColumns, velocities: [Twist<S>; 2], amount: Wide<S>) {
        let mut new = self.pair.with_impulse(velocities, self.jacobian.impulse(amount));
        if !M::IS_LINEAR {
            (new[0].linear, new[1].linear) = (velocities[0].linear, velocities[1].linear);
        }
        self.pair.scatter(columns, new);
    }
}

/// The least impulse that a lower limit allows. As with a contact, its `gap` may close within the substep.
/// It is softened only when its impulse is positive, which is when a load presses on it.
#[inline(always)]
fn limit_bound<S: Simd>(
    gap: Wide<S>,
    free_jv: Wide<S>,
    effective_mass: Wide<S>,
    softness: Softness,
    step: &StepContext,
) -> Wide<S> {
    let open = -effective_mass * (free_jv + gap * step.inverse_h);
    let shut = -effective_mass * (free_jv + gap * softness.bias_rate);
    gap.simd_gt(0.0).select(open, shut.at_most(shut * softness.scale))
}

impl<S: Simd, M: Measure> Kernel<S> for ScalarRowBatch<S, M> {
    #[inline(always)]
    fn load(
        simd: S,
        constraints: &[ConstraintRef; LANES],
        bodies: &SolverBodies,
        step: &StepContext,
    ) -> Self {
        let (joint_rows, pair, poses, initial_anchors) = load_rows(simd, constraints, bodies, step);
        let [x, y, speed, motor_force] =
            lanes_of!(simd, joint_rows, |l| [l.axis.x, l.axis.y, l.speed, l.motor_force]);
        let [lower, upper, force, zero] =
            lanes_of!(simd, joint_rows, |l| [l.limits[0], l.limits[1], l.last_force[0].get(), 0.0]);
        let (tuning, reference) =
            (SpringParameters::load(simd, &joint_rows, step), M::reference(wide_vec(x, y), &poses));
        let reference =
            if M::IS_LINEAR { reference } else { count_turns(reference, &joint_rows, constraints, step) };
        let jacobian = M::evaluate(
            reference,
            &initial_anchors,
            &[Twist { linear: WideVec::zero(simd), angular: zero }; 2],
        );
        let (inverse_effective_mass, are_centred) = (
            inverse_effective_mass_of::<S, M>(&pair, jacobian.angular_jacobian),
            initial_anchors.are_centred(),
        );
        let has_springs = tuning.has_springs();
        let has_arms = has_springs && M::IS_LINEAR && !are_centred;
        let tuned_inverse_mass =
            if has_arms { tuned_inverse_masses(simd, constraints, step) } else { inverse_effective_mass };
        Self {
            are_centred,
            has_limits: joint_rows.iter().any(|joint_row| joint_row.has_limits()),
            has_springs,
            pair,
            initial_anchors,
            jacobian,
            error: zero,
            impulse: force * step.h,
            limit_impulse: zero,
            total_impulse: splat(simd, 0.0),
            inverse_effective_mass,
            effective_mass: inverse_effective_mass.inverse_or_zero(),
            warm_start_correction: Impulse { linear: WideVec::zero(simd), angular: [zero; 2] },
            reference,
            rigidity: tuning.rigidity,
            rest: tuning.rest,
            max_impulse: tuning.max_impulse,
            speed,
            motor_impulse: motor_force * step.h,
            limits: [lower, upper],
            spring: tuning.spring(tuned_inverse_mass, inverse_effective_mass, step.h),
            measure: PhantomData,
        }
    }

    #[inline(always)]
    fn warm_start(&self, columns: &mut BodyColumns) {
        self.apply(columns, self.pair.gather(columns.velocities), self.impulse);
    }

    #[inline(always)]
    fn solve(&mut self, columns: &mut BodyColumns, step: &StepContext) {
        let mut velocities = self.pair.gather(columns.velocities);
        if M::IS_LINEAR {
            velocities = self.pair.with_impulse(velocities, self.warm_start_correction);
        }
        self.error = self.jacobian.value - self.rest;
        self.solve_velocity(columns, velocities, step.rigid_joint, step);
    }

    #[inline(always)]
    fn relax(&mut self, columns: &mut BodyColumns, step: &StepContext) {
        self.update_jacobian(columns);
        self.solve_velocity(columns, self.pair.gather(columns.velocities), Softness::RIGID, step);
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
        store(
            constraints,
            self.impulse,
            self.has_limits.then_some(self.limit_impulse),
            self.total_impulse,
            step,
        );
    }
}

/// Leaves in each joint row the forces of its last impulses, and the mean force of its `total_impulse`.
#[inline(always)]
pub(super) fn store<S: Simd>(
    constraints: &[ConstraintRef; LANES],
    impulse: Wide<S>,
    limit_impulse: Option<Wide<S>>,
    total_impulse: Wide<S>,
    step: &StepContext,
) {
    let (last, force) = (step.force_of(impulse), total_impulse / step.world.dt);
    for (lane, constraint) in
        constraints.iter().enumerate().take_while(|(_, constraint)| !constraint.is_padding)
    {
        let joint_row = step.row_of(constraint);
        joint_row.last_force[0].set(last[lane]);
        joint_row.force[0].set(force[lane]);
        if let Some(impulse) = limit_impulse {
            joint_row.last_force[1].set(step.force_of(impulse)[lane]);
        }
    }
}
