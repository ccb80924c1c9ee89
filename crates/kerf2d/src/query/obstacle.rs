//! One convex part as a query sees it: distances, ray casts and shape casts in the world frame.

use glam::Vec2;

use super::hit::Hit;
use crate::collision::{Gap, cast_ray, cast_shape, distance, gap, gap_to_point, has_face_along};
use crate::geometry::Convex;
use crate::math::Pose;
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

    /// The offset at which `other` touches it with the unit normal `axis`, if they touch there at two
    /// corners.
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
