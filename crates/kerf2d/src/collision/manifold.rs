//! The contact manifold of two convex shapes.

use glam::Vec2;

use crate::math::Rotation;

/// One of the two shapes or bodies of a pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum PairSide {
    #[default]
    A,
    B,
}

impl PairSide {
    /// Orders a pair's two things so that this side's comes first.
    #[inline(always)]
    pub(crate) fn first<T>(self, [a, b]: [T; 2]) -> [T; 2] {
        match self {
            Self::A => [a, b],
            Self::B => [b, a],
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ManifoldPoint {
    /// On the incident shape's core, in that shape's frame.
    pub position: Vec2,
    /// Between the surfaces; negative where they overlap.
    pub separation: f32,
}

/// The normal belongs to the *reference* shape and the points to the other, *incident* one. Kept
/// so, a manifold stays true while the shapes move a little.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Manifold {
    pub reference: PairSide,
    /// Out of the reference shape, in its frame.
    pub normal: Vec2,
    /// The reference shape's edge, unless the normal comes from a vertex.
    pub face: Option<u32>,
    /// The gap between the whole shapes along the normal. They are at least this far apart.
    pub gap: f32,
    /// The separation of a point that was left out as too far.
    pub next_gap: f32,
    /// In order along the reference edge.
    pub points: [ManifoldPoint; 2],
    pub len: usize,
}

impl Manifold {
    #[inline]
    pub(super) fn apart(reference: PairSide, normal: Vec2, face: Option<u32>, gap: f32) -> Self {
        Self { reference, normal, face, gap, next_gap: f32::MAX, points: Default::default(), len: 0 }
    }

    #[inline]
    pub(crate) fn points(&self) -> &[ManifoldPoint] {
        &self.points[..self.len]
    }

    /// The normal from A to B, given their rotations.
    #[inline]
    pub(crate) fn world_normal(&self, [a, b]: [Rotation; 2]) -> Vec2 {
        match self.reference {
            PairSide::A => a * self.normal,
            PairSide::B => b * -self.normal,
        }
    }

    /// The least separation of any point.
    #[inline]
    pub(crate) fn separation(&self) -> f32 {
        self.points().iter().map(|point| point.separation).fold(f32::MAX, crate::math::min)
    }

    /// Adds a point if it is within `margin`.
    #[inline]
    pub(super) fn push(&mut self, position: Vec2, separation: f32, margin: f32) {
        self.points[self.len] = ManifoldPoint { position, separation };
        self.len += usize::from(separation <= margin);
        self.next_gap = if separation <= margin { self.next_gap } else { separation };
    }
}
