//! Fixtures, their materials and their fluids.

use kerf2d::{Filter, Fixture, Fluid, Shape, Vec2};

use super::filter::filter_over;
use super::shape::shape;
use crate::bridge::{FromJs, Input, Options, Result, given};

impl FromJs<'_> for Fixture {
    fn from_js(input: Input) -> Result<Self> {
        input.options(|options| fixture(options, None))
    }
}

/// The material of the `body` fills in what the fixture's own leaves out.
pub(super) fn fixture(options: &Options, body: Option<&Options>) -> Result<Fixture> {
    let (mut fixture, mut filter) = (Fixture::new(shape(options)?), Filter::default());
    for options in body.into_iter().chain([options]) {
        fixture = material(fixture, options)?;
        filter = filter_over(filter, options)?.unwrap_or(filter);
    }
    Ok(given!(fixture.filter(filter), options, { "userData" => user_data }))
}

/// Reads a body's material by itself, so that its keys count as known, and a fault is not laid to a shape.
pub(super) fn check_material(body: &Options) -> Result<()> {
    filter_over(Filter::default(), body)?;
    material(Shape::circle(1.0).into(), body).map(drop)
}

fn material(fixture: Fixture, options: &Options) -> Result<Fixture> {
    Ok(given!(fixture, options, {
        "density" => density,
        "friction" => friction,
        "restitution" => restitution,
        "rollingResistance" => rolling_resistance,
        "conveyorSpeed" => conveyor_speed,
        "oneWay" => one_way,
        "sensor" => sensor,
        "swept" => swept,
        "contactEvents" => contact_events,
        "editableContacts" => editable_contacts,
        "fluid" => fluid,
    }))
}

impl FromJs<'_> for Fluid {
    fn from_js(input: Input) -> Result<Self> {
        input.options(|options| {
            let fluid = Self::new(options.require("density")?);
            let fluid = given!(fluid, options, { "drag" => drag, "flow" => flow });
            let Some(attraction) = options.get::<Input>("attraction")? else { return Ok(fluid) };
            let attracting = attraction.options(|pull| {
                let center = pull.get("center")?.unwrap_or(Vec2::ZERO);
                Ok(fluid.attraction(center, pull.require("acceleration")?, pull.require("radius")?))
            });
            attracting.map_err(|error| error.under("attraction"))
        })
    }
}
