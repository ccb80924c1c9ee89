//! A solid in another frame: moved and turned, or stretched and mirrored along its axes.

use glam::{DAffine2, DVec2};

use super::cell::Cell;
use super::extras::FixtureExtras;
use super::fixture::FixtureData;
use super::part::Part;
use super::solid::Solid;
use crate::error::{Error, Result};
use crate::geometry::{Convex, Polygon, Segment};
use crate::tolerances::Tolerances;

/// Scales that differ by less than this share are equal but for rounding.
const ROUNDING: f64 = 1e-6;

impl Solid {
    /// Parts keep their indices. `map` must keep the axes at a right angle.
    pub(crate) fn transformed(&self, map: DAffine2, tolerances: &Tolerances) -> Result<Self> {
        let ranks = self.fixtures.ranks();
        let transformed = |part: &Part| {
            Ok(Part { fixture: ranks[part.fixture as usize], ..part.transformed(map, tolerances)? })
        };
        let parts = (0..self.table.end()).map(|index| self.get_part(index).map(transformed).transpose());
        let fixtures = self.fixtures.iter().map(|fixture| fixture.transformed(map));
        let mut solid = Self::new(parts.collect::<Result<_>>()?, fixtures);
        for fixture in self.fixtures.iter() {
            let extras = self.extras_of(fixture.id).transformed(map);
            extras.fluid.map_or(Ok(()), |fluid| fluid.check(tolerances))?;
            solid.set_extras(fixture.id, extras);
        }
        Ok(solid)
    }
}

fn is_mirror(map: DAffine2) -> bool {
    map.matrix2.determinant() < 0.0
}

impl Part {
    fn transformed(&self, map: DAffine2, tolerances: &Tolerances) -> Result<Self> {
        let scales = DVec2::new(map.matrix2.x_axis.length(), map.matrix2.y_axis.length());
        let (scale, radius) = (scales.max_element(), f64::from(self.convex.radius));
        let core = self.convex.core().transformed(map);
        let reach = core.bounds().grown((radius * scale) as f32);
        [reach.min, reach.max]
            .into_iter()
            .try_for_each(|point| tolerances.check_point("point of the result", point))?;

        // A cell stays within the slop of the arc that it stands for only if neither grows.
        let stays_round = radius > 0.0
            && scales.min_element() >= scale * (1.0 - ROUNDING)
            && (self.cell.is_none() || scale <= 1.0 + ROUNDING);
        let round = stays_round.then(|| {
            let core = Polygon::around(core.0.iter().map(|point| point.as_vec2().as_dvec2()));
            let part = Self::new(Convex::from_core(&core, ((radius * scale) as f32).max(f32::MIN_POSITIVE)));
            self.cell.iter().fold(part, |part, cell| part.with_cell(cell.transformed(map)))
        });
        // Far from the origin, rounding may have taken a part well away from its exact cell.
        let fits_its_cell = |part: &Self| {
            part.cell
                .as_ref()
                .is_none_or(|cell| tolerances.widened(part.bounds).contains(cell.polygon.bounds()))
        };
        let part = round.filter(fits_its_cell).unwrap_or_else(|| {
            let before = Tolerances { slop: tolerances.slop / scale as f32, ..*tolerances };
            Self::from_cell(self.cell(&before).transformed(map), tolerances)
        });
        if part.is_chain && f64::from(part.bounds.size().max_element()) < tolerances.hair {
            return Err(Error::Invalid { what: "chain", why: "one of its links would have no length" });
        }
        Ok(part)
    }
}

impl Polygon {
    /// It stays counter-clockwise, and the link of a chain keeps its solid side.
    fn transformed(&self, map: DAffine2) -> Self {
        let mut polygon: Self = self.0.iter().map(|&point| map.transform_point2(point)).collect();
        if is_mirror(map) {
            polygon.0.reverse();
        }
        polygon
    }
}

impl Cell {
    fn transformed(&self, map: DAffine2) -> Self {
        let slit =
            |slit: &Segment| Segment::new(map.transform_point2(slit.start), map.transform_point2(slit.end()));
        Self {
            polygon: self.polygon.transformed(map),
            mass_polygons: self
                .mass_polygons
                .as_ref()
                .map(|mass_polygons| mass_polygons.iter().map(|polygon| polygon.transformed(map)).collect()),
            slits: self.slits.iter().map(slit).collect(),
        }
    }
}

impl FixtureData {
    fn transformed(self, map: DAffine2) -> Self {
        let normals = map.matrix2.inverse().transpose();
        Self {
            one_way: self.one_way.map(|normal| (normals * normal.as_dvec2()).normalize().as_vec2()),
            conveyor_speed: if is_mirror(map) { -self.conveyor_speed } else { self.conveyor_speed },
            ..self
        }
    }
}

impl FixtureExtras {
    fn transformed(mut self, map: DAffine2) -> Self {
        if let Some(attraction) = self.fluid.as_mut().and_then(|fluid| fluid.attraction.as_mut()) {
            attraction.center = map.transform_point2(attraction.center.as_dvec2()).as_vec2();
        }
        Self { to_texture: self.to_texture * map.inverse(), ..self }
    }
}
