//! What the narrow phase of skins reads of the world, and how it makes a contact.

use glam::Vec2;

use super::point::Proximity;
use crate::math::max;
use crate::matter::FixtureData;
use crate::state::{Bodies, Settings, SkinContact, SoftMaterial};
use crate::tolerances::Tolerances;

/// The share of its thickness by which a skin may give under a load.
const ALLOWED_SAG: f32 = 0.2;

/// What finding contacts reads of the world.
pub(super) struct SkinContext<'a> {
    pub bodies: &'a Bodies,
    pub tolerances: &'a Tolerances,
    pub dt: f32,
    pub substeps: u32,
}

impl<'a> SkinContext<'a> {
    pub(super) fn new(bodies: &'a Bodies, tolerances: &'a Tolerances, settings: &Settings, dt: f32) -> Self {
        Self { bodies, tolerances, dt, substeps: settings.substeps }
    }

    /// A contact of `bodies`, whose angular Jacobian and key the caller may fill in.
    #[inline]
    pub(super) fn contact(
        &self,
        bodies: [u32; 3],
        near: Proximity,
        point: Vec2,
        own: &SoftMaterial,
        other: &FixtureData,
    ) -> SkinContact {
        let (speed, material) = (near.closing / self.dt, own.surface.mixed_with(other));
        SkinContact {
            normal: near.normal,
            share: near.share,
            separation: near.separation,
            levers: [0.0; 2],
            friction: material.friction,
            belt_speed: material.belt_speed,
            last_forces: Default::default(),
            impact: if speed >= self.tolerances.impact_speed { speed } else { 0.0 },
            restitution: material.restitution,
            totals: Default::default(),
            allowed_sag: max(ALLOWED_SAG * own.radius, self.tolerances.least_sag),
            bodies,
            is_flipped: false,
            point,
            fixture: other.id,
            key: bodies[0].into(),
        }
    }
}
