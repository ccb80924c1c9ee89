//! Contacts of one or two points.
//!
//! The normal and the levers are fixed for the step, so a point's separation is linear in the bodies'
//! motion. Two points are solved together, exactly. In the plane both lie on one tangent line, so a
//! single row of friction serves them.

mod impact;
mod load;
mod patch;

use fearless_simd::{Simd, prelude::*};

use super::Kernel;
use super::ends::{Ends, Impulse, sliding, turning};
use crate::math::lanes::{Exact, LANES, Wide, WideVec, splat};
use crate::solver::batches::Pass;
use crate::solver::bodies::{SolverBodies, View};
use crate::solver::direct::Row;
use crate::solver::edge::Edge;
use crate::solver::gather::Twist;
use crate::solver::step::{Report, Softness, Step};
use impact::Bounce;

/// In the order in which the passes read it.
#[repr(C)]
pub(in crate::solver) struct Contacts<S: Simd, const N: usize> {
    /// A is the reference body.
    ends: Ends<S>,
    normal: WideVec<S>,
    points: [Point<S>; N],
    /// How an impulse at one point moves the other, and the second point's mass while the first holds.
    coupling: Wide<S>,
    coupled_mass: Wide<S>,
    softness: Softness,
    /// For each point, a bit for each lane that began the step with no load. Only those can be struck.
    were_idle: [u8; N],
    has_extras: bool,
    friction: Friction<S>,
    surface: Option<Surface<S>>,
    bounce: Option<Bounce<S, N>>,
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

impl<S: Simd, const N: usize> Contacts<S, N> {
    /// The impulses, none negative, that replace `old` so that no point closes faster than its `bias` allows.
    ///
    /// For two points this is a complementarity problem. Starting the second from its share of the
    /// unclamped solution makes one sweep over both exact.
    #[inline(always)]
    fn rigid_impulses(
        &self,
        velocities: &[Twist<S>; 2],
        old: [Wide<S>; N],
        bias: [Wide<S>; N],
    ) -> [Wide<S>; N] {
        let shared = sliding(velocities, self.normal);
        let excess: [_; N] = each_point(
            #[inline(always)]
            |i| shared + bias[i] + turning(velocities, self.points[i].levers),
        );
        let (mut new, last) = (old, N - 1);
        let mut first_excess = excess[0];
        if N == 2 {
            let unclamped = old[last]
                - self.coupled_mass * (excess[last] - self.coupling * self.points[0].mass * excess[0]);
            first_excess += self.coupling * (unclamped.at_least(0.0) - old[last]);
        }
        new[0] = (old[0] - self.points[0].mass * first_excess).at_least(0.0);
        if N == 2 {
            new[last] = (old[last]
                - self.points[last].mass * (excess[last] + self.coupling * (new[0] - old[0])))
                .at_least(0.0);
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
    fn rub(&mut self, mut velocities: [Twist<S>; 2], load: Wide<S>) -> [Twist<S>; 2] {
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
        self.friction.total += self.friction.impulse;
        self.ends.pushed(velocities, self.along_tangent(self.friction.impulse - old))
    }

    /// A gap may close entirely within the substep; an overlap opens as a spring.
    #[inline(always)]
    fn solving_bias(&self, step: &Step) -> [Wide<S>; N] {
        each_point(
            #[inline(always)]
            |i| {
                let gap = self.points[i].separation;
                (gap * step.inverse_h).at_least((gap * self.softness.rate).at_least(-step.push_speed))
            },
        )
    }

    #[inline(always)]
    fn relaxing_bias(&self, step: &Step) -> [Wide<S>; N] {
        each_point(
            #[inline(always)]
            |i| self.points[i].separation.at_least(0.0) * step.inverse_h,
        )
    }

    /// Measures the separations, after the bodies have moved.
    #[inline(always)]
    fn follow(&mut self, view: &View) {
        let shifts = self.ends.gather(view.shifts);
        let shared = sliding(&shifts, self.normal);
        for point in &mut self.points {
            point.separation = point.first_separation + shared + turning(&shifts, point.levers);
        }
    }
}

impl<S: Simd, const N: usize> Kernel<S> for Contacts<S, N> {
    #[inline(always)]
    fn load(simd: S, edges: &[Edge; LANES], bodies: &SolverBodies, step: &Step) -> Self {
        Self::new(simd, edges, bodies, step)
    }

    #[inline(always)]
    fn load_extras(&mut self, edges: &[Edge; LANES], bodies: &SolverBodies, step: &Step) -> bool {
        self.has_extras && self.add_extras(edges, bodies, step)
    }

    #[inline(always)]
    fn warm_start(&self, view: &mut View) {
        let mut velocities =
            self.ends.pushed(self.ends.gather(view.velocities), self.along_normal(self.impulses()));
        velocities = self.ends.pushed(velocities, self.along_tangent(self.friction.impulse));
        if let Some(surface) = &self.surface {
            velocities = self.ends.pushed(velocities, against_rolling(surface.rolling_impulse));
        }
        self.ends.scatter(view, velocities);
    }

    #[inline(always)]
    fn solve(&mut self, view: &mut View, step: &Step) {
        let (velocities, one) = (self.ends.gather(view.velocities), splat(self.ends.simd(), 1.0));
        let rigid = self.rigid_impulses(&velocities, self.impulses(), self.solving_bias(step));
        let soft = each_point(
            #[inline(always)]
            |i| {
                rigid[i]
                    * self.points[i].separation.simd_gt(0.0).select(one, splat(one.simd, self.softness.scale))
            },
        );
        let velocities = self.replace_impulses(velocities, soft);
        self.ends.scatter(view, velocities);
    }

    #[inline(always)]
    fn relax(&mut self, view: &mut View, step: &Step) {
        self.follow(view);
        let bias = self.relaxing_bias(step);
        let velocities = self.ends.gather(view.velocities);
        let rigid = self.rigid_impulses(&velocities, self.impulses(), bias);
        let velocities = self.replace_impulses(velocities, rigid);
        let _: [(); N] = each_point(
            #[inline(always)]
            |i| self.points[i].total += rigid[i],
        );
        let velocities = self.rub(velocities, if N == 2 { rigid[0] + rigid[N - 1] } else { rigid[0] });
        self.ends.scatter(view, velocities);
    }

    #[inline(always)]
    fn bounce(&mut self, view: &mut View, step: &Step) {
        self.rebound(view, step);
    }

    #[inline(always)]
    fn describe(&mut self, pass: Pass, view: &mut View, step: &Step, rows: &mut Vec<Row>) {
        self.describe_first(pass, view, step, rows);
    }

    #[inline(always)]
    fn adopt(&mut self, pass: Pass, impulses: &[f32]) -> usize {
        self.adopt_first(pass, impulses)
    }

    #[inline(always)]
    fn store(&self, edges: &[Edge; LANES], bodies: &SolverBodies, step: &Step, report: &mut Report) {
        let (simd, [first, last]) = (self.ends.simd(), [&self.points[0], &self.points[N - 1]]);
        let zero = splat(simd, 0.0);
        let (mut total, second) =
            if N == 2 { (first.total + last.total, last.impulse) } else { (first.total, zero) };
        let gap = first.separation.at_most(last.separation);
        let touch = (total.simd_gt(0.0) | gap.simd_le(step.world.tolerances.slop)).to_bitmask();
        let rolling = self.surface.as_ref().map_or(zero, |surface| surface.rolling_impulse);
        let mut kept = [first.impulse, second, self.friction.impulse];
        if let Some(Bounce { impulses, .. }) = self.bounce {
            // What has bounced is leaving, and must not be pushed again by the warm start.
            let rebound = if N == 2 { impulses[0] + impulses[N - 1] } else { impulses[0] };
            for impulse in &mut kept {
                *impulse = rebound.simd_gt(0.0).select(zero, *impulse);
            }
            total += rebound;
        }

        for (lane, edge) in edges.iter().enumerate().take_while(|(_, edge)| !edge.is_padding) {
            let stored = &step.contact_of(edge).impulses;
            stored.normal[0].set(kept[0][lane]);
            stored.normal[1].set(kept[1][lane]);
            stored.friction.set(kept[2][lane]);
            stored.rolling.set(rolling[lane]);
            stored.total_normal.set(total[lane]);
            stored.total_friction.set(self.friction.total[lane]);
        }
        self.report(edges, touch, bodies, step, report);
    }
}
