//! Local edits to a triangle mesh: split, flip, collapse and slit. A *slit* is an inner edge that is marked
//! to open, which it does by duplicating its nodes.

use std::collections::BTreeSet;

use glam::Vec2;
use smallvec::SmallVec;

use super::editable_mesh::{EditableMesh, Vertex, edges_of, undirected};
use crate::geometry::area_of;
use crate::state::{SoftMaterial, SpringEdge};
use crate::store::UnionFind;

/// A node is not moved so far that a triangle keeps less than this share of its area.
const LEAST_AREA_KEPT: f32 = 0.3;

#[derive(Clone)]
pub(super) struct MeshEditor {
    pub editable: EditableMesh,
    /// The triangles around each node.
    fans: Vec<SmallVec<[u32; 8]>>,
    /// The inner edges that are to open.
    slits: BTreeSet<[u32; 2]>,
    has_cut_strand: bool,
}

impl MeshEditor {
    pub(super) fn new(editable: EditableMesh) -> Self {
        let mut fans = vec![SmallVec::new(); editable.vertices.len()];
        for (index, triangle) in (0..).zip(&editable.mesh.triangles) {
            triangle.iter().for_each(|&node| fans[node as usize].push(index));
        }
        Self { editable, fans, slits: BTreeSet::new(), has_cut_strand: false }
    }

    pub(super) fn has_cut(&self) -> bool {
        self.has_cut_strand || !self.slits.is_empty()
    }

    pub(super) fn vertex(&self, node: u32) -> Vertex {
        self.editable.vertices[node as usize]
    }

