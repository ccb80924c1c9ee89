//! Point-to-point constraints, which hold two anchors together, solved as a 2 by 2 block.

use fearless_simd::{Simd, prelude::*};

use super::Kernel;
use super::anchors::{Anchors, load_rows};
use super::body_pair::{BodyPair, Impulse, Poses};
use super::damper::{SpringDamper, SpringParameters};
use crate::math::lanes::{Exact, LANES, Wide, WideVec, lanes_of, splat, wide_vec};
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::constraint::ConstraintRef;
use crate::solver::coordinate::MAX_PREDICTED_TURN;
use crate::solver::gather::Twist;
use crate::solver::step::{Softness, SolverReport, StepContext};
use crate::state::JointRow;

#[repr(C)]
pub(in crate::solver) struct PinBatch<S: Simd, L> {
    pair: BodyPair<S>,
    anchors: Anchors<S>,
    effective_mass: SymmetricMat2<S>,
    impulse: WideVec<S>,
    /// The warm start repeats the impulse through the last arms. These torques move it to the present ones.
    warm_start_correction: [Wide<S>; 2],
    /// The anchors' relative centripetal velocity, at the spins that the joint row last left. Other
    /// constraints can give a light body a spin that the joint row takes away again, and to follow that would
    /// add energy.
    centripetal_bias: WideVec<S>,
    initial_anchors: Anchors<S>,
    total_impulse: WideVec<S>,
    law: L,
}

/// How the pins of a batch choose their impulses.
pub(in crate::solver) trait PinLaw<S: Simd>: Send + Sync + Sized + 'static {
    fn load(
        joint_rows: &[&JointRow; LANES],
        pair: &BodyPair<S>,
        poses: &Poses<S>,
        anchors: &Anchors<S>,
        step: &StepContext,
    ) -> Self;

    /// Takes note of the gap with which a substep begins.
    #[inline(always)]
    fn begin_substep(&mut self, _gap: WideVec<S>) {}

    /// `jv` is that of the anchors.
    fn impulse(batch: &PinBatch<S, Self>, jv: WideVec<S>, softness: Softness) -> WideVec<S>;
}

/// Nearly all pins are locks, and their batches are a quarter smaller for having no more than this.
pub(in crate::solver) struct Lock;

/// Springs and drives.
pub(in crate::solver) struct Yielding<S: Simd> {
    rigidity: Wide<S>,
    spring: SpringDamper<S>,
    velocity: WideVec<S>,
    max_impulse: Wide<S>,
    gap: WideVec<S>,
}

/// A 2 by 2 matrix: xx, xy and yy.
#[derive(Clone, Copy)]
struct SymmetricMat2<S: Simd>([Wide<S>; 3]);

impl<S: Simd> SymmetricMat2<S> {
    #[inline(always)]
    fn times(self, v: WideVec<S>) -> WideVec<S> {
        let [xx, xy, yy] = self.0;
        wide_vec(xx * v.x + xy * v.y, xy * v.x + yy * v.y)
    }

    /// The inverse of `diagonal + Σ weight·perp(arm)·perp(arm)ᵀ`. With the inverse masses and inertias, that
    /// is the effective mass. The determinant is a sum of positive terms, since a long arm would cancel all
    /// of `xx·yy - xy²`.
    #[inline(always)]
    fn inverse_of(diagonal: Wide<S>, weights: [Wide<S>; 2], [a, b]: [WideVec<S>; 2]) -> Self {
        let (weighted_a, weighted_b) = (a * weights[0], b * weights[1]);
        let (xx, yy) = (weighted_a.x * a.x + weighted_b.x * b.x, weighted_a.y * a.y + weighted_b.y * b.y);
        let (xy, cross) = (weighted_a.x * a.y + weighted_b.x * b.y, a.cross(b));
        let determinant = diagonal * (diagonal + xx + yy) + (weights[0] * cross) * (weights[1] * cross);
        let inverse = determinant.inverse_or_zero();
        Self([(diagonal + xx) * inverse, xy * inverse, (diagonal + yy) * inverse])
    }
}

#[inline(always)]
fn effective_mass_of<S: Simd>(pair: &BodyPair<S>, arms: [WideVec<S>; 2]) -> SymmetricMat2<S> {
    SymmetricMat2::inverse_of(pair.inverse_masses[0] + pair.inverse_masses[1], pair.inverse_inertias, arms)
}

