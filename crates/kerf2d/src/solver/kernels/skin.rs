//! Contacts of a skin: a point of one body against a point between two nodes, which share the impulse.

use fearless_simd::{Simd, prelude::*};

use super::Kernel;
use super::body_triple::BodyTriple;
use crate::math::lanes::{Exact, LANES, Quad, Wide, WideVec, each_lane, lanes_of, splat, wide_vec};
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::constraint::{ConstraintRef, Kind};
use crate::solver::gather::Twist;
use crate::solver::step::{RECOVERY_RATE, Report, Softness, Step};
use crate::state::SkinContact;

pub(in crate::solver) struct Skins<S: Simd> {
    triple: BodyTriple<S>,
    /// Of the two nodes.
    shares: [Wide<S>; 2],
    normal: SkinAxis<S>,
    tangent: SkinAxis<S>,
    /// The inverse of the normal's mass.
    response: Wide<S>,
    separation: Wide<S>,
    first_separation: Wide<S>,
    friction: Wide<S>,
    belt_speed: Wide<S>,
    /// The speed at which an impact parts again, and the impulse that has made it so.
    rebound: Wide<S>,
    rebound_impulse: Wide<S>,
    softness: Softness,
}

#[derive(Clone, Copy)]
struct SkinAxis<S: Simd> {
    axis: WideVec<S>,
    lever: Wide<S>,
    mass: Wide<S>,
    impulse: Wide<S>,
    total: Wide<S>,
}

impl<S: Simd> Skins<S> {
    /// How fast the point moves along a row, against the skin.
    #[inline(always)]
    fn rate(&self, [other, a, b]: &[Twist<S>; 3], row: &SkinAxis<S>) -> Wide<S> {
        (other.linear - a.linear - (b.linear - a.linear) * self.shares[1]).dot(row.axis)
            + other.angular * row.lever
    }

    #[inline(always)]
    fn push(&self, [other, a, b]: &mut [Twist<S>; 3], row: &SkinAxis<S>, amount: Wide<S>) {
        let (impulse, masses) = (row.axis * amount, &self.triple.inverse_masses);
        other.linear = other.linear + impulse * masses[0];
        other.angular += row.lever * amount * self.triple.inverse_inertia;
        a.linear = a.linear - impulse * (self.shares[0] * masses[1]);
        b.linear = b.linear - impulse * (self.shares[1] * masses[2]);
    }

    /// Lets the point close no faster than `bias`.
    #[inline(always)]
    fn hold(&mut self, velocities: &mut [Twist<S>; 3], bias: Wide<S>, scale: Wide<S>) {
        let old = self.normal.impulse;
        let rigid = old - self.normal.mass * (self.rate(velocities, &self.normal) + bias);
        self.normal.impulse = rigid.at_least(0.0) * scale;
        self.push(velocities, &self.normal, self.normal.impulse - old);
    }
}

impl<S: Simd> Kernel<S> for Skins<S> {
    #[inline(always)]
    fn load(simd: S, constraints: &[ConstraintRef; LANES], bodies: &SolverBodies, step: &Step) -> Self {
        let contacts = each_lane(
            #[inline(always)]
            |lane| step.skin_contact_of(&constraints[lane]),
        );
        let [x, y, share, separation] =
            lanes_of!(simd, contacts, |c| [c.normal.x, c.normal.y, c.share, c.separation]);
        let [lever, tangent_lever, friction, belt_speed] =
            lanes_of!(simd, contacts, |c| [c.levers[0], c.levers[1], c.friction, c.belt_speed]);
        let [force, tangent_force, impact, restitution] = lanes_of!(simd, contacts, |c| [
            c.last_forces[0].get(),
            c.last_forces[1].get(),
            c.impact,
            c.restitution
        ]);
        let (triple, zero, shares) = (
            BodyTriple::load(simd, constraints, bodies),
            splat(simd, 0.0),
            [splat(simd, 1.0) - share, share],
        );
        let ([other, a, b], turning, axis) = (triple.inverse_masses, triple.inverse_inertia, wide_vec(x, y));
        let sliding = other + a * shares[0] * shares[0] + b * shares[1] * shares[1];
        let response = sliding + turning * lever * lever;
        let tangent_mass = (sliding + turning * tangent_lever * tangent_lever).inverse_or_zero();
        Self {
            triple,
            shares,
            normal: SkinAxis {
                axis,
                lever,
                mass: response.inverse_or_zero(),
                impulse: force * step.h,
                total: zero,
            },
            tangent: SkinAxis {
                axis: axis.perp(),
                lever: tangent_lever,
                mass: tangent_mass,
                impulse: tangent_force * step.h,
                total: zero,
            },
            response,
            separation,
            first_separation: separation,
            friction,
            belt_speed,
            rebound: impact * restitution,
            rebound_impulse: zero,
            softness: if constraints[0].kind == Kind::GroundedSkin {
                step.grounded_contact
            } else {
                step.contact
            },
        }
    }

