//! Finds a mechanism by breadth-first search from one of its bodies.

use crate::solver::chunk::ConstraintId;
use crate::solver::constraint::{ConstraintRef, SolveMethod};
use crate::solver::island_builder::IslandBuilder;
use crate::solver::islands::Islands;
use crate::state::{Neighbour, WorldState};
use crate::store::BitSet;

/// The most joints that may close a loop. Each fills the matrix in, and a net has thousands.
const MAX_LOOPS: usize = 128;

#[derive(Default)]
pub(super) struct MechanismSearch {
    /// The bodies of this step's searches, and those that are known to be of one mechanism with them.
    reached: BitSet,
    /// For each body of the latest search, its place in `bodies`. Other entries mean nothing.
    places: Vec<u32>,
    pub bodies: Vec<u32>,
    pub constraints: Vec<ConstraintId>,
    neighbours: Vec<Neighbour>,
    loops: usize,
    /// Whether any search of this step has met too many loops.
    pub has_given_up: bool,
}

impl MechanismSearch {
    pub(super) fn forget(&mut self, world: &WorldState) {
        self.reached.clear();
        self.has_given_up = false;
        self.places.resize(world.bodies.motions.len(), 0);
    }

    /// Whether an undecided constraint is of a mechanism that has too many loops. Its other body is then
    /// known to be too.
    #[inline]
    pub(super) fn has_given_up_on(
        &mut self,
        constraint: &ConstraintRef,
        island_builder: &IslandBuilder,
    ) -> bool {
        let [a, b, _] = constraint.bodies;
        let (has_a, has_b) = (self.reached.contains(a), self.reached.contains(b));
        if has_a != has_b && island_builder.has(a) && island_builder.has(b) {
            self.reached.insert(if has_a { b } else { a });
        }
        has_a || has_b
    }

    /// Marks the constraints of the mechanism as direct, unless it has too many loops. Returns whether it
    /// did.
    pub(super) fn run(&mut self, seed: u32, islands: &mut Islands, world: &WorldState) -> bool {
        self.bodies.clear();
        self.constraints.clear();
        self.loops = 0;
        self.reach(seed);
        let mut next = 0;
        while let Some(&body) = self.bodies.get(next) {
            if !self.follow_joints(body, islands, world) {
                self.constraints
                    .iter()
                    .for_each(|&constraint| islands.constraints[constraint].method = SolveMethod::Undecided);
                self.has_given_up = true;
                return false;
            }
            next += 1;
        }
        true
    }

    /// Gives up on the mechanism now if it has too many loops, and otherwise changes nothing.
    pub(super) fn probe(&mut self, seed: u32, islands: &mut Islands, world: &WorldState) {
        if self.run(seed, islands, world) {
            self.constraints
                .iter()
                .for_each(|&constraint| islands.constraints[constraint].method = SolveMethod::Undecided);
            self.bodies.iter().for_each(|&body| self.reached.set(body, false));
        }
    }

    /// Returns whether the body is of this search. If not, an earlier one has given up on it.
    fn reach(&mut self, body: u32) -> bool {
        if self.reached.insert(body) {
            self.places[body as usize] = self.bodies.len() as u32;
            self.bodies.push(body);
        }
        self.bodies.get(self.places[body as usize] as usize) == Some(&body)
    }

    fn follow_joints(&mut self, body: u32, islands: &mut Islands, world: &WorldState) -> bool {
        self.neighbours.clear();
        self.neighbours.extend(world.joints.neighbours.of(body));
        // Their own order must not reach the simulation.
        self.neighbours.sort_unstable_by_key(|neighbour| neighbour.edge);
        (0..self.neighbours.len()).all(|place| {
            let Neighbour { body: other, edge } = self.neighbours[place];
            let (before, known) = (self.constraints.len(), self.bodies.len());
            for id in islands.constraints.of_joint(edge) {
                if islands.constraints[id].method == SolveMethod::Undecided {
                    islands.constraints[id].method = SolveMethod::Direct;
                    self.constraints.push(id);
                }
            }
            if self.constraints.len() == before || !islands.island_builder.has(other) {
                return true;
            }
            let is_ours = self.reach(other);
            self.loops += usize::from(self.bodies.len() == known);
            is_ours && self.loops <= MAX_LOOPS
        })
    }
}
