//! Contacts of a skin: a point of one body against a point between two nodes, which share the impulse.

use fearless_simd::{Simd, prelude::*};

use super::Kernel;
use super::body_triple::BodyTriple;
use crate::math::lanes::{Exact, LANES, Quad, Wide, WideVec, each_lane, lanes_of, splat, wide_vec};
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::constraint::{ConstraintKind, ConstraintRef};
use crate::solver::gather::Twist;
use crate::solver::step::{RECOVERY_RATE, Softness, SolverReport, StepContext};
use crate::state::SkinContact;

pub(in crate::solver) struct SkinContactBatch<S: Simd> {
    triple: BodyTriple<S>,
    /// The barycentric weights of the two nodes.
    shares: [Wide<S>; 2],
    normal: SkinAxis<S>,
    tangent: SkinAxis<S>,
    /// Along the normal.
    inverse_effective_mass: Wide<S>,
    separation: Wide<S>,
    initial_separation: Wide<S>,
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
    angular_jacobian: Wide<S>,
    effective_mass: Wide<S>,
    impulse: Wide<S>,
    total_impulse: Wide<S>,
}

impl<S: Simd> SkinContactBatch<S> {
    /// How fast the point moves along a row, against the skin.
    #[inline(always)]
    fn jv(&self, [other, a, b]: &[Twist<S>; 3], row: &SkinAxis<S>) -> Wide<S> {
        (other.linear - a.linear - (b.linear - a.linear) * self.shares[1]).dot(row.axis)
            + other.angular * row.angular_jacobian
    }

    #[inline(always)]
    fn apply_impulse(&self, [other, a, b]: &mut [Twist<S>; 3], row: &SkinAxis<S>, amount: Wide<S>) {
        let (impulse, masses) = (row.axis * amount, &self.triple.inverse_masses);
        other.linear = other.linear + impulse * masses[0];
        other.angular += row.angular_jacobian * amount * self.triple.inverse_inertia;
        a.linear = a.linear - impulse * (self.shares[0] * masses[1]);
        b.linear = b.linear - impulse * (self.shares[1] * masses[2]);
    }

    /// Solves the normal row: `J·v + bias ≥ 0`.
    #[inline(always)]
    fn solve_normal(&mut self, velocities: &mut [Twist<S>; 3], bias: Wide<S>, scale: Wide<S>) {
        let old = self.normal.impulse;
        let rigid = old - self.normal.effective_mass * (self.jv(velocities, &self.normal) + bias);
        self.normal.impulse = rigid.at_least(0.0) * scale;
        self.apply_impulse(velocities, &self.normal, self.normal.impulse - old);
    }
}

