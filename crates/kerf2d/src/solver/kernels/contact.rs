//! Contacts of one or two points.
//!
//! The normal and the levers are fixed for the step, so a point's separation is linear in the bodies'
//! motion. Two points are solved together, exactly. In the plane both lie on one tangent line, so a
//! single row of friction serves them.

use fearless_simd::{Simd, prelude::*};

use super::ends::{Ends, Impulse, sliding, turning};
use super::{Kernel, lanes_of};
use crate::dynamics::{Contact, Sighting};
use crate::math::lanes::{Exact, LANES, Wide, WideVec, each_lane, splat, wide_vec};
use crate::solver::bodies::{SolverBodies, View};
use crate::solver::edge::Edge;
use crate::solver::gather::{Offsets, Twist};
use crate::solver::step::{Report, Softness, Step};
use crate::store::bits;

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

#[derive(Clone, Copy)]
struct Bounce<S: Simd, const N: usize> {
    /// How fast each point closed as the step began.
    approach: [Wide<S>; N],
    /// Zero where the impact is too slow to bounce.
    restitution: Wide<S>,
    /// The closing speed that gravity and forces add in a substep.
    pull: Wide<S>,
    impulses: [Wide<S>; N],
}

#[inline(always)]
fn contact_of<'a>(edge: &Edge, step: &Step<'a>) -> &'a Contact {
    &step.world.pairs.contacts[edge.source as usize][edge.item as usize]
}

#[inline(always)]
fn contacts_of<'a>(edges: &[Edge; LANES], step: &Step<'a>) -> [&'a Contact; LANES] {
    each_lane(
        #[inline(always)]
        |lane| contact_of(&edges[lane], step),
    )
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

    /// How fast each point closed as the step began.
    #[inline(always)]
    fn approach(&self, bodies: &SolverBodies) -> [Wide<S>; N] {
        let before = self.ends.gather(&bodies.first_velocities);
        each_point(
            #[inline(always)]
            |i| -(sliding(&before, self.normal) + turning(&before, self.points[i].levers)),
        )
    }

    /// Keeps restitution only where an impact is fast enough to be seen. A slower one would be over
    /// within a few steps, and bouncing it would keep piles from resting.
    #[inline(always)]
    fn prepare_bounce(&mut self, restitution: Wide<S>, bodies: &SolverBodies, step: &Step) {
        const STEPS_OF_FLIGHT: f32 = 2.0;
        let ([a, b], approach) = (self.ends.gather(&bodies.pushes), self.approach(bodies));
        let (a, b, zero) =
            (a.linear.dot(self.normal), b.linear.dot(self.normal), splat(self.ends.simd(), 0.0));
        let threshold = (a.abs().at_least(b.abs()) * (STEPS_OF_FLIGHT * step.substeps as f32))
            .at_least(step.world.tolerances.bounce_speed);
        let restitution = approach[0].at_least(approach[N - 1]).simd_gt(threshold).select(restitution, zero);
        if restitution.simd_gt(0.0).any_true() {
            self.bounce = Some(Bounce { approach, restitution, pull: a - b, impulses: [zero; N] });
        }
    }

    /// Reports the lanes that were struck hard, and those of the watched that `touch`.
    #[inline(always)]
    fn report(
        &self,
        edges: &[Edge; LANES],
        touch: u64,
        bodies: &SolverBodies,
        step: &Step,
        report: &mut Report,
    ) {
        let mut struck: [u64; N] = each_point(
            #[inline(always)]
            |i| self.points[i].total.simd_gt(0.0).to_bitmask() & u64::from(self.were_idle[i]),
        );
        let mut approach = [splat(self.ends.simd(), 0.0); N];
        if struck[0] | struck[N - 1] != 0 {
            approach = self.approach(bodies);
            struck = each_point(
                #[inline(always)]
                |i| struck[i] & approach[i].simd_ge(step.world.tolerances.impact_speed).to_bitmask(),
            );
        }
        let watched = edges.iter().rfold(0, |all, edge| all << 1 | u64::from(edge.is_watched));
        for lane in bits(struck[0] | struck[N - 1] | watched & touch).map(|lane| lane as usize % LANES) {
            let speed = |i: usize| if struck[i] >> lane & 1 != 0 { approach[i][lane] } else { 0.0 };
            let (point, Edge { source, item, .. }) =
                (if speed(N - 1) > speed(0) { N - 1 } else { 0 }, edges[lane]);
            report.sightings.push(Sighting {
                pair: source,
                contact: item,
                point: point as u8,
                speed: speed(point),
            });
        }
    }
}

