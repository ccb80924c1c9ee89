//! Reading and changing one node of a soft body.

use std::fmt;

use glam::Vec2;

use super::{BodyRef, SoftBodyRef, World};
use crate::dynamics::{Dynamics, NodeId};
use crate::error::Result;

impl World {
    /// A node to read.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn node(&self, id: NodeId) -> Result<NodeRef<'_>> {
        Ok(NodeRef { dynamics: &self.dynamics, index: self.dynamics.bodies.resolve_node(id)? })
    }
}

/// A view of a node of a soft body, from [`World::node`] or [`SoftBodyRef::nodes`].
#[derive(Clone, Copy)]
pub struct NodeRef<'a> {
    pub(super) dynamics: &'a Dynamics,
    pub(super) index: u32,
}

impl<'a> NodeRef<'a> {
    /// Its handle.
    pub fn id(self) -> NodeId {
        NodeId(self.dynamics.bodies.slots.key(self.index))
    }

    /// The soft body that it now belongs to.
    pub fn soft_body(self) -> SoftBodyRef<'a> {
        SoftBodyRef::new(self.dynamics, self.dynamics.bodies.seat_of(self.index).0)
    }

    /// Where it is in the world.
    pub fn position(self) -> Vec2 {
        self.body().center()
    }

    /// Its position at `share` of the way through the latest step, from 0 to 1, for drawing between steps.
    pub fn interpolated_position(self, share: f32) -> Vec2 {
        self.body().interpolated_pose(share).position
    }

    /// Its rest coordinates: where its material lay in the shape that you gave. Map a texture by these.
    pub fn rest_position(self) -> Vec2 {
        self.soft_body().tissue.rests[self.dynamics.bodies.seat_of(self.index).1]
    }

    /// Its velocity.
    pub fn velocity(self) -> Vec2 {
        self.body().velocity()
    }

    /// Its share of the soft body's mass.
    pub fn mass(self) -> f32 {
        self.dynamics.bodies.node_mass(self.index)
    }

    /// Whether only you can move it.
    pub fn is_pinned(self) -> bool {
        !self.body().motion().is_dynamic()
    }

    fn body(self) -> BodyRef<'a> {
        BodyRef { dynamics: self.dynamics, index: self.index }
    }
}

impl fmt::Debug for NodeRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NodeRef")
            .field("id", &self.id())
            .field("position", &self.position())
            .finish_non_exhaustive()
    }
}
