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
    let WorldState { bodies, pairs, .. } = &*world;
    let mut stale = Vec::new();
    let mut check = |body: u32, pair: u32| {
        let side = usize::from(pairs.pairs[pair as usize].bodies[1] == index);
        let lacks_part =
            |contact: &Contact| bodies.solids[index as usize].get_part(contact.parts[side]).is_none();
        stale.extend(pairs.contacts.of(pair).iter().any(lacks_part).then_some(body));
    };
    // Either list may be far the longer: terrain bears many sleepers, and a post has few neighbours.
    let neighbours = pairs.neighbours.of(index);
    if neighbours.len() <= bodies.awake.words().len() || neighbours.len() <= bodies.awake.len() {
        let awake = neighbours.iter().filter(|near| bodies.awake.contains(near.body));
        awake.for_each(|near| check(near.body, near.edge));
    } else {
        for body in bodies.awake.iter() {
            pairs.neighbours.between(body, index).for_each(|pair| check(body, pair));
        }
    }
    stale.into_iter().for_each(|body| invalidate_contacts(world, body));
}

/// Has a body's contacts follow its parts, which had the ascending `old_indices`.
pub(super) fn renumber_parts(world: &mut WorldState, index: u32, old_indices: &[u32]) {
    let pairs = &mut world.pairs;
    for near in pairs.neighbours.of(index) {
        let side = usize::from(pairs.pairs[near.edge as usize].bodies[1] == index);
        pairs.contacts.retain(near.edge, |contact| {
            contact.parts[side] = old_indices.partition_point(|&old| old < contact.parts[side]) as u32;
            true
        });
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
