//! Chooses the patches of a step: where ordinary joints would give way visibly, as far as a
//! fixed allowance of work goes. It reads only the world, so it keeps nothing between steps.

use std::ops::Range;

use super::flood::Flood;
use super::need::{is_needed, is_strained};
use crate::dynamics::Dynamics;
use crate::solver::islands::Islands;
use crate::solver::sheet::EdgeId;
use crate::solver::step::Step;

/// The joints that the search may look at in one island.
const EFFORT: u32 = 1200;
/// The work allowed in one step, in the units of [`Flood::work`].
const ALLOWANCE: usize = 3200;

#[derive(Default)]
pub(in crate::solver) struct Selection {
    edges: Vec<EdgeId>,
    /// Each has its edges, and the mass of its island.
    patches: Vec<(Range<usize>, f32)>,
    /// At each island's root.
    masses: Vec<f32>,
    flood: Flood,
    /// At each island's root, the joints that have been looked at.
    efforts: Vec<u32>,
    work: usize,
}

impl Selection {
    /// Marks the edges that it chooses.
    pub(in crate::solver) fn choose(&mut self, islands: &mut Islands, world: &Dynamics) {
        self.edges.clear();
        self.patches.clear();
        self.work = 0;
        if !islands.edges.sheets().iter().any(|sheet| sheet.has_firm_links) {
            return;
        }
        self.flood.forget(world);
        self.efforts.resize(world.bodies.motions.len(), 0);
        self.masses.resize(world.bodies.motions.len(), 0.0);
        for &body in islands.forest.members() {
            (self.efforts[body as usize], self.masses[body as usize]) = (0, 0.0);
            self.masses[islands.forest.root_of(body) as usize] +=
                1.0 / world.bodies.motions[body as usize].inverse_mass;
        }
        let step = Step::new(world, world.settings.substeps);
        for sheet in 0..islands.edges.sheets().len() {
            if islands.edges.sheets()[sheet].has_firm_links {
                self.relieve_links(sheet, islands, &step);
            }
        }
    }

    pub(in crate::solver) fn len(&self) -> usize {
        self.patches.len()
    }

    pub(in crate::solver) fn patch(&self, index: usize) -> &[EdgeId] {
        &self.edges[self.patches[index].0.clone()]
    }

    pub(in crate::solver) fn island_mass(&self, patch: usize) -> f32 {
        self.patches[patch].1
    }

    /// Looks for patches around the strained links of one sheet.
    fn relieve_links(&mut self, sheet: usize, islands: &mut Islands, step: &Step) {
        for place in 0..islands.edges.sheets()[sheet].edges.len() as u32 {
            let edge = islands.edges[EdgeId { sheet: sheet as u32, place }];
            let body = edge.bodies[usize::from(!islands.forest.has(edge.bodies[0]))];
            if !edge.is_direct && self.may_grow(body, islands) && is_strained(&edge, step) {
                self.grow(body, islands, step);
            }
        }
    }

    #[inline]
    fn may_grow(&self, body: u32, islands: &Islands) -> bool {
        self.work < ALLOWANCE
            && self.efforts[islands.forest.root_of(body) as usize] < EFFORT
            && !self.flood.has_reached(body)
    }

    fn grow(&mut self, seed: u32, islands: &mut Islands, step: &Step) {
        let is_whole = self.flood.run(seed, islands, step);
        self.efforts[islands.forest.root_of(seed) as usize] += self.flood.effort();
        if is_whole && self.spend_on_flood(islands, step) {
            let start = self.edges.len();
            self.edges.extend(self.flood.edges());
            self.patches.push((start..self.edges.len(), self.masses[islands.forest.root_of(seed) as usize]));
        } else {
            self.flood.edges().iter().for_each(|&edge| islands.edges[edge].is_direct = false);
        }
    }

    /// Takes the latest flood's work from the allowance, if it is needed and can be afforded.
    fn spend_on_flood(&mut self, islands: &Islands, step: &Step) -> bool {
        if !is_needed(self.flood.edges().iter().map(|&edge| &islands.edges[edge]), step) {
            return false;
        }
        let work = self.work + self.flood.work(islands);
        self.work = if work <= ALLOWANCE { work } else { self.work };
        work <= ALLOWANCE
    }
}
