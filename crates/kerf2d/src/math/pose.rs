//! Rotations and rigid placements.

use std::ops::Mul;

use glam::{DAffine2, DVec2, Vec2, vec2};

/// The cosine and sine of an angle, for one number or for lanes, from a Padé form of the tangent of
/// its half. They always have unit length, and the angle is right to 1e-7 up to one radian and to
/// 3e-4 anywhere.
macro_rules! cos_sin {
    ($angle:expr) => {{
        // Adding and removing 1.5 * 2^23 rounds to a whole number.
        let turns = ($angle * (1.0 / std::f32::consts::TAU) + 12_582_912.0) - 12_582_912.0;
        let half = ($angle - turns * std::f32::consts::TAU) * 0.5;
        let square = half * half;
        let (rise, run) = (half * (square * -10.0 + 105.0), (square - 45.0) * square + 105.0);
        let scale = 1.0 / (run * run + rise * rise);
        ((run * run - rise * rise) * scale, (rise + rise) * run * scale)
    }};
}
pub(super) use cos_sin;

/// A rotation, stored as a cosine and a sine. Multiply a vector by it to turn the vector.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rotation(pub(crate) Vec2);

impl Rotation {
    /// No rotation.
    pub const IDENTITY: Self = Self(Vec2::X);

    /// The counter-clockwise rotation by `angle` radians.
    pub fn from_angle(angle: f32) -> Self {
        Self(vec2(libm::cosf(angle), libm::sinf(angle)))
    }

    /// A quick [`Self::from_angle`] for the turn of one step.
    #[inline]
    pub(crate) fn approximate(angle: f32) -> Self {
        Self(cos_sin!(angle).into())
    }

    /// This rotation and `angle` more, with rounding kept from building up.
    #[inline]
    pub(crate) fn turned(self, angle: f32) -> Self {
        if angle == 0.0 {
            return self;
        }
        let turned = (Self::approximate(angle) * self).0;
        Self(turned * (1.5 - 0.5 * turned.length_squared()))
    }

    /// The angle in radians, from -π to π.
    pub fn angle(self) -> f32 {
        libm::atan2f(self.0.y, self.0.x)
    }

    /// The cosine of the angle.
    #[inline]
    pub fn cos(self) -> f32 {
        self.0.x
    }

    /// The sine of the angle.
    #[inline]
    pub fn sin(self) -> f32 {
        self.0.y
    }

    /// The rotation that undoes this one.
    #[inline]
    #[must_use]
    pub fn inverse(self) -> Self {
        Self(vec2(self.0.x, -self.0.y))
    }
}

impl Default for Rotation {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul<Vec2> for Rotation {
    type Output = Vec2;

    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        self.0.rotate(vector)
    }
}

impl Mul for Rotation {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self(self.0.rotate(other.0))
    }
}

/// Where a model frame lies in the world. Multiply poses to nest one frame in another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "Transform", alias = "Isometry")]
pub struct Pose {
    /// The model frame's origin.
    pub position: Vec2,
    /// The turn about that origin.
    pub rotation: Rotation,
}

impl Pose {
    /// The pose whose model frame is the world frame.
    pub const IDENTITY: Self = Self { position: Vec2::ZERO, rotation: Rotation::IDENTITY };

    /// The pose at `position`, turned counter-clockwise by `angle` radians.
    pub fn new(position: Vec2, angle: f32) -> Self {
        Self { position, rotation: Rotation::from_angle(angle) }
    }

    /// Takes a point from the model frame to the world.
    #[inline]
    pub fn to_world(self, point: Vec2) -> Vec2 {
        self.rotation * point + self.position
    }

    /// Takes a point from the world to the model frame.
    #[inline]
    pub fn to_model(self, point: Vec2) -> Vec2 {
        self.rotation.inverse() * (point - self.position)
    }

    #[inline]
    pub(crate) fn inverse(self) -> Self {
        Self { position: self.to_model(Vec2::ZERO), rotation: self.rotation.inverse() }
    }

    /// [`Self::to_model`] with no rounding to speak of.
    pub(crate) fn to_model_f64(self, point: DVec2) -> DVec2 {
        let turn = self.rotation.inverse().0.as_dvec2();
        turn.rotate(point - self.position.as_dvec2()) / turn.length_squared()
    }

    /// [`Self::to_world`] as a matrix.
    pub(crate) fn affine(self) -> DAffine2 {
        let turn = self.rotation.0.as_dvec2();
        DAffine2::from_cols(turn, turn.perp(), self.position.as_dvec2())
    }

    /// The pose of `other` as seen from this model frame.
    #[inline]
    pub(crate) fn relative(self, other: Self) -> Self {
        Self { position: self.to_model(other.position), rotation: self.rotation.inverse() * other.rotation }
    }
}

impl Mul for Pose {
    type Output = Self;

    #[inline]
    fn mul(self, inner: Self) -> Self {
        Self { position: self.to_world(inner.position), rotation: self.rotation * inner.rotation }
    }
}
