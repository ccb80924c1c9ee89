//! Finds the impulses of a patch, within their bounds, by an active-set method in `f64`.
//!
//! Each move goes straight towards the solution for the rows that are free, and stops at the first
//! bound in its way. So the result is sound even when the limit on work cuts the search short.

use glam::DVec3;

use super::envelope::Envelope;
use super::equation::{Body, Equation};
use super::row::{Role, Row};
use crate::math::max;
use crate::solver::bodies::SolverBodies;
use crate::tolerances::Tolerances;

/// A row gives way as an ordinary contact would between bodies that each weigh as much as the whole
/// island, times this. Without any give, a taut bridge would have no solution.
const GIVE: f64 = 0.02;
/// Dampers follow the loads, which they change in turn. A pass goes round this often at most.
const MOST_ROUNDS: usize = 6;
/// The multiplications that a pass may spend on factoring, and the least and most moves that this buys.
const WORK: usize = 400_000;
const MOVES: [usize; 2] = [4, 40];

#[derive(Default)]
pub(super) struct System {
    bodies: Vec<Body>,
    equations: Vec<Equation>,
    matrix: Envelope,
    changes: Vec<f64>,
    impulses: Vec<f32>,
    mass: f64,
    most_moves: usize,
    /// Slower rates are rounding.
    noise: f64,
    /// Errors may be closed this fast with real velocity.
    creep: f64,
}

impl System {
    /// The next rows will be those of a new patch.
    pub(super) fn forget(&mut self, island_mass: f32, tolerances: &Tolerances) {
        self.mass = island_mass.into();
        self.noise = 1e-4 * f64::from(tolerances.sleep_speed);
        self.creep = 0.1 * f64::from(tolerances.sleep_speed);
        self.equations.clear();
    }

    /// Changes the velocities so that `rows` hold, and returns their impulses.
    pub(super) fn solve(&mut self, rows: &[Row], region: &mut SolverBodies) -> &[f32] {
        if self.equations.is_empty() {
            self.lay_out(rows, region);
        }
        let view = region.view();
        for body in &mut self.bodies {
            let [x, y, spin, _] = view.velocities[body.index as usize].map(f64::from);
            body.velocity = DVec3::new(x, y, spin);
        }
        self.read(rows);
        self.settle(rows);
        self.impulses.clear();
        self.impulses.extend(self.equations.iter().map(|equation| equation.impulse as f32));
        self.correct(rows);
        for body in &self.bodies {
            let DVec3 { x, y, z } = body.velocity;
            view.velocities[body.index as usize] = [x as f32, y as f32, z as f32, 0.0];
        }
        &self.impulses
    }

    /// Adds the velocity that closes large errors. It is only lent, until the bodies have moved: relaxing
    /// could not take it all back, since closing a small error can move a taut bridge a long way.
    fn correct(&mut self, rows: &[Row]) {
        self.bodies.iter_mut().for_each(|body| body.lent = DVec3::ZERO);
        if self.equations.iter().all(|equation| equation.unstrained == equation.correcting) {
            return;
        }
        self.bodies.iter_mut().for_each(|body| body.lent = body.velocity);
        // Meanwhile `correcting` keeps the real impulse.
        for equation in &mut self.equations {
            (equation.unstrained, equation.correcting) = (equation.correcting, equation.impulse);
        }
        self.settle(rows);
        self.equations.iter_mut().for_each(|equation| equation.impulse = equation.correcting);
        self.bodies.iter_mut().for_each(|body| body.lent = body.velocity - body.lent);
    }

    /// Takes back the velocity that was lent.
    pub(super) fn recall(&self, region: &mut SolverBodies) {
        let view = region.view();
        for body in &self.bodies {
            let velocity = &mut view.velocities[body.index as usize];
            velocity.iter_mut().zip(body.lent.to_array()).for_each(|(part, lent)| *part -= lent as f32);
        }
    }

