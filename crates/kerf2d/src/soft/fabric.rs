//! A soft body apart from any world, as it is laid out, cut or torn.

use glam::{DVec2, Vec2};

use crate::dynamics::{Fibre, Mesh};

/// A node of a fabric.
#[derive(Clone, Copy, Debug)]
pub(super) struct Knot {
    pub rest: Vec2,
    pub position: Vec2,
    pub velocity: Vec2,
    pub mass: f32,
    /// The body that it already is.
    pub body: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Fabric {
    pub knots: Vec<Knot>,
    pub mesh: Mesh,
}

/// Positive if the corners run counter-clockwise.
pub(crate) fn area_of([a, b, c]: [Vec2; 3]) -> f32 {
    0.5 * (b - a).perp_dot(c - a)
}

/// An edge, whichever way it runs.
pub(super) fn undirected([a, b]: [u32; 2]) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

pub(super) fn edges_of([a, b, c]: [u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

impl Fabric {
    /// Nodes of equal mass at rest, with nothing between them.
    pub(super) fn new(rests: impl ExactSizeIterator<Item = Vec2>, mass: f32) -> Self {
        let mass = mass / rests.len() as f32;
        let knot = |rest| Knot { rest, position: rest, velocity: Vec2::ZERO, mass, body: None };
        Self { knots: rests.map(knot).collect(), mesh: Mesh::default() }
    }

    pub(super) fn rest_area(&self, triangle: [u32; 3]) -> f32 {
        area_of(triangle.map(|node| self.knots[node as usize].rest))
    }

    pub(super) fn rest_length(&self, [a, b]: [u32; 2]) -> f32 {
        self.knots[a as usize].rest.distance(self.knots[b as usize].rest)
    }

    /// Shares `mass` among the nodes by the area around each. A strand counts as a strip of `width`.
    pub(super) fn spread_mass(&mut self, mass: f32, width: f32) {
        let mut shares = vec![0.0; self.knots.len()];
        for &triangle in &self.mesh.triangles {
            let share = f64::from(self.rest_area(triangle)) / 3.0;
            triangle.iter().for_each(|&node| shares[node as usize] += share);
        }
        for strand in &self.mesh.strands {
            let share = f64::from(self.rest_length(strand.ends) * width) / 2.0;
            strand.ends.iter().for_each(|&node| shares[node as usize] += share);
        }
        let density = f64::from(mass) / shares.iter().sum::<f64>();
        self.knots.iter_mut().zip(shares).for_each(|(knot, share)| knot.mass = (share * density) as f32);
    }

    /// Puts a spring on each edge of the triangles. One that is as stiff as the area beside it, over its
    /// length squared, gives the same `modulus` to a coarse mesh and a fine one.
    pub(super) fn brace(&mut self, modulus: f32) {
        let beside = |&triangle| edges_of(triangle).map(|edge| (undirected(edge), self.rest_area(triangle)));
        let mut edges: Vec<_> = self.mesh.triangles.iter().flat_map(beside).collect();
        edges.sort_by_key(|&(ends, _)| ends);
        let brace = |alike: &[([u32; 2], f32)]| {
            let (ends, area) = (alike[0].0, alike.iter().map(|&(_, area)| area).sum::<f32>());
            let length = self.rest_length(ends);
            Fibre { ends, stiffness: modulus * (area / (length * length)) }
        };
        self.mesh.braces = edges.chunk_by(|a, b| a.0 == b.0).map(brace).collect();
    }

    /// Forgets the nodes that no triangle or spring has.
    pub(super) fn drop_loose_knots(&mut self) {
        let mut places = vec![None; self.knots.len()];
        self.mesh.corners_mut().for_each(|node| places[*node as usize] = Some(0));
        let mut is_kept = places.iter().map(Option::is_some);
        self.knots.retain(|_| is_kept.next() == Some(true));
        places.iter_mut().flatten().zip(0..).for_each(|(place, next)| *place = next);
        self.mesh.corners_mut().for_each(|node| *node = places[*node as usize].unwrap_or(0));
    }

    /// The mean of something over the nodes, by mass.
    fn mean(&self, of: impl Fn(&Knot) -> Vec2) -> DVec2 {
        let sum: DVec2 = self.knots.iter().map(|knot| of(knot).as_dvec2() * f64::from(knot.mass)).sum();
        sum / self.knots.iter().map(|knot| f64::from(knot.mass)).sum::<f64>()
    }

    /// Moves the whole, and adds to its motion.
    pub(super) fn launch(&mut self, offset: Vec2, velocity: Vec2, spin: f32) {
        let center = self.mean(|knot| knot.position).as_vec2();
        for knot in &mut self.knots {
            knot.velocity += velocity + (knot.position - center).perp() * spin;
            knot.position += offset;
        }
    }
}
