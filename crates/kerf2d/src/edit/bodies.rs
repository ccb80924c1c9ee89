//! Adding, removing, splitting, moving and configuring bodies between steps.

use std::sync::Arc;

use glam::Vec2;

use super::joints::{move_joint, remove_joint};
use super::placement::{
    Activation, enter_simulation, invalidate_surroundings, leave_simulation, place_proxy,
};
use super::waking::{wake, wake_soft_body};
use crate::error::Result;
use crate::math::Pose;
use crate::matter::{FixtureId, Solid};
use crate::state::{
    Body, BodyConfig, BodyKind, Event, GROUND, Layer, MotionState, Proxy, Role, Settings, WorldState,
};
use crate::store::put;

/// A world with only its ground. `settings` have been checked.
pub(crate) fn new_world(settings: Settings) -> WorldState {
    let mut world = WorldState::empty(settings);
    insert_body(&mut world, &Body::fixed(), Arc::default(), Role::Ground);
    world
}

pub(crate) fn add_body(world: &mut WorldState, body: &Body) -> Result<u32> {
    body.check(&world.tolerances)?;
    let mut solid = Solid::default();
    for (serial, fixture) in (world.bodies.next_fixture..).zip(&body.fixtures) {
        solid.add_fixture(FixtureId(serial), fixture, &world.tolerances)?;
    }
    if body.fixtures.len() > 1 {
        // That leaves the partial sums with which the first edit costs no more than the next.
        solid.recompute_mass();
    }
    world.bodies.next_fixture += body.fixtures.len() as u64;
    Ok(insert_body(world, body, Arc::new(solid), Role::Rigid))
}

/// Adds a checked body that is made of `solid`, whatever fixtures it lists.
pub(crate) fn insert_body(world: &mut WorldState, body: &Body, solid: Arc<Solid>, role: Role) -> u32 {
    let index = world.bodies.insert(body, solid, role);
    let proxy = Proxy::new(&world.bodies.motions[index as usize], &world.bodies.solids[index as usize]);
    put(&mut world.broad_phase.proxies, index, proxy);
    let is_still = body.velocity == Vec2::ZERO && body.spin == 0.0;
    let is_asleep = body.is_asleep && is_still && world.settings.sleep;
    enter_simulation(world, index, if is_asleep { Activation::Asleep } else { Activation::Awake });
    index
}

pub(crate) fn remove_body(world: &mut WorldState, index: u32) {
    for joint in world.joints.neighbours.sorted_edges(index) {
        remove_joint(world, joint);
    }
    leave_simulation(world, index);
    world.pair_filter.forget(&world.bodies, index);
    world.bodies.remove(index);
}

/// Replaces a body by the pieces that `divide` makes of its solid. They keep its model frame, settings
/// and velocity field. Each joint goes to the piece that `holder` picks for its anchor, in the model
/// frame. Returns their indices.
pub(crate) fn split_body(
    world: &mut WorldState,
    parent: u32,
    divide: impl FnOnce(Arc<Solid>) -> Vec<Solid>,
    holder: impl Fn(&[Arc<Solid>], Vec2) -> usize,
) -> Vec<u32> {
    let (motion, whole) =
        (world.bodies.motions[parent as usize], world.bodies.solids[parent as usize].mass().mass);
    let (config, external) =
        (world.bodies.configs[parent as usize], world.bodies.external_forces[parent as usize]);
    let mut body =
        Body { pose: motion.pose(), spin: motion.spin, config, external, ..Body::new(motion.kind) };
    leave_simulation(world, parent);
    // The solid is handed over, so that the largest piece can be made of it without a copy.
    let nothing = Arc::clone(&world.bodies.solids[GROUND as usize]);
    let solid = std::mem::replace(&mut world.bodies.solids[parent as usize], nothing);
    let pieces: Vec<_> = divide(solid).into_iter().map(Arc::new).collect();

    let mut indices = Vec::with_capacity(pieces.len());
    for solid in &pieces {
        let share = if whole > 0.0 { solid.mass().mass / whole } else { 1.0 / pieces.len() as f32 };
        body.velocity = motion.velocity
            + (motion.rotation * (solid.mass().center - motion.local_center)).perp() * motion.spin;
        body.config.mass = config.mass.filter(|_| share > 0.0).map(|mass| mass * share);
        (body.external.force, body.external.torque) = (external.force * share, external.torque * share);
        indices.push(insert_body(world, &body, Arc::clone(solid), Role::Rigid));
    }
    for &piece in &indices {
        world.bodies.windings[piece as usize] = world.bodies.windings[parent as usize];
        world.pair_filter.inherit(&world.bodies, parent, piece);
    }
    if !pieces.is_empty() {
        world.joints.anchor_gears_at_axle(parent, &world.bodies);
        for joint in world.joints.neighbours.sorted_edges(parent) {
            let piece = indices[holder(&pieces, world.joints.anchor_on(joint, parent))];
            move_joint(world, joint, parent, piece);
        }
    }
    remove_body(world, parent);
    indices
}

