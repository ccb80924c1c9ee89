//! Reading a fixture.

use std::fmt;

use glam::Vec2;

use crate::geometry::Convex;
use crate::matter::{Filter, FixtureData, FixtureId, Fluid, Solid};
use crate::tolerances::Tolerances;

/// A view of a fixture, from [`BodyRef::fixtures`](crate::BodyRef::fixtures).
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
    /// They are worked out on the first call after its shape has changed, and then kept.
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

    /// Takes a point of the model frame to where it lay before the fixture was [scaled](crate::World::scale)
    /// or [glued on](crate::World::glue). A texture that is looked up there stays on its matter. The map is
    /// affine.
    #[doc(alias = "uv")]
    pub fn texture_point(self, point: Vec2) -> Vec2 {
        self.solid.extras_of(self.id()).to_texture.transform_point2(point.as_dvec2()).as_vec2()
    }

    /// The user data of the body that it was first part of, if it has been [glued on](crate::World::glue).
    pub fn original_user_data(self) -> Option<u64> {
        self.solid.extras_of(self.id()).source
    }

    /// The number that you gave it.
    pub fn user_data(self) -> u64 {
        self.data().user_data
    }

    fn data(self) -> &'a FixtureData {
        &self.solid.fixtures()[self.index]
    }
}

impl fmt::Debug for FixtureRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.data().fmt(f)
    }
}
