//! A compound shape: all the fixtures and convex parts of one body.

use glam::Vec2;

use super::extras::ExtrasTable;
use super::fixture::{FixtureData, FixtureId};
use super::fixture_table::FixtureTable;
use super::outline_cache::OutlineCache;
use super::part::Part;
use super::table::PartTable;
use crate::error::{Error, Result};
use crate::geometry::{MassProperties, Moments, Tree};
use crate::math::{Aabb, max};
use crate::store::{prefetch, prefetch_bytes};
use crate::tolerances::Tolerances;

/// The fixtures of a body and their convex parts, in its model frame.
///
/// An edit that fails changes nothing. One that succeeds returns the area that it changed.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub(crate) struct Solid {
    pub(super) table: PartTable,
    /// Each has at least one part.
    pub(super) fixtures: FixtureTable,
    pub(super) moments: Moments,
    /// Whether all parts are known to hold together, which spares a cut the search for loose ones.
    pub(super) is_connected: bool,
    pub(super) outlines: OutlineCache,
    pub(super) extras: ExtrasTable,
}

impl Solid {
    /// `fixtures` have ascending ids, and are those that the `parts` name by their places.
    pub(super) fn new(parts: Vec<Option<Part>>, fixtures: impl IntoIterator<Item = FixtureData>) -> Self {
        let table = PartTable::new(parts);
        let mut solid = Self { fixtures: FixtureTable::new(fixtures, &table), table, ..Self::default() };
        solid.recompute_mass();
        solid
    }

    /// `index` must be in use.
    #[inline]
    pub(crate) fn part(&self, index: u32) -> &Part {
        self.table.get(index).expect("the part exists")
    }

    #[inline]
    pub(crate) fn get_part(&self, index: u32) -> Option<&Part> {
        self.table.get(index)
    }

    /// By ascending index.
    #[inline]
    pub(crate) fn parts(&self) -> impl Iterator<Item = (u32, &Part)> + Clone {
        self.table.iter()
    }

    pub(crate) fn part_count(&self) -> usize {
        self.table.len()
    }

    /// The part, if there is exactly one.
    #[inline]
    pub(crate) fn only_part(&self) -> Option<(u32, &Part)> {
        self.table.only()
    }

    /// Asks for the first two fields, which are what the narrow phase reads.
    #[inline(always)]
    pub(crate) fn prefetch(&self) {
        prefetch_bytes(self, std::mem::offset_of!(Self, moments));
    }

    /// Follows [`Self::prefetch`], once that has arrived.
    #[inline(always)]
    pub(crate) fn prefetch_behind_pointers(&self) {
        match &self.table {
            // Inline corners are asked for too, since a test for them would often be mispredicted.
            PartTable::One(_, part) => prefetch_bytes(&part.convex.corners[0], 96),
            PartTable::Many(slab) => prefetch(&**slab),
            _ => {}
        }
    }

    /// The tree of part indices, if there are two or more.
    #[inline]
    pub(crate) fn tree(&self) -> Option<&Tree> {
        self.table.tree()
    }

    /// Visits the parts whose bounds overlap `area`, in no fixed order.
    #[inline]
    pub(crate) fn query<'a>(&'a self, area: Aabb, mut visit: impl FnMut(u32, &'a Part)) {
        match self.tree() {
            Some(tree) => tree.query(area, |index| visit(index, self.part(index))),
            None => {
                if let Some((index, part)) = self.only_part().filter(|(_, part)| part.bounds.overlaps(area)) {
                    visit(index, part);
                }
            }
        }
    }

    /// As [`Self::query`], but only prefetches each part, and does not read it.
    #[inline]
    pub(crate) fn fetch_near(&self, area: Aabb, mut visit: impl FnMut(u32)) {
        match self.tree() {
            Some(tree) => tree.query_boxes(area, |index, _| {
                self.table.prefetch(index);
                visit(index);
            }),
            None => self.query(area, |index, _| visit(index)),
        }
    }

    /// As [`Self::fetch_near`], for up to 32 `areas` that lie close together. Visits each part with a bit for
    /// each area that it overlaps.
    #[inline]
    pub(crate) fn fetch_near_each(&self, areas: &[Aabb], mut visit: impl FnMut(u32, u32)) {
        let mut test = |index: u32, bounds: Aabb| {
            let hits = areas.iter().rfold(0, |hits, area| hits << 1 | u32::from(area.overlaps(bounds)));
            if hits != 0 {
                self.table.prefetch(index);
                visit(index, hits);
            }
        };
        match self.tree() {
            Some(tree) => tree.query_boxes(areas.iter().copied().fold(Aabb::EMPTY, Aabb::union), test),
            None => self.only_part().into_iter().for_each(|(index, part)| test(index, part.bounds)),
        }
    }

    /// Whether `test` holds for some part whose bounds overlap `area`.
    #[inline]
    pub(crate) fn any<'a>(&'a self, area: Aabb, mut test: impl FnMut(u32, &'a Part) -> bool) -> bool {
        match self.tree() {
            Some(tree) => tree.any(area, |index| test(index, self.part(index))),
            None => {
                self.only_part().is_some_and(|(index, part)| part.bounds.overlaps(area) && test(index, part))
            }
        }
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        self.table.bounds()
    }

    /// How far the surface reaches along the unit vector `direction`. Sensors have no surface.
    pub(crate) fn extent(&self, direction: Vec2) -> f32 {
        self.parts()
            .filter(|(_, part)| !self.fixture_of(part).is_sensor)
            .map(|(_, part)| part.convex.extent(direction))
            .fold(f32::MIN, max)
    }

    pub(crate) fn mass(&self) -> MassProperties {
        self.moments.rounded()
    }

