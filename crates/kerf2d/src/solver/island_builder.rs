//! Union-find over the bodies that the solver moves, its *members*. Each set is an island.

use crate::state::SubstepNeed;
use crate::store::BitSet;

const NONE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct IslandBuilder {
    members: Vec<u32>,
    /// The same. Other threads ask this, and so do not take `parents` from the cache of the one that writes it.
    member_set: BitSet,
    /// A root is its tree's lowest body. `NONE` for all but members.
    parents: Vec<u32>,
    /// At a root, after [`Self::flatten`]: the number of bodies and constraints in the island.
    weights: Vec<u32>,
    /// At a root, after [`Self::flatten`]: the most that any body of the island needs.
    needs: Vec<SubstepNeed>,
}

impl IslandBuilder {
    /// Makes room for so many bodies. Each `awake` one is then to be added or left out.
    pub(super) fn reset(&mut self, bodies: usize, awake: &BitSet) {
        self.member_set.clone_from(awake);
        self.members.drain(..).for_each(|body| self.parents[body as usize] = NONE);
        self.parents.resize(bodies, NONE);
        self.weights.resize(bodies, 0);
        self.needs.resize(bodies, SubstepNeed::default());
    }

    /// Bodies are added in ascending order.
    #[inline]
    pub(super) fn add(&mut self, body: u32, need: SubstepNeed) {
        self.needs[body as usize] = need;
        (self.parents[body as usize], self.weights[body as usize]) = (body, 1);
        self.members.push(body);
    }

    /// For an awake body that the solver does not move.
    pub(super) fn leave_out(&mut self, body: u32) {
        self.member_set.remove(body);
    }

    #[inline]
    pub(super) fn unite(&mut self, [a, b]: [u32; 2], weight: u32) {
        self.weights[b as usize] += weight;
        if self.parents[a as usize] != self.parents[b as usize] {
            let (root_a, root_b) = (self.find_root(a), self.find_root(b));
            let root = root_a.min(root_b);
            [root_a, root_b, a, b].into_iter().for_each(|body| self.parents[body as usize] = root);
        }
    }

    /// Makes one tree of the member `first` and those among `bodies`, which are all still alone.
    #[inline]
    pub(super) fn unite_all(&mut self, first: u32, bodies: &[u32], weight: u32) {
        // A member's parent is itself, and that of any other body is the greatest number.
        let root = bodies.iter().fold(first, |root, &body| root.min(self.parents[body as usize]));
        for &body in bodies.iter().chain([&first]) {
            let parent = &mut self.parents[body as usize];
            *parent = if *parent == NONE { NONE } else { root };
        }
        self.weights[root as usize] += weight;
    }

    /// A parent is always lower than its child, so one ascending pass puts every member under its root.
    pub(super) fn flatten(&mut self) {
        for &body in &self.members {
            let root = self.parents[self.parents[body as usize] as usize];
            if root != body {
                self.parents[body as usize] = root;
                self.weights[root as usize] += self.weights[body as usize];
                self.needs[root as usize] = self.needs[root as usize].max(self.needs[body as usize]);
            }
        }
    }

    pub(super) fn members(&self) -> &[u32] {
        &self.members
    }

    #[inline]
    pub(super) fn has(&self, body: u32) -> bool {
        self.member_set.contains(body)
    }

    /// The lowest body of a member's island. Any other body stands for itself.
    #[inline]
    pub(super) fn root_of(&self, body: u32) -> u32 {
        self.parents.get(body as usize).copied().filter(|&root| root != NONE).unwrap_or(body)
    }

    pub(super) fn weight(&self, root: u32) -> usize {
        self.weights[root as usize] as usize
    }

    pub(super) fn need(&self, root: u32) -> SubstepNeed {
        self.needs[root as usize]
    }

    pub(super) fn raise_need(&mut self, root: u32, need: SubstepNeed) {
        self.needs[root as usize] = self.needs[root as usize].max(need);
    }

    #[inline]
    fn find_root(&mut self, mut body: u32) -> u32 {
        loop {
            let parent = self.parents[body as usize];
            let grandparent = self.parents[parent as usize];
            if parent == grandparent {
                return parent;
            }
            self.parents[body as usize] = grandparent;
            body = grandparent;
        }
    }
}
