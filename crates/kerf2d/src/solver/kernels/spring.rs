//! Soft springs between two anchors. They have no limits, motor or bound, and are never relaxed.

use fearless_simd::Simd;

use super::anchors::{Anchors, load_links};
use super::damper::{SpringDamper, Tuning, tuned_responses};
use super::ends::{Ends, sliding, turning};
use super::measure::{Reading, distance};
use super::{Kernel, row};
use crate::math::lanes::{LANES, Wide, lanes_of};
use crate::solver::bodies::{SolverBodies, View};
use crate::solver::edge::Edge;
use crate::solver::step::{Report, Step};

#[repr(C)]
pub(in crate::solver) struct Springs<S: Simd> {
    are_centred: bool,
    ends: Ends<S>,
    first_anchors: Anchors<S>,
    reading: Reading<S>,
    impulse: Wide<S>,
    total: Wide<S>,
    spring: SpringDamper<S>,
    rest: Wide<S>,
}

impl<S: Simd> Kernel<S> for Springs<S> {
    #[inline(always)]
    fn load(simd: S, edges: &[Edge; LANES], bodies: &SolverBodies, step: &Step) -> Self {
        let (links, ends, _, first_anchors) = load_links(simd, edges, bodies, step);
        let [force, total, ..] = lanes_of!(simd, links, |l| [l.last_force[0].get(), 0.0, 0.0, 0.0]);
        let (are_centred, reading) = (first_anchors.are_centred(), distance(&first_anchors));
        let (tuning, response) =
            (Tuning::load(simd, &links, step), ends.response(reading.levers, reading.levers));
        let tuned = if are_centred { response } else { tuned_responses(simd, edges, step) };
        let (spring, rest) = (tuning.spring(tuned, response, step.h), tuning.rest);
        Self { are_centred, ends, first_anchors, reading, impulse: force * step.h, total, spring, rest }
    }

    #[inline(always)]
    fn warm_start(&self, view: &mut View) {
        let impulse = self.reading.impulse(self.impulse);
        self.ends.scatter(view, self.ends.pushed(self.ends.gather(view.velocities), impulse));
    }

    #[inline(always)]
    fn solve(&mut self, view: &mut View, _: &Step) {
        let reading = distance(&self.first_anchors.moved(&self.ends.gather(view.shifts), self.are_centred));
        let (Reading { value, axis, levers }, old) = (reading, self.impulse);
        let owed = reading.owed_since(std::mem::replace(&mut self.reading, reading), old);
        let velocities = self.ends.pushed(self.ends.gather(view.velocities), owed);
        let response = self.ends.response(levers, levers);
        let free_rate = sliding(&velocities, axis) + turning(&velocities, levers) - old * response;
        [self.impulse, _] = self.spring.impulse(value - self.rest, free_rate, response);
        self.total += self.impulse;
        self.ends.scatter(view, self.ends.pushed(velocities, reading.impulse(self.impulse - old)));
    }

    #[inline(always)]
    fn relax(&mut self, _: &mut View, _: &Step) {}

    #[inline(always)]
    fn store(&self, edges: &[Edge; LANES], _: &SolverBodies, step: &Step, _: &mut Report) {
        row::store(edges, self.impulse, None, self.total, step);
    }
}
