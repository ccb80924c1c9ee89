//! Spaces nodes evenly along a path, and over an area.

use glam::{DVec2, dvec2};

use super::MAX_NODES;
use crate::error::{Error, Result};
use crate::geometry::{Region, Segment, Tree, sides, signed_area, simplify};
use crate::math::Aabb;

/// The distance between rows of equilateral triangles, for a side of 1.
const ROW_PITCH: f64 = 0.866_025_403_784_438_6;
/// How far a rim may stray from the outline, as a share of the spacing.
const STRAY: f64 = 0.08;
/// How near an inner node may come to the rim, likewise.
const CLEARANCE: f64 = 0.55;

const TOO_FINE: Error = Error::Invalid { what: "spacing", why: "it would make over 100,000 nodes: raise it" };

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
pub(super) fn fill(region: &Region, spacing: f64) -> Result<(Vec<DVec2>, Vec<[u32; 3]>)> {
    let outlines: Vec<_> = region.loops().map(closed_at_a_corner).collect();
    let perimeter: f64 = outlines.iter().map(|outline| length_of(outline)).sum();
    let area: f64 = outlines.iter().map(|outline| signed_area(outline)).sum();
    if area / (ROW_PITCH * spacing * spacing) + perimeter / spacing > MAX_NODES as f64 {
        return Err(TOO_FINE);
    }
    // The two banks of a thin stroke must not meet, however wide the spacing.
    let stray = (STRAY * spacing).min(0.4 * area / perimeter);
    let mut rims = Vec::new();
    for outline in &outlines {
        let mut rim = space_within(outline, spacing, stray)?;
        rim.pop();
        rims.extend((rim.len() >= 3).then_some(rim));
    }
    if rims.is_empty() {
        return Err(Error::NoArea { what: "lattice" });
    } else if rims.iter().map(Vec::len).sum::<usize>() > MAX_NODES {
        return Err(TOO_FINE);
    }
    Ok(Region::from_loops(&rims).triangulate(&inner_points(&rims, spacing)))
}

/// The loop as a path from its leftmost point, which is a true corner, and back.
fn closed_at_a_corner(mut outline: Vec<DVec2>) -> Vec<DVec2> {
    let order = |a: &DVec2, b: &DVec2| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y));
    let first = (0..outline.len()).min_by(|&a, &b| order(&outline[a], &outline[b])).unwrap_or(0);
    outline.rotate_left(first);
    outline.push(outline[0]);
    outline
}

/// The points of a triangular grid that lie well inside the rims.
fn inner_points(rims: &[Vec<DVec2>], spacing: f64) -> Vec<DVec2> {
    let edges: Vec<(DVec2, DVec2)> = rims.iter().flat_map(|rim| sides(rim)).collect();
    let tree: Tree = (0..).zip(&edges).map(|(index, &(a, b))| (index, Segment::new(a, b).bounds())).collect();
    let (center, pitch) = (tree.bounds().center().as_dvec2(), ROW_PITCH * spacing);
    let is_clear = |point: &DVec2| {
        let (reach, area) = (CLEARANCE * spacing, Aabb::new(point.as_vec2(), point.as_vec2()));
        !tree.any(area.grown(spacing as f32), |edge| {
            let (a, b) = edges[edge as usize];
            Segment::new(a, b).distance_squared(*point) < reach * reach
        })
    };

    // Each row of the grid lies inside from one crossing of a rim to the next.
    let mut crossings: Vec<(i64, f64)> = Vec::new();
    for &(a, b) in &edges {
        let [from, to] = [a.y, b.y].map(|y| libm::ceil((y - center.y) / pitch) as i64);
        let crossing = |row| a.x + (b.x - a.x) * (center.y + row as f64 * pitch - a.y) / (b.y - a.y);
        crossings.extend((from.min(to)..from.max(to)).map(|row| (row, crossing(row))));
    }
    crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let between = |&[(row, left), (_, right)]: &[(i64, f64); 2]| {
        let origin = center + dvec2(0.5 * spacing * (row & 1) as f64, row as f64 * pitch);
        let [from, to] = [left, right].map(|x| libm::ceil((x - origin.x) / spacing) as i64);
        (from..to).map(move |column| origin + DVec2::X * (column as f64 * spacing))
    };
    crossings.as_chunks().0.iter().flat_map(between).filter(is_clear).collect()
}
