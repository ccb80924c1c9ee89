//! The public API: it resolves handles and checks input, and the layers below do the work.

mod blade;
mod blast;
mod body;
mod body_mut;
mod carving;
mod character;
mod clock;
mod contact;
mod convert;
mod cut;
mod draw;
mod fixture;
mod fixture_mut;
mod hash;
mod hooks;
mod joint;
mod node;
mod pair_filter;
mod parts;
mod profile;
mod query;
mod reshape;
#[cfg(feature = "serde")]
mod save;
mod soft_body;
mod soft_body_mut;
mod stages;
mod step;
mod target;

pub use blade::{BladeMut, BladeRef};
pub use body::BodyRef;
pub use body_mut::BodyMut;
pub use carving::Carving;
pub use character::StrideOptions;
pub use clock::Clock;
pub use contact::ContactRef;
pub use cut::Cut;
pub use draw::Drawing;
pub use fixture::FixtureRef;
pub use fixture_mut::FixtureMut;
pub use hooks::{Stage, StepHooks};
pub use joint::{JointMut, JointRef};
pub use node::{NodeMut, NodeRef};
pub use profile::StepProfile;
pub use soft_body::SoftBodyRef;
pub use soft_body_mut::SoftBodyMut;
pub use target::Target;

use std::fmt;

use glam::Vec2;

use crate::edit::{add_body, new_world, remove_body, remove_joint, shift_origin, wake_all};
use crate::error::{Error, Result};
use crate::math::{Simd, with_token};
use crate::soft::{add_user_joint, remove_soft_body};
use crate::state::{
    Body, BodyId, Entity, Event, Footprint, Joint, JointId, Settings, WorldState, validate_world,
};
use crate::store::Scratch;
use stages::Stages;

/// Owns every body and joint of a simulation.
///
/// A clone goes on exactly as the original would, so rollback is `saved.clone_from(&world)` and later
/// `world.clone_from(&saved)`.
///
/// ```
/// use kerf2d::{Body, Shape, World, vec2};
///
/// let mut world = World::default();
/// world.add_body(Body::fixed().with(Shape::rect(20.0, 2.0)))?;
/// let ball = world.add_body(Body::dynamic().at(vec2(0.0, 4.0)).with(Shape::circle(0.5)))?;
/// for _ in 0..120 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((world.body(ball)?.center().y - 1.5).abs() < 0.01);
/// # Ok::<(), kerf2d::Error>(())
/// ```
pub struct World {
    pub(crate) state: WorldState,
    stages: Scratch<Stages>,
    footprint: Scratch<Footprint>,
    profile: StepProfile,
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self { profile: self.profile, ..Self::with_state(self.state.clone()) }
    }

    fn clone_from(&mut self, source: &Self) {
        self.state.clone_from(&source.state);
        self.profile = source.profile;
        self.give_memory_back();
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("settings", &self.state.settings)
            .field("bodies", &self.bodies().count())
            .field("soft_bodies", &self.soft_bodies().count())
            .field("joints", &self.joints().count())
            .finish_non_exhaustive()
    }
}

impl Default for World {
    fn default() -> Self {
        Self::with_state(new_world(Settings::default()))
    }
}

