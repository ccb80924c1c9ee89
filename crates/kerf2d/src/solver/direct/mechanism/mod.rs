//! Takes one mechanism through its substeps, by RATTLE (Andersen, 1983).
//!
//! The solve pass finds the velocities with which the joints will hold after the move, arcs included. The
//! relax pass then makes them tangent to the joints as they stand. That keeps energy and angular momentum.

mod load;
mod projection;

pub(super) use load::LoadScratch;

use std::ops::Range;

use glam::DVec3;

use super::inertia::AddedInertia;
use super::row::DirectRow;
use super::system::{DirectSystem, Equation};
use crate::math::flushed;
use crate::math::lanes::Quad;
use crate::solver::bodies::SolverBodies;
use crate::solver::constraint::ConstraintRef;
use crate::solver::coordinate::{MAX_PREDICTED_TURN, Placement};
use crate::solver::step::StepContext;
use crate::state::RowKind;

/// The most times that a solve pass goes round for its arcs and its added inertia.
const MAX_ROUNDS: usize = 10;
/// Arcs are settled once they change by less than this share of the largest.
const ARC_PRECISION: f64 = 2e-4;

/// Vectors are x, y and angular.
struct MechanismBody {
    /// In the partition.
    index: usize,
    /// In the world.
    id: u32,
    inverse_mass: DVec3,
    /// When the step began, now, and after the coming move.
    first: Placement,
    placement: Placement,
    predicted: Placement,
    /// What the joints have added to its velocity in this substep. The warm start repeats it.
    change: DVec3,
    /// Its place among the added inertias, if it can turn about an arm.
    spin: Option<usize>,
}

/// The rows of the system that come from one [`JointRow`](crate::state::JointRow).
struct RowGroup {
    rows: Range<usize>,
    /// Its added inertias across spans.
    spans: Range<usize>,
    moment_arms: [f64; 2],
    /// For each span, the inverse of its length.
    inverse_spans: [f64; 2],
    /// The most impulse of a pin that is a drive.
    bound: Option<f64>,
}

#[derive(Default)]
pub(super) struct Mechanism {
    /// With the partition's indices.
    pub constraints: Vec<ConstraintRef>,
    /// One for each constraint.
    row_groups: Vec<RowGroup>,
    /// In the order of the system.
    bodies: Vec<MechanismBody>,
    /// One for each of the system's first equations. The others are of added inertia.
    rows: Vec<DirectRow>,
    inertias: Vec<AddedInertia>,
    system: DirectSystem,
    /// The added inertias, saved while projection uses its own.
    kept_inertias: Vec<AddedInertia>,
}

fn widen([x, y, angular, _]: Quad) -> DVec3 {
    DVec3::new(x.into(), y.into(), angular.into())
}

fn narrow(vector: DVec3) -> Quad {
    [vector.x as f32, vector.y as f32, vector.z as f32, 0.0]
}

impl Mechanism {
    /// Updates the placements and the Jacobians from the bodies' displacements.
    pub(super) fn place(&mut self, solver_bodies: &mut SolverBodies) {
        let displacements = solver_bodies.columns().displacements;
        self.bodies
            .iter_mut()
            .for_each(|body| body.placement = body.first.moved(widen(displacements[body.index])));
        self.measure();
    }

    fn measure(&mut self) {
        let Self { row_groups, bodies, rows, inertias, system, .. } = self;
        for group in row_groups {
            let pair = system.equations[group.rows.start].bodies.map(|body| &bodies[body]);
            let placements = pair.map(|body| &body.placement);
            for index in group.rows.clone() {
                let linearisation = rows[index].coordinate.evaluate(placements);
                (rows[index].value, system.equations[index].gradients) =
                    (linearisation.value, linearisation.gradients);
            }
            let coordinate = &rows[group.rows.start].coordinate;
            group.moment_arms = coordinate.moment_arms(placements);
            for (span, inertia) in inertias[group.spans.clone()].iter_mut().enumerate() {
                let across = coordinate.across(span, placements);
                let inverse_mass =
                    |end: usize| (across.gradients[end] * pair[end].inverse_mass).dot(across.gradients[end]);
                // A bead has a span on each side, and half of its mass for each.
                inertia.natural = 0.5 / (inverse_mass(0) + inverse_mass(1));
                group.inverse_spans[span] = 1.0 / across.value.max(rows[group.rows.start].scale.least_span());
                system.equations[inertia.equation].gradients = across.gradients;
            }
        }
        system.invalidate_factors();
    }

