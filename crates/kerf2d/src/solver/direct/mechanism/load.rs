//! Builds a mechanism's system from its joint rows, as a step begins.

use glam::{DVec2, DVec3};

use super::{Mechanism, MechanismBody, RowGroup, widen};
use crate::solver::bodies::SolverBodies;
use crate::solver::constraint::ConstraintKind;
use crate::solver::coordinate::{Coordinate, Placement, tuned_inverse_mass_of};
use crate::solver::direct::curve::{BoundSide, Regime};
use crate::solver::direct::inertia::AddedInertia;
use crate::solver::direct::ordering::MinimumDegree;
use crate::solver::direct::row::DirectRow;
use crate::solver::direct::scale::RowScale;
use crate::solver::direct::system::Axes;
use crate::solver::step::StepContext;
use crate::state::{GROUND, RowKind};

/// A jammed motor stiffens its mechanism as a mass would that its force accelerates at this rate, in m/s².
const MOTOR_ACCELERATION: f64 = 1000.0;

const UNLISTED: usize = usize::MAX;

#[derive(Default)]
pub(in crate::solver::direct) struct LoadScratch {
    ordering: MinimumDegree,
    /// For each row of the partition, its body in the mechanism. It is all `UNLISTED` between uses.
    places: Vec<usize>,
    /// The reverse.
    listed: Vec<usize>,
    /// For each body, `h²·k / m` summed over its springs.
    swings: Vec<f64>,
}

impl Mechanism {
    /// Its `constraints` are already given.
    pub(in crate::solver::direct) fn load(
        &mut self,
        solver_bodies: &SolverBodies,
        step: &StepContext,
        scratch: &mut LoadScratch,
    ) {
        self.list_bodies(solver_bodies, scratch);
        self.list_rows(step, &scratch.places);
        scratch.listed.drain(..).for_each(|index| scratch.places[index] = UNLISTED);
        self.list_inertias();
        self.scale_rows(step);
        self.measure();
        let h = f64::from(step.h);
        self.tune_springs(h, &mut scratch.swings);
        for (constraint, group) in self
            .constraints
            .iter()
            .zip(&self.row_groups)
            .filter(|(constraint, _)| constraint.kind == ConstraintKind::StiffSpring)
        {
            self.rows[group.rows.start].slacken(step.row_of(constraint).elastic_energy().get(), h);
        }

        for (velocity, body) in self.system.solution.iter_mut().zip(&self.bodies) {
            *velocity = widen(solver_bodies.initial_velocities[body.index]);
        }
        self.sum_needed_inertias(|row, _| row.load, h);
        for inertia in &mut self.inertias {
            inertia.fit();
            inertia.settle(self.system.equations[inertia.equation].jv_at(&self.system.solution));
        }
    }

    fn list_bodies(
        &mut self,
        solver_bodies: &SolverBodies,
        LoadScratch { ordering, places, listed, .. }: &mut LoadScratch,
    ) {
        places.resize(places.len().max(solver_bodies.masses.len()), UNLISTED);
        let all_pairs = || {
            self.constraints
                .iter()
                .map(|constraint| [constraint.bodies[0] as usize, constraint.bodies[1] as usize])
        };
        let mut list = |are_movable: bool| {
            for index in
                all_pairs().flatten().filter(|&index| (index < solver_bodies.movable()) == are_movable)
            {
                if places[index] == UNLISTED {
                    places[index] = listed.len();
                    listed.push(index);
                }
            }
            listed.len()
        };
        let [movable, _] = [list(true), list(false)];
        let pairs =
            all_pairs().map(|pair| pair.map(|index| places[index])).filter(|&[a, b]| a.max(b) < movable);
        let ranks = self.system.reset(movable, pairs, ordering);
        listed.iter().zip(ranks).for_each(|(&index, &rank)| places[index] = rank);

        let body = |index: usize| {
            let ([linear, angular, ..], first) =
                (solver_bodies.masses[index].map(f64::from), Placement::new(solver_bodies.poses[index]));
            let inverse_mass = DVec3::new(linear, linear, angular);
            MechanismBody {
                index,
                id: GROUND,
                inverse_mass,
                first,
                placement: first,
                predicted: first,
                change: DVec3::ZERO,
                spin: None,
            }
        };
        self.bodies.clear();
        self.bodies.extend(listed.iter().map(|&index| body(index)));
        listed[..movable].iter().for_each(|&index| self.bodies[places[index]] = body(index));
        self.system.set_bodies(self.bodies.iter().map(|body| body.inverse_mass));
    }

