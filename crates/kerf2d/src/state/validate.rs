//! The invariants between the stores. Tests check them after every call, and so does loading.

use super::bodies::{Bodies, BodyKind, GROUND, Role};
use super::broad_phase::{BroadPhase, Layer, layer_of};
use super::soft_bodies::SoftBodies;
use super::validate_pairs::{validate_pairs, validate_skin_contacts};
use super::world_state::WorldState;
use crate::error::{Result, require};
use crate::tolerances::Tolerances;

/// It indexes nothing that it has not checked, since a loaded cache may hold anything.
pub(crate) fn validate_world(world: &WorldState) -> Result<()> {
    let bodies = &world.bodies;
    require(bodies.slots.live().contains(GROUND), "it has no ground")?;
    require(world.broad_phase.proxies.len() == bodies.motions.len(), "bodies and proxies differ in number")?;
    let features = [&bodies.brittle, &bodies.fluid_holders];
    for set in
        [&bodies.awake, &bodies.stepped, &bodies.forced, &world.broad_phase.moved].into_iter().chain(features)
    {
        require(set.iter().all(|body| bodies.slots.live().contains(body)), "a removed body is still listed")?;
    }
    (0..bodies.motions.len() as u32)
        .try_for_each(|body| validate_place(&world.bodies, &world.broad_phase, body))?;
    bodies
        .slots
        .live()
        .iter()
        .try_for_each(|body| validate_body(&world.bodies, &world.broad_phase, &world.tolerances, body))?;
    validate_soft_bodies(&world.bodies, &world.soft_bodies)?;
    world.joints.validate(bodies)?;
    validate_pairs(&world.bodies, &world.joints, &world.pairs)
}

fn validate_place(bodies: &Bodies, broad_phase: &BroadPhase, body: u32) -> Result<()> {
    let layer = layer_of(bodies, body).filter(|_| bodies.slots.live().contains(body));
    for own in [Layer::Static, Layer::Asleep, Layer::Awake] {
        let is_there = broad_phase.tree(own).contains(body);
        require(is_there == (layer == Some(own)), "a body is in the wrong tree")?;
    }
    let is_hidden = bodies.is_rigid(body) && !bodies.configs[body as usize].is_listed;
    require(!is_hidden, "a rigid body is in no tree")?;
    let can_find_pairs = matches!(layer, Some(Layer::Asleep | Layer::Awake));
    require(can_find_pairs || !broad_phase.moved.contains(body), "a body that cannot move looks for pairs")
}

fn validate_body(
    bodies: &Bodies,
    broad_phase: &BroadPhase,
    tolerances: &Tolerances,
    body: u32,
) -> Result<()> {
    let row = body as usize;
    let (motion, proxy) = (&bodies.motions[row], &broad_phase.proxies[row]);
    let vectors = [motion.center, motion.velocity, motion.rotation.0, proxy.start.position];
    require(vectors.iter().all(|v| v.is_finite()) && motion.spin.is_finite(), "a motion is not finite")?;
    let can_move = motion.kind != BodyKind::Static && bodies.configs[row].is_enabled;
    require(can_move || !bodies.awake.contains(body), "a body that cannot move is awake")?;
    require(
        (proxy.kind, proxy.is_listed) == (motion.kind, bodies.configs[row].is_listed),
        "a body and its proxy differ in kind",
    )?;
    if layer_of(bodies, body).is_none() {
        return Ok(());
    }
    // Parts are placed from the model origin, which may be far from all of them.
    let lengths = [motion.center, motion.local_center, proxy.fat.size()];
    let rounding = 1e-5 * lengths.iter().map(|length| length.abs().max_element()).sum::<f32>();
    let room = tolerances.widened(proxy.fat).grown(rounding);
    let holds_parts =
        (bodies.solids[row].parts()).all(|(_, part)| room.contains(part.convex.bounds_at(motion.pose())));
    require(room.size().is_finite() && holds_parts, "a body has left its box")
}

/// Proxy bodies and nodes name the soft bodies that name them.
fn validate_soft_bodies(bodies: &Bodies, soft_bodies: &SoftBodies) -> Result<()> {
    let (live, roles) = (bodies.slots.live(), &bodies.roles);
    let has_role = |body: u32, role| live.contains(body) && roles[body as usize] == role;
    let mut members = 0;
    for (slot, soft) in soft_bodies.slots.live().iter().zip(soft_bodies.iter()) {
        let proxy_body = soft.proxy_body;
        let has_nodes =
            (0..).zip(&soft.nodes).all(|(place, &node)| has_role(node, Role::Node { proxy_body, place }));
        require(has_role(proxy_body, Role::ProxyBody { slot }) && has_nodes, "a soft body lacks a node")?;
        validate_skin_contacts(bodies, &soft.self_contacts, [proxy_body; 2])?;
        members += 1 + soft.nodes.len();
    }
    let is_soft = |&body: &u32| matches!(roles[body as usize], Role::ProxyBody { .. } | Role::Node { .. });
    require(live.iter().filter(is_soft).count() == members, "a node belongs to no soft body")
}
