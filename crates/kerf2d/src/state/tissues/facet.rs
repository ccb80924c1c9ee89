//! The triangles of a skinned body, and how near each is to collapsing.

use super::Tissue;
use super::mesh::Flesh;
use crate::geometry::area_of;
use crate::math::min;
use crate::store::Shared;

/// A triangle that is kept from collapsing, in the form that the solver loads.
#[derive(Clone, Debug)]
pub(crate) struct Facet {
    pub bodies: [u32; 3],
    pub rest_area: f32,
    /// Of the last substep.
    pub last_force: Shared,
}

impl Facet {
    /// The signed area below which it pushes back. If each triangle kept all its area, the mesh would lock.
    #[inline(always)]
    pub(crate) fn least_area(&self, flesh: &Flesh) -> f32 {
        0.5 * min(flesh.pressure, 1.0) * self.rest_area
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

impl Tissue {
    /// Follows the measuring of the hull.
    #[inline]
    pub(crate) fn measure_squeeze(&mut self) {
        self.squeeze = (0..self.facets.len()).map(|facet| self.squeeze_of(facet)).max().unwrap_or_default();
    }

    #[inline]
    pub(crate) fn may_be_squeezed(&self) -> bool {
        self.is_struck || self.squeeze != Squeeze::None
    }

    /// Whether the solver needs that triangle in the coming step.
    #[inline]
    pub(crate) fn is_squeezed(&self, facet: usize) -> bool {
        self.is_struck || self.squeeze_of(facet) != Squeeze::None
    }

    /// The height of a typical triangle at rest, or zero if it has none.
    #[inline]
    pub(crate) fn mesh_height(&self) -> f32 {
        if self.facets.is_empty() {
            0.0
        } else {
            (2.0 * self.rim.rest_area / self.facets.len() as f32).sqrt()
        }
    }

    /// One that the solver will leave out forgets its force.
    #[inline]
    fn squeeze_of(&self, place: usize) -> Squeeze {
        const NEAR: f32 = 1.4;
        let (facet, [a, b, c]) =
            (&self.facets[place], self.mesh.triangles[place].map(|corner| self.hull.tracks[corner as usize]));
        let [now, forecast] = [0.0, 1.0].map(|time| area_of([a.at(time), b.at(time), c.at(time)]));
        if min(now, forecast) >= NEAR * facet.least_area(&self.flesh) {
            facet.last_force.set(0.0);
            Squeeze::None
        } else if now < 0.0 {
            Squeeze::Inverted
        } else {
            Squeeze::Near
        }
    }
}