    /// Sums what the added inertias need under the `impulse` of each row.
    fn sum_needed_inertias(&mut self, impulse: impl Fn(&DirectRow, &Equation) -> f64, h: f64) {
        let Self { row_groups, bodies, rows, inertias, system, .. } = self;
        for group in row_groups {
            let squares = group
                .rows
                .clone()
                .map(|row| impulse(&rows[row], &system.equations[row]))
                .map(|part| part * part);
            let tension = h * squares.sum::<f64>().sqrt();
            for (body, arm) in system.equations[group.rows.start].bodies.into_iter().zip(group.moment_arms) {
                bodies[body].spin.inspect(|&spin| inertias[spin].needed += tension * arm);
            }
            for (inertia, inverse_span) in inertias[group.spans.clone()].iter_mut().zip(group.inverse_spans) {
                inertia.needed += tension * inverse_span;
            }
        }
    }

    /// Returns whether the latest solution needs far more added inertia than it had.
    fn raise_inertias(&mut self, h: f64) -> bool {
        self.sum_needed_inertias(|_, equation| equation.impulse, h);
        self.inertias.iter_mut().fold(false, |any, inertia| inertia.raise() | any)
    }

    fn write_inertias(&mut self) {
        self.inertias
            .iter()
            .for_each(|inertia| inertia.write_curve(&mut self.system.equations[inertia.equation]));
    }

    fn settle_inertias(&mut self) {
        self.inertias
            .iter_mut()
            .for_each(|inertia| inertia.settle(self.system.equations[inertia.equation].jv));
    }

    /// Sets each row's curvature for a move at the latest velocities. Returns the largest change, and the
    /// largest curvature, as shares of what is tolerated.
    fn predict_curvatures(&mut self, h: f64) -> [f64; 2] {
        let Self { bodies, rows, system, .. } = self;
        let turning = |velocity: DVec3| (f64::from(MAX_PREDICTED_TURN) / (velocity.z.abs() * h)).min(1.0);
        for (body, &velocity) in bodies.iter_mut().zip(&system.solution) {
            body.predicted = body.placement.moved(velocity * DVec3::new(h, h, h * turning(velocity)));
        }
        let mut most = [0.0_f64; 2];
        let curves = |row: &DirectRow| row.follows_arcs() && !row.coordinate.is_angle();
        for (row, equation) in rows.iter_mut().zip(&system.equations).filter(|(row, _)| curves(row)) {
            let pair = [&bodies[equation.bodies[0]], &bodies[equation.bodies[1]]];
            let linear = |end: usize| {
                equation.gradients[end].dot(pair[end].predicted.displacement_from(&pair[end].placement))
            };
            let value = row.coordinate.evaluate([&pair[0].predicted, &pair[1].predicted]).value;
            let curvature = value - row.value - (linear(0) + linear(1));
            let change = curvature - std::mem::replace(&mut row.curvature, curvature);
            most = [most[0].max(row.scale.share(change)), most[1].max(row.scale.share(curvature))];
        }
        most
    }

    fn solve_velocities(&mut self, h: f64) {
        for group in &self.row_groups {
            if let (Some(most), [x, y]) = (group.bound, &mut self.rows[group.rows.clone()]) {
                let jv =
                    |axis: usize| self.system.equations[group.rows.start + axis].jv_at(&self.system.solution);
                DirectRow::share_bound([x, y], [jv(0), jv(1)], most, h);
            }
        }
        for (row, equation) in self.rows.iter().zip(&mut self.system.equations) {
            (equation.curve, equation.applied) = (row.solve_curve(h), 0.0);
        }
        self.write_inertias();
        self.system.solve();
    }

