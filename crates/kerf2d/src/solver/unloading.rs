//! Unloads an island's contacts by an exact line search, so that a heavy body does not rebound from light ones.
//!
//! The impulses that stop a heavy body build up over many substeps. The warm start would give them all back
//! as slowly, like a spring. But they balance on each light body, so they can be scaled down together at
//! once. After each substep, they are scaled to where the island's kinetic energy is least:
//! `1 - Σ m·v·Δv / Σ m·Δv·PΔv`, where `Δv` is what they have done to each body, and `PΔv` is what its joints leave of that.
//!
//! It is done for islands that take extra substeps and hold only passive contacts and direct mechanisms. In any
//! other, `Δv` also holds work that is meant, as of a spring or a lift.

use super::bodies::SolverBodies;
use super::direct::Mechanisms;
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
    /// `Δv` and `PΔv`, for each movable body.
    changes: Vec<Quad>,
    responses: Vec<Quad>,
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

    /// `islands` gives the row of each movable body's root, and `edges` are those that are solved in batches.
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
    pub(super) fn run(
        &mut self,
        bodies: &mut SolverBodies,
        mechanisms: &mut Mechanisms,
        step: &Step,
    ) -> Option<&[Quad]> {
        if self.bodies.is_empty() {
            return None;
        }
        let (velocities, free) = bodies.solved_and_free();
        self.changes.clear();
        self.changes.extend(
            velocities
                .iter()
                .zip(free)
                .map(|(solved, free)| [0, 1, 2, 3].map(|axis| solved[axis] - free[axis])),
        );
        mechanisms.subtract_own_changes(&mut self.changes);
        if !self.find_slopes(velocities, step.world.tolerances.rebound_speed) {
            return None;
        }
        let responses = mechanisms.respond(&self.changes, &mut self.responses);
        for (body, (change, response)) in self.bodies.iter().zip(self.changes.iter().zip(responses)) {
            let island = &mut self.islands[body.island];
            if island.rebounds() {
                island.curvature += body.product(change, response);
            }
        }
        for (row, (body, (velocity, change))) in
            self.bodies.iter().zip(velocities.iter_mut().zip(&self.changes)).enumerate()
        {
            let share = self.islands[body.island].share();
            self.shares[row][0] = share;
            if share < 1.0 {
                *velocity = [0, 1, 2, 3].map(|axis| velocity[axis] - change[axis] * (1.0 - share));
            }
        }
        mechanisms.follow_unloading(&self.shares, bodies);
        Some(&self.shares)
    }

    /// Returns whether the contacts of any island push its bodies apart faster than `allowed_speed`.
    fn find_slopes(&mut self, velocities: &[Quad], allowed_speed: f32) -> bool {
        self.islands.iter_mut().for_each(|island| (island.slope, island.curvature) = (0.0, 0.0));
        for (body, (velocity, change)) in self.bodies.iter().zip(velocities.iter().zip(&self.changes)) {
            let impulse = body.mass * (change[0] * change[0] + change[1] * change[1]).sqrt();
            self.islands[body.island].slope += body.product(velocity, change) - allowed_speed * impulse;
        }
        self.islands.iter().any(Island::rebounds)
    }
}

impl Body {
    /// `a·M·b`.
    fn product(&self, a: &Quad, b: &Quad) -> f32 {
        self.mass * (a[0] * b[0] + a[1] * b[1]) + self.inertia * a[2] * b[2]
    }
}

impl Island {
    fn rebounds(&self) -> bool {
        self.slope > 0.0 && !self.is_driven
    }

    fn share(&self) -> f32 {
        if self.rebounds() && self.curvature > 0.0 {
            max(1.0 - self.slope / self.curvature, 0.0)
        } else {
            1.0
        }
    }
}