    #[inline(always)]
    fn may_bounce(&self) -> bool {
        self.rebound.simd_gt(0.0).any_true()
    }

    #[inline(always)]
    fn unload(&mut self, shares: &[Quad]) {
        let [other, a, b] = self.triple.points(shares);
        let share = other.x.at_most(a.x).at_most(b.x);
        for row in [&mut self.normal, &mut self.tangent] {
            let kept = row.impulse * share;
            row.total += kept - std::mem::replace(&mut row.impulse, kept);
        }
    }

    #[inline(always)]
    fn warm_start(&self, view: &mut BodyColumns) {
        let mut velocities = self.triple.gather(view.velocities);
        self.push(&mut velocities, &self.normal, self.normal.impulse);
        self.push(&mut velocities, &self.tangent, self.tangent.impulse);
        self.triple.scatter(view, velocities);
    }

    #[inline(always)]
    fn solve(&mut self, view: &mut BodyColumns, step: &Step) {
        let (gap, mut velocities) = (self.separation, self.triple.gather(view.velocities));
        // As between rigid bodies, overlap that bears no load opens slowly.
        let borne = self.normal.impulse * self.softness.compliance * self.response;
        let spring = (gap * self.softness.rate).at_least(-step.push_speed);
        let (is_open, push) = (gap.simd_gt(0.0), spring.at_least(gap * RECOVERY_RATE - borne));
        let scale = is_open.select(splat(gap.simd, 1.0), splat(gap.simd, self.softness.scale));
        self.hold(&mut velocities, is_open.select(gap * step.inverse_h, push), scale);
        self.triple.scatter(view, velocities);
    }

    #[inline(always)]
    fn relax(&mut self, view: &mut BodyColumns, step: &Step) {
        self.separation = self.first_separation + self.rate(&self.triple.gather(view.shifts), &self.normal);
        let mut velocities = self.triple.gather(view.velocities);
        self.hold(
            &mut velocities,
            self.separation.at_least(0.0) * step.inverse_h,
            splat(self.friction.simd, 1.0),
        );
        self.normal.total += self.normal.impulse;

        let (old, slip) = (self.tangent.impulse, self.rate(&velocities, &self.tangent) + self.belt_speed);
        self.tangent.impulse = (old - self.tangent.mass * slip).within(self.friction * self.normal.impulse);
        self.tangent.total += self.tangent.impulse;
        self.push(&mut velocities, &self.tangent, self.tangent.impulse - old);
        self.triple.scatter(view, velocities);
    }

    #[inline(always)]
    fn bounce(&mut self, view: &mut BodyColumns, _: &Step) {
        let (old, mut velocities) = (self.rebound_impulse, self.triple.gather(view.velocities));
        let new =
            (old - self.normal.mass * (self.rate(&velocities, &self.normal) - self.rebound)).at_least(0.0);
        self.rebound_impulse = (self.rebound.simd_gt(0.0) & self.normal.total.simd_gt(0.0)).select(new, old);
        self.push(&mut velocities, &self.normal, self.rebound_impulse - old);
        self.triple.scatter(view, velocities);
    }

    #[inline(always)]
    fn store(
        &self,
        constraints: &[ConstraintRef; LANES],
        _: &SolverBodies,
        step: &Step,
        report: &mut Report,
    ) {
        let total = self.normal.total + self.rebound_impulse;
        for (lane, constraint) in
            constraints.iter().enumerate().take_while(|(_, constraint)| !constraint.is_padding)
        {
            let SkinContact { last_forces, totals, .. } = step.skin_contact_of(constraint);
            last_forces[0].set(self.normal.impulse[lane] * step.inverse_h);
            last_forces[1].set(self.tangent.impulse[lane] * step.inverse_h);
            totals[0].set(total[lane]);
            totals[1].set(self.tangent.total[lane]);
        }
        if step.may_adapt {
            let allowed = each_lane(
                #[inline(always)]
                |lane| step.skin_contact_of(&constraints[lane]).allowed_sag,
            );
            let sag = self.normal.impulse * self.response * self.softness.sag(1.0);
            let counts = (sag / Wide::load_array(sag.simd, allowed)).sqrt() * step.substeps as f32;
            report.ask(counts, step, |lane| {
                let [other, node, _] = step.skin_contact_of(&constraints[lane]).bodies;
                [other, node]
            });
        }
    }
}
