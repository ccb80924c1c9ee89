//! The members of `World` that pass time.

use kerf2d::{ContactEdit, StepHooks, StrideOptions, World};
use wasm_bindgen::JsValue;

use crate::bridge::{Arguments, Callback, Error, Result, host, object};
use crate::options::character;

pub(super) fn step(world: &mut World, mut arguments: Arguments) -> Result<()> {
    let dt = arguments.named("dt")?;
    if arguments.options(|options| options.get::<Callback>("editContact"))?.is_none() {
        return Ok(world.step(dt)?);
    }
    // A step cannot stop halfway, so the first refusal waits for its end.
    let mut refusal = None;
    let mut edit = |contact: &mut ContactEdit| refusal = refusal.take().or(edit_contact(contact).err());
    world.step_with_hooks(dt, StepHooks::default().edit_contacts(&mut edit))?;
    refusal.map_or(Ok(()), |refusal| Err(Error::from(refusal).under("editContact")))
}

fn edit_contact(contact: &mut ContactEdit) -> kerf2d::Result<()> {
    let [a, b] = contact.parties();
    let shown = object(&[
        ("a", &a),
        ("b", &b),
        ("point", &contact.point()),
        ("normal", &contact.normal()),
        ("separation", &contact.separation()),
        ("relativeVelocity", &contact.relative_velocity()),
        ("enabled", &contact.is_enabled()),
        ("friction", &contact.friction()),
        ("restitution", &contact.restitution()),
        ("surfaceSpeed", &contact.surface_speed()),
    ]);
    let mut edited = [0.0; 4];
    if host::edit_contact(shown, &mut edited) {
        let [enabled, friction, restitution, surface_speed] = edited;
        contact.set_enabled(enabled != 0.0);
        contact.set_friction(friction)?;
        contact.set_restitution(restitution)?;
        contact.set_surface_speed(surface_speed)?;
    }
    Ok(())
}

pub(super) fn move_character(world: &mut World, mut arguments: Arguments) -> Result<JsValue> {
    let (body, velocity, dt) =
        (arguments.named("body")?, arguments.named("velocity")?, arguments.named("dt")?);
    let mut hits = Vec::new();
    let stride = world.move_character_with(
        body,
        arguments.options(character)?,
        velocity,
        dt,
        StrideOptions::default().hits(&mut hits),
    )?;
    Ok(object(&[
        ("velocity", &stride.velocity),
        ("ground", &stride.ground),
        ("groundVelocity", &stride.ground_velocity),
        ("wall", &stride.wall),
        ("crushedBy", &stride.crushed_by),
        ("hits", &hits),
    ]))
}