impl<S: Simd> Kernel<S> for SkinContactBatch<S> {
    #[inline(always)]
    fn load(
        simd: S,
        constraints: &[ConstraintRef; LANES],
        bodies: &SolverBodies,
        step: &StepContext,
    ) -> Self {
        let contacts = each_lane(
            #[inline(always)]
            |lane| step.skin_contact_of(&constraints[lane]),
        );
        let [x, y, share, separation] =
            lanes_of!(simd, contacts, |c| [c.normal.x, c.normal.y, c.share, c.separation]);
        let [angular_jacobian, tangent_angular_jacobian, friction, belt_speed] =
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
        let ([other, a, b], inverse_inertia, axis) =
            (triple.inverse_masses, triple.inverse_inertia, wide_vec(x, y));
        let linear_inverse_mass = other + a * shares[0] * shares[0] + b * shares[1] * shares[1];
        let inverse_effective_mass =
            linear_inverse_mass + inverse_inertia * angular_jacobian * angular_jacobian;
        let tangent_mass = (linear_inverse_mass
            + inverse_inertia * tangent_angular_jacobian * tangent_angular_jacobian)
            .inverse_or_zero();
        Self {
            triple,
            shares,
            normal: SkinAxis {
                axis,
                angular_jacobian,
                effective_mass: inverse_effective_mass.inverse_or_zero(),
                impulse: force * step.h,
                total_impulse: zero,
            },
            tangent: SkinAxis {
                axis: axis.perp(),
                angular_jacobian: tangent_angular_jacobian,
                effective_mass: tangent_mass,
                impulse: tangent_force * step.h,
                total_impulse: zero,
            },
            inverse_effective_mass,
            separation,
            initial_separation: separation,
            friction,
            belt_speed,
            rebound: impact * restitution,
            rebound_impulse: zero,
            softness: if constraints[0].kind == ConstraintKind::GroundedSkin {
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
            row.total_impulse += kept - std::mem::replace(&mut row.impulse, kept);
        }
    }

    #[inline(always)]
    fn warm_start(&self, columns: &mut BodyColumns) {
        let mut velocities = self.triple.gather(columns.velocities);
        self.apply_impulse(&mut velocities, &self.normal, self.normal.impulse);
        self.apply_impulse(&mut velocities, &self.tangent, self.tangent.impulse);
        self.triple.scatter(columns, velocities);
    }

    #[inline(always)]
    fn solve(&mut self, columns: &mut BodyColumns, step: &StepContext) {
        let (gap, mut velocities) = (self.separation, self.triple.gather(columns.velocities));
        // As between rigid bodies, overlap that bears no load opens slowly.
        let load_velocity = self.normal.impulse * self.softness.compliance * self.inverse_effective_mass;
        let spring = (gap * self.softness.bias_rate).at_least(-step.push_speed);
        let (is_open, bias) = (gap.simd_gt(0.0), spring.at_least(gap * RECOVERY_RATE - load_velocity));
        let scale = is_open.select(splat(gap.simd, 1.0), splat(gap.simd, self.softness.scale));
        self.solve_normal(&mut velocities, is_open.select(gap * step.inverse_h, bias), scale);
        self.triple.scatter(columns, velocities);
    }

    #[inline(always)]
    fn relax(&mut self, columns: &mut BodyColumns, step: &StepContext) {
        self.separation =
            self.initial_separation + self.jv(&self.triple.gather(columns.displacements), &self.normal);
        let mut velocities = self.triple.gather(columns.velocities);
        self.solve_normal(
            &mut velocities,
            self.separation.at_least(0.0) * step.inverse_h,
            splat(self.friction.simd, 1.0),
        );
        self.normal.total_impulse += self.normal.impulse;

        let (old, slip) = (self.tangent.impulse, self.jv(&velocities, &self.tangent) + self.belt_speed);
        self.tangent.impulse =
            (old - self.tangent.effective_mass * slip).within(self.friction * self.normal.impulse);
        self.tangent.total_impulse += self.tangent.impulse;
        self.apply_impulse(&mut velocities, &self.tangent, self.tangent.impulse - old);
        self.triple.scatter(columns, velocities);
    }

    #[inline(always)]
    fn bounce(&mut self, columns: &mut BodyColumns, _: &StepContext) {
        let (old, mut velocities) = (self.rebound_impulse, self.triple.gather(columns.velocities));
        let new = (old - self.normal.effective_mass * (self.jv(&velocities, &self.normal) - self.rebound))
            .at_least(0.0);
        self.rebound_impulse =
            (self.rebound.simd_gt(0.0) & self.normal.total_impulse.simd_gt(0.0)).select(new, old);
        self.apply_impulse(&mut velocities, &self.normal, self.rebound_impulse - old);
        self.triple.scatter(columns, velocities);
    }

    #[inline(always)]
    fn store(
        &self,
        constraints: &[ConstraintRef; LANES],
        _: &SolverBodies,
        step: &StepContext,
        report: &mut SolverReport,
    ) {
        let total_impulse = self.normal.total_impulse + self.rebound_impulse;
        for (lane, constraint) in
            constraints.iter().enumerate().take_while(|(_, constraint)| !constraint.is_padding)
        {
            let SkinContact { last_forces, totals, .. } = step.skin_contact_of(constraint);
            last_forces[0].set(step.force_of(self.normal.impulse)[lane]);
            last_forces[1].set(step.force_of(self.tangent.impulse)[lane]);
            totals[0].set(total_impulse[lane]);
            totals[1].set(self.tangent.total_impulse[lane]);
        }
        if step.may_adapt {
            let allowed = each_lane(
                #[inline(always)]
                |lane| step.skin_contact_of(&constraints[lane]).allowed_sag,
            );
            let sag = self.normal.impulse * self.inverse_effective_mass * self.softness.sag(1.0);
            let counts = (sag / Wide::load_array(sag.simd, allowed)).sqrt() * step.substeps as f32;
            report.ask(counts, step, |lane| {
                let [other, node, _] = step.skin_contact_of(&constraints[lane]).bodies;
                [other, node]
            });
        }
    }
}
