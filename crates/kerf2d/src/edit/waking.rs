//! Waking: a breadth-first search over contacts, joints and soft bodies.
//!
//! No island is stored. Dynamic bodies that share any of those are always awake or asleep together.

use crate::state::{Bodies, Event, Layer, SoftBodies, WorldState};

/// Wakes the body's island, and starts the body's wait for sleep anew.
pub(crate) fn wake(world: &mut WorldState, body: u32) {
    world.bodies.motions[body as usize].rest_time = 0.0;
    wake_if_asleep(world, body);
}

/// Wakes the body's island if it sleeps.
#[inline]
pub(crate) fn wake_if_asleep(world: &mut WorldState, body: u32) {
    if world.bodies.is_asleep(body) {
        wake_island(world, body);
    }
}

pub(crate) fn wake_all(world: &mut WorldState) {
    world.bodies.slots.live().clone().iter().for_each(|body| wake(world, body));
}

pub(super) fn wake_joined(world: &mut WorldState, index: u32) {
    for body in world.joints.rows[index as usize].bodies {
        if world.bodies.motions[body as usize].is_dynamic() {
            wake(world, body);
        }
    }
}

/// Wakes a soft body whose nodes are being edited, and has its skin fitted before the next step.
pub(crate) fn wake_soft_body(world: &mut WorldState, slot: u32) {
    world.soft_bodies.data[slot as usize].bvh.dt = 0.0;
    wake(world, world.soft_bodies.data[slot as usize].proxy_body);
}

/// Wakes every dynamic body that has a contact or a joint with this one.
pub(super) fn wake_neighbours(world: &mut WorldState, body: u32) {
    let mut held: Vec<u32> = island_neighbours(world, body).collect();
    held.sort_unstable();
    held.into_iter().for_each(|other| wake(world, other));
}

fn wake_island(world: &mut WorldState, first: u32) {
    let mut island = std::mem::take(&mut *world.wake_queue);
    let mut awake = std::mem::take(&mut world.bodies.awake);
    island.clear();
    island.push(first);
    awake.insert(first);
    let mut next = 0;
    while let Some(&body) = island.get(next) {
        island.extend(
            island_neighbours(world, body)
                .filter(|&other| world.bodies.configs[other as usize].is_enabled && awake.insert(other)),
        );
        next += 1;
    }
    world.bodies.awake = awake;

    island.sort_unstable();
    for &body in &island {
        let motion = &mut world.bodies.motions[body as usize];
        motion.rest_time = 0.0;
        world.broad_phase.place(body, Some(Layer::Awake));
        for neighbour in world.pairs.neighbours.of(body) {
            world.pairs.active.insert(neighbour.edge);
        }
        world.joints.refresh_activity(body, &world.bodies);
        if !world.bodies.is_node(body) {
            world.events.push(Event::Woke(world.bodies.entity(body)));
        }
    }
    *world.wake_queue = island;
}

/// The dynamic bodies that share an island with this one directly.
pub(crate) fn island_neighbours(world: &WorldState, body: u32) -> impl Iterator<Item = u32> + '_ {
    let touching = world
        .pairs
        .neighbours
        .of(body)
        .iter()
        .filter(|near| world.pairs.pairs[near.edge as usize].has_contacts());
    let all = touching.chain(world.joints.neighbours.of(body)).map(|neighbour| neighbour.body);
    all.chain(soft_parts_with(&world.bodies, &world.soft_bodies, body))
        .filter(|&other| world.bodies.motions[other as usize].is_dynamic())
}

/// The proxy body of a free node, or the nodes of a proxy body.
fn soft_parts_with<'a>(
    bodies: &'a Bodies,
    soft_bodies: &'a SoftBodies,
    body: u32,
) -> impl Iterator<Item = u32> + 'a {
    let whole = bodies.whole(body);
    let proxy_body = (whole != body && bodies.motions[body as usize].is_dynamic()).then_some(whole);
    // In the middle of an edit, a proxy body may have no list yet, or one with nodes that have gone.
    let slot = bodies.soft_slot_of(body).filter(|_| whole == body);
    let soft = slot.and_then(|slot| soft_bodies.data.get(slot as usize));
    let nodes = soft.into_iter().flat_map(|soft| &soft.nodes).copied();
    proxy_body
        .into_iter()
        .chain(nodes.filter(move |&node| bodies.slots.live().contains(node) && bodies.whole(node) == body))
}
