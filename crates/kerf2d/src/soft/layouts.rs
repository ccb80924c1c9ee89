//! The nodes and springs of each kind of soft body.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2};

use super::editable_mesh::EditableMesh;
use super::lattice::Corners;
use super::{MAX_NODES, lattice};
use crate::error::{Error, Result, check_count};
use crate::geometry::Region;
use crate::math::{Rotation, min};
use crate::state::{Spring, SpringEdge};
use crate::tolerances::Tolerances;

/// Each spoke of a ring waits for the one before it, and takes a batch of the solver to itself.
const MAX_SEGMENTS: usize = 1024;
/// No faster spring can be told from a rigid one, and this keeps stiffness finite.
const MAX_HERTZ: f32 = 1e6;

/// The mass and the spring that the user asked for.
#[derive(Clone, Copy)]
pub(super) struct SpringModel {
    mass: f32,
    hertz: f32,
    pub damping_time: f32,
}

impl SpringModel {
    pub(super) fn new(mass: f32, spring: Spring) -> Self {
        let hertz = min(spring.hertz, MAX_HERTZ);
        Self { mass, hertz, damping_time: 2.0 * spring.damping / (TAU * hertz) }
    }

    /// The stiffness at which two of `count` equal nodes swing at the frequency.
    fn pair_stiffness(self, count: usize) -> f32 {
        0.5 * self.mass / count as f32 * (TAU * self.hertz) * (TAU * self.hertz)
    }

    /// The stiffness, from end to end, of a free bar of this mass whose lowest note is the frequency.
    /// For a square, that is also its modulus.
    fn bar_stiffness(self) -> f32 {
        4.0 * self.mass * self.hertz * self.hertz
    }
}

/// An editable mesh, and the modulus of its triangles.
type LaidOut = Result<(EditableMesh, f32)>;

pub(super) fn ring(
    center: Vec2,
    radius: f32,
    segments: usize,
    model: SpringModel,
    tolerances: &Tolerances,
) -> LaidOut {
    tolerances.check_point("center", center)?;
    tolerances.check_size("radius", radius)?;
    check_count("segments", segments, 3..=MAX_SEGMENTS)?;
    let (hub, stiffness) = (segments as u32, model.pair_stiffness(segments + 1));
    let on_boundary = |i| center + Rotation::from_angle(TAU * i as f32 / hub as f32) * Vec2::X * radius;
    let mut editable =
        EditableMesh::new((0..hub + 1).map(|i| if i == hub { center } else { on_boundary(i) }), model.mass);
    editable.mesh.triangles = (0..hub).map(|i| [hub, i, (i + 1) % hub]).collect();
    let springs = (0..hub).flat_map(|i| [[i, (i + 1) % hub], [hub, i]]);
    editable.mesh.triangle_edges = springs.map(|ends| SpringEdge::new(ends, stiffness)).collect();
    with_modulus(editable, tolerances)
}

/// The spacing has been checked.
pub(super) fn lattice(region: &Region, spacing: f32, corners: Corners, model: SpringModel) -> LaidOut {
    let (points, triangles) = lattice::fill(region, spacing.into(), corners)?;
    let mut editable = EditableMesh::new(points.iter().map(|point| point.as_vec2()), model.mass);
    editable.mesh.triangles = triangles;
    // Rounding can flatten a triangle, and leave a node with none.
    editable.mesh.triangles =
        editable.mesh.triangles.iter().copied().filter(|&t| editable.rest_area(t) > 0.0).collect();
    editable.drop_loose_vertices();
    if editable.vertices.is_empty() {
        return Err(Error::NoArea { what: "lattice" });
    }
    let modulus = model.bar_stiffness();
    editable.spread_mass(model.mass, 0.0);
    editable.add_triangle_edges(modulus);
    Ok((editable, modulus))
}

