//! Links that hold one number: a distance, a travel or an angle.

use std::marker::PhantomData;

use fearless_simd::{Simd, prelude::*};

use super::anchors::{Anchors, load_links};
use super::ends::{Ends, Impulse, sliding, turning};
use super::law::{Firmness, Law};
use super::measure::{Measure, Reading, count_turns};
use super::{Kernel, lanes_of};
use crate::math::lanes::{Exact, LANES, Wide, WideVec, splat, wide_vec};
use crate::math::max;
use crate::solver::batches::Pass;
use crate::solver::bodies::{SolverBodies, View};
use crate::solver::direct::{Role, Row};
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
    /// To the next warm start.
    owed: Impulse<S>,
    datum: WideVec<S>,
    upper: Wide<S>,
    speed: Wide<S>,
    measure: PhantomData<M>,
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
        (mass_of::<S, M>(&self.ends, self.reading.levers), self.reading.owed_since(old, self.impulse))
    }

    /// The first lane, for a patch. Of two limits it takes the nearer.
    #[inline(always)]
    fn first_row(&self, firmness: Firmness<S>, step: &Step) -> Row {
        let (Reading { value, axis, levers }, most) = (self.reading, self.law.max_impulse[0]);
        let (value, lower, upper) = (value[0], self.law.lower[0], self.upper[0]);
        let (error, is_open, role) = if upper <= lower {
            (value - lower, false, Role::Hold { least: -most, most })
        } else if value - lower < upper - value {
            (value - lower, value > lower, Role::Hold { least: 0.0, most })
        } else {
            (value - upper, value < upper, Role::Hold { least: -most, most: 0.0 })
        };
        Row {
            bodies: self.ends.first(),
            axes: [axis.first(); 2],
            levers: [levers[0][0], levers[1][0]],
            bias: error * if is_open { step.inverse_h } else { firmness.rate[0] } - self.speed[0],
            is_soft: !is_open && firmness.scale[0] < 1.0,
            impulse: self.impulse[0],
            role,
        }
    }

    #[inline(always)]
    fn hold(&mut self, view: &mut View, velocities: [Twist<S>; 2], firmness: Firmness<S>, step: &Step) {
        let (Reading { value, axis, levers }, old, mass) = (self.reading, self.impulse, self.mass);
        let rate = sliding(&velocities, axis) + turning(&velocities, levers) - self.speed;
        self.impulse = firmness.scale * (old - mass * (rate + firmness.rate * (value - self.law.lower)));
        if self.has_limits {
            let from_below = limit(value - self.law.lower, old, rate, mass, firmness, step);
            let from_above = limit(self.upper - value, -old, -rate, mass, firmness, step);
            self.impulse = self.upper.simd_gt(self.law.lower).select(from_below - from_above, self.impulse);
        }
        self.impulse = self.impulse.within(self.law.max_impulse);
        self.ends.scatter(view, self.ends.pushed(velocities, self.reading.impulse(self.impulse - old)));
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
        let [force, zero, ..] = lanes_of!(simd, links, |l| [l.last_force[0].get(), 0.0, 0.0, 0.0]);
        let (law, datum) = (Law::load(simd, &links, step), M::datum(wide_vec(x, y), &stance));
        let datum = if M::IS_LINEAR { datum } else { count_turns(datum, &links, edges, step) };
        let reading =
            M::read(datum, &first_anchors, &[Twist { linear: WideVec::zero(simd), angular: zero }; 2]);
        Self {
            are_centred: first_anchors.are_centred(),
            has_limits: upper.simd_gt(law.lower).any_true(),
            mass: mass_of::<S, M>(&ends, reading.levers),
            ends,
            first_anchors,
            reading,
            impulse: force * step.h,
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
        let impulse = self.reading.impulse(self.impulse);
        self.ends.scatter(view, self.ends.pushed(self.ends.gather(view.velocities), impulse));
    }

    #[inline(always)]
    fn solve(&mut self, view: &mut View, step: &Step) {
        let velocities = self.ends.pushed(self.ends.gather(view.velocities), self.owed);
        self.hold(view, velocities, self.law.solving, step);
    }

    #[inline(always)]
    fn relax(&mut self, view: &mut View, step: &Step) {
        (self.mass, self.owed) = self.read(view);
        self.hold(view, self.ends.gather(view.velocities), self.law.relaxing, step);
        self.total += self.impulse;
    }

    #[inline(always)]
    fn describe(&mut self, pass: Pass, view: &mut View, step: &Step, rows: &mut Vec<Row>) {
        match pass {
            Pass::Solve => {
                self.ends.scatter(view, self.ends.pushed(self.ends.gather(view.velocities), self.owed))
            }
            Pass::Relax => self.owed = self.read(view).1,
            Pass::Bounce => {}
        }
        let row = self.first_row(self.law.during(pass), step);
        rows.push(row);
        if M::IS_DISTANCE {
            // A taut distance also swings its ends across it, as a link does that is as long.
            let (arms, across) = (self.first_anchors.arms, row.axes[1].perp());
            let lightness = self.ends.inverse_masses[0][0] + self.ends.inverse_masses[1][0];
            let slope = step.h / max(self.reading.value[0], step.world.tolerances.slop);
            let role = Role::Damper { back: 2, loads: 1, slope, inertia: 0.25 / lightness };
            rows.push(self.ends.twang_damper(arms, 1, step.h));
            let levers = [arms[0].first().perp_dot(across), arms[1].first().perp_dot(across)];
            rows.push(Row { axes: [across; 2], levers, bias: 0.0, impulse: 0.0, role, ..row });
        }
    }

    #[inline(always)]
    fn adopt(&mut self, pass: Pass, impulses: &[f32]) -> usize {
        let impulse = splat(self.ends.simd(), impulses[0]);
        match pass {
            Pass::Solve => self.impulse = impulse,
            Pass::Relax => (self.impulse, self.total) = (impulse, self.total + impulse),
            Pass::Bounce => {}
        }
        if M::IS_DISTANCE { 3 } else { 1 }
    }

    #[inline(always)]
    fn store(&self, edges: &[Edge; LANES], _: &SolverBodies, step: &Step, _: &mut Report) {
        store(edges, self.impulse, self.total, step);
    }
}

/// Leaves in each link the force of its last `impulse`, and the mean force of its `total`.
#[inline(always)]
pub(super) fn store<S: Simd>(edges: &[Edge; LANES], impulse: Wide<S>, total: Wide<S>, step: &Step) {
    let (last, force) = (impulse * step.inverse_h, total / step.world.dt);
    for (lane, edge) in edges.iter().enumerate().take_while(|(_, edge)| !edge.is_padding) {
        let link = step.link_of(edge);
        link.last_force[0].set(last[lane]);
        link.force[0].set(force[lane]);
    }
}