    /// The latest impulses, all scaled down until none would change its rate by more than `speed`.
    pub(super) fn tamed(&mut self, speed: f32) -> &[f32] {
        let rates = self
            .equations
            .iter()
            .map(|equation| (equation.impulse * equation.lightness(&self.bodies)) as f32);
        let share = speed / rates.map(f32::abs).fold(speed, max);
        self.impulses.iter_mut().for_each(|impulse| *impulse *= share);
        &self.impulses
    }

    fn lay_out(&mut self, rows: &[Row], region: &SolverBodies) {
        self.bodies.clear();
        for (first_row, row) in rows.iter().enumerate() {
            let bodies = row.bodies.map(|index| {
                // A row's bodies are nearly always among the latest.
                self.bodies.iter().rposition(|body| body.index == index).unwrap_or_else(|| {
                    let [linear, angular, ..] = region.masses[index as usize].map(f64::from);
                    let (inverse_mass, velocity) = (DVec3::new(linear, linear, angular), DVec3::ZERO);
                    self.bodies.push(Body {
                        index,
                        first_row,
                        inverse_mass,
                        velocity,
                        bounded: velocity,
                        lent: velocity,
                    });
                    self.bodies.len() - 1
                })
            });
            self.equations.push(Equation { bodies, impulse: row.impulse.into(), ..Equation::default() });
        }
        let movable = |body: &&Body| body.inverse_mass.x > 0.0;
        self.matrix.reshape(self.equations.iter().enumerate().map(|(row, equation)| {
            let ends = equation.bodies.iter().map(|&body| &self.bodies[body]);
            ends.filter(movable).fold(row, |first, body| first.min(body.first_row))
        }));
        self.most_moves = (WORK / self.matrix.work()).clamp(MOVES[0], MOVES[1]);
        self.changes.resize(rows.len(), 0.0);
    }

    fn read(&mut self, rows: &[Row]) {
        let mut has_turned = false;
        for (equation, row) in self.equations.iter_mut().zip(rows) {
            let along = |end: usize| row.axes[end].extend(row.levers[end]).as_dvec3();
            let jacobians = [-along(0), along(1)];
            if std::mem::replace(&mut equation.jacobians, jacobians) != jacobians {
                (equation.response, has_turned) = (equation.coupling(equation, &self.bodies), true);
            }
            equation.bias = if row.is_soft { 0.0 } else { row.bias.into() };
            if let Role::Hold { least, most } = row.role {
                (equation.least, equation.most) = (least.into(), most.into());
            }
            if matches!(row.role, Role::Damper { .. }) {
                (equation.unstrained, equation.correcting) = (0.0, 0.0);
            } else {
                equation.compliance =
                    GIVE * equation.response / (self.mass * equation.lightness(&self.bodies));
                // A rigid row keeps the give, so that the factors serve it too, but only for the change.
                (equation.unstrained, equation.correcting) = (equation.impulse, equation.impulse);
                if row.is_soft && equation.compliance > 0.0 {
                    equation.strain(row.bias.into(), self.creep);
                }
            }
        }
        if has_turned {
            self.matrix
                .fill(|row, column| self.equations[row].coupling(&self.equations[column], &self.bodies));
        }
    }

    fn settle(&mut self, rows: &[Row]) {
        let mut moves = self.most_moves;
        for round in 0..MOST_ROUNDS {
            if moves == 0 || !self.follow_loads(rows) && round > 0 {
                break;
            }
            self.search(&mut moves);
        }
    }

