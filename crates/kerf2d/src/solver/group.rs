//! Takes one group of cells through the step.
//!
//! The border works on its own copies of the bodies that it shares, and takes turns with the other
//! regions. So no two threads ever see one body, and they meet only once in a substep.

use super::batches::Pass;
use super::plan::Cell;
use super::region::{Region, Task};
use super::step::Report;
use crate::store::{Direction, Threads};

#[derive(Default)]
pub(super) struct Workspace {
    regions: Vec<Region>,
}

impl Workspace {
    pub(super) fn solve(&mut self, cells: &[Cell], task: &Task, threads: Threads) {
        if self.regions.len() < cells.len() {
            // Each region of a finer cut needs less memory than the old ones hold.
            self.regions.clear();
            self.regions.resize_with(cells.len(), Region::default);
        }
        let regions = &mut self.regions[..cells.len()];
        threads.each(regions, |index, region| region.load(&cells[index], task));
        match regions {
            [only] => solve_alone(only, &cells[0], task),
            [inner @ .., border] => solve_with_border(inner, border, cells, task, threads),
            [] => {}
        }
    }

    pub(super) fn hand_over(&mut self, report: &mut Report) {
        self.regions.iter_mut().for_each(|region| report.append(&mut region.report));
    }
}

fn solve_alone(region: &mut Region, cell: &Cell, task: &Task) {
    let step = &task.step;
    for substep in 0..step.substeps {
        region.bodies.accelerate(substep);
        region.solve_and_move(step);
    }
    region.finish(cell, task);
}

fn solve_with_border(
    inner: &mut [Region],
    border: &mut Region,
    cells: &[Cell],
    task: &Task,
    threads: Threads,
) {
    let step = &task.step;
    for (region, cell) in inner.iter().zip(cells) {
        border.bodies.add_warm_start_of(&region.bodies, &cell.shared);
    }
    for substep in 0..step.substeps {
        border.bodies.accelerate(substep);
        border.run(Pass::Solve, step);
        // Each sweep starts where the last ended, while that is still in cache.
        let direction = if substep % 2 == 0 { Direction::Backwards } else { Direction::Forwards };
        threads.each_going(direction, inner, |index, region| {
            region.bodies.accelerate(substep);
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
    border.finish(&cells[inner.len()], task);
    threads.each_going(Direction::Backwards, inner, |index, region| {
        region.bodies.take_from_border(&border.bodies, &cells[index].shared);
        region.finish(&cells[index], task);
    });
}
