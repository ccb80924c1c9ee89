//! Gathers the joints that a load passes through, from one body outwards.

use std::ops::Range;

use crate::dynamics::{Dynamics, Neighbour};
use crate::solver::islands::Islands;
use crate::solver::sheet::EdgeId;
use crate::solver::step::Step;
use crate::store::BitSet;

const MOST_LINKS: usize = 1000;
/// Joints that close a loop make the system wide. A net has thousands.
const MOST_LOOPS: usize = 24;
/// The most joints of one body in a patch.
const MOST_TIES: usize = 48;

#[derive(Default)]
pub(super) struct Flood {
    /// The bodies of this step's floods.
    reached: BitSet,
    /// For each body of the latest flood, its place in `bodies`. Other entries mean nothing.
    places: Vec<u32>,
    bodies: Vec<u32>,
    edges: Vec<EdgeId>,
    ties: Vec<Neighbour>,
    first_edges: Vec<(u32, usize)>,
    loops: usize,
    effort: u32,
}

impl Flood {
    pub(super) fn forget(&mut self, world: &Dynamics) {
        self.reached.clear();
        self.places.resize(world.bodies.motions.len(), 0);
    }

    #[inline]
    pub(super) fn has_reached(&self, body: u32) -> bool {
        self.reached.contains(body)
    }

    /// Marks the edges that it takes as direct. Returns whether it came to an end within its limits.
    pub(super) fn run(&mut self, seed: u32, islands: &mut Islands, step: &Step) -> bool {
        self.bodies.clear();
        self.edges.clear();
        (self.loops, self.effort) = (0, 0);
        self.reach(seed);
        let (mut next, mut is_whole) = (0, true);
        while is_whole && let Some(&body) = self.bodies.get(next) {
            is_whole = self.follow_joints(body, islands, step);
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
            work += 3 + (place - first).pow(2) / 16;
        }
        work
    }

    /// Returns whether the body is one that this flood may have: an earlier one has judged the rest.
    fn reach(&mut self, body: u32) -> bool {
        if self.reached.insert(body) {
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

    fn follow_joints(&mut self, body: u32, islands: &mut Islands, step: &Step) -> bool {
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
            let is_ours = self.reach(other);
            self.loops += usize::from(self.bodies.len() == known);
            is_ours && self.loops <= MOST_LOOPS && self.edges.len() <= MOST_LINKS
        })
    }
}
