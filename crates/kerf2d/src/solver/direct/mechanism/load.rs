//! Builds a mechanism's system from its links, as a step begins.

use glam::{DVec2, DVec3};

use super::{Mechanism, MechanismBody, Member, widen};
use crate::solver::bodies::SolverBodies;
use crate::solver::constraint::Kind;
use crate::solver::coordinate::{Coordinate, Placement, tuned_response};
use crate::solver::direct::inertia::AddedInertia;
use crate::solver::direct::law::{Bound, Piece};
use crate::solver::direct::ordering::MinimumDegree;
use crate::solver::direct::row::{DirectRow, Scale};
use crate::solver::step::Step;
use crate::state::{GROUND, RowKind};

/// A jammed motor stiffens its mechanism as a mass would that its force accelerates at this rate, in m/s².
const MOTOR_ACCELERATION: f64 = 1000.0;

const UNLISTED: usize = usize::MAX;

#[derive(Default)]
pub(in crate::solver::direct) struct LoadScratch {
    ordering: MinimumDegree,
    /// For each row of the region, its body in the mechanism. It is all `UNLISTED` between uses.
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
        region: &SolverBodies,
        step: &Step,
        scratch: &mut LoadScratch,
    ) {
        self.list_bodies(region, scratch);
        self.list_rows(step, &scratch.places);
        scratch.listed.drain(..).for_each(|index| scratch.places[index] = UNLISTED);
        self.list_inertias();
        self.scale_rows(step);
        self.measure();
        let h = f64::from(step.h);
        self.tune_springs(h, &mut scratch.swings);
        for (constraint, member) in self
            .constraints
            .iter()
            .zip(&self.members)
            .filter(|(constraint, _)| constraint.kind == Kind::StiffSpring)
        {
            self.rows[member.rows.start].slacken(step.row_of(constraint).elastic_energy().get(), h);
        }

        for (velocity, body) in self.system.solution.iter_mut().zip(&self.bodies) {
            *velocity = widen(region.first_velocities[body.index]);
        }
        self.weigh_inertias(|row, _| row.load, h);
        for inertia in &mut self.inertias {
            inertia.fit();
            inertia.settle(self.system.equations[inertia.equation].rate_at(&self.system.solution));
        }
    }

    fn list_bodies(
        &mut self,
        region: &SolverBodies,
        LoadScratch { ordering, places, listed, .. }: &mut LoadScratch,
    ) {
        places.resize(places.len().max(region.masses.len()), UNLISTED);
        let ends = || {
            self.constraints
                .iter()
                .map(|constraint| [constraint.bodies[0] as usize, constraint.bodies[1] as usize])
        };
        let mut list = |are_movable: bool| {
            for index in ends().flatten().filter(|&index| (index < region.movable()) == are_movable) {
                if places[index] == UNLISTED {
                    places[index] = listed.len();
                    listed.push(index);
                }
            }
            listed.len()
        };
        let [movable, _] = [list(true), list(false)];
        let pairs = ends().map(|pair| pair.map(|index| places[index])).filter(|&[a, b]| a.max(b) < movable);
        let ranks = self.system.reset(movable, pairs, ordering);
        listed.iter().zip(ranks).for_each(|(&index, &rank)| places[index] = rank);

        let body = |index: usize| {
            let ([linear, angular, ..], first) =
                (region.masses[index].map(f64::from), Placement::new(region.poses[index]));
            let inverse_mass = DVec3::new(linear, linear, angular);
            MechanismBody {
                index,
                id: GROUND,
                inverse_mass,
                first,
                placement: first,
                foreseen: first,
                change: DVec3::ZERO,
                spin: None,
            }
        };
        self.bodies.clear();
        self.bodies.extend(listed.iter().map(|&index| body(index)));
        listed[..movable].iter().for_each(|&index| self.bodies[places[index]] = body(index));
        self.system.set_bodies(self.bodies.iter().map(|body| body.inverse_mass));
    }

    fn list_rows(&mut self, step: &Step, places: &[usize]) {
        self.members.clear();
        self.rows.clear();
        for constraint in &self.constraints {
            let (link, first) = (step.row_of(constraint), self.rows.len());
            let ends = [0, 1].map(|end| places[constraint.bodies[end] as usize]);
            let ids = step.world.joints.rows[constraint.source as usize].bodies;
            ends.into_iter().zip(ids).for_each(|(body, id)| self.bodies[body].id = id);
            for (index, coordinate) in Coordinate::all_of(link, constraint.source, step.world).enumerate() {
                let response = || tuned_response(link, constraint.source, step.world);
                self.rows.push(DirectRow::new(coordinate, link, index, response, step));
                self.system.add_equation(ends);
            }
            for side in self.rows[first].coordinate.sides() {
                self.rows.push(DirectRow::sheave(side, f64::from(step.world.tolerances.flush)));
                self.system.add_equation(ends);
            }
            let is_drive = link.kind == RowKind::Pin && link.max_force < f32::INFINITY;
            let bound = is_drive.then(|| f64::from(link.max_force) * f64::from(step.h));
            if is_drive {
                let velocity = (step.world.bodies.motions[ids[0] as usize].rotation * link.axis).as_dvec2();
                (self.rows[first].speed, self.rows[first + 1].speed) = (velocity.x, velocity.y);
            }
            let limit_force = link.last_force[1].get();
            if link.kind != RowKind::Pin && link.has_limits() && limit_force != 0.0 {
                let side = if limit_force > 0.0 { Bound::Lower } else { Bound::Upper };
                self.system.equations[first].piece = Piece::Stopped(side);
            }
            self.members.push(Member {
                rows: first..self.rows.len(),
                spans: 0..0,
                levers: [0.0; 2],
                bends: [0.0; 2],
                bound,
            });
        }
    }

    fn list_inertias(&mut self) {
        let Self { members, bodies, rows, inertias, system, .. } = self;
        inertias.clear();
        for (index, body) in bodies.iter_mut().enumerate().filter(|(_, body)| body.inverse_mass.z > 0.0) {
            let equation = system.add_equation([index; 2]);
            system.equations[equation].gradients[1] = DVec3::Z;
            body.spin = Some(inertias.len());
            inertias.push(AddedInertia::new(equation, 1.0 / body.inverse_mass.z));
        }
        for member in members {
            let (first, ends) = (inertias.len(), system.equations[member.rows.start].bodies);
            let count = rows[member.rows.start].coordinate.span_count();
            inertias.extend((0..count).map(|_| AddedInertia::new(system.add_equation(ends), 0.0)));
            member.spans = first..inertias.len();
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
        let ends =
            |member: &Member| self.system.equations[member.rows.start].bodies.map(|body| &self.bodies[body]);
        let reaches = self.members.iter().map(|member| {
            let levers = self.rows[member.rows.start].coordinate.arm_lengths().into_iter().zip(ends(member));
            levers
                .filter(|(_, body)| body.inverse_mass.x > 0.0)
                .fold(0.0, |most: f64, (lever, body)| most.max(lever + body.first.center.distance(center)))
        });
        [mass, reaches.fold((inertia.sum::<f64>() / mass).sqrt(), f64::max)]
    }

    fn scale_rows(&mut self, step: &Step) {
        let ([mass, radius], tolerances) = (self.mass_and_radius(), &step.world.tolerances);
        let radius = radius.max(tolerances.slop.into());
        let lengths = self
            .constraints
            .iter()
            .map(|constraint| if step.row_of(constraint).is_angular() { radius } else { 1.0 });
        let motors = self.members.iter().map(|member| &self.rows[member.rows.start]).zip(lengths);
        let thrust: f64 =
            motors.filter(|(row, _)| row.has_motor()).map(|(row, length)| row.load.abs() / length).sum();
        let mass = mass + thrust / (f64::from(step.h) * MOTOR_ACCELERATION * f64::from(tolerances.unit));
        let scales = [Scale::new(mass, 1.0, step), Scale::new(mass, radius, step)];
        for (constraint, member) in self.constraints.iter().zip(&self.members) {
            let scale = scales[usize::from(step.row_of(constraint).is_angular())];
            self.rows[member.rows.clone()].iter_mut().for_each(|row| row.scale = scale);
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
