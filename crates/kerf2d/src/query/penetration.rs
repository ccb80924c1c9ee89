//! Penetration depth: the minimum translation vector (MTV) that takes a shape out of a union of convex parts.
//!
//! The offsets at which the shape overlaps one part form their Minkowski difference. The answer is the
//! nearest offset that lies in none of those, so it is on the border of one. Each edge of each difference is
//! followed, from its nearest point, until it comes out of all the others. An arc is followed by short
//! tangents.

use glam::Vec2;

use super::obstacle::Obstacle;
use crate::geometry::Convex;
use crate::math::{Aabb, Pose, Rotation, canonical, max, min};
use crate::tolerances::Tolerances;

/// The search gives up once it would have to look at more pairs of parts than this.
const MOST_PAIRS: usize = 2048;
/// An edge is followed through no more than this many parts.
const MOST_CROSSINGS: usize = 32;
/// The tangents to a whole circle. They stray from it by 0.5% of its radius.
const TANGENTS: u8 = 32;
/// Each refinement squares the error of a point between two arcs.
const REFINEMENTS: usize = 4;

/// Takes a convex part of the shape, and an obstacle.
pub(crate) type PairVisitor<'a> = &'a mut dyn FnMut(&Convex, &Obstacle);

/// The shortest way out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Penetration {
    pub normal: Vec2,
    pub depth: f32,
}

/// A shape of one or more convex parts, among obstacles.
pub(crate) struct PenetrationSearch<'a> {
    pub pose: Pose,
    /// Visits the pairs that may overlap if the shape is moved by any offset within a box.
    pub each_pair: &'a dyn Fn(Aabb, PairVisitor),
    pub tolerances: &'a Tolerances,
}

/// The offsets that lie `height` along `normal`.
#[derive(Clone, Copy)]
struct SupportLine {
    normal: Vec2,
    height: f32,
}

/// An offset at which the shape is free, and the tangent of the last obstacle that it left on the way there.
#[derive(Clone, Copy)]
struct FreeOffset {
    penetration: Penetration,
    tangent: Option<SupportLine>,
}