pub(crate) fn edit_config(world: &mut WorldState, index: u32, edit: impl FnOnce(&mut BodyConfig)) {
    let row = index as usize;
    let mut config = world.bodies.configs[row];
    edit(&mut config);
    let is_toggled = config.is_enabled != world.bodies.configs[row].is_enabled;
    if is_toggled {
        leave_simulation(world, index);
    }
    world.bodies.configs[row] = config;
    world.bodies.motions[row].measure(&world.bodies.solids[row], &config);
    if is_toggled { enter_simulation(world, index, Activation::Awake) } else { wake(world, index) }
}

pub(crate) fn set_kind(world: &mut WorldState, index: u32, kind: BodyKind) {
    let row = index as usize;
    if world.bodies.motions[row].kind != kind {
        leave_simulation(world, index);
        world.bodies.motions[row].kind = kind;
        world.bodies.motions[row].measure(&world.bodies.solids[row], &world.bodies.configs[row]);
        enter_simulation(world, index, Activation::Awake);
    }
}

pub(crate) fn teleport(world: &mut WorldState, index: u32, pose: Pose) {
    let row = index as usize;
    invalidate_surroundings(world, index);
    let motion = &mut world.bodies.motions[row];
    let old_rotation = std::mem::replace(&mut motion.rotation, pose.rotation);
    motion.center = pose.to_world(motion.local_center);
    if old_rotation.angle() != pose.rotation.angle() {
        world.bodies.windings[row].jump(old_rotation, pose.rotation);
        for joint in world.joints.neighbours.sorted_edges(index) {
            world.joints.drop_turns_outside_limits(joint, &world.bodies);
        }
    }
    wake(world, index);
    world.pairs.invalidate(index, |_, _| false);
    place_proxy(world, index);
    invalidate_surroundings(world, index);
}

/// Changes the velocity or spin of a body that is not static.
pub(crate) fn edit_velocity(world: &mut WorldState, index: u32, edit: impl FnOnce(&mut MotionState)) {
    let row = index as usize;
    wake(world, index);
    world.bodies.soft_slot_of(index).into_iter().for_each(|slot| wake_soft_body(world, slot));
    edit(&mut world.bodies.motions[row]);
    let has_moved =
        world.broad_phase.proxies[row].refit(&world.bodies.motions[row], world.dt, &world.tolerances);
    if has_moved && world.broad_phase.tree(Layer::Awake).contains(index) {
        world.broad_phase.follow(index);
    }
}

/// Disables a body that has passed the limits, and with a part of a soft body all the rest.
pub(crate) fn disable_runaway(world: &mut WorldState, body: u32) {
    let whole = world.bodies.whole(body);
    if world.bodies.configs[whole as usize].is_enabled {
        let nodes = world.soft_bodies.of_proxy_body(whole, &world.bodies).map(|soft| soft.nodes.clone());
        for part in nodes.into_iter().flatten().chain([whole]) {
            edit_config(world, part, |config| config.is_enabled = false);
            world.broad_phase.proxies[part as usize].has_moved = false;
        }
        world.events.push(Event::RanAway(world.bodies.entity(whole)));
    }
}
