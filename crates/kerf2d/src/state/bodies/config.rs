//! The user's choices for a body: its kind, the external forces on it, and its cold settings.

use glam::Vec2;

use super::brittleness::Brittleness;
use crate::error::{Result, check_range};
use crate::matter::Solid;

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum BodyKind {
    /// Nothing: it stays where it is put.
    Static,
    /// Only its velocity. It pushes dynamic bodies, and nothing pushes back.
    Kinematic,
    /// Gravity, forces, contacts and joints.
    Dynamic,
}

/// What acts on a body apart from its constraints.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ExternalForces {
    pub force: Vec2,
    pub torque: f32,
    pub gravity_scale: f32,
    pub linear_damping: f32,
    pub angular_damping: f32,
}

impl Default for ExternalForces {
    fn default() -> Self {
        Self { force: Vec2::ZERO, torque: 0.0, gravity_scale: 1.0, linear_damping: 0.0, angular_damping: 0.0 }
    }
}

impl ExternalForces {
    pub(crate) fn check(&self) -> Result<()> {
        check_range("gravity scale", self.gravity_scale, -1e6..=1e6)?;
        check_range("linear damping", self.linear_damping, 0.0..=1e6)?;
        check_range("angular damping", self.angular_damping, 0.0..=1e6)
    }
}

/// The user's choices that a step seldom reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BodyConfig {
    pub user_data: u64,
    pub mass: Option<f32>,
    /// A radius of gyration in place of the solid's own.
    pub gyration: Option<f32>,
    /// Unless it is set, dynamic bodies are cuttable.
    pub is_cuttable: Option<bool>,
    /// Only a rigid body has any.
    pub brittleness: Option<Brittleness>,
    pub is_bullet: bool,
    pub is_rotation_locked: bool,
    pub is_enabled: bool,
    /// Whether it is in the broad phase. A soft body has either its proxy body there, or its bare nodes.
    pub is_listed: bool,
}

impl Default for BodyConfig {
    fn default() -> Self {
        Self {
            user_data: 0,
            mass: None,
            gyration: None,
            is_cuttable: None,
            brittleness: None,
            is_bullet: false,
            is_rotation_locked: false,
            is_enabled: true,
            is_listed: true,
        }
    }
}

impl BodyConfig {
    pub(crate) fn check(&self) -> Result<()> {
        self.mass.map_or(Ok(()), |mass| check_range("mass", mass, 1e-12..=1e18))
    }

    /// Both are zero unless the body is dynamic.
    pub(crate) fn mass_and_inertia(&self, solid: &Solid, kind: BodyKind) -> (f32, f32) {
        /// Lighter matter counts as none: products of its inverses would overflow.
        const LEAST_MASS: f32 = 1e-15;
        let matter = solid.mass();
        match (kind, self.mass) {
            (BodyKind::Static | BodyKind::Kinematic, _) => (0.0, 0.0),
            _ if matter.mass < LEAST_MASS => (self.mass.unwrap_or(1.0), 0.0),
            (_, Some(mass)) => {
                (mass, self.gyration.map_or(matter.inertia / matter.mass, |radius| radius * radius) * mass)
            }
            (_, None) => (matter.mass, matter.inertia),
        }
    }
}
