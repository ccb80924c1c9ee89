//! A shape together with its material.

use glam::Vec2;

use super::filter::Filter;
use super::fluid::Fluid;
use super::shape::Shape;
use super::stroke::Stroke;
use crate::error::{Error, Result, check_range, check_vector};
use crate::tolerances::Tolerances;

/// Names a fixture within its body. When a body is cut, each piece keeps the ids of what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FixtureId(pub(crate) u64);

/// A shape and its material, to be given to a body. It is checked when it is added.
///
/// Fixtures of one body may overlap, and then each adds its own mass.
///
/// ```
/// use kerf2d::{Fixture, Shape};
///
/// let rubber_ball = Fixture::new(Shape::circle(0.5)).friction(0.9).restitution(0.8);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[doc(alias = "collider")]
pub struct Fixture {
    pub(crate) shape: Shape,
    data: FixtureData,
    pub(super) fluid: Option<Fluid>,
}

/// All of a fixture but its shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FixtureData {
    pub id: FixtureId,
    pub density: f32,
    pub friction: f32,
    pub restitution: f32,
    pub rolling_resistance: f32,
    pub conveyor_speed: f32,
    /// The unit normal of the side that blocks, in the model frame.
    pub one_way: Option<Vec2>,
    pub filter: Filter,
    pub is_sensor: bool,
    pub is_swept: bool,
    pub has_contact_events: bool,
    pub has_editable_contacts: bool,
    pub user_data: u64,
}

impl Fixture {
    /// A fixture of `shape`, with the default material.
    pub fn new(shape: impl Into<Shape>) -> Self {
        Self { shape: shape.into(), data: FixtureData::default(), fluid: None }
    }

    /// Kilograms for each square unit of length, from 0 to 10⁹. The default is 1.
    pub fn density(mut self, density: f32) -> Self {
        self.data.density = density;
        self
    }

    /// The coefficient of friction, 0 or more. A pair uses the geometric mean. The default is 0.6.
    pub fn friction(mut self, friction: f32) -> Self {
        self.data.friction = friction;
        self
    }

    /// The share of an impact's speed that is given back, from 0 to 1. A pair uses the larger. The
    /// default is 0.
    pub fn restitution(mut self, restitution: f32) -> Self {
        self.data.restitution = restitution;
        self
    }

    /// The torque that resists rolling, as a share of the load times the radius. The default is 0.
    pub fn rolling_resistance(mut self, resistance: f32) -> Self {
        self.data.rolling_resistance = resistance;
        self
    }

    /// The speed at which the surface runs round the shape, like a belt. A positive one runs
    /// clockwise, and so carries what lies on top to the right. The default is 0.
    #[doc(alias = "tangent_speed", alias = "surface_velocity")]
    pub fn conveyor_speed(mut self, speed: f32) -> Self {
        self.data.conveyor_speed = speed;
        self
    }

    /// Blocks only on the side that faces `direction`, in the model frame. `Vec2::Y` makes a
    /// platform that can be jumped through from below.
    pub fn one_way(mut self, direction: Vec2) -> Self {
        self.data.one_way = Some(direction);
        self
    }

    /// Which other fixtures this one meets.
    pub fn filter(mut self, filter: Filter) -> Self {
        self.data.filter = filter;
        self
    }

    /// A sensor [reports](crate::Event::SensorEntered) what overlaps it at the end of each step, and pushes
    /// nothing. It still has mass, and is never cut. It does not see other sensors, and a static one does
    /// not see static bodies.
    pub fn sensor(mut self, is_sensor: bool) -> Self {
        self.data.is_sensor = is_sensor;
        self
    }

    /// Whether, as a sensor, it also sees what crosses it within one step. That enters and exits in the same
    /// list of events. The default is false.
    #[doc(alias = "continuous")]
    pub fn swept(mut self, is_swept: bool) -> Self {
        self.data.is_swept = is_swept;
        self
    }

    /// Whether it has an [event](crate::Event::FixtureContactBegan) for each fixture that it begins or ceases
    /// to touch, while it is on a rigid body. The default is false.
    pub fn contact_events(mut self, has_events: bool) -> Self {
        self.data.has_contact_events = has_events;
        self
    }

    /// Whether [`StepHooks::edit_contacts`](crate::StepHooks::edit_contacts) is given its contacts, while it
    /// is on a rigid body. The default is false.
    pub fn editable_contacts(mut self, are_editable: bool) -> Self {
        self.data.has_editable_contacts = are_editable;
        self
    }

    /// Fills the shape with water, wind or a field of gravity. That makes it a [sensor](Self::sensor) with no
    /// mass, so it blocks nothing and reports each splash. It acts on the fixtures that meet its
    /// [filter](Self::filter).
    pub fn fluid(mut self, fluid: Fluid) -> Self {
        self.fluid = Some(fluid);
        self
    }

    /// A number of your own. Pieces keep it.
    pub fn user_data(mut self, user_data: u64) -> Self {
        self.data.user_data = user_data;
        self
    }

    pub(crate) fn of_material(shape: Shape, data: FixtureData) -> Self {
        Self { shape, data, fluid: None }
    }

    pub(crate) fn id(&self) -> FixtureId {
        self.data.id
    }

    pub(crate) fn data(&self, id: FixtureId, tolerances: &Tolerances) -> Result<FixtureData> {
        self.data.check(tolerances)?;
        let data = FixtureData { id, ..self.data.normalized() };
        self.fluid.map_or(Ok(data), |fluid| fluid.check(tolerances).map(|()| data.of_fluid()))
    }
}

impl From<Shape> for Fixture {
    fn from(shape: Shape) -> Self {
        Self::new(shape)
    }
}

impl From<Stroke> for Fixture {
    fn from(stroke: Stroke) -> Self {
        Self::new(stroke)
    }
}

impl Default for FixtureData {
    fn default() -> Self {
        Self {
            id: FixtureId(0),
            density: 1.0,
            friction: 0.6,
            restitution: 0.0,
            rolling_resistance: 0.0,
            conveyor_speed: 0.0,
            one_way: None,
            filter: Filter::default(),
            is_sensor: false,
            is_swept: false,
            has_contact_events: false,
            has_editable_contacts: false,
            user_data: 0,
        }
    }
}

impl FixtureData {
    pub(super) fn of_fluid(self) -> Self {
        Self { is_sensor: true, density: 0.0, ..self }
    }

    /// The largest density, friction or rolling resistance. Products of them stay well within `f32`.
    pub(crate) const MAX_COEFFICIENT: f32 = 1e9;

    pub(super) fn normalized(self) -> Self {
        Self { one_way: self.one_way.map(|direction| direction.as_dvec2().normalize().as_vec2()), ..self }
    }

    pub(crate) fn check(&self, tolerances: &Tolerances) -> Result<()> {
        check_range("density", self.density, 0.0..=Self::MAX_COEFFICIENT)?;
        check_range("friction", self.friction, 0.0..=Self::MAX_COEFFICIENT)?;
        check_range("restitution", self.restitution, 0.0..=1.0)?;
        check_range("rolling resistance", self.rolling_resistance, 0.0..=Self::MAX_COEFFICIENT)?;
        check_range("conveyor speed", self.conveyor_speed, -tolerances.max_speed..=tolerances.max_speed)?;
        match self.one_way {
            Some(Vec2::ZERO) => Err(Error::Invalid { what: "one-way direction", why: "it has no length" }),
            Some(direction) => check_vector("one-way direction", direction, f32::MAX),
            None => Ok(()),
        }
    }
}
