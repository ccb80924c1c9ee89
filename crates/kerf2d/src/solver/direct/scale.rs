//! The stiffness, damping and tolerance of the rigid rows of a mechanism, which scale with its mass.

use crate::solver::step::StepContext;

/// The stiffness for each unit of the mechanism's mass, in 1/s². Its whole weight stretches a joint by 0.3
/// µm.
const STIFFNESS: f64 = 3e7;

/// The rate at which the spring takes a load over from the damper, in 1/s.
const CREEP_RATE: f64 = 60.0;

/// A motor reaches its bound when it is this far from its speed, for each unit of length.
const MOTOR_SLIP: f64 = 0.01;

/// The unit of a coordinate, and how stiffly a mechanism holds it.
#[derive(Clone, Copy, Default)]
pub(super) struct RowScale {
    /// The impulse of the damper for each unit of rate.
    pub damping_gain: f64,
    /// The impulse of the spring for each unit of stretch.
    pub stiffness: f64,
    pub slip: f64,
    /// A smaller error is left alone.
    pub tolerance: f64,
    /// How far a unit of the coordinate moves matter.
    pub length: f64,
}

impl RowScale {
    /// For a mechanism of this `mass`, in which a unit of the coordinate moves matter by `length`.
    pub(super) fn new(mass: f64, length: f64, step: &StepContext) -> Self {
        let (h, tolerances) = (f64::from(step.h), &step.world.tolerances);
        let stiffness = STIFFNESS * mass * length * length * h;
        Self {
            damping_gain: stiffness * (1.0 / CREEP_RATE).max(2.0 * h),
            stiffness,
            slip: MOTOR_SLIP * f64::from(tolerances.unit) / length,
            tolerance: f64::from(tolerances.least_sag) / length,
            length,
        }
    }

    /// An error as a share of what is tolerated.
    pub(super) fn share(&self, error: f64) -> f64 {
        error.abs() / self.tolerance
    }

    /// The length below which a span's direction is unreliable.
    pub(super) fn least_span(&self) -> f64 {
        self.tolerance
    }
}
