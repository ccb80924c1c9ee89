//! Joints, springs and motors.

use kerf2d::{Entity, Joint, Motor, Spring, Vec2};

use crate::bridge::{FromJs, Input, Options, Result, given};

/// A, B and the joint.
pub(crate) fn joint_between(options: &Options) -> Result<(Entity, Entity, Joint)> {
    let mut joint = given!(bare(options)?, options, {
        "rest" => rest,
        "spring" => spring,
        "motor" => motor,
        "breakingForce" => breaking_force,
        "breakingTorque" => breaking_torque,
        "collide" => collide,
        "cuttable" => cuttable,
        "userData" => user_data,
    });
    if let Some([lower, upper]) = options.get::<[f32; 2]>("limits")? {
        joint = joint.limits(lower, upper);
    }
    let a = options.get::<Option<Entity>>("a")?.flatten().unwrap_or(Entity::Ground);
    Ok((a, options.require("b")?, joint))
}

fn bare(options: &Options) -> Result<Joint> {
    const TYPES: [&str; 9] =
        ["distance", "revolute", "prismatic", "wheel", "weld", "drive", "drag", "gear", "pulley"];
    let point = |key| options.require::<Vec2>(key);
    Ok(match options.type_among(&TYPES)? {
        "distance" => Joint::distance(point("anchorA")?, point("anchorB")?),
        "revolute" => Joint::revolute(point("anchor")?),
        "prismatic" => Joint::prismatic(point("anchor")?, point("axis")?),
        "wheel" => Joint::wheel(point("anchor")?, point("axis")?),
        "weld" => Joint::weld(point("anchor")?),
        "drive" => Joint::drive(
            point("anchor")?,
            options.get("velocity")?.unwrap_or(Vec2::ZERO),
            options.require("maxForce")?,
            options.get("maxTorque")?.unwrap_or(0.0),
        ),
        "drag" => Joint::drag(point("anchor")?, options.require("maxForce")?),
        "gear" => Joint::gear(options.require("ratio")?),
        _ => Joint::pulley(
            point("anchorA")?,
            point("anchorB")?,
            point("groundA")?,
            point("groundB")?,
            options.get("ratio")?.unwrap_or(1.0),
        ),
    })
}

impl FromJs<'_> for Spring {
    fn from_js(input: Input) -> Result<Self> {
        input.options(|options| Ok(Self::new(options.require("hertz")?, options.require("damping")?)))
    }
}

impl FromJs<'_> for Motor {
    fn from_js(input: Input) -> Result<Self> {
        input.options(|options| Ok(Self::new(options.require("speed")?, options.require("max")?)))
    }
}
