//! What follows when a contact is struck: a bounce, and a report.

use fearless_simd::{Simd, prelude::*};

use super::{Contacts, each_point};
use crate::dynamics::Sighting;
use crate::math::lanes::{Exact, LANES, Wide, splat};
use crate::solver::bodies::{SolverBodies, View};
use crate::solver::edge::Edge;
use crate::solver::kernels::ends::{sliding, turning};
use crate::solver::step::{Report, Step};
use crate::store::bits;

#[derive(Clone, Copy)]
pub(super) struct Bounce<S: Simd, const N: usize> {
    /// How fast each point closed as the step began.
    approach: [Wide<S>; N],
    /// Zero where the impact is too slow to bounce.
    restitution: Wide<S>,
    /// The closing speed that gravity and forces add in a substep.
    pull: Wide<S>,
    pub impulses: [Wide<S>; N],
}

impl<S: Simd, const N: usize> Contacts<S, N> {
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
    pub(super) fn prepare_bounce(&mut self, restitution: Wide<S>, bodies: &SolverBodies, step: &Step) {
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
    pub(super) fn report(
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
                place: item,
                point: point as u8,
                speed: speed(point),
            });
        }
    }

    /// In free flight the integrator keeps `(v - p/2)² + 2·s·p/h`, for an opening speed `v`, a separation
    /// `s` and a pull `p`. Rebounding to the same value makes a perfect bounce keep its height for good.
    #[inline(always)]
    pub(super) fn bouncing_bias(&self, step: &Step) -> [Wide<S>; N] {
        let resting = self.relaxing_bias(step);
        let Some(Bounce { approach, restitution, pull, .. }) = self.bounce else { return resting };
        each_point(
            #[inline(always)]
            |i| {
                let (point, speed) = (&self.points[i], approach[i] + pull * 0.5);
                let gained = (point.first_separation - point.separation) * pull * (2.0 * step.inverse_h);
                let rebound = restitution * (speed * speed + gained).at_least(0.0).sqrt() + pull * 0.5;
                let has_struck =
                    restitution.simd_gt(0.0) & point.total.simd_gt(0.0) & approach[i].simd_gt(0.0);
                has_struck.select(-rebound, resting[i])
            },
        )
    }

    #[inline(always)]
    pub(super) fn rebound(&mut self, view: &mut View, step: &Step) {
        let Some(bounce @ Bounce { restitution, impulses: old, .. }) = self.bounce else { return };
        let velocities = self.ends.gather(view.velocities);
        let rigid = self.rigid_impulses(&velocities, old, self.bouncing_bias(step));
        let impulses = each_point(
            #[inline(always)]
            |i| restitution.simd_gt(0.0).select(rigid[i], old[i]),
        );
        let changes = each_point(
            #[inline(always)]
            |i| impulses[i] - old[i],
        );
        self.bounce = Some(Bounce { impulses, ..bounce });
        self.ends.scatter(view, self.ends.pushed(velocities, self.along_normal(changes)));
    }
}
