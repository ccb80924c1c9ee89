//! The members of `World` that search it.

use kerf2d::{Aabb, Party, Pose, Query, Shape, World};
use wasm_bindgen::JsValue;

use crate::bridge::{AnyBody, Arguments, Callback, Error, Options, Result, ToJs, given, host};
use crate::options::search_filter;

pub(super) fn read(world: &World, member: &str, mut arguments: Arguments) -> Result<JsValue> {
    let narrowed = |options: &Options| query(world, options);
    let (mut hits, mut found) = (Vec::new(), Vec::new());
    match member {
        "rayCast" => {
            let (from, to) = (arguments.named("from")?, arguments.named("to")?);
            return Ok(arguments.options(narrowed)?.ray(from, to)?.to_js());
        }
        "rayCastAll" => {
            let (from, to) = (arguments.named("from")?, arguments.named("to")?);
            arguments.options(narrowed)?.ray_all(from, to, &mut hits)?;
            return Ok(hits.to_js());
        }
        "shapeCast" => {
            let probe = world.probe(arguments.named::<Shape>("shape")?)?;
            let (from, to) = (Pose::new(arguments.named("from")?, 0.0), arguments.named("to")?);
            return Ok(arguments.options(narrowed)?.cast(&probe, from, to)?.to_js());
        }
        "closestPoint" => {
            let point = arguments.named("point")?;
            let (query, within) =
                arguments.options(|options| Ok((narrowed(options)?, options.get("within")?)))?;
            return Ok(query.closest(point, within.unwrap_or(f32::MAX))?.to_js());
        }
        "queryPoint" => {
            let point = arguments.named("point")?;
            arguments.options(narrowed)?.at_point(point, &mut found)?;
        }
        "queryBox" => {
            let area = arguments.options(|area| Ok(Aabb::new(area.require("min")?, area.require("max")?)))?;
            arguments.options(narrowed)?.in_box(area, &mut found)?;
        }
        "queryShape" => {
            let probe = world.probe(arguments.named::<Shape>("shape")?)?;
            arguments.options(narrowed)?.overlapping(&probe, Pose::default(), &mut found)?;
        }
        _ => return Err(Error::no_member()),
    }
    Ok(found.to_js())
}

fn query<'a>(world: &'a World, options: &Options) -> Result<Query<'a>> {
    let mut query = given!(world.query(), options, { "sensors" => sensors });
    if let Some(filter) = search_filter(options)? {
        query = query.filter(filter);
    }
    if let Some(AnyBody(body)) = options.get("ignoring")? {
        query = query.ignoring(body);
    }
    if let Some(Callback) = options.get("only")? {
        query = query.only(&passes);
    }
    Ok(query)
}

fn passes(party: Party) -> bool {
    host::party_passes(party.to_js())
}
