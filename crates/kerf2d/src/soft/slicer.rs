//! Makes the edges of a mesh conform to a blade, and slits them.
//!
//! Where the blade passes close to a node, the node is snapped to it through the material. Elsewhere the
//! edges that it crosses are split.

use glam::{DVec2, Vec2};

use super::editable_mesh::EditableMesh;
use super::editor::MeshEditor;
use crate::geometry::{Segment, Span, area_of};
use crate::math::min;
use crate::state::SoftMaterial;
use crate::store::SharedSort;
use crate::tolerances::Tolerances;

/// A node slides by up to this share of an edge.
const MOST_SLIDE: f32 = 0.3;
/// A node of the boundary slides only if that moves the outline by less than this share of the edge.
const MOST_DENT: f32 = 0.03;

/// Where a line crosses the way from `a` to `b`: the share of that way, and the distance along the
/// line. A point on the line counts as being on its left, so a corner is crossed once or not at all.
pub(super) fn crossing(line: Segment, [a, b]: [DVec2; 2]) -> Option<(f64, f64)> {
    let (first, last) = (line.offset(a), line.offset(b));
    ((first < 0.0) != (last < 0.0)).then(|| {
        let share = first / (first - last);
        (share, line.along(a.lerp(b, share)))
    })
}

#[derive(Clone)]
pub(super) struct MeshSlicer {
    pub editor: MeshEditor,
    /// A node this close to the blade is on it.
    pub width: f64,
    pub faces: Vec<[Vec2; 2]>,
}

impl MeshSlicer {
    pub(super) fn new(editable: &EditableMesh, tolerances: &Tolerances) -> Self {
        let bounds = editable.bounds();
        let rounding = 4.0 * f32::EPSILON * bounds.min.abs().max(bounds.max.abs()).max_element();
        let width = tolerances.kerf + f64::from(rounding);
        Self { editor: MeshEditor::new(editable.clone()), width, faces: Vec::new() }
    }

    fn point(&self, node: u32) -> DVec2 {
        self.editor.vertex(node).position.as_dvec2()
    }

    pub(super) fn follow(&mut self, passage: &[DVec2]) {
        for (index, ends) in passage.windows(2).enumerate() {
            if index + 2 < passage.len() {
                self.put_node_at(ends[1].as_vec2(), ends[0]);
            }
            self.cut_along(Segment::new(ends[0], ends[1]));
        }
    }

    /// Opens the mesh along `borders`, which may end inside it, and wherever `region_of` differs on the two
    /// sides of an edge. So the regions part even where rounding has left a gap in a border.
    pub(super) fn partition<R: PartialEq>(&mut self, borders: &[Segment], region_of: impl Fn(DVec2) -> R) {
        for &border in borders.iter().filter(|border| border.length > 0.0) {
            self.put_node_at(border.start.as_vec2(), border.end());
            self.put_node_at(border.end().as_vec2(), border.start);
            self.cut_along(border);
        }
        let editable = &self.editor.editable;
        let middles = editable
            .mesh
            .triangles
            .iter()
            .map(|&triangle| editable.points(triangle).iter().sum::<DVec2>() / 3.0);
        let regions: Vec<R> = middles.map(region_of).collect();
        for (edge, [left, right]) in self.editor.inner_edges() {
            if regions[left as usize] != regions[right as usize] {
                self.editor.slit(edge);
            }
        }
        self.trim_faces();
    }

    /// Cuts the strands that cross `borders`, and returns the new faces, and the pieces if anything has
    /// parted.
    pub(super) fn open(
        mut self,
        borders: &[Segment],
        before: &EditableMesh,
        material: &SoftMaterial,
    ) -> Option<(Vec<[Vec2; 2]>, Vec<EditableMesh>)> {
        borders.iter().for_each(|&border| self.cut_strands(border, material.radius.into()));
        let Self { mut editor, faces, .. } = self;
        editor.has_cut().then(|| {
            editor.open_slits();
            editor.remesh(before.spacing());
            (faces, editor.finish(before, material))
        })
    }

    /// Makes a node where the blade bends. The node at `last`, the previous bend, is not moved.
    fn put_node_at(&mut self, point: Vec2, last: DVec2) {
        const ON_EDGE: f32 = 1e-3;
        let weights = |triangle: [u32; 3]| {
            let [a, b, c] = triangle.map(|node| self.editor.vertex(node).position);
            let whole = area_of([a, b, c]);
            (whole > 0.0).then(|| {
                [area_of([point, b, c]), area_of([a, point, c]), area_of([a, b, point])]
                    .map(|part| part / whole)
            })
        };
        let least = |weights: &[f32; 3]| weights.iter().copied().fold(f32::MAX, min);
        let triangles = (0..).zip(&self.editor.editable.mesh.triangles);
        let weighed = triangles.filter_map(|(index, &triangle)| Some((index, triangle, weights(triangle)?)));
        let Some((index, triangle, weights)) = weighed.max_by(|a, b| least(&a.2).total_cmp(&least(&b.2)))
        else {
            return;
        };

        let mut corners = [0, 1, 2].map(|corner| (weights[corner], triangle[corner]));
        corners.shared_sort_by(|a, b| b.0.total_cmp(&a.0));
        let [(heaviest, a), (middle, b), (lightest, c)] = corners;
        if lightest < -ON_EDGE || middle < ON_EDGE || self.point(a).distance(point.as_dvec2()) <= self.width {
            return;
        }
        let share = middle / (heaviest + middle);
        let vertex =
            self.editor.vertex(a).lerp(self.editor.vertex(b), share).lerp(self.editor.vertex(c), lightest);
        let is_spare =
            self.editor.boundary_neighbours(a).is_empty() && self.point(a).distance(last) > self.width;
        if is_spare && self.editor.slide(a, vertex) {
            return;
        }
        if lightest < ON_EDGE {
            self.editor.split_edge([a, b], share);
        } else {
            self.editor.split_triangle(index, vertex);
        }
    }

