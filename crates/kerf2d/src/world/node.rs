//! Reading and changing one node of a soft body.

use std::fmt;

use glam::Vec2;

use super::World;
use super::body::BodyRef;
use super::body_mut::BodyMut;
use crate::edit::{edit_velocity, fit_proxy_body, set_kind, wake_soft_body};
use crate::error::Result;
use crate::math::Pose;
use crate::state::{BodyKind, NodeId, WorldState};

impl World {
    /// A node to read.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn node(&self, id: NodeId) -> Result<NodeRef<'_>> {
        Ok(NodeRef { state: &self.state, index: self.state.bodies.resolve_node(id)? })
    }

    /// A node to change.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn node_mut(&mut self, id: NodeId) -> Result<NodeMut<'_>> {
        Ok(NodeMut { index: self.state.bodies.resolve_node(id)?, state: &mut self.state })
    }
}

/// A view of a node of a soft body, from [`World::node`] or
/// [`SoftBodyRef::nodes`](crate::SoftBodyRef::nodes).
#[derive(Clone, Copy)]
#[doc(alias = "particle", alias = "vertex")]
pub struct NodeRef<'a> {
    pub(super) state: &'a WorldState,
    pub(super) index: u32,
}

impl<'a> NodeRef<'a> {
    /// Its handle.
    pub fn id(self) -> NodeId {
        NodeId(self.state.bodies.slots.key(self.index))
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
        self.soft_body().soft.rests[self.state.bodies.seat_of(self.index).1]
    }

    /// Its velocity.
    pub fn velocity(self) -> Vec2 {
        self.body().velocity()
    }

    /// Its share of the soft body's mass.
    pub fn mass(self) -> f32 {
        self.state.bodies.node_mass(self.index)
    }

    /// Whether only you can move it.
    pub fn is_pinned(self) -> bool {
        !self.body().motion().is_dynamic()
    }

    fn body(self) -> BodyRef<'a> {
        BodyRef { state: self.state, index: self.index }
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

/// Changes a node, from [`World::node_mut`], and wakes its soft body. To drag it, give it a
/// [`Joint::drag`](crate::Joint::drag).
///
/// ```
/// # use kerf2d::{SoftBody, World, vec2};
/// let mut world = World::default();
/// let rope = world.add_soft_body(SoftBody::rope(&[vec2(0.0, 5.0), vec2(4.0, 5.0)], 0.25))?;
/// let end = world.soft_body(rope)?.nearest_node(vec2(0.0, 5.0)).id();
/// world.node_mut(end)?.set_pinned(true);
/// # Ok::<(), kerf2d::Error>(())
/// ```
///
/// # Errors
/// A number that is not finite or is out of range is refused, and nothing changes.
pub struct NodeMut<'a> {
    state: &'a mut WorldState,
    index: u32,
}

impl NodeMut<'_> {
    /// Reads it.
    pub fn as_ref(&self) -> NodeRef<'_> {
        NodeRef { state: self.state, index: self.index }
    }

    /// Stops it, and holds it against any load, or lets it go. Give a pinned node a velocity to move it.
    pub fn set_pinned(&mut self, is_pinned: bool) {
        if is_pinned != self.as_ref().is_pinned() {
            let slot = self.slot();
            wake_soft_body(self.state, slot);
            self.state.soft_bodies.data[slot as usize].springs_dirty = true;
            set_kind(self.state, self.index, if is_pinned { BodyKind::Kinematic } else { BodyKind::Dynamic });
            if is_pinned {
                edit_velocity(self.state, self.index, |motion| {
                    (motion.velocity, motion.spin) = Default::default()
                });
            }
        }
    }

    /// Puts it somewhere in the world, and leaves its neighbours to follow.
    pub fn set_position(&mut self, position: Vec2) -> Result<()> {
        self.edit(|body| body.set_pose(Pose { position, ..body.as_ref().pose() }))?;
        fit_proxy_body(self.state, self.slot());
        Ok(())
    }

    /// Changes its velocity.
    pub fn set_velocity(&mut self, velocity: Vec2) -> Result<()> {
        self.edit(|body| body.set_velocity(velocity))
    }

    /// Strikes it.
    pub fn apply_impulse(&mut self, impulse: Vec2) -> Result<()> {
        self.edit(|body| body.apply_impulse(impulse))
    }

    /// Pushes it through the next step.
    pub fn apply_force(&mut self, force: Vec2) -> Result<()> {
        self.edit(|body| body.apply_force(force))
    }

    fn edit(&mut self, edit: impl FnOnce(&mut BodyMut) -> Result<()>) -> Result<()> {
        edit(&mut BodyMut { state: self.state, index: self.index })?;
        wake_soft_body(self.state, self.slot());
        Ok(())
    }

    fn slot(&self) -> u32 {
        self.state.bodies.seat_of(self.index).0
    }
}

impl fmt::Debug for NodeMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_ref().fmt(f)
    }
}
