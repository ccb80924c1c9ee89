//! Takes one group of cells through the step.
//!
//! The border works on its own copies of the bodies that it shares, and takes turns with the other
//! regions. So no two threads ever see one body, and they meet only once in a substep.

use super::batches::Pass;
use super::impacts::Impacts;
use super::plan::Group;
use super::region::{Region, Task};
use super::step::Report;
use crate::store::{Direction, Threads};

#[derive(Default)]
pub(super) struct Workspace {
    regions: Vec<Region>,
    impacts: Impacts,
    /// Of all the groups that it has solved in this step.
    report: Report,
}

impl Workspace {
    pub(super) fn solve(&mut self, group: &Group, task: &Task, threads: Threads) {
        let cells = &task.plan.cells[group.cells.clone()];
        if self.regions.len() < cells.len() {
            // Each region of a finer cut needs less memory than the old ones hold.
            self.regions.clear();
            self.regions.resize_with(cells.len(), Region::default);
        }
        let (regions, impacts) = (&mut self.regions[..cells.len()], &mut self.impacts);
        threads.each(regions, |index, region| region.load(&cells[index], task));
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

fn solve_alone(only: &mut [Region], impacts: &mut Impacts, group: &Group, task: &Task) {
    only[0].warm_start_mechanisms(&task.step);
    for substep in 0..task.step.substeps {
        only[0].bodies.accelerate(substep);
        if impacts.are_possible() {
            impacts.resolve(substep, only, group.cells.start, task);
        }
        only[0].solve_and_move(&task.step);
    }
    only[0].finish(&task.plan.cells[group.cells.start], task);
}

/// The last of the `regions` is the border.
fn solve_with_border(
    regions: &mut [Region],
    impacts: &mut Impacts,
    group: &Group,
    task: &Task,
    threads: Threads,
) {
    let (step, cells) = (&task.step, &task.plan.cells[group.cells.clone()]);
    let (inner, border) = with_border(regions);
    for (region, cell) in inner.iter().zip(cells) {
        border.bodies.add_warm_start_of(&region.bodies, &cell.shared);
    }
    for (region, cell) in inner.iter_mut().zip(cells).filter(|(_, cell)| !cell.mechanisms.is_empty()) {
        region.bodies.take_from_border(&border.bodies, &cell.shared);
        region.warm_start_mechanisms(step);
        region.bodies.give_to_border(&mut border.bodies, &cell.shared);
    }
    border.warm_start_mechanisms(step);
    for substep in 0..step.substeps {
        // Impacts cross regions, so with them every region has to be accelerated first.
        let has_impacts = impacts.are_possible();
        if has_impacts {
            regions.iter_mut().for_each(|region| region.bodies.accelerate(substep));
            impacts.resolve(substep, regions, group.cells.start, task);
        }
        let accelerate = |region: &mut Region| {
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
            region.bodies.take_from_border(&border.bodies, &cells[index].shared);
            region.solve_and_move(step);
        });
        // This moves the border's guests. Its other bodies are then overwritten.
        border.bodies.integrate(step.h);
        for (region, cell) in inner.iter().zip(cells) {
            region.bodies.give_to_border(&mut border.bodies, &cell.shared);
        }
        border.run(Pass::Relax, step);
    }
    let (inner, border) = with_border(regions);
    border.finish(&cells[inner.len()], task);
    threads.each_going(Direction::Backwards, inner, |index, region| {
        region.bodies.take_from_border(&border.bodies, &cells[index].shared);
        region.finish(&cells[index], task);
    });
}

fn with_border(regions: &mut [Region]) -> (&mut [Region], &mut Region) {
    let (border, inner) = regions.split_last_mut().expect("a group has a cell");
    (inner, border)
}
