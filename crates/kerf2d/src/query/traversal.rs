//! Finds the parts near a box or along a cast: first in the broad phase, then in each body's own tree.

use glam::Vec2;

use super::builder::Query;
use super::obstacle::Obstacle;
use crate::math::{Aabb, Pose, min};
use crate::matter::Part;

impl Query<'_> {
    /// Visits, in no set order, the parts that may overlap `area`.
    pub(crate) fn each_near(&self, area: Aabb, mut visit: impl FnMut(Obstacle)) {
        let area = self.state.tolerances.widened(area);
        self.state.broad_phase.query(area, |body| {
            if self.offset_of(body).is_none() {
                self.each_of_body(body, area, &mut visit);
            }
        });
        self.displaced.iter().for_each(|&(body, _)| self.each_of_body(body, area, &mut visit));
    }

    /// Likewise, for one entry of the broad phase.
    pub(crate) fn each_of_body(&self, body: u32, area: Aabb, mut visit: impl FnMut(Obstacle)) {
        let state = self.state;
        if let Some(soft) = state.soft_bodies.of_proxy_body(body, &state.bodies) {
            return self.each_of_skin(soft, area, area.center(), visit);
        }
        let pose = self.pose_of(body);
        state.bodies.solids[body as usize].query(area.placed(pose.inverse()), |_, part| {
            self.obstacle(body, pose, part).map(&mut visit);
        });
    }

    /// Visits, roughly nearest first, the parts that `moving` may meet on its way along `travel`.
    /// `visit` may return a distance past which nothing is of interest.
    pub(crate) fn each_along(
        &self,
        moving: Aabb,
        travel: Vec2,
        mut visit: impl FnMut(Obstacle) -> Option<f32>,
    ) {
        let (state, length) = (self.state, travel.length());
        let rounding = 8.0 * f32::EPSILON * (moving.center().abs().max_element() + length);
        let (moving, mut reach) = (state.tolerances.widened(moving).grown(rounding), 1.0);
        let mut visit_body = |body: u32| {
            if let Some(soft) = state.soft_bodies.of_proxy_body(body, &state.bodies) {
                self.each_of_skin(soft, moving.swept(travel), moving.center(), |obstacle| {
                    reach = visit(obstacle).map_or(reach, |distance| min(distance / length, reach));
                });
                return reach;
            }
            let (pose, solid) = (self.pose_of(body), &state.bodies.solids[body as usize]);
            let mut visit_part = |index| {
                if let Some(distance) = self.obstacle(body, pose, solid.part(index)).and_then(&mut visit) {
                    reach = min(distance / length, reach);
                }
                reach
            };
            if let Some(tree) = solid.tree() {
                tree.cast(moving.placed(pose.inverse()), pose.rotation.inverse() * travel, visit_part);
            } else if let Some((index, _)) = solid.only_part() {
                visit_part(index);
            }
            reach
        };
        // The trees do not know where these are. To visit one twice does no harm.
        self.displaced.iter().for_each(|&(body, _)| _ = visit_body(body));
        state.broad_phase.trees().iter().for_each(|tree| tree.cast(moving, travel, &mut visit_body));
    }

    fn offset_of(&self, body: u32) -> Option<Vec2> {
        self.displaced.iter().find(|displaced| displaced.0 == body).map(|displaced| displaced.1)
    }

    fn pose_of(&self, body: u32) -> Pose {
        let motion = &self.state.bodies.motions[body as usize];
        let pose = match self.time_ahead > 0.0 && self.state.characters.is_platform(body, &self.state.bodies)
        {
            true => motion.forecast(Vec2::ZERO, self.time_ahead).pose_at(1.0),
            false => motion.pose(),
        };
        self.offset_of(body).map_or(pose, |offset| Pose { position: pose.position + offset, ..pose })
    }

    /// `None` if the query does not see the part.
    fn obstacle<'a>(&'a self, body: u32, pose: Pose, part: &'a Part) -> Option<Obstacle<'a>> {
        let state = self.state;
        let fixture = state.bodies.solids[body as usize].fixture_of(part);
        let party = state.bodies.party(body, fixture.id);
        self.sees(party, fixture.filter, fixture.is_sensor).then_some(Obstacle {
            party,
            body,
            second_node: None,
            convex: &part.convex,
            pose,
            is_chain: part.is_chain,
            one_way: fixture.one_way,
            tolerances: &state.tolerances,
        })
    }
}
