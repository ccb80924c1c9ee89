//! Boolean difference: each cell is clipped against the edges of each convex part of a cutter.

use glam::{DVec2, Vec2, dvec2};

use super::assignment::Slivers;
use super::components::ComponentSearch;
use super::part_edit::{Fragment, PartEdit, TOO_INTRICATE};
use super::plan::CutPlan;
use crate::error::Result;
use crate::geometry::{Divisible, Polygon, Segment, Span, sides};
use crate::math::{Aabb, Pose};
use crate::matter::cell::Cell;
use crate::matter::outline::outline_of;
use crate::matter::shape::Shape;
use crate::matter::solid::Solid;
use crate::tolerances::Tolerances;

/// A cell this many times the size of a hole is first trimmed to a box around the hole.
const LARGE_CELL: f32 = 4.0;
/// The most pairs of a cell and a hole that one carving may compare.
const MAX_COMPARISONS: usize = 50_000_000;

/// A shape to carve out, in the world frame.
#[derive(Clone, Debug)]
pub(crate) struct Cutter {
    holes: Vec<Polygon>,
    outline: Vec<Vec<DVec2>>,
}

impl Cutter {
    pub(crate) fn new(shape: &Shape, tolerances: &Tolerances) -> Result<Self> {
        let holes = shape.cell_polygons(tolerances)?;
        Ok(Self { outline: outline_of(&holes, tolerances), holes })
    }

    /// The loops that bound it, with what it covers on their left.
    pub(crate) fn outline(&self) -> &[Vec<DVec2>] {
        &self.outline
    }

    pub(crate) fn covers(&self, point: Vec2) -> bool {
        self.holes.iter().any(|hole| hole.distance_to(point.as_dvec2()) == 0.0)
    }

    pub(crate) fn bounds(&self) -> Aabb {
        self.holes.iter().map(Polygon::bounds).fold(Aabb::EMPTY, Aabb::union)
    }
}

/// One convex part of a cutter, in the model frame.
pub(super) struct Hole {
    edges: Vec<Segment>,
    bounds: Aabb,
}

impl Hole {
    pub(super) fn new(hole: &Polygon, pose: Pose) -> Self {
        let hole: Polygon = hole.0.iter().map(|&point| pose.to_model_f64(point)).collect();
        Self { edges: hole.edges().collect(), bounds: hole.bounds() }
    }

    /// The bounds of what the hole takes from `cell`, if anything. Then it adds what it leaves to `rest`.
    fn subtract_from(&self, cell: &Cell, rest: &mut Vec<Cell>, snap: f64) -> Option<Aabb> {
        let bounds = cell.polygon.bounds();
        if !bounds.overlaps(self.bounds) {
            return None;
        }
        let is_large = bounds.size().max_element() > LARGE_CELL * self.bounds.size().max_element();
        let enclosing_box =
            (is_large && self.edges.len() > 4 && !cell.polygon.is_link()).then(|| self.enclosing_box(bounds));
        // Edges that enter the cell go first, and leave the lines of the others nothing to divide.
        let enters = |edge: &Segment| {
            !cell.polygon.projection(*edge, Span::around(0.0)).within(edge.span()).is_empty()
        };
        let edges = self.edges.iter().copied();
        let lines = enclosing_box.into_iter().flatten().chain(edges.clone().filter(enters)).chain(edges);
        cell.clip(lines, snap, rest).map(|taken| taken.polygon.bounds())
    }

    /// A box around the hole, with the sides that run across `cell` first. The lines of the hole's
    /// own edges would fan out all over a large cell, for every later cut to divide again.
    fn enclosing_box(&self, cell: Aabb) -> [Segment; 4] {
        let room = self.bounds.grown(self.bounds.size().max_element() / 4.0);
        let (min, max) = (room.min.as_dvec2(), room.max.as_dvec2());
        let (top_left, bottom_right) = (dvec2(min.x, max.y), dvec2(max.x, min.y));
        let mut sides = [(top_left, min), (bottom_right, max), (min, bottom_right), (max, top_left)];
        if cell.size().y > cell.size().x {
            sides.reverse();
        }
        sides.map(|(a, b)| Segment::new(a, b))
    }
}

impl Solid {
    /// What taking `cutter` out of this solid at `pose` would do, if anything.
    pub(crate) fn plan_carve(
        &self,
        cutter: &Cutter,
        pose: Pose,
        slivers: Slivers,
        tolerances: &Tolerances,
    ) -> Result<Option<CutPlan>> {
        let holes: Vec<Hole> = cutter.holes.iter().map(|hole| Hole::new(hole, pose)).collect();
        let part_edit = self.subtract_holes(&holes, tolerances.snap, tolerances)?;
        if part_edit.removed.is_empty() {
            return Ok(None);
        }
        let assignment = ComponentSearch::new(self, &part_edit, tolerances).assign(slivers);
        let rim = cutter.outline.iter().flat_map(|points| sides(points));
        let rim = rim.map(|(a, b)| Segment::new(pose.to_model_f64(a), pose.to_model_f64(b)));
        Ok(Some(CutPlan::new(
            part_edit,
            assignment,
            rim.flat_map(|edge| self.chords(edge, tolerances)).collect(),
        )))
    }

    /// A vertex within `snap` of the edge of a hole counts as on it.
    pub(super) fn subtract_holes(
        &self,
        holes: &[Hole],
        snap: f64,
        tolerances: &Tolerances,
    ) -> Result<PartEdit> {
        let candidates = self.parts_in(holes.iter().map(|hole| hole.bounds), tolerances)?;
        let (mut part_edit, mut rest, mut comparisons) = (PartEdit::default(), Vec::new(), 0);
        for run in candidates.chunk_by(|a, b| a.0 == b.0) {
            let part = self.part(run[0].0);
            let (mut cells, mut reach) = (vec![part.cell(tolerances).into_owned()], Aabb::EMPTY);
            for hole in run.iter().map(|&(_, which)| &holes[which]) {
                comparisons += cells.len();
                cells.retain(|cell| {
                    let taken = hole.subtract_from(cell, &mut rest, snap);
                    taken.inspect(|&taken| reach = reach.union(taken)).is_none()
                });
                cells.append(&mut rest);
                if comparisons > MAX_COMPARISONS {
                    return Err(TOO_INTRICATE);
                }
            }
            if !reach.is_empty() {
                part_edit.removed.push(run[0].0);
                cells.into_iter().try_for_each(|cell| {
                    part_edit.add(part, Fragment { cell, is_whole: false }, reach, tolerances)
                })?;
            }
        }
        Ok(part_edit)
    }
}
