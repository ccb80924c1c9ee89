//! Keeps a cut from leaving slivers: one that is nearly all skin would lodge in its neighbours.
//!
//! Before the slits open, each sliver is joined to the piece with which it shares the most border.

use std::collections::BTreeMap;

use super::editable_mesh::{EditableMesh, edges_of};
use super::editor::MeshEditor;
use crate::math::{Aabb, max, min};
use crate::state::SoftMaterial;
use crate::store::{SharedSort, UnionFind};
use crate::tolerances::Tolerances;

/// Remeshing moves a piece's boundary a little, so one that is barely deep enough is joined too.
const MARGIN: f32 = 1.1;

/// How much of the plane some triangles take up at rest.
#[derive(Clone, Copy)]
struct Extent {
    area: f32,
    bounds: Aabb,
}

impl Extent {
    const EMPTY: Self = Self { area: 0.0, bounds: Aabb::EMPTY };

    fn of(editable: &EditableMesh, triangle: [u32; 3]) -> Self {
        let corners = triangle.into_iter().map(|node| editable.vertices[node as usize].rest);
        Self { area: editable.rest_area(triangle), bounds: Aabb::around(corners) }
    }

    fn union(self, other: Self) -> Self {
        Self { area: self.area + other.area, bounds: self.bounds.union(other.bounds) }
    }

    /// Its area over its length.
    fn depth(self) -> f32 {
        self.area / self.bounds.size().length()
    }
}

impl EditableMesh {
    pub(super) fn depth(&self) -> f32 {
        let extents = self.mesh.triangles.iter().map(|&triangle| Extent::of(self, triangle));
        extents.fold(Extent::EMPTY, Extent::union).depth()
    }

    /// A piece of this editable mesh that is shallower than this is a sliver.
    pub(super) fn least_depth(&self, material: &SoftMaterial, tolerances: &Tolerances) -> f32 {
        max(min(0.25 * material.radius, 0.2 * self.depth()), tolerances.sliver as f32)
    }

    pub(super) fn is_sliver(&self, least_depth: f32) -> bool {
        self.mesh.strands.is_empty() && self.depth() < least_depth
    }
}

impl MeshEditor {
    /// Each inner edge once, with the triangles on its two sides.
    pub(super) fn inner_edges(&self) -> Vec<([u32; 2], [u32; 2])> {
        let triangles = (0..).zip(&self.editable.mesh.triangles);
        let edges = triangles.flat_map(|(index, &triangle)| edges_of(triangle).map(|edge| (edge, index)));
        let across =
            |([a, b], index): ([u32; 2], u32)| Some(([a, b], [index, self.triangle_left_of([b, a])?]));
        edges.filter(|&([a, b], _)| a < b).filter_map(across).collect()
    }

    /// Takes back the slits that would part off a sliver. Returns whether there were any.
    pub(super) fn rejoin_slivers(&mut self, least_depth: f32) -> bool {
        let (slits, seams): (Vec<_>, Vec<_>) =
            self.inner_edges().into_iter().partition(|&(edge, _)| self.is_slit(edge));
        let count = self.editable.mesh.triangles.len();
        let mut pieces = UnionFind::singles(count);
        seams.into_iter().for_each(|(_, [left, right])| _ = pieces.unite(left, right));
        let mut extents = vec![Extent::EMPTY; count];
        for (index, &triangle) in (0..).zip(&self.editable.mesh.triangles) {
            let extent = &mut extents[pieces.root(index) as usize];
            *extent = extent.union(Extent::of(&self.editable, triangle));
        }
        let roots = |pieces: &UnionFind, sides: [u32; 2]| sides.map(|side| pieces.root(side));
        let borders: Vec<_> = slits
            .into_iter()
            .map(|(edge, sides)| (edge, roots(&pieces, sides)))
            .filter(|(_, [left, right])| left != right)
            .collect();

        // Two slivers may make a third, so it goes on until none has a neighbour.
        loop {
            let is_sliver =
                |extents: &[Extent], root: u32| extents[root as usize].depth() < MARGIN * least_depth;
            let mut lengths = BTreeMap::new();
            for &(edge, sides) in &borders {
                let [a, b] = roots(&pieces, sides);
                if a != b && (is_sliver(&extents, a) || is_sliver(&extents, b)) {
                    *lengths.entry([a.min(b), a.max(b)]).or_insert(0.0) += self.editable.rest_length(edge);
                }
            }
            if lengths.is_empty() {
                break;
            }
            let mut longest_first = Vec::from_iter(lengths);
            longest_first.shared_sort_by(|a: &(_, f32), b| b.1.total_cmp(&a.1));
            for (sides, _) in longest_first {
                let [a, b] = roots(&pieces, sides);
                if a != b && (is_sliver(&extents, a) || is_sliver(&extents, b)) {
                    extents[pieces.unite(a, b) as usize] = extents[a as usize].union(extents[b as usize]);
                }
            }
        }
        let closed =
            borders.into_iter().filter(|&(_, [left, right])| pieces.root(left) == pieces.root(right));
        closed.map(|(edge, _)| self.unslit(edge)).count() > 0
    }
}