impl World {
    /// An empty world.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(settings: Settings) -> Result<Self> {
        settings.check()?;
        Ok(Self::with_state(new_world(settings)))
    }

    fn with_state(state: WorldState) -> Self {
        let mut footprint = Scratch::<Footprint>::default();
        footprint.note(&state);
        Self { state, stages: Scratch::default(), footprint, profile: StepProfile::default() }
    }

    fn give_memory_back(&mut self) {
        if self.footprint.has_shrunk(&self.state) {
            self.state.trim();
            self.stages = Scratch::default();
        }
    }

    /// The acceleration of free fall, in m/s².
    pub fn gravity(&self) -> Vec2 {
        self.state.settings.gravity_vector()
    }

    /// Changes gravity, and wakes every body.
    ///
    /// # Errors
    /// If it is not finite, or is past 10⁶ m/s².
    pub fn set_gravity(&mut self, gravity: Vec2) -> Result<()> {
        let settings = self.state.settings.gravity(gravity);
        settings.check()?;
        if gravity != self.gravity() {
            self.state.settings = settings;
            wake_all(&mut self.state);
        }
        Ok(())
    }

    /// The name of the vector instructions in use, such as `"avx2"`.
    pub fn instruction_set(&self) -> &'static str {
        with_token!(self.state.settings.simd.level(), |_, name| name)
    }

    /// Changes which vector instructions may be used. The results stay the same bits.
    pub fn set_simd(&mut self, simd: Simd) {
        self.state.settings.simd = simd;
    }

    /// Makes `origin` the new origin, by taking it from every position. Nothing wakes, and contacts and
    /// joints hold. Keep the origin within a few kilometres of the player, where an `f32` is precise.
    ///
    /// # Errors
    /// If it is not finite, or is out of range, or a body would be over 4,000 km from it.
    pub fn shift_origin(&mut self, origin: Vec2) -> Result<()> {
        shift_origin(&mut self.state, origin)
    }

    /// Checks that the engine's own tables agree with each other. It reads all of them, so it is for tests.
    ///
    /// # Errors
    /// Only if kerf2d has a bug.
    pub fn validate(&self) -> Result<()> {
        validate_world(&self.state)
    }

    /// Adds a rigid body.
    ///
    /// # Errors
    /// If a number is not finite or is out of range, or a shape has no area.
    pub fn add_body(&mut self, body: Body) -> Result<BodyId> {
        let index = add_body(&mut self.state, &body)?;
        Ok(self.state.bodies.id(index))
    }

    /// Removes a rigid or a soft body and its joints, and wakes what it held. It takes either handle, or
    /// the [`Entity`] of an event, a query or a cut.
    ///
    /// # Errors
    /// If the handle is stale, or names a node or the ground.
    pub fn remove_body(&mut self, body: impl Into<Entity>) -> Result<()> {
        let state = &mut self.state;
        match body.into() {
            Entity::Body(id) => remove_body(state, state.bodies.resolve(id)?),
            Entity::SoftBody(id) => remove_soft_body(state, state.bodies.resolve_soft_body(id)?),
            Entity::Ground | Entity::Node(_) => {
                return Err(Error::Invalid { what: "body", why: "a node or the ground cannot be removed" });
            }
        }
        Ok(())
    }

    /// A body to read.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn body(&self, id: BodyId) -> Result<BodyRef<'_>> {
        Ok(BodyRef { state: &self.state, index: self.state.bodies.resolve(id)? })
    }

    /// A body to change.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn body_mut(&mut self, id: BodyId) -> Result<BodyMut<'_>> {
        Ok(BodyMut { index: self.state.bodies.resolve(id)?, state: &mut self.state })
    }

    /// Every rigid body. Until one is removed, they come in the order in which they were added.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.rigid_bodies(self.state.bodies.slots.live().iter())
    }

    /// The rigid bodies that the latest step moved: the only sprites that need to follow.
    pub fn moved_bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.rigid_bodies(self.state.bodies.stepped.iter())
    }

    fn rigid_bodies(&self, indices: impl Iterator<Item = u32>) -> impl Iterator<Item = BodyRef<'_>> {
        let state = &self.state;
        indices.filter(|&index| state.bodies.is_rigid(index)).map(|index| BodyRef { state, index })
    }

    /// Joins `a` to `b`. A joint with no dynamic body does nothing until it has one.
    ///
    /// # Errors
    /// If a handle is stale, both name one body, a number is out of range, or the kind of joint
    /// cannot have the limits, motor or spring that it was given.
    pub fn add_joint(&mut self, a: impl Into<Entity>, b: impl Into<Entity>, joint: Joint) -> Result<JointId> {
        let bodies = &self.state.bodies;
        let ends = [bodies.resolve_entity(a.into())?, bodies.resolve_entity(b.into())?];
        let index = add_user_joint(&mut self.state, ends, joint)?;
        Ok(self.state.joints.id(index))
    }

    /// Removes a joint, and wakes its bodies.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn remove_joint(&mut self, id: JointId) -> Result<()> {
        let index = self.state.joints.resolve(id)?;
        remove_joint(&mut self.state, index);
        Ok(())
    }

    /// A joint to read.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn joint(&self, id: JointId) -> Result<JointRef<'_>> {
        Ok(JointRef { state: &self.state, index: self.state.joints.resolve(id)? })
    }

    /// A joint to change.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn joint_mut(&mut self, id: JointId) -> Result<JointMut<'_>> {
        Ok(JointMut { index: self.state.joints.resolve(id)?, state: &mut self.state })
    }

    /// Every joint.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'_>> {
        let joints = &self.state.joints;
        let own = joints.slots.live().iter().filter(|&index| !joints.is_inner(index));
        own.map(|index| JointRef { state: &self.state, index })
    }

    /// Every contact of the pairs that touch, asleep or not.
    pub fn contacts(&self) -> impl Iterator<Item = ContactRef<'_>> {
        self.state.pairs.slots.live().iter().flat_map(|pair| ContactRef::of_pair(&self.state, pair))
    }

    /// What happened in the latest step, and through the edits before it, in order.
    ///
    /// To change the world as you go, copy the list first:
    ///
    /// ```
    /// # use kerf2d::{Event, World};
    /// # let mut world = World::default();
    /// for event in world.events().to_vec() {
    ///     if let Event::RanAway(body) = event {
    ///         world.remove_body(body)?;
    ///     }
    /// }
    /// # Ok::<(), kerf2d::Error>(())
    /// ```
    pub fn events(&self) -> &[Event] {
        &self.state.events.shown
    }
}
