//! Areas bounded by rings.

use std::f32::consts::TAU;
use std::sync::{Arc, OnceLock};

use glam::Vec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use i_triangle::float::triangulatable::Triangulatable;
use kerf2d::Aabb;

/// How far a chord may stray from the arc that it stands for, in physical pixels.
pub(crate) const FLATNESS: f32 = 0.1;

/// All that the rings wind round.
#[derive(Debug, Default)]
pub(crate) struct Region {
    pub rings: Vec<Vec<Vec2>>,
    /// If it is made of tiles or is one, its outline as open lines. The rings then run along the tiles' sides too.
    pub border: Option<Vec<Vec<Vec2>>>,
    /// Each keeps its own triangles.
    tiles: Vec<Arc<Self>>,
    /// Only the triangle back end pays for these, and only once for a rigid body.
    triangles: OnceLock<(Vec<Vec2>, Vec<u32>)>,
}

impl Region {
    pub(crate) fn new(mut rings: Vec<Vec<Vec2>>) -> Self {
        // The bound keeps the triangulator's squared lengths finite.
        rings.retain(|ring| {
            ring.len() >= 3 && ring.iter().all(|point| point.abs().cmplt(Vec2::splat(1e15)).all())
        });
        Self { rings, ..Self::default() }
    }

    pub(crate) fn tile(rings: Vec<Vec<Vec2>>, border: Vec<Vec<Vec2>>) -> Self {
        Self { border: Some(border), ..Self::new(rings) }
    }

    pub(crate) fn of_tiles(tiles: Vec<Arc<Self>>) -> Self {
        let rings = tiles.iter().flat_map(|tile| &tile.rings).cloned().collect();
        let border = tiles.iter().flat_map(|tile| tile.border.iter().flatten()).cloned().collect();
        Self { rings, border: Some(border), tiles, triangles: OnceLock::new() }
    }

    /// The outline of all that the rings wind round, where they overlap or cross themselves.
    pub(crate) fn united(rings: &[Vec<Vec2>], rule: FillRule) -> Self {
        let rings = as_arrays(rings).simplify_shape(rule).into_iter().flatten();
        Self::new(rings.map(|ring| ring.into_iter().map(Vec2::from).collect()).collect())
    }

    /// Vertices, and three indices for each triangle.
    pub(crate) fn triangles(&self) -> &(Vec<Vec2>, Vec<u32>) {
        self.triangles.get_or_init(|| match &self.rings[..] {
            [] => Default::default(),
            _ if !self.tiles.is_empty() => {
                let (mut points, mut indices) = (Vec::new(), Vec::new());
                for (own_points, own_indices) in self.tiles.iter().map(|tile| tile.triangles()) {
                    indices.extend(own_indices.iter().map(|index| index + points.len() as u32));
                    points.extend(own_points);
                }
                (points, indices)
            }
            [ring] if is_convex(ring) => (ring.clone(), fan(0, ring.len() as u32).collect()),
            rings => {
                let mesh = as_arrays(rings).triangulate().to_triangulation::<u32>();
                (mesh.points.into_iter().map(Vec2::from).collect(), mesh.indices)
            }
        })
    }
}

fn as_arrays(rings: &[Vec<Vec2>]) -> Vec<Vec<[f32; 2]>> {
    rings.iter().map(|ring| ring.iter().map(Vec2::to_array).collect()).collect()
}

/// The triangles of a convex polygon whose `count` vertices start at `first`.
pub(crate) fn fan(first: u32, count: u32) -> impl Iterator<Item = u32> {
    (2..count).flat_map(move |i| [first, first + i - 1, first + i])
}

/// Whether the ring always turns the same way, and goes round once.
fn is_convex(ring: &[Vec2]) -> bool {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| to - from);
    let edges = Vec::from_iter(edges.filter(|&edge| edge != Vec2::ZERO));
    let turns = edges.iter().zip(edges.iter().cycle().skip(1));
    turns.map(|(first, next)| first.perp_dot(*next).atan2(first.dot(*next)).abs()).sum::<f32>() < TAU + 0.01
}

/// Each vertex between its two neighbours.
pub(crate) fn corners(ring: &[Vec2]) -> impl Iterator<Item = [Vec2; 3]> + '_ {
    let count = ring.len();
    (0..count).map(move |i| [ring[(i + count - 1) % count], ring[i], ring[(i + 1) % count]])
}

/// The ring moved to its right by `radius`, which is outwards if it runs counter-clockwise. Corners become
/// arcs, true to `tolerance`. One point gives a circle, and two give a capsule.
pub(crate) fn inflate(ring: &[Vec2], radius: f32, tolerance: f32) -> Vec<Vec2> {
    if radius <= 0.0 {
        return ring.to_vec();
    }
    let max_turn = (8.0 * tolerance / radius).sqrt().clamp(TAU / 512.0, TAU / 8.0);
    let mut points = Vec::new();
    for [before, at, after] in corners(ring) {
        let [first, last] = [at - before, after - at].map(|edge| -edge.perp().normalize_or(Vec2::Y));
        let turn = if ring.len() <= 2 { TAU / ring.len() as f32 } else { first.angle_to(last) };
        if turn <= 0.0 {
            points.push(at + (first + last) * radius / (1.0 + first.dot(last)).max(0.5));
        } else {
            let chords = (turn / max_turn).ceil() as u32;
            let count = if ring.len() == 1 { chords } else { chords + 1 };
            let normal = |i| Vec2::from_angle(turn * i as f32 / chords as f32).rotate(first);
            points.extend((0..count).map(|i| at + normal(i) * radius));
        }
    }
    points
}

/// The corners of a box, counter-clockwise.
pub(crate) fn rectangle(Aabb { min, max }: Aabb) -> [Vec2; 4] {
    [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
}
