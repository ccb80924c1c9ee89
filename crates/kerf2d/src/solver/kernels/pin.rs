//! Links that hold two anchors together, in both directions at once.

use fearless_simd::{Simd, prelude::*};

use super::Kernel;
use super::anchors::{Anchors, load_rows};
use super::body_pair::{BodyPair, Impulse};
use super::damper::{SpringDamper, Tuning};
use crate::math::lanes::{Exact, LANES, Wide, WideVec, lanes_of, splat, wide_vec};
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::constraint::ConstraintRef;
use crate::solver::coordinate::MOST_FORESEEN_TURN;
use crate::solver::gather::Twist;
use crate::solver::step::{Report, Softness, Step};

#[repr(C)]
pub(in crate::solver) struct Pins<S: Simd> {
    /// Whether none is a spring or a drive.
    are_locks: bool,
    ends: BodyPair<S>,
    anchors: Anchors<S>,
    mass: Symmetric<S>,
    impulse: WideVec<S>,
    /// The warm start repeats the impulse through the last arms. These torques move it to the present ones.
    owed: [Wide<S>; 2],
    /// The anchors' relative centripetal velocity, at the spins that the link last left. Other constraints can give a light
    /// body a spin that the link takes away again, and to follow that would add energy.
    curving: WideVec<S>,
    first_anchors: Anchors<S>,
    total: WideVec<S>,
    rigidity: Wide<S>,
    spring: SpringDamper<S>,
    velocity: WideVec<S>,
    max_impulse: Wide<S>,
}

/// A 2 by 2 matrix: xx, xy and yy.
#[derive(Clone, Copy)]
struct Symmetric<S: Simd>([Wide<S>; 3]);

impl<S: Simd> Symmetric<S> {
    #[inline(always)]
    fn times(self, v: WideVec<S>) -> WideVec<S> {
        let [xx, xy, yy] = self.0;
        wide_vec(xx * v.x + xy * v.y, xy * v.x + yy * v.y)
    }

    /// The inverse of `diagonal + Σ weight·perp(arm)·perp(arm)ᵀ`. With the inverse masses and inertias, that is
    /// the effective mass. The determinant is a sum of positive terms, since a long arm would cancel all of
    /// `xx·yy - xy²`.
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
fn mass_of<S: Simd>(ends: &BodyPair<S>, arms: [WideVec<S>; 2]) -> Symmetric<S> {
    Symmetric::inverse_of(ends.inverse_masses[0] + ends.inverse_masses[1], ends.inverse_inertias, arms)
}

/// What the mean velocity of an arm's end over a substep has beyond its tangent, to third order. Without it, every
/// substep would part the anchors, and closing them would cost energy.
#[inline(always)]
fn centripetal_velocity<S: Simd>(arm: WideVec<S>, spin: Wide<S>, h: f32) -> WideVec<S> {
    let half_turn = (spin * (0.5 * h)).within(splat(spin.simd, 0.5 * MOST_FORESEEN_TURN));
    let inwards = -spin * half_turn;
    wide_vec(inwards, inwards * half_turn * (2.0 / 3.0)).rotate(arm)
}

#[inline(always)]
fn curving<S: Simd>(arms: [WideVec<S>; 2], [a, b]: &[Twist<S>; 2], h: f32) -> WideVec<S> {
    centripetal_velocity(arms[1], b.angular, h) - centripetal_velocity(arms[0], a.angular, h)
}

impl<S: Simd> Pins<S> {
    #[inline(always)]
    fn at_anchors(&self, linear: WideVec<S>) -> Impulse<S> {
        Impulse { linear, angular: [self.anchors.arms[0].cross(linear), self.anchors.arms[1].cross(linear)] }
    }

    /// Moves the anchors with their bodies.
    #[inline(always)]
    fn follow(&mut self, view: &BodyColumns) {
        let old = self.anchors.arms;
        self.anchors = self.first_anchors.moved(&self.ends.gather(view.shifts), false);
        let arms = self.anchors.arms;
        self.owed = [(arms[0] - old[0]).cross(self.impulse), (arms[1] - old[1]).cross(self.impulse)];
    }

    /// The velocities, with what the warm start is owed.
    #[inline(always)]
    fn repaid(&self, view: &BodyColumns) -> [Twist<S>; 2] {
        let [mut a, mut b] = self.ends.gather(view.velocities);
        a.angular -= self.owed[0] * self.ends.inverse_inertias[0];
        b.angular += self.owed[1] * self.ends.inverse_inertias[1];
        [a, b]
    }

    /// The velocity of B's anchor against A's.
    #[inline(always)]
    fn rate(&self, [a, b]: &[Twist<S>; 2]) -> WideVec<S> {
        b.linear - a.linear + (self.anchors.arms[1] * b.angular - self.anchors.arms[0] * a.angular).perp()
    }

