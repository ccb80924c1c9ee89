//! Gathers the constraints that a load passes through, from one body outwards.

use std::ops::Range;

use crate::dynamics::{Dynamics, Neighbour};
use crate::solver::islands::Islands;
use crate::solver::sheet::EdgeId;
use crate::solver::step::Step;
use crate::store::BitSet;

const MOST_CONTACTS: usize = 64;
const MOST_LINKS: usize = 1000;
/// Joints that close a loop make the system wide. A net has thousands.
const MOST_LOOPS: usize = 24;
/// The most pairs, or joints, of one body in a patch.
const MOST_TIES: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spread {
    /// Along rigid links, and from light body to light body through contacts.
    Everywhere,
    /// Along rigid links only. It still takes the contacts of light bodies with heavy and fixed ones.
    AlongLinks,
}

#[derive(Default)]
pub(super) struct Flood {
    /// For each spread, the bodies of this step's floods.
    reached: [BitSet; 2],
    /// For each body of the latest flood, its place in `bodies`. Other entries mean nothing.
    places: Vec<u32>,
    bodies: Vec<u32>,
    edges: Vec<EdgeId>,
    ties: Vec<Neighbour>,
    first_edges: Vec<(u32, usize)>,
    contacts: usize,
    loops: usize,
    effort: u32,
}

impl Flood {
    pub(super) fn forget(&mut self, world: &Dynamics) {
        self.reached.iter_mut().for_each(BitSet::clear);
        self.places.resize(world.bodies.motions.len(), 0);
    }

    #[inline]
    pub(super) fn has_reached(&self, body: u32, spread: Spread) -> bool {
        self.reached[spread as usize].contains(body)
    }

    /// Marks the edges that it takes as direct. Bodies with an inverse mass from `light` on are light.
    /// Returns whether it came to an end within its limits.
    pub(super) fn run(
        &mut self,
        seed: u32,
        spread: Spread,
        light: f32,
        islands: &mut Islands,
        step: &Step,
    ) -> bool {
        self.bodies.clear();
        self.edges.clear();
        (self.contacts, self.loops, self.effort) = (0, 0, 0);
        self.reach(seed, spread);
        let (mut next, mut is_whole) = (0, true);
        while is_whole && let Some(&body) = self.bodies.get(next) {
            let is_light = step.world.bodies.motions[body as usize].inverse_mass >= light;
            is_whole = self.follow_joints(body, spread, islands, step)
                && (!is_light || self.follow_contacts(body, spread, light, islands, step));
            next += 1;
        }
        // From the rim inwards, which keeps the matrix narrow.
        self.edges.reverse();
        is_whole
    }

    pub(super) fn edges(&self) -> &[EdgeId] {
        &self.edges
    }

    /// How many ties it looked at.
    pub(super) fn effort(&self) -> u32 {
        self.effort
    }

    /// What solving these edges costs, where one link of a chain costs 3.
    pub(super) fn work(&mut self, islands: &Islands) -> usize {
        self.first_edges.clear();
        let mut work = 0;
        for (place, &edge) in self.edges.iter().enumerate() {
            let mut first = place;
            for &body in islands.edges[edge].bodies.iter().filter(|&&body| islands.forest.has(body)) {
                match self.first_edges.iter().rfind(|seen| seen.0 == body) {
                    Some(seen) => first = first.min(seen.1),
                    None => self.first_edges.push((body, place)),
                }
            }
            // Contacts come and go within a step, which takes more moves.
            let moves = if islands.edges[edge].kind.is_contact() { 3 } else { 1 };
            work += moves * (3 + (place - first).pow(2) / 16);
        }
        work
    }

    /// Returns whether the body is one that this flood may have: an earlier one has judged the rest.
    fn reach(&mut self, body: u32, spread: Spread) -> bool {
        if self.reached[spread as usize].insert(body) {
            self.places[body as usize] = self.bodies.len() as u32;
            self.bodies.push(body);
        }
        self.bodies.get(self.places[body as usize] as usize) == Some(&body)
    }

    /// Sorts a body's ties, since their own order must not reach the simulation.
    fn list(&mut self, ties: &[Neighbour]) -> Option<Range<usize>> {
        self.effort += ties.len().min(MOST_TIES) as u32;
        self.ties.clear();
        self.ties.extend(ties.get(..=MOST_TIES).is_none().then_some(ties)?);
        self.ties.sort_unstable_by_key(|neighbour| neighbour.tie);
        Some(0..ties.len())
    }

    fn follow_joints(&mut self, body: u32, spread: Spread, islands: &mut Islands, step: &Step) -> bool {
        let joints = &step.world.joints;
        let Some(ties) = self.list(joints.neighbours.of(body)) else { return false };
        ties.into_iter().all(|at| {
            let Neighbour { body: other, tie } = self.ties[at];
            if !joints.linkages[tie as usize].links.iter().any(|link| step.is_rigid(link)) {
                return true;
            }
            let (before, known) = (self.edges.len(), self.bodies.len());
            for index in islands.edges.of_joint(tie) {
                let edge = &mut islands.edges[index];
                if step.is_exact(step.link_of(edge)) && !std::mem::replace(&mut edge.is_direct, true) {
                    self.edges.push(index);
                }
            }
            if self.edges.len() == before || !islands.forest.has(other) {
                return true;
            }
            let is_ours = self.reach(other, spread);
            self.loops += usize::from(self.bodies.len() == known);
            is_ours && self.loops <= MOST_LOOPS && self.edges.len() - self.contacts <= MOST_LINKS
        })
    }

    fn follow_contacts(
        &mut self,
        body: u32,
        spread: Spread,
        light: f32,
        islands: &mut Islands,
        step: &Step,
    ) -> bool {
        let pairs = &step.world.pairs;
        // Links are worth solving even where their contacts are too many.
        let may_stop = spread == Spread::AlongLinks;
        let Some(ties) = self.list(pairs.neighbours.of(body)) else { return may_stop };
        ties.into_iter().all(|at| {
            let Neighbour { body: other, tie } = self.ties[at];
            let is_light = step.world.bodies.motions[other as usize].inverse_mass >= light;
            if !pairs.pairs[tie as usize].has_contacts() || is_light && may_stop {
                return true;
            }
            let (before, edges) = (self.edges.len(), islands.edges.of_pair(tie));
            if self.contacts + edges.len() > MOST_CONTACTS {
                return may_stop;
            }
            let unclaimed =
                edges.filter(|&index| !std::mem::replace(&mut islands.edges[index].is_direct, true));
            self.edges.extend(unclaimed);
            self.contacts += self.edges.len() - before;
            self.edges.len() == before || !is_light || !islands.forest.has(other) || self.reach(other, spread)
        })
    }
}
