//! Rigid bodies.

use kerf2d::{Body, BodyKind, Brittleness};

use super::fixture::{check_material, fixture};
use crate::bridge::{FromJs, Input, Result, given};

impl FromJs<'_> for Body {
    fn from_js(input: Input) -> Result<Self> {
        input.options(|options| {
            let bare = given!(Self::new(options.get("kind")?.unwrap_or(BodyKind::Dynamic)), options, {
                "position" => at,
                "angle" => angle,
                "velocity" => velocity,
                "spin" => spin,
                "linearDamping" => linear_damping,
                "angularDamping" => angular_damping,
                "gravityScale" => gravity_scale,
                "mass" => mass,
                "rotationLocked" => rotation_locked,
                "bullet" => bullet,
                "asleep" => asleep,
                "enabled" => enabled,
                "cuttable" => cuttable,
                "brittleness" => brittle,
                "userData" => user_data,
            });
            check_material(options)?;
            let Some(shapes) = options.get::<Input>("shapes")? else { return Ok(bare) };
            let fixtures = shapes.each(|shape| shape.options(|shape| fixture(shape, Some(options))));
            Ok(fixtures.map_err(|error| error.under("shapes"))?.into_iter().fold(bare, Self::with))
        })
    }
}

impl FromJs<'_> for BodyKind {
    fn from_js(input: Input) -> Result<Self> {
        Ok([Self::Static, Self::Kinematic, Self::Dynamic]
            [input.one_of(&["static", "kinematic", "dynamic"])?])
    }
}

impl FromJs<'_> for Brittleness {
    fn from_js(input: Input) -> Result<Self> {
        input.options(|options| {
            Ok(given!(Self::new(options.require("breakingImpulse")?), options, {
                "shards" => shards,
                "generations" => generations,
                "shardSize" => shard_size,
            }))
        })
    }
}
