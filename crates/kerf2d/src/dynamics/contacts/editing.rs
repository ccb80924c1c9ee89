//! The pre-solve stage: shows the user each editable contact, on one thread and in the order of the pairs.
//!
//! A contact that is switched off is removed. A pair with any edit goes stale, so the next step finds it afresh.

use super::{Contact, ContactEdit, Layout, Pair};
use crate::dynamics::{Bodies, Dynamics, SkinContact, Tissues};
use crate::matter::FixtureData;
use crate::store::{BitSet, Scratch};

/// It holds nothing from one step to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct ContactEdits {
    /// Whether this step has a hook that is yet to be called.
    pub is_pending: bool,
    /// The pairs whose settling waits for it.
    pub(super) unsettled: Scratch<BitSet>,
    /// The pairs that it has seen, and those that it is about to.
    shown: Scratch<BitSet>,
    due: Scratch<BitSet>,
    /// The whole bodies between which a contact is off, both ways round and in order.
    switched_off: Scratch<Vec<[u32; 2]>>,
}

impl ContactEdits {
    pub(crate) fn begin_step(&mut self, has_hook: bool) {
        self.is_pending = has_hook;
        self.switched_off.clear();
    }

    /// Whether continuous collision must let a fixture of a moving body into one of an obstacle.
    ///
    /// What lies behind an editable obstacle has no contact as yet, so one that is off opens all that are editable.
    #[inline]
    pub(crate) fn lets_pass(&self, bodies: &Bodies, pair: [u32; 2], [own, other]: [&FixtureData; 2]) -> bool {
        let wholes = || pair.map(|body| bodies.whole(body));
        match (own.has_editable_contacts, other.has_editable_contacts) {
            (_, true) => self.switched_off.binary_search_by_key(&wholes()[0], |off| off[0]).is_ok(),
            (true, false) => self.switched_off.binary_search(&wholes()).is_ok(),
            (false, false) => false,
        }
    }
}

/// Follows the narrow phase.
pub(crate) fn edit_contacts(dynamics: &mut Dynamics, hook: &mut dyn FnMut(&mut ContactEdit)) {
    let mut edits = std::mem::take(&mut dynamics.contact_edits);
    edits.shown.clear();
    // What one round wakes brings its own contacts into the step.
    loop {
        BitSet::clone_from(&mut edits.due, &edits.unsettled);
        for body in dynamics.sensors.bearers.iter() {
            for pair in dynamics.pairs.neighbours.of(body).iter().map(|near| near.tie) {
                if dynamics.pairs.active.contains(pair)
                    && !edits.shown.contains(pair)
                    && is_editable(dynamics, pair)
                {
                    edits.due.insert(pair);
                }
            }
        }
        let awake = dynamics.bodies.awake.len();
        for pair in edits.due.iter() {
            let bodies = dynamics.pairs.pairs[pair as usize].bodies;
            let is_awake = bodies.iter().any(|&body| dynamics.bodies.awake.contains(body));
            if is_awake && edits.shown.insert(pair) && edit_pair(dynamics, pair, hook) {
                let [a, b] = bodies.map(|body| dynamics.bodies.whole(body));
                edits.switched_off.extend([[a, b], [b, a]]);
                edits.unsettled.insert(pair);
            }
            if edits.unsettled.remove(pair) {
                dynamics.settle_pair(pair);
            }
        }
        if dynamics.bodies.awake.len() == awake {
            break;
        }
    }
    edits.switched_off.sort_unstable();
    dynamics.contact_edits = ContactEdits { is_pending: false, ..edits };
}

pub(super) fn is_editable(dynamics: &Dynamics, index: u32) -> bool {
    let Dynamics { pairs, bodies, tissues, .. } = dynamics;
    let pair = pairs.pairs[index as usize].bodies;
    let of_parts = pairs.contacts.of(index).iter().map(|contact| fixtures_of_parts(contact, pair, bodies));
    let of_skin = pairs.skin_contacts.get(index as usize).into_iter().flatten();
    let mut fixtures =
        of_parts.chain(of_skin.filter_map(|contact| fixtures_of_skin(contact, pair, bodies, tissues)));
    fixtures.any(|fixtures| editable_side(fixtures, pair, bodies).is_some())
}

fn editable_side(fixtures: [&FixtureData; 2], pair: [u32; 2], bodies: &Bodies) -> Option<usize> {
    (0..2).find(|&side| fixtures[side].has_editable_contacts && bodies.is_rigid(pair[side]))
}

fn fixtures_of_parts<'a>(contact: &Contact, pair: [u32; 2], bodies: &'a Bodies) -> [&'a FixtureData; 2] {
    [0, 1].map(|side| {
        let solid = &bodies.solids[pair[side] as usize];
        solid.fixture_of(solid.part(contact.parts[side]))
    })
}

/// `None` unless the skin touches a fixture that is still there.
fn fixtures_of_skin<'a>(
    contact: &SkinContact,
    pair: [u32; 2],
    bodies: &'a Bodies,
    tissues: &'a Tissues,
) -> Option<[&'a FixtureData; 2]> {
    let skin = usize::from(contact.is_flipped);
    let (own, solid) =
        (&tissues.of_shell(pair[skin], bodies)?.flesh.surface, &bodies.solids[pair[1 - skin] as usize]);
    let other = &solid.fixtures()[solid.fixture_index(contact.fixture).ok()? as usize];
    Some(if contact.is_flipped { [other, own] } else { [own, other] })
}

/// Returns whether any contact was switched off.
fn edit_pair(dynamics: &mut Dynamics, index: u32, hook: &mut dyn FnMut(&mut ContactEdit)) -> bool {
    let Dynamics { pairs, bodies, tissues, tolerances, .. } = dynamics;
    let pair = &mut pairs.pairs[index as usize];
    let (both, mut is_changed, mut is_off) = (pair.bodies, false, false);
    // It is given the contact's point, normal and relative velocity, and its friction, restitution and belt speed.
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
            let Some(fixtures) = fixtures_of_skin(contact, both, bodies, tissues) else { return true };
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
        pair.layout = if contacts.is_empty() { Layout::Empty } else { Layout::Skin };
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
        pair.allowance = if is_changed || is_off { Pair::STALE } else { pair.allowance };
    }
    is_off
}
