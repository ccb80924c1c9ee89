//! Lists the constraints of the step, and finds the islands that they connect the awake bodies into.

use super::chunk::Constraints;
use super::island_builder::IslandBuilder;
use crate::state::WorldState;
use crate::store::{Threads, prefetch_row};

#[derive(Default)]
pub(super) struct Islands {
    /// Of the awake dynamic bodies.
    pub island_builder: IslandBuilder,
    pub kinematic: Vec<u32>,
    pub constraints: Constraints,
}

impl Islands {
    pub(super) fn find(&mut self, world: &WorldState, threads: Threads) {
        self.list_bodies(world);
        self.constraints.list(world, &self.island_builder, threads);
        self.unite_soft_bodies(world);
        for chunk in self.constraints.chunks() {
            chunk.island_edges.iter().for_each(|edge| self.island_builder.unite(edge.members, edge.weight));
        }
        self.island_builder.flatten();
    }

    /// The members that are held by a moving kinematic body, and so must not sleep.
    pub(super) fn carried(&self) -> impl Iterator<Item = u32> {
        self.constraints.chunks().iter().flat_map(|chunk| &chunk.carried).copied()
    }

    /// A soft body is one island, so that it sleeps and wakes whole, even if pins part its free nodes.
    fn unite_soft_bodies(&mut self, world: &WorldState) {
        for soft in world.soft_bodies.iter() {
            if self.island_builder.has(soft.proxy_body) {
                let springs = soft.mesh.triangle_edges.len() + soft.mesh.strands.len();
                self.island_builder.unite_all(soft.proxy_body, &soft.nodes, springs as u32);
            }
        }
    }

    fn list_bodies(&mut self, world: &WorldState) {
        self.island_builder.reset(world.bodies.motions.len(), &world.bodies.awake);
        self.kinematic.clear();
        for body in world.bodies.awake.iter() {
            prefetch_row(&world.bodies.motions, body + 32);
            let motion = &world.bodies.motions[body as usize];
            if motion.is_dynamic() {
                self.island_builder.add(body, motion.need);
            } else {
                self.island_builder.leave_out(body);
                self.kinematic.push(body);
            }
        }
    }
}
