//! The rules of two surfaces that meet, which rigid contacts, skins and continuous collision share.

use glam::Vec2;

use super::fixture::FixtureData;
use super::part::Part;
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

    /// Whether it hides the faces of `other` that lie against it. It does not if something may pass through
    /// it alone.
    #[inline]
    pub(crate) fn can_cover(&self, other: &Self) -> bool {
        (self.one_way.is_none() || other.one_way.is_some())
            && (!self.has_editable_contacts || other.has_editable_contacts)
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
    /// Whether a one-way platform whose direction is `up` is solid along `outward`.
    #[inline]
    pub(crate) fn is_on_one_way_side(outward: Vec2, up: Vec2) -> bool {
        outward.dot(up) > ONE_WAY_CONE
    }

    /// Whether it is solid from only some sides.
    #[inline]
    pub(crate) fn is_one_sided(&self, one_way: Option<Vec2>) -> bool {
        self.is_chain || one_way.is_some()
    }

    /// Whether it is a chain, and `point`, in its frame, is on its open side.
    #[inline]
    pub(crate) fn has_behind(&self, point: Vec2) -> bool {
        let front = self.convex.corners.get(1).filter(|_| self.is_chain);
        front.is_some_and(|front| front.normal.dot(point - front.point) <= 0.0)
    }

    /// Whether the part is solid to what lies along `outward`, in its frame. A chain is solid only in front.
    /// A `one_way` platform is solid only on top, and only to what `has_cleared` that top.
    #[inline]
    pub(crate) fn blocks(
        &self,
        one_way: Option<Vec2>,
        outward: Vec2,
        has_cleared: impl FnOnce() -> bool,
    ) -> bool {
        (!self.is_chain || outward.dot(self.convex.corners[1].normal) >= 0.0)
            && one_way.is_none_or(|up| Self::is_on_one_way_side(outward, up) && has_cleared())
    }
}
