//! Moment matching: gives a mesh whose mass has been spread anew the centre, inertia and momentum that it
//! had.
//!
//! Mass is lumped at the nodes, so a finer mesh has less inertia. With the same angular momentum it would
//! have more energy.

use glam::{DMat2, DVec2, Vec2};

use super::editable_mesh::{EditableMesh, Vertex};
use crate::store::{SharedSort, UnionFind};

/// The most by which a node's mass may change in a round, as a share of it, to match the centre and to match
/// the inertia.
const MOST_TILT: f64 = 0.5;
const MOST_RADIAL_TILT: f64 = 0.75;
const MOST_ROUNDS: usize = 32;
/// Mass moves from piece to piece only if the kinetic energy would otherwise grow by this share.
const MOST_GAIN: f64 = 0.005;
/// A node then keeps at least this share of its mass, since its skin must still hold things out.
const LEAST_MASS: f32 = 0.05;

/// Some nodes, as point masses about their centre.
struct PointMasses {
    center: DVec2,
    /// The mean of `arm · armᵀ`.
    covariance: DMat2,
    mass: f64,
}

impl PointMasses {
    fn of<'a>(vertices: impl Iterator<Item = &'a Vertex> + Clone) -> Self {
        let points = vertices.map(|vertex| (vertex.position.as_dvec2(), f64::from(vertex.mass)));
        let mass: f64 = points.clone().map(|(_, mass)| mass).sum();
        let center = points.clone().map(|(point, own)| point * (own / mass)).sum();
        let outer = |arm: DVec2| DMat2::from_cols(arm * arm.x, arm * arm.y);
        Self {
            center,
            covariance: points.map(|(point, own)| outer(point - center) * (own / mass)).sum(),
            mass,
        }
    }

    fn arm(&self, vertex: &Vertex) -> DVec2 {
        vertex.position.as_dvec2() - self.center
    }

    fn mean_square(&self) -> f64 {
        self.covariance.x_axis.x + self.covariance.y_axis.y
    }

    /// The gradient of the linear change of density that moves the centre by `shift`.
    fn tilt_for(&self, shift: DVec2) -> DVec2 {
        // A straight rope has no spread across itself.
        (self.covariance + DMat2::IDENTITY * (1e-6 * self.mean_square())).inverse() * shift
    }
}

impl EditableMesh {
    pub(super) fn match_moments(&mut self, before: &Self) {
        self.lend_mass();
        self.match_center(before);
        let inertia = before.angular_moments().inertia;
        if self.angular_moments().inertia < inertia {
            self.match_inertia(inertia, &self.components());
        }
        if self.would_gain_energy(before) {
            self.match_inertia_across_pieces(before);
        }
        self.match_momentum(before);
        self.limit_energy(before);
    }

    /// A cut can leave a node with next to no mass, and its skin could then hold nothing out. Such a
    /// node borrows from its neighbours.
    fn lend_mass(&mut self) {
        const LEAST_SHARE: f32 = 0.1;
        const ROUNDS: usize = 2;
        for [a, b] in std::iter::repeat_n(self.mesh.spring_edges(), ROUNDS)
            .flatten()
            .map(|spring_edge| spring_edge.ends.map(|end| end as usize))
        {
            let (light, heavy) = if self.vertices[a].mass < self.vertices[b].mass { (a, b) } else { (b, a) };
            let loan =
                LEAST_SHARE * (self.vertices[a].mass + self.vertices[b].mass) - self.vertices[light].mass;
            if loan > 0.0 {
                self.vertices[light].mass += loan;
                self.vertices[heavy].mass -= loan;
            }
        }
    }

    fn match_center(&mut self, before: &Self) {
        let center = before.mean(|vertex| vertex.position);
        for _ in 0..MOST_ROUNDS {
            let whole = PointMasses::of(self.vertices.iter());
            let tilt = whole.tilt_for(center - whole.center);
            let excess = self
                .vertices
                .iter()
                .map(|vertex| tilt.dot(whole.arm(vertex)).abs() / MOST_TILT)
                .fold(1.0, f64::max);
            if !tilt.is_finite() {
                return;
            }
            self.vertices
                .iter_mut()
                .for_each(|vertex| vertex.mass *= (1.0 + tilt.dot(whole.arm(vertex)) / excess) as f32);
            if excess == 1.0 {
                return;
            }
        }
    }

    /// Whether it has too little inertia to take the angular momentum that there was.
    fn would_gain_energy(&self, before: &Self) -> bool {
        let (old, inertia) = (before.angular_moments(), self.angular_moments().inertia);
        0.5 * old.momentum * old.momentum * (old.inertia - inertia)
            > MOST_GAIN * before.kinetic_energy() * old.inertia * inertia
    }

