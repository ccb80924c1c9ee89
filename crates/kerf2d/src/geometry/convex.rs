//! The only collision primitive: a convex polygon with a radius, which also gives circles, capsules and
//! segments.

use fearless_simd::{Simd, f32x4, prelude::*};
use glam::{Vec2, vec2};
use smallvec::{SmallVec, smallvec};

use crate::math::{Aabb, Pose, baseline, max, min};

/// A vertex, and the outward unit normal of the edge that leaves it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Corner {
    pub point: Vec2,
    pub normal: Vec2,
}

impl Corner {
    /// The x, y, normal x and normal y of the first four `corners`. If there are fewer, the last is repeated.
    #[inline(always)]
    pub(crate) fn four<S: Simd>(simd: S, corners: &[Self]) -> [f32x4<S>; 4] {
        let load = |index: usize| {
            let Self { point, normal } = corners[index.min(corners.len() - 1)];
            f32x4::load_array(simd, [point.x, point.y, normal.x, normal.y])
        };
        let ((points_ac, normals_ac), (points_bd, normals_bd)) =
            (load(0).interleave(load(2)), load(1).interleave(load(3)));
        let ((x, y), (normal_x, normal_y)) =
            (points_ac.interleave(points_bd), normals_ac.interleave(normals_bd));
        [x, y, normal_x, normal_y]
    }
}

/// All points within a radius of a convex core, in the model frame.
///
/// A core of one vertex makes a circle, two a capsule or a link of a chain, and more a polygon.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "rounded polygon")]
pub struct Convex {
    pub(crate) corners: SmallVec<[Corner; 4]>,
    pub(crate) radius: f32,
}

impl Convex {
    pub(crate) fn circle(center: Vec2, radius: f32) -> Self {
        Self { corners: smallvec![Corner { point: center, normal: Vec2::Y }], radius }
    }

    /// `points` are distinct, convex and counter-clockwise. Two make a capsule, whose second normal
    /// points to the left of the way from the first to the second.
    pub(crate) fn new(points: &[Vec2], radius: f32) -> Self {
        let corner = |(i, &point): (usize, &Vec2)| {
            let edge = points[(i + 1) % points.len()] - point;
            Corner { point, normal: (-edge.perp()).normalize_or(Vec2::Y) }
        };
        Self { corners: points.iter().enumerate().map(corner).collect(), radius }
    }

    /// Its faces keep their normals even if it has no width or no height.
    pub(crate) fn from_box(Aabb { min, max }: Aabb) -> Self {
        let points = [min, min.with_x(max.x), max, min.with_y(max.y)];
        let corners = points.into_iter().zip([Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X]);
        Self { corners: corners.map(|(point, normal)| Corner { point, normal }).collect(), radius: 0.0 }
    }

    /// The vertices of the core, counter-clockwise.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vec2> + DoubleEndedIterator + Clone + '_ {
        self.corners.iter().map(|corner| corner.point)
    }

    /// How far the surface lies from the core. It is zero for a sharp polygon.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    pub(crate) fn bounds(&self) -> Aabb {
        Aabb::around(self.vertices()).grown(self.radius)
    }

    /// The least box that holds the shape once it is placed at `pose`.
    #[inline]
    pub(crate) fn bounds_at(&self, pose: Pose) -> Aabb {
        let (simd, cos, sin) = (baseline().0, pose.rotation.cos(), pose.rotation.sin());
        // The least x and y, and the least of their negatives.
        let mut least = f32x4::splat(simd, f32::INFINITY);
        for corners in self.corners.chunks(4) {
            let [x, y, ..] = Corner::four(simd, corners);
            let (x, y) = (x * cos - y * sin, x * sin + y * cos);
            let ((first, second), (third, fourth)) = (x.interleave(-x), y.interleave(-y));
            let (low, high) = first.min(second).interleave(third.min(fourth));
            least = least.min(low.min(high));
        }
        // Targets differ on the sign of min(0, -0). Adding zero makes it positive on all.
        let [left, bottom, right, top] = (least + 0.0).to_array();
        Aabb { min: pose.position + vec2(left, bottom), max: pose.position - vec2(right, top) }
            .grown(self.radius)
    }

    /// The index of the corner that follows `corner`.
    #[inline]
    pub(crate) fn after(&self, corner: usize) -> usize {
        if corner + 1 == self.corners.len() { 0 } else { corner + 1 }
    }

    /// How far the surface reaches along the unit vector `direction`.
    pub(crate) fn extent(&self, direction: Vec2) -> f32 {
        self.vertices().map(|point| point.dot(direction)).fold(f32::MIN, max) + self.radius
    }

    /// The distance from `point` to the farthest vertex of the core.
    pub(crate) fn core_reach(&self, point: Vec2) -> f32 {
        self.vertices().map(|vertex| vertex.distance_squared(point)).fold(0.0, max).sqrt()
    }

    /// The mean of the vertices, which lies in the core.
    pub(crate) fn middle(&self) -> Vec2 {
        self.vertices().sum::<Vec2>() / self.corners.len() as f32
    }

    /// The radius of the largest circle about [`Self::middle`] that fits inside.
    pub(crate) fn inner_radius(&self) -> f32 {
        let middle = self.middle();
        let depths = self.corners.iter().map(|corner| corner.normal.dot(corner.point - middle));
        max(depths.fold(f32::MAX, min), 0.0) + self.radius
    }
}
