//! The parts of one body that lie in an area, for rendering a large one.

use super::body::BodyRef;
use super::fixture::FixtureRef;
use crate::geometry::Convex;
use crate::math::Aabb;

impl<'a> BodyRef<'a> {
    /// How many convex [parts](FixtureRef::parts) its fixtures have in all.
    pub fn part_count(self) -> usize {
        self.solid().part_count()
    }

    /// The [parts](FixtureRef::parts) whose bounds overlap `area` of the model frame, each with its fixture.
    ///
    /// Its cost follows what it finds, and not the size of the body. An edit elsewhere does not change their
    /// order.
    pub fn parts_in(self, area: Aabb) -> impl Iterator<Item = (FixtureRef<'a>, &'a Convex)> + Clone {
        let (solid, tolerances, mut found) = (self.solid(), &self.state.tolerances, Vec::new());
        solid.query(area, |index, _| found.push(index));
        found.sort_unstable();
        let parts = found.into_iter().map(|index| solid.part(index));
        parts.map(move |part| (FixtureRef { solid, index: part.fixture, tolerances }, &part.convex))
    }
}
