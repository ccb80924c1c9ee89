//! Post-stabilisation: moves the bodies back onto their joints, without giving them any velocity.
//!
//! It takes one Newton step towards the least displacement that does so. The added inertia stands for the
//! geometric stiffness of that problem, without which a taut chain would be thrown into a zigzag.

use glam::DVec3;

use super::{MAX_ROUNDS, Mechanism, narrow, widen};
use crate::solver::bodies::SolverBodies;
use crate::solver::step::StepContext;
use crate::state::Neighbour;

/// The most that a body is turned in a substep, in radians, for which the gradients still serve.
const MAX_TURN: f64 = 0.2;
/// A body is moved no faster than an overlap opens, or else by this share of all the errors in a substep.
const SHARE: f64 = 0.25;

impl Mechanism {
    pub(super) fn project(&mut self, solver_bodies: &mut SolverBodies, step: &StepContext) {
        for (row, equation) in self.rows.iter_mut().zip(&mut self.system.equations) {
            row.kept = (equation.regime, equation.impulse);
            (equation.curve, equation.applied) = (row.projection_curve(), 0.0);
        }
        self.kept_inertias.clone_from(&self.inertias);
        self.inertias.iter_mut().for_each(|inertia| inertia.settle(0.0));
        self.weigh_blocked_bodies(step);
        self.system.start.fill(DVec3::ZERO);
        for _ in 0..MAX_ROUNDS {
            self.write_inertias();
            self.system.solve();
            if !self.raise_inertias(1.0) {
                break;
            }
        }
        self.inertias.clone_from(&self.kept_inertias);
        self.system.set_bodies(self.bodies.iter().map(|body| body.inverse_mass));
        for (row, equation) in self.rows.iter().zip(&mut self.system.equations) {
            (equation.regime, equation.impulse) = row.kept;
        }

        let errors: f64 = self.rows.iter().map(|row| row.scale.length * row.drift().abs()).sum();
        let reach = f64::from(step.push_speed * step.h).max(SHARE * errors);
        let excess = |displacement: &DVec3| {
            (displacement.truncate().length() / reach).max(displacement.z.abs() / MAX_TURN)
        };
        let share = 1.0 / self.system.solution.iter().map(excess).fold(1.0, f64::max);
        for (body, displacement) in self.bodies.iter().zip(&self.system.solution) {
            solver_bodies.displace(body.index, narrow(displacement * share));
        }
        self.place(solver_bodies);
        self.remove_lift_energy(share, solver_bodies, step);
    }

    /// A light body that leans on something fixed is given the mass of the heaviest. Otherwise it alone would
    /// be moved, into that obstacle, and continuous collision would put it back in each step.
    fn weigh_blocked_bodies(&mut self, step: &StepContext) {
        let (world, movable) = (step.world, &self.bodies[..self.system.movable()]);
        let heaviest = movable.iter().map(|body| body.inverse_mass.x).fold(f64::INFINITY, f64::min);
        let is_obstacle = |pair: &Neighbour| {
            !world.bodies.motions[pair.body as usize].is_dynamic()
                && world.pairs.pairs[pair.edge as usize].is_touching
        };
        self.system.set_bodies(self.bodies.iter().map(|body| {
            let is_blocked =
                body.inverse_mass.x > 0.0 && world.pairs.neighbours.of(body.id).iter().any(is_obstacle);
            body.inverse_mass * if is_blocked { heaviest / body.inverse_mass.x } else { 1.0 }
        }));
    }

    /// Takes the work that the move did against gravity out of the kinetic energy, as far as that goes.
    /// Closing small errors can lift a taut bridge a long way.
    fn remove_lift_energy(&mut self, share: f64, solver_bodies: &mut SolverBodies, step: &StepContext) {
        let (mut work, mut energy) = (0.0, 0.0);
        for ((body, displacement), mass) in
            self.bodies.iter().zip(&self.system.solution).zip(self.system.masses())
        {
            let velocity = widen(solver_bodies.columns().velocities[body.index]);
            work -= share * (widen(solver_bodies.external_dv[body.index]) * mass).dot(*displacement)
                / f64::from(step.h);
            energy += 0.5 * (velocity * mass).dot(velocity);
        }
        if work > 0.0 {
            let kept = if energy > work { (1.0 - work / energy).sqrt() } else { 0.0 };
            for body in &mut self.bodies[..self.system.movable()] {
                let velocity = &mut solver_bodies.columns().velocities[body.index];
                body.change += widen(*velocity) * (kept - 1.0);
                *velocity = narrow(widen(*velocity) * kept);
            }
        }
    }
}
