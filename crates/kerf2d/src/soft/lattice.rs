//! Meshing: resamples a boundary evenly, fills it with a triangular grid, and triangulates the two.

use glam::{DVec2, dvec2};

use super::MAX_NODES;
use crate::error::{Error, Result};
use crate::geometry::{Region, Segment, Tree, sides, signed_area, simplify, simplify_loop};
use crate::math::Aabb;
use crate::store::SharedSort;

/// The distance between rows of equilateral triangles, for a side of 1.
const ROW_PITCH: f64 = 0.866_025_403_784_438_6;
/// How far a boundary may stray from the outline, as a share of the spacing.
const STRAY: f64 = 0.08;
/// How near an inner node may come to the boundary, likewise.
const CLEARANCE: f64 = 0.55;

const TOO_FINE: Error = Error::Invalid { what: "spacing", why: "it would make over 100,000 nodes: raise it" };

/// Which vertices of an outline become nodes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Corners {
    /// Those that the boundary needs, to follow it.
    Sharp,
    /// Also all that are clear of their neighbours. Then a boundary that is meshed again stays as it is.
    Distinct,
}

fn length_of(path: &[DVec2]) -> f64 {
    path.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
}

/// Points on `path`: its ends, its corners, and others about `spacing` apart.
pub(super) fn space_out(path: &[DVec2], spacing: f64) -> Result<Vec<DVec2>> {
    space_within(path, spacing, STRAY * spacing)
}

fn space_within(path: &[DVec2], spacing: f64, stray: f64) -> Result<Vec<DVec2>> {
    let corners = simplify(path, stray);
    if length_of(path) / spacing + corners.len() as f64 > MAX_NODES as f64 {
        return Err(TOO_FINE);
    }
    let (mut points, mut rest) = (vec![path[0]], path);
    for corner in &corners[1..] {
        let Some(end) = rest.iter().skip(1).position(|point| point == corner) else { break };
        divide(&rest[..end + 2], spacing, &mut points);
        rest = &rest[end + 1..];
    }
    Ok(points)
}

/// Adds the points that cut `stretch` into equal lengths, and its last.
fn divide(stretch: &[DVec2], spacing: f64, points: &mut Vec<DVec2>) {
    let length = length_of(stretch);
    let count = ((length / spacing + 0.5) as usize).max(1);
    let (mut marks, mut passed) = ((1..count).map(|i| length * i as f64 / count as f64).peekable(), 0.0);
    for segment in stretch.windows(2).map(|ends| Segment::new(ends[0], ends[1])) {
        while let Some(mark) = marks.next_if(|&mark| mark <= passed + segment.length) {
            points.push(segment.at(mark - passed));
        }
        passed += segment.length;
    }
    points.extend(stretch.last());
}

/// The points and the triangles of a mesh over `region`.
pub(super) fn fill(region: &Region, spacing: f64, corners: Corners) -> Result<(Vec<DVec2>, Vec<[u32; 3]>)> {
    let outlines: Vec<_> = region.loops().map(closed_at_a_corner).collect();
    let perimeter: f64 = outlines.iter().map(|outline| length_of(outline)).sum();
    let area: f64 = outlines.iter().map(|outline| signed_area(outline)).sum();
    if area / (ROW_PITCH * spacing * spacing) + perimeter / spacing > MAX_NODES as f64 {
        return Err(TOO_FINE);
    }
    // The two banks of a thin stroke must not meet, however wide the spacing.
    let stray = (STRAY * spacing).min(0.4 * area / perimeter);
    let mut boundaries = Vec::new();
    for outline in &outlines {
        let stretches = match corners {
            Corners::Sharp => vec![&outline[..]],
            Corners::Distinct => between_distinct_corners(outline, spacing),
        };
        let mut boundary = Vec::new();
        for stretch in stretches {
            boundary.extend(space_within(stretch, spacing, stray)?);
            boundary.pop();
        }
        boundaries.extend((boundary.len() >= 3).then_some(boundary));
    }
    if boundaries.is_empty() {
        return Err(Error::NoArea { what: "lattice" });
    } else if boundaries.iter().map(Vec::len).sum::<usize>() > MAX_NODES {
        return Err(TOO_FINE);
    }
    Ok(Region::from_loops(&boundaries).triangulate(&inner_points(&boundaries, spacing)))
}

/// Parts a path at each bend whose two sides are long enough to be springs.
fn between_distinct_corners(mut path: &[DVec2], spacing: f64) -> Vec<&[DVec2]> {
    /// Both are shares of the spacing. A smaller bend is rounding, and a shorter side would make a sliver.
    const LEAST_BEND: f64 = 0.002;
    const LEAST_SIDE: f64 = 0.3;
    let mut stretches = Vec::new();
    for bend in simplify(path, LEAST_BEND * spacing).windows(3) {
        let is_distinct = bend.windows(2).all(|side| length_of(side) >= LEAST_SIDE * spacing);
        if is_distinct && let Some(end) = path.iter().skip(1).position(|&point| point == bend[1]) {
            stretches.push(&path[..end + 2]);
            path = &path[end + 1..];
        }
    }
    stretches.push(path);
    stretches
}

