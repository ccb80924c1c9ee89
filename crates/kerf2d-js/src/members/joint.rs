//! The members of `Joint`.

use kerf2d::{JointMut, JointRef};
use wasm_bindgen::JsValue;

use crate::bridge::{Arguments, Error, Result, ToJs};

pub(crate) fn read(joint: JointRef, member: &str) -> Result<JsValue> {
    Ok(match member {
        "" => JsValue::UNDEFINED,
        "type" => joint.kind().to_js(),
        "a" => joint.entities()[0].to_js(),
        "b" => joint.entities()[1].to_js(),
        "anchors" => joint.anchors().to_js(),
        "coordinate" => joint.coordinate().to_js(),
        "unwrappedAngle" => joint.unwrapped_angle().to_js(),
        "ratio" => joint.ratio().to_js(),
        "groundPoints" => joint.ground_points().to_js(),
        "force" => joint.force().to_js(),
        "torque" => joint.torque().to_js(),
        "rest" => joint.rest().to_js(),
        "spring" => joint.spring().to_js(),
        "limits" => joint.limits().to_js(),
        "motor" => joint.motor().to_js(),
        "breakingForce" => joint.breaking_force().to_js(),
        "breakingTorque" => joint.breaking_torque().to_js(),
        "cuttable" => joint.is_cuttable().to_js(),
        "userData" => joint.user_data().to_js(),
        _ => return Err(Error::no_member()),
    })
}

pub(crate) fn change(mut joint: JointMut, member: &str, mut arguments: Arguments) -> Result<JsValue> {
    match member {
        "rest" => joint.set_rest(arguments.value()?)?,
        "spring" => joint.set_spring(arguments.value()?)?,
        "limits" => joint.set_limits(arguments.value()?)?,
        "motor" => joint.set_motor(arguments.value()?)?,
        "breakingForce" => joint.set_breaking_force(arguments.value()?)?,
        "breakingTorque" => joint.set_breaking_torque(arguments.value()?)?,
        "cuttable" => joint.set_cuttable(arguments.value()?),
        "userData" => joint.set_user_data(arguments.value()?),
        "setTarget" => joint.set_target(arguments.value()?)?,
        "setVelocity" => joint.set_velocity(arguments.value()?)?,
        _ => return Err(Error::no_member()),
    }
    Ok(JsValue::UNDEFINED)
}