/// The mean velocity of an arm's end over a substep, less its tangential velocity, to third order. Without
/// it, every substep would part the anchors, and closing them would cost energy.
#[inline(always)]
fn centripetal_velocity<S: Simd>(arm: WideVec<S>, spin: Wide<S>, h: f32) -> WideVec<S> {
    let half_turn = (spin * (0.5 * h)).within(splat(spin.simd, 0.5 * MAX_PREDICTED_TURN));
    let inwards = -spin * half_turn;
    wide_vec(inwards, inwards * half_turn * (2.0 / 3.0)).rotate(arm)
}

#[inline(always)]
fn centripetal_bias<S: Simd>(arms: [WideVec<S>; 2], [a, b]: &[Twist<S>; 2], h: f32) -> WideVec<S> {
    centripetal_velocity(arms[1], b.angular, h) - centripetal_velocity(arms[0], a.angular, h)
}

impl<S: Simd, L: PinLaw<S>> PinBatch<S, L> {
    #[inline(always)]
    fn at_anchors(&self, linear: WideVec<S>) -> Impulse<S> {
        Impulse { linear, angular: [self.anchors.arms[0].cross(linear), self.anchors.arms[1].cross(linear)] }
    }

    /// The velocities, with the warm-start correction applied.
    #[inline(always)]
    fn corrected_velocities(&self, columns: &BodyColumns) -> [Twist<S>; 2] {
        let [mut a, mut b] = self.pair.gather(columns.velocities);
        a.angular -= self.warm_start_correction[0] * self.pair.inverse_inertias[0];
        b.angular += self.warm_start_correction[1] * self.pair.inverse_inertias[1];
        [a, b]
    }

    /// The velocity of B's anchor against A's.
    #[inline(always)]
    fn jv(&self, [a, b]: &[Twist<S>; 2]) -> WideVec<S> {
        b.linear - a.linear + (self.anchors.arms[1] * b.angular - self.anchors.arms[0] * a.angular).perp()
    }

    /// Returns the new velocities.
    #[inline(always)]
    fn solve_velocity(
        &mut self,
        velocities: [Twist<S>; 2],
        jv: WideVec<S>,
        softness: Softness,
    ) -> [Twist<S>; 2] {
        let old = self.impulse;
        self.impulse = L::impulse(self, jv, softness);
        self.pair.with_impulse(velocities, self.at_anchors(self.impulse - old))
    }
}

impl<S: Simd> PinLaw<S> for Lock {
    #[inline(always)]
    fn load(_: &[&JointRow; LANES], _: &BodyPair<S>, _: &Poses<S>, _: &Anchors<S>, _: &StepContext) -> Self {
        Self
    }

    #[inline(always)]
    fn impulse(batch: &PinBatch<S, Self>, jv: WideVec<S>, softness: Softness) -> WideVec<S> {
        let simd = batch.pair.simd();
        let biased_jv = if softness.bias_rate > 0.0 {
            jv + batch.anchors.gap * splat(simd, softness.bias_rate)
        } else {
            jv
        };
        (batch.impulse - batch.effective_mass.times(biased_jv)) * splat(simd, softness.scale)
    }
}

impl<S: Simd> PinLaw<S> for Yielding<S> {
    #[inline(always)]
    fn load(
        joint_rows: &[&JointRow; LANES],
        pair: &BodyPair<S>,
        poses: &Poses<S>,
        &Anchors { arms: [a, b], gap }: &Anchors<S>,
        step: &StepContext,
    ) -> Self {
        let [x, y, ..] = lanes_of!(pair.simd(), joint_rows, |l| [l.axis.x, l.axis.y, l.speed, l.motor_force]);
        let tuning = SpringParameters::load(pair.simd(), joint_rows, step);
        let tuned_inverse_mass = pair.inverse_masses[0] + pair.inverse_masses[1];
        let inverse_effective_mass =
            tuned_inverse_mass + pair.inverse_inertias[0] * a.dot(a) + pair.inverse_inertias[1] * b.dot(b);
        Self {
            rigidity: tuning.rigidity,
            spring: tuning.spring(tuned_inverse_mass, inverse_effective_mass, step.h),
            velocity: poses.rotations[0].rotate(wide_vec(x, y)),
            max_impulse: tuning.max_impulse,
            gap,
        }
    }

    #[inline(always)]
    fn begin_substep(&mut self, gap: WideVec<S>) {
        self.gap = gap;
    }

