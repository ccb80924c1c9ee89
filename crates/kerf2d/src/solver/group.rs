//! Takes one group of partitions through the step, by domain decomposition.
//!
//! The border partition works on its own copies of the bodies that it shares, and alternates with the inner
//! partitions. So no two threads ever see one body, and they synchronise only once in a substep.

use super::impacts::Impacts;
use super::partition_solver::{PartitionSolver, SolveContext};
use super::pass::Pass;
use super::plan::PartitionGroup;
use super::step::SolverReport;
use crate::store::{Direction, Threads};

#[derive(Default)]
pub(super) struct GroupSolver {
    solvers: Vec<PartitionSolver>,
    impacts: Impacts,
    /// Of all the groups that it has solved in this step.
    report: SolverReport,
}

impl GroupSolver {
    pub(super) fn solve(&mut self, group: &PartitionGroup, context: &SolveContext, threads: Threads) {
        let partitions = &context.plan.partitions[group.partitions.clone()];
        if self.solvers.len() < partitions.len() {
            // Each partition of a finer cut needs less memory than the old ones hold.
            self.solvers.clear();
            self.solvers.resize_with(partitions.len(), PartitionSolver::default);
        }
        let (solvers, impacts) = (&mut self.solvers[..partitions.len()], &mut self.impacts);
        threads.each(solvers, |index, solver| solver.load(&partitions[index], context));
        impacts.begin_step(solvers);
        match solvers.len() {
            1 => solve_alone(solvers, impacts, group, context),
            _ => solve_with_border(solvers, impacts, group, context, threads),
        }
        impacts.finish_step(context, &mut self.report);
        solvers.iter_mut().for_each(|solver| self.report.append(&mut solver.report));
    }

    pub(super) fn drain_report(&mut self, report: &mut SolverReport) {
        report.append(&mut self.report);
    }
}

fn solve_alone(
    only: &mut [PartitionSolver],
    impacts: &mut Impacts,
    group: &PartitionGroup,
    context: &SolveContext,
) {
    only[0].warm_start_mechanisms(&context.step);
    for substep in 0..context.step.substeps {
        only[0].bodies.accelerate(substep);
        if impacts.are_possible() {
            impacts.resolve(substep, only, group.partitions.start, context);
        }
        only[0].solve_and_move(&context.step);
    }
    only[0].finish(&context.plan.partitions[group.partitions.start], context);
}

/// The last of the `solvers` is the border.
fn solve_with_border(
    solvers: &mut [PartitionSolver],
    impacts: &mut Impacts,
    group: &PartitionGroup,
    context: &SolveContext,
    threads: Threads,
) {
    let (step, partitions) = (&context.step, &context.plan.partitions[group.partitions.clone()]);
    let (inner, border) = with_border(solvers);
    for (solver, partition) in inner.iter().zip(partitions) {
        border.bodies.add_warm_start_of(&solver.bodies, &partition.shared);
    }
    for (solver, partition) in
        inner.iter_mut().zip(partitions).filter(|(_, partition)| !partition.mechanisms.is_empty())
    {
        solver.bodies.take_from_border(&border.bodies, &partition.shared);
        solver.warm_start_mechanisms(step);
        solver.bodies.export(&partition.shared);
        solver.bodies.give_to_border(&mut border.bodies, &partition.shared);
    }
    border.warm_start_mechanisms(step);
    for substep in 0..step.substeps {
        // Impacts cross partitions, so with them every partition has to be accelerated first.
        let has_impacts = impacts.are_possible();
        if has_impacts {
            solvers.iter_mut().for_each(|solver| solver.bodies.accelerate(substep));
            impacts.resolve(substep, solvers, group.partitions.start, context);
        }
        let accelerate = |solver: &mut PartitionSolver| {
            if !has_impacts {
                solver.bodies.accelerate(substep);
            }
        };
        let (inner, border) = with_border(solvers);
        accelerate(border);
        border.solve(step);
        // Each sweep starts where the last ended, while that is still in cache.
        let direction = if substep % 2 == 0 { Direction::Backwards } else { Direction::Forwards };
        threads.each_going(direction, inner, |index, solver| {
            accelerate(solver);
            solver.bodies.take_from_border(&border.bodies, &partitions[index].shared);
            solver.solve_and_move(step);
            solver.bodies.export(&partitions[index].shared);
        });
        // This moves the border's static copies. Its other bodies are then overwritten.
        border.bodies.integrate(step.h);
        for (solver, partition) in inner.iter().zip(partitions) {
            solver.bodies.give_to_border(&mut border.bodies, &partition.shared);
        }
        border.run(Pass::Relax, step);
    }
    let (inner, border) = with_border(solvers);
    border.finish(&partitions[inner.len()], context);
    threads.each_going(Direction::Backwards, inner, |index, solver| {
        solver.bodies.take_from_border(&border.bodies, &partitions[index].shared);
        solver.finish(&partitions[index], context);
    });
}

fn with_border(solvers: &mut [PartitionSolver]) -> (&mut [PartitionSolver], &mut PartitionSolver) {
    let (border, inner) = solvers.split_last_mut().expect("a group has a cell");
    (inner, border)
}
