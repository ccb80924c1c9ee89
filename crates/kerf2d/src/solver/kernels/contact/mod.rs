//! Speculative contacts of one or two points, with Coulomb friction and rolling resistance.
//!
//! The Jacobians are fixed for the step, so a point's separation is linear in the bodies' motion. Two points
//! are solved together, exactly, by the two-point [`block`] solver. In the plane both lie on one tangent
//! line, so a single row of friction serves them.
//!
//! In the solve pass, each point that overlaps is a spring of its own: its compliance is on the diagonal of
//! the block. The impulses with which the rigid pass holds a body still then hold it in this pass too.
//! Scaling the coupled solution instead leaves the two passes no common fixed point, and the body creeps.

mod block;
mod load;
mod store;

use fearless_simd::{Simd, prelude::*};

use super::body_pair::{BodyPair, Impulse, angular_jv, linear_jv};
use super::{BounceCandidate, Kernel};
use crate::math::lanes::{Exact, LANES, Quad, Wide, WideVec, splat};
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::constraint::ConstraintRef;
use crate::solver::gather::Twist;
use crate::solver::step::{RECOVERY_RATE, Softness, SolverReport, StepContext};
use block::{inverse_determinant, solve_block};

/// A residual that no impulse can outweigh, and that can be multiplied without overflow.
const UNREACHED: f32 = 1e24;

/// The fields are in the order in which the passes read them.
#[repr(C)]
pub(in crate::solver) struct ContactBatch<S: Simd, const N: usize> {
    /// A is the reference body.
    pair: BodyPair<S>,
    normal: WideVec<S>,
    points: [NormalRow<S>; N],
    /// The impulse at each point that cancels, there, a unit impulse at the other.
    couplings: [Wide<S>; 2],
    /// The inverse determinant of the rigid system, or zero if the points nearly coincide.
    inverse_determinant: Wide<S>,
    softness: Softness,
    /// For each point, a bit for each lane that began the step with no load. Only those can be struck.
    were_unloaded: [u8; N],
    has_extras: bool,
    friction: FrictionRow<S>,
    surface: Option<SurfaceTerms<S>>,
}

#[derive(Clone, Copy)]
struct NormalRow<S: Simd> {
    angular_jacobian: [Wide<S>; 2],
    effective_mass: Wide<S>,
    impulse: Wide<S>,
    separation: Wide<S>,
    initial_separation: Wide<S>,
    total_impulse: Wide<S>,
}

struct FrictionRow<S: Simd> {
    angular_jacobian: [Wide<S>; 2],
    effective_mass: Wide<S>,
    coefficient: Wide<S>,
    impulse: Wide<S>,
    total_impulse: Wide<S>,
}

/// Conveyor belts and rolling resistance, which few fixtures have.
#[derive(Clone, Copy)]
struct SurfaceTerms<S: Simd> {
    belt_speed: Wide<S>,
    rolling_arm: Wide<S>,
    rolling_impulse: Wide<S>,
}

#[inline(always)]
fn against_rolling<S: Simd>(amount: Wide<S>) -> Impulse<S> {
    Impulse { linear: WideVec::zero(amount.simd), angular: [amount; 2] }
}

/// `[f(0)]` or `[f(0), f(1)]`.
#[inline(always)]
fn each_point<T: Copy, const N: usize>(mut f: impl FnMut(usize) -> T) -> [T; N] {
    let mut all = [f(0); N];
    if N == 2 {
        all[N - 1] = f(1);
    }
    all
}

impl<S: Simd, const N: usize> ContactBatch<S, N> {
    /// How fast each point opens.
    #[inline(always)]
    fn normal_jv(&self, velocities: &[Twist<S>; 2]) -> [Wide<S>; N] {
        let shared = linear_jv(velocities, self.normal);
        each_point(
            #[inline(always)]
            |i| shared + angular_jv(velocities, self.points[i].angular_jacobian),
        )
    }

