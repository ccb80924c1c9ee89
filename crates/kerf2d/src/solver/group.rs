//! Takes one group of cells through the step.
//!
//! The border works on its own copies of the bodies that it shares, and takes turns with the other
//! regions. So no two threads ever see one body, and they meet only once in a substep.

use super::batches::Pass;
use super::impacts::Impacts;
use super::plan::PartitionGroup;
use super::region::{PartitionSolver, Task};
use super::step::Report;
use crate::store::{Direction, Threads};

#[derive(Default)]
pub(super) struct GroupSolver {
    regions: Vec<PartitionSolver>,
    impacts: Impacts,
    /// Of all the groups that it has solved in this step.
    report: Report,
}

impl GroupSolver {
    pub(super) fn solve(&mut self, group: &PartitionGroup, task: &Task, threads: Threads) {
        let partitions = &task.plan.partitions[group.partitions.clone()];
        if self.regions.len() < partitions.len() {
            // Each region of a finer cut needs less memory than the old ones hold.
            self.regions.clear();
            self.regions.resize_with(partitions.len(), PartitionSolver::default);
        }
        let (regions, impacts) = (&mut self.regions[..partitions.len()], &mut self.impacts);
        threads.each(regions, |index, region| region.load(&partitions[index], task));
        impacts.begin_step(regions);
        match regions.len() {
            1 => solve_alone(regions, impacts, group, task),
            _ => solve_with_border(regions, impacts, group, task, threads),
        }
        impacts.finish_step(task, &mut self.report);
        regions.iter_mut().for_each(|region| self.report.append(&mut region.report));
    }

    pub(super) fn hand_over(&mut self, report: &mut Report) {
        report.append(&mut self.report);
    }
}

fn solve_alone(only: &mut [PartitionSolver], impacts: &mut Impacts, group: &PartitionGroup, task: &Task) {
    only[0].warm_start_mechanisms(&task.step);
    for substep in 0..task.step.substeps {
        only[0].bodies.accelerate(substep);
        if impacts.are_possible() {
            impacts.resolve(substep, only, group.partitions.start, task);
        }
        only[0].solve_and_move(&task.step);
    }
    only[0].finish(&task.plan.partitions[group.partitions.start], task);
}

/// The last of the `regions` is the border.
fn solve_with_border(
    regions: &mut [PartitionSolver],
    impacts: &mut Impacts,
    group: &PartitionGroup,
    task: &Task,
    threads: Threads,
) {
    let (step, partitions) = (&task.step, &task.plan.partitions[group.partitions.clone()]);
    let (inner, border) = with_border(regions);
    for (region, partition) in inner.iter().zip(partitions) {
        border.bodies.add_warm_start_of(&region.bodies, &partition.shared);
    }
    for (region, partition) in
        inner.iter_mut().zip(partitions).filter(|(_, partition)| !partition.mechanisms.is_empty())
    {
        region.bodies.take_from_border(&border.bodies, &partition.shared);
        region.warm_start_mechanisms(step);
        region.bodies.give_to_border(&mut border.bodies, &partition.shared);
    }
    border.warm_start_mechanisms(step);
    for substep in 0..step.substeps {
        // Impacts cross regions, so with them every region has to be accelerated first.
        let has_impacts = impacts.are_possible();
        if has_impacts {
            regions.iter_mut().for_each(|region| region.bodies.accelerate(substep));
            impacts.resolve(substep, regions, group.partitions.start, task);
        }
        let accelerate = |region: &mut PartitionSolver| {
            if !has_impacts {
                region.bodies.accelerate(substep);
            }
        };
        let (inner, border) = with_border(regions);
        accelerate(border);
        border.solve(step);
        // Each sweep starts where the last ended, while that is still in cache.
        let direction = if substep % 2 == 0 { Direction::Backwards } else { Direction::Forwards };
        threads.each_going(direction, inner, |index, region| {
            accelerate(region);
            region.bodies.take_from_border(&border.bodies, &partitions[index].shared);
            region.solve_and_move(step);
        });
        // This moves the border's guests. Its other bodies are then overwritten.
        border.bodies.integrate(step.h);
        for (region, partition) in inner.iter().zip(partitions) {
            region.bodies.give_to_border(&mut border.bodies, &partition.shared);
        }
        border.run(Pass::Relax, step);
    }
    let (inner, border) = with_border(regions);
    border.finish(&partitions[inner.len()], task);
    threads.each_going(Direction::Backwards, inner, |index, region| {
        region.bodies.take_from_border(&border.bodies, &partitions[index].shared);
        region.finish(&partitions[index], task);
    });
}

fn with_border(regions: &mut [PartitionSolver]) -> (&mut [PartitionSolver], &mut PartitionSolver) {
    let (border, inner) = regions.split_last_mut().expect("a group has a cell");
    (inner, border)
}
