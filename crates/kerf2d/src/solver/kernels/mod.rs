//! The mathematics of each kind of constraint, written once, for eight at a time.
//!
//! A constraint measures a rate `J·v` of its bodies' velocities. Its accumulated impulse `λ` is
//! replaced by `scale · (λ - (J·v + bias) / (J·M⁻¹·Jᵀ))`, clamped to what it can give, and the change is
//! applied along `Jᵀ`. The *solve* pass has the bias and scale of a spring, and so closes errors. After
//! the bodies have moved, the *relax* pass repeats it rigidly and with no bias, to take back the
//! velocity that closing them added.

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

pub(super) use area::Areas;
pub(super) use contact::Contacts;
pub(super) use node_spring::NodeSprings;
pub(super) use pin::Pins;
pub(super) use pulley::Pulleys;
pub(super) use row::ScalarRows;
pub(super) use skin::Skins;
pub(super) use spring::Springs;
pub(super) use stiff_spring::StiffSprings;

use fearless_simd::Simd;

use super::bodies::{BodyColumns, SolverBodies};
use super::constraint::ConstraintRef;
use super::step::{Report, Step};
use crate::math::lanes::{LANES, Quad};

/// A contact with restitution that may be struck in this step.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub pair: u32,
    /// In the table of contacts.
    pub place: u32,
    /// The first in which it could close.
    pub substep: u32,
}

/// A batch of constraints. Every method must be `#[inline(always)]`.
pub(super) trait Kernel<S: Simd>: Send + Sync + 'static {
    fn load(simd: S, constraints: &[ConstraintRef; LANES], bodies: &SolverBodies, step: &Step) -> Self;

    /// Applies the impulses with which the last step ended.
    fn warm_start(&self, view: &mut BodyColumns);

    fn solve(&mut self, view: &mut BodyColumns, step: &Step);

    fn relax(&mut self, view: &mut BodyColumns, step: &Step);

    /// Loads, in place, what few batches have. Lists the `bouncy` contacts that may be struck in this step.
    #[inline(always)]
    fn load_extras(
        &mut self,
        _: &[ConstraintRef; LANES],
        _: &SolverBodies,
        _: &Step,
        _bouncy: &mut Vec<Candidate>,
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

    /// Follows the last substep.
    #[inline(always)]
    fn bounce(&mut self, _: &mut BodyColumns, _: &Step) {}

    fn store(
        &self,
        constraints: &[ConstraintRef; LANES],
        bodies: &SolverBodies,
        step: &Step,
        report: &mut Report,
    );
}
