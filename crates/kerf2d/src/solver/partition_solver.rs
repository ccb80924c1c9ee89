//! Solves one partition: its bodies and batches, and the passes of a Soft Step substep over them.

use super::batches::{Batches, batches_for};
use super::bodies::{BodyColumns, SolverBodies};
use super::constraint::ConstraintKind;
use super::direct::Mechanisms;
use super::islands::Islands;
use super::kernels::BounceCandidate;
use super::pass::Pass;
use super::plan::{Partition, PartitionPlan};
use super::pressure::Pressures;
use super::step::{SolverReport, StepContext};
use super::unloading::Unloading;
use crate::pipeline::Outcome;
use crate::store::bits;

/// Enough for a skin that lands on several nodes to come up level.
const BOUNCE_PASSES: usize = 3;

/// What all the partitions of a step share.
pub(super) struct SolveContext<'a> {
    pub plan: &'a PartitionPlan,
    pub islands: &'a Islands,
    pub step: StepContext<'a>,
    pub outcomes: &'a [Outcome],
}

#[derive(Default)]
pub(super) struct PartitionSolver {
    pub bodies: SolverBodies,
    pub report: SolverReport,
    /// One list for each kind.
    lists: Vec<Box<dyn Batches>>,
    /// A bit for each list that is not empty. A small island visits the lists in each of its many substeps.
    busy: u64,
    mechanisms: Mechanisms,
    pressures: Pressures,
    unloading: Unloading,
}

impl PartitionSolver {
    /// Copies the partition in, and applies the impulses with which the last step ended.
    pub(super) fn load(
        &mut self,
        partition: &Partition,
        SolveContext { plan, islands, step, .. }: &SolveContext,
    ) {
        if self.lists.is_empty() {
            self.lists.extend(ConstraintKind::ALL.map(|kind| batches_for(kind, step.level)));
        }
        self.bodies.load(&partition.bodies, step);
        let mut colouring = plan.colourings.borrow();
        let index_of = |body: u32| match partition.is_border {
            true => plan.border_indices[body as usize],
            false => plan.body_slots[body as usize].index,
        };
        self.busy = 0;
        for (kind, (list, buckets)) in self.lists.iter_mut().zip(&partition.buckets).enumerate() {
            self.busy |= u64::from(!buckets.is_empty()) << kind;
            let buckets = buckets.iter().map(|span| &islands.constraints[span]);
            colouring.arrange(buckets, list.constraints(), &mut self.bodies, step);
            list.load(&mut self.bodies, step);
        }
        self.pressures.load(&partition.proxy_bodies, &mut self.bodies, step, index_of);
        let mechanisms = partition.mechanisms.iter().map(|&mechanism| plan.selection.mechanism(mechanism));
        self.mechanisms.load(mechanisms, &mut self.bodies, step, index_of);
        self.unloading.clear();
        let roots = partition.bodies.iter().map(|&body| islands.island_builder.root_of(body));
        let is_refined = step.substeps > step.world.settings.substeps;
        let need =
            roots.clone().take_while(|_| is_refined).map(|root| islands.island_builder.need(root)).max();
        if Unloading::is_needed(step, need.unwrap_or_default(), !partition.mechanisms.is_empty()) {
            let roots = roots.map(|root| (index_of(root), islands.island_builder.need(root)));
            let batched = self.lists.iter_mut().flat_map(|list| list.constraints().iter());
            self.unloading.load(roots, batched.chain(self.mechanisms.constraints()), &self.bodies, step);
        }
    }

    /// Follows the warm start of everything else that acts on its bodies.
    pub(super) fn warm_start_mechanisms(&mut self, step: &StepContext) {
        self.mechanisms.warm_start(&mut self.bodies, step);
    }

    pub(super) fn bouncy_contacts(&self) -> impl Iterator<Item = &BounceCandidate> {
        self.lists.iter().flat_map(|list| list.bouncy())
    }

    pub(super) fn run(&mut self, pass: Pass, step: &StepContext) {
        bits(self.busy).for_each(|kind| self.lists[kind as usize].run(pass, &mut self.bodies, step));
        self.mechanisms.run(pass, &mut self.bodies, step);
    }

    pub(super) fn solve(&mut self, step: &StepContext) {
        let was_struck = std::mem::take(&mut self.bodies.were_kicked);
        self.run(if was_struck { Pass::MeasureAndSolve } else { Pass::Solve }, step);
    }

    pub(super) fn solve_and_move(&mut self, step: &StepContext) {
        self.pressures.solve(&mut self.bodies, step);
        self.solve(step);
        self.bodies.integrate(step.h);
        self.run(Pass::Relax, step);
        let repeat_contacts = |columns: &mut BodyColumns| {
            let kinds = bits(self.busy)
                .map(|kind| kind as usize)
                .filter(|&kind| ConstraintKind::ALL[kind].is_unilateral());
            kinds.for_each(|kind| self.lists[kind].repeat_impulses(columns));
        };
        if let Some(shares) =
            self.unloading.run(&mut self.bodies, &mut self.mechanisms, repeat_contacts, step)
        {
            bits(self.busy).for_each(|kind| self.lists[kind as usize].unload(shares));
        }
    }

    pub(super) fn finish(
        &mut self,
        partition: &Partition,
        SolveContext { step, outcomes, .. }: &SolveContext,
    ) {
        (0..BOUNCE_PASSES).for_each(|_| self.run(Pass::Bounce, step));
        self.lists.iter().for_each(|list| list.store(&self.bodies, step, &mut self.report));
        self.pressures.store(step);
        self.mechanisms.store(step);
        if !partition.is_border {
            self.bodies.store(&partition.bodies, outcomes);
        }
    }
}
