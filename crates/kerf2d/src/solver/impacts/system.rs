//! The impulses of one impact, by Newton's law of restitution with an exact line search.
//!
//! Along any direction of impulses, kinetic energy is a parabola. Projected Gauss-Seidel, accelerated by
//! nonlinear conjugate gradients, finds the impulses that stop every row from closing. They are scaled to the
//! minimum of their parabola, and then by `1 + restitution`. So a perfect bounce keeps its energy and no
//! bounce gains any, whether or not the search has converged. Friction follows, and is scaled down if it
//! would add energy.

use glam::{DVec3, Vec3};

use super::bodies::ImpactBodyState;
use super::row::{ImpactRow, ImpulseSign, RowSource};
use crate::state::Jacobian;

const MAX_SWEEPS: usize = 32;
/// Rates below this share of the fastest count as none.
const PRECISION: f64 = 1e-5;

#[derive(Default)]
pub(super) struct ImpactSystem {
    bodies: Vec<ImpactBody>,
    rows: Vec<ImpactRow>,
    /// One for each row, and then one for each friction.
    unknowns: Vec<Unknown>,
}

struct ImpactBody {
    index: u32,
    inverse_mass: DVec3,
    /// Of the velocity, by the impulses so far.
    change: DVec3,
    /// What the impulses along the search direction would add to that.
    trial: DVec3,
    initial_velocity: DVec3,
}

#[derive(Clone, Copy)]
struct Unknown {
    row: usize,
    bodies: [usize; 2],
    jacobians: [DVec3; 2],
    effective_mass: f64,
    /// The rate before the impact, and the one to bring it to.
    initial_jv: f64,
    target: f64,
    bounds: [f64; 2],
    impulse: f64,
    /// The latest sweep's change of the impulse, and the direction of the line search.
    residual: f64,
    direction: f64,
}

impl Unknown {
    fn dot(&self, bodies: &[ImpactBody], vector: impl Fn(&ImpactBody) -> DVec3) -> f64 {
        self.jacobians[0].dot(vector(&bodies[self.bodies[0]]))
            + self.jacobians[1].dot(vector(&bodies[self.bodies[1]]))
    }

    fn jv(&self, bodies: &[ImpactBody]) -> f64 {
        self.initial_jv + self.dot(bodies, |body| body.change)
    }

    fn apply(&self, amount: f64, bodies: &mut [ImpactBody], vector: impl Fn(&mut ImpactBody) -> &mut DVec3) {
        for (&body, jacobian) in self.bodies.iter().zip(self.jacobians) {
            let change = jacobian * bodies[body].inverse_mass * amount;
            *vector(&mut bodies[body]) += change;
        }
    }

    /// One step of Gauss-Seidel. Returns by how much it changed the rate.
    fn relax(&mut self, bodies: &mut [ImpactBody]) -> f64 {
        let wanted = self.impulse - self.effective_mass * (self.jv(bodies) - self.target);
        self.residual = min_f64(max_f64(wanted, self.bounds[0]), self.bounds[1]) - self.impulse;
        self.impulse += self.residual;
        self.apply(self.residual, bodies, |body| &mut body.change);
        if self.residual == 0.0 { 0.0 } else { self.residual.abs() / self.effective_mass }
    }
}

