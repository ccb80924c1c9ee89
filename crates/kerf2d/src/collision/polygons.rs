//! The manifold of two cores of two or more vertices, by the separating axis test (SAT) with clipping.
//!
//! The face of greatest separation is the reference edge, and the incident edge is clipped to its side
//! planes.

use std::hint::select_unpredictable;

use fearless_simd::{f32x4, prelude::*};
use glam::{Vec2, vec2};

use super::manifold::{Manifold, PairSide};
use crate::geometry::{Convex, Corner};
use crate::math::{Pose, baseline, min};

#[inline]
pub(super) fn collide(a: &Convex, b: &Convex, pose: Pose, margin: f32, slop: f32) -> Manifold {
    let radius = a.radius + b.radius;
    let (face_a, height_a) = max_separation(&a.corners, &b.corners, pose);
    if height_a - radius > margin {
        return Manifold::apart(
            PairSide::A,
            a.corners[face_a].normal,
            Some(face_a as u32),
            height_a - radius,
        );
    }
    let inverse = pose.inverse();
    let (face_b, height_b) = max_separation(&b.corners, &a.corners, inverse);
    // The bias keeps the choice from flickering between two faces that lie flat on each other.
    let (side, shape, face, height, other, pose) = match height_b > height_a + 0.1 * slop {
        false => (PairSide::A, a, face_a, height_a, b, pose),
        true => (PairSide::B, b, face_b, height_b, a, inverse),
    };
    let mut manifold = Manifold::apart(side, shape.corners[face].normal, Some(face as u32), height - radius);
    if manifold.gap > margin {
        return manifold;
    }

    let edges = EdgePair::new(shape, face, other, pose);
    edges.clip(&mut manifold, margin, 0.05 * slop);
    if height < -slop {
        if manifold.len == 0 {
            manifold.push(edges.deepest(), manifold.gap, margin);
        }
    } else if radius > 0.0 {
        edges.round_corners(&mut manifold, margin, slop);
    }
    manifold
}

/// The face of `shape` that `other` lies farthest above, and how far.
#[inline(always)]
fn max_separation(shape: &[Corner], other: &[Corner], pose: Pose) -> (usize, f32) {
    /// Up to here, trying every vertex is quicker than walking to the lowest.
    const FEW: usize = 8;
    let mut best = (0, f32::MIN);
    if other.len() <= FEW {
        for (group, faces) in shape.chunks(4).enumerate() {
            let (face, height) = max_separation_of_four(faces, other, pose);
            best = select_unpredictable(height > best.1, (4 * group + face, height), best);
        }
        return best;
    }
    let mut lowest = None;
    for (face, corner) in shape.iter().enumerate() {
        let normal = pose.rotation.inverse() * corner.normal;
        let low = normal.dot(other[*lowest.insert(lowest_vertex(other, normal, lowest))].point);
        let height = low + corner.normal.dot(pose.position - corner.point);
        if height > best.1 {
            best = (face, height);
        }
    }
    best
}

/// [`max_separation`] for one to four faces, all at once.
#[inline(always)]
fn max_separation_of_four(faces: &[Corner], other: &[Corner], pose: Pose) -> (usize, f32) {
    let (simd, _) = baseline();
    let [x, y, normal_x, normal_y] = Corner::four(simd, faces);
    let (cos, sin) = (pose.rotation.cos(), pose.rotation.sin());
    let (up_x, up_y) = (normal_x * cos + normal_y * sin, normal_y * cos - normal_x * sin);
    // Four at a time, with the last repeated, since a loop of any length would end on a wrong branch.
    let lows = other.chunks(4).fold(f32x4::splat(simd, f32::MAX), |lows, vertices| {
        let low = |vertex: usize| {
            let point = vertices[vertex.min(vertices.len() - 1)].point;
            up_x * point.x + up_y * point.y
        };
        low(0).min(low(1)).min(low(2).min(low(3))).min(lows)
    });
    // Targets differ on the sign of min(0, -0). Adding zero makes it positive on all.
    let heights = lows + 0.0 - (normal_x * (x - pose.position.x) + normal_y * (y - pose.position.y));
    let height = heights.reduce_max();
    ((heights.simd_eq(height).to_bitmask().trailing_zeros() as usize).min(faces.len() - 1), height)
}

