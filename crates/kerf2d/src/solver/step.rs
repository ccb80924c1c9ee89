//! What every kernel is told about the step, and what it tells in return.

use fearless_simd::Level;

use super::edge::Edge;
use crate::dynamics::{Dynamics, Outcome, Sighting};
use crate::math::min;

/// Contacts are heavily damped springs of this frequency, and of twice that against what cannot move.
const CONTACT_HERTZ: f32 = 30.0;
const CONTACT_DAMPING: f32 = 10.0;

/// A rigid joint is a spring at a quarter of the substep rate, the stiffest that stays calm.
pub(super) const RIGID_CYCLES_A_SUBSTEP: f32 = 0.25;
pub(super) const RIGID_DAMPING: f32 = 2.0;

/// A spring as the implicit Euler step sees it, for one number or for lanes.
///
/// With `ω = 2π·hertz` and `a = 2ζ + hω`, it closes an error at the `rate` of `ω / a`, and its impulse
/// is the rigid one times a `scale` of `hωa / (1 + hωa)`.
macro_rules! rate_and_scale {
    ($hertz:expr, $damping:expr, $substep:expr) => {{
        let omega = $hertz * std::f32::consts::TAU;
        let a = $damping * 2.0 + omega * $substep;
        let stiffness = omega * $substep * a;
        (omega / a, stiffness / (stiffness + 1.0))
    }};
}
pub(super) use rate_and_scale;

#[derive(Clone, Copy, Debug)]
pub(super) struct Softness {
    pub rate: f32,
    pub scale: f32,
}

pub(super) struct Step<'a> {
    pub world: &'a Dynamics,
    pub edges: &'a [Edge],
    pub outcomes: &'a [Outcome],
    pub level: Level,
    pub substeps: u32,
    /// The length of a substep.
    pub h: f32,
    pub inverse_h: f32,
    pub push_speed: f32,
    pub contact: Softness,
    pub grounded_contact: Softness,
}

impl<'a> Step<'a> {
    pub(super) fn new(world: &'a Dynamics, edges: &'a [Edge], outcomes: &'a [Outcome]) -> Self {
        let substeps = world.settings.substeps;
        let h = world.dt / substeps as f32;
        let hertz = min(CONTACT_HERTZ, 0.5 * RIGID_CYCLES_A_SUBSTEP / h);
        let softness = |hertz: f32| {
            let (rate, scale) = rate_and_scale!(hertz, CONTACT_DAMPING, h);
            Softness { rate, scale }
        };
        let level = world.settings.simd.level();
        Self {
            world,
            edges,
            outcomes,
            level,
            substeps,
            h,
            inverse_h: 1.0 / h,
            push_speed: world.tolerances.push_speed,
            contact: softness(hertz),
            grounded_contact: softness(2.0 * hertz),
        }
    }
}

/// What the kernels noticed, in no set order.
#[derive(Default)]
pub(super) struct Report {
    pub sightings: Vec<Sighting>,
}

impl Report {
    pub(super) fn clear(&mut self) {
        self.sightings.clear();
    }

    pub(super) fn append(&mut self, other: &mut Self) {
        self.sightings.append(&mut other.sightings);
    }
}
