//! What a collider or a soft body is made of, and what it meets.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use kerf2d::Filter;

/// Mass for each square unit. The default is 1.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct ColliderDensity(pub f32);

impl Default for ColliderDensity {
    fn default() -> Self {
        Self(1.0)
    }
}

/// The coefficient of friction. A pair uses the geometric mean. The default is 0.6.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Friction(pub f32);

impl Default for Friction {
    fn default() -> Self {
        Self(0.6)
    }
}

/// The share of an impact's speed that is given back. A pair uses the larger. The default is 0.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Restitution(pub f32);

/// Two things meet if each one's memberships share a bit with the other's filters.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct CollisionLayers {
    /// The layers that this is in. The default is the first.
    pub memberships: u32,
    /// The layers that this meets. The default is all.
    pub filters: u32,
}

impl CollisionLayers {
    /// In the layers `memberships`, and meeting those in `filters`.
    pub const fn new(memberships: u32, filters: u32) -> Self {
        Self { memberships, filters }
    }
}

impl Default for CollisionLayers {
    fn default() -> Self {
        Self::new(1, u32::MAX)
    }
}

impl From<CollisionLayers> for Filter {
    fn from(layers: CollisionLayers) -> Self {
        Self::new(layers.memberships, layers.filters)
    }
}

/// The collider [reports](crate::SensorEnter) overlaps, and pushes nothing. It adds no mass.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sensor;

/// The collider blocks only on the side that faces this way in its body's frame.
///
/// `Vec2::Y` makes a platform to jump through.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct OneWay(pub Vec2);
