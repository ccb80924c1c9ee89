//! One cell's bodies and batches, and the passes over them.

use super::batches::{Batches, Pass, batches_for};
use super::bodies::{SolverBodies, View};
use super::direct::Mechanisms;
use super::edge::Kind;
use super::islands::Islands;
use super::kernels::Candidate;
use super::plan::{Cell, Plan};
use super::pressure::Pressures;
use super::step::{Report, Step};
use super::unloading::Unloading;
use crate::pipeline::Outcome;
use crate::store::bits;

/// Enough for a skin that lands on several nodes to come up level.
const BOUNCE_PASSES: usize = 3;

/// What all the regions of a step share.
pub(super) struct Task<'a> {
    pub plan: &'a Plan,
    pub islands: &'a Islands,
    pub step: Step<'a>,
    pub outcomes: &'a [Outcome],
}

#[derive(Default)]
pub(super) struct Region {
    pub bodies: SolverBodies,
    pub report: Report,
    /// One list for each kind.
    lists: Vec<Box<dyn Batches>>,
    /// A bit for each that has any batch. A small island goes over them in each of its many substeps.
    busy: u64,
    mechanisms: Mechanisms,
    pressures: Pressures,
    unloading: Unloading,
}

impl Region {
    /// Copies the cell in, and applies the impulses with which the last step ended.
    pub(super) fn load(&mut self, cell: &Cell, Task { plan, islands, step, .. }: &Task) {
        let edges = &islands.edges;
        if self.lists.is_empty() {
            self.lists.extend(Kind::ALL.map(|kind| batches_for(kind, step.level)));
        }
        self.bodies.load(&cell.bodies, step);
        let (mut colouring, seats) = (plan.colourings.borrow(), &plan.seats[..]);
        let index_of = |body: u32| {
            let seat = seats[body as usize];
            if cell.is_border { seat.border_index } else { seat.index }
        };
        self.busy = 0;
        for (kind, (list, chains)) in self.lists.iter_mut().zip(&cell.chains).enumerate() {
            self.busy |= u64::from(!chains.is_empty()) << kind;
            colouring.clear();
            for &first in chains {
                colouring.add(plan.chain(first, edges), &mut self.bodies, step, index_of);
            }
            colouring.arrange(list.edges(), self.bodies.nobody());
            list.load(&mut self.bodies, step);
        }
        self.pressures.load(&cell.shells, &mut self.bodies, step, index_of);
        let mechanisms = cell.mechanisms.iter().map(|&mechanism| plan.selection.mechanism(mechanism));
        self.mechanisms.load(mechanisms, edges, &mut self.bodies, step, index_of);
        self.unloading.clear();
        let roots = cell.bodies.iter().map(|&body| islands.forest.root_of(body));
        let is_refined = step.substeps > step.world.settings.substeps;
        let need = roots.clone().take_while(|_| is_refined).map(|root| islands.forest.need(root)).max();
        if Unloading::is_needed(step, need.unwrap_or_default(), !cell.mechanisms.is_empty()) {
            let roots = roots.map(|root| (index_of(root), islands.forest.need(root)));
            let batched = self.lists.iter_mut().flat_map(|list| list.edges().iter());
            self.unloading.load(roots, batched.chain(self.mechanisms.edges()), &self.bodies, step);
        }
    }

    /// Follows the warm start of everything else that acts on its bodies.
    pub(super) fn warm_start_mechanisms(&mut self, step: &Step) {
        self.mechanisms.warm_start(&mut self.bodies, step);
    }

    pub(super) fn bouncy_contacts(&self) -> impl Iterator<Item = &Candidate> {
        self.lists.iter().flat_map(|list| list.bouncy())
    }

    pub(super) fn run(&mut self, pass: Pass, step: &Step) {
        bits(self.busy).for_each(|kind| self.lists[kind as usize].run(pass, &mut self.bodies, step));
        self.mechanisms.run(pass, &mut self.bodies, step);
    }

    pub(super) fn solve(&mut self, step: &Step) {
        let was_struck = std::mem::take(&mut self.bodies.were_kicked);
        self.run(if was_struck { Pass::MeasureAndSolve } else { Pass::Solve }, step);
    }

    pub(super) fn solve_and_move(&mut self, step: &Step) {
        self.pressures.solve(&mut self.bodies, step);
        self.solve(step);
        self.bodies.integrate(step.h);
        self.run(Pass::Relax, step);
        let repeat_contacts = |view: &mut View| {
            let kinds =
                bits(self.busy).map(|kind| kind as usize).filter(|&kind| Kind::ALL[kind].is_unilateral());
            kinds.for_each(|kind| self.lists[kind].repeat_impulses(view));
        };
        if let Some(shares) =
            self.unloading.run(&mut self.bodies, &mut self.mechanisms, repeat_contacts, step)
        {
            bits(self.busy).for_each(|kind| self.lists[kind as usize].unload(shares));
        }
    }

    pub(super) fn finish(&mut self, cell: &Cell, Task { step, outcomes, .. }: &Task) {
        (0..BOUNCE_PASSES).for_each(|_| self.run(Pass::Bounce, step));
        self.lists.iter().for_each(|list| list.store(&self.bodies, step, &mut self.report));
        self.pressures.store(step);
        self.mechanisms.store(step);
        if !cell.is_border {
            self.bodies.store(&cell.bodies, outcomes);
        }
    }
}
