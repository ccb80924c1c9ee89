//! The members of `SoftBody`.

use kerf2d::{SoftBodyMut, SoftBodyRef};
use wasm_bindgen::JsValue;

use crate::bridge::{Arguments, Error, Result, ToJs, list};

pub(crate) fn read(soft: SoftBodyRef, member: &str, mut arguments: Arguments) -> Result<JsValue> {
    Ok(match member {
        "" => JsValue::UNDEFINED,
        "center" => soft.center().to_js(),
        "velocity" => soft.velocity().to_js(),
        "mass" => soft.mass().to_js(),
        "area" => soft.area().to_js(),
        "bounds" => soft.bounds().to_js(),
        "asleep" => soft.is_asleep().to_js(),
        "cuttable" => soft.is_cuttable().to_js(),
        "skin" => soft.has_skin().to_js(),
        "nodeRadius" => soft.node_radius().to_js(),
        "pressure" => soft.pressure().to_js(),
        "tearStrain" => soft.tear_strain().to_js(),
        "yieldStrain" => soft.yield_strain().to_js(),
        "category" => soft.filter().category().to_js(),
        "mask" => soft.filter().mask().to_js(),
        "userData" => soft.user_data().to_js(),
        "nodes" => list(soft.nodes().map(|node| node.id())),
        "nearestNode" => soft.nearest_node(arguments.value()?).id().to_js(),
        "joints" => list(soft.joints().map(|joint| joint.id())),
        "contacts" => list(soft.contacts()),
        _ => return Err(Error::no_member()),
    })
}

pub(crate) fn change(mut soft: SoftBodyMut, member: &str, mut arguments: Arguments) -> Result<JsValue> {
    match member {
        "velocity" => soft.set_velocity(arguments.value()?)?,
        "cuttable" => soft.set_cuttable(arguments.value()?),
        "pressure" => soft.set_pressure(arguments.value()?)?,
        "tearStrain" => soft.set_tear_strain(arguments.value()?)?,
        "yieldStrain" => soft.set_yield_strain(arguments.value()?)?,
        "userData" => soft.set_user_data(arguments.value()?),
        "translate" => soft.translate(arguments.value()?)?,
        "applyForce" => soft.apply_force(arguments.value()?)?,
        "applyImpulse" => soft.apply_impulse(arguments.value()?)?,
        "wake" => soft.wake(),
        _ => return Err(Error::no_member()),
    }
    Ok(JsValue::UNDEFINED)
}