pub(super) fn rope(path: &[Vec2], spacing: f32, model: SpringModel, tolerances: &Tolerances) -> LaidOut {
    tolerances.check_size("spacing", spacing)?;
    check_count("points", path.len(), 2..=10 * MAX_NODES)?;
    path.iter().try_for_each(|&point| tolerances.check_point("point", point))?;
    let path: Vec<DVec2> = path.iter().map(|point| point.as_dvec2()).collect();
    let mut rests: Vec<Vec2> =
        lattice::space_out(&path, spacing.into())?.into_iter().map(DVec2::as_vec2).collect();
    rests.dedup_by(|b, a| a.distance(*b) < tolerances.min_size);
    if rests.len() < 2 {
        return Err(Error::Invalid { what: "rope", why: "all its points are in one place" });
    }
    let mut editable = EditableMesh::new(rests.iter().copied(), model.mass);
    let edges = (1..rests.len() as u32).map(|i| [i - 1, i]);
    let length: f32 = edges.clone().map(|ends| editable.rest_length(ends)).sum();
    let strand = |ends| SpringEdge::new(ends, model.bar_stiffness() * (length / editable.rest_length(ends)));
    editable.mesh.strands = edges.map(strand).collect();
    editable.spread_mass(model.mass, 1.0);
    Ok((editable, 0.0))
}

pub(super) fn custom(
    nodes: &[Vec2],
    springs: &[[usize; 2]],
    outline: Option<&[usize]>,
    model: SpringModel,
    tolerances: &Tolerances,
) -> LaidOut {
    check_count("nodes", nodes.len(), 2..=MAX_NODES)?;
    check_count("springs", springs.len(), 1..=10 * MAX_NODES)?;
    nodes.iter().try_for_each(|&node| tolerances.check_point("node", node))?;
    if springs.iter().flatten().chain(outline.unwrap_or_default()).any(|&node| node >= nodes.len()) {
        return Err(Error::Invalid {
            what: "spring or outline",
            why: "it names a node that is not in the list",
        });
    }
    let mut editable = EditableMesh::new(nodes.iter().copied(), model.mass);
    editable.mesh.triangles = outline.map_or(Ok(Vec::new()), |outline| fill_outline(nodes, outline))?;

    let mut is_held = vec![false; nodes.len()];
    editable.mesh.triangles.iter().flatten().for_each(|&node| is_held[node as usize] = true);
    let stiffness = model.pair_stiffness(nodes.len());
    let spring_edges = springs.iter().map(|ends| SpringEdge::new(ends.map(|node| node as u32), stiffness));
    (editable.mesh.triangle_edges, editable.mesh.strands) =
        spring_edges.partition(|spring_edge| spring_edge.ends.iter().all(|&node| is_held[node as usize]));
    springs.iter().flatten().for_each(|&node| is_held[node] = true);
    if is_held.contains(&false) {
        return Err(Error::Invalid { what: "node", why: "no spring or outline holds it" });
    }
    with_modulus(editable, tolerances)
}

/// Triangles between the nodes that lie on or in the outline.
fn fill_outline(nodes: &[Vec2], outline: &[usize]) -> Result<Vec<[u32; 3]>> {
    check_count("nodes in the outline", outline.len(), 3..=nodes.len().max(3))?;
    let points: Vec<DVec2> = nodes.iter().map(|node| node.as_dvec2()).collect();
    let boundary: Vec<DVec2> = outline.iter().map(|&node| points[node]).collect();
    // This refuses an outline that is too tangled to look at.
    Region::new(&boundary, &[])?;
    let triangles = Region::from_loops(&[boundary]).triangulate_between(&points);
    let why = "it must enclose an area, and must not cross itself";
    triangles.filter(|triangles| !triangles.is_empty()).ok_or(Error::Invalid { what: "outline", why })
}

/// Checks an editable mesh whose springs were given one by one, and finds the modulus that they amount to.
fn with_modulus(editable: EditableMesh, tolerances: &Tolerances) -> LaidOut {
    let is_short = |spring_edge: &SpringEdge| editable.rest_length(spring_edge.ends) < tolerances.min_size;
    if editable.mesh.spring_edges().any(is_short)
        || editable.mesh.triangles.iter().any(|&t| editable.rest_area(t) <= 0.0)
    {
        return Err(Error::Invalid {
            what: "soft body",
            why: "two of its nodes are too close to tell apart",
        });
    }
    let area: f32 = editable.mesh.triangles.iter().map(|&triangle| editable.rest_area(triangle)).sum();
    let share = |spring_edge: &SpringEdge| {
        let length = editable.rest_length(spring_edge.ends);
        spring_edge.stiffness * (length * length / (3.0 * area))
    };
    let modulus: f32 = editable.mesh.triangle_edges.iter().map(share).sum();
    if area > 0.0 && modulus <= 0.0 {
        return Err(Error::Invalid { what: "outline", why: "there is no spring on it or in it" });
    }
    Ok((editable, modulus))
}
