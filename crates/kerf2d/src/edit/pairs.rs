//! Dropping the pairs and contacts that an edit has outdated.

use super::waking::wake_neighbours;
use crate::state::{BodyKind, Contact, WorldState};

/// Ends the pair's contact, if it has one, and forgets it.
pub(crate) fn remove_pair(world: &mut WorldState, index: u32) {
    world.pairs.end_contact(&world.bodies, &mut world.events, index);
    world.pairs.remove(index);
}

/// Ends a body's contacts. It will find them again.
pub(crate) fn remove_pairs_of(world: &mut WorldState, index: u32) {
    wake_neighbours(world, index);
    for pair in world.pairs.neighbours.sorted_edges(index) {
        remove_pair(world, pair);
    }
    mark_moved(world, index);
}

/// Marks a body's pairs as stale, and drops at once the contacts of parts that are gone.
pub(super) fn invalidate_contacts(world: &mut WorldState, index: u32) {
    let solids = &world.bodies.solids;
    world.pairs.invalidate(index, |bodies, contact| {
        (0..2).all(|side| solids[bodies[side] as usize].get_part(contact.parts[side]).is_some())
    });
}

/// A fast body may have left a part's surroundings in the step in which it hit it, and still hold the
/// contact.
pub(super) fn drop_contacts_of_lost_parts(world: &mut WorldState, index: u32) {
    let solid = &world.bodies.solids[index as usize];
    let awake = world.pairs.neighbours.of(index).iter().filter(|near| world.bodies.awake.contains(near.body));
    let stale = awake.filter(|near| {
        let side = usize::from(world.pairs.pairs[near.edge as usize].bodies[1] == index);
        let lacks_part = |contact: &Contact| solid.get_part(contact.parts[side]).is_none();
        world.pairs.contacts.of(near.edge).iter().any(lacks_part)
    });
    for body in Vec::from_iter(stale.map(|near| near.body)) {
        invalidate_contacts(world, body);
    }
}

/// Has the body look for pairs again in the next step.
pub(super) fn mark_moved(world: &mut WorldState, index: u32) {
    if world.bodies.motions[index as usize].kind != BodyKind::Static
        && world.bodies.configs[index as usize].is_enabled
        && world.bodies.configs[index as usize].is_listed
    {
        world.broad_phase.moved.insert(index);
    }
}
