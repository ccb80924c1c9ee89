//! Keeps the triangles of a soft body from collapsing, by strain limiting.
//!
//! Below its least area, a triangle pushes back as a spring. Its area also has a hard limit, which is solved
//! as a contact is. The greater of their two impulses acts.

use fearless_simd::{Simd, prelude::*};

use super::Kernel;
use super::body_triple::BodyTriple;
use crate::math::lanes::{Exact, LANES, Quad, Wide, WideVec, each_lane, lanes_of, splat};
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::constraint::ConstraintRef;
use crate::solver::pressure::{MAX_PRESSURE, MAX_SWING, area_spring};
use crate::solver::step::{RECOVERY_RATE, SolverReport, StepContext};
use crate::state::{AreaConstraint, SoftBodyData};

/// How much harder than to stretch it is to squeeze a triangle past its least area.
const BULK: f32 = 8.0;
/// The hard limit, as a share of the least area.
const LIMIT: f32 = 0.4;
/// The share of that by which it may give before its island needs more substeps.
const ALLOWED_SAG: f32 = 0.5;

pub(in crate::solver) struct AreaBatch<S: Simd> {
    triple: BodyTriple<S>,
    /// From the first corner to the other two, as the step begins.
    initial_sides: [WideVec<S>; 2],
    /// How the area changes with the second and the third corner.
    gradients: [WideVec<S>; 2],
    /// The impulses that those two have had in this substep, which the warm start repeats.
    applied_impulses: [WideVec<S>; 2],
    target: Wide<S>,
    stiffness: Wide<S>,
    damping_time: Wide<S>,
    max_impulse: Wide<S>,
    impulse: Wide<S>,
    /// What the spring alone would give in this substep.
    spring_impulse: Wide<S>,
    /// As they were last measured, with the gradients.
    area: Wide<S>,
    inverse_effective_mass: Wide<S>,
}

#[inline(always)]
fn constraint_of<'a>(
    constraint: &ConstraintRef,
    step: &StepContext<'a>,
) -> (&'a SoftBodyData, &'a AreaConstraint) {
    let soft = &step.world.soft_bodies.data[constraint.source as usize];
    (soft, &soft.area_constraints[constraint.item as usize])
}

#[inline(always)]
fn gradients<S: Simd>([second, third]: [WideVec<S>; 2]) -> [WideVec<S>; 2] {
    let half = Wide::splat(second.x.simd, 0.5);
    [-third.perp() * half, second.perp() * half]
}

impl<S: Simd> AreaBatch<S> {
    /// Gives these impulses to the second and third corners, and their opposite to the first.
    #[inline(always)]
    fn apply_impulses(&self, velocities: &mut [WideVec<S>; 3], [second, third]: [WideVec<S>; 2]) {
        let ([a, b, c], masses) = (*velocities, &self.triple.inverse_masses);
        *velocities = [a - (second + third) * masses[0], b + second * masses[1], c + third * masses[2]];
    }

    #[inline(always)]
    fn along_gradients(&self, impulse: Wide<S>) -> [WideVec<S>; 2] {
        [self.gradients[0] * impulse, self.gradients[1] * impulse]
    }

    /// Updates the area, its gradients and the effective mass from the nodes' positions.
    #[inline(always)]
    fn measure(&mut self, columns: &BodyColumns) {
        let [a, b, c] = self.triple.points(columns.displacements);
        let sides = [self.initial_sides[0] + (b - a), self.initial_sides[1] + (c - a)];
        (self.gradients, self.area) = (gradients(sides), sides[0].cross(sides[1]) * 0.5);
        let ([second, third], [wa, wb, wc]) = (self.gradients, self.triple.inverse_masses);
        let first = second + third;
        self.inverse_effective_mass = wa * first.dot(first) + wb * second.dot(second) + wc * third.dot(third);
    }

    #[inline(always)]
    fn jv(&self, [a, b, c]: [WideVec<S>; 3]) -> Wide<S> {
        self.gradients[0].dot(b - a) + self.gradients[1].dot(c - a)
    }

    /// The impulse that the `limit` asks for, or the spring's if that is greater.
    #[inline(always)]
    fn clamped(&self, limit: Wide<S>) -> Wide<S> {
        limit.at_most(self.max_impulse).at_least(self.spring_impulse)
    }

    /// Changes the impulse along the present gradients. Returns the change for the second and third corners.
    #[inline(always)]
    fn change_impulse(&mut self, impulse: Wide<S>) -> [WideVec<S>; 2] {
        let change = self.along_gradients(impulse - self.impulse);
        (self.impulse, self.applied_impulses) =
            (impulse, [self.applied_impulses[0] + change[0], self.applied_impulses[1] + change[1]]);
        change
    }
}

