//! The nodes and springs of each kind of soft body.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2};

use super::fabric::Fabric;
use super::lattice::Corners;
use super::{MAX_NODES, lattice};
use crate::error::{Error, Result, check_count};
use crate::geometry::Region;
use crate::math::{Rotation, min};
use crate::state::{Fibre, Spring};
use crate::tolerances::Tolerances;

/// Each spoke of a ring waits for the one before it, and takes a batch of the solver to itself.
const MAX_SEGMENTS: usize = 1024;
/// No faster spring can be told from a rigid one, and this keeps stiffness finite.
const MAX_HERTZ: f32 = 1e6;

/// The mass and the spring that the user asked for.
#[derive(Clone, Copy)]
pub(super) struct Tuning {
    mass: f32,
    hertz: f32,
    pub lag: f32,
}

impl Tuning {
    pub(super) fn new(mass: f32, spring: Spring) -> Self {
        let hertz = min(spring.hertz, MAX_HERTZ);
        Self { mass, hertz, lag: 2.0 * spring.damping / (TAU * hertz) }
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

/// A fabric, and the modulus of its triangles.
type LaidOut = Result<(Fabric, f32)>;

pub(super) fn ring(
    center: Vec2,
    radius: f32,
    segments: usize,
    tuning: Tuning,
    tolerances: &Tolerances,
) -> LaidOut {
    tolerances.check_point("center", center)?;
    tolerances.check_size("radius", radius)?;
    check_count("segments", segments, 3..=MAX_SEGMENTS)?;
    let (hub, stiffness) = (segments as u32, tuning.pair_stiffness(segments + 1));
    let on_rim = |i| center + Rotation::from_angle(TAU * i as f32 / hub as f32) * Vec2::X * radius;
    let mut fabric =
        Fabric::new((0..hub + 1).map(|i| if i == hub { center } else { on_rim(i) }), tuning.mass);
    fabric.mesh.triangles = (0..hub).map(|i| [hub, i, (i + 1) % hub]).collect();
    let springs = (0..hub).flat_map(|i| [[i, (i + 1) % hub], [hub, i]]);
    fabric.mesh.braces = springs.map(|ends| Fibre::new(ends, stiffness)).collect();
    with_modulus(fabric, tolerances)
}

/// The spacing has been checked.
pub(super) fn lattice(region: &Region, spacing: f32, corners: Corners, tuning: Tuning) -> LaidOut {
    let (points, triangles) = lattice::fill(region, spacing.into(), corners)?;
    let mut fabric = Fabric::new(points.iter().map(|point| point.as_vec2()), tuning.mass);
    fabric.mesh.triangles = triangles;
    // Rounding can flatten a triangle, and leave a node with none.
    fabric.mesh.triangles =
        fabric.mesh.triangles.iter().copied().filter(|&t| fabric.rest_area(t) > 0.0).collect();
    fabric.drop_loose_knots();
    if fabric.knots.is_empty() {
        return Err(Error::NoArea { what: "lattice" });
    }
    let modulus = tuning.bar_stiffness();
    fabric.spread_mass(tuning.mass, 0.0);
    fabric.brace(modulus);
    Ok((fabric, modulus))
}

pub(super) fn rope(path: &[Vec2], spacing: f32, tuning: Tuning, tolerances: &Tolerances) -> LaidOut {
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
    let mut fabric = Fabric::new(rests.iter().copied(), tuning.mass);
    let links = (1..rests.len() as u32).map(|i| [i - 1, i]);
    let length: f32 = links.clone().map(|ends| fabric.rest_length(ends)).sum();
    let strand = |ends| Fibre::new(ends, tuning.bar_stiffness() * (length / fabric.rest_length(ends)));
    fabric.mesh.strands = links.map(strand).collect();
    fabric.spread_mass(tuning.mass, 1.0);
    Ok((fabric, 0.0))
}

pub(super) fn custom(
    nodes: &[Vec2],
    springs: &[[usize; 2]],
    outline: Option<&[usize]>,
    tuning: Tuning,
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
    let mut fabric = Fabric::new(nodes.iter().copied(), tuning.mass);
    fabric.mesh.triangles = outline.map_or(Ok(Vec::new()), |outline| fill_outline(nodes, outline))?;

    let mut is_held = vec![false; nodes.len()];
    fabric.mesh.triangles.iter().flatten().for_each(|&node| is_held[node as usize] = true);
    let stiffness = tuning.pair_stiffness(nodes.len());
    let fibres = springs.iter().map(|ends| Fibre::new(ends.map(|node| node as u32), stiffness));
    (fabric.mesh.braces, fabric.mesh.strands) =
        fibres.partition(|fibre| fibre.ends.iter().all(|&node| is_held[node as usize]));
    springs.iter().flatten().for_each(|&node| is_held[node] = true);
    if is_held.contains(&false) {
        return Err(Error::Invalid { what: "node", why: "no spring or outline holds it" });
    }
    with_modulus(fabric, tolerances)
}

/// Triangles between the nodes that lie on or in the outline.
fn fill_outline(nodes: &[Vec2], outline: &[usize]) -> Result<Vec<[u32; 3]>> {
    check_count("nodes in the outline", outline.len(), 3..=nodes.len().max(3))?;
    let points: Vec<DVec2> = nodes.iter().map(|node| node.as_dvec2()).collect();
    let rim: Vec<DVec2> = outline.iter().map(|&node| points[node]).collect();
    // This refuses an outline that is too tangled to look at.
    Region::new(&rim, &[])?;
    let triangles = Region::from_loops(&[rim]).triangulate_between(&points);
    let why = "it must enclose an area, and must not cross itself";
    triangles.filter(|triangles| !triangles.is_empty()).ok_or(Error::Invalid { what: "outline", why })
}

/// Checks a fabric whose springs were given one by one, and finds the modulus that they amount to.
fn with_modulus(fabric: Fabric, tolerances: &Tolerances) -> LaidOut {
    let is_short = |fibre: &Fibre| fabric.rest_length(fibre.ends) < tolerances.min_size;
    if fabric.mesh.fibres().any(is_short) || fabric.mesh.triangles.iter().any(|&t| fabric.rest_area(t) <= 0.0)
    {
        return Err(Error::Invalid {
            what: "soft body",
            why: "two of its nodes are too close to tell apart",
        });
    }
    let area: f32 = fabric.mesh.triangles.iter().map(|&triangle| fabric.rest_area(triangle)).sum();
    let share = |fibre: &Fibre| {
        let length = fabric.rest_length(fibre.ends);
        fibre.stiffness * (length * length / (3.0 * area))
    };
    let modulus: f32 = fabric.mesh.braces.iter().map(share).sum();
    if area > 0.0 && modulus <= 0.0 {
        return Err(Error::Invalid { what: "outline", why: "there is no spring on it or in it" });
    }
    Ok((fabric, modulus))
}
