//! The direct solver: solves all the joints of a *mechanism* at once, as one sparse linear system.
//!
//! A mechanism is a set of dynamic bodies that joints connect. In a Gauss-Seidel pass, a joint's stiffness
//! scales with the mass of its lighter body. Here it scales with the mass of the whole mechanism, whatever
//! its moment arms.
//!
//! Contacts are never part of it. Their normals are fixed for a step, so a stiff solve of a squeezed
//! shard turns small errors of geometry into energy.

mod cholesky;
mod curve;
mod inertia;
mod mechanism;
mod ordering;
mod predicted_error;
mod row;
mod scale;
mod search;
mod selection;
mod system;

pub(super) use selection::MechanismSelection;

use super::bodies::SolverBodies;
use super::constraint::ConstraintRef;
use super::pass::Pass;
use super::step::StepContext;
use crate::math::lanes::Quad;
use mechanism::{LoadScratch, Mechanism};

/// The mechanisms of one partition.
#[derive(Default)]
pub(super) struct Mechanisms {
    /// Those past `len` are kept for their memory.
    all: Vec<Mechanism>,
    len: usize,
    scratch: LoadScratch,
}

impl Mechanisms {
    /// `index_of` gives a movable body's index in the partition.
    pub(super) fn load<'a>(
        &mut self,
        mechanisms: impl ExactSizeIterator<Item = &'a [ConstraintRef]>,
        bodies: &mut SolverBodies,
        step: &StepContext,
        index_of: impl Fn(u32) -> u32 + Copy,
    ) {
        self.len = mechanisms.len();
        self.all.resize_with(self.all.len().max(self.len), Mechanism::default);
        for (mechanism, constraints) in self.all.iter_mut().zip(mechanisms) {
            let localised = constraints.iter().map(|constraint| constraint.localised(index_of));
            mechanism.constraints.clear();
            mechanism.constraints.extend(localised);
            mechanism.constraints.iter_mut().for_each(|constraint| bodies.copy_fixed(constraint, step));
            mechanism.load(bodies, step, &mut self.scratch);
        }
    }

    pub(super) fn constraints(&self) -> impl Iterator<Item = &ConstraintRef> {
        self.all[..self.len].iter().flat_map(|mechanism| &mechanism.constraints)
    }

    /// Warm-starts by a solve, so that the first pass of the contacts finds light bodies held by their
    /// joints. The last step's impulses would not do: once a load is gone, they would fling those bodies
    /// away.
    pub(super) fn warm_start(&mut self, bodies: &mut SolverBodies, step: &StepContext) {
        self.all[..self.len].iter_mut().for_each(|mechanism| mechanism.solve(bodies, step));
    }

    pub(super) fn run(&mut self, pass: Pass, bodies: &mut SolverBodies, step: &StepContext) {
        for mechanism in &mut self.all[..self.len] {
            match pass {
                Pass::Solve => mechanism.solve(bodies, step),
                Pass::MeasureAndSolve => {
                    mechanism.place(bodies);
                    mechanism.solve(bodies, step);
                }
                Pass::Relax => mechanism.relax(bodies, step),
                Pass::Bounce => {}
            }
        }
    }

    /// Projects these changes of velocity onto the motion that the joints allow.
    pub(super) fn project_changes<'a>(
        &mut self,
        changes: &'a [Quad],
        scratch: &'a mut Vec<Quad>,
    ) -> &'a [Quad] {
        if self.len == 0 {
            return changes;
        }
        changes.clone_into(scratch);
        self.all[..self.len].iter_mut().for_each(|mechanism| mechanism.project_changes(scratch));
        scratch
    }

    /// Relaxes again those whose bodies kept less than the whole share of their contacts' impulses.
    pub(super) fn follow_unloading(&mut self, shares: &[Quad], bodies: &mut SolverBodies) {
        let unloaded =
            self.all[..self.len].iter_mut().filter(|mechanism| shares[mechanism.first_body()][0] < 1.0);
        unloaded.for_each(|mechanism| mechanism.relax_again(bodies));
    }

    pub(super) fn store(&self, step: &StepContext) {
        self.all[..self.len].iter().for_each(|mechanism| mechanism.store(step));
    }
}