    fn is_on(&self, chord: Segment, node: u32) -> bool {
        chord.distance_squared(self.point(node)) <= 4.0 * self.width * self.width
    }

    /// The share of an edge at which a chord crosses it, clear of both its ends.
    fn share_at(&self, chord: Segment, edge: [u32; 2]) -> Option<f32> {
        let (share, distance) = crossing(chord, edge.map(|node| self.point(node)))?;
        let is_within = (-self.width..=chord.length + self.width).contains(&distance);
        (is_within && !self.is_on(chord, edge[0]) && !self.is_on(chord, edge[1])).then_some(share as f32)
    }

    fn cut_along(&mut self, chord: Segment) {
        let crossed = self.editor.edges_where(|edge| self.share_at(chord, edge).is_some());
        let both_ways = crossed.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        let mut slides: Vec<_> =
            both_ways.filter_map(|edge| Some((self.share_at(chord, edge)?, edge))).collect();
        slides.shared_sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, edge) in slides {
            if let Some(share) = self.share_at(chord, edge).filter(|&share| share < MOST_SLIDE) {
                self.try_slide(edge, share);
            }
        }
        for edge in crossed {
            if let Some(share) = self.share_at(chord, edge) {
                self.editor.split_edge(edge, share);
            }
        }
        let along = self.editor.edges_where(|edge| edge.iter().all(|&node| self.is_on(chord, node)));
        if along.into_iter().filter(|&edge| self.editor.slit(edge)).count() > 0 {
            self.faces.push([chord.start.as_vec2(), chord.end().as_vec2()]);
        }
    }

    /// Slides the first end of an edge along it.
    fn try_slide(&mut self, [node, other]: [u32; 2], share: f32) {
        let (from, to) = (self.editor.vertex(node), self.editor.vertex(other));
        let place = from.lerp(to, share);
        let keeps_outline = match self.editor.boundary_neighbours(node)[..] {
            [] => true,
            [a, b] if a == other || b == other => {
                let behind = self.editor.vertex(a + b - other).rest;
                let dent = 2.0 * area_of([behind, from.rest, place.rest]).abs() / behind.distance(place.rest);
                dent < MOST_DENT * from.rest.distance(to.rest)
                    && (from.rest - behind).dot(to.rest - from.rest) > 0.0
            }
            _ => false,
        };
        if keeps_outline {
            self.editor.slide(node, place);
        }
    }

    /// Takes back the slits that would part off a sliver.
    pub(super) fn rejoin_slivers(&mut self, least_depth: f32) {
        if self.editor.rejoin_slivers(least_depth) {
            self.trim_faces();
        }
    }

    /// Keeps only the stretches of each face that are slit.
    fn trim_faces(&mut self) {
        let slits = self.editor.edges_where(|edge| self.editor.is_slit(edge));
        for [start, end] in std::mem::take(&mut self.faces) {
            let chord = Segment::new(start.as_dvec2(), end.as_dvec2());
            let span = |edge: &[u32; 2]| {
                edge.iter().fold(Span::EMPTY, |span, &node| span.including(chord.along(self.point(node))))
            };
            let on_chord = slits.iter().filter(|edge| edge.iter().all(|&node| self.is_on(chord, node)));
            let mut gaps: Vec<_> = Span::ALL.less(&mut Vec::from_iter(on_chord.map(span))).collect();
            let ends = |span: Span| [span.from, span.to].map(|along| chord.at(along).as_vec2());
            self.faces.extend(Span::ALL.less(&mut gaps).map(ends));
        }
    }

    /// The new face of a strand runs across its skin, which stands out by `radius`.
    fn cut_strands(&mut self, line: Segment, radius: f64) {
        /// A strand is parted from its node rather than left with a stub that is a smaller share than this.
        const STUB: f64 = 0.02;
        for index in 0..self.editor.editable.mesh.strands.len() {
            let ends = self.editor.editable.mesh.strands[index].ends.map(|end| self.point(end));
            let hit = crossing(line, ends).filter(|(_, distance)| (0.0..=line.length).contains(distance));
            let Some((share, distance)) = hit else { continue };
            if (STUB..1.0 - STUB).contains(&share) {
                self.editor.cut_strand(index, share as f32);
            } else if !self.editor.detach_strand(index, usize::from(share > 0.5)) {
                continue;
            }
            self.faces.push([distance - radius, distance + radius].map(|along| line.at(along).as_vec2()));
        }
    }
}