impl<S: Simd> Kernel<S> for AreaBatch<S> {
    #[inline(always)]
    fn load(
        simd: S,
        constraints: &[ConstraintRef; LANES],
        bodies: &SolverBodies,
        step: &StepContext,
    ) -> Self {
        let area_constraints = each_lane(
            #[inline(always)]
            |lane| constraint_of(&constraints[lane], step),
        );
        let [target, stiffness, damping_time, force] =
            lanes_of!(simd, area_constraints, |(soft, area_constraint)| {
                let (material, area) = (&soft.material, area_constraint.rest_area);
                [
                    area_constraint.least_area(material),
                    BULK * material.modulus / area,
                    material.damping_time,
                    area_constraint.last_force.get(),
                ]
            });
        let triple = BodyTriple::load(simd, constraints, bodies);
        let [a, b, c] = triple.points(&bodies.poses);
        let (initial_sides, [wa, wb, wc]) = ([b - a, c - a], triple.inverse_masses);
        let max_impulse = wa.at_least(wb).at_least(wc).inverse_or_zero() * (MAX_PRESSURE * step.inverse_h);
        let (gradients, impulse) = (gradients(initial_sides), force * step.h);
        Self {
            initial_sides,
            gradients,
            applied_impulses: [gradients[0] * impulse, gradients[1] * impulse],
            target,
            stiffness,
            damping_time,
            max_impulse,
            impulse,
            spring_impulse: splat(simd, 0.0),
            area: target,
            inverse_effective_mass: splat(simd, 0.0),
            triple,
        }
    }

    /// After the first substep, this applies only the limit's part of the impulse, which is what unloading
    /// scales.
    #[inline(always)]
    fn warm_start(&self, columns: &mut BodyColumns) {
        let (twists, impulse) = (self.triple.gather(columns.velocities), self.impulse - self.spring_impulse);
        let mut velocities = [twists[0].linear, twists[1].linear, twists[2].linear];
        self.apply_impulses(&mut velocities, self.along_gradients(impulse));
        self.triple.scatter_linear(columns, twists, velocities);
    }

    #[inline(always)]
    fn unload(&mut self, shares: &[Quad]) {
        let [a, b, c] = self.triple.points(shares);
        let share = a.x.at_most(b.x).at_most(c.x);
        self.change_impulse(self.spring_impulse + (self.impulse - self.spring_impulse) * share);
    }

    #[inline(always)]
    fn solve(&mut self, columns: &mut BodyColumns, step: &StepContext) {
        let twists = self.triple.gather(columns.velocities);
        let mut velocities = [twists[0].linear, twists[1].linear, twists[2].linear];
        self.apply_impulses(&mut velocities, [-self.applied_impulses[0], -self.applied_impulses[1]]);
        self.measure(columns);
        let jv = self.jv(velocities);
        let (error, gap, inverse_effective_mass) =
            (self.area - self.target, self.area - self.target * LIMIT, self.inverse_effective_mass);
        let spring = area_spring!(self.stiffness, self.damping_time, inverse_effective_mass, jv, error, step);
        let finer = step.h / step.longest_h;
        self.spring_impulse = spring.at_least(0.0).at_most(self.max_impulse * (finer * finer));

        // As with a contact, what bears no load recovers slowly.
        let (softness, is_open) = (step.grounded_contact, gap.simd_gt(0.0));
        let load_velocity = self.impulse * inverse_effective_mass * softness.compliance;
        let bias = is_open.select(
            gap * step.inverse_h,
            (gap * softness.bias_rate).at_least(gap * RECOVERY_RATE - load_velocity),
        );
        let scale = is_open.select(splat(gap.simd, 1.0), splat(gap.simd, softness.scale));
        self.impulse = self.clamped(-(jv + bias) * inverse_effective_mass.inverse_or_zero() * scale);
        self.applied_impulses = self.along_gradients(self.impulse);
        self.apply_impulses(&mut velocities, self.applied_impulses);
        self.triple.scatter_linear(columns, twists, velocities);
    }

    /// It is a projection along the new gradients. To turn the whole impulse to them would add energy.
    #[inline(always)]
    fn relax(&mut self, columns: &mut BodyColumns, step: &StepContext) {
        let twists = self.triple.gather(columns.velocities);
        let mut velocities = [twists[0].linear, twists[1].linear, twists[2].linear];
        self.measure(columns);
        let bias = (self.area - self.target * LIMIT).at_least(0.0) * step.inverse_h;
        let limit =
            self.impulse - (self.jv(velocities) + bias) * self.inverse_effective_mass.inverse_or_zero();
        let change = self.change_impulse(self.clamped(limit));
        self.apply_impulses(&mut velocities, change);
        self.triple.scatter_linear(columns, twists, velocities);
    }

    #[inline(always)]
    fn store(
        &self,
        constraints: &[ConstraintRef; LANES],
        _: &SolverBodies,
        step: &StepContext,
        report: &mut SolverReport,
    ) {
        for (lane, constraint) in
            constraints.iter().enumerate().take_while(|(_, constraint)| !constraint.is_padding)
        {
            constraint_of(constraint, step).1.last_force.set(step.force_of(self.impulse)[lane]);
        }
        if step.may_adapt {
            let sag = (self.impulse - self.spring_impulse)
                * self.inverse_effective_mass
                * step.grounded_contact.sag(1.0);
            let counts = (sag / (self.target * (LIMIT * ALLOWED_SAG))).sqrt() * step.substeps as f32;
            report.ask(counts, step, |lane| [constraint_of(&constraints[lane], step).0.proxy_body; 2]);
        }
    }
}
