//! The inequality constraint that keeps a triangle of a skinned body from collapsing.

use super::mesh::SoftMaterial;

use crate::math::min;
use crate::store::AtomicF32;

/// A triangle that is kept from collapsing, in the form that the solver loads.
#[derive(Clone, Debug)]
pub(crate) struct AreaConstraint {
    pub bodies: [u32; 3],
    pub rest_area: f32,
    /// Of the last substep.
    pub last_force: AtomicF32,
}

impl AreaConstraint {
    /// The signed area below which it pushes back. If each triangle kept all its area, the mesh would lock.
    #[inline(always)]
    pub(crate) fn least_area(&self, material: &SoftMaterial) -> f32 {
        0.5 * min(material.pressure, 1.0) * self.rest_area
    }
}

/// How near a triangle is to collapsing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Squeeze {
    #[default]
    None,
    /// Near enough to its least area that it may be held there in the coming step.
    Near,
    Inverted,
}
