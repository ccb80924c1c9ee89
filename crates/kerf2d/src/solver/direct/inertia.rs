//! Geometric stiffness, made stable by selective mass scaling.
//!
//! Tension on an arm or along a span is a spring against turning it. A light link under a heavy load would swing
//! on that spring faster than a substep can follow. So that motion alone is given the inertia at which it swings
//! one radian in a substep. Unlike a damper, that takes no energy from a steady swing or whirl.

use super::law::{ImpulseLaw, Line};
use super::system::Equation;

/// A solve is repeated if its loads need this many times the inertia that it had.
const SHORTFALL: f64 = 1.5;

/// A flywheel on the rate of one equation.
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
    old_rate: f64,
}

impl AddedInertia {
    pub(super) fn new(equation: usize, natural: f64) -> Self {
        Self { equation, natural, ..Self::default() }
    }

    /// Takes just what is needed.
    pub(super) fn fit(&mut self) {
        let excess = std::mem::take(&mut self.needed) - self.natural;
        self.inertia = if excess > 0.0 { excess } else { 0.0 };
    }

    /// Takes what is needed if it has far too little, and returns whether it did.
    pub(super) fn raise(&mut self) -> bool {
        let is_short = self.needed > SHORTFALL * (self.natural + self.inertia);
        if is_short {
            self.fit();
        }
        self.needed = 0.0;
        is_short
    }

    /// Ends a pass.
    pub(super) fn settle(&mut self, rate: f64) {
        (self.old_inertia, self.old_rate) = (self.inertia, rate);
    }

    /// Inertia that is added starts at rest, and what is removed takes its momentum away. Neither adds energy.
    pub(super) fn write_law(&self, equation: &mut Equation) {
        let kept = if self.inertia < self.old_inertia { self.inertia } else { self.old_inertia };
        equation.law = ImpulseLaw::linear(Line { offset: kept * self.old_rate, slope: self.inertia });
    }
}