    #[inline(always)]
    fn along_normal(&self, amounts: [Wide<S>; N]) -> Impulse<S> {
        let (mut sum, mut angular) = (
            amounts[0],
            [
                self.points[0].angular_jacobian[0] * amounts[0],
                self.points[0].angular_jacobian[1] * amounts[0],
            ],
        );
        if N == 2 {
            let (angular_jacobian, amount) = (self.points[N - 1].angular_jacobian, amounts[N - 1]);
            (sum, angular) = (
                sum + amount,
                [angular[0] + angular_jacobian[0] * amount, angular[1] + angular_jacobian[1] * amount],
            );
        }
        Impulse { linear: self.normal * sum, angular }
    }

    #[inline(always)]
    fn along_tangent(&self, amount: Wide<S>) -> Impulse<S> {
        Impulse {
            linear: self.normal.perp() * amount,
            angular: [self.friction.angular_jacobian[0] * amount, self.friction.angular_jacobian[1] * amount],
        }
    }

    #[inline(always)]
    fn impulses(&self) -> [Wide<S>; N] {
        each_point(
            #[inline(always)]
            |i| self.points[i].impulse,
        )
    }

    #[inline(always)]
    fn replace_impulses(&mut self, velocities: [Twist<S>; 2], new: [Wide<S>; N]) -> [Twist<S>; 2] {
        let changes = each_point(
            #[inline(always)]
            |i| new[i] - std::mem::replace(&mut self.points[i].impulse, new[i]),
        );
        self.pair.with_impulse(velocities, self.along_normal(changes))
    }

    #[inline(always)]
    fn solve_friction(&mut self, mut velocities: [Twist<S>; 2], load: Wide<S>) -> [Twist<S>; 2] {
        let mut slip = splat(self.pair.simd(), 0.0);
        if let Some(surface) = &mut self.surface {
            let (old, inertias) = (surface.rolling_impulse, self.pair.inverse_inertias);
            let roll = (velocities[1].angular - velocities[0].angular)
                * (inertias[0] + inertias[1]).inverse_or_zero();
            surface.rolling_impulse = (old - roll).within(surface.rolling_arm * load);
            velocities = self.pair.with_impulse(velocities, against_rolling(surface.rolling_impulse - old));
            slip = surface.belt_speed;
        }
        slip += linear_jv(&velocities, self.normal.perp())
            + angular_jv(&velocities, self.friction.angular_jacobian);
        let old = self.friction.impulse;
        self.friction.impulse =
            (old - self.friction.effective_mass * slip).within(self.friction.coefficient * load);
        self.pair.with_impulse(velocities, self.along_tangent(self.friction.impulse - old))
    }

    /// Measures the separations, after the bodies have moved.
    #[inline(always)]
    fn update_separations(&mut self, columns: &BodyColumns) {
        let displacements = self.pair.gather(columns.displacements);
        let shared = linear_jv(&displacements, self.normal);
        for point in &mut self.points {
            point.separation =
                point.initial_separation + shared + angular_jv(&displacements, point.angular_jacobian);
        }
    }
}

impl<S: Simd, const N: usize> Kernel<S> for ContactBatch<S, N> {
    #[inline(always)]
    fn load(
        simd: S,
        constraints: &[ConstraintRef; LANES],
        bodies: &SolverBodies,
        step: &StepContext,
    ) -> Self {
        Self::new(simd, constraints, bodies, step)
    }

    #[inline(always)]
    fn load_extras(
        &mut self,
        constraints: &[ConstraintRef; LANES],
        bodies: &SolverBodies,
        step: &StepContext,
        bouncy: &mut Vec<BounceCandidate>,
    ) {
        if self.has_extras {
            self.add_extras(constraints, bodies, step, bouncy);
        }
    }

    #[inline(always)]
    fn remeasure(&mut self, columns: &BodyColumns) {
        self.update_separations(columns);
    }

