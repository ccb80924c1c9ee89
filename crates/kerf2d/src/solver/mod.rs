//! The constraint solver: Soft Step (Erin Catto, "Solver2D", 2024), eight constraints at a time.
//!
//! Soft Step is projected Gauss-Seidel (sequential impulses) with soft constraints, warm starting, and
//! substeps in place of iterations. Each substep integrates velocities, solves with a bias, integrates
//! positions, and relaxes without the bias.
//!
//! A step finds the [`islands`], assigns them to partitions that fit in cache ([`plan`]), sorts each
//! partition's constraints into SIMD batches by graph [`colouring`], and runs the [`kernels`] through every
//! substep ([`group`], [`partition_solver`]). Joints that would converge badly go to the [`direct`] solver,
//! and restitution to [`impacts`].
//!
//! It keeps nothing from one step to the next but what it leaves in the world: forces, how long each joint
//! row has been strained, and the substeps that bodies need.

mod batches;
mod bodies;
mod body_slot;
mod buckets;
mod chunk;
mod colouring;
mod constraint;
mod coordinate;
mod direct;
mod gather;
mod group;
mod impacts;
mod island_builder;
mod islands;
mod kd_splitter;
mod kernels;
mod partition_solver;
mod pass;
mod plan;
mod pressure;
mod skins;
mod slack;
mod step;
mod unloading;

use crate::pipeline::{ContactReport, Outcome, SleepScratch, sleep_islands};
use crate::state::WorldState;
use crate::store::{Pool, Threads};
use group::GroupSolver;
use islands::Islands;
use partition_solver::SolveContext;
use plan::PartitionPlan;
use step::{SolverReport, StepContext};

#[derive(Default)]
pub(crate) struct Solver {
    islands: Islands,
    plan: PartitionPlan,
    workspaces: Pool<GroupSolver>,
    outcomes: Vec<Outcome>,
    report: SolverReport,
}

impl Solver {
    pub(crate) fn plan(&mut self, world: &WorldState, threads: Threads) {
        self.islands.find(world, threads);
        self.plan.build(&mut self.islands, world, threads);
    }

    /// Finds where every awake body ends the step.
    pub(crate) fn solve(&mut self, world: &WorldState, threads: Threads) {
        if self.outcomes.len() < world.bodies.motions.len() {
            self.outcomes.resize_with(world.bodies.motions.len(), Outcome::default);
        }
        let (plan, islands) = (&self.plan, &self.islands);
        for &body in &self.islands.kinematic {
            let velocity = bodies::velocity_of(&world.bodies.motions[body as usize]);
            self.outcomes[body as usize].set(velocity, velocity.map(|speed| speed * world.dt));
        }
        threads.each_with(&plan.groups, &self.workspaces, |_, group, workspace| {
            let step = StepContext {
                may_adapt: group.partitions.len() == 1,
                ..StepContext::new(world, group.substeps)
            };
            workspace.solve(group, &SolveContext { plan, islands, step, outcomes: &self.outcomes }, threads);
        });
        self.report.clear();
        self.workspaces.iter_mut().for_each(|workspace| workspace.drain_report(&mut self.report));
    }

    pub(crate) fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The bodies whose joints were solved directly along with those of `body`. There are none for most.
    pub(crate) fn mechanism_of(&self, body: u32) -> &[u32] {
        self.plan.selection.bodies_with(body)
    }

    pub(crate) fn reports(&mut self) -> &mut [ContactReport] {
        &mut self.report.reports
    }

    /// Records the substeps that this step's loads need, for the next step.
    pub(crate) fn ask_for_substeps(&self, world: &mut WorldState) {
        self.report.needs.iter().for_each(|&(bodies, need)| world.bodies.ask_for_substeps(bodies, need));
        self.plan.selection.needs().for_each(|(body, need)| world.bodies.ask_for_substeps([body; 2], need));
    }

    /// The substeps of each group of islands, and how many bodies it has.
    pub(crate) fn substep_counts(&self) -> impl Iterator<Item = (u32, usize)> {
        self.plan.groups.iter().map(|group| {
            let partitions = self.plan.partitions[group.partitions.clone()]
                .iter()
                .filter(|partition| !partition.is_border);
            (group.substeps, partitions.map(|partition| partition.bodies.len()).sum())
        })
    }

    pub(crate) fn sleep_islands(&self, world: &mut WorldState, scratch: &mut SleepScratch) {
        sleep_islands(
            world,
            |body| self.islands.island_builder.root_of(body),
            self.islands.carried(),
            scratch,
        );
    }
}
