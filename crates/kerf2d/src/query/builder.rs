//! A query, and the options that choose what it sees.

use std::fmt;

use glam::Vec2;

use crate::matter::Filter;
use crate::state::{Entity, Party, WorldState};

/// Casts rays and shapes into a world, and finds what overlaps a place. It comes from
/// [`World::query`](crate::World::query).
///
/// It sees every edit at once, without a step, and never sees a disabled body. No call allocates: one
/// that can have many answers replaces the contents of your list, which you can keep for the next.
/// A list names each fixture once, in the same order on every run.
///
/// Flush and overlapping parts are one solid to it, whether they are bodies, fixtures or the parts of a
/// concave shape. A normal is always that of the true surface.
///
/// Every call returns an error if a number is not finite or a point is out of range.
///
/// ```
/// use kerf2d::{Body, Shape, Vec2, World, vec2};
///
/// let mut world = World::default();
/// let archer = world.add_body(Body::dynamic().with(Shape::circle(0.5)))?;
/// let wall = world.add_body(Body::fixed().at(vec2(5.0, 0.0)).with(Shape::rect(2.0, 9.0)))?;
/// let hit = world.query().ignoring(archer).ray(Vec2::ZERO, vec2(8.0, 0.0))?.unwrap();
/// assert_eq!((hit.party.entity, hit.distance, hit.normal), (wall.into(), 4.0, -Vec2::X));
/// # Ok::<(), kerf2d::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
#[doc(alias = "QueryPipeline", alias = "spatial query")]
pub struct Query<'a> {
    pub(super) state: &'a WorldState,
    filter: Option<Filter>,
    sensors: bool,
    ignored: Option<Entity>,
    test: Option<&'a dyn Fn(Party) -> bool>,
    /// It sees moving platforms where they will be after so many seconds of the coming step.
    pub(super) time_ahead: f32,
    /// It sees each of these rigid bodies moved by an offset.
    pub(super) displaced: &'a [(u32, Vec2)],
}

impl<'a> Query<'a> {
    pub(crate) fn new(state: &'a WorldState) -> Self {
        Self {
            state,
            filter: None,
            sensors: false,
            ignored: None,
            test: None,
            time_ahead: 0.0,
            displaced: &[],
        }
    }

    pub(crate) fn ahead(self, time_ahead: f32) -> Self {
        Self { time_ahead, ..self }
    }

    pub(crate) fn displacing(self, displaced: &'a [(u32, Vec2)]) -> Self {
        Self { displaced, ..self }
    }

    /// Sees only the fixtures that one with this filter would meet.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter: Some(filter), ..self }
    }

    /// Whether it sees sensors too. The default is false.
    pub fn sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    /// Does not see this one thing, such as the body that a ray starts in.
    pub fn ignoring(self, entity: impl Into<Entity>) -> Self {
        Self { ignored: Some(entity.into()), ..self }
    }

    /// Sees only what passes `test`, which may be asked about a fixture more than once.
    pub fn only(self, test: &'a dyn Fn(Party) -> bool) -> Self {
        Self { test: Some(test), ..self }
    }

    pub(super) fn sees(&self, party: Party, filter: Filter, is_sensor: bool) -> bool {
        (self.sensors || !is_sensor)
            && self.filter.is_none_or(|own| own.meets(filter))
            && self.ignored != Some(party.entity)
            && self.test.is_none_or(|test| test(party))
    }
}

impl fmt::Debug for Query<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Query")
            .field("filter", &self.filter)
            .field("sensors", &self.sensors)
            .field("ignored", &self.ignored)
            .finish_non_exhaustive()
    }
}
