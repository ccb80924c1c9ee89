//! The direct solver: solves a *patch* of joints all at once, where light links bear a far heavier load.
//!
//! Taken one at a time, a joint is only as stiff as its lighter body is heavy, so a load stretches its
//! chain. A patch's links are measured by the same kernels as all others, one to a batch, but their
//! impulses come from one linear system.
//!
//! Contacts are never part of it. Their normals are fixed for a step, so a stiff solve of a squeezed
//! shard turns small errors of geometry into energy.

mod envelope;
mod equation;
mod flood;
mod need;
mod row;
mod selection;
mod system;

pub(super) use row::{Role, Row};
pub(super) use selection::Selection;

use super::batches::{Batches, Pass, batches_for};
use super::bodies::SolverBodies;
use super::edge::{Edge, Kind};
use super::sheet::{EdgeId, Edges};
use super::step::{Report, Step};
use crate::math::lanes::LANES;
use system::System;

/// The patches of one region.
#[derive(Default)]
pub(super) struct Patches {
    /// One list for each kind.
    lists: Vec<Box<dyn Batches>>,
    /// Those past `len` are kept for their memory.
    patches: Vec<Patch>,
    len: usize,
    rows: Vec<Row>,
}

#[derive(Default)]
struct Patch {
    /// Each constraint's list, and its batch there.
    batches: Vec<(Kind, usize)>,
    system: System,
}

impl Patches {
    /// Each patch lists some of `all`, and has the mass of its island. `index_of` gives a movable body's index in the region.
    pub(super) fn load<'a>(
        &mut self,
        patches: impl ExactSizeIterator<Item = (&'a [EdgeId], f32)>,
        all: &Edges,
        bodies: &mut SolverBodies,
        step: &Step,
        index_of: impl Fn(u32) -> u32 + Copy,
    ) {
        self.len = patches.len();
        if self.len == 0 {
            return;
        } else if self.lists.is_empty() {
            self.lists.extend(Kind::ALL.map(|kind| batches_for(kind, step.level)));
        }
        self.patches.resize_with(self.patches.len().max(self.len), Patch::default);
        self.lists.iter_mut().for_each(|list| list.edges().clear());
        for (patch, (edges, island_mass)) in self.patches.iter_mut().zip(patches) {
            patch.batches.clear();
            patch.system.forget(island_mass, &step.world.tolerances);
            for &edge in edges {
                let edge = bodies.localise(all[edge], step, index_of);
                let list = self.lists[edge.kind as usize].edges();
                patch.batches.push((edge.kind, list.len() / LANES));
                list.push(edge);
                list.extend([edge.padding(bodies.nobody()); LANES - 1]);
            }
        }
        self.lists.iter_mut().for_each(|list| list.load(bodies, step));
    }

    pub(super) fn run(&mut self, pass: Pass, bodies: &mut SolverBodies, step: &Step) {
        if self.len == 0 || pass == Pass::Bounce {
            return;
        }
        for patch in &mut self.patches[..self.len] {
            self.rows.clear();
            for &(kind, batch) in &patch.batches {
                self.lists[kind as usize].describe(batch, pass, bodies, step, &mut self.rows);
            }
            adopt(&mut self.lists, &patch.batches, pass, patch.system.solve(&self.rows, bodies));
        }
    }

    pub(super) fn edges(&mut self) -> impl Iterator<Item = &Edge> {
        let lists = if self.len == 0 { &mut [] } else { &mut self.lists[..] };
        lists.iter_mut().flat_map(|list| list.edges().iter())
    }

    /// Follows each move of the bodies.
    pub(super) fn recall(&self, bodies: &mut SolverBodies) {
        self.patches[..self.len].iter().for_each(|patch| patch.system.recall(bodies));
    }

    pub(super) fn store(&mut self, bodies: &SolverBodies, step: &Step, report: &mut Report) {
        if self.len == 0 {
            return;
        }
        // A patch needs no warm start. And should its load be gone by the next step, the whole of
        // these impulses would fling the light bodies away.
        for patch in &mut self.patches[..self.len] {
            adopt(&mut self.lists, &patch.batches, Pass::Solve, patch.system.tamed(0.5 * step.push_speed));
        }
        for list in &mut self.lists {
            list.store(bodies, step, report);
            let links = list.edges().iter().filter(|edge| !edge.is_padding);
            links.for_each(|edge| need::remember_load(step.link_of(edge)));
        }
    }
}

fn adopt(lists: &mut [Box<dyn Batches>], batches: &[(Kind, usize)], pass: Pass, mut impulses: &[f32]) {
    for &(kind, batch) in batches {
        impulses = &impulses[lists[kind as usize].adopt(batch, pass, impulses)..];
    }
}
