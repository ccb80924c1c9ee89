//! Remeshing after a cut, by Delaunay edge flips (Lawson, 1977) and collapses of short edges. Without it each
//! cut would leave thinner triangles for the next to cross.

use glam::Vec2;

use super::editable_mesh::Vertex;
use super::editor::MeshEditor;
use crate::geometry::area_of;

/// A new node that is nearer to another than this share of the spacing is merged into it.
const LEAST_EDGE: f32 = 0.35;
/// Unless that would move a boundary by more than this share.
const MOST_DENT: f32 = 0.01;
const ROUNDS: usize = 4;

impl MeshEditor {
    /// The slits must be open. Only the nodes that the cut made are touched, and the edges around them.
    pub(super) fn remesh(&mut self, spacing: f32) {
        let new: Vec<u32> = (0..)
            .zip(&self.editable.vertices)
            .filter(|(_, vertex)| vertex.body.is_none())
            .map(|(node, _)| node)
            .collect();
        for _ in 0..ROUNDS {
            for &node in &new {
                for [_, b, c] in self.fan(node).collect::<Vec<_>>() {
                    self.flip_if_better([node, b]);
                    self.flip_if_better([b, c]);
                }
                let mut others = self.fan(node).flat_map(|[_, b, c]| [b, c]);
                let into = others.find(|&other| self.can_merge(node, other, spacing));
                drop(others);
                into.into_iter().for_each(|into| self.merge(node, into));
            }
        }
    }

    /// Whether a triangle is the right way round, both at rest and now, and is more than a line.
    fn is_sound(&self, triangle: [u32; 3]) -> bool {
        let has_area = |[a, b, c]: [Vec2; 3]| {
            area_of([a, b, c]) > 1e-3 * (a.distance_squared(b) + a.distance_squared(c))
        };
        let vertices = triangle.map(|node| self.vertex(node));
        has_area(vertices.map(|vertex| vertex.rest)) && has_area(vertices.map(|vertex| vertex.position))
    }

    /// Swaps an inner edge for the other diagonal, if the angles opposite it add up to over half a turn.
    fn flip_if_better(&mut self, [a, b]: [u32; 2]) {
        let opposite =
            |from, to| self.fan(from).find(|triangle| triangle[1] == to).map(|triangle| triangle[2]);
        let (Some(left), Some(right)) = (opposite(a, b), opposite(b, a)) else { return };
        let cotangent = |corner: u32| {
            let [to_a, to_b] = [a, b].map(|end| self.vertex(end).rest - self.vertex(corner).rest);
            to_a.dot(to_b) / to_a.perp_dot(to_b).abs()
        };
        let is_new_edge = !self.fan(left).any(|triangle| triangle.contains(&right));
        if cotangent(left) + cotangent(right) < -0.01
            && is_new_edge
            && self.is_sound([a, right, left])
            && self.is_sound([b, left, right])
        {
            self.flip([a, b], [left, right]);
        }
    }

    fn can_merge(&self, node: u32, into: u32, spacing: f32) -> bool {
        let (Vertex { rest: from, .. }, Vertex { rest: to, .. }) = (self.vertex(node), self.vertex(into));
        if from.distance(to) >= LEAST_EDGE * spacing
            || self.editable.mesh.strands.iter().any(|strand| strand.ends.contains(&node))
        {
            return false;
        }
        let keeps_outline = match self.boundary_neighbours(node)[..] {
            [] => true,
            [a, b] if a == into || b == into => {
                let behind = self.vertex(a + b - into).rest;
                2.0 * area_of([behind, from, to]).abs() < MOST_DENT * spacing * behind.distance(to)
            }
            _ => false,
        };
        // The triangles that the two share will vanish. No other node may be a neighbour of both, and
        // each corner that is left must have another triangle.
        let shared = || self.fan(node).filter(|triangle| triangle.contains(&into));
        let is_beside = |other: u32| shared().any(|triangle| triangle.contains(&other));
        let is_common = |other: u32| self.fan(into).any(|triangle| triangle.contains(&other));
        let mut neighbours = self.fan(node).flat_map(|[_, b, c]| [b, c]).filter(|&other| other != into);
        keeps_outline
            && neighbours.all(|other| {
                if is_beside(other) {
                    self.is_inner([other, node]) || self.is_inner([other, into])
                } else {
                    !is_common(other)
                }
            })
            && self.fan(node).all(|[_, b, c]| b == into || c == into || self.is_sound([into, b, c]))
    }
}
