//! Convex polygons in `f64`: hulls, and splitting and clipping by lines (Sutherland and Hodgman, 1974).

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use super::segment::{Segment, Span, sides};
use crate::math::Aabb;
use crate::store::SharedSort;

/// Where something lies with respect to a directed line.
pub(crate) enum Split<T> {
    Left,
    /// To the right, or along the line.
    Right,
    /// It lay across the line. These are its left and its right.
    Both(T, T),
}

/// Where a polygon's border crosses a line, and the nearest vertices that are off the line.
#[derive(Clone, Copy)]
struct Crossing {
    before: usize,
    point: DVec2,
    after: usize,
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
    /// The convex hull, by Andrew's monotone chain, without collinear vertices. It has fewer than three if
    /// there is no area.
    pub(crate) fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        let mut sorted: SmallVec<[DVec2; 16]> = points.into_iter().collect();
        // Adding zero makes negative zero positive.
        sorted.shared_sort_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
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
        sides(&self.0)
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

    /// The projection onto `line` of the polygon's points whose offsets are in `strip`.
    pub(crate) fn projection(&self, line: Segment, strip: Span) -> Span {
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
        // The border crosses the line on its way from the leftmost vertex to the rightmost, and again
        // on its way back. `side` is 1 for leaving the left, and -1 for leaving the right.
        let points = &self.0[..];
        let crossing = |extreme: f64, side: f64| {
            let mut before = points.iter().position(|&point| line.offset(point) == extreme).unwrap_or(0);
            let next = |index: usize| if index + 1 == points.len() { 0 } else { index + 1 };
            while side * line.offset(points[next(before)]) > snap {
                before = next(before);
            }
            let after = next(before);
            match side * line.offset(points[after]) >= -snap {
                true => Crossing { before, point: points[after], after: next(after) },
                false => Crossing { before, point: meet(points[before], points[after]), after },
            }
        };
        let (rightwards, leftwards) = (crossing(offsets.to, 1.0), crossing(offsets.from, -1.0));
        Split::Both(self.between(leftwards, rightwards), self.between(rightwards, leftwards))
    }

    /// The fragment whose border runs from one crossing to the next.
    fn between(&self, from: Crossing, to: Crossing) -> Self {
        let (head, tail) = match from.after <= to.before {
            true => (&self.0[from.after..=to.before], &[][..]),
            false => (&self.0[from.after..], &self.0[..=to.before]),
        };
        let mut points = SmallVec::with_capacity(head.len() + tail.len() + 2);
        points.push(from.point);
        head.iter().chain(tail).for_each(|&point| points.push(point));
        points.push(to.point);
        Self(points)
    }

    /// Whether one of `edges`, which bound something convex, has all of this polygon outside it.
    pub(crate) fn is_outside(&self, edges: &[Segment], snap: f64) -> bool {
        let points = &self.0[..];
        edges.iter().any(|edge| points.iter().all(|&point| edge.offset(point) <= snap))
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

    /// Returns the fragment that is on the left of all `lines`, and adds the others to `outside`. If there is
    /// no such fragment, it adds nothing.
    fn clip(&self, lines: impl Iterator<Item = Segment>, snap: f64, outside: &mut Vec<Self>) -> Option<Self> {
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
