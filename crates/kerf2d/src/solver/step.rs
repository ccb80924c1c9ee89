//! What every kernel is told about the step, and what it tells in return.

use fearless_simd::Level;

use super::edge::Edge;
use crate::dynamics::{Contact, Dynamics, Link, LinkKind, Sighting};
use crate::math::lanes::LANES;
use crate::math::min;
use crate::store::prefetch;

/// Contacts are heavily damped springs, as stiff as a rigid joint against what cannot move, and of this
/// share of that frequency elsewhere. At a half, a pyramid 100 boxes high sinks by more than a box.
const CONTACT_SHARE: f32 = 2.0 / 3.0;
const GROUNDED_HERTZ: f32 = 60.0;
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

impl Softness {
    /// How far it gives under a load that would part its bodies by `speed` in each substep.
    pub(super) fn sag(self, speed: f32) -> f32 {
        speed * (1.0 - self.scale) / (self.scale * self.rate)
    }
}

pub(super) struct Step<'a> {
    pub world: &'a Dynamics,
    pub level: Level,
    pub substeps: u32,
    /// The length of a substep.
    pub h: f32,
    pub inverse_h: f32,
    pub push_speed: f32,
    pub contact: Softness,
    pub grounded_contact: Softness,
    pub rigid_link: Softness,
}

impl<'a> Step<'a> {
    pub(super) fn new(world: &'a Dynamics) -> Self {
        let substeps = world.settings.substeps;
        let h = world.dt / substeps as f32;
        let hertz = min(GROUNDED_HERTZ, RIGID_CYCLES_A_SUBSTEP / h);
        let softness = |hertz: f32, damping: f32| {
            let (rate, scale) = rate_and_scale!(hertz, damping, h);
            Softness { rate, scale }
        };
        let level = world.settings.simd.level();
        Self {
            world,
            level,
            substeps,
            h,
            inverse_h: 1.0 / h,
            push_speed: world.tolerances.push_speed,
            contact: softness(CONTACT_SHARE * hertz, CONTACT_DAMPING),
            grounded_contact: softness(hertz, CONTACT_DAMPING),
            rigid_link: softness(RIGID_CYCLES_A_SUBSTEP / h, RIGID_DAMPING),
        }
    }

    #[inline(always)]
    pub(super) fn contact_of(&self, edge: &Edge) -> &'a Contact {
        self.world.pairs.contacts.at(edge.source, edge.item)
    }

    #[inline(always)]
    pub(super) fn link_of(&self, edge: &Edge) -> &'a Link {
        &self.world.joints.linkages[edge.source as usize].links[edge.item as usize]
    }

    /// Asks for what a batch of these edges will load or store.
    #[inline(always)]
    pub(super) fn prefetch(&self, edges: &[Edge; LANES]) {
        if edges[0].kind.is_contact() {
            edges.iter().for_each(|edge| prefetch(self.contact_of(edge)));
        } else if edges[0].kind.is_link() {
            edges.iter().for_each(|edge| prefetch(&self.world.joints.linkages[edge.source as usize]));
        }
    }

    /// Whether the link is a lock or a limit, or a spring too stiff to tell from one.
    pub(super) fn is_rigid(&self, link: &Link) -> bool {
        link.hertz >= RIGID_CYCLES_A_SUBSTEP * self.inverse_h && link.max_force == f32::INFINITY
    }

    /// Whether the link is meant to hold exactly, within bounds of its own, so that a patch can take it.
    pub(super) fn is_exact(&self, link: &Link) -> bool {
        self.is_rigid(link) || link.hertz == 0.0 && link.kind != LinkKind::Pin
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
