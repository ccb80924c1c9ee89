//! Which contacts the pre-solve hook is shown.

use crate::matter::FixtureData;
use crate::state::{Bodies, Contact, SkinContact, SoftBodies, WorldState};

pub(super) fn is_editable(world: &WorldState, index: u32) -> bool {
    let WorldState { pairs, bodies, soft_bodies, .. } = world;
    let pair = pairs.pairs[index as usize].bodies;
    let of_parts = pairs.contacts.of(index).iter().map(|contact| fixtures_of_parts(contact, pair, bodies));
    let of_skin = pairs.skin_contacts.get(index as usize).into_iter().flatten();
    let mut fixtures =
        of_parts.chain(of_skin.filter_map(|contact| fixtures_of_skin(contact, pair, bodies, soft_bodies)));
    fixtures.any(|fixtures| editable_side(fixtures, pair, bodies).is_some())
}

pub(super) fn editable_side(fixtures: [&FixtureData; 2], pair: [u32; 2], bodies: &Bodies) -> Option<usize> {
    (0..2).find(|&side| fixtures[side].has_editable_contacts && bodies.is_rigid(pair[side]))
}

pub(super) fn fixtures_of_parts<'a>(
    contact: &Contact,
    pair: [u32; 2],
    bodies: &'a Bodies,
) -> [&'a FixtureData; 2] {
    [0, 1].map(|side| {
        let solid = &bodies.solids[pair[side] as usize];
        solid.fixture_of(solid.part(contact.parts[side]))
    })
}

/// `None` unless the skin touches a fixture that is still there.
pub(super) fn fixtures_of_skin<'a>(
    contact: &SkinContact,
    pair: [u32; 2],
    bodies: &'a Bodies,
    soft_bodies: &'a SoftBodies,
) -> Option<[&'a FixtureData; 2]> {
    let skin = usize::from(contact.is_flipped);
    let (own, solid) = (
        &soft_bodies.of_proxy_body(pair[skin], bodies)?.material.surface,
        &bodies.solids[pair[1 - skin] as usize],
    );
    let other = &solid.fixtures()[solid.fixture_index(contact.fixture).ok()?];
    Some(if contact.is_flipped { [other, own] } else { [own, other] })
}
