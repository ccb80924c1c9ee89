//! The convex parts that a query looks at, and the two walks that find them.

use glam::Vec2;

use super::{Hit, Query};
use crate::collision::{Gap, cast_ray, cast_shape, distance, gap, gap_to_point, has_face_along};
use crate::geometry::Convex;
use crate::math::{Aabb, Pose, min};
use crate::matter::Part;
use crate::state::Party;
use crate::tolerances::Tolerances;

/// One convex part, where it stands. Its methods take and give everything in the world frame.
#[derive(Clone, Copy)]
pub(crate) struct Obstacle<'a> {
    pub party: Party,
    /// The body that carries it.
    pub body: u32,
    /// For a side of a skin, the node at its other end.
    pub second_node: Option<u32>,
    pub convex: &'a Convex,
    pub pose: Pose,
    pub is_chain: bool,
    /// In the model frame.
    pub one_way: Option<Vec2>,
    pub tolerances: &'a Tolerances,
}

impl Obstacle<'_> {
    pub(crate) fn gap_to_point(&self, point: Vec2) -> Gap {
        self.placed(gap_to_point(self.convex, self.pose.to_model(point)))
    }

    pub(crate) fn gap(&self, other: &Convex, pose: Pose) -> Gap {
        self.placed(gap(self.convex, other, self.pose.relative(pose), self.tolerances.min_size))
    }

    pub(crate) fn distance(&self, other: &Convex, pose: Pose) -> Gap {
        self.placed(distance(self.convex, other, self.pose.relative(pose), self.tolerances.min_size))
    }

    /// How far `other` must move along the unit vector `axis` to lie wholly beyond it.
    pub(crate) fn overlap_along(&self, axis: Vec2, other: &Convex, pose: Pose) -> f32 {
        self.convex.extent(self.pose.rotation.inverse() * axis)
            + other.extent(pose.rotation.inverse() * -axis)
            + axis.dot(self.pose.position - pose.position)
    }

    /// The offset at which `other` touches it with the unit normal `axis`, if they touch there at two corners.
    pub(super) fn touching_offset(&self, axis: Vec2, other: &Convex, pose: Pose) -> Vec2 {
        let support = |convex: &Convex, pose: Pose, axis: Vec2| {
            let vertices = convex.vertices().map(|vertex| pose.rotation * vertex);
            vertices.max_by(|a, b| a.dot(axis).total_cmp(&b.dot(axis))).unwrap_or_default()
                + axis * convex.radius
        };
        (self.pose.position - pose.position) + support(self.convex, self.pose, axis)
            - support(other, pose, -axis)
    }

    /// Whether a point of its surface, with this normal, is at a corner or on the arc around one.
    pub(super) fn has_vertex_at(&self, point: Vec2, normal: Vec2) -> bool {
        let (core, flush) = (self.pose.to_model(point - normal * self.convex.radius), self.tolerances.flush);
        self.convex.vertices().any(|vertex| vertex.distance_squared(core) <= flush * flush)
    }

    pub(crate) fn has_face_along(&self, normal: Vec2) -> bool {
        has_face_along(self.convex, self.pose.rotation.inverse() * normal)
    }

    /// The first hit of a ray, which is at once if it starts inside.
    pub(crate) fn ray(&self, from: Vec2, travel: Vec2) -> Option<Hit> {
        let (start, way) = (self.pose.to_model(from), self.pose.rotation.inverse() * travel);
        let (share, normal) = match gap_to_point(self.convex, start) {
            Gap { width: ..=0.0, normal, .. } if !self.is_chain => (0.0, normal),
            _ => cast_ray(self.convex, start, way, self.tolerances.min_size)?,
        };
        let (point, normal) = (from + travel * share, self.pose.rotation * normal);
        self.faces(normal).then(|| Hit {
            party: self.party,
            point,
            normal,
            distance: travel.length() * share,
        })
    }

    /// How far `other` gets from `pose` before it closes to within `clearance`, and the gap then.
    pub(crate) fn cast(
        &self,
        other: &Convex,
        pose: Pose,
        travel: Vec2,
        clearance: f32,
    ) -> Option<(f32, Gap)> {
        let (pose, way) = (self.pose.relative(pose), self.pose.rotation.inverse() * travel);
        let (share, gap) = cast_shape([self.convex, other], pose, way, clearance, self.tolerances.min_size)?;
        Some((travel.length() * share, self.placed(gap))).filter(|(_, gap)| self.faces(gap.normal))
    }

    /// Whether it blocks on the side that has this normal. A chain does only on its left.
    pub(crate) fn faces(&self, normal: Vec2) -> bool {
        !self.is_chain || normal.dot(self.pose.rotation * self.convex.corners[1].normal) > 0.0
    }

    pub(crate) fn hit(&self, distance: f32, gap: Gap) -> Hit {
        Hit { party: self.party, point: gap.point, normal: gap.normal, distance }
    }

    fn placed(&self, gap: Gap) -> Gap {
        Gap { point: self.pose.to_world(gap.point), normal: self.pose.rotation * gap.normal, ..gap }
    }
}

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