    #[inline(always)]
    fn impulse(batch: &PinBatch<S, Self>, jv: WideVec<S>, softness: Softness) -> WideVec<S> {
        let Self { rigidity, spring: SpringDamper { stiffness, damping_gain }, velocity, max_impulse, gap } =
            batch.law;
        let (old, pair, slip) = (batch.impulse, &batch.pair, jv - velocity);
        let scale = rigidity * (softness.scale - 1.0) + 1.0;
        let rigid = (old - batch.effective_mass.times(slip + gap * (rigidity * softness.bias_rate))) * scale;
        let diagonal = damping_gain * (pair.inverse_masses[0] + pair.inverse_masses[1]) + 1.0;
        let weights = [damping_gain * pair.inverse_inertias[0], damping_gain * pair.inverse_inertias[1]];
        let share = SymmetricMat2::inverse_of(diagonal, weights, batch.anchors.arms);
        let sprung = old - share.times(old + gap * stiffness + slip * damping_gain);
        let is_sprung = stiffness.simd_gt(0.0);
        let impulse = wide_vec(is_sprung.select(sprung.x, rigid.x), is_sprung.select(sprung.y, rigid.y));
        let length = impulse.length();
        impulse * length.simd_gt(max_impulse).select(max_impulse / length, splat(length.simd, 1.0))
    }
}

impl<S: Simd, L: PinLaw<S>> Kernel<S> for PinBatch<S, L> {
    #[inline(always)]
    fn load(
        simd: S,
        constraints: &[ConstraintRef; LANES],
        bodies: &SolverBodies,
        step: &StepContext,
    ) -> Self {
        let (joint_rows, pair, poses, anchors) = load_rows(simd, constraints, bodies, step);
        let [force_x, force_y, ..] =
            lanes_of!(simd, joint_rows, |l| [l.last_force[0].get(), l.last_force[1].get(), 0.0, 0.0]);
        Self {
            law: L::load(&joint_rows, &pair, &poses, &anchors, step),
            effective_mass: effective_mass_of(&pair, anchors.arms),
            centripetal_bias: centripetal_bias(
                anchors.arms,
                &pair.gather(&bodies.initial_velocities),
                step.h,
            ),
            pair,
            anchors,
            impulse: wide_vec(force_x * step.h, force_y * step.h),
            warm_start_correction: [splat(simd, 0.0); 2],
            initial_anchors: anchors,
            total_impulse: WideVec::zero(simd),
        }
    }

    #[inline(always)]
    fn warm_start(&self, columns: &mut BodyColumns) {
        self.pair.scatter(
            columns,
            self.pair.with_impulse(self.pair.gather(columns.velocities), self.at_anchors(self.impulse)),
        );
    }

    #[inline(always)]
    fn solve(&mut self, columns: &mut BodyColumns, step: &StepContext) {
        self.law.begin_substep(self.anchors.gap);
        let velocities = self.corrected_velocities(columns);
        let jv = self.jv(&velocities) + self.centripetal_bias;
        let velocities = self.solve_velocity(velocities, jv, step.rigid_joint);
        self.pair.scatter(columns, velocities);
    }

    #[inline(always)]
    fn follow_move(&mut self, columns: &BodyColumns) {
        let old = self.anchors;
        self.anchors = self.initial_anchors.moved(&self.pair.gather(columns.displacements), false);
        let arms = self.anchors.arms;
        self.warm_start_correction =
            [(arms[0] - old.arms[0]).cross(self.impulse), (arms[1] - old.arms[1]).cross(self.impulse)];
        self.effective_mass = effective_mass_of(&self.pair, arms);
    }

    #[inline(always)]
    fn relax(&mut self, columns: &mut BodyColumns, step: &StepContext) {
        let velocities = self.pair.gather(columns.velocities);
        let velocities = self.solve_velocity(velocities, self.jv(&velocities), Softness::RIGID);
        self.centripetal_bias = centripetal_bias(self.anchors.arms, &velocities, step.h);
        self.pair.scatter(columns, velocities);
        self.total_impulse = self.total_impulse + self.impulse;
    }

    #[inline(always)]
    fn store(
        &self,
        constraints: &[ConstraintRef; LANES],
        _: &SolverBodies,
        step: &StepContext,
        _: &mut SolverReport,
    ) {
        let last = [step.force_of(self.impulse.x), step.force_of(self.impulse.y)];
        let force = [self.total_impulse.x / step.world.dt, self.total_impulse.y / step.world.dt];
        for (lane, constraint) in
            constraints.iter().enumerate().take_while(|(_, constraint)| !constraint.is_padding)
        {
            let joint_row = step.row_of(constraint);
            joint_row.last_force[0].set(last[0][lane]);
            joint_row.last_force[1].set(last[1][lane]);
            joint_row.force[0].set(force[0][lane]);
            joint_row.force[1].set(force[1][lane]);
        }
    }
}
