//! The exact matter behind one collision part.

use crate::geometry::{Divisible, Moments, Polygon, Segment, Split};

/// A convex piece of a fixture in `f64`. Cells are what is weighed and cut.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cell {
    /// All that it covers. The polygons of a stroke overlap, which keeps them few and simple.
    pub polygon: Polygon,
    /// What counts towards its mass, if that is not the whole polygon: the fragments that no earlier cell of
    /// its fixture covers. So those of one fixture never overlap.
    pub mass_polygons: Option<Vec<Polygon>>,
    /// Where blades have passed along its border. Cells do not hold together there.
    pub slits: Vec<Segment>,
}

impl Cell {
    pub(crate) fn new(polygon: Polygon) -> Self {
        Self { polygon, mass_polygons: None, slits: Vec::new() }
    }

    pub(crate) fn mass_polygons(&self) -> &[Polygon] {
        self.mass_polygons.as_deref().unwrap_or(std::slice::from_ref(&self.polygon))
    }

    pub(crate) fn moments(&self) -> Moments {
        self.mass_polygons().iter().map(Moments::of_polygon).sum()
    }
}

impl Divisible for Cell {
    fn divide(&self, line: Segment, snap: f64) -> Split<Self> {
        let (left, right) = match self.polygon.split(line, snap) {
            Split::Left => return Split::Left,
            Split::Right => return Split::Right,
            Split::Both(left, right) => (left, right),
        };
        let (mut left_polygons, mut right_polygons) = (Vec::new(), Vec::new());
        for polygon in self.mass_polygons.iter().flatten() {
            match polygon.split(line, 0.0) {
                Split::Left => left_polygons.push(polygon.clone()),
                Split::Right => right_polygons.push(polygon.clone()),
                Split::Both(left, right) => {
                    left_polygons.push(left);
                    right_polygons.push(right);
                }
            }
        }
        let half = |polygon, mass_polygons| Self {
            polygon,
            mass_polygons: self.mass_polygons.is_some().then_some(mass_polygons),
            slits: self.slits.clone(),
        };
        Split::Both(half(left, left_polygons), half(right, right_polygons))
    }
}
