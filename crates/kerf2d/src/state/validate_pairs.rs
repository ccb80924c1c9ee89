//! The rules that the store of pairs keeps.

use super::bodies::{Bodies, GROUND};
use super::joints::Joints;
use super::pairs::{Contact, ContactLayout, Pair, Pairs};
use super::soft_bodies::SkinContact;
use crate::error::{Result, require};
use crate::store::BLOCK;

pub(crate) fn validate_pairs(bodies: &Bodies, joints: &Joints, pairs: &Pairs) -> Result<()> {
    validate_pair_tables(bodies, pairs)?;
    let live = pairs.slots.live();
    let edges = live.iter().map(|index| (index, pairs.pairs[index as usize].bodies));
    require(pairs.neighbours.are_exactly(edges), "pairs and their lists differ")?;
    for (index, pair) in (0..).zip(&pairs.pairs) {
        let contacts = pairs.contacts.of(index);
        if live.contains(index) {
            validate_pair(bodies, joints, pairs, index, pair, contacts)?;
        } else {
            require(contacts.is_empty() && !pairs.active.contains(index), "a removed pair lingers")?;
        }
    }
    Ok(())
}

/// What must hold before the pairs can be listed by body.
pub(crate) fn validate_pair_tables(bodies: &Bodies, pairs: &Pairs) -> Result<()> {
    let count = pairs.slots.capacity();
    let lengths = [pairs.pairs.len(), pairs.first_fixtures.len()];
    let has_rows = pairs.contacts.len() == count.next_multiple_of(BLOCK)
        && (count..pairs.contacts.len()).all(|index| pairs.contacts.of(index as u32).is_empty());
    let is_within = pairs.active.iter().all(|index| (index as usize) < count)
        && pairs.skinned.iter().all(|index| pairs.slots.live().contains(index));
    require(lengths == [count; 2] && has_rows && is_within, "the tables of pairs differ in length")?;
    let is_present = |body| bodies.slots.live().contains(body) && bodies.configs[body as usize].is_enabled;
    let mut ends = pairs.slots.live().iter().map(|index| pairs.pairs[index as usize].bodies);
    require(ends.all(|[a, b]| a != b && is_present(a) && is_present(b)), "a pair lacks a body")
}

fn validate_pair(
    bodies: &Bodies,
    joints: &Joints,
    pairs: &Pairs,
    index: u32,
    pair: &Pair,
    contacts: &[Contact],
) -> Result<()> {
    let [a, b] = pair.bodies;
    let either = |test: &dyn Fn(u32) -> bool| test(a) || test(b);
    require(either(&|body| bodies.motions[body as usize].is_dynamic()), "a pair cannot move")?;
    require(pairs.neighbours.between(a, b).count() == 1, "two bodies have several pairs")?;
    require(!joints.forbid_contact(a, b), "a joint forbids a pair")?;
    let is_awake = either(&|body| bodies.awake.contains(body));
    require(!is_awake || pairs.active.contains(index), "an awake pair is idle")?;

    require(
        either(&|body| bodies.is_proxy_body(body)) == pairs.skinned.contains(index),
        "a pair mistakes a skin",
    )?;
    if pairs.skinned.contains(index) {
        let of_skin = pairs.skin_contacts.get(index as usize).map_or(&[][..], Vec::as_slice);
        let layout = if of_skin.is_empty() { ContactLayout::Empty } else { ContactLayout::Skin };
        require(
            pair.layout == layout && pair.recycling_distance == f32::INFINITY && contacts.is_empty(),
            "a pair misdescribes its skin",
        )?;
        return validate_skin_contacts(bodies, of_skin, pair.bodies);
    }
    let mut described = *pair;
    described.describe(contacts);
    require(described.layout == pair.layout, "a pair misdescribes its contacts")?;
    let has_part = |body: u32, part| bodies.solids[body as usize].get_part(part).is_some();
    let is_sound = |contact: &Contact| {
        matches!(contact.len, 1 | 2) && has_part(a, contact.parts[0]) && has_part(b, contact.parts[1])
    };
    require(contacts.iter().all(is_sound), "a contact lacks a point or a part")
}

/// Each is between bodies of `pair`, and lies on a skin.
pub(crate) fn validate_skin_contacts(
    bodies: &Bodies,
    contacts: &[SkinContact],
    pair: [u32; 2],
) -> Result<()> {
    let is_of_pair = |body: u32| {
        bodies.slots.live().contains(body) && (pair.contains(&body) || pair.contains(&bodies.whole(body)))
    };
    let is_sound = |&SkinContact { bodies: [other, a, b], .. }: &SkinContact| {
        is_of_pair(other) && is_of_pair(a) && bodies.is_node(a) && (b == GROUND || is_of_pair(b))
    };
    require(contacts.iter().all(is_sound), "a skin's contact lacks a body")
}
