//! One convex part of a body.

use std::borrow::Cow;
use std::sync::Arc;

use glam::Vec2;

use super::cell::Cell;
use crate::geometry::{Convex, Moments, Polygon};
use crate::math::Aabb;
use crate::tolerances::Tolerances;

/// A convex shape that collides, in the model frame, and the matter that it stands for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub convex: Convex,
    pub bounds: Aabb,
    /// A row of the solid's fixtures.
    pub fixture: u32,
    /// A link of a chain has two vertices and no radius, and collides on the side of its second normal.
    pub is_chain: bool,
    /// Absent where `convex` says it all, as for an uncut box or disc.
    pub(super) cell: Option<Arc<Cell>>,
}

/// The parts of a shape, before they belong to a fixture.
pub(super) struct Parts {
    pub list: Vec<Part>,
    /// Whether they are known to hold together.
    pub is_connected: bool,
}

impl Parts {
    pub(super) fn one(convex: Convex) -> Self {
        Self { list: vec![Part::new(convex)], is_connected: true }
    }
}

impl Part {
    pub(super) fn new(convex: Convex) -> Self {
        let is_chain = convex.corners.len() == 2 && convex.radius == 0.0;
        Self { bounds: convex.bounds(), convex, fixture: 0, is_chain, cell: None }
    }

    pub(super) fn from_cell(cell: Cell, tolerances: &Tolerances) -> Self {
        let convex = match cell.polygon.is_link() {
            true => Convex::from_core(&cell.polygon, 0.0),
            false => Convex::approximating(&cell.polygon, tolerances.snap / 4.0),
        };
        Self::new(convex).with_cell(cell)
    }

    pub(super) fn from_polygon(polygon: Polygon, tolerances: &Tolerances) -> Self {
        Self::from_cell(Cell::new(polygon), tolerances)
    }

    pub(super) fn with_cell(self, cell: Cell) -> Self {
        Self { cell: Some(Arc::new(cell)), ..self }
    }

    pub(super) fn cell(&self, tolerances: &Tolerances) -> Cow<'_, Cell> {
        match &self.cell {
            Some(cell) => Cow::Borrowed(cell),
            None => Cow::Owned(Cell::new(self.convex.flattened(tolerances.slop))),
        }
    }

    /// Zero inside.
    pub(super) fn distance_to(&self, point: Vec2) -> f64 {
        let distance = self.convex.core().distance_to(point.as_dvec2()) - f64::from(self.convex.radius);
        if distance > 0.0 { distance } else { 0.0 }
    }

    /// Points in one line enclose a hair of area once they are rounded, and that does not count.
    pub(super) fn is_thick(&self, tolerances: &Tolerances) -> bool {
        self.moments().mass > f64::from(self.bounds.size().length() * tolerances.min_size) / 4.0
    }

    /// At a density of 1.
    pub(super) fn moments(&self) -> Moments {
        self.cell.as_ref().map_or_else(|| Moments::of_convex(&self.convex), |cell| cell.moments())
    }
}

/// Gives the matter of parts as polygons, in memory that is kept from step to step.
#[derive(Default)]
pub(crate) struct Flattener {
    core: Polygon,
    rounded: Polygon,
}

impl Flattener {
    /// They are convex, and do not overlap those of the fixture's other parts.
    pub(crate) fn polygons<'a>(&'a mut self, part: &'a Part, tolerances: &Tolerances) -> &'a [Polygon] {
        if let Some(cell) = &part.cell {
            return cell.mass_polygons();
        }
        self.core.0.clear();
        self.core.0.extend(part.convex.vertices().map(|vertex| vertex.as_dvec2()));
        if part.convex.radius == 0.0 {
            return std::slice::from_ref(&self.core);
        }
        self.rounded.0.clear();
        self.core.add_rounded(part.convex.radius.into(), tolerances.slop, &mut self.rounded);
        std::slice::from_ref(&self.rounded)
    }
}
