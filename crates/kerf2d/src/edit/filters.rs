//! Edits to the rules for which bodies collide.

use super::pairs::{mark_moved, remove_pair};
use super::placement::invalidate_surroundings;
use super::waking::wake;
use crate::state::{BodyKind, Rule, WorldState};

/// A first filter that forbids no present pair changes nothing, so a loaded world can be given its
/// filter again and still go on bit for bit.
pub(crate) fn set_pair_filter(world: &mut WorldState, rule: Option<Rule>) {
    let may_allow_more = std::mem::replace(&mut world.pair_filter.rule, rule).is_some();
    for body in world.bodies.slots.live().clone().iter() {
        drop_forbidden_pairs(world, body);
        if may_allow_more {
            mark_moved(world, body);
        }
    }
}

/// `pair` has two rigid bodies or proxy bodies.
pub(crate) fn set_pair_ignored(world: &mut WorldState, pair: [u32; 2], is_ignored: bool) {
    if !world.pair_filter.set_ignored(pair.map(|body| world.bodies.entity(body)), is_ignored) {
        return;
    }
    // A static body is skipped, so that nothing else that lies on it wakes.
    for whole in pair {
        if world.bodies.motions[whole as usize].kind == BodyKind::Static {
            continue;
        }
        let nodes = world.soft_bodies.of_proxy_body(whole, &world.bodies).map(|soft| soft.nodes.clone());
        wake(world, whole);
        for body in nodes.into_iter().flatten().chain([whole]) {
            drop_forbidden_pairs(world, body);
            // The other body may have hidden a face of a third.
            world.pairs.invalidate(body, |_, _| true);
            mark_moved(world, body);
        }
    }
}

pub(crate) fn set_user_data(world: &mut WorldState, body: u32, user_data: u64) {
    let old = std::mem::replace(&mut world.bodies.configs[body as usize].user_data, user_data);
    if old != user_data && world.pair_filter.rule.is_some() {
        drop_forbidden_pairs(world, body);
        invalidate_surroundings(world, body);
        mark_moved(world, body);
    }
}

fn drop_forbidden_pairs(world: &mut WorldState, body: u32) {
    for index in world.pairs.neighbours.sorted_edges(body) {
        let pair = world.pairs.pairs[index as usize].bodies;
        if world.pair_filter.forbids(&world.bodies, pair) {
            pair.into_iter().for_each(|body| wake(world, body));
            remove_pair(world, index);
        }
    }
}