    /// `rate` is that of the anchors, and `gap` is from the start of the substep. Returns the new velocities.
    #[inline(always)]
    fn hold(
        &mut self,
        velocities: [Twist<S>; 2],
        rate: WideVec<S>,
        gap: WideVec<S>,
        softness: Softness,
    ) -> [Twist<S>; 2] {
        let (old, simd) = (self.impulse, self.ends.simd());
        self.impulse = if self.are_locks {
            let excess = if softness.rate > 0.0 { rate + gap * splat(simd, softness.rate) } else { rate };
            (old - self.mass.times(excess)) * splat(simd, softness.scale)
        } else {
            self.any_impulse(rate - self.velocity, gap, softness)
        };
        self.ends.pushed(velocities, self.at_anchors(self.impulse - old))
    }

    /// For locks, springs and drives side by side.
    #[inline(always)]
    fn any_impulse(&self, slip: WideVec<S>, gap: WideVec<S>, softness: Softness) -> WideVec<S> {
        let (old, SpringDamper { stiffness, drag }, ends) = (self.impulse, self.spring, &self.ends);
        let scale = self.rigidity * (softness.scale - 1.0) + 1.0;
        let rigid = (old - self.mass.times(slip + gap * (self.rigidity * softness.rate))) * scale;
        let diagonal = drag * (ends.inverse_masses[0] + ends.inverse_masses[1]) + 1.0;
        let weights = [drag * ends.inverse_inertias[0], drag * ends.inverse_inertias[1]];
        let share = Symmetric::inverse_of(diagonal, weights, self.anchors.arms);
        let sprung = old - share.times(old + gap * stiffness + slip * drag);
        let is_sprung = stiffness.simd_gt(0.0);
        let impulse = wide_vec(is_sprung.select(sprung.x, rigid.x), is_sprung.select(sprung.y, rigid.y));
        let (length, most) = (impulse.length(), self.max_impulse);
        impulse * length.simd_gt(most).select(most / length, splat(most.simd, 1.0))
    }
}

impl<S: Simd> Kernel<S> for Pins<S> {
    #[inline(always)]
    fn load(simd: S, constraints: &[ConstraintRef; LANES], bodies: &SolverBodies, step: &Step) -> Self {
        let (links, ends, poses, anchors) = load_rows(simd, constraints, bodies, step);
        let [x, y, force_x, force_y] =
            lanes_of!(simd, links, |l| [l.axis.x, l.axis.y, l.last_force[0].get(), l.last_force[1].get()]);
        let (tuning, [a, b]) = (Tuning::load(simd, &links, step), anchors.arms);
        let tuned = ends.inverse_masses[0] + ends.inverse_masses[1];
        let response = tuned + ends.inverse_inertias[0] * a.dot(a) + ends.inverse_inertias[1] * b.dot(b);
        Self {
            are_locks: (tuning.rigidity.simd_gt(0.0) & tuning.max_impulse.simd_eq(f32::INFINITY)).all_true(),
            mass: mass_of(&ends, anchors.arms),
            curving: curving(anchors.arms, &ends.gather(&bodies.first_velocities), step.h),
            ends,
            anchors,
            impulse: wide_vec(force_x * step.h, force_y * step.h),
            owed: [splat(simd, 0.0); 2],
            first_anchors: anchors,
            total: WideVec::zero(simd),
            rigidity: tuning.rigidity,
            spring: tuning.spring(tuned, response, step.h),
            velocity: poses.rotations[0].rotate(wide_vec(x, y)),
            max_impulse: tuning.max_impulse,
        }
    }

    #[inline(always)]
    fn warm_start(&self, view: &mut BodyColumns) {
        self.ends.scatter(
            view,
            self.ends.pushed(self.ends.gather(view.velocities), self.at_anchors(self.impulse)),
        );
    }

    #[inline(always)]
    fn solve(&mut self, view: &mut BodyColumns, step: &Step) {
        let velocities = self.repaid(view);
        let rate = self.rate(&velocities) + self.curving;
        let velocities = self.hold(velocities, rate, self.anchors.gap, step.rigid_joint);
        self.ends.scatter(view, velocities);
    }

    #[inline(always)]
    fn relax(&mut self, view: &mut BodyColumns, step: &Step) {
        let gap = self.anchors.gap;
        self.follow(view);
        let velocities = self.ends.gather(view.velocities);
        self.mass = mass_of(&self.ends, self.anchors.arms);
        let velocities = self.hold(velocities, self.rate(&velocities), gap, Softness::RIGID);
        self.curving = curving(self.anchors.arms, &velocities, step.h);
        self.ends.scatter(view, velocities);
        self.total = self.total + self.impulse;
    }

    #[inline(always)]
    fn store(&self, constraints: &[ConstraintRef; LANES], _: &SolverBodies, step: &Step, _: &mut Report) {
        let last = [self.impulse.x * step.inverse_h, self.impulse.y * step.inverse_h];
        let force = [self.total.x / step.world.dt, self.total.y / step.world.dt];
        for (lane, constraint) in
            constraints.iter().enumerate().take_while(|(_, constraint)| !constraint.is_padding)
        {
            let link = step.row_of(constraint);
            link.last_force[0].set(last[0][lane]);
            link.last_force[1].set(last[1][lane]);
            link.force[0].set(force[0][lane]);
            link.force[1].set(force[1][lane]);
        }
    }
}
