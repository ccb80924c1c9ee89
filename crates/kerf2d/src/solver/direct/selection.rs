//! Chooses the mechanisms to solve directly: those in which any joint row is *strained*, which is to have a
//! [predicted error](super::predicted_error) over 1.
//!
//! A strained joint row of a mechanism with too many loops asks for more substeps instead.

use std::ops::Range;

use super::predicted_error::PredictedError;
use super::search::MechanismSearch;
use crate::math::{max, min};
use crate::solver::chunk::{ConstraintChunk, ConstraintId};
use crate::solver::constraint::{ConstraintRef, SolveMethod};
use crate::solver::coordinate::MAX_PREDICTED_TURN;
use crate::solver::island_builder::IslandBuilder;
use crate::solver::islands::Islands;
use crate::solver::step::StepContext;
use crate::state::{MotionState, SubstepNeed, WorldState};
use crate::store::{BitSet, Threads};

#[derive(Default)]
pub(in crate::solver) struct MechanismSelection {
    constraints: Vec<ConstraintRef>,
    mechanisms: Vec<Range<usize>>,
    /// The bodies of each mechanism in turn, and each of them with its mechanism's range, ascending.
    bodies: Vec<u32>,
    members: Vec<(u32, Range<usize>)>,
    /// The bodies that need more substeps than the world has.
    needs: Vec<(u32, SubstepNeed)>,
    /// The roots of the large islands in which a mechanism has been searched.
    probed: BitSet,
    /// For each chunk, the places of the rows that are known to be [calm](PredictedError::is_calm).
    calm: Vec<BitSet>,
    search: MechanismSearch,
}

impl MechanismSelection {
    /// Marks the constraints that it chooses, and raises the needs of islands.
    pub(in crate::solver) fn choose(&mut self, islands: &mut Islands, world: &WorldState, threads: Threads) {
        self.constraints.clear();
        self.mechanisms.clear();
        self.bodies.clear();
        self.members.clear();
        self.needs.clear();
        if !islands.constraints.chunks().iter().any(|chunk| chunk.has_direct_candidates) {
            return;
        }
        self.search.forget(world);
        let step = StepContext::new(world, world.settings.substeps);
        self.probe_for_nets(islands, &step);
        if !self.search.has_given_up {
            self.find_calm_rows(islands, &step, threads);
        }
        for chunk in 0..islands.constraints.chunks().len() {
            let own = &islands.constraints.chunks()[chunk];
            let end = if own.has_direct_candidates { own.constraints.len() as u32 } else { 0 };
            let mut place = self.next_to_assess(chunk, 0);
            while place < end {
                self.assess(islands.constraints[ConstraintId { chunk: chunk as u32, place }], islands, &step);
                place = self.next_to_assess(chunk, place + 1);
            }
        }
        self.members.sort_unstable_by_key(|member| member.0);
        for &(body, need) in &self.needs {
            islands.island_builder.raise_need(islands.island_builder.root_of(body), need);
        }
    }

    pub(in crate::solver) fn len(&self) -> usize {
        self.mechanisms.len()
    }

    pub(in crate::solver) fn mechanism(&self, index: usize) -> &[ConstraintRef] {
        &self.constraints[self.mechanisms[index].clone()]
    }

    /// Those of the mechanism that has `body`, if any has.
    pub(in crate::solver) fn bodies_with(&self, body: u32) -> &[u32] {
        let place = self.members.binary_search_by_key(&body, |member| member.0);
        place.map_or(&[], |place| &self.bodies[self.members[place].1.clone()])
    }

    pub(in crate::solver) fn needs(&self) -> impl Iterator<Item = (u32, SubstepNeed)> {
        self.needs.iter().copied()
    }

    /// A large net can have neither a direct solve nor more substeps. One search finds that out more cheaply
    /// than assessing all its rows. It has so many that it is the first in some chunk.
    fn probe_for_nets(&mut self, islands: &mut Islands, step: &StepContext) {
        self.probed.clear();
        for chunk in 0..islands.constraints.chunks().len() {
            let builder = &islands.island_builder;
            let Some(body) = first_candidate(&islands.constraints.chunks()[chunk], builder) else { continue };
            let root = builder.root_of(body);
            if !SubstepNeed::allows_more(step.substeps, builder.weight(root)) && self.probed.insert(root) {
                self.search.probe(body, islands, step.world);
            }
        }
    }

    /// Most rows are calm, and threads can tell which. That only saves [`Self::assess`] time.
    fn find_calm_rows(&mut self, islands: &Islands, step: &StepContext, threads: Threads) {
        let (chunks, builder) = (islands.constraints.chunks(), &islands.island_builder);
        self.calm.resize_with(self.calm.len().max(chunks.len()), BitSet::default);
        threads.each(&mut self.calm[..chunks.len()], |index, calm| {
            let chunk = &chunks[index];
            calm.clear();
            if !chunk.has_direct_candidates {
                return;
            }
            for (place, constraint) in chunk.constraints.iter().enumerate() {
                chunk.prefetch_rows_after(place, step.world);
                if constraint.method == SolveMethod::Undecided {
                    let size = builder.weight(builder.root_of(member_of(constraint, builder)));
                    let error = PredictedError::of(constraint, size, step);
                    calm.set(place as u32, error.is_calm(step.row_of(constraint)));
                }
            }
        });
    }