    /// The triangles around a node, each turned to begin with it.
    pub(super) fn fan(&self, node: u32) -> impl Iterator<Item = [u32; 3]> + Clone + '_ {
        self.fans[node as usize].iter().map(move |&index| {
            match self.editable.mesh.triangles[index as usize] {
                [a, b, c] if b == node => [b, c, a],
                [a, b, c] if c == node => [c, a, b],
                triangle => triangle,
            }
        })
    }

    /// Whether there is a triangle on either side of the edge.
    pub(super) fn is_inner(&self, [a, b]: [u32; 2]) -> bool {
        self.fan(a).filter(|triangle| triangle.contains(&b)).count() == 2
    }

    /// The nodes next to this one along a boundary. An inner node has none.
    pub(super) fn boundary_neighbours(&self, node: u32) -> SmallVec<[u32; 2]> {
        self.fan(node).flat_map(|[_, b, c]| [b, c]).filter(|&other| !self.is_inner([node, other])).collect()
    }

    /// Marks an edge to open, unless it is on the boundary. Returns whether it was newly marked.
    pub(super) fn slit(&mut self, edge: [u32; 2]) -> bool {
        self.is_inner(edge) && self.slits.insert(undirected(edge))
    }

    pub(super) fn unslit(&mut self, edge: [u32; 2]) {
        self.slits.remove(&undirected(edge));
    }

    pub(super) fn is_slit(&self, edge: [u32; 2]) -> bool {
        self.slits.contains(&undirected(edge))
    }

    pub(super) fn triangle_left_of(&self, [a, b]: [u32; 2]) -> Option<u32> {
        self.fan(a).position(|[_, next, _]| next == b).map(|place| self.fans[a as usize][place])
    }

    /// Moves a node through the material to `place`, unless that would spoil a triangle.
    pub(super) fn slide(&mut self, node: u32, place: Vertex) -> bool {
        let old = self.vertex(node);
        let keeps_area = |[_, b, c]: [u32; 3], of: fn(Vertex) -> Vec2| {
            let area = |first| area_of([first, self.vertex(b), self.vertex(c)].map(of));
            area(place) > LEAST_AREA_KEPT * area(old)
        };
        let is_fixed = old.is_held
            || self.editable.mesh.strands.iter().any(|strand| strand.ends.contains(&node))
            || self.fan(node).flatten().any(|other| self.slits.contains(&undirected([node, other])));
        let can_slide =
            !is_fixed && self.fan(node).all(|t| keeps_area(t, |v| v.rest) && keeps_area(t, |v| v.position));
        if can_slide {
            self.editable.vertices[node as usize] = Vertex { body: old.body, ..place };
        }
        can_slide
    }

    fn add_vertex(&mut self, vertex: Vertex) -> u32 {
        self.editable.vertices.push(Vertex { body: None, is_held: false, ..vertex });
        self.fans.push(SmallVec::new());
        self.fans.len() as u32 - 1
    }

    /// Adds a copy of a triangle, with `new` in place of `old`.
    fn add_copy(&mut self, index: u32, old: u32, new: u32) {
        let triangles = &mut self.editable.mesh.triangles;
        let copy = triangles[index as usize].map(|node| if node == old { new } else { node });
        copy.iter().for_each(|&node| self.fans[node as usize].push(triangles.len() as u32));
        triangles.push(copy);
    }

    fn replace_corner(&mut self, index: u32, old: u32, new: u32) {
        let triangle = &mut self.editable.mesh.triangles[index as usize];
        *triangle = triangle.map(|node| if node == old { new } else { node });
        self.fans[old as usize].retain(|other| *other != index);
        self.fans[new as usize].push(index);
    }

    /// Adds a node at `share` of the way along an edge.
    pub(super) fn split_edge(&mut self, [a, b]: [u32; 2], share: f32) -> u32 {
        let new = self.add_vertex(self.vertex(a).lerp(self.vertex(b), share));
        for index in self.fans[a as usize].clone() {
            if self.editable.mesh.triangles[index as usize].contains(&b) {
                self.add_copy(index, a, new);
                self.replace_corner(index, b, new);
            }
        }
        if self.slits.remove(&undirected([a, b])) {
            self.slits.extend([[a, new], [b, new]]);
        }
        new
    }

    /// Adds a node within a triangle.
    pub(super) fn split_triangle(&mut self, index: u32, vertex: Vertex) {
        let (new, [a, b, c]) = (self.add_vertex(vertex), self.editable.mesh.triangles[index as usize]);
        self.add_copy(index, a, new);
        self.add_copy(index, b, new);
        self.replace_corner(index, c, new);
    }

    /// Replaces the edge from `a` to `b` by one between the corners on its left and its right.
    pub(super) fn flip(&mut self, [a, b]: [u32; 2], [left, right]: [u32; 2]) {
        for index in self.fans[a as usize].clone() {
            match self.editable.mesh.triangles[index as usize] {
                triangle if !triangle.contains(&b) => {}
                triangle if triangle.contains(&left) => self.replace_corner(index, b, right),
                _ => self.replace_corner(index, a, left),
            }
        }
    }

    /// An edge collapse: gives a node's triangles to its neighbour. Those that they shared are left flat, and
    /// in no fan.
    pub(super) fn merge(&mut self, node: u32, into: u32) {
        for index in self.fans[node as usize].clone() {
            let triangle = self.editable.mesh.triangles[index as usize];
            self.replace_corner(index, node, into);
            for corner in triangle.into_iter().filter(|_| triangle.contains(&into)) {
                self.fans[corner as usize].retain(|other| *other != index);
            }
        }
    }

    /// Parts a strand at `share` of its length.
    pub(super) fn cut_strand(&mut self, index: usize, share: f32) {
        let strand @ SpringEdge { ends: [a, b], stiffness, .. } = self.editable.mesh.strands[index];
        let vertex = self.vertex(a).lerp(self.vertex(b), share);
        let (first, second) = (self.add_vertex(vertex), self.add_vertex(vertex));
        self.editable.mesh.strands[index] =
            SpringEdge { ends: [a, first], stiffness: stiffness / share, ..strand };
        self.editable.mesh.strands.push(SpringEdge {
            ends: [second, b],
            stiffness: stiffness / (1.0 - share),
            ..strand
        });
        self.has_cut_strand = true;
    }

    /// Gives one end of a strand a node of its own, unless it has one. Returns whether it did.
    pub(super) fn detach_strand(&mut self, index: usize, end: usize) -> bool {
        let (strands, node) = (&self.editable.mesh.strands, self.editable.mesh.strands[index].ends[end]);
        let is_shared = strands.iter().filter(|strand| strand.ends.contains(&node)).count()
            + self.fans[node as usize].len()
            > 1;
        if is_shared {
            self.editable.mesh.strands[index].ends[end] = self.add_vertex(self.vertex(node));
            self.has_cut_strand = true;
        }
        is_shared
    }

    /// The triangles around a node, in the groups that slits divide them into.
    fn sectors(&self, node: u32) -> Vec<SmallVec<[u32; 8]>> {
        let (indices, mut sets) =
            (&self.fans[node as usize], UnionFind::singles(self.fans[node as usize].len()));
        for (first, [_, _, shared]) in (0..).zip(self.fan(node)) {
            let next = self.fan(node).position(|[_, b, _]| b == shared);
            if let Some(next) = next.filter(|_| !self.slits.contains(&undirected([node, shared]))) {
                sets.unite(first, next as u32);
            }
        }
        let mut sectors: Vec<SmallVec<_>> = vec![SmallVec::new(); indices.len()];
        (0..).zip(indices).for_each(|(place, &index)| sectors[sets.root(place) as usize].push(index));
        sectors.retain(|sector| !sector.is_empty());
        sectors
    }

    pub(super) fn open_slits(&mut self) {
        let nodes: BTreeSet<u32> = self.slits.iter().flatten().copied().collect();
        let sectors: Vec<_> = nodes.into_iter().map(|node| (node, self.sectors(node))).collect();
        for (node, sectors) in sectors {
            for sector in &sectors[1..] {
                let copy = self.add_vertex(self.vertex(node));
                sector.iter().for_each(|&index| self.replace_corner(index, node, copy));
            }
        }
    }

    /// What holds together now that the slits are open. Mass and momentum are as in `before`.
    pub(super) fn finish(self, before: &EditableMesh, material: &SoftMaterial) -> Vec<EditableMesh> {
        let mut editable = self.editable;
        // Merging leaves triangles with no area, and so can rounding.
        editable.mesh.triangles =
            editable.mesh.triangles.iter().copied().filter(|&t| editable.rest_area(t) > 0.0).collect();
        editable.mesh.triangle_edges.clear();
        editable.drop_loose_vertices();
        editable.spread_mass(before.mass() as f32, 2.0 * material.radius);
        editable.add_triangle_edges(material.modulus);
        editable.inherit_plastic_stretch(before);
        editable.match_moments(before);
        editable.into_pieces()
    }

    /// Each edge of the triangles that `is_wanted`, once.
    pub(super) fn edges_where(&self, is_wanted: impl Fn([u32; 2]) -> bool) -> Vec<[u32; 2]> {
        let edges = self.editable.mesh.triangles.iter().flat_map(|&triangle| edges_of(triangle));
        let mut edges: Vec<_> = edges.filter(|&edge| is_wanted(edge)).map(undirected).collect();
        edges.sort_unstable();
        edges.dedup();
        edges
    }
}
