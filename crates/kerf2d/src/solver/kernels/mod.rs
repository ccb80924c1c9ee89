//! The projected Gauss-Seidel update of each kind of constraint, written once, for a SIMD batch of eight.
//!
//! A constraint has a Jacobian `J`, a velocity or *rate* `J·v` (`jv` in the code), and an effective mass
//! `m = 1 / (J·M⁻¹·Jᵀ)`. Its accumulated impulse `λ` is replaced by `scale · (λ - m·(J·v + bias))` and
//! clamped to its bounds, and the change is applied along `Jᵀ`. The *solve* pass has the bias and scale of a
//! soft constraint, and so corrects position errors. After the bodies have moved, the *relax* pass repeats it
//! rigidly and with no bias, to remove the velocity that the correction added.

mod anchors;
mod area;
mod body_pair;
mod body_triple;
mod contact;
mod damper;
pub(super) mod measure;
mod node_pair;
mod node_spring;
mod pin;
mod pulley;
mod row;
mod skin;
mod spring;
mod stiff_spring;

pub(super) use area::AreaBatch;
pub(super) use contact::ContactBatch;
pub(super) use node_spring::NodeSpringBatch;
pub(super) use pin::{Lock, PinBatch, Yielding};
pub(super) use pulley::PulleyBatch;
pub(super) use row::ScalarRowBatch;
pub(super) use skin::SkinContactBatch;
pub(super) use spring::SpringBatch;
pub(super) use stiff_spring::StiffSpringBatch;

use fearless_simd::Simd;

use super::bodies::{BodyColumns, SolverBodies};
use super::constraint::ConstraintRef;
use super::step::{SolverReport, StepContext};
use crate::math::lanes::{LANES, Quad};

/// A contact with restitution that may be struck in this step.
#[derive(Clone, Copy)]
pub(super) struct BounceCandidate {
    pub pair: u32,
    /// In the table of contacts.
    pub place: u32,
    /// The first substep in which it could close.
    pub substep: u32,
}

/// A batch of constraints. Every method must be `#[inline(always)]`.
pub(super) trait Kernel<S: Simd>: Send + Sync + 'static {
    fn load(simd: S, constraints: &[ConstraintRef; LANES], bodies: &SolverBodies, step: &StepContext)
    -> Self;

    /// Applies the impulses with which the last step ended.
    fn warm_start(&self, columns: &mut BodyColumns);

    fn solve(&mut self, columns: &mut BodyColumns, step: &StepContext);

    /// The part of relaxing that reads only displacements. A kernel whose [`Self::relax`] is one long chain of
    /// dependent operations does it here, where the chains of several batches can overlap.
    #[inline(always)]
    fn follow_move(&mut self, _: &BodyColumns) {}

    fn relax(&mut self, columns: &mut BodyColumns, step: &StepContext);

    /// Loads, in place, what few batches have. Lists the `bouncy` contacts that may be struck in this step.
    #[inline(always)]
    fn load_extras(
        &mut self,
        _: &[ConstraintRef; LANES],
        _: &SolverBodies,
        _: &StepContext,
        _bouncy: &mut Vec<BounceCandidate>,
    ) {
    }

    /// Measures again what [`Self::solve`] needs, after an impact has moved the bodies.
    #[inline(always)]
    fn remeasure(&mut self, _: &BodyColumns) {}

    /// Keeps only a share of each impulse. The table has that of each body's island.
    #[inline(always)]
    fn unload(&mut self, _shares: &[Quad]) {}

    /// Whether it needs [`Self::bounce`].
    #[inline(always)]
    fn may_bounce(&self) -> bool {
        false
    }

    /// Applies a skin's restitution, after the last substep. Rigid bodies bounce in `impacts`.
    #[inline(always)]
    fn bounce(&mut self, _: &mut BodyColumns, _: &StepContext) {}

    fn store(
        &self,
        constraints: &[ConstraintRef; LANES],
        bodies: &SolverBodies,
        step: &StepContext,
        report: &mut SolverReport,
    );
}
