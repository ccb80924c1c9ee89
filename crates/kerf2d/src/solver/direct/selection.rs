//! Chooses the patches of a step: where ordinary constraints would give way visibly, as far as a
//! fixed allowance of work goes. It reads only the world, so it keeps nothing between steps.

use std::ops::Range;

use super::flood::{Flood, Spread};
use crate::dynamics::{Dynamics, Motion};
use crate::math::{max, min};
use crate::solver::edge::Edge;
use crate::solver::islands::Islands;
use crate::solver::step::Step;

/// A body is light if its island has one this many times heavier.
const LIGHT: f32 = 8.0;
/// From this ratio of masses on, a patch is made before there is any load, since one step would be too late.
const LOPSIDED: f32 = 24.0;
/// The share of their length by which links may stretch.
const STRETCH: f32 = 0.005;
/// The constraints that the search may look at in one island.
const EFFORT: u32 = 1200;
/// The work allowed in one step, in the units of [`Flood::work`].
const ALLOWANCE: usize = 4000;

#[derive(Default)]
pub(in crate::solver) struct Selection {
    /// Indices into the step's edges.
    edges: Vec<u32>,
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
}

impl Selection {
    /// Marks the edges that it chooses.
    pub(in crate::solver) fn choose(&mut self, islands: &mut Islands, world: &Dynamics) {
        self.edges.clear();
        self.patches.clear();
        self.work = 0;
        let [least, most] =
            islands.inverse_masses.iter().fold([f32::MAX, 0.0], |[a, b], &x| [min(a, x), max(b, x)]);
        let has_light = most >= LIGHT * least;
        if !has_light && !islands.has_firm_links {
            return;
        }
        let has_firm_links = islands.has_firm_links;
        self.flood.forget(world);
        self.weigh_islands(islands, world);
        let step = Step::new(world, &[], &[]);
        for member in (0..islands.members.len()).filter(|_| has_light) {
            let body = islands.members[member];
            if islands.inverse_masses[member] >= LIGHT * self.notes_of(body, islands).heaviest {
                self.grow(body, Spread::Everywhere, islands, &step);
            }
        }
        for index in islands.links.clone().filter(|_| has_firm_links) {
            let edge = islands.edges[index];
            let body = edge.bodies[usize::from(islands.root_of(edge.bodies[0]).is_none())];
            if !edge.is_direct
                && self.may_grow(body, Spread::AlongLinks, islands)
                && is_strained(&edge, &step)
            {
                self.grow(body, Spread::AlongLinks, islands, &step);
            }
        }
    }

    pub(in crate::solver) fn len(&self) -> usize {
        self.patches.len()
    }

    pub(in crate::solver) fn patch(&self, index: usize) -> &[u32] {
        &self.edges[self.patches[index].clone()]
    }

    fn weigh_islands(&mut self, islands: &Islands, world: &Dynamics) {
        self.notes.resize(world.bodies.motions.len(), IslandNotes::default());
        for (&body, &inverse_mass) in islands.members.iter().zip(&islands.inverse_masses) {
            // A root comes before the rest of its island.
            self.notes[body as usize] = IslandNotes { heaviest: inverse_mass, effort: 0 };
            let notes = self.notes_of(body, islands);
            notes.heaviest = min(notes.heaviest, inverse_mass);
        }
    }

    fn notes_of(&mut self, member: u32, islands: &Islands) -> &mut IslandNotes {
        &mut self.notes[islands.root_of(member).unwrap_or(member) as usize]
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
        let edges = self.flood.edges().iter().map(|&edge| &islands.edges[edge as usize]);
        let work =
            (is_whole && is_needed(edges, self.flood.light_bodies(), step)).then(|| self.flood.work(islands));
        match work.filter(|work| self.work + work <= ALLOWANCE) {
            Some(work) => {
                self.work += work;
                let start = self.edges.len();
                self.edges.extend(self.flood.edges());
                self.patches.push(start..self.edges.len());
            }
            None => {
                self.flood.edges().iter().for_each(|&edge| islands.edges[edge as usize].is_direct = false)
            }
        }
    }
}

fn ends_of<'a>(edge: &Edge, step: &Step<'a>) -> [&'a Motion; 2] {
    [0, 1].map(|end| &step.world.bodies.motions[edge.bodies[end] as usize])
}

/// How many times heavier one end is than the other, if both can move.
fn mass_ratio([a, b]: [&Motion; 2]) -> f32 {
    let least = min(a.inverse_mass, b.inverse_mass);
    if least > 0.0 { max(a.inverse_mass, b.inverse_mass) / least } else { 1.0 }
}

/// How far a rigid link would give under its latest load, and how far it may.
fn stretch_of(edge: &Edge, step: &Step) -> Option<(f32, f32)> {
    let (link, [a, b]) = (step.link_of(edge), ends_of(edge, step));
    (edge.kind.is_linear_link() && step.is_rigid(link)).then(|| {
        let impulse = (link.force[0].get().abs() + link.force[1].get().abs()) * step.h;
        let lighter = if a.inverse_mass > b.inverse_mass { a } else { b };
        let length = max(2.0 * lighter.outer_radius, link.upper);
        (step.rigid_link.sag(impulse * (a.inverse_mass + b.inverse_mass)), STRETCH * length)
    })
}

fn is_strained(link: &Edge, step: &Step) -> bool {
    stretch_of(link, step)
        .is_some_and(|(stretch, most)| stretch > most || mass_ratio(ends_of(link, step)) >= LOPSIDED)
}

fn is_needed<'a>(edges: impl Iterator<Item = &'a Edge>, light_bodies: usize, step: &Step) -> bool {
    /// Each light body in a stack gives as much as the first, but few stacks are deeper than this.
    const DEPTH: usize = 4;
    let (mut stretch, mut most_stretch, mut is_lopsided, mut sinking, mut count) = (0.0, 0.0, false, 0.0, 0);
    let mut links = 0;
    for edge in edges {
        let ends = ends_of(edge, step);
        count += 1;
        if edge.kind.is_contact() {
            let impulse = step.contact_of(edge).impulses.total_normal.get() / step.substeps as f32;
            let speed = impulse * (ends[0].inverse_mass + ends[1].inverse_mass);
            if mass_ratio(ends) > 1.0 {
                sinking = max(sinking, step.contact.sag(speed));
            }
            is_lopsided |= edge.is_watched && mass_ratio(ends) >= LOPSIDED;
        } else if let Some((own, most)) = stretch_of(edge, step) {
            (stretch, most_stretch, links) = (stretch + own, most_stretch + most, links + 1);
            is_lopsided |= links > 1 && mass_ratio(ends) >= LOPSIDED;
        }
    }
    let sinks = sinking * light_bodies.min(DEPTH) as f32 > 1.5 * step.world.tolerances.slop;
    count > 1 && (is_lopsided || sinks || stretch > most_stretch)
}