/// The loop as a path from its leftmost point, which is a true corner, and back.
fn closed_at_a_corner(mut outline: Vec<DVec2>) -> Vec<DVec2> {
    let order = |a: &DVec2, b: &DVec2| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y));
    let first = (0..outline.len()).min_by(|&a, &b| order(&outline[a], &outline[b])).unwrap_or(0);
    outline.rotate_left(first);
    outline.push(outline[0]);
    outline
}

/// A triangular grid, whose rows run along the unit vector `axis`.
struct TriangularGrid {
    origin: DVec2,
    axis: DVec2,
    /// The distance between columns, and between rows.
    pitch: DVec2,
}

impl TriangularGrid {
    /// Springs are as stiff as they should be only in even triangles, and those at a beam's faces bear the
    /// most. So the grid goes on from the nodes of the longest straight side, and reaches the far side in
    /// step.
    fn fitted(boundaries: &[Vec<DVec2>], spacing: f64) -> Option<Self> {
        /// A shorter side is part of a curve, and no guide to the rest.
        const LEAST_COLUMNS: f64 = 3.0;
        let corners: Vec<_> =
            boundaries.iter().map(|boundary| simplify_loop(boundary, 0.01 * spacing)).collect();
        let straights = corners.iter().flat_map(|corners| sides(corners)).map(|(a, b)| Segment::new(a, b));
        let base = straights.max_by(|a, b| a.length.total_cmp(&b.length))?;
        let columns = libm::round(base.length / spacing);
        let depth = corners.iter().flatten().map(|&corner| base.offset(corner)).fold(0.0, f64::max);
        let rows = 2.0 * libm::round(0.5 * depth / (ROW_PITCH * spacing));
        let row_pitch = if rows > 0.0 { depth / rows } else { ROW_PITCH * spacing };
        let pitch = dvec2(base.length / columns, row_pitch);
        (columns >= LEAST_COLUMNS).then_some(Self { origin: base.start, axis: base.direction, pitch })
    }

    /// In columns and rows.
    fn coordinates(&self, point: DVec2) -> DVec2 {
        let arm = point - self.origin;
        dvec2(self.axis.dot(arm), self.axis.perp_dot(arm)) / self.pitch
    }

    fn point(&self, coordinates: DVec2) -> DVec2 {
        self.origin + self.axis.rotate(coordinates * self.pitch)
    }
}

/// The points of a triangular grid that lie well inside the boundaries.
fn inner_points(boundaries: &[Vec<DVec2>], spacing: f64) -> Vec<DVec2> {
    let edges: Vec<(DVec2, DVec2)> = boundaries.iter().flat_map(|boundary| sides(boundary)).collect();
    let tree: Tree = (0..).zip(&edges).map(|(index, &(a, b))| (index, Segment::new(a, b).bounds())).collect();
    let grid = TriangularGrid::fitted(boundaries, spacing).unwrap_or(TriangularGrid {
        origin: tree.bounds().center().as_dvec2(),
        axis: DVec2::X,
        pitch: dvec2(1.0, ROW_PITCH) * spacing,
    });
    let is_clear = |point: &DVec2| {
        let (reach, area) = (CLEARANCE * spacing, Aabb::new(point.as_vec2(), point.as_vec2()));
        !tree.any(area.grown(spacing as f32), |edge| {
            let (a, b) = edges[edge as usize];
            Segment::new(a, b).distance_squared(*point) < reach * reach
        })
    };

    // Each row of the grid lies inside from one crossing of a boundary to the next.
    let mut crossings: Vec<(i64, f64)> = Vec::new();
    for [a, b] in edges.iter().map(|&(a, b)| [a, b].map(|end| grid.coordinates(end))) {
        let [from, to] = [a.y, b.y].map(|y| libm::ceil(y) as i64);
        let crossing = |row| a.x + (b.x - a.x) * (row as f64 - a.y) / (b.y - a.y);
        crossings.extend((from.min(to)..from.max(to)).map(|row| (row, crossing(row))));
    }
    crossings.shared_sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let between = |&[(row, left), (_, right)]: &[(i64, f64); 2]| {
        let (stagger, grid) = (0.5 * (row & 1) as f64, &grid);
        let [from, to] = [left, right].map(|x| libm::ceil(x - stagger) as i64);
        (from..to).map(move |column| grid.point(dvec2(column as f64 + stagger, row as f64)))
    };
    crossings.as_chunks().0.iter().flat_map(between).filter(is_clear).collect()
}
