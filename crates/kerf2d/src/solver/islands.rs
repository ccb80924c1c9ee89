//! Lists the constraints of the step, and finds the islands that they tie the awake bodies into.

use super::forest::Forest;
use super::sheet::Edges;
use crate::state::WorldState;
use crate::store::Threads;

#[derive(Default)]
pub(super) struct Islands {
    /// Of the awake dynamic bodies.
    pub forest: Forest,
    pub kinematic: Vec<u32>,
    pub edges: Edges,
}

impl Islands {
    pub(super) fn find(&mut self, world: &WorldState, threads: Threads) {
        self.list_bodies(world);
        self.edges.list(world, &self.forest, threads);
        self.unite_soft_bodies(world);
        for sheet in self.edges.sheets() {
            sheet.ties.iter().for_each(|tie| self.forest.unite(tie.members, tie.weight));
        }
        self.forest.flatten();
    }

    /// The members that are held by a moving kinematic body, and so must not sleep.
    pub(super) fn carried(&self) -> impl Iterator<Item = u32> {
        self.edges.sheets().iter().flat_map(|sheet| &sheet.carried).copied()
    }

    /// A soft body is one island, so that it sleeps and wakes whole, even if pins part its free nodes.
    fn unite_soft_bodies(&mut self, world: &WorldState) {
        for tissue in world.tissues.iter() {
            if self.forest.has(tissue.shell) {
                let springs = tissue.mesh.braces.len() + tissue.mesh.strands.len();
                self.forest.gather(tissue.shell, &tissue.nodes, springs as u32);
            }
        }
    }

    fn list_bodies(&mut self, world: &WorldState) {
        self.forest.reset(world.bodies.motions.len());
        self.kinematic.clear();
        for body in world.bodies.awake.iter() {
            let motion = &world.bodies.motions[body as usize];
            if motion.is_dynamic() {
                self.forest.add(body, motion.need);
            } else {
                self.kinematic.push(body);
            }
        }
    }
}
