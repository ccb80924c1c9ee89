//! Finds the triangles that are near to collapsing, whose area constraints the solver needs.

use super::area_constraint::Squeeze;
use super::data::SoftBodyData;
use crate::geometry::area_of;
use crate::math::min;

impl SoftBodyData {
    /// Call this after the BVH has been measured.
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

    /// It also clears the warm start of a triangle that the solver will leave out.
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
