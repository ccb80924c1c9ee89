//! A body of many parts is traced in square tiles of its model frame, and only in those that are in view.
//!
//! Each tile is known by a hash of the parts that reach it, so an edit has only its own tiles traced again.

use glam::{DVec2, Vec2};
use i_overlay::core::fill_rule::FillRule;
use kerf2d::{Aabb, BodyRef, Convex, FixtureRef, Pose};

use super::figure::{Figure, extend_chain, fingerprint, link, mix, outline};
use super::role::Role;
use crate::list::clip::ClipBox;
use crate::list::region::{Region, rectangle};

/// A body with more parts than this is traced in tiles. A smaller one is quick to trace whole.
pub(super) const MOST_WHOLE_PARTS: usize = 128;
/// The view's diagonal is at most this many tiles long.
const TILES_ACROSS: f64 = 16.0;

/// One tile, and the parts of a body that reach it.
pub(super) struct Tile<'a> {
    square: ClipBox,
    parts: Vec<(FixtureRef<'a>, &'a Convex)>,
    tolerance: f32,
}

/// The least box of a model frame that holds `area` of the world.
pub(super) fn in_model_frame(area: Aabb, pose: Pose) -> Aabb {
    let [a, b, c, d] = rectangle(area).map(|corner| pose.to_model(corner));
    Aabb::new(a, c).union(Aabb::new(b, d))
}

/// The tiles in `view` that hold any of a body that stands at `pose`. Outlines are true to `tolerance`.
pub(super) fn in_view(body: BodyRef<'_>, pose: Pose, view: Aabb, tolerance: f32) -> Vec<Tile<'_>> {
    let area = in_model_frame(view, pose);
    let [min, max] = [area.min, area.max].map(|corner| corner.as_dvec2());
    // The size follows the view, and not the model's box, which changes as a body turns.
    let least = f64::from(f32::EPSILON) * min.abs().max(max.abs()).max_element();
    let side = (view.size().as_dvec2().length() / TILES_ACROSS).max(least).log2().ceil().exp2();
    let (first, last) = ((min / side).floor().as_i64vec2(), (max / side).floor().as_i64vec2());
    let places =
        (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| DVec2::new(x as f64, y as f64)));
    let tile = |place: DVec2| {
        let square = ClipBox { min: place * side, max: (place + 1.0) * side };
        let reach = square.grown(border_width(square, tolerance));
        let parts = body.parts_in(Aabb::new(reach.min.as_vec2(), reach.max.as_vec2()));
        let parts = Vec::from_iter(parts.filter(|(_, part)| reaches(part, reach)));
        (!parts.is_empty()).then_some(Tile { square, parts, tolerance })
    };
    places.filter_map(tile).collect()
}

/// Parts are united this far past a tile, so that the edges which clipping makes are never drawn.
fn border_width(square: ClipBox, tolerance: f32) -> f64 {
    (8.0 * f64::from(tolerance)).max((square.max.x - square.min.x) / 64.0)
}

/// Whether no edge of the part has the whole box beyond it. The bounds of a long slanted part say little.
fn reaches(part: &Convex, area: ClipBox) -> bool {
    let (center, half) =
        (area.min.midpoint(area.max), 0.5 * (area.max - area.min) + f64::from(part.radius()));
    let vertices = || part.vertices().map(|vertex| vertex.as_dvec2());
    vertices().zip(vertices().skip(1).chain(vertices().next())).all(|(from, to)| {
        let inward = (to - from).perp();
        inward.dot(center - from) + inward.abs().dot(half) >= 0.0
    })
}

impl Tile<'_> {
    pub(super) fn part_count(&self) -> usize {
        self.parts.len()
    }

    pub(super) fn fingerprint(&self) -> u64 {
        let square = [self.square.min, self.square.max].map(|corner| corner.to_array().map(f64::to_bits));
        let words = square.into_iter().flatten().flat_map(|bits| [bits as u32, (bits >> 32) as u32]);
        words.fold(fingerprint(self.parts.iter().copied()), mix)
    }

    pub(super) fn trace(&self) -> Figure {
        let mut chains = Vec::new();
        for ends in self.parts.iter().filter_map(|(_, part)| link(part)) {
            for line in self.square.line(&ends.map(|end| end.as_dvec2())) {
                extend_chain(&mut chains, [line[0], line[1]].map(|end| end.as_vec2()));
            }
        }
        let areas = self.parts.iter().filter(|(_, part)| link(part).is_none());
        Figure::of_pieces(areas.map(|&(fixture, part)| (Role::of(fixture), part)), chains, |parts| {
            self.unite(parts)
        })
    }

    fn unite(&self, parts: &[&Convex]) -> Region {
        if parts.is_empty() {
            return Region::default();
        }
        let (square, tolerance) = (self.square, self.tolerance);
        let reach = square.grown(border_width(square, tolerance));
        // About the tile's corner, single precision is enough.
        let local = |part| {
            reach.ring(grown(part, tolerance)).iter().map(|&point| (point - square.min).as_vec2()).collect()
        };
        let narrow = |points: Vec<DVec2>| Vec::from_iter(points.iter().map(|point| point.as_vec2()));
        let (mut rings, mut border) = (Vec::new(), Vec::new());
        for mut ring in
            Region::united(&Vec::from_iter(parts.iter().copied().map(local)), FillRule::NonZero).rings
        {
            // Growing has left a small notch wherever two parts meet.
            ring.dedup_by(|next, kept| next.distance(*kept) < 2.0 * tolerance);
            let ring = Vec::from_iter(ring.iter().map(|point| point.as_dvec2() + square.min));
            // A loop begins in the middle of an edge, so that each of its corners is drawn as a join.
            let start = [ring[0].midpoint(ring[ring.len() - 1])];
            border.extend(square.line(&[&start, &ring[..], &start].concat()).into_iter().map(narrow));
            rings.push(narrow(square.ring(ring)));
        }
        Region::tile(rings, border)
    }
}

/// The part's outline with each edge moved out a little. Rounding leaves hairline cracks, which would be outlined.
fn grown(part: &Convex, tolerance: f32) -> Vec<DVec2> {
    let ring = outline(part, tolerance);
    let farthest = ring.iter().fold(Vec2::ZERO, |farthest, point| farthest.max(point.abs())).max_element();
    let margin = f64::from(tolerance.max(f32::EPSILON * farthest));
    let moved = |(from, to): (&Vec2, &Vec2)| {
        let ends = [from, to].map(|end| end.as_dvec2());
        ends.map(|end| end - (ends[1] - ends[0]).perp().normalize_or_zero() * margin)
    };
    ring.iter().zip(ring.iter().cycle().skip(1)).flat_map(moved).collect()
}
