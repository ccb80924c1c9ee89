//! The members of `World` that cut, join, reshape or blast matter.

use kerf2d::{Carving, Shape, Vec2, World};
use wasm_bindgen::JsValue;

use crate::bridge::{AnyBody, Arguments, Error, Result, ToJs, given};
use crate::options::target;

pub(super) fn change(world: &mut World, member: &str, mut arguments: Arguments) -> Result<JsValue> {
    Ok(match member {
        "slice" => {
            let path: Vec<Vec2> = arguments.named("path")?;
            match arguments.options(target)? {
                Some(target) => world.slice_only(&path, target)?.to_js(),
                None => world.slice(&path)?.to_js(),
            }
        }
        "carve" => {
            let carving = Carving::new(arguments.named::<Shape>("shape")?);
            let (carving, target) = arguments.options(|options| {
                Ok((given!(carving, options, { "soft" => soft, "slivers" => slivers }), target(options)?))
            })?;
            match target {
                Some(target) => world.carve_only(carving, target)?.to_js(),
                None => world.carve(carving)?.to_js(),
            }
        }
        "shatter" => {
            let AnyBody(body) = arguments.named("body")?;
            let (point, pieces, seed) = arguments.options(|options| {
                Ok((options.require("point")?, options.require("pieces")?, options.get("seed")?))
            })?;
            world.shatter_entity(body, point, pieces, seed.unwrap_or(0))?.to_js()
        }
        "blast" => {
            let (center, radius, strength, target) = arguments.options(|options| {
                let (center, radius) = (options.require("center")?, options.require("radius")?);
                Ok((center, radius, options.require("strength")?, target(options)?))
            })?;
            match target {
                Some(target) => world.blast_only(center, radius, strength, target)?.to_js(),
                None => world.blast(center, radius, strength)?.to_js(),
            }
        }
        "glue" => world.glue(arguments.named("body")?, arguments.named("other")?)?.to_js(),
        "fill" => world.fill(arguments.named("body")?, arguments.named::<Shape>("shape")?)?.to_js(),
        "scale" => world.scale(arguments.named("body")?, arguments.named("factor")?)?.to_js(),
        "soften" => world.soften(arguments.named("body")?, arguments.value()?)?.to_js(),
        "harden" => world.harden(arguments.value()?)?.to_js(),
        _ => return Err(Error::no_member()),
    })
}
