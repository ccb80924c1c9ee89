//! Chooses the patches of a step: where ordinary constraints would give way visibly, as far as a
//! fixed allowance of work goes. It reads only the world, so it keeps nothing between steps.

use std::ops::Range;

use super::flood::{Flood, Spread};
use super::need::{Need, is_strained};
use crate::dynamics::Dynamics;
use crate::math::{max, min};
use crate::solver::islands::Islands;
use crate::solver::sheet::EdgeId;
use crate::solver::step::Step;

/// A body is light if its island has one this many times heavier.
const LIGHT: f32 = 5.0;
/// An island of more bodies and constraints than this is a heap. All of it gives a little anyway, so
/// its contacts get only small patches, where they would sink by several times the usual limit.
const HEAP: usize = 200;
const NEED_IN_A_HEAP: f32 = 4.0;
const WORK_IN_A_HEAP: usize = 200;
/// The constraints that the search may look at in one island.
const EFFORT: u32 = 600;
/// The work allowed in one step, in the units of [`Flood::work`].
const ALLOWANCE: usize = 3200;

#[derive(Default)]
pub(in crate::solver) struct Selection {
    edges: Vec<EdgeId>,
    patches: Vec<Range<usize>>,
    flood: Flood,
    /// At each island's root.
    notes: Vec<IslandNotes>,
    work: usize,
}

#[derive(Clone, Copy, Default)]
struct IslandNotes {
    /// The inverse mass of its heaviest body.
    heaviest: f32,
    effort: u32,
    /// What its contacts have been given.
    work: usize,
}

impl Selection {
    /// Marks the edges that it chooses.
    pub(in crate::solver) fn choose(&mut self, islands: &mut Islands, world: &Dynamics) {
        self.edges.clear();
        self.patches.clear();
        self.work = 0;
        let [least, most] =
            islands.massive.iter().fold([f32::MAX, 0.0], |[a, b], &(_, x)| [min(a, x), max(b, x)]);
        let has_light = most >= LIGHT * least;
        if !has_light && !islands.edges.sheets().iter().any(|sheet| sheet.has_firm_links) {
            return;
        }
        self.flood.forget(world);
        self.weigh_islands(islands, world);
        let step = Step::new(world);
        for member in (0..islands.massive.len()).filter(|_| has_light) {
            let (body, inverse_mass) = islands.massive[member];
            if inverse_mass >= LIGHT * self.notes_of(body, islands).heaviest {
                self.grow(body, Spread::Everywhere, islands, &step);
            }
        }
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
        &self.edges[self.patches[index].clone()]
    }

    fn weigh_islands(&mut self, islands: &Islands, world: &Dynamics) {
        self.notes.resize(world.bodies.motions.len(), IslandNotes::default());
        for &body in islands.forest.members().iter().filter(|&&body| islands.forest.root_of(body) == body) {
            self.notes[body as usize] = IslandNotes { heaviest: f32::MAX, effort: 0, work: 0 };
        }
        for &(body, inverse_mass) in &islands.massive {
            let notes = self.notes_of(body, islands);
            notes.heaviest = min(notes.heaviest, inverse_mass);
        }
    }

    /// Looks for patches around the strained links of one sheet.
    fn relieve_links(&mut self, sheet: usize, islands: &mut Islands, step: &Step) {
        for place in 0..islands.edges.sheets()[sheet].edges.len() as u32 {
            let edge = islands.edges[EdgeId { sheet: sheet as u32, place }];
            let body = edge.bodies[usize::from(!islands.forest.has(edge.bodies[0]))];
            if !edge.is_direct && self.may_grow(body, Spread::AlongLinks, islands) && is_strained(&edge, step)
            {
                self.grow(body, Spread::AlongLinks, islands, step);
            }
        }
    }

    fn notes_of(&mut self, member: u32, islands: &Islands) -> &mut IslandNotes {
        &mut self.notes[islands.forest.root_of(member) as usize]
    }

    #[inline]
    fn may_grow(&mut self, body: u32, spread: Spread, islands: &Islands) -> bool {
        // Links have an effort of their own, so that a heap of grit does not use up that of a crane.
        let most = if spread == Spread::AlongLinks { 2 * EFFORT } else { EFFORT };
        self.work < ALLOWANCE
            && self.notes_of(body, islands).effort < most
            && !self.flood.has_reached(body, spread)
    }

    fn grow(&mut self, seed: u32, spread: Spread, islands: &mut Islands, step: &Step) {
        if !self.may_grow(seed, spread, islands) {
            return;
        }
        let light = LIGHT * self.notes_of(seed, islands).heaviest;
        let is_whole = self.flood.run(seed, spread, light, islands, step);
        self.notes_of(seed, islands).effort += self.flood.effort();
        if is_whole && self.spend_on_flood(seed, light, islands, step) {
            let start = self.edges.len();
            self.edges.extend(self.flood.edges());
            self.patches.push(start..self.edges.len());
        } else {
            self.flood.edges().iter().for_each(|&edge| islands.edges[edge].is_direct = false);
        }
    }

    /// Takes the latest flood's work from the allowance, if it is needed and can be afforded.
    fn spend_on_flood(&mut self, seed: u32, light: f32, islands: &Islands, step: &Step) -> bool {
        let need = Need::of(self.flood.edges().iter().map(|&edge| &islands.edges[edge]), light, step);
        let is_heap = islands.forest.weight(islands.forest.root_of(seed)) > HEAP;
        let is_for_links = need.of_links > 1.0;
        if !is_for_links && need.of_contacts <= if is_heap { NEED_IN_A_HEAP } else { 1.0 } {
            return false;
        }
        let (work, spent) = (self.flood.work(islands), self.work);
        let notes = self.notes_of(seed, islands);
        if spent + work > ALLOWANCE || !is_for_links && is_heap && notes.work + work > WORK_IN_A_HEAP {
            return false;
        }
        notes.work += if is_for_links { 0 } else { work };
        self.work += work;
        true
    }
}
