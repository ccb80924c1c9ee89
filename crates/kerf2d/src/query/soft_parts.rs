//! A skinned soft body as the convex shapes that a query can look at.

use glam::Vec2;

use super::builder::Query;
use super::obstacle::Obstacle;
use crate::geometry::Convex;
use crate::math::{Aabb, Pose};
use crate::state::SoftBodyData;

impl Query<'_> {
    /// Visits a capsule for each side of the skin that may overlap `area`. A shape that meets none of
    /// them is wholly in or out of the material, so if `probe` is in it, a disc around that stands for the
    /// rest.
    pub(super) fn each_of_skin(
        &self,
        soft: &SoftBodyData,
        area: Aabb,
        probe: Vec2,
        mut visit: impl FnMut(Obstacle),
    ) {
        let (surface, radius) = (&soft.material.surface, soft.material.radius);
        let party = self.state.bodies.party(soft.proxy_body, surface.id);
        if !self.sees(party, surface.filter, false) {
            return;
        }
        let mut visit = |[body, second_node]: [u32; 2], position, convex: &Convex| {
            let (pose, tolerances) = (Pose { position, ..Pose::IDENTITY }, &self.state.tolerances);
            visit(Obstacle {
                party,
                body,
                second_node: Some(second_node),
                convex,
                pose,
                is_chain: false,
                one_way: None,
                tolerances,
            });
        };
        if let Some((node, depth)) = soft.depth_of(probe) {
            visit([node; 2], probe, &Convex::circle(Vec2::ZERO, depth + radius));
        }
        soft.bvh.query(area.grown(radius), |side| {
            let ends = soft.boundary.sides[side].ends;
            let ([a, b], nodes) =
                (ends.map(|end| soft.bvh.swept_points[end as usize].start), soft.bodies_at(ends));
            let is_point = a.distance(b) < self.state.tolerances.min_size;
            visit(
                nodes,
                a,
                &if is_point {
                    Convex::circle(Vec2::ZERO, radius)
                } else {
                    Convex::new(&[Vec2::ZERO, b - a], radius)
                },
            );
        });
    }
}
