//! Every length and speed that the engine compares against, scaled by the world's length unit.

use glam::Vec2;

use crate::error::{Result, check_range, check_vector};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tolerances {
    /// World units in a metre.
    pub unit: f32,
    /// The gap or overlap that nobody sees. Arcs are flattened to within it.
    pub slop: f32,
    /// Contacts are made this far ahead of touching, so that resting ones do not flicker.
    pub speculative: f32,
    /// How far two bodies may move against each other before their contacts are found afresh. It is
    /// below `speculative`, so nothing can come to touch unseen.
    pub recycle: f32,
    /// How far a body may move before the broad phase hears of it.
    pub bounds_margin: f32,
    /// Overlap is pushed out no faster than this, so that nothing explodes.
    pub push_speed: f32,
    /// A body whose every point is slower than this is at rest.
    pub sleep_speed: f32,
    /// Impacts slower than this never bounce, even with no gravity to hide them.
    pub bounce_speed: f32,
    /// The least size of a shape.
    pub min_size: f32,
    /// The largest coordinate or size. An `f32` has steps of 6 cm there.
    pub max_coordinate: f32,
    /// The largest speed. A body that passes it by itself has run away.
    pub max_speed: f32,
}

impl Tolerances {
    pub(crate) fn new(unit: f32) -> Self {
        Self {
            unit,
            slop: 0.005 * unit,
            speculative: 0.02 * unit,
            recycle: 0.01 * unit,
            bounds_margin: 0.05 * unit,
            push_speed: 3.0 * unit,
            sleep_speed: 0.05 * unit,
            bounce_speed: 0.01 * unit,
            min_size: 1e-4 * unit,
            max_coordinate: 1e6 * unit,
            max_speed: 1e6 * unit,
        }
    }

    pub(crate) fn check_point(&self, what: &'static str, point: Vec2) -> Result<()> {
        check_vector(what, point, self.max_coordinate)
    }

    pub(crate) fn check_size(&self, what: &'static str, size: f32) -> Result<()> {
        check_range(what, size, self.min_size..=self.max_coordinate)
    }

    pub(crate) fn check_velocity(&self, what: &'static str, velocity: Vec2) -> Result<()> {
        check_vector(what, velocity, self.max_speed)
    }
}

impl Default for Tolerances {
    fn default() -> Self {
        Self::new(1.0)
    }
}