impl ImpactSystem {
    pub(super) fn clear(&mut self) {
        self.bodies.clear();
        self.rows.clear();
        self.unknowns.clear();
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    /// In the order in which they were added.
    pub(super) fn movable_body(&self, place: usize) -> Option<u32> {
        self.changes().nth(place).map(|(body, _)| body)
    }

    pub(super) fn add(&mut self, row: ImpactRow, states: [ImpactBodyState; 2]) {
        let bodies = states.map(|state| {
            self.bodies.iter().position(|body| body.index == state.index).unwrap_or_else(|| {
                let (inverse_mass, initial_velocity) =
                    (state.inverse_mass.as_dvec3(), state.velocity.as_dvec3());
                let (change, trial) = (DVec3::ZERO, DVec3::ZERO);
                self.bodies.push(ImpactBody {
                    index: state.index,
                    inverse_mass,
                    change,
                    trial,
                    initial_velocity,
                });
                self.bodies.len() - 1
            })
        });
        let bounds = match row.limit {
            ImpulseSign::None => [f64::NEG_INFINITY, f64::INFINITY],
            ImpulseSign::Push => [0.0, f64::INFINITY],
            ImpulseSign::Pull => [f64::NEG_INFINITY, 0.0],
        };
        self.add_unknown(self.rows.len(), bodies, row.jacobian, 0.0, bounds);
        self.rows.push(row);
    }

    fn add_unknown(
        &mut self,
        row: usize,
        bodies: [usize; 2],
        jacobian: Jacobian,
        bias: f32,
        bounds: [f64; 2],
    ) {
        let [first, second] = [0, 1].map(|end| jacobian.axes[end].extend(jacobian.levers[end]).as_dvec3());
        let [a, b] = bodies.map(|body| &self.bodies[body]);
        let inverse_effective_mass =
            (first * a.inverse_mass).dot(first) + (second * b.inverse_mass).dot(second);
        self.unknowns.push(Unknown {
            row,
            bodies,
            jacobians: [-first, second],
            effective_mass: if inverse_effective_mass > 0.0 { 1.0 / inverse_effective_mass } else { 0.0 },
            initial_jv: second.dot(b.initial_velocity) - first.dot(a.initial_velocity) + f64::from(bias),
            target: 0.0,
            bounds,
            impulse: 0.0,
            residual: 0.0,
            direction: 0.0,
        });
    }

    pub(super) fn solve(&mut self) {
        let tolerance =
            PRECISION * self.unknowns.iter().map(|unknown| unknown.initial_jv.abs()).fold(0.0, max_f64);
        self.compress(tolerance);
        let restitution = self.restitution();
        self.rewind();
        let minimum = self.line_minimum();
        self.advance((1.0 + restitution) * minimum);
        self.solve_friction(tolerance);
    }

    /// Each movable body, and the change of its velocity.
    pub(super) fn changes(&self) -> impl Iterator<Item = (u32, Vec3)> {
        let movable = self.bodies.iter().filter(|body| body.inverse_mass.x > 0.0);
        movable.map(|body| (body.index, body.change.as_vec3()))
    }

    /// Along the normal and the tangent.
    pub(super) fn impulses(&self) -> impl Iterator<Item = (RowSource, [f32; 2])> {
        self.unknowns.iter().enumerate().filter(|(_, unknown)| unknown.impulse != 0.0).map(
            |(place, unknown)| {
                let impulse = unknown.impulse as f32;
                (
                    self.rows[unknown.row].source,
                    if place == unknown.row { [impulse, 0.0] } else { [0.0, impulse] },
                )
            },
        )
    }

    /// Finds the impulses of a perfectly inelastic impact without friction.
    fn compress(&mut self, tolerance: f64) {
        let mut last_norm = 0.0;
        for _ in 0..MAX_SWEEPS {
            let changes = self.unknowns.iter_mut().map(|unknown| unknown.relax(&mut self.bodies));
            let (worst, norm) = changes
                .fold((0.0, 0.0), |(worst, norm), change| (max_f64(worst, change), norm + change * change));
            if worst <= tolerance || self.unknowns.len() == 1 {
                return;
            }
            // Fletcher-Reeves, which starts afresh when a sweep has made no headway.
            let kept = if norm < last_norm { norm / last_norm } else { 0.0 };
            let mut room = f64::INFINITY;
            for unknown in &mut self.unknowns {
                let direction = unknown.residual + kept * unknown.direction;
                let space = unknown.bounds[usize::from(direction > 0.0)] - unknown.impulse;
                unknown.direction = if space == 0.0 { 0.0 } else { direction };
                room = if unknown.direction == 0.0 { room } else { min_f64(room, space / direction) };
            }
            let minimum = self.line_minimum();
            self.advance(min_f64(minimum, room));
            last_norm = norm;
        }
    }

    /// The mean over the rows, by the energy that each takes.
    fn restitution(&self) -> f64 {
        let (mut returned, mut taken) = (0.0, 0.0);
        for (row, unknown) in self.rows.iter().zip(&self.unknowns) {
            let work = unknown.impulse * f64::from(row.impact_speed);
            (returned, taken) = (returned + work * f64::from(row.restitution), taken + work);
        }
        if taken > 0.0 { returned / taken } else { 0.0 }
    }

    /// Adds Coulomb friction, while the rows that pushed keep their new rates.
    fn solve_friction(&mut self, tolerance: f64) {
        let count = self.rows.len();
        for row in 0..count {
            let unknown = &mut self.unknowns[row];
            let jv = unknown.jv(&self.bodies);
            unknown.target = if unknown.impulse == 0.0 { min_f64(jv, 0.0) } else { jv };
            unknown.direction = 0.0;
            let (bodies, has_pushed) = (unknown.bodies, unknown.impulse > 0.0);
            if let Some(friction) = self.rows[row].friction.filter(|_| has_pushed) {
                self.add_unknown(row, bodies, friction.jacobian, friction.belt_speed, [0.0; 2]);
            }
        }
        if self.unknowns.len() == count {
            return;
        }
        for _ in 0..MAX_SWEEPS {
            let mut worst = 0.0;
            for place in (count..self.unknowns.len()).chain(0..count) {
                let row = self.unknowns[place].row;
                if let Some(friction) = self.rows[row].friction.filter(|_| place != row) {
                    let most = f64::from(friction.coefficient) * self.unknowns[row].impulse;
                    self.unknowns[place].bounds = [-most, most];
                }
                let unknown = &mut self.unknowns[place];
                worst = max_f64(worst, unknown.relax(&mut self.bodies));
                unknown.direction += unknown.residual;
            }
            if worst <= tolerance {
                break;
            }
        }
        // With friction, Newton's law can add energy. At twice the minimum of the parabola it adds none.
        self.advance(-1.0);
        let minimum = self.line_minimum();
        self.advance(min_f64(2.0 * minimum, 1.0));
    }

    /// Takes back all impulses, and makes them the direction of the search.
    fn rewind(&mut self) {
        for unknown in &mut self.unknowns {
            unknown.direction = std::mem::take(&mut unknown.impulse);
        }
        self.bodies.iter_mut().for_each(|body| body.change = DVec3::ZERO);
    }

    /// How far along the direction, from zero up, the energy is least.
    fn line_minimum(&mut self) -> f64 {
        self.bodies.iter_mut().for_each(|body| body.trial = DVec3::ZERO);
        for unknown in &self.unknowns {
            unknown.apply(unknown.direction, &mut self.bodies, |body| &mut body.trial);
        }
        let (mut slope, mut curvature) = (0.0, 0.0);
        for unknown in &self.unknowns {
            slope += unknown.direction * unknown.jv(&self.bodies);
            curvature += unknown.direction * unknown.dot(&self.bodies, |body| body.trial);
        }
        if slope < 0.0 && curvature > 0.0 { -slope / curvature } else { 0.0 }
    }

    fn advance(&mut self, share: f64) {
        for unknown in &mut self.unknowns {
            unknown.impulse += share * unknown.direction;
            unknown.apply(share * unknown.direction, &mut self.bodies, |body| &mut body.change);
        }
    }
}

/// Unlike `f64::min`, the same on every target for signed zeros.
fn min_f64(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

fn max_f64(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
