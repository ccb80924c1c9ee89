//! The parameters of a step that every kernel reads, with the soft constraint coefficients, and what kernels
//! report back.

use fearless_simd::{Level, Simd, prelude::*};

use super::constraint::{ConstraintKind, ConstraintRef};
use crate::math::lanes::{Exact, LANES, Wide};
use crate::pipeline::ContactReport;
use crate::state::{Contact, JointRow, SkinContact, SubstepNeed, WorldState};
use crate::store::{bits, prefetch, prefetch_row};

/// Contacts are heavily damped springs, as stiff as a rigid joint against what cannot move, and of this
/// share of that frequency elsewhere. At a half, a pyramid 100 boxes high sinks by more than a box.
const CONTACT_SHARE: f32 = 2.0 / 3.0;
const CONTACT_DAMPING: f32 = 10.0;
/// Overlap that bears no load opens at no more than this rate, in 1/s, however short the substeps are.
/// The rigid pass cannot take a faster push back from a heavy body on a light one, and it would jump.
pub(super) const RECOVERY_RATE: f32 = 18.0;

/// A rigid joint is a spring at a quarter of the substep rate, the stiffest that stays calm.
const RIGID_CYCLES_A_SUBSTEP: f32 = 0.25;
pub(super) const RIGID_DAMPING: f32 = 2.0;

/// The coefficients of a soft constraint: a spring under implicit Euler (Erin Catto, "Soft Constraints", GDC
/// 2011).
///
/// With `ω = 2π·hertz` and `a = 2ζ + hω`, it closes an error at the `bias_rate` of `ω / a`, and its impulse
/// is the rigid one times a `scale` of `hωa / (1 + hωa)`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Softness {
    pub bias_rate: f32,
    pub scale: f32,
    /// `1 / scale - 1`: the compliance, as a share of the inverse effective mass.
    pub compliance: f32,
}

impl Softness {
    /// Of a lock or a limit, when it relaxes.
    pub(super) const RIGID: Self = Self { bias_rate: 0.0, scale: 1.0, compliance: 0.0 };

    fn new(hertz: f32, damping: f32, h: f32) -> Self {
        let omega = hertz * std::f32::consts::TAU;
        let a = damping * 2.0 + omega * h;
        let stiffness = omega * h * a;
        let scale = stiffness / (stiffness + 1.0);
        Self { bias_rate: omega / a, scale, compliance: 1.0 / scale - 1.0 }
    }

    /// The steady error under a load that would part its bodies by `speed` in each substep.
    pub(super) fn sag(self, speed: f32) -> f32 {
        speed * self.compliance / self.bias_rate
    }
}

pub(super) struct StepContext<'a> {
    pub world: &'a WorldState,
    pub level: Level,
    pub substeps: u32,
    /// Whether the islands are small enough to be given more substeps than the world has.
    pub may_adapt: bool,
    /// The length of a substep.
    pub h: f32,
    pub inverse_h: f32,
    pub push_speed: f32,
    pub contact: Softness,
    pub grounded_contact: Softness,
    pub rigid_joint: Softness,
    /// A spring of this frequency or more is rigid.
    pub rigid_hertz: f32,
    /// The frequency of a rigid joint row at these substeps, which is the most that they can follow.
    pub max_hertz: f32,
    /// The length of one of the world's own substeps.
    pub longest_h: f32,
}

impl<'a> StepContext<'a> {
    pub(super) fn new(world: &'a WorldState, substeps: u32) -> Self {
        let h = world.dt / substeps as f32;
        let hertz = RIGID_CYCLES_A_SUBSTEP / h;
        let softness = |hertz: f32, damping: f32| Softness::new(hertz, damping, h);
        let level = world.settings.simd.level();
        Self {
            world,
            level,
            substeps,
            may_adapt: true,
            h,
            inverse_h: 1.0 / h,
            push_speed: world.tolerances.push_speed,
            contact: softness(CONTACT_SHARE * hertz, CONTACT_DAMPING),
            grounded_contact: softness(hertz, CONTACT_DAMPING),
            rigid_joint: softness(hertz, RIGID_DAMPING),
            rigid_hertz: rigid_hertz(world),
            max_hertz: hertz,
            longest_h: world.dt / world.settings.substeps as f32,
        }
    }

