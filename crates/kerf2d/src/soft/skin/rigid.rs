//! A skin against a rigid body: its nodes against the parts, and their corners against its sides.

use glam::Vec2;

use super::context::SkinContext;
use super::obstacle::{RigidObstacle, passes_through};
use super::point::{Proximity, advance_to_contact};
use crate::collision::nearest;
use crate::geometry::Corner;
use crate::math::{Aabb, Pose, max, min};
use crate::matter::{Part, Solid};
use crate::state::{BodyKind, BoundaryEdge, GROUND, MotionState, SkinContact, SoftBodyData, SweptPoint};

/// Sets the keys of corners apart from those of nodes.
const CORNER: u32 = 1 << 31;

pub(super) fn collide(context: &SkinContext, skin: &SoftBodyData, body: u32, found: &mut Vec<SkinContact>) {
    let (motion, solid) = (&context.bodies.motions[body as usize], &*context.bodies.solids[body as usize]);
    let swing = min(motion.spin.abs() * context.dt, 2.0) * motion.reach;
    let reach = skin.material.radius + context.tolerances.speculative + swing;
    let mut collider = SkinAgainstBody {
        context,
        skin,
        body,
        motion,
        solid,
        pose: motion.pose(),
        reach,
        escape: None,
        is_tangled: false,
        found,
    };
    collider.each_part(SkinAgainstBody::collide_part);
    if collider.is_tangled {
        collider.found.clear();
        collider.escape = Some(collider.way_out());
        collider.each_part(SkinAgainstBody::collide_part);
    }
}

struct SkinAgainstBody<'a> {
    context: &'a SkinContext<'a>,
    skin: &'a SoftBodyData,
    body: u32,
    motion: &'a MotionState,
    solid: &'a Solid,
    pose: Pose,
    /// How far from the boundary a part may be, and yet touch.
    reach: f32,
    /// The way in which the rigid body leaves, once they are known to be tangled.
    escape: Option<Vec2>,
    is_tangled: bool,
    found: &'a mut Vec<SkinContact>,
}

