//! Sleep: an island whose bodies have all been at rest for a while is no longer stepped.

use crate::state::{
    Bodies, BodyKind, BroadPhase, ContactLayout, Event, Joints, Layer, Pairs, RowKind, WorldState,
};
use crate::store::BitSet;
use crate::tolerances::Tolerances;

/// How long every body of an island must have been at rest, in seconds.
const TIME_TO_SLEEP: f32 = 0.5;
/// Energy that grows by less than this share in a second is steady.
const LEAST_GROWTH: f32 = 0.05;

#[derive(Default)]
pub(crate) struct SleepScratch {
    /// The islands that must stay awake.
    restless: BitSet,
    sleepers: Vec<u32>,
}

/// `island_of` maps a body to its island's representative in this step. The `carried` bodies are held by a
/// moving kinematic body, and stay awake.
pub(crate) fn sleep_islands(
    world: &mut WorldState,
    island_of: impl Fn(u32) -> u32,
    carried: impl Iterator<Item = u32>,
    SleepScratch { restless, sleepers }: &mut SleepScratch,
) {
    if !world.settings.sleep {
        return;
    }
    for body in carried {
        world.bodies.motions[body as usize].rest_time = 0.0;
    }

    restless.clear();
    sleepers.clear();
    // Bodies that were woken after the solve belong to no island yet, and stay awake.
    for body in world.bodies.stepped.iter().filter(|&body| world.bodies.awake.contains(body)) {
        let motion = &world.bodies.motions[body as usize];
        let is_at_rest = match motion.kind {
            BodyKind::Kinematic => motion.velocity == glam::Vec2::ZERO && motion.spin == 0.0,
            _ => motion.rest_time >= TIME_TO_SLEEP,
        };
        if is_at_rest {
            sleepers.push(body);
        } else {
            restless.insert(island_of(body));
        }
    }
    sleepers.retain(|&body| !restless.contains(island_of(body)));
    for &body in &*sleepers {
        if is_driven(&world.bodies, &world.joints, &world.pairs, body)
            || is_coasting(&world.bodies, &world.joints, &world.pairs, &world.tolerances, body)
        {
            world.bodies.motions[body as usize].rest_time = 0.0;
            restless.insert(island_of(body));
        }
    }
    sleepers.retain(|&body| !restless.contains(island_of(body)));
    sleepers.sort_unstable_by_key(|&body| (island_of(body), body));
    for island in sleepers.chunk_by(|&a, &b| island_of(a) == island_of(b)) {
        if is_gathering_speed(&world.bodies, &world.broad_phase, &world.tolerances, world.dt, island) {
            restless.insert(island_of(island[0]));
        }
    }
    sleepers.retain(|&body| !restless.contains(island_of(body)));
    sleepers.sort_unstable();
    sleepers.iter().for_each(|&body| put_to_sleep(world, body));
}

/// Whether the kinetic energy of these bodies grew in the latest step, as it does in each step of a fall from
/// balance, however slow. An island that only jitters loses energy in every second step, and sleeps then.
fn is_gathering_speed(
    bodies: &Bodies,
    broad_phase: &BroadPhase,
    tolerances: &Tolerances,
    dt: f32,
    island: &[u32],
) -> bool {
    let (mut mass, mut energy, mut gain) = (0.0, 0.0, 0.0);
    for &body in island.iter().filter(|&&body| !bodies.is_proxy_body(body)) {
        let motion = &bodies.motions[body as usize];
        let (own, now) =
            (if motion.is_dynamic() { 1.0 / motion.inverse_mass } else { 0.0 }, motion.specific_energy());
        (mass, energy) = (mass + own, energy + own * now);
        gain += own * (now - broad_phase.proxies[body as usize].start_energy);
    }
    gain > LEAST_GROWTH * dt * energy && 2.0 * energy > mass * tolerances.still_speed * tolerances.still_speed
}

/// Whether the body moves, and nothing could ever slow it. Sleep would take its momentum.
fn is_coasting(bodies: &Bodies, joints: &Joints, pairs: &Pairs, tolerances: &Tolerances, body: u32) -> bool {
    let pushes = |pair: u32| {
        pairs.pairs[pair as usize].layout == ContactLayout::Skin
            || pairs.contacts.of(pair).iter().any(|contact| contact.loads.total_normal.get() > 0.0)
    };
    bodies.motions[body as usize].velocity.length() > tolerances.still_speed
        && bodies.external_forces[body as usize].linear_damping == 0.0
        && joints.neighbours.of(body).is_empty()
        && !bodies.is_proxy_body(body)
        && !pairs.neighbours.of(body).iter().any(|near| pushes(near.edge))
}

/// Whether a motor or a conveyor is moving the body, however slowly.
fn is_driven(bodies: &Bodies, joints: &Joints, pairs: &Pairs, body: u32) -> bool {
    /// Below this share of its speed, a motor has stalled.
    const STALLED: f32 = 0.1;
    let motion = &bodies.motions[body as usize];
    let follows = |own: f32, driven: f32| driven != 0.0 && own.abs() > STALLED * driven.abs();
    let speed = motion.velocity.length() + motion.spin.abs() * motion.outer_radius;
    let mut rows = joints.neighbours.of(body).iter().flat_map(|joint| &joints.rows[joint.edge as usize].list);
    let mut contacts = pairs.neighbours.of(body).iter().flat_map(|pair| pairs.contacts.of(pair.edge));
    contacts.any(|contact| follows(speed, contact.belt_speed))
        || rows.any(|row| match row.kind {
            RowKind::Turn | RowKind::Gear => follows(motion.spin, row.speed),
            RowKind::Pin => follows(speed, row.axis.length()),
            RowKind::Slide | RowKind::Distance | RowKind::Pulley => follows(speed, row.speed),
        })
}

fn put_to_sleep(world: &mut WorldState, body: u32) {
    let motion = &mut world.bodies.motions[body as usize];
    (motion.velocity, motion.spin) = (glam::Vec2::ZERO, 0.0);
    world.bodies.awake.remove(body);
    world.broad_phase.place(body, Some(Layer::Asleep));
    for neighbour in world.pairs.neighbours.of(body) {
        if !world.bodies.awake.contains(neighbour.body) {
            world.pairs.active.remove(neighbour.edge);
        }
    }
    world.joints.refresh_activity(body, &world.bodies);
    if !world.bodies.is_node(body) {
        world.events.push(Event::FellAsleep(world.bodies.entity(body)));
    }
}
