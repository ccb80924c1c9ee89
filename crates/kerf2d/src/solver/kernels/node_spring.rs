//! The soft springs of soft bodies. They join the centres of nodes, so they need no arms and turn nothing.

use fearless_simd::{Simd, prelude::*};

use super::damper::Tuning;
use super::{Kernel, lanes_of, row};
use crate::math::lanes::{Exact, LANES, Quad, Wide, WideVec, each_lane, splat, wide_vec};
use crate::solver::bodies::{SolverBodies, View};
use crate::solver::edge::Edge;
use crate::solver::gather::{Offsets, Twist};
use crate::solver::step::{Report, Step};

#[repr(C)]
pub(in crate::solver) struct NodeSprings<S: Simd> {
    offsets: [Offsets; 2],
    inverse_masses: [Wide<S>; 2],
    /// From the first node to the second, as the step begins.
    first_gap: WideVec<S>,
    /// The latest impulse on the second node.
    push: WideVec<S>,
    rest: Wide<S>,
    /// The impulse for each unit of error, and of rate, with what the spring itself changes taken in.
    stiffness: Wide<S>,
    drag: Wide<S>,
    impulse: Wide<S>,
    total: Wide<S>,
}

/// Nodes that coincide may part in any direction.
#[inline(always)]
fn length_and_direction<S: Simd>(gap: WideVec<S>) -> (Wide<S>, WideVec<S>) {
    let length = gap.length();
    let axis = gap * length.inverse_or_zero();
    (length, wide_vec(length.simd_gt(0.0).select(axis.x, splat(length.simd, 1.0)), axis.y))
}

#[inline(always)]
fn gather<S: Simd>(simd: S, rows: &[Quad], [a, b]: &[Offsets; 2]) -> [Twist<S>; 2] {
    [Twist::gather(simd, rows, a), Twist::gather(simd, rows, b)]
}

impl<S: Simd> NodeSprings<S> {
    #[inline(always)]
    fn apply(&self, view: &mut View, [a, b]: [Twist<S>; 2], push: WideVec<S>) {
        Twist { linear: a.linear - push * self.inverse_masses[0], ..a }
            .scatter(view.velocities, &self.offsets[0]);
        Twist { linear: b.linear + push * self.inverse_masses[1], ..b }
            .scatter(view.velocities, &self.offsets[1]);
    }
}

impl<S: Simd> Kernel<S> for NodeSprings<S> {
    #[inline(always)]
    fn load(simd: S, edges: &[Edge; LANES], bodies: &SolverBodies, step: &Step) -> Self {
        let links = each_lane(
            #[inline(always)]
            |lane| step.link_of(&edges[lane]),
        );
        let offsets =
            [Offsets::new(|lane| edges[lane].bodies[0]), Offsets::new(|lane| edges[lane].bodies[1])];
        let ([a, b], [from, to]) =
            (gather(simd, &bodies.masses, &offsets), gather(simd, &bodies.poses, &offsets));
        let [force, total, ..] = lanes_of!(simd, links, |l| [l.last_force[0].get(), 0.0, 0.0, 0.0]);
        let (tuning, response) = (Tuning::load(simd, &links, step), a.linear.x + b.linear.x);
        let (spring, first_gap) = (tuning.spring(response, response, step.h), to.linear - from.linear);
        let (share, impulse) = (splat(simd, 1.0) / (spring.drag * response + 1.0), force * step.h);
        Self {
            offsets,
            inverse_masses: [a.linear.x, b.linear.x],
            first_gap,
            push: length_and_direction(first_gap).1 * impulse,
            rest: tuning.rest,
            stiffness: spring.stiffness * share,
            drag: spring.drag * share,
            impulse,
            total,
        }
    }

    #[inline(always)]
    fn warm_start(&self, view: &mut View) {
        self.apply(view, gather(self.rest.simd, view.velocities, &self.offsets), self.push);
    }

    #[inline(always)]
    fn solve(&mut self, view: &mut View, _: &Step) {
        let [from, to] = gather(self.rest.simd, view.shifts, &self.offsets);
        let (length, axis) = length_and_direction(self.first_gap + (to.linear - from.linear));
        let velocities @ [a, b] = gather(self.rest.simd, view.velocities, &self.offsets);
        // The warm start has repeated the latest push.
        let free_rate =
            (b.linear - a.linear - self.push * (self.inverse_masses[0] + self.inverse_masses[1])).dot(axis);
        self.impulse = self.stiffness * (self.rest - length) - self.drag * free_rate;
        self.total += self.impulse;
        let old = std::mem::replace(&mut self.push, axis * self.impulse);
        self.apply(view, velocities, self.push - old);
    }

    #[inline(always)]
    fn relax(&mut self, _: &mut View, _: &Step) {}

    #[inline(always)]
    fn store(&self, edges: &[Edge; LANES], _: &SolverBodies, step: &Step, _: &mut Report) {
        row::store(edges, self.impulse, None, self.total, step);
    }
}
