//! A soft body apart from any world, as it is laid out, cut or torn.

use glam::{DVec2, Vec2};

use crate::geometry::area_of;
use crate::math::Aabb;
use crate::state::{Mesh, SpringEdge};
use crate::store::{SharedSort, UnionFind};

/// A node of an editable mesh.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vertex {
    pub rest: Vec2,
    pub position: Vec2,
    pub velocity: Vec2,
    pub mass: f32,
    /// The body that it already is.
    pub body: Option<u32>,
    /// Whether a pin or a joint needs it where it is.
    pub is_held: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct EditableMesh {
    pub vertices: Vec<Vertex>,
    pub mesh: Mesh,
}

/// The motion of a rigid body with the same momentum and angular momentum as some nodes.
#[derive(Clone, Copy)]
pub(super) struct RigidMotion {
    pub center: Vec2,
    pub velocity: Vec2,
    pub spin: f32,
    /// Of the nodes as points, about the centre.
    pub inertia: f32,
}

/// The angular momentum and the inertia of some nodes, about their centre of mass.
#[derive(Clone, Copy)]
pub(super) struct AngularMoments {
    pub momentum: f64,
    pub inertia: f64,
}

impl RigidMotion {
    pub(super) fn velocity_at(self, point: Vec2) -> Vec2 {
        self.velocity + (point - self.center).perp() * self.spin
    }
}

impl Vertex {
    /// The material at `share` of the way to `other`.
    pub(super) fn lerp(self, other: Self, share: f32) -> Self {
        let between = |from: Vec2, to: Vec2| from + (to - from) * share;
        let (rest, position) = (between(self.rest, other.rest), between(self.position, other.position));
        Self {
            rest,
            position,
            velocity: between(self.velocity, other.velocity),
            mass: 0.0,
            body: None,
            is_held: false,
        }
    }
}

/// An edge, whichever way it runs.
pub(super) fn undirected([a, b]: [u32; 2]) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

