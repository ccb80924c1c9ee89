//! The direct solver: solves all the joints of a *mechanism* at once, as one sparse linear system.
//!
//! A mechanism is a set of dynamic bodies that joints connect. In a Gauss-Seidel pass a joint is only as stiff as
//! its lighter body is heavy. Here it is as stiff as the whole mechanism is heavy, whatever its levers.
//!
//! Contacts are never part of it. Their normals are fixed for a step, so a stiff solve of a squeezed
//! shard turns small errors of geometry into energy.

mod cholesky;
mod inertia;
mod law;
mod mechanism;
mod ordering;
mod row;
mod search;
mod selection;
mod strain;
mod system;

pub(super) use selection::Selection;

use super::batches::Pass;
use super::bodies::SolverBodies;
use super::chunk::{ConstraintId, Constraints};
use super::constraint::ConstraintRef;
use super::step::Step;
use crate::math::lanes::Quad;
use mechanism::{LoadScratch, Mechanism};

/// Those of one region.
#[derive(Default)]
pub(super) struct Mechanisms {
    /// Those past `len` are kept for their memory.
    all: Vec<Mechanism>,
    len: usize,
    scratch: LoadScratch,
}

impl Mechanisms {
    /// Each mechanism lists some of `constraints`. `index_of` gives a movable body's index in the region.
    pub(super) fn load<'a>(
        &mut self,
        mechanisms: impl ExactSizeIterator<Item = &'a [ConstraintId]>,
        constraints: &Constraints,
        bodies: &mut SolverBodies,
        step: &Step,
        index_of: impl Fn(u32) -> u32 + Copy,
    ) {
        self.len = mechanisms.len();
        self.all.resize_with(self.all.len().max(self.len), Mechanism::default);
        for (mechanism, ids) in self.all.iter_mut().zip(mechanisms) {
            mechanism.constraints.clear();
            mechanism
                .constraints
                .extend(ids.iter().map(|&id| bodies.localise(constraints[id], step, index_of)));
            mechanism.load(bodies, step, &mut self.scratch);
        }
    }

    pub(super) fn constraints(&self) -> impl Iterator<Item = &ConstraintRef> {
        self.all[..self.len].iter().flat_map(|mechanism| &mechanism.constraints)
    }

    /// Solves them ahead, so that the first pass of the contacts meets light bodies that are held. Their last
    /// impulses would not do for that: once a load is gone, they would fling those bodies away.
    pub(super) fn warm_start(&mut self, bodies: &mut SolverBodies, step: &Step) {
        self.all[..self.len].iter_mut().for_each(|mechanism| mechanism.solve(bodies, step));
    }

    pub(super) fn run(&mut self, pass: Pass, bodies: &mut SolverBodies, step: &Step) {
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

    /// What the joints would leave of these changes of velocity.
    pub(super) fn respond<'a>(&mut self, changes: &'a [Quad], scratch: &'a mut Vec<Quad>) -> &'a [Quad] {
        if self.len == 0 {
            return changes;
        }
        changes.clone_into(scratch);
        self.all[..self.len].iter_mut().for_each(|mechanism| mechanism.respond(scratch));
        scratch
    }

    /// Relaxes again those whose bodies kept less than the whole share of their contacts' impulses.
    pub(super) fn follow_unloading(&mut self, shares: &[Quad], bodies: &mut SolverBodies) {
        let unloaded =
            self.all[..self.len].iter_mut().filter(|mechanism| shares[mechanism.first_body()][0] < 1.0);
        unloaded.for_each(|mechanism| mechanism.relax_again(bodies));
    }

    pub(super) fn store(&self, step: &Step) {
        self.all[..self.len].iter().for_each(|mechanism| mechanism.store(step));
    }
}
