//! Contacts of one or two points.
//!
//! The normal and the levers are fixed for the step, so a point's separation is linear in the bodies'
//! motion. Two points are solved together, exactly. In the plane both lie on one tangent line, so a
//! single row of friction serves them.
//!
//! In the solve pass, each point that overlaps is a spring of its own: its compliance is on the diagonal
//! of the block. The impulses with which the rigid pass holds a body still then hold it in this pass too.
//! Scaling the coupled solution instead leaves the two passes no common fixed point, and the body creeps.

mod load;
mod store;

use fearless_simd::{Simd, prelude::*};

use super::body_pair::{BodyPair, Impulse, sliding, turning};
use super::{Candidate, Kernel};
use crate::math::lanes::{Exact, LANES, Quad, Wide, WideVec, splat};
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::constraint::ConstraintRef;
use crate::solver::gather::Twist;
use crate::solver::step::{RECOVERY_RATE, Report, Softness, Step};

/// An excess that no impulse can outweigh, and that can be multiplied without overflow.
const UNREACHED: f32 = 1e24;

/// In the order in which the passes read it.
#[repr(C)]
pub(in crate::solver) struct Contacts<S: Simd, const N: usize> {
    /// A is the reference body.
    ends: BodyPair<S>,
    normal: WideVec<S>,
    points: [Point<S>; N],
    /// The impulse at each point that cancels, there, a unit impulse at the other.
    couplings: [Wide<S>; 2],
    /// The inverse determinant of the rigid system, or zero if the points nearly coincide.
    inverse_determinant: Wide<S>,
    softness: Softness,
    /// For each point, a bit for each lane that began the step with no load. Only those can be struck.
    were_idle: [u8; N],
    has_extras: bool,
    friction: Friction<S>,
    surface: Option<Surface<S>>,
}

#[derive(Clone, Copy)]
struct Point<S: Simd> {
    levers: [Wide<S>; 2],
    mass: Wide<S>,
    impulse: Wide<S>,
    separation: Wide<S>,
    first_separation: Wide<S>,
    total: Wide<S>,
}

struct Friction<S: Simd> {
    levers: [Wide<S>; 2],
    mass: Wide<S>,
    coefficient: Wide<S>,
    impulse: Wide<S>,
    total: Wide<S>,
}

/// What few fixtures have.
#[derive(Clone, Copy)]
struct Surface<S: Simd> {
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

/// Of a block with ones on its diagonal. Points that nearly coincide get zero, and so are taken in turn.
#[inline(always)]
fn inverse_determinant<S: Simd>([first, second]: [Wide<S>; 2]) -> Wide<S> {
    let (one, zero) = (splat(first.simd, 1.0), splat(first.simd, 0.0));
    let determinant = one - first * second;
    determinant.simd_gt(1e-3).select(one / determinant, zero)
}

impl<S: Simd, const N: usize> Contacts<S, N> {
    /// How fast each point opens.
    #[inline(always)]
    fn rates(&self, velocities: &[Twist<S>; 2]) -> [Wide<S>; N] {
        let shared = sliding(velocities, self.normal);
        each_point(
            #[inline(always)]
            |i| shared + turning(velocities, self.points[i].levers),
        )
    }

    /// The block solver. Returns the impulses, none negative, that take the `excesses` away. Each is what a
    /// point would have to give up if it were alone, and each of `couplings` its share of the other's change.
    ///
    /// For two points this is a complementarity problem. Starting the second from its share of the
    /// unclamped solution makes one sweep over both exact.
    #[inline(always)]
    fn solve_block(
        &self,
        excesses: [Wide<S>; N],
        couplings: [Wide<S>; 2],
        inverse_determinant: Wide<S>,
    ) -> [Wide<S>; N] {
        let (old, last) = (self.impulses(), N - 1);
        let (mut new, mut first_excess) = (old, excesses[0]);
        if N == 2 {
            let unclamped = old[last] - inverse_determinant * (excesses[last] - couplings[1] * excesses[0]);
            first_excess += couplings[0] * (unclamped.at_least(0.0) - old[last]);
        }
        new[0] = (old[0] - first_excess).at_least(0.0);
        if N == 2 {
            new[last] = (old[last] - excesses[last] - couplings[1] * (new[0] - old[0])).at_least(0.0);
        }
        new
    }

    #[inline(always)]
    fn along_normal(&self, amounts: [Wide<S>; N]) -> Impulse<S> {
        let (mut sum, mut angular) =
            (amounts[0], [self.points[0].levers[0] * amounts[0], self.points[0].levers[1] * amounts[0]]);
        if N == 2 {
            let (levers, amount) = (self.points[N - 1].levers, amounts[N - 1]);
            (sum, angular) =
                (sum + amount, [angular[0] + levers[0] * amount, angular[1] + levers[1] * amount]);
        }
        Impulse { linear: self.normal * sum, angular }
    }

