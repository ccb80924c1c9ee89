//! A solid as plain data, from which it comes back the same to the bit, part indices included.

use glam::{DAffine2, DVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::cell::Cell;
use super::extras::FixtureExtras;
use super::filter::Filter;
use super::fixture::{FixtureData, FixtureId};
use super::fluid::Fluid;
use super::part::Part;
use super::solid::Solid;
use crate::error::{Error, Result};
use crate::geometry::{Convex, Moments, Polygon, Segment, as_convex};
use crate::tolerances::Tolerances;

/// A part reaches past its points by its width or radius, and those have the same limit as they do.
const REACH: f64 = 4.0;
/// How far the saved sums may be from recomputed ones, as a share. Rounding is far below it.
const DRIFT: f64 = 1e-4;

type Points = Vec<[f64; 2]>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SolidRecord {
    fixtures: Vec<FixtureRecord>,
    /// By index.
    parts: Vec<Option<PartRecord>>,
    mass: f64,
    center: [f64; 2],
    inertia: f64,
    is_connected: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FixtureRecord {
    id: u64,
    density: f32,
    friction: f32,
    restitution: f32,
    rolling_resistance: f32,
    conveyor_speed: f32,
    one_way: Option<[f32; 2]>,
    category: u32,
    mask: u32,
    is_sensor: bool,
    user_data: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct PartRecord {
    fixture: u32,
    vertices: Vec<[f32; 2]>,
    radius: f32,
    cell: Option<CellRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct CellRecord {
    polygon: Points,
    mass_polygons: Option<Vec<Points>>,
    /// The start, direction and length of each.
    slits: Vec<([f64; 2], [f64; 2], f64)>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ExtrasRecord {
    fixture: FixtureId,
    /// The density, the drag and the flow.
    fluid: Option<(f32, f32, Vec2)>,
    /// The centre, the acceleration and the radius.
    attraction: Option<(Vec2, f32, f32)>,
    to_texture: [f64; 6],
    source: Option<u64>,
}

fn require(holds: bool, why: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Invalid { what: "saved body", why }) }
}

impl SolidRecord {
    pub(crate) fn new(solid: &Solid) -> Self {
        let ranks = solid.fixtures.ranks();
        let record = |part: &Part| PartRecord::new(part, ranks[part.fixture as usize]);
        Self {
            fixtures: solid.fixtures.iter().map(FixtureRecord::new).collect(),
            parts: (0..solid.table.end()).map(|index| solid.get_part(index).map(record)).collect(),
            mass: solid.moments.mass,
            center: solid.moments.center.into(),
            inertia: solid.moments.inertia,
            is_connected: solid.is_connected,
        }
    }

    /// Refuses whatever would not be safe to step or to cut.
    pub(crate) fn restore(&self, tolerances: &Tolerances) -> Result<Solid> {
        require(self.fixtures.is_sorted_by(|a, b| a.id < b.id), "its fixtures are out of order")?;
        let fixtures: Vec<_> =
            self.fixtures.iter().map(|fixture| fixture.restore(tolerances)).collect::<Result<_>>()?;
        let mut used: Vec<usize> = self.parts.iter().flatten().map(|part| part.fixture as usize).collect();
        used.sort_unstable();
        used.dedup();
        require(used.into_iter().eq(0..self.fixtures.len()), "its parts and its fixtures do not match")?;
        let restore =
            |part: &Option<PartRecord>| part.as_ref().map(|part| part.restore(tolerances)).transpose();
        let mut solid = Solid::new(self.parts.iter().map(restore).collect::<Result<_>>()?, fixtures);
        solid.is_connected = self.is_connected;

        let saved = Moments { mass: self.mass, center: self.center.into(), inertia: self.inertia };
        let recomputed = std::mem::replace(&mut solid.moments, saved);
        let size = if recomputed.mass > 0.0 { f64::from(solid.bounds().size().length()) } else { 0.0 };
        let agrees = (saved.mass - recomputed.mass).abs() <= DRIFT * recomputed.mass
            && saved.center.distance(recomputed.center) <= DRIFT * size
            && (saved.inertia - recomputed.inertia).abs() <= DRIFT * recomputed.mass * size * size;
        require(agrees, "its mass is not that of its parts").map(|()| solid)
    }
}

impl FixtureRecord {
    pub(crate) fn new(data: &FixtureData) -> Self {
        Self {
            id: data.id.0,
            density: data.density,
            friction: data.friction,
            restitution: data.restitution,
            rolling_resistance: data.rolling_resistance,
            conveyor_speed: data.conveyor_speed,
            one_way: data.one_way.map(Into::into),
            category: data.filter.category,
            mask: data.filter.mask,
            is_sensor: data.is_sensor,
            user_data: data.user_data,
        }
    }

    pub(crate) fn restore(&self, tolerances: &Tolerances) -> Result<FixtureData> {
        let data = FixtureData {
            id: FixtureId(self.id),
            density: self.density,
            friction: self.friction,
            restitution: self.restitution,
            rolling_resistance: self.rolling_resistance,
            conveyor_speed: self.conveyor_speed,
            one_way: self.one_way.map(Into::into),
            filter: Filter::new(self.category, self.mask),
            is_sensor: self.is_sensor,
            user_data: self.user_data,
            ..FixtureData::default()
        };
        require(data.one_way.is_none_or(Vec2::is_normalized), "a one-way direction is not a unit vector")?;
        data.check(tolerances).map(|()| data)
    }
}

impl ExtrasRecord {
    pub(crate) fn all_of(solid: &Solid) -> Vec<Self> {
        let record = |(fixture, extras): (FixtureId, &FixtureExtras)| Self {
            fixture,
            fluid: extras.fluid.map(|fluid| (fluid.density, fluid.drag, fluid.flow)),
            attraction: (extras.fluid.and_then(|fluid| fluid.attraction))
                .map(|pull| (pull.center, pull.acceleration, pull.radius)),
            to_texture: extras.to_texture.to_cols_array(),
            source: extras.source,
        };
        solid.all_extras().map(record).collect()
    }

    pub(crate) fn restore(&self, solid: &mut Solid, tolerances: &Tolerances) -> Result<()> {
        let fluid = self.fluid.map(|(density, drag, flow)| {
            let fluid = Fluid::new(density).drag(drag).flow(flow);
            self.attraction.map_or(fluid, |(center, pull, radius)| fluid.attraction(center, pull, radius))
        });
        fluid.map_or(Ok(()), |fluid| fluid.check(tolerances))?;
        let is_sensor = solid.fixtures[solid.fixture_index(self.fixture)?].is_sensor;
        require(is_sensor || fluid.is_none(), "a fluid is no sensor")?;
        let to_texture = DAffine2::from_cols_array(&self.to_texture);
        solid.set_extras(self.fixture, FixtureExtras { fluid, to_texture, source: self.source });
        Ok(())
    }
}

impl PartRecord {
    fn new(part: &Part, fixture: u32) -> Self {
        let vertices = part.convex.vertices().map(Into::into).collect();
        Self {
            fixture,
            vertices,
            radius: part.convex.radius,
            cell: part.cell.as_deref().map(CellRecord::new),
        }
    }

    fn restore(&self, tolerances: &Tolerances) -> Result<Part> {
        let core: Polygon = self.vertices.iter().map(|&vertex| Vec2::from(vertex).as_dvec2()).collect();
        let in_range = core.0.iter().all(|&point| is_in_range(point, tolerances));
        require(
            in_range && (0.0..=tolerances.max_coordinate).contains(&self.radius),
            "a part is out of range",
        )?;
        let is_sound = match core.0[..] {
            [_] => self.radius > 0.0,
            [a, b] => a != b,
            _ => as_convex(&core.0, 0.0).as_ref() == Some(&core),
        };
        require(is_sound, "a part is not convex")?;
        let part = Part { fixture: self.fixture, ..Part::new(Convex::from_core(&core, self.radius)) };
        match &self.cell {
            Some(cell) => cell.restore(&part, tolerances).map(|cell| part.with_cell(cell)),
            None => Ok(part),
        }
    }
}

impl CellRecord {
    fn new(cell: &Cell) -> Self {
        let points = |polygon: &Polygon| polygon.0.iter().map(|&point| point.into()).collect();
        Self {
            polygon: points(&cell.polygon),
            mass_polygons: cell
                .mass_polygons
                .as_ref()
                .map(|mass_polygons| mass_polygons.iter().map(points).collect()),
            slits: cell
                .slits
                .iter()
                .map(|slit| (slit.start.into(), slit.direction.into(), slit.length))
                .collect(),
        }
    }

    fn restore(&self, part: &Part, tolerances: &Tolerances) -> Result<Cell> {
        let polygon = |points: &Points| points.iter().map(|&point| DVec2::from(point)).collect();
        let slit = |&(start, direction, length): &([f64; 2], [f64; 2], f64)| Segment {
            start: start.into(),
            direction: direction.into(),
            length,
        };
        let cell = Cell {
            polygon: polygon(&self.polygon),
            mass_polygons: self
                .mass_polygons
                .as_ref()
                .map(|mass_polygons| mass_polygons.iter().map(polygon).collect()),
            slits: self.slits.iter().map(slit).collect(),
        };
        let room = tolerances
            .widened(part.bounds)
            .grown(part.bounds.min.abs().max(part.bounds.max.abs()).max_element() * DRIFT as f32);
        let fits = |polygon: &Polygon| {
            let has_form = if part.is_chain { polygon.is_link() } else { polygon.0.len() > 2 };
            has_form && polygon.0.iter().all(|point| point.is_finite()) && room.contains(polygon.bounds())
        };
        require(
            fits(&cell.polygon) && cell.mass_polygons().iter().all(fits),
            "a cell does not fit its part",
        )?;
        let is_sound =
            |slit: &Segment| slit.direction.is_normalized() && slit.length >= 0.0 && slit.end().is_finite();
        require(cell.slits.iter().all(is_sound), "a slit is not a segment").map(|()| cell)
    }
}

fn is_in_range(point: DVec2, tolerances: &Tolerances) -> bool {
    point.abs().cmple(DVec2::splat(REACH * f64::from(tolerances.max_coordinate))).all()
}
