//! Unloads an island's contacts by an exact line search, so that a heavy body does not rebound from light ones.
//!
//! The impulses that stop a heavy body build up over many substeps. The warm start would give them all back
//! as slowly, like a spring. But they balance on each light body, so they can be scaled down together at
//! once. After each substep, they are scaled to where the island's kinetic energy is least:
//! `1 - Σ m·v·Δv / Σ m·Δv²`, where `Δv` is what they have done to each body.
//!
//! It is done for islands that take extra substeps and hold only passive contacts. In any other, `Δv` also
//! holds work that is meant, as of a motor or a lift.

use super::bodies::SolverBodies;
use super::edge::Edge;
use super::step::Step;
use crate::math::lanes::Quad;
use crate::math::max;

#[derive(Default)]
pub(super) struct Unloading {
    /// One for each movable body of the region, or none if it is not to be done.
    bodies: Vec<Body>,
    /// At the row of each island's root.
    islands: Vec<Island>,
    /// For each row of the region, the share of its island's impulses that is kept.
    shares: Vec<Quad>,
}

struct Body {
    island: usize,
    mass: f32,
    inertia: f32,
}

#[derive(Clone, Copy, Default)]
struct Island {
    is_driven: bool,
    /// Of the energy, against the scale of the impulses.
    slope: f32,
    curvature: f32,
}

impl Unloading {
    pub(super) fn clear(&mut self) {
        self.bodies.clear();
    }

    /// `islands` gives the row of each movable body's root, and `edges` are all of the region.
    pub(super) fn load<'a>(
        &mut self,
        islands: impl Iterator<Item = u32>,
        edges: impl Iterator<Item = &'a Edge>,
        bodies: &SolverBodies,
        step: &Step,
    ) {
        let inverse = |value: f32| if value > 0.0 { 1.0 / value } else { 0.0 };
        let body = |(island, mass): (u32, &Quad)| Body {
            island: island as usize,
            mass: inverse(mass[0]),
            inertia: inverse(mass[1]),
        };
        self.bodies.extend(islands.zip(&bodies.masses).map(body));
        self.islands.clear();
        self.islands.resize(self.bodies.len(), Island::default());
        self.shares.clear();
        self.shares.resize(bodies.masses.len(), [1.0; 4]);
        for edge in edges.filter(|edge| !edge.is_padding) {
            let [first, second, _] = edge.bodies.map(|row| row as usize);
            let (movable, other) = (first.min(second), first.max(second));
            let is_carried = other >= self.bodies.len() && bodies.first_velocities[other] != [0.0; 4];
            if !edge.kind.is_contact() || is_carried || step.contact_of(edge).belt_speed != 0.0 {
                self.bodies.get(movable).inspect(|body| self.islands[body.island].is_driven = true);
            }
        }
    }

    /// Changes the velocities. If any changed, returns the shares by which the contacts must be scaled.
    pub(super) fn run(&mut self, bodies: &mut SolverBodies, step: &Step) -> Option<&[Quad]> {
        let allowed_speed = step.world.tolerances.rebound_speed;
        let (velocities, free) = bodies.solved_and_free();
        for (body, (velocity, free)) in self.bodies.iter().zip(velocities.iter().zip(free)) {
            let [x, y, spin] = [0, 1, 2].map(|axis| velocity[axis] - free[axis]);
            let (island, squared) = (&mut self.islands[body.island], x * x + y * y);
            island.slope += body.mass * (velocity[0] * x + velocity[1] * y - allowed_speed * squared.sqrt())
                + body.inertia * velocity[2] * spin;
            island.curvature += body.mass * squared + body.inertia * spin * spin;
        }
        let mut has_changed = false;
        for (row, (body, (velocity, free))) in
            self.bodies.iter().zip(velocities.iter_mut().zip(free)).enumerate()
        {
            // A root is the first of its island.
            if body.island == row {
                let Island { is_driven, slope, curvature } = &mut self.islands[row];
                let (slope, curvature) = (std::mem::take(slope), std::mem::take(curvature));
                self.shares[row][0] =
                    if slope > 0.0 && !*is_driven { max(1.0 - slope / curvature, 0.0) } else { 1.0 };
            }
            let share = self.shares[body.island][0];
            self.shares[row][0] = share;
            if share < 1.0 {
                *velocity = [0, 1, 2, 3].map(|axis| free[axis] + (velocity[axis] - free[axis]) * share);
                has_changed = true;
            }
        }
        has_changed.then_some(&self.shares)
    }
}