pub(super) fn edges_of([a, b, c]: [u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

impl EditableMesh {
    /// Nodes of equal mass at rest, with nothing between them.
    pub(super) fn new(rests: impl ExactSizeIterator<Item = Vec2>, mass: f32) -> Self {
        let mass = mass / rests.len() as f32;
        let vertex =
            |rest| Vertex { rest, position: rest, velocity: Vec2::ZERO, mass, body: None, is_held: false };
        Self { vertices: rests.map(vertex).collect(), mesh: Mesh::default() }
    }

    pub(super) fn rest_area(&self, triangle: [u32; 3]) -> f32 {
        area_of(triangle.map(|node| self.vertices[node as usize].rest))
    }

    pub(super) fn rest_length(&self, [a, b]: [u32; 2]) -> f32 {
        self.vertices[a as usize].rest.distance(self.vertices[b as usize].rest)
    }

    pub(super) fn whole_rest_area(&self) -> f32 {
        self.mesh.triangles.iter().map(|&triangle| f64::from(self.rest_area(triangle))).sum::<f64>() as f32
    }

    /// The mean length of its springs at rest.
    pub(super) fn spacing(&self) -> f32 {
        let length: f32 =
            self.mesh.spring_edges().map(|spring_edge| self.rest_length(spring_edge.ends)).sum();
        length / self.mesh.spring_edges().count() as f32
    }

    /// Where some of its nodes now are.
    pub(super) fn points<const N: usize>(&self, nodes: [u32; N]) -> [DVec2; N] {
        nodes.map(|node| self.vertices[node as usize].position.as_dvec2())
    }

    pub(super) fn bounds(&self) -> Aabb {
        Aabb::around(self.vertices.iter().map(|vertex| vertex.position))
    }

    /// Shares `mass` among the nodes by the area around each. A strand counts as a strip of `width`.
    pub(super) fn spread_mass(&mut self, mass: f32, width: f32) {
        let mut shares = vec![0.0; self.vertices.len()];
        for &triangle in &self.mesh.triangles {
            let share = f64::from(self.rest_area(triangle)) / 3.0;
            triangle.iter().for_each(|&node| shares[node as usize] += share);
        }
        for strand in &self.mesh.strands {
            let share = f64::from(self.rest_length(strand.ends) * width) / 2.0;
            strand.ends.iter().for_each(|&node| shares[node as usize] += share);
        }
        let density = f64::from(mass) / shares.iter().sum::<f64>();
        self.vertices
            .iter_mut()
            .zip(shares)
            .for_each(|(vertex, share)| vertex.mass = (share * density) as f32);
    }

    /// Puts a spring on each edge of the triangles. One that is as stiff as the area beside it, over its
    /// length squared, gives the same `modulus` to a coarse mesh and a fine one.
    pub(super) fn add_triangle_edges(&mut self, modulus: f32) {
        let beside = |&triangle| edges_of(triangle).map(|edge| (undirected(edge), self.rest_area(triangle)));
        let mut edges: Vec<_> = self.mesh.triangles.iter().flat_map(beside).collect();
        edges.shared_sort_by_key(|&(ends, _)| ends);
        let spring_edge = |alike: &[([u32; 2], f32)]| {
            let (ends, area) = (alike[0].0, alike.iter().map(|&(_, area)| area).sum::<f32>());
            let length = self.rest_length(ends);
            SpringEdge::new(ends, modulus * (area / (length * length)))
        };
        self.mesh.triangle_edges = edges.chunk_by(|a, b| a.0 == b.0).map(spring_edge).collect();
    }

    /// Forgets the nodes that no triangle or spring has.
    pub(super) fn drop_loose_vertices(&mut self) {
        let mut places = vec![None; self.vertices.len()];
        self.mesh.corners_mut().for_each(|node| places[*node as usize] = Some(0));
        let mut is_kept = places.iter().map(Option::is_some);
        self.vertices.retain(|_| is_kept.next() == Some(true));
        places.iter_mut().flatten().zip(0..).for_each(|(place, next)| *place = next);
        self.mesh.corners_mut().for_each(|node| *node = places[*node as usize].unwrap_or(0));
    }

    /// The mean of something over the nodes, by mass.
    pub(super) fn mean(&self, of: impl Fn(&Vertex) -> Vec2) -> DVec2 {
        let sum: DVec2 =
            self.vertices.iter().map(|vertex| of(vertex).as_dvec2() * f64::from(vertex.mass)).sum();
        sum / self.mass()
    }

    pub(super) fn mass(&self) -> f64 {
        self.vertices.iter().map(|vertex| f64::from(vertex.mass)).sum()
    }

    pub(super) fn angular_moments(&self) -> AngularMoments {
        let center = self.mean(|vertex| vertex.position);
        let of = |vertex: &Vertex| {
            let arm = vertex.position.as_dvec2() - center;
            DVec2::new(arm.perp_dot(vertex.velocity.as_dvec2()), arm.length_squared())
                * f64::from(vertex.mass)
        };
        let DVec2 { x: momentum, y: inertia } = self.vertices.iter().map(of).sum();
        AngularMoments { momentum, inertia }
    }

    pub(super) fn rigid_motion(&self) -> RigidMotion {
        let angular = self.angular_moments();
        RigidMotion {
            center: self.mean(|vertex| vertex.position).as_vec2(),
            velocity: self.mean(|vertex| vertex.velocity).as_vec2(),
            spin: if angular.inertia > 0.0 { (angular.momentum / angular.inertia) as f32 } else { 0.0 },
            inertia: angular.inertia as f32,
        }
    }

    /// The nodes that springs hold together.
    pub(super) fn components(&self) -> UnionFind {
        let mut sets = UnionFind::singles(self.vertices.len());
        self.mesh
            .spring_edges()
            .for_each(|spring_edge| _ = sets.unite(spring_edge.ends[0], spring_edge.ends[1]));
        sets
    }

    /// Its components, in the order of their first nodes.
    pub(super) fn into_pieces(self) -> Vec<Self> {
        let sets = self.components();
        let (mut pieces, mut piece_of_root) = (Vec::<Self>::new(), vec![None; self.vertices.len()]);
        let locate = |(node, vertex)| {
            let piece = *piece_of_root[sets.root(node) as usize].get_or_insert(pieces.len());
            pieces.resize_with(pieces.len().max(piece + 1), Self::default);
            pieces[piece].vertices.push(vertex);
            (piece, pieces[piece].vertices.len() as u32 - 1)
        };
        let locations: Vec<(usize, u32)> = (0..).zip(self.vertices).map(locate).collect();
        let (piece, place) = (|node: u32| locations[node as usize].0, |node: u32| locations[node as usize].1);
        let moved = |spring_edge: SpringEdge| SpringEdge { ends: spring_edge.ends.map(place), ..spring_edge };
        let Mesh { triangles, triangle_edges, strands } = self.mesh;
        triangles
            .into_iter()
            .for_each(|triangle| pieces[piece(triangle[0])].mesh.triangles.push(triangle.map(place)));
        triangle_edges
            .into_iter()
            .for_each(|edge| pieces[piece(edge.ends[0])].mesh.triangle_edges.push(moved(edge)));
        strands.into_iter().for_each(|strand| pieces[piece(strand.ends[0])].mesh.strands.push(moved(strand)));
        pieces
    }

    /// Moves the whole, and adds to its motion.
    pub(super) fn launch(&mut self, offset: Vec2, velocity: Vec2, spin: f32) {
        let center = self.mean(|vertex| vertex.position).as_vec2();
        for vertex in &mut self.vertices {
            vertex.velocity += velocity + (vertex.position - center).perp() * spin;
            vertex.position += offset;
        }
    }
}