    /// Fits dampers to the present loads. Returns whether that calls for another search.
    fn follow_loads(&mut self, rows: &[Row]) -> bool {
        let mut is_unsettled = false;
        for (index, row) in rows.iter().enumerate() {
            let load = |back: u8, loads: u8| -> f64 {
                let bearing = &self.equations[index - usize::from(back)..][..usize::from(loads)];
                bearing.iter().map(|equation| equation.impulse.abs()).sum()
            };
            let mut equation = self.equations[index];
            match row.role {
                Role::Hold { .. } => {}
                Role::Damper { back, loads, slope, inertia } => {
                    let compliance = damper_compliance(f64::from(slope) * load(back, loads), inertia.into());
                    is_unsettled |=
                        compliance.is_some_and(|new| equation.most == 0.0 || 2.0 * new < equation.compliance);
                    equation.most = if compliance.is_some() { f64::INFINITY } else { 0.0 };
                    (equation.least, equation.compliance) = (-equation.most, compliance.unwrap_or(0.0));
                }
            }
            self.equations[index] = equation;
        }
        is_unsettled
    }

    fn search(&mut self, moves: &mut usize) {
        for (row, equation) in self.equations.iter().enumerate() {
            self.matrix.set_diagonal(row, equation.response + equation.compliance);
            self.matrix.include(row, equation.least < equation.impulse && equation.impulse < equation.most);
        }
        let (mut may_release, mut has_arrived) = (true, false);
        while *moves > 0 {
            self.measure();
            let has_released = may_release && self.release();
            if has_arrived && !has_released {
                return;
            }
            *moves -= 1;
            self.matrix.solve(&mut self.changes);
            has_arrived = self.advance();
            may_release = has_arrived;
        }
    }

    /// Leaves in `changes` the rates that the impulses have yet to make.
    fn measure(&mut self) {
        self.bodies.iter_mut().for_each(|body| body.bounded = body.velocity);
        for equation in self.equations.iter().filter(|equation| equation.bounded() != equation.impulse) {
            equation.push(equation.bounded() - equation.impulse, &mut self.bodies, |body| &mut body.bounded);
        }
        for (change, equation) in self.changes.iter_mut().zip(&self.equations) {
            *change = -equation.excess(&self.bodies);
        }
    }

    /// Frees the rows that are at a bound and would leave it. Returns whether there were any.
    fn release(&mut self) -> bool {
        let mut has_released = false;
        for (row, (equation, &wanted)) in self.equations.iter().zip(&self.changes).enumerate() {
            let would_leave = wanted > self.noise && equation.impulse == equation.least
                || wanted < -self.noise && equation.impulse == equation.most;
            if would_leave && equation.least < equation.most && !self.matrix.is_included(row) {
                self.matrix.include(row, true);
                has_released = true;
            }
        }
        has_released
    }

    /// Applies as much of `changes` as the bounds allow. Returns whether that was all.
    fn advance(&mut self) -> bool {
        let bound =
            |equation: &Equation, change: f64| if change > 0.0 { equation.most } else { equation.least };
        let room = |equation: &Equation, change: f64| match change {
            0.0 => f64::INFINITY,
            _ => (bound(equation, change) - equation.impulse) / change,
        };
        let rooms =
            self.equations.iter().zip(&self.changes).map(|(equation, &change)| room(equation, change));
        let share = rooms.fold(1.0, |least, room| if room < least { room } else { least });
        for (row, (equation, &change)) in self.equations.iter_mut().zip(&self.changes).enumerate() {
            let impulse = if room(equation, change) <= share {
                self.matrix.include(row, false);
                bound(equation, change)
            } else {
                equation.bounded() + share * change + (1.0 - share) * (equation.impulse - equation.bounded())
            };
            equation.push(impulse - equation.impulse, &mut self.bodies, |body| &mut body.velocity);
            equation.impulse = impulse;
        }
        share == 1.0
    }
}

/// The give of a damper that keeps a link of this `inertia` calm under this `stiffness`, if it needs one.
fn damper_compliance(stiffness: f64, inertia: f64) -> Option<f64> {
    /// Past this ratio, waves that span several links grow too, and they bend each joint less.
    const LONG_WAVES: f64 = 100.0;
    let ratio = stiffness / inertia;
    (ratio > 1.0)
        .then(|| 1.0 / ((stiffness - inertia) * if ratio > LONG_WAVES { ratio / LONG_WAVES } else { 1.0 }))
}
