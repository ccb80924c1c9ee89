//! Axis-aligned boxes.

use glam::{Vec2, vec2};

use super::pose::Pose;

/// An axis-aligned box. Its border belongs to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Aabb {
    /// The lower left corner.
    pub min: Vec2,
    /// The upper right corner.
    pub max: Vec2,
}

impl Aabb {
    /// Overlaps nothing, and adds nothing to a union.
    pub(crate) const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    /// The box with these two opposite corners, in either order.
    #[inline]
    pub fn new(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    #[inline]
    pub(crate) fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    #[inline]
    pub(crate) fn from_center(center: Vec2, half_size: Vec2) -> Self {
        Self { min: center - half_size, max: center + half_size }
    }

    /// The middle of the box.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// The width and the height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The least box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box with each side moved outwards by `margin`.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether the boxes share a point.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// Whether all of `other` lies in this box.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        (self.min.x <= other.min.x)
            & (other.max.x <= self.max.x)
            & (self.min.y <= other.min.y)
            & (other.max.y <= self.max.y)
    }

    #[inline]
    pub(crate) fn least_distance(self, point: Vec2) -> f32 {
        (self.min - point).max(point - self.max).max(Vec2::ZERO).length()
    }

    #[inline]
    pub(crate) fn greatest_distance(self, point: Vec2) -> f32 {
        (point - self.min).max(self.max - point).length()
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.min.x > self.max.x
    }

    /// All that the box covers as it moves by `travel`.
    #[inline]
    pub(crate) fn swept(self, travel: Vec2) -> Self {
        self.union(Self { min: self.min + travel, max: self.max + travel })
    }

    /// The bounds of this box once it is placed at `pose`.
    #[inline]
    pub(crate) fn placed(self, pose: Pose) -> Self {
        let (half, turn) = (self.size() * 0.5, pose.rotation.0.abs());
        let turned = vec2(turn.x * half.x + turn.y * half.y, turn.y * half.x + turn.x * half.y);
        Self::from_center(pose.to_world(self.center()), turned)
    }
}
