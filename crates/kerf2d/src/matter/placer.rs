//! Checks a shape's points, and takes them to the model frame.

use glam::{DVec2, Vec2};

use crate::error::Result;
use crate::math::Pose;
use crate::tolerances::Tolerances;

/// Checks the user's points and takes them to the model frame.
pub(super) struct Placer<'a> {
    pub pose: Pose,
    pub tolerances: &'a Tolerances,
}

impl Placer<'_> {
    pub(super) fn place(&self, points: &[Vec2]) -> Result<Vec<DVec2>> {
        points.iter().map(|&point| self.place_point(point)).collect()
    }

    pub(super) fn place_point(&self, point: Vec2) -> Result<DVec2> {
        self.tolerances.check_point("point", point)?;
        let placed = self.pose.to_world(point);
        self.tolerances.check_point("point", placed).map(|()| placed.as_dvec2())
    }
}