    fn list_rows(&mut self, step: &StepContext, places: &[usize]) {
        self.row_groups.clear();
        self.rows.clear();
        for constraint in &self.constraints {
            let (joint_row, first) = (step.row_of(constraint), self.rows.len());
            let pair = [0, 1].map(|end| places[constraint.bodies[end] as usize]);
            let ids = step.world.joints.rows[constraint.source as usize].bodies;
            pair.into_iter().zip(ids).for_each(|(body, id)| self.bodies[body].id = id);
            for (index, coordinate) in
                Coordinate::all_of(joint_row, constraint.source, step.world).enumerate()
            {
                let inverse_effective_mass =
                    || tuned_inverse_mass_of(joint_row, constraint.source, step.world);
                self.rows.push(DirectRow::new(coordinate, joint_row, index, inverse_effective_mass, step));
                self.system
                    .add_equation(pair, if joint_row.is_angular() { Axes::Angular } else { Axes::All });
            }
            for side in self.rows[first].coordinate.sides() {
                self.rows.push(DirectRow::sheave(side, f64::from(step.world.tolerances.flush)));
                self.system.add_equation(pair, Axes::All);
            }
            let is_drive = joint_row.kind == RowKind::Pin && joint_row.max_force < f32::INFINITY;
            let bound = is_drive.then(|| f64::from(joint_row.max_force) * f64::from(step.h));
            if is_drive {
                let velocity =
                    (step.world.bodies.motions[ids[0] as usize].rotation * joint_row.axis).as_dvec2();
                (self.rows[first].speed, self.rows[first + 1].speed) = (velocity.x, velocity.y);
            }
            let limit_force = joint_row.last_force[1].get();
            if joint_row.kind != RowKind::Pin && joint_row.has_limits() && limit_force != 0.0 {
                let side = if limit_force > 0.0 { BoundSide::Lower } else { BoundSide::Upper };
                self.system.equations[first].regime = Regime::Stopped(side);
            }
            self.row_groups.push(RowGroup {
                rows: first..self.rows.len(),
                spans: 0..0,
                moment_arms: [0.0; 2],
                inverse_spans: [0.0; 2],
                bound,
            });
        }
    }

    fn list_inertias(&mut self) {
        let Self { row_groups, bodies, rows, inertias, system, .. } = self;
        inertias.clear();
        for (index, body) in bodies.iter_mut().enumerate().filter(|(_, body)| body.inverse_mass.z > 0.0) {
            let equation = system.add_equation([index; 2], Axes::Angular);
            system.equations[equation].gradients[1] = DVec3::Z;
            body.spin = Some(inertias.len());
            inertias.push(AddedInertia::new(equation, 1.0 / body.inverse_mass.z));
        }
        for group in row_groups {
            let (first, pair) = (inertias.len(), system.equations[group.rows.start].bodies);
            let count = rows[group.rows.start].coordinate.span_count();
            inertias.extend((0..count).map(|_| AddedInertia::new(system.add_equation(pair, Axes::All), 0.0)));
            group.spans = first..inertias.len();
        }
    }

    /// The mass, and the radius of gyration, that the joints may have to bear.
    fn mass_and_radius(&self) -> [f64; 2] {
        let movable = || self.bodies.iter().filter(|body| body.inverse_mass.x > 0.0);
        let mass: f64 = movable().map(|body| 1.0 / body.inverse_mass.x).sum();
        let center = movable().map(|body| body.first.center / body.inverse_mass.x).sum::<DVec2>() / mass;
        let own =
            |body: &MechanismBody| if body.inverse_mass.z > 0.0 { 1.0 / body.inverse_mass.z } else { 0.0 };
        let inertia = movable()
            .map(|body| own(body) + body.first.center.distance_squared(center) / body.inverse_mass.x);
        let pair =
            |group: &RowGroup| self.system.equations[group.rows.start].bodies.map(|body| &self.bodies[body]);
        let reaches = self.row_groups.iter().map(|group| {
            let moment_arms = self.rows[group.rows.start].coordinate.arm_lengths.into_iter().zip(pair(group));
            moment_arms
                .filter(|(_, body)| body.inverse_mass.x > 0.0)
                .fold(0.0, |most: f64, (arm, body)| most.max(arm + body.first.center.distance(center)))
        });
        [mass, reaches.fold((inertia.sum::<f64>() / mass).sqrt(), f64::max)]
    }

    fn scale_rows(&mut self, step: &StepContext) {
        let ([mass, radius], tolerances) = (self.mass_and_radius(), &step.world.tolerances);
        let radius = radius.max(tolerances.slop.into());
        let lengths = self
            .constraints
            .iter()
            .map(|constraint| if step.row_of(constraint).is_angular() { radius } else { 1.0 });
        let motors = self.row_groups.iter().map(|group| &self.rows[group.rows.start]).zip(lengths);
        let thrust: f64 =
            motors.filter(|(row, _)| row.has_motor()).map(|(row, length)| row.load.abs() / length).sum();
        let mass = mass + thrust / (f64::from(step.h) * MOTOR_ACCELERATION * f64::from(tolerances.unit));
        let scales = [RowScale::new(mass, 1.0, step), RowScale::new(mass, radius, step)];
        for (constraint, group) in self.constraints.iter().zip(&self.row_groups) {
            let scale = scales[usize::from(step.row_of(constraint).is_angular())];
            self.rows[group.rows.clone()].iter_mut().for_each(|row| row.scale = scale);
        }
    }

    /// As in the kernels, but a spring is as implicit as all the springs on its two bodies need.
    fn tune_springs(&mut self, h: f64, swings: &mut Vec<f64>) {
        swings.clear();
        swings.resize(self.bodies.len(), 0.0);
        for (row, equation) in self.rows.iter().zip(&self.system.equations) {
            for (body, gradient) in equation.bodies.into_iter().zip(equation.gradients) {
                swings[body] +=
                    row.spring_inertia(h) * (gradient * self.bodies[body].inverse_mass).dot(gradient);
            }
        }
        for (row, equation) in self.rows.iter_mut().zip(&self.system.equations) {
            let root = (0.5 * (swings[equation.bodies[0]] + swings[equation.bodies[1]])).min(1.0);
            row.set_theta(root * root, h);
        }
    }
}
