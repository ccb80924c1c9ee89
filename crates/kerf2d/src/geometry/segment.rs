//! Directed segments in `f64`, and stretches along them.

use glam::DVec2;

use super::tree::Tree;
use crate::math::Aabb;
use crate::store::SharedSort;

/// A stretch of a line, by distance along it. It is empty unless `from <= to`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub from: f64,
    pub to: f64,
}

impl Span {
    pub(crate) const EMPTY: Self = Self { from: f64::INFINITY, to: f64::NEG_INFINITY };
    pub(crate) const ALL: Self = Self { from: f64::NEG_INFINITY, to: f64::INFINITY };

    pub(crate) fn around(margin: f64) -> Self {
        Self { from: -margin, to: margin }
    }

    /// Negative if the span is empty.
    pub(crate) fn length(self) -> f64 {
        self.to - self.from
    }

    pub(crate) fn is_empty(self) -> bool {
        self.from > self.to
    }

    pub(crate) fn grown(self, margin: f64) -> Self {
        Self { from: self.from - margin, to: self.to + margin }
    }

    pub(crate) fn including(self, at: f64) -> Self {
        Self {
            from: if at < self.from { at } else { self.from },
            to: if at > self.to { at } else { self.to },
        }
    }

    pub(crate) fn within(self, other: Self) -> Self {
        Self {
            from: if other.from > self.from { other.from } else { self.from },
            to: if other.to < self.to { other.to } else { self.to },
        }
    }

    /// What is left of this span without `others`, in order. It sorts them.
    pub(crate) fn less(self, others: &mut [Self]) -> impl Iterator<Item = Self> + '_ {
        others.shared_sort_by(|a, b| a.from.total_cmp(&b.from));
        let others = others.iter().copied().filter(|other| !other.is_empty());
        let mut from = self.from;
        let before = move |other: Self| {
            let rest = Self { from, to: other.from }.within(self);
            from = if other.to > from { other.to } else { from };
            rest
        };
        others.chain([Self { from: self.to, to: self.to }]).map(before).filter(|rest| rest.from < rest.to)
    }

    /// The stretch in which `start + rate * distance` lies in this span.
    fn solve(self, start: f64, rate: f64) -> Self {
        if rate == 0.0 {
            return if (self.from..=self.to).contains(&start) { Self::ALL } else { Self::EMPTY };
        }
        Self::EMPTY.including((self.from - start) / rate).including((self.to - start) / rate)
    }
}

/// A segment, which also stands for the directed line through it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment {
    pub start: DVec2,
    /// A unit vector.
    pub direction: DVec2,
    pub length: f64,
}

impl Segment {
    #[inline]
    pub(crate) fn new(start: DVec2, end: DVec2) -> Self {
        let length = start.distance(end);
        Self { start, direction: if length > 0.0 { (end - start) / length } else { DVec2::X }, length }
    }

    pub(crate) fn at(self, distance: f64) -> DVec2 {
        self.start + self.direction * distance
    }

    pub(crate) fn end(self) -> DVec2 {
        self.at(self.length)
    }

    pub(crate) fn span(self) -> Span {
        Span { from: 0.0, to: self.length }
    }

    pub(crate) fn part(self, span: Span) -> Self {
        Self { start: self.at(span.from), direction: self.direction, length: span.length() }
    }

    pub(crate) fn bounds(self) -> Aabb {
        Aabb::new(self.start.as_vec2(), self.end().as_vec2())
    }

    /// How far `point` lies to the left of the line.
    #[inline]
    pub(crate) fn offset(self, point: DVec2) -> f64 {
        self.direction.perp_dot(point - self.start)
    }

    /// How far along the line `point` lies.
    #[inline]
    pub(crate) fn along(self, point: DVec2) -> f64 {
        self.direction.dot(point - self.start)
    }

    #[inline]
    pub(crate) fn distance_squared(self, point: DVec2) -> f64 {
        self.at(self.along(point).clamp(0.0, self.length)).distance_squared(point)
    }

    /// The stretch of this line that runs through the box which reaches `margin` beyond `other`.
    pub(crate) fn near(self, other: Self, margin: f64) -> Span {
        let across = Span::around(margin);
        let beside = across.solve(other.offset(self.start), other.direction.perp_dot(self.direction));
        let abreast = other.span().grown(margin);
        beside.within(abreast.solve(other.along(self.start), other.direction.dot(self.direction)))
    }

    /// Whether each has its ends strictly on either side of the other.
    pub(crate) fn crosses(self, other: Self) -> bool {
        let straddles = |a: Self, b: Self| a.offset(b.start) * a.offset(b.end()) < 0.0;
        straddles(self, other) && straddles(other, self)
    }
}

/// The ends of each edge of a loop.
#[inline]
pub(crate) fn sides(points: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> + Clone + '_ {
    (0..points.len()).map(|i| (points[i], points[if i + 1 == points.len() { 0 } else { i + 1 }]))
}

impl Tree {
    /// Visits each item whose box may be within `margin` of `segment`.
    pub(crate) fn query_along(&self, segment: Segment, margin: f32, mut visit: impl FnMut(u32)) {
        let (start, end) = (segment.start.as_vec2(), segment.end().as_vec2());
        let rounding = 8.0 * f32::EPSILON * start.abs().max(end.abs()).max_element();
        self.cast(Aabb::new(start, start).grown(margin + rounding), end - start, |item| {
            visit(item);
            1.0
        });
    }
}
