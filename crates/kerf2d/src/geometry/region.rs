//! Polygon booleans, constrained Delaunay triangulation and convex decomposition.
//!
//! Only this module knows `i_overlay` and `i_triangle`, which work on a grid of integers.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, dvec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::Solver;
use i_overlay::i_float::int::point::IntPoint;
use i_triangle::int::unchecked::IntUncheckedTriangulatable;

use super::budget::Budget;
use super::polygon::Polygon;
use super::segment::{Segment, sides};
use super::tree::Tree;
use crate::error::{Error, Result};

/// Grid coordinates have this many bits, two fewer than the libraries can take.
const GRID_BITS: i32 = 28;
/// Outlines with no more edges than this are quick whatever their form.
const FEW_EDGES: usize = 256;
/// The most crossings that an outline may have, and pairs of edges that may be tried to count them.
const MAX_CROSSINGS: u32 = 200_000;
const MAX_CLOSE_PAIRS: u32 = 200_000_000;
/// In a large outline, edges are divided until none is more than this many times the mean.
const MAX_EDGE_RATIO: f64 = 4.0;
/// A part with more vertices than this has so many neighbours that they are slow to compare with it.
const MAX_PART_VERTICES: usize = 64;

type Contour = Vec<IntPoint<i32>>;

/// Its pitch is a power of two, so most `f32` coordinates pass through it unchanged.
#[derive(Clone, Copy, Debug)]
struct Grid {
    origin: DVec2,
    pitch: f64,
}

impl Grid {
    fn covering<'a>(points: impl Iterator<Item = &'a DVec2>) -> Self {
        let (min, max) = points.fold((DVec2::MAX, DVec2::MIN), |(min, max), &p| (min.min(p), max.max(p)));
        let pitch = libm::ldexp(1.0, libm::frexp((max - min).max_element()).1 - GRID_BITS);
        Self { origin: ((min + max) * 0.5 / pitch).round() * pitch, pitch }
    }

    fn snap(self, points: &[DVec2]) -> Contour {
        let cells = points.iter().map(|&point| ((point - self.origin) / self.pitch).round());
        cells.map(|cell| IntPoint::new(cell.x as i32, cell.y as i32)).collect()
    }

    fn point(self, point: &IntPoint<i32>) -> DVec2 {
        self.origin + dvec2(point.x.into(), point.y.into()) * self.pitch
    }
}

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
        let loops = || holes.iter().map(Vec::as_slice).chain([outer]);
        let edges: Vec<Segment> = loops().flat_map(sides).map(|(a, b)| Segment::new(a, b)).collect();
        let is_large = edges.len() > FEW_EDGES;
        if is_large {
            check_crossings(&edges)?;
        }
        let longest = longest_edge(edges.len(), edges.iter().map(|edge| edge.length).sum());
        let grid = Grid::covering(loops().flatten());
        let overlay_of = |points: &[DVec2]| {
            let mut overlay = new_overlay(points.len(), is_large);
            overlay.add_contour(&grid.snap(&divided(points, longest)), ShapeType::Subject);
            overlay
        };
        let mut overlay = overlay_of(outer);
        for hole in holes {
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
        let key = |point: &IntPoint<i32>| (point.x, point.y);
        let is_near = |point: DVec2| {
            (point - self.grid.origin).abs().max_element() / self.grid.pitch < f64::from(1 << GRID_BITS)
        };
        let near = (0..).zip(points).filter(|&(_, &point)| is_near(point));
        let places: BTreeMap<_, u32> =
            near.map(|(place, &point)| (key(&self.grid.snap(&[point])[0]), place)).collect();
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

fn new_overlay(edge_count: usize, preserve_input_collinear: bool) -> Overlay<i32> {
    // Where a loop touches the middle of an edge, the triangulator needs a vertex on that edge.
    let options = IntOverlayOptions { preserve_input_collinear, ..IntOverlayOptions::keep_output_points() };
    Overlay::new_custom(edge_count, options, Solver::default())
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

/// Untangling takes time and memory for each crossing, and n edges can have n² / 2 of them.
fn check_crossings(edges: &[Segment]) -> Result<()> {
    let tree: Tree = (0..).zip(edges).map(|(index, edge)| (index, edge.bounds())).collect();
    let (mut budget, mut crossings) = (Budget::new(MAX_CLOSE_PAIRS, edges.len()), 0);
    for (index, &edge) in (0..).zip(edges) {
        budget.begin_item();
        tree.query(edge.bounds(), |other| {
            budget.spend(1);
            crossings += u32::from(other > index + 1 && edge.crosses(edges[other as usize]));
        });
        if budget.is_overdrawn() || crossings > MAX_CROSSINGS {
            return Err(Error::Invalid { what: "outline", why: "it is too tangled: simplify it first" });
        }
    }
    Ok(())
}
