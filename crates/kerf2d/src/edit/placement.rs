//! Putting a body into the broad phase or taking it out, and telling the bodies around it.

use super::pairs::{invalidate_contacts, mark_moved, remove_pair};
use super::waking::{wake, wake_neighbours};
use crate::math::Aabb;
use crate::state::{BodyKind, Layer, Proxy, WorldState, layer_of};

/// How a body enters the simulation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Activation {
    Awake,
    Asleep,
}

/// Brings a body into the simulation, if it is enabled.
pub(super) fn enter_simulation(world: &mut WorldState, index: u32, activation: Activation) {
    let motion = &mut world.bodies.motions[index as usize];
    motion.rest_time = 0.0;
    if activation == Activation::Awake
        && motion.kind != BodyKind::Static
        && world.bodies.configs[index as usize].is_enabled
    {
        world.bodies.awake.insert(index);
    }
    place_proxy(world, index);
    world.joints.refresh_activity(index, &world.bodies);
    invalidate_surroundings(world, index);
}

/// Takes a body out of the simulation. Its joints stay, idle.
pub(super) fn leave_simulation(world: &mut WorldState, index: u32) {
    invalidate_surroundings(world, index);
    for pair in world.pairs.neighbours.sorted_edges(index) {
        remove_pair(world, pair);
    }
    world.bodies.awake.remove(index);
    world.sensors.bearers.remove(index);
    world.broad_phase.place(index, None);
}

/// Makes the body's proxy anew, and puts it where it belongs.
pub(crate) fn place_proxy(world: &mut WorldState, index: u32) {
    let row = index as usize;
    let (motion, proxy) = (&world.bodies.motions[row], &mut world.broad_phase.proxies[row]);
    *proxy = Proxy::new(motion, &world.bodies.solids[row]);
    proxy.refit(motion, world.dt, &world.tolerances);
    proxy.is_listed = world.bodies.configs[row].is_listed;
    world.broad_phase.place(index, layer_of(&world.bodies, index));
    mark_moved(world, index);
    world.sensors.refresh(index, &world.bodies);
}

/// Wakes a body's neighbours, and if it is static or holds a fluid, invalidates the area that it covers.
pub(super) fn invalidate_surroundings(world: &mut WorldState, index: u32) {
    wake_neighbours(world, index);
    let row = index as usize;
    let is_present = world.bodies.configs[row].is_enabled && world.bodies.solids[row].part_count() > 0;
    // A static body or a fluid also affects bodies that have no contact with it.
    let is_static = world.bodies.motions[row].kind == BodyKind::Static;
    if is_present && (is_static || world.bodies.fluid_holders.contains(index)) {
        invalidate_area(world, world.broad_phase.proxies[row].fat);
    }
}

/// Something static or a fluid has changed in `area`. Wakes the bodies near it, and has their contacts and
/// their clearances found afresh.
pub(super) fn invalidate_area(world: &mut WorldState, area: Aabb) {
    let mut near = Vec::new();
    for layer in [Layer::Asleep, Layer::Awake] {
        world
            .broad_phase
            .tree(layer)
            .query(area.grown(world.tolerances.most_clearance), |body| near.push(body));
    }
    near.drain(..).for_each(|body| world.broad_phase.proxies[body as usize].clearance = 0.0);
    for layer in [Layer::Asleep, Layer::Awake] {
        world
            .broad_phase
            .tree(layer)
            .query(area.grown(world.tolerances.bounds_margin), |body| near.push(body));
    }
    near.sort_unstable();
    near.retain(|&body| world.bodies.motions[body as usize].is_dynamic());
    for body in near {
        // One that was added asleep, and has no pairs yet, is left so while the level is built.
        let is_new = world.broad_phase.moved.contains(body) && world.pairs.neighbours.of(body).is_empty();
        if !is_new {
            wake(world, body);
        }
        invalidate_contacts(world, body);
        mark_moved(world, body);
    }
}
