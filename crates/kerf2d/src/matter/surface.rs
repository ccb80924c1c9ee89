//! The rules of two surfaces that meet, which rigid contacts, skins and continuous collision share.

use glam::Vec2;

use super::{FixtureData, Part};
use crate::math::max;

/// A one-way platform blocks where its normal is within 60° of its direction. This is the cosine.
const ONE_WAY_CONE: f32 = 0.5;

/// What a contact takes from its two fixtures.
#[derive(Clone, Copy)]
pub(crate) struct MixedMaterial {
    pub friction: f32,
    pub restitution: f32,
    pub belt_speed: f32,
}

impl FixtureData {
    /// Whether the two push each other apart.
    #[inline]
    pub(crate) fn collides_with(&self, other: &Self) -> bool {
        self.filter.meets(other.filter) && !self.is_sensor && !other.is_sensor
    }

    #[inline]
    pub(crate) fn mixed_with(&self, other: &Self) -> MixedMaterial {
        let is_alike = self.friction == other.friction;
        MixedMaterial {
            friction: if is_alike { self.friction } else { (self.friction * other.friction).sqrt() },
            restitution: max(self.restitution, other.restitution),
            belt_speed: self.conveyor_speed + other.conveyor_speed,
        }
    }
}

impl Part {
    /// Whether the part is solid to what lies along `outward`, in its frame. A chain is solid only in front. A
    /// `one_way` platform is solid only on top, and only to what `has_cleared` that top.
    #[inline]
    pub(crate) fn blocks(
        &self,
        one_way: Option<Vec2>,
        outward: Vec2,
        has_cleared: impl FnOnce() -> bool,
    ) -> bool {
        (!self.is_chain || outward.dot(self.convex.corners[1].normal) >= 0.0)
            && one_way.is_none_or(|up| outward.dot(up) > ONE_WAY_CONE && has_cleared())
    }
}
