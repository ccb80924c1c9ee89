//! The members of `Fixture`.

use kerf2d::{Filter, FixtureMut, FixtureRef, Shape};
use wasm_bindgen::JsValue;

use crate::bridge::{Arguments, Bits, Error, Result, ToJs, list};

pub(crate) fn read(fixture: FixtureRef, member: &str) -> Result<JsValue> {
    Ok(match member {
        "" => JsValue::UNDEFINED,
        "area" => fixture.area().to_js(),
        "density" => fixture.density().to_js(),
        "friction" => fixture.friction().to_js(),
        "restitution" => fixture.restitution().to_js(),
        "rollingResistance" => fixture.rolling_resistance().to_js(),
        "conveyorSpeed" => fixture.conveyor_speed().to_js(),
        "oneWay" => fixture.one_way().to_js(),
        "category" => fixture.filter().category().to_js(),
        "mask" => fixture.filter().mask().to_js(),
        "sensor" => fixture.is_sensor().to_js(),
        "swept" => fixture.is_swept().to_js(),
        "contactEvents" => fixture.has_contact_events().to_js(),
        "editableContacts" => fixture.has_editable_contacts().to_js(),
        "originalUserData" => fixture.original_user_data().to_js(),
        "userData" => fixture.user_data().to_js(),
        "outline" => list(fixture.outline().map(|points| points.to_js())),
        _ => return Err(Error::no_member()),
    })
}

pub(crate) fn change(mut fixture: FixtureMut, member: &str, mut arguments: Arguments) -> Result<JsValue> {
    let filter = fixture.as_ref().filter();
    match member {
        "density" => fixture.set_density(arguments.value()?)?,
        "friction" => fixture.set_friction(arguments.value()?)?,
        "restitution" => fixture.set_restitution(arguments.value()?)?,
        "rollingResistance" => fixture.set_rolling_resistance(arguments.value()?)?,
        "conveyorSpeed" => fixture.set_conveyor_speed(arguments.value()?)?,
        "oneWay" => fixture.set_one_way(arguments.value()?)?,
        "category" => fixture.set_filter(Filter::new(arguments.value::<Bits>()?.0, filter.mask())),
        "mask" => fixture.set_filter(Filter::new(filter.category(), arguments.value::<Bits>()?.0)),
        "sensor" => fixture.set_sensor(arguments.value()?),
        "swept" => fixture.set_swept(arguments.value()?),
        "contactEvents" => fixture.set_contact_events(arguments.value()?),
        "editableContacts" => fixture.set_editable_contacts(arguments.value()?),
        "userData" => fixture.set_user_data(arguments.value()?),
        "setShape" => fixture.set_shape(arguments.value::<Shape>()?)?,
        "setFluid" => fixture.set_fluid(arguments.value()?)?,
        _ => return Err(Error::no_member()),
    }
    Ok(JsValue::UNDEFINED)
}
