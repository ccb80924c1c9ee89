//! The pre-solve stage: shows the user each editable contact, on one thread and in the order of the pairs.
//!
//! A contact that is switched off is removed. A pair with any edit goes stale, so the next step finds it
//! afresh.

mod contact_edit;

pub use contact_edit::ContactEdit;

use super::editable::{editable_side, fixtures_of_parts, fixtures_of_skin, is_editable};
use super::settling::settle_pair;
use crate::matter::FixtureData;
use crate::state::{Contact, ContactEdits, ContactLayout, Pair, WorldState};
use crate::store::BitSet;

/// Follows the narrow phase.
pub(crate) fn edit_contacts(world: &mut WorldState, hook: &mut dyn FnMut(&mut ContactEdit)) {
    let mut edits = std::mem::take(&mut world.contact_edits);
    edits.shown.clear();
    // A body that one round wakes brings its own contacts into the step, so rounds go on until none wakes.
    loop {
        BitSet::clone_from(&mut edits.due, &edits.unsettled);
        for body in world.sensors.bearers.iter() {
            for pair in world.pairs.neighbours.of(body).iter().map(|near| near.edge) {
                if world.pairs.active.contains(pair)
                    && !edits.shown.contains(pair)
                    && is_editable(world, pair)
                {
                    edits.due.insert(pair);
                }
            }
        }
        let awake = world.bodies.awake.len();
        for pair in edits.due.iter() {
            let bodies = world.pairs.pairs[pair as usize].bodies;
            let is_awake = bodies.iter().any(|&body| world.bodies.awake.contains(body));
            if is_awake && edits.shown.insert(pair) && edit_pair(world, pair, hook) {
                let [a, b] = bodies.map(|body| world.bodies.whole(body));
                edits.switched_off.extend([[a, b], [b, a]]);
                edits.unsettled.insert(pair);
            }
            if edits.unsettled.remove(pair) {
                settle_pair(world, pair);
            }
        }
        if world.bodies.awake.len() == awake {
            break;
        }
    }
    edits.switched_off.sort_unstable();
    world.contact_edits = ContactEdits { is_pending: false, ..edits };
}

/// Returns whether any contact was switched off.
fn edit_pair(world: &mut WorldState, index: u32, hook: &mut dyn FnMut(&mut ContactEdit)) -> bool {
    let WorldState { pairs, bodies, soft_bodies, tolerances, .. } = world;
    let pair = &mut pairs.pairs[index as usize];
    let (both, mut is_changed, mut is_off) = (pair.bodies, false, false);
    // It is given the contact's point, normal and relative velocity, and its friction, restitution and belt
    // speed.
    let mut show = |fixtures: [&FixtureData; 2],
                    [point, normal, relative_velocity]: [_; 3],
                    separation,
                    material: [&mut f32; 3]| {
        let Some(side) = editable_side(fixtures, both, bodies) else { return true };
        let mixed = fixtures[0].mixed_with(fixtures[1]);
        let mut edit = ContactEdit {
            parties: [0, 1].map(|side| bodies.party(both[side], fixtures[side].id)),
            point,
            normal,
            separation,
            relative_velocity,
            is_enabled: true,
            friction: mixed.friction,
            restitution: mixed.restitution,
            surface_speed: mixed.belt_speed,
            max_speed: tolerances.max_speed,
        };
        if side == 1 {
            edit.flip();
        }
        hook(&mut edit);
        let edited = [edit.friction, edit.restitution, edit.surface_speed];
        is_changed |= edited != [mixed.friction, mixed.restitution, mixed.belt_speed];
        is_off |= !edit.is_enabled;
        material.into_iter().zip(edited).for_each(|(slot, value)| *slot = value);
        edit.is_enabled
    };

    let motion = |body: u32| &bodies.motions[body as usize];
    if pairs.skinned.contains(index) {
        let contacts = &mut pairs.skin_contacts[index as usize];
        contacts.retain_mut(|contact| {
            let Some(fixtures) = fixtures_of_skin(contact, both, bodies, soft_bodies) else { return true };
            let [other, first, second] = contact.bodies.map(motion);
            let velocity =
                other.velocity_at(contact.point) - first.velocity.lerp(second.velocity, contact.share);
            let vectors =
                [contact.point, contact.pair_normal(), if contact.is_flipped { -velocity } else { velocity }];
            show(
                fixtures,
                vectors,
                contact.separation,
                [&mut contact.friction, &mut contact.restitution, &mut contact.belt_speed],
            )
        });
        pair.layout = if contacts.is_empty() { ContactLayout::Empty } else { ContactLayout::Skin };
        pair.is_close = contacts.iter().any(|contact| contact.separation <= tolerances.speculative);
    } else {
        let motions = both.map(motion);
        pairs.contacts.retain(index, |contact| {
            let separations =
                contact.points().iter().map(|point| (contact.separation(point, motions), point));
            let (separation, nearest) =
                separations.min_by(|a, b| a.0.total_cmp(&b.0)).expect("it has a point");
            let point = contact.world_point(nearest, motions);
            let vectors = [
                point,
                contact.world_normal(motions),
                motions[1].velocity_at(point) - motions[0].velocity_at(point),
            ];
            let fixtures = fixtures_of_parts(contact, both, bodies);
            show(
                fixtures,
                vectors,
                separation,
                [&mut contact.friction, &mut contact.restitution, &mut contact.belt_speed],
            )
        });
        let contacts = pairs.contacts.of(index);
        pair.describe(contacts);
        pair.is_close =
            contacts.iter().flat_map(Contact::points).any(|point| point.separation <= tolerances.speculative);
        pair.recycling_distance = if is_changed || is_off { Pair::STALE } else { pair.recycling_distance };
    }
    is_off
}
