//! The constraint solver: substepped soft constraints, eight at a time.
//!
//! It keeps nothing from one step to the next but what it leaves in the world: forces, how long each link has been
//! strained, and the substeps that bodies need.
//! Each step it finds the islands, deals them into regions that fit in cache, colours each region's
//! constraints into batches, and takes them through every substep.

mod batches;
mod bodies;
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
mod plan;
mod pressure;
mod region;
mod skins;
mod slack;
mod step;
mod unloading;

use crate::pipeline::{ContactReport, Outcome, SleepScratch, sleep_islands};
use crate::state::WorldState;
use crate::store::{Pool, Threads};
use group::GroupSolver;
use islands::Islands;
use plan::Plan;
use region::Task;
use step::{Report, Step};

#[derive(Default)]
pub(crate) struct Solver {
    islands: Islands,
    plan: Plan,
    workspaces: Pool<GroupSolver>,
    outcomes: Vec<Outcome>,
    report: Report,
}

impl Solver {
    pub(crate) fn plan(&mut self, world: &WorldState, threads: Threads) {
        self.islands.find(world, threads);
        self.plan.deal(&mut self.islands, world, threads);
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
        threads.each_with(&plan.groups, &self.workspaces, |group, workspace| {
            let step = Step { may_adapt: group.partitions.len() == 1, ..Step::new(world, group.substeps) };
            workspace.solve(group, &Task { plan, islands, step, outcomes: &self.outcomes }, threads);
        });
        self.report.clear();
        self.workspaces.iter_mut().for_each(|workspace| workspace.hand_over(&mut self.report));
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

    /// Has the loads of this step decide the substeps of the next.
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