    #[inline(always)]
    fn along_tangent(&self, amount: Wide<S>) -> Impulse<S> {
        Impulse {
            linear: self.normal.perp() * amount,
            angular: [self.friction.levers[0] * amount, self.friction.levers[1] * amount],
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
        self.ends.pushed(velocities, self.along_normal(changes))
    }

    #[inline(always)]
    fn solve_friction(&mut self, mut velocities: [Twist<S>; 2], load: Wide<S>) -> [Twist<S>; 2] {
        let mut slip = splat(self.ends.simd(), 0.0);
        if let Some(surface) = &mut self.surface {
            let (old, inertias) = (surface.rolling_impulse, self.ends.inverse_inertias);
            let roll = (velocities[1].angular - velocities[0].angular)
                * (inertias[0] + inertias[1]).inverse_or_zero();
            surface.rolling_impulse = (old - roll).within(surface.rolling_arm * load);
            velocities = self.ends.pushed(velocities, against_rolling(surface.rolling_impulse - old));
            slip = surface.belt_speed;
        }
        slip += sliding(&velocities, self.normal.perp()) + turning(&velocities, self.friction.levers);
        let old = self.friction.impulse;
        self.friction.impulse = (old - self.friction.mass * slip).within(self.friction.coefficient * load);
        self.ends.pushed(velocities, self.along_tangent(self.friction.impulse - old))
    }

    /// Measures the separations, after the bodies have moved.
    #[inline(always)]
    fn follow(&mut self, view: &BodyColumns) {
        let shifts = self.ends.gather(view.shifts);
        let shared = sliding(&shifts, self.normal);
        for point in &mut self.points {
            point.separation = point.first_separation + shared + turning(&shifts, point.levers);
        }
    }
}

impl<S: Simd, const N: usize> Kernel<S> for Contacts<S, N> {
    #[inline(always)]
    fn load(simd: S, constraints: &[ConstraintRef; LANES], bodies: &SolverBodies, step: &Step) -> Self {
        Self::new(simd, constraints, bodies, step)
    }

    #[inline(always)]
    fn load_extras(
        &mut self,
        constraints: &[ConstraintRef; LANES],
        bodies: &SolverBodies,
        step: &Step,
        bouncy: &mut Vec<Candidate>,
    ) {
        if self.has_extras {
            self.add_extras(constraints, bodies, step, bouncy);
        }
    }

    #[inline(always)]
    fn remeasure(&mut self, view: &BodyColumns) {
        self.follow(view);
    }

    #[inline(always)]
    fn unload(&mut self, shares: &[Quad]) {
        let [a, b] = self.ends.gather(shares);
        let share = a.linear.x.at_most(b.linear.x);
        for point in &mut self.points {
            let kept = point.impulse * share;
            point.total += kept - std::mem::replace(&mut point.impulse, kept);
        }
        let kept = self.friction.impulse * share;
        self.friction.total += kept - std::mem::replace(&mut self.friction.impulse, kept);
        if let Some(surface) = &mut self.surface {
            surface.rolling_impulse *= share;
        }
    }

    #[inline(always)]
    fn warm_start(&self, view: &mut BodyColumns) {
        let mut velocities =
            self.ends.pushed(self.ends.gather(view.velocities), self.along_normal(self.impulses()));
        velocities = self.ends.pushed(velocities, self.along_tangent(self.friction.impulse));
        if let Some(surface) = &self.surface {
            velocities = self.ends.pushed(velocities, against_rolling(surface.rolling_impulse));
        }
        self.ends.scatter(view, velocities);
    }

    #[inline(always)]
    fn solve(&mut self, view: &mut BodyColumns, step: &Step) {
        let (velocities, one) = (self.ends.gather(view.velocities), splat(self.ends.simd(), 1.0));
        let (rates, softness) = (self.rates(&velocities), self.softness);
        let scales: [_; N] = each_point(
            #[inline(always)]
            |i| self.points[i].separation.simd_gt(0.0).select(one, splat(one.simd, softness.scale)),
        );
        // A gap may close entirely within the substep; an overlap opens as a spring.
        let excesses = each_point(
            #[inline(always)]
            |i| {
                let Point { mass, impulse, separation: gap, .. } = self.points[i];
                let spring =
                    mass * (gap * softness.rate).at_least(-step.push_speed) + impulse * softness.compliance;
                let shut = spring.at_least(mass * gap * RECOVERY_RATE);
                scales[i] * (mass * rates[i] + gap.simd_gt(0.0).select(mass * gap * step.inverse_h, shut))
            },
        );
        let couplings = [self.couplings[0] * scales[0], self.couplings[1] * scales[N - 1]];
        let soft = self.solve_block(excesses, couplings, inverse_determinant(couplings));
        let velocities = self.replace_impulses(velocities, soft);
        self.ends.scatter(view, velocities);
    }

    #[inline(always)]
    fn relax(&mut self, view: &mut BodyColumns, step: &Step) {
        self.follow(view);
        let velocities = self.ends.gather(view.velocities);
        let rates = self.rates(&velocities);
        // A point that has not been reached is left alone: in the next substep it may bounce, or miss.
        let excesses = each_point(
            #[inline(always)]
            |i| {
                let Point { mass, impulse, separation: gap, .. } = self.points[i];
                let excess = mass * (rates[i] + gap.at_least(0.0) * step.inverse_h);
                (gap.simd_gt(0.0) & impulse.simd_eq(0.0)).select(splat(gap.simd, UNREACHED), excess)
            },
        );
        let rigid = self.solve_block(excesses, self.couplings, self.inverse_determinant);
        let velocities = self.replace_impulses(velocities, rigid);
        let _: [(); N] = each_point(
            #[inline(always)]
            |i| self.points[i].total += rigid[i],
        );
        let velocities =
            self.solve_friction(velocities, if N == 2 { rigid[0] + rigid[N - 1] } else { rigid[0] });
        self.friction.total += self.friction.impulse;
        self.ends.scatter(view, velocities);
    }

    #[inline(always)]
    fn store(
        &self,
        constraints: &[ConstraintRef; LANES],
        bodies: &SolverBodies,
        step: &Step,
        report: &mut Report,
    ) {
        self.store_loads(constraints, step);
        self.report_touches(constraints, bodies, step, report);
        if step.may_adapt {
            self.report_needs(constraints, step, report);
        }
    }
}
