//! Geometric stiffness (Tournier et al., "Stable Constrained Dynamics", 2015), made stable by selective mass
//! scaling.
//!
//! Tension on an arm or along a span is a spring against turning it. A light body under a heavy load would
//! swing on that spring faster than a substep can follow. So that motion alone is given the inertia at which
//! `ωh = 1`. Unlike a damper, that takes no energy from a steady swing or whirl.

use super::curve::{AffineImpulse, ImpulseCurve};
use super::system::Equation;

/// A solve is repeated if its loads need this many times the inertia that it had.
const SHORTFALL: f64 = 1.5;

/// Extra inertia along the Jacobian of one equation.
#[derive(Clone, Copy, Default)]
pub(super) struct AddedInertia {
    pub equation: usize,
    /// What the bodies themselves have along it.
    pub natural: f64,
    /// The stiffness times the square of the substep. It is summed here, and taken by `fit` or `raise`.
    pub needed: f64,
    inertia: f64,
    /// What it had at the end of the latest pass.
    old_inertia: f64,
    old_jv: f64,
}

impl AddedInertia {
    pub(super) fn new(equation: usize, natural: f64) -> Self {
        Self { equation, natural, ..Self::default() }
    }

    /// Sets the inertia to what is needed.
    pub(super) fn fit(&mut self) {
        let excess = std::mem::take(&mut self.needed) - self.natural;
        self.inertia = if excess > 0.0 { excess } else { 0.0 };
    }

    /// Raises the inertia if it is far too small, and returns whether it did.
    pub(super) fn raise(&mut self) -> bool {
        let is_short = self.needed > SHORTFALL * (self.natural + self.inertia);
        if is_short {
            self.fit();
        }
        self.needed = 0.0;
        is_short
    }

    /// Ends a pass.
    pub(super) fn settle(&mut self, jv: f64) {
        (self.old_inertia, self.old_jv) = (self.inertia, jv);
    }

    /// Inertia that is added starts at rest, and what is removed takes its momentum away. Neither adds
    /// energy.
    pub(super) fn write_curve(&self, equation: &mut Equation) {
        let kept = if self.inertia < self.old_inertia { self.inertia } else { self.old_inertia };
        equation.curve =
            ImpulseCurve::linear(AffineImpulse { offset: kept * self.old_jv, slope: self.inertia });
    }
}
