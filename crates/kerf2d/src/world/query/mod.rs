//! Asking what lies where.

mod cast;
mod obstacle;
mod parts;
mod penetration;
mod soft_parts;
mod union;

pub(crate) use obstacle::Obstacle;
pub(crate) use penetration::{PairVisitor, Penetration, PenetrationSearch};
pub(crate) use union::UnionSurface;

use std::cmp::Ordering;
use std::fmt;

use glam::Vec2;

use super::World;
use crate::error::{Error, Result, check_range};
use crate::geometry::Convex;
use crate::math::{Aabb, Pose, max, min};
use crate::matter::{Filter, Fixture, FixtureId, Shape, Solid};
use crate::state::{Entity, Party, WorldState};

/// Casts rays and shapes into a world, and finds what overlaps a place. It comes from [`World::query`].
///
/// It sees every edit at once, without a step, and never sees a disabled body. No call allocates: one
/// that can have many answers replaces the contents of your list, which you can keep for the next.
/// A list names each fixture once, in the same order on every run.
///
/// Flush and overlapping parts are one solid to it, whether they are bodies, fixtures or the parts of a concave
/// shape. A normal is always that of the true surface.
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
pub struct Query<'a> {
    state: &'a WorldState,
    filter: Option<Filter>,
    sensors: bool,
    ignored: Option<Entity>,
    test: Option<&'a dyn Fn(Party) -> bool>,
    /// It sees moving platforms where they will be after so many seconds of the coming step.
    time_ahead: f32,
    /// It sees each of these rigid bodies moved by an offset.
    displaced: &'a [(u32, Vec2)],
}

/// What a ray or a cast met, or what lies closest to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What was met.
    pub party: Party,
    /// The place on it, in the world.
    pub point: Vec2,
    /// The unit normal out of it there.
    pub normal: Vec2,
    /// How far the ray or the shape went, or how far off the closest point is. Zero if it began inside.
    pub distance: f32,
}

/// A shape that is ready to be cast or overlapped any number of times. It comes from [`World::probe`].
#[derive(Clone, Debug)]
pub struct Probe(Solid);

impl World {
    /// A query that sees every fixture but sensors.
    pub fn query(&self) -> Query<'_> {
        Query::new(&self.state)
    }

    /// Divides a shape, which may be concave or drawn, into the convex parts that a [`Query`] needs.
    ///
    /// # Errors
    /// If the shape is a chain, or would be refused as a fixture.
    pub fn probe(&self, shape: impl Into<Shape>) -> Result<Probe> {
        let mut solid = Solid::default();
        solid.add_fixture(FixtureId(0), &Fixture::new(shape), &self.state.tolerances)?;
        if solid.parts().any(|(_, part)| part.is_chain) {
            return Err(Error::Invalid { what: "probe", why: "a chain has no area" });
        }
        Ok(Probe(solid))
    }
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

    /// The fixtures that hold `point`.
    pub fn at_point(&self, point: Vec2, found: &mut Vec<Party>) -> Result<()> {
        self.state.tolerances.check_point("point", point)?;
        self.list(Aabb::new(point, point), found, |obstacle| obstacle.gap_to_point(point).width <= 0.0);
        Ok(())
    }

    /// The fixtures whose own shapes, and not just their bounds, overlap `area`.
    pub fn in_box(&self, area: Aabb, found: &mut Vec<Party>) -> Result<()> {
        let tolerances = &self.state.tolerances;
        [area.min, area.max].into_iter().try_for_each(|corner| tolerances.check_point("corner", corner))?;
        let area = Aabb::new(area.min, area.max);
        let shape = Convex::from_box(area);
        self.list(area, found, |obstacle| {
            area.contains(obstacle.convex.bounds_at(obstacle.pose))
                || obstacle.gap(&shape, Pose::IDENTITY).width <= 0.0
        });
        Ok(())
    }

    /// The fixtures that `probe` overlaps when it stands at `pose`.
    pub fn overlapping(&self, probe: &Probe, pose: Pose, found: &mut Vec<Party>) -> Result<()> {
        self.state.tolerances.check_pose(pose)?;
        self.list(probe.0.bounds().placed(pose), found, |obstacle| {
            let area = obstacle.convex.bounds_at(pose.relative(obstacle.pose));
            probe.0.any(area, |_, part| obstacle.gap(&part.convex, pose).width <= 0.0)
        });
        Ok(())
    }

    /// The closest point of any fixture, if one is `within` that distance, which may be `f32::MAX`.
    /// A point inside a fixture is its own closest point.
    pub fn closest(&self, point: Vec2, within: f32) -> Result<Option<Hit>> {
        let tolerances = &self.state.tolerances;
        tolerances.check_point("point", point)?;
        check_range("distance", within, 0.0..=f32::MAX)?;
        // The search widens until it finds something, so its cost does not follow `within`.
        let (within, mut radius) = (min(within, 16.0 * tolerances.max_coordinate), tolerances.unit);
        loop {
            let (reach, mut first) = (min(radius, within), None);
            self.each_near(Aabb::new(point, point).grown(reach), |obstacle| {
                let gap = obstacle.gap_to_point(point);
                let point = if gap.width > 0.0 { gap.point } else { point };
                if gap.width <= reach {
                    Hit { point, ..obstacle.hit(max(gap.width, 0.0), gap) }.keep_if_first(&mut first);
                }
            });
            if first.is_some() || reach == within {
                return Ok(first.map(|hit| self.facing_out(hit)));
            }
            radius *= 4.0;
        }
    }

    fn sees(&self, party: Party, filter: Filter, is_sensor: bool) -> bool {
        (self.sensors || !is_sensor)
            && self.filter.is_none_or(|own| own.meets(filter))
            && self.ignored != Some(party.entity)
            && self.test.is_none_or(|test| test(party))
    }

    fn list(&self, area: Aabb, found: &mut Vec<Party>, overlaps: impl Fn(&Obstacle) -> bool) {
        found.clear();
        self.each_near(area, |obstacle| {
            if found.last() != Some(&obstacle.party) && overlaps(&obstacle) {
                found.push(obstacle.party);
            }
        });
        found.sort_unstable();
        found.dedup();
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

impl Hit {
    /// By distance, and then by all that could differ, so that no tree's order decides.
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        let rest = |hit: &Self| (hit.party, [hit.point, hit.normal].map(|v| v.to_array().map(f32::to_bits)));
        self.distance.total_cmp(&other.distance).then_with(|| rest(self).cmp(&rest(other)))
    }

    /// Returns its distance.
    pub(crate) fn keep_if_first(self, first: &mut Option<Self>) -> f32 {
        if first.is_none_or(|first| self.order(&first).is_lt()) {
            *first = Some(self);
        }
        self.distance
    }
}
