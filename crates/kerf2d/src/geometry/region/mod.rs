//! Polygon booleans, constrained Delaunay triangulation and convex decomposition.
//!
//! Only this module knows `i_overlay` and `i_triangle`, which work on a grid of integers.

mod crossings;
mod grid;

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::{Precision, Solver};
use i_triangle::int::unchecked::IntUncheckedTriangulatable;

use self::crossings::check_crossings;
use self::grid::{Contour, Grid, GridPoint};
use super::polygon::Polygon;
use super::segment::sides;
use crate::error::Result;

/// Outlines with no more edges than this are neither checked for crossings nor divided.
const FEW_EDGES: usize = 256;
/// In a large outline, edges are divided until none is more than this many times the mean.
const MAX_EDGE_RATIO: f64 = 4.0;
/// A part with more vertices than this has so many neighbours that they are slow to compare with it.
const MAX_PART_VERTICES: usize = 64;
/// How many are joined at a time in a cascaded union. Fewer take more levels, and more have more crossings.
const CASCADE_FAN_IN: usize = 32;
/// Snap rounding moves each crossing to the grid, which makes new ones. Among edges that nearly coincide, they
/// would multiply from pass to pass. So after the first pass, a crossing goes to the nearest vertex of its two
/// edges, at any distance. Rounding alone made that crossing, so an edge moves sideways by only about a cell.
/// `progression` is how many times the squared snap radius doubles in each pass.
const SNAP_ROUNDING: Precision = Precision { start: 0, progression: 64 };

/// An area of the plane, bounded by loops that do not cross.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    grid: Grid,
    /// Each is an outer loop and then its holes.
    islands: Vec<Vec<Contour>>,
}

impl Region {
    /// What `outer` winds around, less what any of `holes` does. All points must be finite.
    pub(crate) fn new(outer: &[DVec2], holes: &[Vec<DVec2>]) -> Result<Self> {
        let loops = || [outer].into_iter().chain(holes.iter().map(Vec::as_slice));
        let (count, grid) = (loops().map(<[DVec2]>::len).sum(), Grid::covering(loops().flatten()));
        let longest = longest_edge(count, loops().flat_map(sides).map(|(a, b)| a.distance(b)).sum());
        let contours: Vec<Contour> = loops().map(|points| grid.snap(&divided(points, longest))).collect();
        let is_large = count > FEW_EDGES;
        if is_large {
            check_crossings(&contours, grid)?;
        }
        let overlay_of = |contour: &Contour| {
            let mut overlay = new_overlay(contour.len(), is_large);
            overlay.add_contour(contour, ShapeType::Subject);
            overlay
        };
        let mut overlay = overlay_of(&contours[0]);
        for hole in &contours[1..] {
            // Untangled first, so that holes of opposite windings do not cancel where they overlap.
            for contour in overlay_of(hole).overlay(OverlayRule::Subject, FillRule::NonZero).iter().flatten()
            {
                overlay.add_contour(contour, ShapeType::Clip);
            }
        }
        Ok(Self { grid, islands: overlay.overlay(OverlayRule::Difference, FillRule::NonZero) })
    }

    /// What `loops` wind around, with every vertex kept, even along a straight edge.
    pub(crate) fn from_loops(loops: &[Vec<DVec2>]) -> Self {
        let grid = Grid::covering(loops.iter().flatten());
        let mut overlay = new_overlay(loops.iter().map(Vec::len).sum(), true);
        loops.iter().for_each(|points| overlay.add_contour(&grid.snap(points), ShapeType::Subject));
        Self { grid, islands: overlay.overlay(OverlayRule::Subject, FillRule::NonZero) }
    }

    /// What `loops` wind around, where they are known to cross seldom. Holes run clockwise.
    pub(crate) fn of_contours(loops: &[Vec<DVec2>]) -> Self {
        let edges = || loops.iter().flat_map(|points| sides(points));
        let (count, grid) = (edges().count(), Grid::covering(loops.iter().flatten()));
        let longest = longest_edge(count, edges().map(|(a, b)| a.distance(b)).sum());
        let mut overlay = new_overlay(count, count > FEW_EDGES);
        for points in loops {
            overlay.add_contour(&grid.snap(&divided(points, longest)), ShapeType::Subject);
        }
        Self { grid, islands: overlay.overlay(OverlayRule::Subject, FillRule::NonZero) }
    }

    pub(crate) fn union(polygons: &[Polygon]) -> Self {
        let grid = Grid::covering(polygons.iter().flat_map(|polygon| &polygon.0));
        let mut overlay = new_overlay(4 * polygons.len(), false);
        polygons.iter().for_each(|polygon| overlay.add_contour(&grid.snap(&polygon.0), ShapeType::Subject));
        Self { grid, islands: overlay.overlay(OverlayRule::Subject, FillRule::NonZero) }
    }

