//! One part of a rigid body, as a skin collides with it.

use glam::Vec2;

use crate::geometry::{Convex, Corner};
use crate::math::{max, min};
use crate::matter::{FixtureData, Part};

#[derive(Clone, Copy)]
pub(super) struct RigidObstacle<'a> {
    pub index: u32,
    pub part: &'a Part,
    pub fixture: &'a FixtureData,
}

impl RigidObstacle<'_> {
    /// What passes through a chain or a one-way platform is not pushed back out of it.
    pub(super) fn is_one_sided(&self) -> bool {
        self.part.is_one_sided(self.fixture.one_way)
    }
}

/// Whether the segment enters the core of `convex` and leaves it again.
pub(super) fn passes_through(convex: &Convex, [from, to]: [Vec2; 2]) -> bool {
    let (mut enters, mut leaves) = (0.0, 1.0);
    for corner in &convex.corners {
        let [first, last] = [from, to].map(|end| corner.normal.dot(end - corner.point));
        match (first > 0.0, last > 0.0) {
            (true, true) => return false,
            (true, false) => enters = max(enters, first / (first - last)),
            (false, true) => leaves = min(leaves, first / (first - last)),
            (false, false) => {}
        }
    }
    let is_between_ends = |[a, b]: [Corner; 2]| {
        (to - from).perp_dot(a.point - from) * (to - from).perp_dot(b.point - from) < 0.0
    };
    0.0 < enters && leaves < 1.0 && convex.corners[..].try_into().map_or(enters <= leaves, is_between_ends)
}
