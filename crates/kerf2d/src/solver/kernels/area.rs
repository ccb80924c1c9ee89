//! Triangles of nodes that spring back from too small a signed area, so that none stays folded or mirrored.

use fearless_simd::{Simd, prelude::*};

use super::trio::Trio;
use super::{Kernel, lanes_of};
use crate::dynamics::{Facet, Tissue};
use crate::math::lanes::{Exact, LANES, Wide, WideVec, each_lane, splat};
use crate::solver::bodies::{SolverBodies, View};
use crate::solver::edge::Edge;
use crate::solver::pressure::{MOST_PRESSURE, MOST_SWING, area_spring};
use crate::solver::step::{Report, Step};

/// How much harder than to stretch it is to squeeze a triangle past its least area.
const BULK: f32 = 8.0;
/// The share of its least area that a triangle may lose before its island needs more substeps.
const ALLOWED_SQUEEZE: f32 = 0.3;

pub(in crate::solver) struct Areas<S: Simd> {
    trio: Trio<S>,
    /// From the first corner to the other two, as the step begins.
    first_sides: [WideVec<S>; 2],
    /// How the area changes with the second and the third corner.
    gradients: [WideVec<S>; 2],
    target: Wide<S>,
    stiffness: Wide<S>,
    lag: Wide<S>,
    max_impulse: Wide<S>,
    impulse: Wide<S>,
    /// As the latest substep began.
    area: Wide<S>,
    response: Wide<S>,
}

#[inline(always)]
fn facet_of<'a>(edge: &Edge, step: &Step<'a>) -> (&'a Tissue, &'a Facet) {
    let tissue = &step.world.tissues.tissues[edge.source as usize];
    (tissue, &tissue.facets[edge.item as usize])
}

#[inline(always)]
fn gradients<S: Simd>([second, third]: [WideVec<S>; 2]) -> [WideVec<S>; 2] {
    let half = Wide::splat(second.x.simd, 0.5);
    [-third.perp() * half, second.perp() * half]
}

impl<S: Simd> Areas<S> {
    /// Gives these impulses to the second and third corners, and their opposite to the first.
    #[inline(always)]
    fn push(&self, velocities: &mut [WideVec<S>; 3], [second, third]: [WideVec<S>; 2]) {
        let ([a, b, c], masses) = (*velocities, &self.trio.inverse_masses);
        *velocities = [a - (second + third) * masses[0], b + second * masses[1], c + third * masses[2]];
    }
}

impl<S: Simd> Kernel<S> for Areas<S> {
    #[inline(always)]
    fn load(simd: S, edges: &[Edge; LANES], bodies: &SolverBodies, step: &Step) -> Self {
        let facets = each_lane(
            #[inline(always)]
            |lane| facet_of(&edges[lane], step),
        );
        let [target, stiffness, lag, force] = lanes_of!(simd, facets, |(tissue, facet)| {
            let (flesh, area) = (&tissue.flesh, facet.rest_area);
            [facet.least_area(flesh), BULK * flesh.modulus / area, flesh.lag, facet.last_force.get()]
        });
        let trio = Trio::load(simd, edges, bodies);
        let [a, b, c] = trio.points(&bodies.poses);
        let (first_sides, [wa, wb, wc]) = ([b - a, c - a], trio.inverse_masses);
        let max_impulse = wa.at_least(wb).at_least(wc).inverse_or_zero() * (MOST_PRESSURE * step.inverse_h);
        Self {
            trio,
            first_sides,
            gradients: gradients(first_sides),
            target,
            stiffness,
            lag,
            max_impulse,
            impulse: force * step.h,
            area: target,
            response: splat(simd, 0.0),
        }
    }

    #[inline(always)]
    fn warm_start(&self, view: &mut View) {
        let twists = self.trio.gather(view.velocities);
        let mut velocities = [twists[0].linear, twists[1].linear, twists[2].linear];
        self.push(&mut velocities, [self.gradients[0] * self.impulse, self.gradients[1] * self.impulse]);
        self.trio.scatter_linear(view, twists, velocities);
    }

    #[inline(always)]
    fn solve(&mut self, view: &mut View, step: &Step) {
        let [a, b, c] = self.trio.points(view.shifts);
        let sides = [self.first_sides[0] + (b - a), self.first_sides[1] + (c - a)];
        let (old, new, twists) = (self.gradients, gradients(sides), self.trio.gather(view.velocities));
        let mut velocities = [twists[0].linear, twists[1].linear, twists[2].linear];
        // The warm start has repeated the impulse along the old gradients.
        self.push(&mut velocities, [(new[0] - old[0]) * self.impulse, (new[1] - old[1]) * self.impulse]);

        let ([wa, wb, wc], first) = (self.trio.inverse_masses, new[0] + new[1]);
        let response = wa * first.dot(first) + wb * new[0].dot(new[0]) + wc * new[1].dot(new[1]);
        let rate = new[0].dot(velocities[1] - velocities[0]) + new[1].dot(velocities[2] - velocities[0]);
        (self.area, self.response) = (sides[0].cross(sides[1]) * 0.5, response);
        let error = self.area - self.target;
        let impulse = area_spring!(self.stiffness, self.lag, response, self.impulse, rate, error, step.h);
        let impulse = impulse.at_least(0.0).at_most(self.max_impulse);
        let change = impulse - std::mem::replace(&mut self.impulse, impulse);
        self.push(&mut velocities, [new[0] * change, new[1] * change]);
        self.gradients = new;
        self.trio.scatter_linear(view, twists, velocities);
    }

    #[inline(always)]
    fn relax(&mut self, _: &mut View, _: &Step) {}

    #[inline(always)]
    fn store(&self, edges: &[Edge; LANES], _: &SolverBodies, step: &Step, report: &mut Report) {
        for (lane, edge) in edges.iter().enumerate().take_while(|(_, edge)| !edge.is_padding) {
            facet_of(edge, step).1.last_force.set(self.impulse[lane] * step.inverse_h);
        }
        if step.may_adapt {
            // Where the substep caps the spring, what it gives grows with the square of the count.
            let zero = splat(self.area.simd, 0.0);
            let whole = (self.stiffness * self.response * (step.h * step.h / MOST_SWING)).sqrt();
            let enough = ((self.target - self.area).at_least(0.0) / (self.target * ALLOWED_SQUEEZE)).sqrt();
            let counts = self.impulse.simd_gt(0.0).select(whole.at_most(enough), zero) * step.substeps as f32;
            report.ask(counts, step, |lane| [facet_of(&edges[lane], step).0.shell; 2]);
        }
    }
}
