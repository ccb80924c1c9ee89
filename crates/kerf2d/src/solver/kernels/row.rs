//! Links that hold one number: a distance, a travel or an angle.

use std::marker::PhantomData;

use fearless_simd::{Simd, prelude::*};

use super::anchors::{Anchors, link_of, load_links};
use super::ends::{Ends, Impulse, sliding, turning};
use super::law::{Firmness, Law};
use super::measure::{Measure, Reading};
use super::{Kernel, lanes_of};
use crate::math::lanes::{Exact, LANES, Wide, WideVec, splat, wide_vec};
use crate::solver::bodies::{SolverBodies, View};
use crate::solver::edge::Edge;
use crate::solver::gather::Twist;
use crate::solver::step::{Report, Step};

#[repr(C)]
pub(in crate::solver) struct Rows<S: Simd, M> {
    are_centred: bool,
    has_limits: bool,
    ends: Ends<S>,
    first_anchors: Anchors<S>,
    reading: Reading<S>,
    impulse: Wide<S>,
    total: Wide<S>,
    law: Law<S>,
    mass: Wide<S>,
    /// The warm start repeats the impulse along the last reading. This turns it to the present one.
    owed: Impulse<S>,
    datum: WideVec<S>,
    upper: Wide<S>,
    speed: Wide<S>,
    measure: PhantomData<M>,
}

#[inline(always)]
fn along<S: Simd>(axis: WideVec<S>, levers: [Wide<S>; 2], amount: Wide<S>) -> Impulse<S> {
    Impulse { linear: axis * amount, angular: [levers[0] * amount, levers[1] * amount] }
}

#[inline(always)]
fn mass_of<S: Simd, M: Measure>(ends: &Ends<S>, levers: [Wide<S>; 2]) -> Wide<S> {
    if M::IS_LINEAR { ends.response(levers, levers) } else { ends.turning_response(levers, levers) }
        .inverse_or_zero()
}

impl<S: Simd, M: Measure> Rows<S, M> {
    /// Reads the row afresh. Returns its mass, and what the warm start is owed.
    #[inline(always)]
    fn read(&mut self, view: &View) -> (Wide<S>, Impulse<S>) {
        let (shifts, old) = (self.ends.gather(view.shifts), self.reading);
        self.reading = M::read(
            self.datum,
            &self.first_anchors.moved(&shifts, self.are_centred || !M::IS_LINEAR),
            &shifts,
        );
        let Reading { axis, levers, .. } = self.reading;
        let owed =
            along(axis - old.axis, [levers[0] - old.levers[0], levers[1] - old.levers[1]], self.impulse);
        (mass_of::<S, M>(&self.ends, levers), owed)
    }

    #[inline(always)]
    fn hold(
        &mut self,
        view: &mut View,
        velocities: [Twist<S>; 2],
        mass: Wide<S>,
        firmness: Firmness<S>,
        step: &Step,
    ) {
        let (Reading { value, axis, levers }, old) = (self.reading, self.impulse);
        let mut rate = sliding(&velocities, axis) + turning(&velocities, levers);
        if !M::IS_SOFT_SPRING {
            rate -= self.speed;
        }
        self.impulse = firmness.scale * (old - mass * (rate + firmness.rate * (value - self.law.lower)));
        if !M::IS_SOFT_SPRING {
            if self.has_limits {
                let from_below = limit(value - self.law.lower, old, rate, mass, firmness, step);
                let from_above = limit(self.upper - value, -old, -rate, mass, firmness, step);
                self.impulse =
                    self.upper.simd_gt(self.law.lower).select(from_below - from_above, self.impulse);
            }
            self.impulse = self.impulse.within(self.law.max_impulse);
        }
        self.ends.scatter(view, self.ends.pushed(velocities, along(axis, levers, self.impulse - old)));
    }
}

/// The impulse of a stop that only pushes. As with a contact, its `gap` may close within the substep.
#[inline(always)]
fn limit<S: Simd>(
    gap: Wide<S>,
    old: Wide<S>,
    rate: Wide<S>,
    mass: Wide<S>,
    firmness: Firmness<S>,
    step: &Step,
) -> Wide<S> {
    let open = old - mass * (rate + gap * step.inverse_h);
    let shut = firmness.scale * (old - mass * (rate + gap * firmness.rate));
    gap.simd_gt(0.0).select(open, shut).at_least(0.0)
}

impl<S: Simd, M: Measure> Kernel<S> for Rows<S, M> {
    #[inline(always)]
    fn load(simd: S, edges: &[Edge; LANES], bodies: &SolverBodies, step: &Step) -> Self {
        let (links, ends, stance, first_anchors) = load_links(simd, edges, bodies, step);
        let [x, y, upper, speed] = lanes_of!(simd, links, |l| [l.axis.x, l.axis.y, l.upper, l.speed]);
        let [impulse, zero, ..] = lanes_of!(simd, links, |l| [l.impulse[0].get(), 0.0, 0.0, 0.0]);
        let (law, datum) = (Law::load(simd, &links, step), M::datum(wide_vec(x, y), &stance));
        let reading =
            M::read(datum, &first_anchors, &[Twist { linear: WideVec::zero(simd), angular: zero }; 2]);
        Self {
            are_centred: first_anchors.are_centred(),
            has_limits: upper.simd_gt(law.lower).any_true(),
            mass: mass_of::<S, M>(&ends, reading.levers),
            ends,
            first_anchors,
            reading,
            impulse,
            total: splat(simd, 0.0),
            law,
            owed: Impulse { linear: WideVec::zero(simd), angular: [zero; 2] },
            datum,
            upper,
            speed,
            measure: PhantomData,
        }
    }

    #[inline(always)]
    fn warm_start(&self, view: &mut View) {
        let impulse = along(self.reading.axis, self.reading.levers, self.impulse);
        self.ends.scatter(view, self.ends.pushed(self.ends.gather(view.velocities), impulse));
    }

    #[inline(always)]
    fn solve(&mut self, view: &mut View, step: &Step) {
        let (mass, owed) = if M::IS_SOFT_SPRING { self.read(view) } else { (self.mass, self.owed) };
        let velocities = self.ends.pushed(self.ends.gather(view.velocities), owed);
        self.hold(view, velocities, mass, self.law.solving, step);
        if M::IS_SOFT_SPRING {
            self.total += self.impulse;
        }
    }

    #[inline(always)]
    fn relax(&mut self, view: &mut View, step: &Step) {
        if !M::IS_SOFT_SPRING {
            (self.mass, self.owed) = self.read(view);
            self.hold(view, self.ends.gather(view.velocities), self.mass, self.law.relaxing, step);
            self.total += self.impulse;
        }
    }

    #[inline(always)]
    fn store(&self, edges: &[Edge; LANES], _: &SolverBodies, step: &Step, _: &mut Report) {
        let force = self.total / step.world.dt;
        for (lane, edge) in edges.iter().enumerate().take_while(|(_, edge)| !edge.is_padding) {
            let link = link_of(edge, step);
            link.impulse[0].set(self.impulse[lane]);
            link.force[0].set(force[lane]);
        }
    }
}
