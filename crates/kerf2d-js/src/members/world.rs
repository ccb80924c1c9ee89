//! The members of `World`.

use kerf2d::{Entity, World};
use wasm_bindgen::JsValue;

use super::{cuts, queries, step};
use crate::bridge::{AnyBody, Arguments, Callback, Input, Result, ToJs, host, list, object};
use crate::options::joint_between;

pub(crate) fn read(world: &World, member: &str, mut arguments: Arguments) -> Result<JsValue> {
    Ok(match member {
        "events" => world.events().to_js(),
        "gravity" => world.gravity().to_js(),
        "has" => has(world, arguments.value()?)?.to_js(),
        "hash" => format!("{:016x}", world.state_hash()).into(),
        "bodies" => list(world.bodies().map(|body| body.id())),
        "softBodies" => list(world.soft_bodies().map(|soft| soft.id())),
        "joints" => list(world.joints().map(|joint| joint.id())),
        "blades" => list(world.blades().map(|blade| blade.id())),
        "contacts" => list(world.contacts()),
        "sensorOverlaps" => {
            list(world.sensor_overlaps().iter().map(|[a, b]| object(&[("sensor", a), ("visitor", b)])))
        }
        "isPairIgnored" => {
            let [a, b] = pair(&mut arguments)?;
            world.is_pair_ignored(a, b).to_js()
        }
        _ => queries::read(world, member, arguments)?,
    })
}

pub(crate) fn change(world: &mut World, member: &str, mut arguments: Arguments) -> Result<JsValue> {
    Ok(match member {
        "step" => step::step(world, arguments)?.to_js(),
        "moveCharacter" => step::move_character(world, arguments)?,
        "addBody" => world.add_body(arguments.value()?)?.to_js(),
        "addSoftBody" => world.add_soft_body(arguments.value()?)?.to_js(),
        "addJoint" => {
            let (a, b, joint) = arguments.options(joint_between)?;
            world.add_joint(a, b, joint)?.to_js()
        }
        "addBlade" => world.add_blade(arguments.value()?)?.to_js(),
        "remove" => remove(world, arguments.value()?)?.to_js(),
        "gravity" => world.set_gravity(arguments.value()?)?.to_js(),
        "shiftOrigin" => world.shift_origin(arguments.value()?)?.to_js(),
        "setPairIgnored" => {
            let [a, b] = pair(&mut arguments)?;
            world.set_pair_ignored(a, b, arguments.named("ignored")?)?.to_js()
        }
        "setPairFilter" => {
            match arguments.value()? {
                Some(Callback) => world.set_pair_filter(|a, b| host::pair_collides(a as f64, b as f64)),
                None => world.remove_pair_filter(),
            }
            JsValue::UNDEFINED
        }
        _ => cuts::change(world, member, arguments)?,
    })
}

fn pair(arguments: &mut Arguments) -> Result<[Entity; 2]> {
    Ok([arguments.named::<AnyBody>("a")?.0, arguments.named::<AnyBody>("b")?.0])
}

fn has(world: &World, handle: Input) -> Result<bool> {
    Ok(if handle.is_joint() {
        world.joint(handle.read()?).is_ok()
    } else if handle.is_blade() {
        world.blade(handle.read()?).is_ok()
    } else {
        match handle.read()? {
            Entity::Body(id) => world.body(id).is_ok(),
            Entity::SoftBody(id) => world.soft_body(id).is_ok(),
            Entity::Node(id) => world.node(id).is_ok(),
            _ => false,
        }
    })
}

fn remove(world: &mut World, handle: Input) -> Result<()> {
    if handle.is_joint() {
        world.remove_joint(handle.read()?)?;
    } else if handle.is_blade() {
        world.remove_blade(handle.read()?)?;
    } else {
        world.remove_body(handle.read::<Entity>()?)?;
    }
    Ok(())
}
