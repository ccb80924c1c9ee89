//! A solid as one area of one material, and back, for a body that turns soft or rigid.

use super::fixture::FixtureData;
use super::outline::outline_of;
use super::shape::Shape;
use super::solid::Solid;
use crate::error::{Error, Result};
use crate::geometry::{Polygon, Region, sides};
use crate::tolerances::Tolerances;

impl Solid {
    /// One fixture of all those `shapes` that have an area.
    pub(crate) fn of_shapes(
        material: FixtureData,
        shapes: &[Shape],
        tolerances: &Tolerances,
    ) -> Result<Self> {
        let mut solid = Self::new(Vec::new(), [material]);
        for shape in shapes {
            match shape.parts(tolerances) {
                Ok(parts) => _ = solid.add_parts(0, parts),
                Err(Error::NoArea { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        if solid.part_count() == 0 { Err(Error::NoArea { what: "body" }) } else { Ok(solid) }
    }

    /// What `shape` covers, at a density of 1.
    pub(crate) fn of_area(shape: &Shape, tolerances: &Tolerances) -> Result<Self> {
        let mut solid = Self::new(Vec::new(), [FixtureData::default()]);
        solid.add_parts(0, shape.area_parts(tolerances)?);
        Ok(solid)
    }

    /// The largest fixture that is no sensor, if any has an area.
    pub(crate) fn main_fixture(&self) -> Option<&FixtureData> {
        let solid = self.fixtures.rows().zip(self.fixtures.iter()).filter(|(_, fixture)| !fixture.is_sensor);
        let areas =
            solid.map(|(index, fixture)| (self.area_of(index), fixture)).filter(|&(area, _)| area > 0.0);
        areas.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, fixture)| fixture)
    }

    /// All that its fixtures cover, but for sensors. There must be a [main](Self::main_fixture) one.
    pub(crate) fn region(&self, tolerances: &Tolerances) -> Region {
        let parts = self.parts().filter(|(_, part)| self.is_matter(part));
        let polygons: Vec<Polygon> =
            parts.map(|(_, part)| part.cell(tolerances).into_owned().polygon).collect();
        // The exact union may have hairlines. An outline has none, but is a hair too large, which would add
        // up.
        let (exact, closed) =
            (Region::union(&polygons), Region::from_loops(&outline_of(&polygons, tolerances)));
        let perimeter = |region: &Region| -> f64 {
            region.loops().map(|points| sides(&points).map(|(a, b)| a.distance(b)).sum::<f64>()).sum()
        };
        let is_sound = exact.loops().count() == closed.loops().count()
            && perimeter(&exact) < perimeter(&closed) + f64::from(tolerances.slop);
        if is_sound { exact } else { closed }
    }
}
