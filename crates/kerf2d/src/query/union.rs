//! Keeps rays and casts from seeing the internal edges of flush or overlapping parts.
//!
//! A hit whose normal a neighbour [covers] is a ghost. As with contacts, it is moved to an open face there.

use glam::Vec2;

use super::builder::Query;
use super::hit::Hit;
use super::obstacle::Obstacle;
use crate::collision::{covers, nearest, stretch_of_face};
use crate::geometry::Convex;
use crate::math::{Aabb, Pose, canonical};

/// The parts that a query sees and that pass `includes`, as one solid.
pub(crate) struct UnionSurface<'a, F> {
    pub query: Query<'a>,
    pub includes: F,
}

impl<F: Fn(&Obstacle) -> bool> UnionSurface<'_, F> {
    /// Where a ray meets one of the parts.
    pub(crate) fn ray(&self, obstacle: &Obstacle, from: Vec2, travel: Vec2) -> Option<Hit> {
        let hit = obstacle.ray(from, travel)?;
        if hit.distance == 0.0 {
            return Some(hit);
        }
        self.correct(hit, obstacle, (&Convex::circle(hit.point, 0.0), Pose::IDENTITY), travel)
    }

    /// Gives a hit on `obstacle` the normal of the true surface. `shape` made it on its way along `travel`,
    /// and is at `pose` by then. There is no hit if it only slides over a seam.
    pub(crate) fn correct(
        &self,
        hit: Hit,
        obstacle: &Obstacle,
        (shape, pose): (&Convex, Pose),
        travel: Vec2,
    ) -> Option<Hit> {
        // What comes from outside can meet an internal edge only at its end.
        if !obstacle.has_vertex_at(hit.point, hit.normal)
            || !self.is_covered(hit.point, with_least_tilt(hit.normal, obstacle))
        {
            return Some(hit);
        }
        match self.open_face(hit.point, |normal| -obstacle.overlap_along(normal, shape, pose)) {
            Some(normal) => {
                (-normal.dot(travel) > obstacle.tolerances.min_size).then_some(Hit { normal, ..hit })
            }
            None => Some(hit),
        }
    }

    /// Gives a hit in the very bottom of a notch the normal of one of its sides. A third part may pass
    /// through there with no vertex of its own, and show nowhere.
    pub(super) fn correct_in_notch(&self, hit: Hit, travel: Vec2) -> Hit {
        let squareness =
            |normal: Vec2| if normal.dot(travel) < 0.0 { 1.0 + normal.dot(hit.normal) } else { f32::MIN };
        let normal =
            self.is_covered(hit.point, hit.normal).then(|| self.open_face(hit.point, squareness)).flatten();
        Hit { normal: normal.unwrap_or(hit.normal), ..hit }
    }

    pub(crate) fn is_covered(&self, point: Vec2, normal: Vec2) -> bool {
        let mut is_covered = false;
        self.each_at(point, |Obstacle { convex, pose, tolerances, .. }| {
            is_covered |=
                covers(convex, pose.to_model(point), pose.rotation.inverse() * normal, tolerances.flush);
        });
        is_covered
    }

    /// Whether a face shows at `point`. One that rises gently from a neighbour is near that, yet has room
    /// before it.
    pub(crate) fn is_open(&self, point: Vec2, normal: Vec2) -> bool {
        let mut is_open = true;
        self.each_at(point, |Obstacle { convex, pose, tolerances, .. }| {
            let (point, normal, flush) =
                (pose.to_model(point), pose.rotation.inverse() * normal, tolerances.flush);
            is_open &= !covers(convex, point, normal, flush)
                || nearest(convex, point + normal * flush).distance > flush;
        });
        is_open
    }

    /// The normal of the open face through `point` that gives the most `separation`. It must part the shape
    /// from the obstacle, so that a hit which is dropped cannot let one into the other.
    fn open_face(&self, point: Vec2, separation: impl Fn(Vec2) -> f32) -> Option<Vec2> {
        let mut best = None::<(f32, [f32; 2])>;
        self.each_at(point, |neighbour| {
            let Obstacle { convex, pose, tolerances, .. } = neighbour;
            let local = pose.to_model(point);
            for (face, corner) in convex.corners.iter().enumerate().filter(|_| convex.corners.len() > 1) {
                let normal = pose.rotation * corner.normal;
                let height = corner.normal.dot(local - corner.point) - convex.radius;
                if height.abs() > tolerances.flush || !neighbour.faces(normal) {
                    continue;
                }
                let choice = (separation(normal), canonical(normal).to_array());
                let ends = stretch_of_face(convex, face, [local; 2], tolerances.speculative);
                if choice.0 >= -tolerances.flush
                    && best.is_none_or(|best| choice > best)
                    && ends.iter().any(|&end| self.is_open(pose.to_world(end), normal))
                {
                    best = Some(choice);
                }
            }
        });
        best.map(|(_, normal)| normal.into())
    }

    /// Visits the parts that reach `point`.
    fn each_at(&self, point: Vec2, mut visit: impl FnMut(Obstacle)) {
        self.query.each_near(Aabb::new(point, point), |part| {
            if part.gap_to_point(point).width <= part.tolerances.flush && (self.includes)(&part) {
                visit(part);
            }
        });
    }
}

/// Turns the normal of a corner that is all but that of a face a little farther from it. Along the normal
/// itself, a short neighbour that continues the face would stand out by no more than rounding.
fn with_least_tilt(normal: Vec2, obstacle: &Obstacle) -> Vec2 {
    const LEAST_TILT: f32 = 0.02;
    let faces = obstacle.convex.corners.iter().map(|corner| obstacle.pose.rotation * corner.normal);
    let near =
        faces.filter(|_| obstacle.convex.corners.len() > 1).find(|face| face.distance(normal) < LEAST_TILT);
    match near.filter(|_| !obstacle.has_face_along(normal)) {
        Some(face) => (face + face.perp() * LEAST_TILT.copysign(face.perp_dot(normal))).normalize(),
        None => normal,
    }
}
