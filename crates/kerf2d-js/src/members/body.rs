//! The members of `Body`.

use kerf2d::{BodyMut, BodyRef, Fixture, Pose, Rotation, Vec2};
use wasm_bindgen::JsValue;

use crate::bridge::{Arguments, Error, Result, ToJs, list};
use crate::frame::model_mesh;

pub(crate) fn read(body: BodyRef, member: &str, mut arguments: Arguments) -> Result<JsValue> {
    Ok(match member {
        "" => JsValue::UNDEFINED,
        "position" => body.pose().position.to_js(),
        "angle" => body.pose().rotation.angle().to_js(),
        "velocity" => body.velocity().to_js(),
        "spin" => body.spin().to_js(),
        "center" => body.center().to_js(),
        "kind" => body.kind().to_js(),
        "mass" => body.mass().to_js(),
        "inertia" => body.inertia().to_js(),
        "bounds" => body.bounds().to_js(),
        "linearDamping" => body.linear_damping().to_js(),
        "angularDamping" => body.angular_damping().to_js(),
        "gravityScale" => body.gravity_scale().to_js(),
        "asleep" => body.is_asleep().to_js(),
        "enabled" => body.is_enabled().to_js(),
        "bullet" => body.is_bullet().to_js(),
        "rotationLocked" => body.is_rotation_locked().to_js(),
        "cuttable" => body.is_cuttable().to_js(),
        "userData" => body.user_data().to_js(),
        "fixtures" => list(body.fixtures().map(|fixture| fixture.id())),
        "joints" => list(body.joints().map(|joint| joint.id())),
        "contacts" => list(body.contacts()),
        "mesh" => model_mesh(body),
        "velocityAt" => body.velocity_at(arguments.value()?).to_js(),
        "toWorld" => body.pose().to_world(arguments.value()?).to_js(),
        "toModel" => body.pose().to_model(arguments.value()?).to_js(),
        _ => return Err(Error::no_member()),
    })
}

pub(crate) fn change(mut body: BodyMut, member: &str, mut arguments: Arguments) -> Result<JsValue> {
    let pose = body.as_ref().pose();
    match member {
        "position" => body.set_pose(Pose { position: arguments.value()?, ..pose })?,
        "angle" => body.set_pose(Pose::new(pose.position, arguments.value()?))?,
        "velocity" => body.set_velocity(arguments.value()?)?,
        "spin" => body.set_spin(arguments.value()?)?,
        "applyForce" => {
            let force = arguments.named("force")?;
            body.apply_force_at(force, point_or_center(body.as_ref(), arguments)?)?;
        }
        "applyImpulse" => {
            let impulse = arguments.named("impulse")?;
            body.apply_impulse_at(impulse, point_or_center(body.as_ref(), arguments)?)?;
        }
        "applyTorque" => body.apply_torque(arguments.value()?)?,
        "applyAngularImpulse" => body.apply_angular_impulse(arguments.value()?)?,
        "moveTo" => {
            let target = arguments.options(|target| {
                let rotation = target.get("angle")?.map_or(pose.rotation, Rotation::from_angle);
                Ok(Pose { position: target.get("position")?.unwrap_or(pose.position), rotation })
            })?;
            body.move_to(target, arguments.named("dt")?)?;
        }
        "kind" => body.set_kind(arguments.value()?),
        "mass" => body.set_mass(arguments.value()?)?,
        "linearDamping" => body.set_linear_damping(arguments.value()?)?,
        "angularDamping" => body.set_angular_damping(arguments.value()?)?,
        "gravityScale" => body.set_gravity_scale(arguments.value()?)?,
        "enabled" => body.set_enabled(arguments.value()?),
        "bullet" => body.set_bullet(arguments.value()?),
        "rotationLocked" => body.set_rotation_locked(arguments.value()?),
        "cuttable" => body.set_cuttable(arguments.value()?),
        "userData" => body.set_user_data(arguments.value()?),
        "setBrittleness" => body.set_brittleness(arguments.value()?)?,
        "wake" => body.wake(),
        "addFixture" => return Ok(body.add_fixture(arguments.value::<Fixture>()?)?.to_js()),
        "removeFixture" => body.remove_fixture(arguments.value()?)?,
        _ => return Err(Error::no_member()),
    }
    Ok(JsValue::UNDEFINED)
}

fn point_or_center(body: BodyRef, mut arguments: Arguments) -> Result<Vec2> {
    Ok(arguments.named::<Option<Vec2>>("point")?.unwrap_or(body.center()))
}
