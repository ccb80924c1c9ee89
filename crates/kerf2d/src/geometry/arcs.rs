//! Conversion between rounded collision shapes and exact polygons. Arcs are flattened with their area kept.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, Vec2, dvec2};
use smallvec::SmallVec;

use super::convex::Convex;
use super::path::simplify_loop;
use super::polygon::Polygon;
use super::segment::Segment;

/// The widest angle that one edge may stand for. It keeps a disc's inertia to 0.02%.
const MAX_STEP: f64 = TAU / 16.0;
/// The narrowest. It keeps to the slop up to a radius of a kilometre.
const MIN_STEP: f64 = TAU / 1024.0;

/// The turn of the outward normal at one vertex.
pub(super) struct CornerArc {
    pub center: DVec2,
    pub from: DVec2,
    pub to: DVec2,
    pub angle: f64,
}

pub(super) fn corner_arcs(core: &Polygon) -> impl Iterator<Item = CornerArc> + '_ {
    let count = core.0.len();
    let normal = |a: DVec2, b: DVec2| -Segment::new(a, b).direction.perp();
    (0..count).map(move |i| {
        let center = core.0[i];
        let (from, to) =
            (normal(core.0[(i + count - 1) % count], center), normal(center, core.0[(i + 1) % count]));
        let angle = match count {
            1 => TAU,
            2 => PI,
            _ => libm::atan2(from.perp_dot(to).abs(), from.dot(to)),
        };
        CornerArc { center, from, to, angle }
    })
}

impl CornerArc {
    /// Adds vertices that enclose the same area as the arc of `radius`.
    fn flatten(&self, radius: f64, max_step: f64, points: &mut Polygon) {
        let steps = libm::ceil(self.angle / max_step).max(2.0);
        let step = self.angle / steps;
        let turn = dvec2(libm::cos(step), libm::sin(step));
        let spokes =
            std::iter::successors(Some(self.from), |&spoke| Some(turn.rotate(spoke))).take(steps as usize);
        if self.angle == TAU {
            let reach = radius * (step / turn.y).sqrt();
            return points.0.extend(spokes.map(|spoke| self.center + spoke * reach));
        }
        // The ends stay on the straight sides, and the others move out by the factor x for which
        // sin(step) (2x + (steps - 2) x²) = angle.
        points.0.push(self.center + self.from * radius);
        if turn.y > 0.0 {
            let ratio = self.angle / turn.y;
            let reach = radius * ratio / (1.0 + (1.0 + (steps - 2.0) * ratio).sqrt());
            points.0.extend(spokes.skip(1).map(|spoke| self.center + spoke * reach));
            points.0.push(self.center + self.to * radius);
        }
    }
}

impl Polygon {
    /// Adds to `points` the outline of this core, grown by `radius` and flattened to within `slop`.
    pub(crate) fn add_rounded(&self, radius: f64, slop: f32, points: &mut Self) {
        // A chord over the angle a lies r a² / 8 below its arc.
        let max_step = (8.0 * f64::from(slop) / radius).sqrt().clamp(MIN_STEP, MAX_STEP);
        corner_arcs(self).for_each(|arc| arc.flatten(radius, max_step, points));
    }
}

impl Convex {
    pub(crate) fn core(&self) -> Polygon {
        self.vertices().map(|point| point.as_dvec2()).collect()
    }

    /// The polygon of equal area that lies within `slop` of the surface.
    pub(crate) fn flattened(&self, slop: f32) -> Polygon {
        let (core, radius) = (self.core(), f64::from(self.radius));
        if radius == 0.0 {
            return core;
        }
        let mut points = Polygon::default();
        core.add_rounded(radius, slop, &mut points);
        points
    }

    /// Rounds the vertices of `core`, which must stay distinct and convex. One makes a circle.
    pub(crate) fn from_core(core: &Polygon, radius: f32) -> Self {
        let points: SmallVec<[Vec2; 8]> = core.0.iter().map(|point| point.as_vec2()).collect();
        if let [center] = points[..] { Self::circle(center, radius) } else { Self::new(&points, radius) }
    }

    /// A sound shape within `tolerance` of any polygon. One too thin for `f32` becomes a capsule.
    pub(crate) fn approximating(polygon: &Polygon, tolerance: f64) -> Self {
        let round = |point: &DVec2| point.as_vec2().as_dvec2();
        let hull = Polygon::around(simplify_loop(&polygon.0, tolerance).iter().map(round));
        Self::from_core(&hull, if hull.0.len() < 3 { tolerance as f32 } else { 0.0 })
    }
}
