//! The serial end of the narrow phase. To *settle* a pair is to act on its new contacts: to send its end
//! event, wake its bodies and ask for substeps.

use super::editable::is_editable;
use super::narrow_phase::ChangedPairs;
use crate::edit::{remove_pair, wake_if_asleep};
use crate::state::{Pairs, WorldState, substeps_for_impacts};
use crate::store::prefetch_row;

pub(crate) fn settle_pairs(world: &mut WorldState, changed: &ChangedPairs) {
    let (mut far, mut near) = (changed.0.iter().skip(16), changed.0.iter().skip(6));
    for index in changed.0.iter() {
        let Pairs { pairs, neighbours, .. } = &world.pairs;
        far.next().inspect(|&later| prefetch_row(pairs, later));
        near.next().inspect(|&later| neighbours.prefetch_edge(later, pairs[later as usize].bodies));
        settle_pair(world, index);
    }
}

/// Acts on a pair's fresh contacts: ends what no longer touches, wakes what is touched, and asks for
/// substeps.
pub(crate) fn settle_pair(world: &mut WorldState, index: u32) {
    let pair = world.pairs.pairs[index as usize];
    if pair.is_expired {
        return remove_pair(world, index);
    } else if world.contact_edits.is_pending && is_editable(world, index) {
        // A contact that is switched off must wake nothing.
        world.contact_edits.unsettled.insert(index);
        return;
    }
    if !pair.is_close {
        world.pairs.end_contact(&world.bodies, &mut world.events, index);
    }
    if !pair.bodies.iter().any(|&body| world.bodies.awake.contains(body)) {
        world.pairs.active.remove(index);
    } else if pair.has_contacts() {
        let motions = pair.bodies.map(|body| &world.bodies.motions[body as usize]);
        world.bodies.ask_for_substeps(
            pair.bodies,
            substeps_for_impacts(world.pairs.contacts.of(index), motions, world.dt),
        );
        for body in pair.bodies {
            if world.bodies.motions[body as usize].is_dynamic() {
                wake_if_asleep(world, body);
            }
        }
    }
}
