//! Reading and changing a fixture.

use std::fmt;

use glam::Vec2;

use super::body::BodyRef;
use crate::edit::edit_solid;
use crate::error::Result;
use crate::geometry::Convex;
use crate::matter::{Filter, FixtureData, FixtureId, Fluid, Shape, Solid};
use crate::state::WorldState;
use crate::tolerances::Tolerances;

/// A view of a fixture, from [`BodyRef::fixtures`].
#[derive(Clone, Copy)]
pub struct FixtureRef<'a> {
    pub(crate) solid: &'a Solid,
    pub(crate) index: u32,
    pub(crate) tolerances: &'a Tolerances,
}

impl<'a> FixtureRef<'a> {
    /// Its name within the body.
    pub fn id(self) -> FixtureId {
        self.data().id
    }

    /// The convex shapes that it collides as, in the model frame. Those of a stroke overlap.
    pub fn parts(self) -> impl Iterator<Item = &'a Convex> + Clone {
        self.solid.parts_of(self.index).map(|(_, part)| &part.convex)
    }

    /// The closed loops that bound it, in the model frame, for drawing it as one shape. The matter is
    /// on their left, so holes run clockwise. Arcs are flattened, and a chain has no loops.
    ///
    /// They are worked out on the first call after the body's shape has changed, and then kept.
    pub fn outline(self) -> impl ExactSizeIterator<Item = &'a [Vec2]> + Clone {
        self.solid.outline(self.index, self.tolerances).iter().map(Vec::as_slice)
    }

    /// The area that it covers, in m². Ink that is laid twice counts once, when its drawing has been
    /// released. Unlike mass, it does not depend on the kind of body.
    pub fn area(self) -> f32 {
        self.solid.area_of(self.index) as f32
    }

    /// Its [density](crate::Fixture::density).
    pub fn density(self) -> f32 {
        self.data().density
    }

    /// Its [friction](crate::Fixture::friction).
    pub fn friction(self) -> f32 {
        self.data().friction
    }

    /// Its [restitution](crate::Fixture::restitution).
    pub fn restitution(self) -> f32 {
        self.data().restitution
    }

    /// Its [rolling resistance](crate::Fixture::rolling_resistance).
    pub fn rolling_resistance(self) -> f32 {
        self.data().rolling_resistance
    }

    /// Its [conveyor speed](crate::Fixture::conveyor_speed).
    pub fn conveyor_speed(self) -> f32 {
        self.data().conveyor_speed
    }

    /// The unit normal of the only side that blocks, if it is [one-way](crate::Fixture::one_way).
    pub fn one_way(self) -> Option<Vec2> {
        self.data().one_way
    }

    /// Which other fixtures it meets.
    pub fn filter(self) -> Filter {
        self.data().filter
    }

    /// Whether it is a [sensor](crate::Fixture::sensor).
    pub fn is_sensor(self) -> bool {
        self.data().is_sensor
    }

    /// Whether it is [swept](crate::Fixture::swept).
    pub fn is_swept(self) -> bool {
        self.data().is_swept
    }

    /// Whether it has [contact events](crate::Fixture::contact_events).
    pub fn has_contact_events(self) -> bool {
        self.data().has_contact_events
    }

    /// Whether it has [editable contacts](crate::Fixture::editable_contacts).
    pub fn has_editable_contacts(self) -> bool {
        self.data().has_editable_contacts
    }

    /// The [fluid](crate::Fixture::fluid) that fills it.
    pub fn fluid(self) -> Option<Fluid> {
        self.solid.extras_of(self.id()).fluid
    }

    /// Takes a point of the model frame to where it lay before the fixture was [scaled](crate::World::scale) or
    /// [glued on](crate::World::glue). A texture that is looked up there stays on its matter. The map is affine.
    #[doc(alias = "uv")]
    pub fn texture_point(self, point: Vec2) -> Vec2 {
        self.solid.extras_of(self.id()).to_texture.transform_point2(point.as_dvec2()).as_vec2()
    }

    /// The user data of the body that it was first part of, if it has been [glued on](crate::World::glue).
    pub fn glued_from(self) -> Option<u64> {
        self.solid.extras_of(self.id()).source
    }

    /// The number that you gave it.
    pub fn user_data(self) -> u64 {
        self.data().user_data
    }

    fn data(self) -> &'a FixtureData {
        &self.solid.fixtures()[self.index as usize]
    }
}

impl fmt::Debug for FixtureRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.data().fmt(f)
    }
}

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

    /// Fills it with a [fluid](crate::Fixture::fluid), or with `None`, leaves it an empty sensor.
    pub fn set_fluid(&mut self, fluid: Option<Fluid>) -> Result<()> {
        edit_solid(self.state, self.body, |solid, tolerances| {
            solid.set_fluid(self.id, fluid, tolerances).map(|()| solid.bounds())
        })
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
        edit_solid(self.state, self.body, |solid, tolerances| {
            solid.edit_fixture(self.id, edit, tolerances).map(|()| solid.bounds())
        })
    }
}

impl fmt::Debug for FixtureMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_ref().fmt(f)
    }
}
