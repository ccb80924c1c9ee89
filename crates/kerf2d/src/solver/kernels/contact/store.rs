//! Stores a batch of contacts: its impulses for the next warm start, its touches and impacts, and the
//! substeps that it needs.

use fearless_simd::{Simd, prelude::*};

use super::{ContactBatch, NormalRow, each_point};
use crate::math::lanes::{Exact, LANES, Wide, each_lane, splat};
use crate::pipeline::ContactReport;
use crate::solver::bodies::SolverBodies;
use crate::solver::constraint::ConstraintRef;
use crate::solver::step::{SolverReport, StepContext};
use crate::state::Contact;
use crate::store::bits;

impl<S: Simd, const N: usize> ContactBatch<S, N> {
    #[inline(always)]
    fn total_impulse(&self) -> Wide<S> {
        if N == 2 {
            self.points[0].total_impulse + self.points[N - 1].total_impulse
        } else {
            self.points[0].total_impulse
        }
    }

    #[inline(always)]
    pub(super) fn store_loads(
        &self,
        constraints: &[ConstraintRef; LANES],
        contacts: [&Contact; LANES],
        step: &StepContext,
    ) {
        let (zero, total_impulse) = (splat(self.pair.simd(), 0.0), self.total_impulse());
        let first = step.force_of(self.points[0].impulse);
        let second = if N == 2 { step.force_of(self.points[N - 1].impulse) } else { zero };
        let friction = step.force_of(self.friction.impulse);
        let rolling =
            if let Some(surface) = &self.surface { step.force_of(surface.rolling_impulse) } else { zero };
        for lane in (0..LANES).take_while(|&lane| !constraints[lane].is_padding) {
            let stored = &contacts[lane].loads;
            stored.normal[0].set(first[lane]);
            stored.normal[1].set(second[lane]);
            stored.friction.set(friction[lane]);
            stored.rolling.set(rolling[lane]);
            stored.total_normal.set(total_impulse[lane]);
            stored.total_friction.set(self.friction.total_impulse[lane]);
        }
    }

    /// Reports the lanes that were struck hard, and those that touch for the first time.
    #[inline(always)]
    pub(super) fn report_touches(
        &self,
        constraints: &[ConstraintRef; LANES],
        bodies: &SolverBodies,
        step: &StepContext,
        report: &mut SolverReport,
    ) {
        let gap = self.points[0].separation.at_most(self.points[N - 1].separation);
        let touch =
            (self.total_impulse().simd_gt(0.0) | gap.simd_le(step.world.tolerances.slop)).to_bitmask();
        let mut struck: [u64; N] = each_point(
            #[inline(always)]
            |i| self.points[i].total_impulse.simd_gt(0.0).to_bitmask() & u64::from(self.were_unloaded[i]),
        );
        let mut normal_jv = [splat(self.pair.simd(), 0.0); N];
        if struck[0] | struck[N - 1] != 0 {
            normal_jv = self.normal_jv(&self.pair.gather(&bodies.initial_velocities));
            struck = each_point(
                #[inline(always)]
                |i| struck[i] & normal_jv[i].simd_le(-step.world.tolerances.impact_speed).to_bitmask(),
            );
        }
        let watched =
            constraints.iter().rfold(0, |all, constraint| all << 1 | u64::from(constraint.is_watched));
        for lane in bits(struck[0] | struck[N - 1] | watched & touch).map(|lane| lane as usize % LANES) {
            let speed = |i: usize| if struck[i] >> lane & 1 != 0 { -normal_jv[i][lane] } else { 0.0 };
            let (point, ConstraintRef { source, item, .. }) =
                (if speed(N - 1) > speed(0) { N - 1 } else { 0 }, constraints[lane]);
            report.reports.push(ContactReport {
                pair: source,
                place: item,
                point: point as u8,
                speed: speed(point),
            });
        }
    }

    /// Reports the lanes that would sag too far under their present load, with the world's own substeps.
    ///
    /// The sag falls with the square of the count, and the load does not depend on it, so the choice is
    /// steady. A load is what lasts: a spike in the last substep counts only for its mean over the step. Else an
    /// impact would ask for shorter substeps, in which the next would have a greater force still.
    #[inline(always)]
    pub(super) fn report_needs(
        &self,
        constraints: &[ConstraintRef; LANES],
        contacts: [&Contact; LANES],
        step: &StepContext,
        report: &mut SolverReport,
    ) {
        let speeds: [_; N] = each_point(
            #[inline(always)]
            |i| {
                let NormalRow { impulse, total_impulse, effective_mass, .. } = self.points[i];
                impulse.at_most(total_impulse / step.substeps as f32) * effective_mass.inverse_or_zero()
            },
        );
        let allowed = each_lane(
            #[inline(always)]
            |lane| contacts[lane].allowed_sag,
        );
        let sag = speeds[0].at_least(speeds[N - 1]) * self.softness.sag(1.0);
        let counts = (sag / Wide::load_array(self.pair.simd(), allowed)).sqrt() * step.substeps as f32;
        report.ask(counts, step, |lane| step.world.pairs.pairs[constraints[lane].source as usize].bodies);
    }
}