impl PenetrationSearch<'_> {
    /// `None` if the shape overlaps nothing, or is too deep among too many parts.
    pub(crate) fn run(&self) -> Option<Penetration> {
        // No way out is shorter than that of one part, and nearly always that one will do.
        let deepest = self.deepest()?;
        if self.next_exit(deepest.normal * deepest.depth, deepest.normal).is_none() {
            return Some(deepest);
        }
        let mut radius = deepest.depth;
        let mut best = loop {
            radius *= 2.0;
            let (area, mut count) = (Aabb::from_center(Vec2::ZERO, Vec2::splat(radius)), 0);
            (self.each_pair)(area, &mut |_, _| count += 1);
            if count > MOST_PAIRS || radius > 4.0 * self.tolerances.max_coordinate {
                return None;
            } else if let Some(best) = self.nearest_within(area, radius) {
                break Some(best);
            }
        };
        for _ in 0..REFINEMENTS {
            let Some(line) = best?.tangent else { break };
            self.follow(line, [f32::MAX; 2], radius, &mut best);
        }
        best.map(|best| best.penetration)
    }

    fn deepest(&self) -> Option<Penetration> {
        let mut deepest = None::<Penetration>;
        (self.each_pair)(Aabb::new(Vec2::ZERO, Vec2::ZERO), &mut |shape, obstacle| {
            let gap = obstacle.gap(shape, self.pose);
            let found = Penetration { normal: canonical(gap.normal), depth: -gap.width };
            if found.depth > 0.0 && deepest.is_none_or(|deepest| found.rank() > deepest.rank()) {
                deepest = Some(found);
            }
        });
        deepest
    }

    fn nearest_within(&self, area: Aabb, radius: f32) -> Option<FreeOffset> {
        let mut best = None;
        (self.each_pair)(area, &mut |shape, obstacle| {
            let overlap = |normal| obstacle.overlap_along(normal, shape, self.pose);
            let normals = face_normals(obstacle.convex, obstacle.pose)
                .chain(face_normals(shape, self.pose).map(|normal| -normal))
                .chain([obstacle.gap(shape, self.pose).normal]);
            for normal in normals {
                // Of two edges that meet at the answer, at least one faces away from the start.
                let line = SupportLine { normal, height: overlap(normal) };
                if line.height > 0.0 {
                    self.follow(line, [overlap(normal.perp()), overlap(-normal.perp())], radius, &mut best);
                }
            }
        });
        // Few arcs are nearer than the best of the edges.
        let turn = Rotation::from_angle(std::f32::consts::TAU / f32::from(TANGENTS));
        (self.each_pair)(area, &mut |shape, obstacle| {
            let half = (shape.radius + obstacle.convex.radius) * turn.sin() / (1.0 + turn.cos());
            let normals = std::iter::successors(Some(Vec2::Y), |&normal| Some(turn * normal));
            for normal in normals.take(if half > 0.0 { TANGENTS.into() } else { 0 }) {
                let offset = obstacle.touching_offset(normal, shape, self.pose);
                let (line, along) =
                    (SupportLine { normal, height: normal.dot(offset) }, normal.perp_dot(offset));
                if line.height > 0.0 {
                    self.follow(line, [half + along, half - along], radius, &mut best);
                }
            }
        });
        best
    }

    /// Follows a line as far as `reaches` to its left and right, and keeps the first free offset if it is the
    /// `best`. The depth never falls on the way, even by rounding, so a line that is given up could not have won.
    fn follow(&self, line: SupportLine, reaches: [f32; 2], radius: f32, best: &mut Option<FreeOffset>) {
        for (side, direction) in [line.normal.perp(), -line.normal.perp()].into_iter().enumerate() {
            let (mut along, mut tangent) = (max(-reaches[1 - side], 0.0), None);
            for _ in 0..MOST_CROSSINGS {
                let offset = line.normal * line.height + direction * along;
                let depth = (line.height * line.height + along * along).sqrt();
                if along > reaches[side] || depth > best.map_or(radius, |best| best.penetration.depth) {
                    break;
                }
                let Some((distance, normal)) = self.next_exit(offset, direction) else {
                    let way =
                        if along == 0.0 { line.normal * line.height.signum() } else { offset.normalize() };
                    let found =
                        FreeOffset { penetration: Penetration { normal: canonical(way), depth }, tangent };
                    if best.is_none_or(|best| found.rank() < best.rank()) {
                        *best = Some(found);
                    }
                    break;
                };
                along += distance;
                tangent = Some(SupportLine { normal, height: normal.dot(offset + direction * distance) });
            }
        }
    }

    /// How far the shape must go on from `offset` to leave the obstacle that reaches farthest that way, and
    /// the normal there. `None` if it is free.
    fn next_exit(&self, offset: Vec2, direction: Vec2) -> Option<(f32, Vec2)> {
        let pose = Pose { position: self.pose.position + offset, ..self.pose };
        let rounding =
            2.0 * self.tolerances.min_size + 4.0 * f32::EPSILON * pose.position.abs().max_element();
        let mut last = None::<(f32, f32, [f32; 2])>;
        (self.each_pair)(Aabb::new(offset, offset), &mut |shape, obstacle| {
            let far = obstacle.overlap_along(direction, shape, pose);
            if last.is_some_and(|last| far < last.0) || obstacle.gap(shape, pose).width >= -rounding {
                return;
            }
            let beyond = Pose { position: pose.position + direction * far, ..pose };
            let (back, normal) = obstacle
                .cast(shape, beyond, direction * -far, 0.0)
                .map_or((0.0, direction), |(back, gap)| (back, gap.normal));
            let exit = (far, max(far - back, min(far, rounding)), canonical(normal).to_array());
            if last.is_none_or(|last| exit > last) {
                last = Some(exit);
            }
        });
        last.map(|(_, distance, normal)| (distance, normal.into()))
    }
}

impl Penetration {
    /// By depth, and then by direction, so that the order of traversal never decides.
    fn rank(self) -> [f32; 3] {
        [self.depth, -self.normal.y, self.normal.x]
    }
}

impl FreeOffset {
    /// The tangent counts too, since the refinement starts from it.
    fn rank(self) -> ([f32; 3], Option<[f32; 3]>) {
        (self.penetration.rank(), self.tangent.map(|line| line.normal.extend(line.height).to_array()))
    }
}

fn face_normals(convex: &Convex, pose: Pose) -> impl Iterator<Item = Vec2> {
    let corners = if convex.corners.len() > 1 { &convex.corners[..] } else { &[] };
    corners.iter().map(move |corner| pose.rotation * corner.normal)
}
