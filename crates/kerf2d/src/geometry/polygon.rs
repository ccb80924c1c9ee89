//! Convex polygons in `f64`, and how a line divides them.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use super::{Segment, Span};
use crate::math::Aabb;

/// Where something lies with respect to a directed line.
pub(crate) enum Split<T> {
    Left,
    /// To the right, or along the line.
    Right,
    /// It lay across the line. These are its left and its right.
    Both(T, T),
}

/// A convex polygon, counter-clockwise. One of two vertices is a link of a chain.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Polygon(pub SmallVec<[DVec2; 6]>);

impl FromIterator<DVec2> for Polygon {
    fn from_iter<I: IntoIterator<Item = DVec2>>(points: I) -> Self {
        Self(points.into_iter().collect())
    }
}

impl Polygon {
    /// The convex hull, without collinear vertices. It has fewer than three if there is no area.
    pub(crate) fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        let mut sorted: SmallVec<[DVec2; 16]> = points.into_iter().collect();
        // Adding zero makes negative zero positive.
        sorted.sort_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
        sorted.dedup();
        if sorted.len() < 3 {
            return sorted.into_iter().collect();
        }
        let mut hull = Self::default();
        for _lower_then_upper in 0..2 {
            let floor = hull.0.len();
            for &point in &sorted {
                while matches!(hull.0[floor..], [.., a, b] if (b - a).perp_dot(point - b) <= 0.0) {
                    hull.0.pop();
                }
                hull.0.push(point);
            }
            hull.0.pop();
            sorted.reverse();
        }
        hull
    }

    pub(crate) fn is_link(&self) -> bool {
        self.0.len() == 2
    }

    /// The ends of each edge.
    #[inline]
    pub(crate) fn sides(&self) -> impl Iterator<Item = (DVec2, DVec2)> + Clone + '_ {
        super::sides(&self.0)
    }

    /// The inside is on the left of each.
    #[inline]
    pub(crate) fn edges(&self) -> impl Iterator<Item = Segment> + Clone + '_ {
        self.sides().filter(|(a, b)| a != b).map(|(a, b)| Segment::new(a, b))
    }

    pub(crate) fn bounds(&self) -> Aabb {
        Aabb::around(self.0.iter().map(|point| point.as_vec2()))
    }

    /// The mean of the vertices.
    pub(crate) fn middle(&self) -> DVec2 {
        self.0.iter().sum::<DVec2>() / self.0.len() as f64
    }

    /// The range of the vertices' offsets to the left of `line`.
    #[inline]
    pub(crate) fn offsets(&self, line: Segment) -> Span {
        self.0.iter().fold(Span::EMPTY, |span, &point| span.including(line.offset(point)))
    }

    /// The stretch of `line` that lies abreast of the polygon's points whose offsets are in `strip`.
    pub(crate) fn shadow(&self, line: Segment, strip: Span) -> Span {
        let mut span = Span::EMPTY;
        for (a, b) in self.sides() {
            let (from, to) = (line.offset(a), line.offset(b));
            if (strip.from..=strip.to).contains(&from) {
                span = span.including(line.along(a));
            }
            for level in [strip.from, strip.to] {
                if (from < level) != (to < level) {
                    span = span.including(line.along(a + (b - a) * ((level - from) / (to - from))));
                }
            }
        }
        span
    }

    /// Divides the polygon exactly in two. The division bends to take in a vertex within `snap` of
    /// the line, and a polygon that reaches no further than that across it stays whole.
    pub(crate) fn split(&self, line: Segment, snap: f64) -> Split<Self> {
        let offsets = self.offsets(line);
        if offsets.to <= snap {
            return Split::Right;
        } else if offsets.from >= -snap {
            return Split::Left;
        }
        let meet = |a: DVec2, b: DVec2| a + (b - a) * (line.offset(a) / (line.offset(a) - line.offset(b)));
        if let [a, b] = self.0[..] {
            let (first, second) = (Self(smallvec![a, meet(a, b)]), Self(smallvec![meet(a, b), b]));
            return if line.offset(a) > 0.0 {
                Split::Both(first, second)
            } else {
                Split::Both(second, first)
            };
        }
        // Walk once round from the leftmost vertex, changing sides on the way to the rightmost and back.
        let count = self.0.len();
        let first = self.0.iter().position(|&point| line.offset(point) == offsets.to).unwrap_or(0);
        let (mut halves, mut side, mut may_change) = ([Self::default(), Self::default()], 0, true);
        let mut previous = self.0[first];
        for index in (first + 1..count).chain(0..=first) {
            let point = self.0[index];
            let depth = if side == 0 { line.offset(point) } else { -line.offset(point) };
            if may_change && depth <= snap {
                let is_on_line = depth >= -snap;
                let crossing = if is_on_line { point } else { meet(previous, point) };
                halves[side].0.push(crossing);
                (side, may_change) = (1 - side, false);
                if !is_on_line {
                    halves[side].0.push(crossing);
                }
            }
            halves[side].0.push(point);
            may_change |= side == 1 && line.offset(point) == offsets.from;
            previous = point;
        }
        let [left, right] = halves;
        Split::Both(left, right)
    }

    /// Zero inside.
    pub(crate) fn distance_to(&self, point: DVec2) -> f64 {
        if self.0.len() > 2 && self.sides().all(|(a, b)| (b - a).perp_dot(point - a) >= 0.0) {
            return 0.0;
        }
        let squares = self.sides().map(|(a, b)| Segment::new(a, b).distance_squared(point));
        squares.fold(f64::INFINITY, f64::min).sqrt()
    }

    /// Zero if they overlap.
    pub(crate) fn distance(&self, other: &Self) -> f64 {
        if self.edges().any(|edge| other.edges().any(|across| edge.crosses(across))) {
            return 0.0;
        }
        let one_way =
            |a: &Self, b: &Self| a.0.iter().map(|&p| b.distance_to(p)).fold(f64::INFINITY, f64::min);
        one_way(self, other).min(one_way(other, self))
    }
}

/// Something convex that a line can divide.
pub(crate) trait Divisible: Clone {
    fn divide(&self, line: Segment, snap: f64) -> Split<Self>;

    /// Returns the share that is left of all `lines`, and adds the other shares to `outside`. If
    /// there is no such share, it adds nothing.
    fn peel(&self, lines: impl Iterator<Item = Segment>, snap: f64, outside: &mut Vec<Self>) -> Option<Self> {
        let (count, mut inside) = (outside.len(), None::<Self>);
        for line in lines {
            match inside.as_ref().unwrap_or(self).divide(line, snap) {
                Split::Left => {}
                Split::Right => {
                    outside.truncate(count);
                    return None;
                }
                Split::Both(left, right) => {
                    outside.push(right);
                    inside = Some(left);
                }
            }
        }
        Some(inside.unwrap_or_else(|| self.clone()))
    }
}

impl Divisible for Polygon {
    fn divide(&self, line: Segment, snap: f64) -> Split<Self> {
        self.split(line, snap)
    }
}
