//! Random calls for characters, ignored pairs, and what fixtures opt into.

use kerf2d::{BodyId, BodyKind, Character, ContactEdit, Entity, FixtureMut, Result, StrideOptions, World};

use super::dice::Dice;

/// Returns the answer, in words. It mostly picks a body that can be a character, and so moves one many times.
pub(crate) fn move_character(world: &mut World, body: BodyId, dice: &mut Dice) -> Result<String> {
    let kinematic = world.bodies().filter(|body| body.kind() == BodyKind::Kinematic).map(|body| body.id());
    let body = kinematic.last().filter(|_| !dice.one_in(4)).unwrap_or(body);
    let character =
        Character::default().push_force(20.0).weight(50.0 * dice.size()).drop_through(dice.one_in(4));
    let character = match dice.one_in(3) {
        true => character.max_slope(dice.size()).step_height(dice.size()).snap_distance(dice.size()),
        false => character,
    };
    let (dt, mut hits) = (if dice.one_in(4) { 0.25 * dice.size() } else { 1.0 / 60.0 }, Vec::new());
    let stride = world.move_character_with(
        body,
        character,
        4.0 * dice.point(),
        dt,
        StrideOptions::default().hits(&mut hits),
    )?;
    let mut all = hits.iter().chain([&stride.ground, &stride.wall, &stride.crushed_by].into_iter().flatten());
    assert!(
        all.all(|hit| hit.point.is_finite() && hit.normal.is_finite() && hit.distance >= 0.0),
        "{hits:?}"
    );
    assert!(stride.velocity.is_finite() && stride.ground_velocity.is_finite(), "{stride:?}");
    Ok(format!("{stride:?} {hits:?}"))
}

pub(crate) fn ignore_pair(world: &mut World, [a, b]: [Entity; 2], dice: &mut Dice) -> Result<String> {
    let is_ignored = !dice.one_in(3);
    world.set_pair_ignored(a, b, is_ignored)?;
    assert_eq!(world.is_pair_ignored(b, a), is_ignored);
    Ok(format!("{:?}", Vec::from_iter(world.ignored_pairs())))
}

pub(crate) fn opt_in(fixture: &mut FixtureMut<'_>, dice: &mut Dice) {
    fixture.set_swept(dice.one_in(2));
    fixture.set_contact_events(dice.one_in(2));
    fixture.set_editable_contacts(dice.one_in(2));
}

/// It goes by what it is shown, so a twin gets the same edits.
pub(crate) fn edit_contact(contact: &mut ContactEdit) {
    assert!(contact.point().is_finite() && contact.relative_velocity().is_finite(), "{contact:?}");
    match contact.parties()[1].user_data {
        0 => contact.set_enabled(contact.normal().y > 0.0),
        1 => contact.set_friction(contact.normal().x.abs()).and(contact.set_surface_speed(1.0)).unwrap(),
        2 => contact.set_restitution(0.5).unwrap(),
        _ => {}
    }
}