    #[inline(always)]
    fn unload(&mut self, shares: &[Quad]) {
        let [a, b] = self.pair.gather(shares);
        let share = a.linear.x.at_most(b.linear.x);
        for point in &mut self.points {
            let kept = point.impulse * share;
            point.total_impulse += kept - std::mem::replace(&mut point.impulse, kept);
        }
        let kept = self.friction.impulse * share;
        self.friction.total_impulse += kept - std::mem::replace(&mut self.friction.impulse, kept);
        if let Some(surface) = &mut self.surface {
            surface.rolling_impulse *= share;
        }
    }

    #[inline(always)]
    fn warm_start(&self, columns: &mut BodyColumns) {
        let mut velocities =
            self.pair.with_impulse(self.pair.gather(columns.velocities), self.along_normal(self.impulses()));
        velocities = self.pair.with_impulse(velocities, self.along_tangent(self.friction.impulse));
        if let Some(surface) = &self.surface {
            velocities = self.pair.with_impulse(velocities, against_rolling(surface.rolling_impulse));
        }
        self.pair.scatter(columns, velocities);
    }

    #[inline(always)]
    fn solve(&mut self, columns: &mut BodyColumns, step: &StepContext) {
        let (velocities, one) = (self.pair.gather(columns.velocities), splat(self.pair.simd(), 1.0));
        let (normal_jv, softness) = (self.normal_jv(&velocities), self.softness);
        let scales: [_; N] = each_point(
            #[inline(always)]
            |i| self.points[i].separation.simd_gt(0.0).select(one, splat(one.simd, softness.scale)),
        );
        // A gap may close entirely within the substep; an overlap opens as a spring.
        let residuals = each_point(
            #[inline(always)]
            |i| {
                let NormalRow { effective_mass, impulse, separation: gap, .. } = self.points[i];
                let spring = effective_mass * (gap * softness.bias_rate).at_least(-step.push_speed)
                    + impulse * softness.compliance;
                let shut = spring.at_least(effective_mass * gap * RECOVERY_RATE);
                scales[i]
                    * (effective_mass * normal_jv[i]
                        + gap.simd_gt(0.0).select(effective_mass * gap * step.inverse_h, shut))
            },
        );
        let couplings = [self.couplings[0] * scales[0], self.couplings[1] * scales[N - 1]];
        let soft = solve_block(self.impulses(), residuals, couplings, inverse_determinant(couplings));
        let velocities = self.replace_impulses(velocities, soft);
        self.pair.scatter(columns, velocities);
    }

    #[inline(always)]
    fn relax(&mut self, columns: &mut BodyColumns, step: &StepContext) {
        self.update_separations(columns);
        let velocities = self.pair.gather(columns.velocities);
        let normal_jv = self.normal_jv(&velocities);
        // A point that has not been reached is left alone: in the next substep it may bounce, or miss.
        let residuals = each_point(
            #[inline(always)]
            |i| {
                let NormalRow { effective_mass, impulse, separation: gap, .. } = self.points[i];
                let residual = effective_mass * (normal_jv[i] + gap.at_least(0.0) * step.inverse_h);
                (gap.simd_gt(0.0) & impulse.simd_eq(0.0)).select(splat(gap.simd, UNREACHED), residual)
            },
        );
        let rigid = solve_block(self.impulses(), residuals, self.couplings, self.inverse_determinant);
        let velocities = self.replace_impulses(velocities, rigid);
        let _: [(); N] = each_point(
            #[inline(always)]
            |i| self.points[i].total_impulse += rigid[i],
        );
        let velocities =
            self.solve_friction(velocities, if N == 2 { rigid[0] + rigid[N - 1] } else { rigid[0] });
        self.friction.total_impulse += self.friction.impulse;
        self.pair.scatter(columns, velocities);
    }

    #[inline(always)]
    fn store(
        &self,
        constraints: &[ConstraintRef; LANES],
        bodies: &SolverBodies,
        step: &StepContext,
        report: &mut SolverReport,
    ) {
        let contacts = load::contacts_of(constraints, step);
        self.store_loads(constraints, contacts, step);
        self.report_touches(constraints, bodies, step, report);
        if step.may_adapt {
            self.report_needs(constraints, contacts, step, report);
        }
    }
}