    /// A ring has its mass on its boundary, and small pieces of a solid disc cannot hold its inertia.
    fn match_inertia_across_pieces(&mut self, before: &Self) {
        let kept: Vec<_> = self.vertices.iter().map(|vertex| LEAST_MASS * vertex.mass).collect();
        let (mut whole, lost) = (
            UnionFind::singles(kept.len()),
            before.angular_moments().inertia - self.angular_moments().inertia,
        );
        (1..kept.len() as u32).for_each(|node| _ = whole.unite(0, node));
        self.vertices.iter_mut().zip(&kept).for_each(|(vertex, kept)| vertex.mass -= kept);
        let inertia = self.angular_moments().inertia + lost;
        for _ in 0..MOST_ROUNDS {
            if self.angular_moments().inertia < (1.0 - MOST_GAIN) * inertia {
                self.match_inertia(inertia, &whole);
            }
        }
        self.vertices.iter_mut().zip(&kept).for_each(|(vertex, kept)| vertex.mass += kept);
    }

    fn kinetic_energy(&self) -> f64 {
        self.vertices
            .iter()
            .map(|vertex| 0.5 * f64::from(vertex.mass) * vertex.velocity.as_dvec2().length_squared())
            .sum()
    }

    /// Mass may have gone to the faster nodes. What that added is taken from the wobble, which has no
    /// momentum, and as a last resort from the spin.
    fn limit_energy(&mut self, before: &Self) {
        let (energy, motion) = (before.kinetic_energy(), self.rigid_motion());
        let wobble = |vertex: &Vertex| vertex.velocity - motion.velocity_at(vertex.position);
        let of_wobble: f64 = self
            .vertices
            .iter()
            .map(|vertex| 0.5 * f64::from(vertex.mass * wobble(vertex).length_squared()))
            .sum();
        let of_spin = 0.5 * f64::from(motion.inertia * motion.spin * motion.spin);
        // The share of a motion that holds this much of its energy.
        let share = |excess: f64, own: f64| {
            if excess > 0.0 { 1.0 - (1.0 - excess / own).max(0.0).sqrt() as f32 } else { 0.0 }
        };
        let gain = self.kinetic_energy() - energy;
        let shares = [share(gain, of_wobble), share(gain - of_wobble - 2.0 * MOST_GAIN * energy, of_spin)];
        self.vertices.iter_mut().for_each(|vertex| vertex.velocity -= wobble(vertex) * shares[0]);
        self.launch(Vec2::ZERO, Vec2::ZERO, -motion.spin * shares[1]);
    }

    /// Moves mass outwards or inwards within each of the `sets`, as far as need be and can be. Each keeps its
    /// mass and its centre.
    pub(super) fn match_inertia(&mut self, inertia: f64, sets: &UnionFind) {
        let lost = inertia - self.angular_moments().inertia;
        let mut nodes = Vec::from_iter(0..self.vertices.len());
        nodes.shared_sort_by_key(|&node| sets.root(node as u32));
        let (mut tilts, mut most_gain) = (vec![0.0; nodes.len()], 0.0);
        for piece in nodes.chunk_by(|&a, &b| sets.root(a as u32) == sets.root(b as u32)) {
            let vertices = piece.iter().map(|&node| &self.vertices[node]);
            let own = PointMasses::of(vertices.clone());
            let square = |vertex: &Vertex| own.arm(vertex).length_squared();
            let skew = vertices
                .clone()
                .map(|vertex| own.arm(vertex) * square(vertex) * f64::from(vertex.mass) / own.mass);
            // The square of the arm, less its best fit by a constant and a linear term.
            let linear = own.tilt_for(skew.sum());
            let residual = |vertex: &Vertex| {
                lost.signum() * (square(vertex) - own.mean_square() - linear.dot(own.arm(vertex)))
            };
            let scale = vertices.map(|vertex| -residual(vertex)).fold(0.25 * own.mean_square(), f64::max);
            for (&node, vertex) in
                piece.iter().map(|node| (node, &self.vertices[*node])).filter(|_| scale > 0.0)
            {
                tilts[node] = residual(vertex) / scale;
                most_gain += f64::from(vertex.mass) * tilts[node] * square(vertex);
            }
        }
        if lost * most_gain > 0.0 {
            let share = (lost / most_gain).min(MOST_RADIAL_TILT);
            self.vertices
                .iter_mut()
                .zip(tilts)
                .for_each(|(vertex, tilt)| vertex.mass *= (1.0 + share * tilt) as f32);
        }
    }

    /// Makes up the little momentum that moving mass from node to node has cost.
    fn match_momentum(&mut self, before: &Self) {
        let (velocity, angular) = (
            before.mean(|vertex| vertex.velocity) - self.mean(|vertex| vertex.velocity),
            self.angular_moments(),
        );
        let spin = if angular.inertia > 0.0 {
            (before.angular_moments().momentum - angular.momentum) / angular.inertia
        } else {
            0.0
        };
        self.launch(Vec2::ZERO, velocity.as_vec2(), spin as f32);
    }
}