    /// Once a search has given up, calm rows matter too: they pass that on, and may ask for substeps.
    fn next_to_assess(&self, chunk: usize, place: u32) -> u32 {
        if self.search.has_given_up { place } else { self.calm[chunk].first_absent(place) }
    }

    #[inline]
    fn assess(&mut self, constraint: ConstraintRef, islands: &mut Islands, step: &StepContext) {
        let may_be_direct = match constraint.method {
            SolveMethod::Iterative => return,
            SolveMethod::Direct => true,
            SolveMethod::Undecided => !self.search.has_given_up_on(&constraint, &islands.island_builder),
        };
        let body = member_of(&constraint, &islands.island_builder);
        let size = islands.island_builder.weight(islands.island_builder.root_of(body));
        if !may_be_direct && !SubstepNeed::allows_more(step.substeps, size) {
            return;
        }
        let error = PredictedError::of(&constraint, size, step);
        if !may_be_direct {
            self.ask(body, error.worst().sqrt(), step);
        } else if error.record(step.row_of(&constraint), step.world.dt)
            && constraint.method == SolveMethod::Undecided
            && self.search.run(body, islands, step.world)
        {
            let start = self.constraints.len();
            self.constraints.extend(self.search.constraints.iter().map(|&id| islands.constraints[id]));
            self.mechanisms.push(start..self.constraints.len());
            let range = self.bodies.len()..self.bodies.len() + self.search.bodies.len();
            self.bodies.extend(&self.search.bodies);
            self.members.extend(self.search.bodies.iter().map(|&body| (body, range.clone())));
            self.ask_for_turns(start, step);
            self.ask_for_impacts(step);
        }
    }

    /// Asks for `factor` times the world's substeps.
    fn ask(&mut self, body: u32, factor: f32, step: &StepContext) {
        if factor * SubstepNeed::HYSTERESIS > 1.0 {
            let present = step.world.bodies.motions[body as usize].need.count();
            self.needs.push((body, SubstepNeed::for_load(factor * step.substeps as f32, present)));
        }
    }

    /// An arm of the latest mechanism must turn slowly enough for its arc to be predicted.
    fn ask_for_turns(&mut self, start: usize, step: &StepContext) {
        let mut fastest = 0.0;
        for constraint in
            self.constraints[start..].iter().filter(|constraint| constraint.kind.is_linear_joint())
        {
            for (body, anchor) in constraint.bodies.into_iter().zip(step.row_of(constraint).anchors) {
                let motion = &step.world.bodies.motions[body as usize];
                if anchor.distance(motion.local_center) > step.world.tolerances.least_sag {
                    fastest = max(fastest, motion.spin.abs());
                }
            }
        }
        self.ask(self.search.bodies[0], fastest * step.h / (0.5 * MAX_PREDICTED_TURN), step);
    }

    /// A light body of the latest mechanism strikes with the heaviest behind it, as a wheel does under a
    /// cart.
    fn ask_for_impacts(&mut self, step: &StepContext) {
        let world = step.world;
        let motion = |body: u32| -> &MotionState { &world.bodies.motions[body as usize] };
        let heaviest = self.search.bodies.iter().map(|&body| motion(body).inverse_mass).fold(f32::MAX, min);
        for &body in &self.search.bodies {
            let ratio = motion(body).inverse_mass / heaviest;
            let needs = world.pairs.neighbours.of(body).iter().flat_map(|pair| {
                let motions = world.pairs.pairs[pair.edge as usize].bodies.map(motion);
                let contacts = world.pairs.contacts.of(pair.edge).iter();
                contacts.map(move |contact| SubstepNeed::for_blow_of(ratio, contact, motions, world.dt))
            });
            self.needs
                .extend(needs.max().filter(|need| need.count() > step.substeps).map(|need| (body, need)));
        }
    }
}

/// One of the bodies of a constraint that the solver moves.
#[inline]
fn member_of(constraint: &ConstraintRef, island_builder: &IslandBuilder) -> u32 {
    constraint.bodies[usize::from(!island_builder.has(constraint.bodies[0]))]
}

/// A member of the chunk's first row that might be solved directly.
fn first_candidate(chunk: &ConstraintChunk, island_builder: &IslandBuilder) -> Option<u32> {
    let rows = if chunk.has_direct_candidates { &chunk.constraints[..] } else { &[] };
    rows.iter().find(|row| row.method == SolveMethod::Undecided).map(|row| member_of(row, island_builder))
}
