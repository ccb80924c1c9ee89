//! Shapes, and how a transform places them.

use std::f32::consts::TAU;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Rect, Vec2, vec2};
use bevy_transform::components::Transform;
use kerf2d::{Bitmap, Nib, Rotation, Shape, Stroke};

use crate::error::{PhysicsError, Result};
use crate::math::{to_bevy, to_engine};

/// How many sides stand in for a circle that is stretched into an ellipse.
const ELLIPSE_SIDES: u16 = 32;

/// A shape of the nearest [`RigidBody`](crate::RigidBody) at or above this entity. With none, it is static.
///
/// It follows the scale of its `Transform`. Under an uneven scale, the radius of a capsule and the width of a
/// stroke follow the geometric mean.
///
/// After a cut it still describes the whole shape, and inserting a new one makes that whole again. So two
/// colliders are equal only if one is a clone of the other.
#[derive(Component, Clone, Debug)]
#[require(Transform, ShapeChanged)]
pub struct Collider(Arc<Geometry>);

/// Is marked as changed whenever the simulated shape of this entity is.
#[derive(Component, Default)]
pub(crate) struct ShapeChanged;

impl ShapeChanged {
    pub(crate) fn mark(world: &mut World, entity: Entity) {
        if let Some(mut marker) = world.get_mut::<Self>(entity) {
            marker.set_changed();
        }
    }
}

#[derive(Debug)]
enum Geometry {
    Circle { radius: f32 },
    Rectangle { size: Vec2 },
    Capsule { ends: [Vec2; 2], radius: f32 },
    Polygon { points: Vec<Vec2> },
    Chain { points: Vec<Vec2> },
    Stroke { points: Vec<Vec2>, width: f32, nib: Nib },
    Bitmap { bitmap: Bitmap, cell: f32 },
}

impl Collider {
    /// A disc.
    pub fn circle(radius: f32) -> Self {
        Self(Arc::new(Geometry::Circle { radius }))
    }

    /// A box of this full width and height.
    pub fn rectangle(width: f32, height: f32) -> Self {
        Self(Arc::new(Geometry::Rectangle { size: vec2(width, height) }))
    }

    /// An upright capsule, whose straight part is `length` long.
    pub fn capsule(radius: f32, length: f32) -> Self {
        let top = vec2(0.0, 0.5 * length);
        Self(Arc::new(Geometry::Capsule { ends: [-top, top], radius }))
    }

    /// All that an outline winds around. It may run either way, be concave or cross itself.
    pub fn polygon(points: impl Into<Vec<Vec2>>) -> Self {
        Self(Arc::new(Geometry::Polygon { points: points.into() }))
    }

    /// A line with no mass that collides on its left side. So ground runs from left to right.
    #[doc(alias = "polyline")]
    pub fn chain(points: impl Into<Vec<Vec2>>) -> Self {
        Self(Arc::new(Geometry::Chain { points: points.into() }))
    }

    /// Ink along raw pointer input. Points may repeat, turn back and cross.
    pub fn stroke(points: impl Into<Vec<Vec2>>, width: f32, nib: Nib) -> Self {
        Self(Arc::new(Geometry::Stroke { points: points.into(), width, nib }))
    }

    /// The solid pixels of a bitmap, each of side `cell`, centred as a sprite is. Its scale must be even.
    pub fn bitmap(bitmap: Bitmap, cell: f32) -> Self {
        Self(Arc::new(Geometry::Bitmap { bitmap, cell }))
    }

    /// The box around the whole shape, in its own frame. That of a bitmap is the whole picture.
    pub fn bounds(&self) -> Rect {
        match &*self.0 {
            Geometry::Circle { radius } => bounds_of(&[Vec2::ZERO]).inflate(*radius),
            Geometry::Rectangle { size } => bounds_of(&[-0.5 * size, 0.5 * size]),
            Geometry::Capsule { ends, radius } => bounds_of(ends).inflate(*radius),
            Geometry::Polygon { points } | Geometry::Chain { points } => bounds_of(points),
            Geometry::Stroke { points, width, .. } => bounds_of(points).inflate(0.5 * width),
            Geometry::Bitmap { bitmap, cell } => {
                let corner = Vec2::from(bitmap.size().map(|pixels| 0.5 * cell * pixels as f32));
                bounds_of(&[-corner, corner])
            }
        }
    }

    /// The engine's shape, as `frame` places it.
    pub(crate) fn shape(&self, frame: Affine2) -> Result<Shape> {
        let place = |point| to_engine(frame.transform_point2(point));
        let place_all = |points: &[Vec2]| points.iter().copied().map(place).collect::<Vec<_>>();
        let (x_axis, y_axis) = (frame.matrix2.x_axis, frame.matrix2.y_axis);
        let determinant = x_axis.perp_dot(y_axis);
        let scale = determinant.abs().sqrt();
        let is_mirrored = determinant < 0.0;
        let is_even = (x_axis.perp() * determinant.signum()).abs_diff_eq(y_axis, 1e-4 * scale);
        let angle = libm::atan2f(x_axis.y, x_axis.x);

        Ok(match &*self.0 {
            Geometry::Circle { radius } if is_even || *radius <= 0.0 => {
                Shape::circle(radius * scale).at(place(Vec2::ZERO))
            }
            Geometry::Circle { radius } => {
                let rim = circle_points(ELLIPSE_SIDES).map(|point| place(*radius * point));
                Shape::polygon(&rim.collect::<Vec<_>>())
            }
            Geometry::Rectangle { size } if is_even || size.min_element() <= 0.0 => {
                Shape::rect(size.x * scale, size.y * scale).at(place(Vec2::ZERO)).angle(angle)
            }
            Geometry::Rectangle { size } => {
                let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
                Shape::polygon(&corners.map(|corner| place(corner * size)))
            }
            Geometry::Capsule { ends: [a, b], radius } => {
                Shape::capsule(place(*a), place(*b), radius * scale)
            }
            Geometry::Polygon { points } => Shape::polygon(&place_all(points)),
            Geometry::Chain { points } => {
                let mut points = place_all(points);
                // A mirror swaps left and right, and the same side must still collide.
                if is_mirrored {
                    points.reverse();
                }
                Shape::chain(&points)
            }
            Geometry::Stroke { points, width, nib } => {
                Stroke::new(&place_all(points), width * scale).nib(*nib).into()
            }
            Geometry::Bitmap { bitmap, cell } if is_even && !is_mirrored => {
                Shape::bitmap(bitmap.clone(), cell * scale).at(place(self.bounds().min)).angle(angle)
            }
            Geometry::Bitmap { .. } => {
                return Err(PhysicsError::Invalid("a bitmap cannot be mirrored or scaled unevenly"));
            }
        })
    }
}

impl PartialEq for Collider {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

pub(super) fn bounds_of(points: &[Vec2]) -> Rect {
    points.iter().fold(Rect::EMPTY, |bounds, &point| bounds.union_point(point))
}

/// Evenly spaced points on the unit circle, with the same bits on every platform.
fn circle_points(count: u16) -> impl Iterator<Item = Vec2> {
    let step = TAU / f32::from(count);
    (0..count).map(move |index| to_bevy(Rotation::from_angle(step * f32::from(index)) * kerf2d::Vec2::X))
}
