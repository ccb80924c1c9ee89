//! A one-way platform holds only a character that has cleared its top.

use glam::Vec2;

use super::contact::Mobility;
use super::queries::{CharacterQueries, Overlap};
use crate::collision::Gap;
use crate::math::{Pose, max};
use crate::matter::Part;
use crate::query::{Obstacle, Query, UnionSurface};

impl CharacterQueries<'_> {
    /// Whether an obstacle is solid at a `gap`, where the true surface has this `normal`.
    pub(super) fn is_blocked_by(
        &self,
        obstacle: &Obstacle,
        gap: Gap,
        normal: Vec2,
        pose: Pose,
        query: Query<'_>,
        overlap: Overlap,
    ) -> bool {
        let Some(top) = obstacle.one_way else { return obstacle.faces(normal) };
        obstacle.faces(normal)
            && Part::is_on_one_way_side(normal, obstacle.pose.rotation * top)
            && self.has_cleared(obstacle, gap, pose, overlap)
            && !self.is_internal(obstacle, gap, query)
    }

    /// Whether a place on a one-way part is within its platform. The character may then be inside another
    /// part.
    fn is_internal(&self, obstacle: &Obstacle, Gap { point, normal, .. }: Gap, query: Query<'_>) -> bool {
        if obstacle.has_face_along(normal) {
            // Fixtures that are stacked are a platform each.
            return !UnionSurface { query, includes: |part: &Obstacle| part.party == obstacle.party }
                .is_open(point, normal);
        }
        let is_static = |part: &Obstacle| Mobility::of(part.body, self.state()) == Mobility::Static;
        let includes = |part: &Obstacle| {
            let is_joined = part.body == obstacle.body || is_static(part) && is_static(obstacle);
            is_joined && part.one_way.is_some() && self.collides_with(part)
        };
        UnionSurface { query, includes }.is_covered(point, normal)
    }

    /// Platforms move before the character does. One that rises must still catch it, and one that sinks must
    /// not uncover a character that is inside it.
    fn has_cleared(&self, part: &Obstacle, gap: Gap, pose: Pose, overlap: Overlap) -> bool {
        let rise = self.state().bodies.motions[part.body as usize].velocity_at(gap.point).dot(gap.normal);
        let sunk = max((self.character.pose().position - pose.position).dot(gap.normal), 0.0);
        let earlier = gap.width + max(rise, 0.0) * self.time_unchecked - max(-rise * self.time - sunk, 0.0);
        earlier > -self.standoff && (overlap == Overlap::Lifts || gap.width > -part.tolerances.min_size)
    }
}