    pub(super) fn solve(&mut self, solver_bodies: &mut SolverBodies, step: &StepContext) {
        let (h, velocities) = (f64::from(step.h), solver_bodies.columns().velocities);
        for (start, body) in self.system.start.iter_mut().zip(&self.bodies) {
            *start = widen(velocities[body.index]) - body.change;
        }
        self.rows.iter_mut().for_each(DirectRow::begin_substep);
        self.predict_curvatures(h);
        let mut last_change = f64::INFINITY;
        for round in 1..=MAX_ROUNDS {
            self.solve_velocities(h);
            let is_raised = self.raise_inertias(h);
            if is_raised && round < MAX_ROUNDS {
                continue;
            }
            let [change, largest] = self.predict_curvatures(h);
            if change <= ARC_PRECISION * largest.max(2.0) {
                break;
            } else if change > 0.7 * std::mem::replace(&mut last_change, change) || round == MAX_ROUNDS {
                // No velocities fit these arcs. Without them, the substep loses energy and gains none.
                self.rows.iter_mut().for_each(|row| row.curvature = 0.0);
                self.solve_velocities(h);
                break;
            }
        }
        self.bodies.iter_mut().for_each(|body| body.change = DVec3::ZERO);
        self.write_velocities(velocities);
    }

    fn write_velocities(&mut self, velocities: &mut [Quad]) {
        let DirectSystem { start, solution, .. } = &self.system;
        for (body, (start, &velocity)) in self.bodies.iter_mut().zip(start.iter().zip(solution)) {
            body.change += velocity - start;
            velocities[body.index] = narrow(velocity);
        }
    }

    pub(super) fn relax(&mut self, solver_bodies: &mut SolverBodies, step: &StepContext) {
        let h = f64::from(step.h);
        self.settle_inertias();
        self.rows
            .iter_mut()
            .zip(&self.system.equations)
            .for_each(|(row, equation)| row.take_load(equation.impulse, h));
        self.place(solver_bodies);
        self.sum_needed_inertias(|row, _| row.load, h);
        self.inertias.iter_mut().for_each(AddedInertia::fit);
        self.raise_inertias(h);
        if self.rows.iter().any(DirectRow::has_drifted) {
            self.project(solver_bodies, step);
        }
        for (row, equation) in self.rows.iter().zip(&mut self.system.equations) {
            (equation.curve, equation.applied) = (row.relax_curve(equation, h), equation.impulse);
        }
        self.write_inertias();
        self.correct_velocities(solver_bodies);
    }

    /// Follows a change of velocities after the relax pass.
    pub(super) fn relax_again(&mut self, solver_bodies: &mut SolverBodies) {
        self.rows
            .iter_mut()
            .zip(&self.system.equations)
            .for_each(|(row, equation)| row.total -= equation.impulse);
        self.system.equations.iter_mut().for_each(|equation| equation.applied = equation.impulse);
        self.correct_velocities(solver_bodies);
    }

    fn correct_velocities(&mut self, solver_bodies: &mut SolverBodies) {
        let velocities = solver_bodies.columns().velocities;
        for (start, body) in self.system.start.iter_mut().zip(&self.bodies) {
            *start = widen(velocities[body.index]);
        }
        self.system.solve();
        self.settle_inertias();
        self.rows
            .iter_mut()
            .zip(&self.system.equations)
            .for_each(|(row, equation)| row.total += equation.impulse);
        self.write_velocities(velocities);
    }

    /// The partition's index of one of its movable bodies.
    pub(super) fn first_body(&self) -> usize {
        self.bodies[0].index
    }

    pub(super) fn project_changes(&mut self, changes: &mut [Quad]) {
        let movable = &self.bodies[..self.system.movable()];
        let projected_changes =
            self.system.project_changes(movable.iter().map(|body| widen(changes[body.index])));
        movable
            .iter()
            .zip(projected_changes)
            .for_each(|(body, &projected)| changes[body.index] = narrow(projected));
    }

    pub(super) fn store(&self, step: &StepContext) {
        for (constraint, group) in self.constraints.iter().zip(&self.row_groups) {
            let joint_row = step.row_of(constraint);
            let count = if joint_row.kind == RowKind::Pin { 2 } else { 1 };
            for (index, row) in self.rows[group.rows.start..][..count].iter().enumerate() {
                joint_row.last_force[index].set(flushed(row.load as f32 * step.inverse_h));
                joint_row.force[index].set(row.total as f32 / step.world.dt);
            }
            if let Some(energy) = self.rows[group.rows.start].elastic_energy(step.h.into()) {
                joint_row.elastic_energy().set(energy as f32);
            } else if joint_row.kind != RowKind::Pin {
                let equation = &self.system.equations[group.rows.start];
                joint_row.last_force[1].set(equation.limit_impulse() as f32 * step.inverse_h);
            }
        }
    }
}
