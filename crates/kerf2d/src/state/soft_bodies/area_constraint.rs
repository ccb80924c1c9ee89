//! The triangles of a skinned body, and how near each is to collapsing.

use super::SoftBodyData;
use super::mesh::SoftMaterial;
use crate::geometry::area_of;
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Squeeze {
    #[default]
    None,
    /// Near enough to its least area that it may be held there in the coming step.
    Near,
    Inverted,
}

impl SoftBodyData {
    /// Follows the measuring of the hull.
    #[inline]
    pub(crate) fn measure_squeeze(&mut self) {
        self.squeeze = (0..self.area_constraints.len())
            .map(|area_constraint| self.squeeze_of(area_constraint))
            .max()
            .unwrap_or_default();
    }

    #[inline]
    pub(crate) fn may_be_squeezed(&self) -> bool {
        self.is_struck || self.squeeze != Squeeze::None
    }

    /// Whether the solver needs that triangle in the coming step.
    #[inline]
    pub(crate) fn is_squeezed(&self, area_constraint: usize) -> bool {
        self.is_struck || self.squeeze_of(area_constraint) != Squeeze::None
    }

    /// The height of a typical triangle at rest, or zero if it has none.
    #[inline]
    pub(crate) fn mesh_height(&self) -> f32 {
        if self.area_constraints.is_empty() {
            0.0
        } else {
            (2.0 * self.boundary.rest_area / self.area_constraints.len() as f32).sqrt()
        }
    }

    /// One that the solver will leave out forgets its force.
    #[inline]
    fn squeeze_of(&self, place: usize) -> Squeeze {
        const NEAR: f32 = 1.4;
        let (area_constraint, [a, b, c]) = (
            &self.area_constraints[place],
            self.mesh.triangles[place].map(|corner| self.bvh.swept_points[corner as usize]),
        );
        let [now, forecast] = [0.0, 1.0].map(|time| area_of([a.at(time), b.at(time), c.at(time)]));
        if min(now, forecast) >= NEAR * area_constraint.least_area(&self.material) {
            area_constraint.last_force.set(0.0);
            Squeeze::None
        } else if now < 0.0 {
            Squeeze::Inverted
        } else {
            Squeeze::Near
        }
    }
}
