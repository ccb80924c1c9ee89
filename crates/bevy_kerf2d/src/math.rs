//! Conversions between Bevy's maths and the engine's, which has another version of glam.

use bevy_math::{Affine2, Quat, Vec2, Vec3, vec2};
use bevy_transform::components::Transform;
use kerf2d::{Pose, Rotation};

pub(crate) fn to_engine(vector: Vec2) -> kerf2d::Vec2 {
    kerf2d::vec2(vector.x, vector.y)
}

pub(crate) fn to_bevy(vector: kerf2d::Vec2) -> Vec2 {
    vec2(vector.x, vector.y)
}

/// The position of a transform in the plane, and its turn about z.
pub(crate) fn to_pose(transform: &Transform) -> Pose {
    let angle = 2.0 * libm::atan2f(transform.rotation.z, transform.rotation.w);
    Pose::new(to_engine(transform.translation.truncate()), angle)
}

/// Halves the angle without trigonometry, by whichever of two identities does not cancel.
#[inline]
pub(crate) fn to_quat(rotation: Rotation) -> Quat {
    let (cos, sin) = (rotation.cos(), rotation.sin());
    let larger = (0.5 + 0.5 * cos.abs()).sqrt();
    let smaller = 0.5 * sin / larger;
    let (z, w) = if cos >= 0.0 { (smaller, larger) } else { (larger, smaller) };
    Quat::from_xyzw(0.0, 0.0, z, w)
}

/// What a transform does to the plane.
pub(crate) fn to_affine(transform: &Transform) -> Affine2 {
    let half = vec2(transform.rotation.w, transform.rotation.z);
    let x_axis = half.rotate(half) / half.length_squared();
    let Vec3 { x, y, .. } = transform.scale;
    Affine2::from_cols(x * x_axis, y * x_axis.perp(), transform.translation.truncate())
}

/// The point of a parent's frame that lies at `point` in the world.
pub(crate) fn to_local(parent: &Transform, point: Vec2) -> Vec2 {
    to_affine(parent).inverse().transform_point2(point)
}
