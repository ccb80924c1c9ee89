//! The members of `SoftNode`.

use kerf2d::{NodeMut, NodeRef};
use wasm_bindgen::JsValue;

use crate::bridge::{Arguments, Error, Result, ToJs};

pub(crate) fn read(node: NodeRef, member: &str) -> Result<JsValue> {
    Ok(match member {
        "" => JsValue::UNDEFINED,
        "position" => node.position().to_js(),
        "velocity" => node.velocity().to_js(),
        "restPosition" => node.rest_position().to_js(),
        "mass" => node.mass().to_js(),
        "pinned" => node.is_pinned().to_js(),
        "softBody" => node.soft_body().id().to_js(),
        _ => return Err(Error::no_member()),
    })
}

pub(crate) fn change(mut node: NodeMut, member: &str, mut arguments: Arguments) -> Result<JsValue> {
    match member {
        "position" => node.set_position(arguments.value()?)?,
        "velocity" => node.set_velocity(arguments.value()?)?,
        "pinned" => node.set_pinned(arguments.value()?),
        "applyForce" => node.apply_force(arguments.value()?)?,
        "applyImpulse" => node.apply_impulse(arguments.value()?)?,
        _ => return Err(Error::no_member()),
    }
    Ok(JsValue::UNDEFINED)
}
