//! Overlap tests and closest points.

use glam::Vec2;

use super::builder::Query;
use super::hit::Hit;
use super::obstacle::Obstacle;
use super::probe::Probe;
use crate::error::{Result, check_range};
use crate::geometry::Convex;
use crate::math::{Aabb, Pose, max, min};
use crate::state::Party;

impl Query<'_> {
    /// The fixtures that hold `point`.
    pub fn at_point(&self, point: Vec2, found: &mut Vec<Party>) -> Result<()> {
        self.state.tolerances.check_point("point", point)?;
        self.list(Aabb::new(point, point), found, |obstacle| obstacle.gap_to_point(point).width <= 0.0);
        Ok(())
    }

    /// The fixtures whose own shapes, and not just their bounds, overlap `area`.
    #[doc(alias = "query_aabb")]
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
    #[doc(alias = "project_point")]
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
