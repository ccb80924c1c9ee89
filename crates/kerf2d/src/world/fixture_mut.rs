//! Changing a fixture.

use std::fmt;

use glam::Vec2;

use super::body::BodyRef;
use super::fixture::FixtureRef;
use crate::edit::edit_solid;
use crate::error::Result;
use crate::matter::{Filter, FixtureData, FixtureId, Fluid, Shape};
use crate::state::WorldState;

/// A fixture to change, from [`BodyMut::fixture_mut`](crate::BodyMut::fixture_mut).
///
/// ```
/// # use kerf2d::{Body, Shape, World};
/// # let mut world = World::default();
/// let balloon = world.add_body(Body::dynamic())?;
/// let mut body = world.body_mut(balloon)?;
/// let rubber = body.add_fixture(Shape::circle(0.5))?;
/// body.fixture_mut(rubber)?.set_shape(Shape::circle(1.0))?;
/// assert_eq!(body.as_ref().mass(), std::f32::consts::PI);
/// # Ok::<(), kerf2d::Error>(())
/// ```
///
/// # Errors
/// A call refuses what a new [`Fixture`](crate::Fixture) could not have, and then changes nothing.
pub struct FixtureMut<'a> {
    pub(super) state: &'a mut WorldState,
    pub(super) body: u32,
    pub(super) id: FixtureId,
}

impl FixtureMut<'_> {
    /// The same fixture, to read.
    pub fn as_ref(&self) -> FixtureRef<'_> {
        let body = BodyRef { state: self.state, index: self.body };
        body.fixture(self.id).expect("it cannot be removed while it is borrowed")
    }

    /// Replaces or resizes its shape. The body's mass follows.
    pub fn set_shape(&mut self, shape: impl Into<Shape>) -> Result<()> {
        edit_solid(self.state, self.body, |solid, tolerances| {
            solid.replace_shape(self.id, &shape.into(), tolerances)
        })
    }

    /// Changes its density. The body's mass follows.
    pub fn set_density(&mut self, density: f32) -> Result<()> {
        self.edit(|data| data.density = density)
    }

    /// Changes its friction.
    pub fn set_friction(&mut self, friction: f32) -> Result<()> {
        self.edit(|data| data.friction = friction)
    }

    /// Changes its restitution.
    pub fn set_restitution(&mut self, restitution: f32) -> Result<()> {
        self.edit(|data| data.restitution = restitution)
    }

    /// Changes its rolling resistance.
    pub fn set_rolling_resistance(&mut self, resistance: f32) -> Result<()> {
        self.edit(|data| data.rolling_resistance = resistance)
    }

    /// Changes its conveyor speed.
    pub fn set_conveyor_speed(&mut self, speed: f32) -> Result<()> {
        self.edit(|data| data.conveyor_speed = speed)
    }

    /// Changes the only side that blocks, or with `None`, has all sides block.
    pub fn set_one_way(&mut self, direction: Option<Vec2>) -> Result<()> {
        self.edit(|data| data.one_way = direction)
    }

    /// Changes which other fixtures it meets.
    pub fn set_filter(&mut self, filter: Filter) {
        self.edit_freely(|data| data.filter = filter);
    }

    /// Fills it with a [fluid](crate::Fixture::fluid). `None` drains it, and a drained one is a plain sensor.
    pub fn set_fluid(&mut self, fluid: Option<Fluid>) -> Result<()> {
        edit_solid(self.state, self.body, |solid, tolerances| solid.set_fluid(self.id, fluid, tolerances))
    }

    /// Changes whether it is a sensor. One that is none holds no fluid.
    pub fn set_sensor(&mut self, is_sensor: bool) {
        self.edit_freely(|data| data.is_sensor = is_sensor);
    }

    /// Changes whether it is [swept](crate::Fixture::swept).
    pub fn set_swept(&mut self, is_swept: bool) {
        self.edit_freely(|data| data.is_swept = is_swept);
    }

    /// Changes whether it has [contact events](crate::Fixture::contact_events).
    pub fn set_contact_events(&mut self, has_events: bool) {
        self.edit_freely(|data| data.has_contact_events = has_events);
    }

    /// Changes whether it has [editable contacts](crate::Fixture::editable_contacts).
    pub fn set_editable_contacts(&mut self, are_editable: bool) {
        self.edit_freely(|data| data.has_editable_contacts = are_editable);
    }

    /// Changes your own number for it.
    pub fn set_user_data(&mut self, user_data: u64) {
        self.edit_freely(|data| data.user_data = user_data);
    }

    fn edit_freely(&mut self, edit: impl FnOnce(&mut FixtureData)) {
        self.edit(edit).expect("the field has no limits");
    }

    fn edit(&mut self, edit: impl FnOnce(&mut FixtureData)) -> Result<()> {
        edit_solid(self.state, self.body, |solid, tolerances| solid.edit_fixture(self.id, edit, tolerances))
    }
}

impl fmt::Debug for FixtureMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_ref().fmt(f)
    }
}
