//! Soft springs between two anchors. They have no limits, motor or bound, and are never relaxed.

use fearless_simd::Simd;

use super::anchors::{Anchors, load_rows};
use super::body_pair::{BodyPair, sliding, turning};
use super::damper::{SpringDamper, Tuning, tuned_responses};
use super::measure::{WideJacobian, distance};
use super::{Kernel, row};
use crate::math::lanes::{LANES, Wide, lanes_of};
use crate::solver::bodies::{BodyColumns, SolverBodies};
use crate::solver::constraint::ConstraintRef;
use crate::solver::step::{Report, Step};

#[repr(C)]
pub(in crate::solver) struct Springs<S: Simd> {
    are_centred: bool,
    ends: BodyPair<S>,
    first_anchors: Anchors<S>,
    reading: WideJacobian<S>,
    impulse: Wide<S>,
    total: Wide<S>,
    spring: SpringDamper<S>,
    rest: Wide<S>,
}

impl<S: Simd> Kernel<S> for Springs<S> {
    #[inline(always)]
    fn load(simd: S, constraints: &[ConstraintRef; LANES], bodies: &SolverBodies, step: &Step) -> Self {
        let (links, ends, _, first_anchors) = load_rows(simd, constraints, bodies, step);
        let [force, total, ..] = lanes_of!(simd, links, |l| [l.last_force[0].get(), 0.0, 0.0, 0.0]);
        let (are_centred, reading) = (first_anchors.are_centred(), distance(&first_anchors));
        let (tuning, response) =
            (Tuning::load(simd, &links, step), ends.response(reading.levers, reading.levers));
        let tuned = if are_centred { response } else { tuned_responses(simd, constraints, step) };
        let (spring, rest) = (tuning.spring(tuned, response, step.h), tuning.rest);
        Self { are_centred, ends, first_anchors, reading, impulse: force * step.h, total, spring, rest }
    }

    #[inline(always)]
    fn warm_start(&self, view: &mut BodyColumns) {
        let impulse = self.reading.impulse(self.impulse);
        self.ends.scatter(view, self.ends.pushed(self.ends.gather(view.velocities), impulse));
    }

    #[inline(always)]
    fn solve(&mut self, view: &mut BodyColumns, _: &Step) {
        let reading = distance(&self.first_anchors.moved(&self.ends.gather(view.shifts), self.are_centred));
        let (WideJacobian { value, axis, levers }, old) = (reading, self.impulse);
        let owed = reading.owed_since(std::mem::replace(&mut self.reading, reading), old);
        let velocities = self.ends.pushed(self.ends.gather(view.velocities), owed);
        let response = self.ends.response(levers, levers);
        let free_rate = sliding(&velocities, axis) + turning(&velocities, levers) - old * response;
        [self.impulse, _] = self.spring.impulse(value - self.rest, free_rate, response);
        self.total += self.impulse;
        self.ends.scatter(view, self.ends.pushed(velocities, reading.impulse(self.impulse - old)));
    }

    #[inline(always)]
    fn relax(&mut self, _: &mut BodyColumns, _: &Step) {}

    #[inline(always)]
    fn store(&self, constraints: &[ConstraintRef; LANES], _: &SolverBodies, step: &Step, _: &mut Report) {
        row::store(constraints, self.impulse, None, self.total, step);
    }
}
