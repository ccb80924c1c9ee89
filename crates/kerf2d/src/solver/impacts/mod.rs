//! Restitution, as a sequence of impacts in the order of their times.
//!
//! Before each substep, every contact with restitution that would close within it is resolved as an
//! instant impact. The new velocities may close other contacts, which follow in turn, so an impact travels
//! along a row. Each impact works on the velocities of its moment and adds no energy, so no sequence can.
//! What is too slow to bounce, or has bounced too often, is left to the passes, which are inelastic.

mod bodies;
mod detection;
mod row;
mod system;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use super::kernels::BounceCandidate;
use super::partition_solver::{PartitionSolver, SolveContext};
use super::step::SolverReport;
use crate::pipeline::ContactReport;
use crate::state::Neighbour;
use bodies::GroupBodies;
use row::{ContactId, RowSource};
use system::ImpactSystem;

/// The most impacts of one body in a step. A light body between two heavy ones would rattle for ever.
const MAX_IMPACTS: u8 = 64;
/// The most rows of one impact, and the most pairs or joints of a body through which it spreads.
const MAX_ROWS: usize = 48;
const MAX_NEIGHBOURS: usize = 32;

#[derive(Default)]
pub(super) struct Impacts {
    /// The contacts that may be struck in the rest of the step.
    candidates: Vec<ContactId>,
    /// Those that are still too far apart, with the substep from which they are not. The soonest is last.
    distant: Vec<(u32, ContactId)>,
    /// By the bits of the time, which order as it does, and then first come, first served.
    queue: BinaryHeap<Reverse<(u32, u32, ContactId)>>,
    queued: u32,
    system: ImpactSystem,
    /// The pairs and the joints that the latest impact has looked at.
    pairs: Vec<u32>,
    joints: Vec<u32>,
    /// The impulses of this step's impacts, along the normal and the tangent.
    impulses: Vec<(RowSource, [f32; 2])>,
}

impl Impacts {
    pub(super) fn begin_step(&mut self, solvers: &mut [PartitionSolver]) {
        self.impulses.clear();
        self.candidates.clear();
        self.distant.clear();
        let found = solvers.iter().flat_map(PartitionSolver::bouncy_contacts);
        self.distant.extend(
            found.map(|&BounceCandidate { pair, place, substep }| (substep, ContactId { pair, place })),
        );
        self.distant.sort_unstable_by_key(|&(substep, _)| Reverse(substep));
        if self.are_possible() {
            solvers.iter_mut().for_each(|solver| solver.bodies.forget_impacts());
        }
    }

    pub(super) fn are_possible(&self) -> bool {
        !(self.candidates.is_empty() && self.distant.is_empty())
    }

    /// Follows the acceleration of a substep. `solvers` are those of the partitions from `first_partition`
    /// on.
    pub(super) fn resolve(
        &mut self,
        substep: u32,
        solvers: &mut [PartitionSolver],
        first_partition: usize,
        context: &SolveContext,
    ) {
        let mut bodies = GroupBodies::new(solvers, first_partition, context, substep);
        let near = self.distant.partition_point(|&(first, _)| first > substep);
        self.candidates.extend(self.distant.drain(near..).map(|(_, contact)| contact));
        self.candidates.sort_unstable();
        self.candidates.dedup();
        self.queued = 0;
        let mut candidates = std::mem::take(&mut self.candidates);
        let mut kept = 0;
        for index in 0..candidates.len() {
            candidates.get(index + 2).inspect(|later| later.prefetch(&bodies));
            candidates[kept] = candidates[index];
            kept += usize::from(self.schedule(candidates[index], 0.0, &bodies));
        }
        candidates.truncate(kept);
        self.candidates = candidates;
        while let Some(Reverse((time, _, contact))) = self.queue.pop() {
            // An entry that an earlier impact has put off was scheduled again by that one.
            let time = f32::from_bits(time);
            if contact.is_struck(time, &bodies)
                && bodies.count_impact(contact.lighter_body(&bodies), MAX_IMPACTS)
            {
                self.strike(contact, time, &mut bodies);
            }
        }
    }

    /// Adds the impacts to the loads that the passes have stored, and reports them.
    pub(super) fn finish_step(&self, context: &SolveContext, report: &mut SolverReport) {
        for &(source, impulses) in &self.impulses {
            source.add_load(impulses, context.step.world);
            if let RowSource::Contact { id: ContactId { pair, place }, point, speed } = source {
                let speed = if speed >= context.step.world.tolerances.impact_speed { speed } else { 0.0 };
                report.reports.push(ContactReport { pair, place, point, speed });
            }
        }
    }

    /// Returns whether the contact closes fast enough to bounce, in this substep or a later one.
    fn schedule(&mut self, contact: ContactId, now: f32, bodies: &GroupBodies) -> bool {
        let Some(time) = contact.time_of_impact(now, bodies) else { return false };
        // A little past the end, so that rounding never lets the passes get there first.
        if time < 1.01 {
            self.queue.push(Reverse((time.to_bits(), self.queued, contact)));
            self.queued += 1;
            contact.prefetch_neighbours(bodies.world());
        }
        true
    }

    fn strike(&mut self, contact: ContactId, time: f32, bodies: &mut GroupBodies) {
        self.gather(contact.pair, time, bodies);
        self.system.solve();
        self.system.changes().for_each(|(body, change)| bodies.kick(body, change, time));
        self.impulses.extend(self.system.impulses());
        for index in 0..self.pairs.len() {
            for contact in ContactId::all_of(self.pairs[index], bodies.world()) {
                if self.schedule(contact, time, bodies) {
                    self.candidates.push(contact);
                }
            }
        }
    }

    /// Searches breadth first for all that takes part in an impact of `pair`.
    fn gather(&mut self, pair: u32, time: f32, bodies: &GroupBodies) {
        let world = bodies.world();
        self.system.clear();
        self.joints.clear();
        self.pairs.clear();
        self.pairs.push(pair);
        detection::add_pair(&mut self.system, pair, time, bodies);
        let has_contacts = |pair| !world.pairs.contacts.places(pair).is_empty();
        let is_support = |joint| world.joints.rigid.contains(joint) && world.joints.active.contains(joint);
        let mut next = 0;
        while let Some(body) = self.system.movable_body(next) {
            let pairs = unseen(world.pairs.neighbours.of(body), has_contacts, &mut self.pairs);
            pairs
                .iter()
                .flat_map(|&pair| ContactId::all_of(pair, world).next())
                .for_each(|id| id.prefetch(bodies));
            for pair in pairs {
                if self.system.len() < MAX_ROWS {
                    detection::add_pair(&mut self.system, pair, time, bodies);
                }
            }
            for joint in unseen(world.joints.neighbours.of(body), is_support, &mut self.joints) {
                if self.system.len() < MAX_ROWS {
                    detection::add_joint(&mut self.system, joint, time, bodies);
                }
            }
            next += 1;
        }
    }
}

/// The pairs or joints that matter and are not yet `seen`, ascending. They are then added to it.
fn unseen(
    neighbours: &[Neighbour],
    matters: impl Fn(u32) -> bool,
    seen: &mut Vec<u32>,
) -> SmallVec<[u32; MAX_NEIGHBOURS]> {
    let neighbours = if neighbours.len() <= MAX_NEIGHBOURS { neighbours } else { &[] };
    let mut found: SmallVec<_> = neighbours
        .iter()
        .map(|near| near.edge)
        .filter(|&index| matters(index) && !seen.contains(&index))
        .collect();
    found.sort_unstable();
    seen.extend(&found);
    found
}