    /// How far the cores of its parts reach from `point`, and how far their surfaces do.
    pub(crate) fn reach_from(&self, point: Vec2) -> [f32; 2] {
        /// Keeps rounding from hiding a part, which would let the shape of the tree decide.
        const SLACK: f32 = 1e-5;
        let [mut core, mut surface] = [0.0; 2];
        let mut visit = |index: u32| {
            let convex = &self.part(index).convex;
            let reach = convex.core_reach(point);
            (core, surface) = (max(core, reach), max(surface, reach + convex.radius));
            core
        };
        let farthest = |bounds: Aabb| {
            let reach = (bounds.max - point).max(point - bounds.min).length();
            reach + SLACK * (reach + point.abs().max_element())
        };
        match self.tree() {
            Some(tree) => tree.maximise(&farthest, &mut visit),
            None => self.only_part().into_iter().for_each(|(index, _)| _ = visit(index)),
        }
        [core, surface]
    }

    /// Half the thickness of the thinnest part.
    pub(crate) fn inner_radius(&self) -> f32 {
        self.table.inner_radius().unwrap_or(f32::MAX)
    }

    /// The parts of the fixture at the row `fixture`, by ascending index.
    pub(crate) fn parts_of(&self, fixture: u32) -> impl Iterator<Item = (u32, &Part)> + Clone {
        let listed = self.fixtures.listed_parts(fixture);
        let all = listed.is_none().then(|| self.parts());
        all.into_iter().flatten().chain(listed.into_iter().flatten().map(|index| (index, self.part(index))))
    }

    /// Of the fixture at the row `fixture`.
    pub(crate) fn area_of(&self, fixture: u32) -> f64 {
        self.parts_of(fixture).fold(0.0, |area, (_, part)| area + part.moments().mass)
    }

    pub(crate) fn fixtures(&self) -> &FixtureTable {
        &self.fixtures
    }

    #[inline]
    pub(crate) fn fixture_of(&self, part: &Part) -> &FixtureData {
        &self.fixtures[part.fixture]
    }

    /// How far `point` is from the nearest part, or zero inside one.
    pub(crate) fn distance_to(&self, point: Vec2) -> f64 {
        self.parts().fold(f64::INFINITY, |least, (_, part)| {
            if f64::from(point.distance(point.clamp(part.bounds.min, part.bounds.max))) >= least {
                return least;
            }
            least.min(part.distance_to(point))
        })
    }

    /// Whether `part` has an area and blocks.
    pub(crate) fn is_matter(&self, part: &Part) -> bool {
        !part.is_chain && !self.fixture_of(part).is_sensor
    }

    pub(crate) fn matter_area(&self) -> f64 {
        self.parts().filter(|(_, part)| self.is_matter(part)).map(|(_, part)| part.moments().mass).sum()
    }

    /// Whether a part that blocks lies within `reach` of `point`.
    pub(crate) fn blocks_near(&self, point: Vec2, reach: f32) -> bool {
        self.any(Aabb::new(point, point).grown(reach), |_, part| {
            !self.fixture_of(part).is_sensor && part.distance_to(point) <= f64::from(reach)
        })
    }

    pub(crate) fn is_thick(&self, tolerances: &Tolerances) -> bool {
        self.parts().any(|(_, part)| part.is_thick(tolerances))
    }

    pub(crate) fn fixture_index(&self, id: FixtureId) -> Result<u32> {
        self.fixtures.find(id).ok_or(Error::StaleHandle { what: "fixture" })
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use glam::vec2;

    use super::*;
    use crate::{Fixture, Nib, Shape, Stroke};

    fn solid(shape: impl Into<Shape>) -> Solid {
        let mut solid = Solid::default();
        solid.add_fixture(FixtureId(0), &Fixture::new(shape), &Tolerances::default()).unwrap();
        solid
    }

    #[test]
    fn a_simple_body_is_small() {
        assert!(size_of::<Solid>() <= 256, "{} bytes", size_of::<Solid>());
    }

    #[test]
    fn shapes_weigh_their_area() {
        let there_and_back = [Vec2::ZERO, vec2(2.0, 0.0), Vec2::ZERO];
        let bow_tie = [vec2(0.0, 0.0), vec2(2.0, 2.0), vec2(2.0, 0.0), vec2(0.0, 2.0)];
        for (shape, area) in [
            (Shape::rect(2.0, 3.0).angle(1.0), 6.0),
            (Shape::circle(2.0), 4.0 * PI),
            (Shape::rect(2.0, 3.0).rounded(1.0), 16.0 + PI),
            (Shape::polygon(&bow_tie), 2.0),
            (Shape::closed_chain(&bow_tie), 0.0),
            (Stroke::new(&there_and_back, 0.1).into(), 0.21),
            (Stroke::new(&there_and_back, 0.2).nib(Nib::Round).into(), 0.4 + 0.01 * PI),
        ] {
            assert!((solid(shape.clone()).mass().mass - area).abs() < 1e-5, "{shape:?}");
        }
    }

    #[test]
    fn a_flattened_arc_keeps_its_area_centre_and_inertia() {
        let triangle = Shape::polygon(&[Vec2::ZERO, Vec2::X, vec2(0.2, 3.0)]).rounded(0.7);
        for shape in [Shape::circle(0.05), Shape::capsule(Vec2::ZERO, Vec2::ONE, 2.0), triangle] {
            let solid = solid(shape);
            let (flat, round) = (solid.part(0).cell(&Tolerances::default()).moments(), solid.moments);
            assert!((flat.mass / round.mass - 1.0).abs() < 1e-12);
            assert!(flat.center.distance(round.center) < 1e-4);
            assert!((flat.inertia / round.inertia - 1.0).abs() < 3e-4);
        }
    }
}