impl<S: Simd, const N: usize> Kernel<S> for Contacts<S, N> {
    #[inline(always)]
    fn load(simd: S, edges: &[Edge; LANES], bodies: &SolverBodies, step: &Step) -> Self {
        let contacts = contacts_of(edges, step);
        let side = |end: usize| {
            Offsets::new(
                #[inline(always)]
                |lane| edges[lane].bodies[end ^ contacts[lane].reference as usize],
            )
        };
        let (ends, stance) = Ends::load(simd, [side(0), side(1)], bodies);
        let [x, y, radius, coefficient] =
            lanes_of!(simd, contacts, |c| [c.normal.x, c.normal.y, c.radius, c.friction]);
        let [lead_x, lead_y, restitution, rolling_arm] =
            lanes_of!(simd, contacts, |c| [c.lead.x, c.lead.y, c.restitution, c.rolling_arm]);
        let impulses = lanes_of!(simd, contacts, |c| {
            [c.impulses.normal[0].get(), c.impulses.normal[1].get(), c.impulses.friction.get(), 0.0]
        });
        let has_belt = contacts.iter().fold(0, |any, contact| any | contact.belt_speed.to_bits()) != 0;

        let (normal, zero) = (stance.rotations[0].rotate(wide_vec(x, y)), splat(simd, 0.0));
        let reach = stance.offset + wide_vec(lead_x, lead_y);
        let mut depth = zero;
        let points: [Point<S>; N] = each_point(
            #[inline(always)]
            |i| {
                let [x, y, offset, _] = lanes_of!(simd, contacts, |c| [
                    c.points[i].arm.x,
                    c.points[i].arm.y,
                    c.points[i].offset,
                    c.points[i].separation
                ]);
                let arm = stance.rotations[1].rotate(wide_vec(x, y));
                let (levers, separation) = (
                    [(reach + arm).cross(normal), arm.cross(normal)],
                    (stance.offset + arm).dot(normal) - offset,
                );
                // Friction acts at the nearer point: the other may be far from touching.
                depth = if i == 0 { arm.dot(normal) } else { depth.at_most(arm.dot(normal)) };
                let mass = ends.response(levers, levers).inverse_or_zero();
                Point {
                    levers,
                    mass,
                    impulse: impulses[i],
                    separation,
                    first_separation: separation,
                    total: zero,
                }
            },
        );
        let levers = [reach.dot(normal) + depth - radius, depth - radius];
        let friction = Friction {
            levers,
            mass: ends.response(levers, levers).inverse_or_zero(),
            coefficient,
            impulse: impulses[2],
            total: zero,
        };

        // Points that nearly coincide cannot be solved together, and are taken in turn.
        let (first, last) = (&points[0], &points[N - 1]);
        let (coupling, own) =
            (ends.response(first.levers, last.levers), ends.response(last.levers, last.levers));
        let held = own - coupling * coupling * first.mass;
        let coupled_mass =
            if N == 2 { held.simd_gt(own * 1e-3).select(held.inverse_or_zero(), zero) } else { zero };

        Self {
            ends,
            normal,
            points,
            coupling,
            coupled_mass,
            softness: if edges[0].kind.is_grounded() { step.grounded_contact } else { step.contact },
            were_idle: each_point(
                #[inline(always)]
                |i| impulses[i].simd_eq(0.0).to_bitmask() as u8,
            ),
            has_extras: has_belt || (restitution + rolling_arm).simd_gt(0.0).any_true(),
            friction,
            surface: None,
            bounce: None,
        }
    }

    #[inline(always)]
    fn load_extras(&mut self, edges: &[Edge; LANES], bodies: &SolverBodies, step: &Step) -> bool {
        if !self.has_extras {
            return false;
        }
        let (simd, contacts) = (self.ends.simd(), contacts_of(edges, step));
        let [restitution, rolling_arm, belt_speed, rolling] = lanes_of!(simd, contacts, |c| {
            [c.restitution, c.rolling_arm, c.belt_speed, c.impulses.rolling.get()]
        });
        if (rolling_arm + belt_speed.abs()).simd_gt(0.0).any_true() {
            let rolling_impulse = rolling_arm.simd_gt(0.0).select(rolling, splat(simd, 0.0));
            self.surface = Some(Surface { belt_speed, rolling_arm, rolling_impulse });
        }
        if restitution.simd_gt(0.0).any_true() {
            self.prepare_bounce(restitution, bodies, step);
        }
        self.bounce.is_some()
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
        // A gap may close entirely within the substep; an overlap opens as a spring.
        let bias = each_point(
            #[inline(always)]
            |i| {
                let gap = self.points[i].separation;
                (gap * step.inverse_h).at_least((gap * self.softness.rate).at_least(-step.push_speed))
            },
        );
        let rigid = self.rigid_impulses(&velocities, self.impulses(), bias);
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
        let shifts = self.ends.gather(view.shifts);
        let shared = sliding(&shifts, self.normal);
        let bias = each_point(
            #[inline(always)]
            |i| {
                let point = &mut self.points[i];
                point.separation = point.first_separation + shared + turning(&shifts, point.levers);
                point.separation.at_least(0.0) * step.inverse_h
            },
        );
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

    /// In free flight the integrator keeps `(v - p/2)² + 2·s·p/h`, for an opening speed `v`, a separation
    /// `s` and a pull `p`. Rebounding to the same value makes a perfect bounce keep its height for good.
    #[inline(always)]
    fn bounce(&mut self, view: &mut View, step: &Step) {
        let Some(bounce @ Bounce { approach, restitution, pull, impulses: old }) = self.bounce else {
            return;
        };
        let velocities = self.ends.gather(view.velocities);
        let bias = each_point(
            #[inline(always)]
            |i| {
                let (point, speed) = (&self.points[i], approach[i] + pull * 0.5);
                let gained = (point.first_separation - point.separation) * pull * (2.0 * step.inverse_h);
                let rebound = restitution * (speed * speed + gained).at_least(0.0).sqrt() + pull * 0.5;
                let has_struck =
                    restitution.simd_gt(0.0) & point.total.simd_gt(0.0) & approach[i].simd_gt(0.0);
                has_struck.select(-rebound, point.separation.at_least(0.0) * step.inverse_h)
            },
        );
        let (is_bouncy, rigid) = (restitution.simd_gt(0.0), self.rigid_impulses(&velocities, old, bias));
        let impulses = each_point(
            #[inline(always)]
            |i| is_bouncy.select(rigid[i], old[i]),
        );
        let changes = each_point(
            #[inline(always)]
            |i| impulses[i] - old[i],
        );
        self.bounce = Some(Bounce { impulses, ..bounce });
        self.ends.scatter(view, self.ends.pushed(velocities, self.along_normal(changes)));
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
            let stored = &contact_of(edge, step).impulses;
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