impl<'a> SkinAgainstBody<'a> {
    fn each_part(&mut self, mut visit: impl FnMut(&mut Self, RigidObstacle<'a>)) {
        let (solid, travel) = (self.solid, self.motion.velocity * self.context.dt);
        let area = self.skin.bvh.bounds.swept(-travel).grown(self.reach).placed(self.pose.inverse());
        solid.query(area, |index, part| {
            let fixture = solid.fixture_of(part);
            if fixture.collides_with(&self.skin.material.surface) {
                visit(self, RigidObstacle { index, part, fixture });
            }
        });
    }

    /// The shortest way for the middle of the smaller of the two to leave the other.
    fn way_out(&mut self) -> Vec2 {
        if self.motion.kind != BodyKind::Static && 2.0 * self.motion.outer_radius < self.skin.size() {
            return self.skin.escape_for(self.motion.center);
        }
        let (middle, mut best) = (self.pose.to_model(self.skin.bvh.middle.start), ((f32::MAX, 0), Vec2::Y));
        self.each_part(|collider, obstacle| {
            let near = nearest(&obstacle.part.convex, middle);
            let exit = collider.open_face(obstacle, middle, |_| true).filter(|_| near.distance < 0.0);
            if (near.distance, obstacle.index) < best.0 {
                best = ((near.distance, obstacle.index), exit.map_or(near.normal, |face| face.normal));
            }
        });
        -(self.pose.rotation * best.1)
    }

    fn collide_part(&mut self, obstacle: RigidObstacle<'a>) {
        let (skin, convex) = (self.skin, &obstacle.part.convex);
        let area =
            convex.bounds_at(self.pose).swept(self.motion.velocity * self.context.dt).grown(self.reach);
        skin.nodes_in(area, |node, side| self.collide_node(obstacle, node, side));
        let mut is_poking = false;
        for corner in 0..convex.corners.len() {
            is_poking |= self.collide_corner(obstacle, corner);
        }
        if !is_poking && !obstacle.is_one_sided() && convex.corners.len() > 1 {
            skin.bvh.query(area, |side| self.collide_edge(obstacle, &skin.boundary.sides[side]));
        }
    }

    /// A node's path in the rigid body's frame.
    fn swept_point_of(&self, node: usize) -> SweptPoint {
        let SweptPoint { start, travel } = self.skin.bvh.swept_points[node];
        let travel = travel - self.motion.velocity_at(start) * self.context.dt;
        SweptPoint { start: self.pose.to_model(start), travel: self.pose.rotation.inverse() * travel }
    }

    fn collide_node(&mut self, obstacle: RigidObstacle, node: usize, side: &BoundaryEdge) {
        let (swept, convex, radius) =
            (self.swept_point_of(node), &obstacle.part.convex, self.skin.material.radius);
        let proximity_at = |time| {
            let found = nearest(convex, swept.at(time));
            Proximity {
                normal: found.normal,
                share: 0.0,
                separation: found.distance - radius,
                closing: -found.normal.dot(swept.travel),
            }
        };
        let Some(near) = advance_to_contact(self.context.tolerances.speculative, proximity_at) else {
            return;
        };
        if near.separation + radius + convex.radius >= 0.0 || obstacle.is_one_sided() {
            return self.add_node(obstacle, node, near);
        }
        let back = self.pose.rotation.inverse();
        let face = match self.escape {
            Some(escape) => self.face_against(obstacle, swept.start, back * escape),
            None => {
                let facing = back * self.skin.facing(side);
                let is_shallow = |face: &Corner| face.normal.dot(face.point - swept.start) < 2.0 * radius;
                self.open_face(obstacle, swept.start, |normal| normal.dot(facing) <= 0.0).filter(is_shallow)
            }
        };
        match face {
            Some(face) => self.add_behind(obstacle, node, face),
            None => self.is_tangled = true,
        }
    }

    /// The nearest face that `is_allowed`, and does not lead into another part if there is a choice.
    fn open_face(
        &self,
        obstacle: RigidObstacle,
        point: Vec2,
        is_allowed: impl Fn(Vec2) -> bool,
    ) -> Option<Corner> {
        let cost = |face: &Corner| {
            let depth = face.normal.dot(face.point - point);
            let beyond =
                point + face.normal * (depth + obstacle.part.convex.radius + self.context.tolerances.slop);
            let covers =
                |index, part: &Part| index != obstacle.index && nearest(&part.convex, beyond).distance < 0.0;
            (self.solid.any(Aabb::new(beyond, beyond), covers), depth)
        };
        let faces = obstacle.part.convex.corners.iter().filter(|face| is_allowed(face.normal));
        let costs = faces.map(|face| (cost(face), *face));
        costs.reduce(|best, next| if next.0 < best.0 { next } else { best }).map(|(_, face)| face)
    }

    /// The face through which a point leaves, as the body moves along `escape` in its own frame.
    fn face_against(&self, obstacle: RigidObstacle, point: Vec2, escape: Vec2) -> Option<Corner> {
        self.open_face(obstacle, point, |normal| normal.dot(escape) < -0.5)
            .or_else(|| self.open_face(obstacle, point, |normal| normal.dot(escape) < 0.0))
    }

    /// Returns whether the corner is in the material.
    fn collide_corner(&mut self, obstacle: RigidObstacle, corner: usize) -> bool {
        let (skin, convex, margin) = (self.skin, &obstacle.part.convex, self.context.tolerances.speculative);
        let start = self.pose.to_world(convex.corners[corner].point);
        let point = SweptPoint { start, travel: self.motion.velocity_at(start) * self.context.dt };
        let (thickness, rotation) = (skin.material.radius + convex.radius, self.pose.rotation);
        let area = point.bounds().grown(thickness + margin);
        if !area.overlaps(skin.bvh.bounds) {
            return false;
        }
        let (count, escape) = (convex.corners.len(), self.escape);
        let edge = |to: usize| {
            (rotation * (convex.corners[to % count].point - convex.corners[corner].point)).normalize_or_zero()
        };
        let edges = [edge(corner + 1), edge(corner + count - 1)];
        let mut add = |side: &BoundaryEdge, near: Proximity| {
            let ([a, b], place) = (skin.bodies_of(side), start - near.normal * convex.radius);
            self.add(obstacle, [a, b], CORNER | corner as u32, near, place);
        };
        if skin.winding(start) > 0 {
            let exit = match escape {
                Some(escape) => skin.deep_exit(point, escape, thickness),
                None => skin.shallow_exit(point, -(edges[0] + edges[1]), thickness),
            };
            match exit {
                Some((side, near)) => add(side, near),
                None => self.is_tangled |= !obstacle.is_one_sided(),
            }
            return true;
        }
        skin.bvh.query(area, |side| {
            // The nodes' own contacts cover the ends of a boundary edge, and any rigid edge that leans nearer
            // than its corner.
            const LEAN: f32 = -0.1;
            let side = &skin.boundary.sides[side];
            let Some(near) = skin.collide_point(side, point, thickness, margin) else { return };
            if near.share > 0.0 && near.share < 1.0 && edges.iter().all(|edge| edge.dot(near.normal) > LEAN) {
                add(side, near);
            }
        });
        false
    }

    /// A thin part can run right through the material, with no corner in it and no node in the part.
    fn collide_edge(&mut self, obstacle: RigidObstacle, side: &BoundaryEdge) {
        let ends = side.ends.map(|end| self.pose.to_model(self.skin.bvh.swept_points[end as usize].start));
        if !passes_through(&obstacle.part.convex, ends) {
            return;
        }
        self.is_tangled = true;
        let Some(escape) = self.escape else { return };
        if let Some(face) =
            self.face_against(obstacle, ends[0].midpoint(ends[1]), self.pose.rotation.inverse() * escape)
        {
            let behind = usize::from(face.normal.dot(ends[1] - ends[0]) < 0.0);
            self.add_behind(obstacle, side.ends[behind] as usize, face);
        }
    }

    fn add_behind(&mut self, obstacle: RigidObstacle, node: usize, Corner { point, normal }: Corner) {
        let (swept, thickness) =
            (self.swept_point_of(node), self.skin.material.radius + obstacle.part.convex.radius);
        let separation = normal.dot(swept.start - point) - thickness;
        self.add_node(
            obstacle,
            node,
            Proximity { normal, share: 0.0, separation, closing: -normal.dot(swept.travel) },
        );
    }

    /// `near` is in the rigid body's frame, and its normal points out of that.
    fn add_node(&mut self, obstacle: RigidObstacle, node: usize, near: Proximity) {
        let normal = -(self.pose.rotation * near.normal);
        let SweptPoint { start, travel } = self.skin.bvh.swept_points[node];
        // A node that strikes later in the step does so farther along the surface.
        let time = if near.closing > 0.0 { min(max(near.separation / near.closing, 0.0), 1.0) } else { 0.0 };
        let drift = (travel - self.motion.velocity * self.context.dt) * time;
        let place =
            start + drift + normal * (self.skin.material.radius + near.separation - near.closing * time);
        self.add(obstacle, [self.skin.nodes[node], GROUND], node as u32, Proximity { normal, ..near }, place);
    }

    fn add(&mut self, obstacle: RigidObstacle, [a, b]: [u32; 2], feature: u32, near: Proximity, place: Vec2) {
        if self.escape.is_some_and(|escape| near.normal.dot(escape) < 0.0)
            || !self.blocks(obstacle, near, place)
        {
            return;
        }
        let contact =
            self.context.contact([self.body, a, b], near, place, &self.skin.material, obstacle.fixture);
        let arm = place - self.motion.center;
        let (levers, key) = (
            [arm.perp_dot(near.normal), arm.dot(near.normal)],
            u64::from(obstacle.index) << 32 | u64::from(feature),
        );
        self.found.push(SkinContact { levers, key, ..contact });
    }

    /// Whether a chain or a one-way platform is hit on its solid side.
    fn blocks(&self, obstacle: RigidObstacle, near: Proximity, place: Vec2) -> bool {
        if !obstacle.is_one_sided() {
            return true;
        }
        let outward = self.pose.rotation.inverse() * -near.normal;
        // What is on its way through is not caught until its middle has passed.
        let has_passed = self.skin.boundary.loops.is_empty()
            || (place - self.skin.bvh.middle.start).dot(near.normal) > 0.0;
        obstacle.part.blocks(obstacle.fixture.one_way, outward, || has_passed)
    }
}