/// The vertex that is lowest along `up`. As `up` turns counter-clockwise so does that vertex, so a
/// walk on from the `last` answer makes a round of all faces take linear time.
fn lowest_vertex(corners: &[Corner], up: Vec2, last: Option<usize>) -> usize {
    let Some(mut lowest) = last else {
        let height = |i: &usize| up.dot(corners[*i].point);
        return (0..corners.len()).min_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or(0);
    };
    for _ in 0..corners.len() {
        // An edge runs a quarter turn from its normal. A level one that faces up is the far side.
        let normal = corners[lowest].normal;
        if normal.perp_dot(up) >= if normal.dot(up) > 0.0 { 1e-6 } else { 0.0 } {
            break;
        }
        lowest = (lowest + 1) % corners.len();
    }
    lowest
}

/// A reference edge, and the edge of the other shape that faces it most squarely.
pub(super) struct EdgePair {
    normal: Vec2,
    length: f32,
    radius: f32,
    /// The incident edge's ends in their own frame, in the order in which they lie along the reference edge.
    ends: [Vec2; 2],
    /// The same ends, as the distance along the reference edge and the height above it.
    placed: [Vec2; 2],
}

impl EdgePair {
    #[inline(always)]
    pub(super) fn new(shape: &Convex, face: usize, other: &Convex, pose: Pose) -> Self {
        let Corner { point: start, normal } = shape.corners[face];
        let up = pose.rotation.inverse() * normal;
        let (mut edge, mut least) = (0, f32::MAX);
        for (group, corners) in other.corners.chunks(4).enumerate() {
            let [_, _, x, y] = Corner::four(baseline().0, corners);
            let rises = x * up.x + y * up.y;
            let lowest = rises.reduce_min();
            let first = (rises.simd_eq(lowest).to_bitmask().trailing_zeros() as usize).min(corners.len() - 1);
            (edge, least) = select_unpredictable(lowest < least, (4 * group + first, lowest), (edge, least));
        }
        let ends = [other.corners[other.after(edge)].point, other.corners[edge].point];
        let origin = vec2(normal.perp_dot(pose.position - start), normal.dot(pose.position - start));
        let place = |end: Vec2| origin + vec2(up.perp_dot(end), up.dot(end));
        let length = normal.perp_dot(shape.corners[shape.after(face)].point - start);
        Self {
            normal,
            length,
            radius: shape.radius + other.radius,
            ends,
            placed: [place(ends[0]), place(ends[1])],
        }
    }

    /// Adds the ends of the stretch that the edges share. Corners that share less than `graze` miss.
    #[inline]
    pub(super) fn clip(&self, manifold: &mut Manifold, margin: f32, graze: f32) {
        let ([first, last], graze) = (self.placed, min(graze, 0.25 * self.length));
        if last.x < graze || first.x > self.length - graze {
            return;
        }
        let span = last - first;
        let crossings = vec2(-first.x, self.length - first.x) / span.x;
        let is_cut = vec2(first.x, self.length).cmplt(vec2(0.0, last.x));
        let [from, to] = Vec2::select(is_cut, crossings, Vec2::Y).to_array();
        for share in [from, to] {
            let position = self.ends[0] + (self.ends[1] - self.ends[0]) * share;
            manifold.push(position, first.y + span.y * share - self.radius, margin);
        }
    }

    fn deepest(&self) -> Vec2 {
        self.ends[usize::from(self.placed[1].y < self.placed[0].y)]
    }

    /// Rounded shapes may be nearest at a vertex of each, beyond the stretch that the edges share.
    #[inline]
    fn round_corners(&self, manifold: &mut Manifold, margin: f32, slop: f32) {
        let beyond = |end: Vec2| vec2(end.x - end.x.clamp(0.0, self.length.abs()), end.y);
        let offsets = [beyond(self.placed[0]), beyond(self.placed[1])];
        let end = usize::from(offsets[1].length_squared() < offsets[0].length_squared());
        let (offset, distance) = (offsets[end], offsets[end].length());
        let separation = distance - self.radius;
        // The end is the nearest point of its edge only if that edge leads away from the vertex.
        let leads_away = offset.dot(self.placed[1 - end] - self.placed[end]) >= 0.0;
        let is_nearest = leads_away || self.placed[1].x <= slop || self.placed[0].x >= self.length - slop;
        if is_nearest && distance > 1e-12 && separation + 0.1 * slop < manifold.separation() {
            let normal = (self.normal.perp() * offset.x + self.normal * offset.y) / distance;
            *manifold = Manifold::apart(manifold.reference, normal, None, separation);
            manifold.push(self.ends[end], separation, margin);
        }
    }
}