    #[inline(always)]
    pub(super) fn contact_of(&self, constraint: &ConstraintRef) -> &'a Contact {
        self.world.pairs.contacts.at(constraint.source, constraint.item)
    }

    #[inline(always)]
    pub(super) fn skin_contact_of(&self, constraint: &ConstraintRef) -> &'a SkinContact {
        let contacts = match constraint.kind {
            ConstraintKind::SelfContact => {
                &self.world.soft_bodies.data[constraint.source as usize].self_contacts
            }
            _ => &self.world.pairs.skin_contacts[constraint.source as usize],
        };
        &contacts[constraint.item as usize]
    }

    /// For a contact of any kind.
    pub(super) fn belt_speed_of(&self, constraint: &ConstraintRef) -> f32 {
        if constraint.kind.is_contact() {
            self.contact_of(constraint).belt_speed
        } else {
            self.skin_contact_of(constraint).belt_speed
        }
    }

    #[inline(always)]
    pub(super) fn row_of(&self, constraint: &ConstraintRef) -> &'a JointRow {
        &self.world.joints.rows[constraint.source as usize].list[constraint.item as usize]
    }

    /// Asks for what the first of these batches will load. A joint's rows may be a pointer away from it, so
    /// joints are asked for in two goes.
    #[inline(always)]
    pub(super) fn prefetch_for_load(&self, batches: &[[ConstraintRef; LANES]]) {
        let Some(constraints) = batches.first() else { return };
        if constraints[0].kind.is_contact() {
            constraints.iter().for_each(|constraint| prefetch(self.contact_of(constraint)));
        } else if constraints[0].kind.is_joint() {
            let joints = &self.world.joints.rows[..];
            for constraint in batches.get(2).into_iter().flatten() {
                prefetch_row(joints, constraint.source);
            }
            for constraint in constraints {
                let list = &joints[constraint.source as usize].list;
                if list.spilled() {
                    prefetch_row(list, constraint.item);
                }
            }
        }
    }

    /// Likewise, for what it will store.
    #[inline(always)]
    pub(super) fn prefetch_for_store(&self, batches: &[[ConstraintRef; LANES]]) {
        match batches.first() {
            Some(constraints) if constraints[0].kind.is_contact() => {
                constraints.iter().for_each(|constraint| prefetch(&self.contact_of(constraint).loads));
            }
            _ => self.prefetch_for_load(batches),
        }
    }

    /// The force of an impulse over a substep.
    #[inline(always)]
    pub(super) fn force_of<S: Simd>(&self, impulse: Wide<S>) -> Wide<S> {
        (impulse * self.inverse_h).flushed()
    }
}

/// The frequency from which a spring is rigid. It follows the world's own substeps, so that a spring is the
/// same in an island that takes more.
pub(super) fn rigid_hertz(world: &WorldState) -> f32 {
    RIGID_CYCLES_A_SUBSTEP / (world.dt / world.settings.substeps as f32)
}

/// What the kernels noticed, in no set order.
#[derive(Default)]
pub(super) struct SolverReport {
    pub reports: Vec<ContactReport>,
    /// The bodies whose loads need more substeps than the world has.
    pub needs: Vec<([u32; 2], SubstepNeed)>,
}

impl SolverReport {
    pub(super) fn clear(&mut self) {
        self.reports.clear();
        self.needs.clear();
    }

    /// Asks for the `counts` of substeps that are more than the world's own. `bodies` gives those of a lane.
    #[inline(always)]
    pub(super) fn ask<S: Simd>(
        &mut self,
        counts: Wide<S>,
        step: &StepContext,
        bodies: impl Fn(usize) -> [u32; 2],
    ) {
        let least = step.world.settings.substeps;
        let margin = if step.substeps > least { SubstepNeed::HYSTERESIS } else { 1.0 };
        for lane in
            bits((counts * margin).simd_gt(least as f32).to_bitmask()).map(|lane| lane as usize % LANES)
        {
            let (bodies, need) = (bodies(lane), SubstepNeed::for_load(counts[lane], step.substeps));
            let before = bodies.map(|body| step.world.bodies.motions[body as usize].need);
            self.needs.push((bodies, need.held_after(before)));
        }
    }

    pub(super) fn append(&mut self, other: &mut Self) {
        self.reports.append(&mut other.reports);
        self.needs.append(&mut other.needs);
    }
}
