//! Changing a soft body.

use std::fmt;

use glam::Vec2;

use super::World;
use super::body_mut::BodyMut;
use super::soft_body::SoftBodyRef;
use crate::edit::{fit_proxy_body, set_user_data, wake_soft_body};
use crate::error::{Result, check_vector};
use crate::math::Pose;
use crate::soft::{check_pressure, check_tear_strain, check_yield_strain};
use crate::state::{SoftBodyData, SoftBodyId, WorldState};

impl World {
    /// A soft body to change.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn soft_body_mut(&mut self, id: SoftBodyId) -> Result<SoftBodyMut<'_>> {
        Ok(SoftBodyMut { slot: self.state.bodies.resolve_soft_body(id)?, state: &mut self.state })
    }
}

/// Changes a soft body, from [`World::soft_body_mut`]. A change to its motion or its material wakes it.
///
/// # Errors
/// A number that is not finite or is out of range is refused, and nothing changes.
pub struct SoftBodyMut<'a> {
    state: &'a mut WorldState,
    slot: u32,
}

impl SoftBodyMut<'_> {
    /// Reads it.
    pub fn as_ref(&self) -> SoftBodyRef<'_> {
        SoftBodyRef::new(self.state, self.slot)
    }

    /// Moves every node, pinned or not, by `offset`.
    pub fn translate(&mut self, offset: Vec2) -> Result<()> {
        self.as_ref()
            .nodes()
            .try_for_each(|node| self.state.tolerances.check_point("position", node.position() + offset))?;
        self.each_node(|node| {
            let pose = node.as_ref().pose();
            node.set_pose(Pose { position: pose.position + offset, ..pose })
        })?;
        fit_proxy_body(self.state, self.slot);
        Ok(())
    }

    /// Sets the velocity of its centre of mass, and leaves its spin and its wobble. Pinned nodes stay as they
    /// are.
    pub fn set_velocity(&mut self, velocity: Vec2) -> Result<()> {
        self.speed_up(velocity - self.as_ref().velocity())
    }

    /// Strikes all its nodes, each by its share of the mass.
    pub fn apply_impulse(&mut self, impulse: Vec2) -> Result<()> {
        check_vector("impulse", impulse, f32::MAX)?;
        self.speed_up(impulse / self.as_ref().mass())
    }

    /// Pushes all its nodes through the next step, each by its share of the mass.
    pub fn apply_force(&mut self, force: Vec2) -> Result<()> {
        let acceleration = force / self.as_ref().mass();
        self.state.tolerances.check_velocity("force over mass", acceleration)?;
        self.each_node(|node| node.apply_force(acceleration * node.as_ref().mass()))
    }

    /// Inflates or deflates it: see [`SoftBody::pressure`](crate::SoftBody::pressure).
    pub fn set_pressure(&mut self, pressure: f32) -> Result<()> {
        check_pressure(pressure)?;
        if std::mem::replace(&mut self.soft().material.pressure, pressure) != pressure {
            self.wake();
        }
        Ok(())
    }

    /// See [`SoftBody::tear_strain`](crate::SoftBody::tear_strain). With `None` it never tears.
    pub fn set_tear_strain(&mut self, strain: Option<f32>) -> Result<()> {
        check_tear_strain(strain)?;
        if std::mem::replace(&mut self.soft().material.tear_strain, strain) != strain {
            self.wake();
        }
        Ok(())
    }

    /// See [`SoftBody::yield_strain`](crate::SoftBody::yield_strain). With `None` it is elastic from now on,
    /// and keeps the dents that it has.
    pub fn set_yield_strain(&mut self, strain: Option<f32>) -> Result<()> {
        check_yield_strain(strain)?;
        if std::mem::replace(&mut self.soft().material.yield_strain, strain) != strain {
            self.wake();
        }
        Ok(())
    }

    /// Whether slicing and carving touch it.
    pub fn set_cuttable(&mut self, is_cuttable: bool) {
        let proxy_body = self.soft().proxy_body;
        self.state.bodies.configs[proxy_body as usize].is_cuttable = Some(is_cuttable);
    }

    /// Changes your own number.
    pub fn set_user_data(&mut self, user_data: u64) {
        // Bare nodes have pairs of their own, which the pair filter may now judge otherwise.
        let (proxy_body, nodes) = (self.soft().proxy_body, self.soft().nodes.clone());
        [proxy_body].into_iter().chain(nodes).for_each(|body| set_user_data(self.state, body, user_data));
    }

    /// Wakes it, and all that it touches.
    pub fn wake(&mut self) {
        wake_soft_body(self.state, self.slot);
    }

    fn speed_up(&mut self, change: Vec2) -> Result<()> {
        let check = |velocity| self.state.tolerances.check_velocity("velocity", velocity);
        self.as_ref().nodes().try_for_each(|node| check(node.velocity() + change))?;
        self.each_node(|node| match node.as_ref().motion().is_dynamic() {
            true => node.set_velocity(node.as_ref().velocity() + change),
            false => Ok(()),
        })
    }

    fn each_node(&mut self, mut edit: impl FnMut(&mut BodyMut) -> Result<()>) -> Result<()> {
        self.wake();
        (0..self.soft().nodes.len())
            .try_for_each(|place| edit(&mut BodyMut { index: self.soft().nodes[place], state: self.state }))
    }

    fn soft(&mut self) -> &mut SoftBodyData {
        &mut self.state.soft_bodies.data[self.slot as usize]
    }
}

impl fmt::Debug for SoftBodyMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_ref().fmt(f)
    }
}
