//! A contact as a pre-solve hook sees it.

use glam::Vec2;

use crate::error::{Result, check_range};
use crate::matter::FixtureData;
use crate::state::Party;

/// A contact that is about to be solved, from [`StepHooks::edit_contacts`](crate::StepHooks::edit_contacts).
///
/// A change lasts for this step. The two sides may still be apart: a contact is made as soon as they could
/// meet.
///
/// # Errors
/// A call refuses what a [`Fixture`](crate::Fixture) could not have, and then changes nothing.
#[derive(Debug)]
#[doc(alias = "PreSolve", alias = "ContactModification")]
pub struct ContactEdit {
    pub(super) parties: [Party; 2],
    pub(super) point: Vec2,
    pub(super) normal: Vec2,
    pub(super) separation: f32,
    pub(super) relative_velocity: Vec2,
    pub(super) is_enabled: bool,
    pub(super) friction: f32,
    pub(super) restitution: f32,
    pub(super) surface_speed: f32,
    pub(super) max_speed: f32,
}

impl ContactEdit {
    /// The two sides. The first has [editable contacts](crate::Fixture::editable_contacts), and the second
    /// may too.
    pub fn parties(&self) -> [Party; 2] {
        self.parties
    }

    /// Where the two are nearest, in the world.
    pub fn point(&self) -> Vec2 {
        self.point
    }

    /// The unit normal in the world, from the first party to the second.
    pub fn normal(&self) -> Vec2 {
        self.normal
    }

    /// The gap between the two, which is negative where they overlap.
    pub fn separation(&self) -> f32 {
        self.separation
    }

    /// The velocity of the second party less that of the first, at the point.
    pub fn relative_velocity(&self) -> Vec2 {
        self.relative_velocity
    }

    /// Whether it will be solved.
    pub fn is_enabled(&self) -> bool {
        self.is_enabled
    }

    /// One that is switched off pushes nothing, wakes nothing, and makes no event.
    pub fn set_enabled(&mut self, is_enabled: bool) {
        self.is_enabled = is_enabled;
    }

    /// The coefficient of friction. It begins as the geometric mean of the two fixtures'.
    pub fn friction(&self) -> f32 {
        self.friction
    }

    /// Changes the coefficient of friction, which is 0 or more.
    pub fn set_friction(&mut self, friction: f32) -> Result<()> {
        check_range("friction", friction, 0.0..=FixtureData::MAX_COEFFICIENT)
            .map(|()| self.friction = friction)
    }

    /// The share of an impact's speed that is given back. It begins as the larger of the two fixtures'.
    pub fn restitution(&self) -> f32 {
        self.restitution
    }

    /// Changes the restitution, which is from 0 to 1.
    pub fn set_restitution(&mut self, restitution: f32) -> Result<()> {
        check_range("restitution", restitution, 0.0..=1.0).map(|()| self.restitution = restitution)
    }

    /// The speed at which friction drags the two past each other. A positive one carries each clockwise
    /// round the other, and so a box on a floor to the right. It begins as the sum of the two
    /// [conveyor speeds](crate::Fixture::conveyor_speed).
    #[doc(alias = "tangent_speed")]
    pub fn surface_speed(&self) -> f32 {
        self.surface_speed
    }

    /// Changes the surface speed.
    pub fn set_surface_speed(&mut self, speed: f32) -> Result<()> {
        check_range("surface speed", speed, -self.max_speed..=self.max_speed)
            .map(|()| self.surface_speed = speed)
    }

    /// The same contact, as the other party sees it.
    pub(super) fn flip(&mut self) {
        self.parties.reverse();
        (self.normal, self.relative_velocity) = (-self.normal, -self.relative_velocity);
    }
}
