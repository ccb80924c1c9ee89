//! Finds the velocities at which every row lies on its impulse curve, by a primal active-set method.
//!
//! With each row in one linear regime, that is `(M + Σ slope·JᵀJ)·Δv = Σ Jᵀ·impulse`, which sparse Cholesky
//! solves. The unknowns are velocities, so redundant joints and hubs with many joints cost nothing extra.
//!
//! This is Newton's method on a convex, piecewise quadratic function. Whole steps nearly always end it at once,
//! but can cycle, so later ones are damped by an exact line search.

use glam::{DVec3, FloatExt};

use super::cholesky::Cholesky;
use super::curve::{AffineImpulse, ImpulseCurve, Regime};
use super::ordering::MinimumDegree;

/// The iterations that take a whole step.
const FREE_ITERATIONS: usize = 6;
const MAX_ITERATIONS: usize = 32;
/// Enough to land within the steep part of a curve, which may be a millionth of a step.
const BISECTIONS: usize = 32;
/// A change of regime that alters an impulse by less than this share of its terms is rounding.
const NOISE: f64 = 1e-11;

/// Which numbers of a row's gradients may be other than zero. About half of all rows are only angular.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axes {
    All,
    Angular,
}

/// One row of the Jacobian, and its impulse curve. Vectors are x, y and angular.
pub(super) struct Equation {
    pub bodies: [usize; 2],
    pub gradients: [DVec3; 2],
    pub curve: ImpulseCurve,
    pub regime: Regime,
    /// The impulse that the starting velocities have had already.
    pub applied: f64,
    /// The whole impulse, and the rate, in the latest solution.
    pub impulse: f64,
    pub jv: f64,
    /// The same where the line search starts.
    last_impulse: f64,
    last_jv: f64,
    line: AffineImpulse,
    /// The rate at the starting velocities.
    start_jv: f64,
    axes: Axes,
    /// Of the matrix, if both bodies can move.
    block: Option<usize>,
}

impl Equation {
    fn new(bodies: [usize; 2], axes: Axes) -> Self {
        Self {
            bodies,
            gradients: [DVec3::ZERO; 2],
            curve: ImpulseCurve::linear(AffineImpulse::default()),
            regime: Regime::Holding,
            applied: 0.0,
            impulse: 0.0,
            jv: 0.0,
            last_impulse: 0.0,
            last_jv: 0.0,
            line: AffineImpulse::default(),
            start_jv: 0.0,
            axes,
            block: None,
        }
    }

    #[inline]
    pub(super) fn jv_at(&self, velocities: &[DVec3]) -> f64 {
        let (a, b) = (velocities[self.bodies[0]], velocities[self.bodies[1]]);
        match self.axes {
            Axes::All => self.gradients[0].dot(a) + self.gradients[1].dot(b),
            Axes::Angular => self.gradients[0].z * a.z + self.gradients[1].z * b.z,
        }
    }

    /// What a limit has added to the impulse of the spring and the motor.
    pub(super) fn limit_impulse(&self) -> f64 {
        let Regime::Stopped(_) = self.regime else { return 0.0 };
        self.impulse - ImpulseCurve { stops: [None; 2], ..self.curve }.at(self.jv).1
    }

    /// The regime that its `jv` falls on, if its own is wrong there.
    #[inline]
    fn better_regime(&self) -> Option<Regime> {
        if self.curve.is_linear() {
            return None;
        }
        let (regime, impulse) = self.curve.at(self.jv);
        let is_wrong = (impulse - self.impulse).abs() > NOISE * (self.line.offset.abs() + self.impulse.abs());
        (regime != self.regime && is_wrong).then_some(regime)
    }

    /// Moves towards the regime that its `jv` falls on. Returns whether it did.
    fn update_regime(&mut self) -> bool {
        let Some(regime) = self.better_regime() else { return false };
        self.regime = match (self.regime, regime) {
            // From one bound straight to the other, a motor would swing for ever.
            (Regime::Slipping(_), Regime::Slipping(_)) | (Regime::Saturated(_), Regime::Saturated(_)) => {
                Regime::Holding
            }
            _ => regime,
        };
        true
    }

