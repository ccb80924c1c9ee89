//! The exact matter behind one collision part.

use crate::geometry::{Divisible, Moments, Polygon, Segment, Split};

/// A convex piece of a fixture in `f64`. Cells are what is weighed and cut.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cell {
    /// All that it covers. The hulls of a stroke overlap, which keeps them few and simple.
    pub hull: Polygon,
    /// What it weighs, if that is not the whole hull: the shares that no earlier cell of its fixture
    /// covers. So the ink of a fixture never overlaps.
    pub ink: Option<Vec<Polygon>>,
    /// Where blades have passed along its border. Cells do not hold together there.
    pub slits: Vec<Segment>,
}

impl Cell {
    pub(crate) fn new(hull: Polygon) -> Self {
        Self { hull, ink: None, slits: Vec::new() }
    }

    pub(crate) fn ink(&self) -> &[Polygon] {
        self.ink.as_deref().unwrap_or(std::slice::from_ref(&self.hull))
    }

    pub(crate) fn moments(&self) -> Moments {
        self.ink().iter().map(Moments::of_polygon).sum()
    }
}

impl Divisible for Cell {
    fn divide(&self, line: Segment, snap: f64) -> Split<Self> {
        let (left, right) = match self.hull.split(line, snap) {
            Split::Left => return Split::Left,
            Split::Right => return Split::Right,
            Split::Both(left, right) => (left, right),
        };
        let (mut left_ink, mut right_ink) = (Vec::new(), Vec::new());
        for polygon in self.ink.iter().flatten() {
            match polygon.split(line, 0.0) {
                Split::Left => left_ink.push(polygon.clone()),
                Split::Right => right_ink.push(polygon.clone()),
                Split::Both(left, right) => {
                    left_ink.push(left);
                    right_ink.push(right);
                }
            }
        }
        let half =
            |hull, ink| Self { hull, ink: self.ink.is_some().then_some(ink), slits: self.slits.clone() };
        Split::Both(half(left, left_ink), half(right, right_ink))
    }
}
