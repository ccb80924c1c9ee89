//! The result of a ray cast, a shape cast or a closest-point query.

use std::cmp::Ordering;

use glam::Vec2;

use crate::state::Party;

/// What a ray or a cast met, or what lies closest to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "RayHit", alias = "RaycastResult")]
pub struct Hit {
    /// What was met.
    pub party: Party,
    /// The place on it, in the world.
    pub point: Vec2,
    /// The unit normal out of it there.
    pub normal: Vec2,
    /// How far the ray or the shape went, or how far off the closest point is. Zero if it began inside.
    pub distance: f32,
}

impl Hit {
    /// By distance, and then by all that could differ, so that the order of traversal never decides.
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        let rest = |hit: &Self| (hit.party, [hit.point, hit.normal].map(|v| v.to_array().map(f32::to_bits)));
        self.distance.total_cmp(&other.distance).then_with(|| rest(self).cmp(&rest(other)))
    }

    /// Returns its distance.
    pub(crate) fn keep_if_first(self, first: &mut Option<Self>) -> f32 {
        if first.is_none_or(|first| self.order(&first).is_lt()) {
            *first = Some(self);
        }
        self.distance
    }
}