    /// Its impulse and its rate at this `share` of the latest Newton step.
    fn along_step(&self, share: f64) -> (f64, f64) {
        (self.last_impulse.lerp(self.impulse, share), self.last_jv.lerp(self.jv, share))
    }
}

/// The movable bodies come first, in the order of their elimination.
#[derive(Default)]
pub(super) struct DirectSystem {
    /// For each movable body. An axis along which it cannot move has a mass of one.
    masses: Vec<DVec3>,
    /// For each body, one for each axis along which it can move, and zero for the others.
    freedoms: Vec<DVec3>,
    pub equations: Vec<Equation>,
    /// The velocities before the equations act, and after.
    pub start: Vec<DVec3>,
    pub solution: Vec<DVec3>,
    last_solution: Vec<DVec3>,
    projected: Vec<DVec3>,
    matrix: Cholesky,
    is_factored: bool,
}

impl DirectSystem {
    /// Forgets everything. Returns the index that each of `count` movable bodies is to have.
    pub(super) fn reset(
        &mut self,
        count: usize,
        pairs: impl Iterator<Item = [usize; 2]>,
        ordering: &mut MinimumDegree,
    ) -> &[usize] {
        self.equations.clear();
        ordering.order(count, pairs, &mut self.matrix.pattern);
        &self.matrix.pattern.ranks
    }

    pub(super) fn set_bodies(&mut self, inverse_masses: impl Iterator<Item = DVec3>) {
        self.masses.clear();
        self.freedoms.clear();
        self.is_factored = false;
        for inverse_mass in inverse_masses {
            let is_free = inverse_mass.cmpgt(DVec3::ZERO);
            self.masses.push(DVec3::select(is_free, inverse_mass, DVec3::ONE).recip());
            self.freedoms.push(DVec3::select(is_free, DVec3::ONE, DVec3::ZERO));
        }
        self.masses.truncate(self.movable());
        for velocities in [&mut self.start, &mut self.solution] {
            velocities.resize(self.freedoms.len(), DVec3::ZERO);
        }
    }

    pub(super) fn masses(&self) -> &[DVec3] {
        &self.masses
    }

    pub(super) fn movable(&self) -> usize {
        self.matrix.pattern.ranks.len()
    }

    /// Returns its index. If both bodies are movable and differ, they are one of the pairs given to `reset`.
    pub(super) fn add_equation(&mut self, bodies @ [a, b]: [usize; 2], axes: Axes) -> usize {
        let is_coupled = a != b && a.max(b) < self.movable();
        let block = is_coupled.then(|| self.matrix.pattern.block(a.min(b), a.max(b)));
        self.equations.push(Equation { block, ..Equation::new(bodies, axes) });
        self.equations.len() - 1
    }

    /// Must be called after any change of gradients.
    pub(super) fn invalidate_factors(&mut self) {
        self.is_factored = false;
    }

    /// Starts from the regimes that the equations have.
    pub(super) fn solve(&mut self) {
        self.equations.iter_mut().for_each(|equation| equation.start_jv = equation.jv_at(&self.start));
        for _ in 0..FREE_ITERATIONS {
            self.solve_linear();
            if !self.equations.iter_mut().fold(false, |any, equation| equation.update_regime() | any) {
                return;
            }
        }
        self.solve_with_line_search();
    }

    /// If it runs out of iterations, it leaves the best velocities so far, and impulses that give them.
    #[cold]
    fn solve_with_line_search(&mut self) {
        for _ in FREE_ITERATIONS..MAX_ITERATIONS {
            self.last_solution.clone_from(&self.solution);
            for equation in &mut self.equations {
                (equation.last_impulse, equation.last_jv) = (equation.impulse, equation.jv);
                equation.regime = equation.curve.at(equation.jv).0;
            }
            self.solve_linear();
            if self.equations.iter().all(|equation| equation.better_regime().is_none()) {
                return;
            }
            let share = self.best_share_of_step();
            for equation in &mut self.equations {
                (equation.impulse, equation.jv) = equation.along_step(share);
            }
            for (velocity, last) in self.solution.iter_mut().zip(&self.last_solution) {
                *velocity = last.lerp(*velocity, share);
            }
        }
    }

