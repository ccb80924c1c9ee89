//! The settings of a world, a blade, a carving and a character.

use kerf2d::{Character, LiveBlade, Settings, Slivers};

use super::filter::search_filter;
use crate::bridge::{FromJs, Input, Options, Result, given};

impl FromJs<'_> for Settings {
    fn from_js(input: Input) -> Result<Self> {
        input.options(|options| {
            // `js/engine.ts` takes this one.
            options.get::<u32>("id")?;
            Ok(given!(Self::default(), options, {
                "gravity" => gravity,
                "substeps" => substeps,
                "sleep" => sleep,
                "lengthUnit" => length_unit,
            }))
        })
    }
}

impl FromJs<'_> for LiveBlade {
    fn from_js(input: Input) -> Result<Self> {
        input.options(|options| {
            let blade = Self::new(options.require("tip")?);
            let blade = given!(blade, options, { "partingSpeed" => parting_speed, "userData" => user_data });
            Ok(search_filter(options)?.into_iter().fold(blade, Self::filter))
        })
    }
}

impl FromJs<'_> for Slivers {
    fn from_js(input: Input) -> Result<Self> {
        Ok([Self::Keep, Self::Drop][input.one_of(&["keep", "drop"])?])
    }
}

pub(crate) fn character(options: &Options) -> Result<Character> {
    Ok(given!(Character::default(), options, {
        "maxSlope" => max_slope,
        "stepHeight" => step_height,
        "snapDistance" => snap_distance,
        "pushForce" => push_force,
        "weight" => weight,
        "dropThrough" => drop_through,
    }))
}
