//! A freehand stroke: a simplified polyline, thickened into boxes or capsules.

use glam::{DVec2, Vec2};

use super::MAX_POINTS;
use super::disjoint_union::DisjointUnion;
use super::part::{Part, Parts};
use super::placer::Placer;
use crate::error::{Result, check_count};
use crate::geometry::{Convex, Polygon, Region, Segment, simplify_shaky};
use crate::tolerances::Tolerances;

/// How far the simplified path may stray from the pointer's, as a share of the width.
const PATH_TOLERANCE: f64 = 0.1;
/// How far a box reaches past a join at the least, as a share of the width, so that boxes overlap.
const LEAST_LAP: f64 = 0.05;
/// A segment that adds less area than this share of the width squared is left out. That is less than
/// the lap, so leaving one out opens no gap.
const LEAST_NEW_AREA: f64 = 0.04;

/// The form of the pen's tip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "line cap", alias = "line join")]
pub enum Nib {
    /// Square ends, which reach half a width past the path, and sharp joins. The parts are boxes.
    #[default]
    Box,
    /// Round ends and joins. The parts are capsules.
    Round,
}

/// The ink that a pen leaves along a path, as a shape.
///
/// Give it the points as the pointer gave them: one point is a dot, and the path may repeat points,
/// turn back and cross itself. It is simplified to within a tenth of the width, a shake that is finer
/// than the width is smoothed away, and ink that is laid twice weighs once.
///
/// ```
/// use kerf2d::{Nib, Stroke, vec2};
///
/// let stem = [vec2(0.0, 0.0), vec2(0.0, 2.0)];
/// let bar = [vec2(-0.6, 1.4), vec2(0.6, 1.4)];
/// let letter_t = Stroke::new(&stem, 0.2).and(&bar).nib(Nib::Round);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[doc(alias = "thick polyline", alias = "freehand")]
pub struct Stroke {
    pub(super) paths: Vec<Vec<Vec2>>,
    pub(super) brush: Brush,
    pub(super) is_filled: bool,
}

impl Stroke {
    /// The ink along `points`, `width` wide in all.
    pub fn new(points: &[Vec2], width: f32) -> Self {
        Self { paths: vec![points.to_vec()], brush: Brush { width, nib: Nib::default() }, is_filled: false }
    }

    /// Lifts the pen and draws another path. The two are one shape, whether or not they touch.
    pub fn and(mut self, points: &[Vec2]) -> Self {
        self.paths.push(points.to_vec());
        self
    }

    /// The form of the tip. The default is [`Nib::Box`].
    pub fn nib(mut self, nib: Nib) -> Self {
        self.brush.nib = nib;
        self
    }

    /// Closes each path with a straight line, and fills all that it winds around.
    pub fn filled(self, is_filled: bool) -> Self {
        Self { is_filled, ..self }
    }

    pub(super) fn parts(&self, placer: &Placer) -> Result<Parts> {
        let (brush, tolerances) = (self.brush, placer.tolerances);
        tolerances.check_size("width", brush.width)?;
        check_count("points", self.paths.iter().map(Vec::len).sum(), 1..=MAX_POINTS)?;
        let width = f64::from(brush.width);
        let mut paths = Vec::new();
        for points in self.paths.iter().filter(|points| !points.is_empty()) {
            let mut path = simplify_shaky(&placer.place(points)?, brush.path_tolerance(tolerances), width);
            path.dedup_by(|b, a| a.distance(*b) < PATH_TOLERANCE * width);
            paths.push(path);
        }
        let mut union = DisjointUnion::new(paths.iter().map(Vec::len).sum(), tolerances);
        for mut path in paths {
            if self.is_filled && path.len() > 2 {
                for polygon in Region::new(&path, &[])?.convex_parts() {
                    union.add(Part::from_polygon(polygon, tolerances), 0.0)?;
                }
                path.push(path[0]);
                path.dedup();
            }
            for part in brush.parts_along(&path, tolerances) {
                union.add(part, LEAST_NEW_AREA * width * width)?;
            }
        }
        Ok(Parts { list: union.into_parts(), is_connected: self.paths.len() == 1 })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Brush {
    pub width: f32,
    pub nib: Nib,
}

impl Brush {
    pub(super) fn path_tolerance(self, tolerances: &Tolerances) -> f64 {
        (PATH_TOLERANCE * f64::from(self.width)).max(f64::from(tolerances.slop) / 4.0)
    }

    /// One part for each segment of a path, or for its only point.
    fn parts_along(self, path: &[DVec2], tolerances: &Tolerances) -> impl Iterator<Item = Part> {
        let last = path.len() - 1;
        let lap =
            move |i: usize| if i == 0 || i >= last { 0.5 } else { mitre(path[i - 1], path[i], path[i + 1]) };
        (0..last.max(1))
            .map(move |i| self.part([path[i], path[last.min(i + 1)]], [lap(i), lap(i + 1)], tolerances))
    }

    /// The part between two points. A box reaches past each by its share of the width in `laps`.
    pub(super) fn part(self, ends: [DVec2; 2], laps: [f64; 2], tolerances: &Tolerances) -> Part {
        let (width, spine) = (f64::from(self.width), Segment::new(ends[0], ends[1]));
        match self.nib {
            Nib::Round => Part::new(Convex::from_core(&Polygon::around(ends), self.width / 2.0)),
            Nib::Box => {
                let (from, to) = (spine.at(-laps[0] * width), spine.at(spine.length + laps[1] * width));
                let side = spine.direction.perp() * (width / 2.0);
                Part::from_polygon(
                    [from - side, to - side, to + side, from + side].into_iter().collect(),
                    tolerances,
                )
            }
        }
    }
}

/// How far past `joint` two boxes reach, as a share of the width, if their outer corners just meet.
/// At a turn sharper than a right angle they end square instead.
fn mitre(before: DVec2, joint: DVec2, after: DVec2) -> f64 {
    let (a, b) = (Segment::new(before, joint).direction, Segment::new(joint, after).direction);
    let half_turn_tangent = if a.dot(b) > 0.0 { a.perp_dot(b).abs() / (1.0 + a.dot(b)) } else { 1.0 };
    (half_turn_tangent / 2.0).max(LEAST_LAP)
}