    /// Where the derivative along the step, `Σ (impulse - curve(jv))·Δjv`, turns positive.
    fn best_share_of_step(&self) -> f64 {
        let derivative = |share: f64| -> f64 {
            let bounded = self.equations.iter().filter(|equation| !equation.curve.is_linear());
            let terms = bounded.map(|equation| {
                let (impulse, jv) = equation.along_step(share);
                (impulse - equation.curve.at(jv).1) * (equation.jv - equation.last_jv)
            });
            terms.sum()
        };
        let [mut low, mut high] = [0.0, 1.0];
        for _ in 0..BISECTIONS {
            let middle = 0.5 * (low + high);
            *if derivative(middle) > 0.0 { &mut high } else { &mut low } = middle;
        }
        high
    }

    /// How the latest solution would change with these `changes` of the movable bodies' starting velocities.
    pub(super) fn project_changes(&mut self, changes: impl Iterator<Item = DVec3>) -> &[DVec3] {
        self.projected.clear();
        self.projected.extend(changes.zip(&self.masses).map(|(change, mass)| change * mass));
        self.matrix.solve(&mut self.projected);
        &self.projected
    }

    fn solve_linear(&mut self) {
        self.solution.fill(DVec3::ZERO);
        for equation in &mut self.equations {
            let line = equation.curve.line(equation.regime).unwrap_or_else(|| {
                equation.regime = Regime::Holding;
                equation.curve.line(Regime::Holding).unwrap_or_default()
            });
            self.is_factored &= std::mem::replace(&mut equation.line, line).slope == line.slope;
            let impulse = line.at(equation.start_jv) - equation.applied;
            for end in 0..2 {
                let (sum, gradient) = (&mut self.solution[equation.bodies[end]], equation.gradients[end]);
                match equation.axes {
                    Axes::All => *sum += gradient * impulse,
                    Axes::Angular => sum.z += gradient.z * impulse,
                }
            }
        }
        if !std::mem::replace(&mut self.is_factored, true) {
            self.factor();
        }
        self.solution.iter_mut().zip(&self.freedoms).for_each(|(impulse, freedom)| *impulse *= freedom);
        self.matrix.solve(&mut self.solution);
        self.solution.iter_mut().zip(&self.start).for_each(|(velocity, start)| *velocity += start);
        for equation in &mut self.equations {
            equation.jv = equation.jv_at(&self.solution);
            equation.impulse = equation.line.at(equation.jv);
        }
    }

    fn factor(&mut self) {
        self.matrix.reset(&self.masses);
        for equation in self.equations.iter().filter(|equation| equation.line.slope > 0.0) {
            let (bodies, slope) = (equation.bodies, equation.line.slope);
            let (a, b) = (
                equation.gradients[0] * self.freedoms[bodies[0]],
                equation.gradients[1] * self.freedoms[bodies[1]],
            );
            for (body, gradient) in [(bodies[0], a), (bodies[1], b)] {
                match equation.axes {
                    _ if body >= self.masses.len() => {}
                    Axes::All => self.matrix.add_to_diagonal(body, gradient, slope),
                    Axes::Angular => self.matrix.add_turn_to_diagonal(body, gradient.z, slope),
                }
            }
            let [column, row] = if bodies[0] < bodies[1] { [a, b] } else { [b, a] };
            match (equation.block, equation.axes) {
                (None, _) => {}
                (Some(block), Axes::All) => self.matrix.add_to_block(block, [column, row], slope),
                (Some(block), Axes::Angular) => {
                    self.matrix.add_turn_to_block(block, [column.z, row.z], slope)
                }
            }
        }
        self.matrix.factor();
    }
}