    /// A cascaded union: of a few polygons at a time, and then of the results. Where many overlap, most of their
    /// crossings are then never found. Rounding may part those that only touch.
    pub(crate) fn cascaded_union(polygons: &[Polygon]) -> Self {
        let grid = Grid::covering(polygons.iter().flat_map(|polygon| &polygon.0));
        Self { grid, islands: cascade(polygons, grid) }
    }

    pub(crate) fn island_count(&self) -> usize {
        self.islands.len()
    }

    /// The boundary, with the area on its left.
    pub(crate) fn loops(&self) -> impl Iterator<Item = Vec<DVec2>> + '_ {
        self.islands
            .iter()
            .flatten()
            .map(|contour| contour.iter().map(|point| self.grid.point(point)).collect())
    }

    /// Few convex polygons that cover the region and do not overlap.
    pub(crate) fn convex_parts(&self) -> Vec<Polygon> {
        let mesh = self.islands.uncheck_triangulate().into_delaunay();
        let contours = mesh.to_convex_polygons_with_max_vertices(MAX_PART_VERTICES, Default::default());
        let polygons = contours.iter().filter(|contour| contour.len() > 2);
        polygons.map(|contour| contour.iter().map(|point| self.grid.point(point)).collect()).collect()
    }

    /// The constrained Delaunay triangulation, with those of `inner_points` that are inside as extra
    /// vertices: its vertices, and its counter-clockwise triangles.
    pub(crate) fn triangulate(&self, inner_points: &[DVec2]) -> (Vec<DVec2>, Vec<[u32; 3]>) {
        let mesh = self.islands.uncheck_triangulate_with_steiner_points(&self.grid.snap(inner_points));
        let mesh = mesh.into_delaunay();
        let triangles = mesh.triangle_indices::<u32>().as_chunks().0.to_vec();
        (mesh.points().iter().map(|point| self.grid.point(point)).collect(), triangles)
    }

    /// Like [`Self::triangulate`], by places in `points`. Nothing if the boundary has a vertex elsewhere.
    pub(crate) fn triangulate_between(&self, points: &[DVec2]) -> Option<Vec<[u32; 3]>> {
        let key = |point: &GridPoint| (point.x, point.y);
        let near = (0..).zip(points).filter(|&(_, &point)| self.grid.reaches(point));
        let places: BTreeMap<_, u32> =
            near.map(|(place, &point)| (key(&self.grid.nearest(point)), place)).collect();
        let boundary: BTreeSet<_> = self.islands.iter().flatten().flatten().map(key).collect();
        let inner = places.iter().filter(|(cell, _)| !boundary.contains(cell));
        let (vertices, triangles) =
            self.triangulate(&inner.map(|(_, &place)| points[place as usize]).collect::<Vec<_>>());
        let places: Vec<u32> = self
            .grid
            .snap(&vertices)
            .iter()
            .map(|vertex| places.get(&key(vertex)).copied())
            .collect::<Option<_>>()?;
        Some(triangles.iter().map(|triangle| triangle.map(|vertex| places[vertex as usize])).collect())
    }
}

fn cascade(polygons: &[Polygon], grid: Grid) -> Vec<Vec<Contour>> {
    let contours: Vec<Contour> = if polygons.len() <= CASCADE_FAN_IN {
        polygons.iter().map(|polygon| grid.snap(&polygon.0)).collect()
    } else {
        let group = polygons.len().div_ceil(CASCADE_FAN_IN).max(CASCADE_FAN_IN);
        polygons.chunks(group).flat_map(|group| cascade(group, grid)).flatten().collect()
    };
    let mut overlay = new_overlay(contours.iter().map(Vec::len).sum(), false);
    contours.iter().for_each(|contour| overlay.add_contour(contour, ShapeType::Subject));
    overlay.overlay(OverlayRule::Subject, FillRule::NonZero)
}

fn new_overlay(edge_count: usize, preserve_input_collinear: bool) -> Overlay<i32> {
    // Where a loop touches the middle of an edge, the triangulator needs a vertex on that edge.
    let options = IntOverlayOptions { preserve_input_collinear, ..IntOverlayOptions::keep_output_points() };
    Overlay::new_custom(edge_count, options, Solver::with_precision(SNAP_ROUNDING))
}

/// How long an edge may be, in an outline of `count` edges.
fn longest_edge(count: usize, perimeter: f64) -> f64 {
    if count > FEW_EDGES { MAX_EDGE_RATIO * perimeter / count as f64 } else { f64::INFINITY }
}

/// The loop with no edge over `longest`. Without this, all the parts of a terrain fan out from its
/// two bottom corners, their boxes all overlap, and nothing done to it is local.
fn divided(points: &[DVec2], longest: f64) -> Vec<DVec2> {
    let divide = |(a, b): (DVec2, DVec2)| {
        let count = (a.distance(b) / longest) as u32 + 1;
        (0..count).map(move |i| a + (b - a) * (f64::from(i) / f64::from(count)))
    };
    sides(points).flat_map(divide).collect()
}
