//! Puts a fabric into the world, as bodies and joints, and takes it out.

use std::sync::Arc;

use super::builder::SoftBody;
use super::fabric::{Fabric, Knot};
use super::ties::{build_springs, outer_joints};
use crate::edit::{
    edit_traits, edit_velocity, fit_shell, insert_body, remove_body, remove_pairs_of, teleport,
    transfer_joint, wake,
};
use crate::error::Result;
use crate::math::Pose;
use crate::matter::{FixtureId, Solid};
use crate::state::{Bodies, Body, Drive, Flesh, Healing, Joints, Role, Tissue, Tissues, Traits, WorldState};
use crate::store::{BitSet, put};

/// What a new node is like.
struct Pattern {
    disc: Arc<Solid>,
    drive: Drive,
    user_data: u64,
}

/// Returns its shell.
pub(crate) fn add_soft_body(world: &mut WorldState, soft: &SoftBody) -> Result<u32> {
    let (fabric, flesh, disc) = soft.build(FixtureId(world.bodies.next_fixture), &world.tolerances)?;
    world.bodies.next_fixture += 1;
    let slot = instantiate(world, fabric, flesh, disc, &soft.whole);
    Ok(world.tissues.tissues[slot as usize].shell)
}

/// Adds a checked fabric, with the traits and the drive of `whole`. Returns its slot.
pub(super) fn instantiate(
    world: &mut WorldState,
    fabric: Fabric,
    flesh: Flesh,
    disc: Solid,
    whole: &Body,
) -> u32 {
    let slot = add_tissue(world, flesh, whole.traits);
    add_nodes(
        world,
        slot,
        fabric,
        &Pattern { disc: Arc::new(disc), drive: whole.drive, user_data: whole.traits.user_data },
    );
    slot
}

pub(crate) fn remove_soft_body(world: &mut WorldState, slot: u32) {
    // The shell leaves first, so that nothing is left touching a node that has gone.
    let nodes = std::mem::take(&mut world.tissues.tissues[slot as usize].nodes);
    remove_pairs_of(world, world.tissues.tissues[slot as usize].shell);
    nodes.into_iter().for_each(|node| remove_body(world, node));
    remove_tissue(world, slot);
}

/// A copy of a soft body as it stands.
pub(super) fn fabric_of(bodies: &Bodies, joints: &Joints, tissues: &Tissues, slot: u32) -> Fabric {
    let tissue = &tissues.tissues[slot as usize];
    let knot = |(&node, &rest): (&u32, _)| {
        let motion = &bodies.motions[node as usize];
        Knot {
            rest,
            position: motion.center,
            velocity: motion.velocity,
            mass: bodies.node_mass(node),
            body: Some(node),
            is_held: !motion.is_dynamic() || outer_joints(joints, node).next().is_some(),
        }
    };
    Fabric { knots: tissue.nodes.iter().zip(&tissue.rests).map(knot).collect(), mesh: tissue.mesh.clone() }
}

/// Makes a soft body into `pieces`, and removes the nodes that none of them has. Returns their shells.
pub(super) fn rebuild(world: &mut WorldState, slot: u32, mut pieces: Vec<Fabric>) -> Vec<u32> {
    let Tissue { shell, flesh, healing, ref nodes, .. } = world.tissues.tissues[slot as usize];
    let (first, traits) = (nodes[0] as usize, world.bodies.traits[shell as usize]);
    let drive = Drive { force: Default::default(), torque: 0.0, ..world.bodies.drives[first] };
    let pattern =
        Pattern { disc: Arc::clone(&world.bodies.solids[first]), drive, user_data: traits.user_data };
    let mut kept = BitSet::default();
    pieces
        .iter()
        .flat_map(|piece| &piece.knots)
        .filter_map(|knot| knot.body)
        .for_each(|node| kept.set(node, true));
    let lost: Vec<u32> = nodes.iter().copied().filter(|&node| !kept.contains(node)).collect();
    let (parent, before) = (
        &world.tissues.tissues[slot as usize],
        fabric_of(&world.bodies, &world.joints, &world.tissues, slot),
    );
    let dilatations: Vec<_> =
        pieces.iter().map(|piece| piece.inherited_dilatation(parent, &before)).collect();
    if pieces.len() != 1 || !lost.is_empty() {
        // Contacts end in the parent's name.
        nodes.clone().into_iter().chain([shell]).for_each(|body| remove_pairs_of(world, body));
    }
    if let [whole] = &mut pieces[..] {
        world.tissues.tissues[slot as usize].plastic_dilatation = dilatations[0];
        add_nodes(world, slot, std::mem::take(whole), &pattern);
        remove_nodes(world, &lost, &[shell]);
        return vec![shell];
    }

    let family = healing.map_or(world.bodies.slots.key(shell), |healing| healing.family);
    let add = |(piece, dilatation)| {
        let slot = add_tissue(world, flesh, traits);
        world.tissues.tissues[slot as usize].plastic_dilatation = dilatation;
        world.tissues.tissues[slot as usize].healing =
            flesh.has_skin.then_some(Healing { family, grown: 0.0 });
        add_nodes(world, slot, piece, &pattern);
        world.tissues.tissues[slot as usize].shell
    };
    let shells: Vec<u32> = pieces.into_iter().zip(dilatations).map(add).collect();
    shells.iter().for_each(|&piece| world.pair_filter.inherit(&world.bodies, shell, piece));
    remove_nodes(world, &lost, &shells);
    remove_tissue(world, slot);
    shells
}

/// The user's joints on them go to the soft bodies of `heirs`.
fn remove_nodes(world: &mut WorldState, nodes: &[u32], heirs: &[u32]) {
    for &node in nodes {
        hand_joints_to_nodes(world, node, heirs);
        remove_body(world, node);
    }
}

/// Moves each of the user's joints on `body` to the node of `shells` that is nearest to its anchor.
pub(super) fn hand_joints_to_nodes(world: &mut WorldState, body: u32, shells: &[u32]) {
    for joint in world.joints.neighbours.sorted_ties(body) {
        if world.joints.is_inner(joint) {
            continue;
        }
        let anchor = world.bodies.motions[body as usize].pose().to_world(world.joints.anchor_on(joint, body));
        let distance = |node: &u32| world.bodies.motions[*node as usize].center.distance_squared(anchor);
        let tissues = shells.iter().filter_map(|&shell| world.tissues.of_shell(shell, &world.bodies));
        let nearest = tissues.map(|tissue| tissue.nearest_node(anchor, &world.bodies));
        if let Some(node) = nearest.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            transfer_joint(world, joint, body, node);
        }
    }
}

/// A shell, with no nodes as yet.
fn add_tissue(world: &mut WorldState, flesh: Flesh, traits: Traits) -> u32 {
    let slot = world.tissues.slots.allocate();
    let body = Body { traits: Traits { is_listed: flesh.has_skin, ..traits }, ..Body::dynamic() };
    let shell = insert_body(world, &body.gravity_scale(0.0), Arc::default(), Role::Shell { tissue: slot });
    put(&mut world.tissues.tissues, slot, Tissue { shell, flesh, ..Tissue::default() });
    slot
}

fn remove_tissue(world: &mut WorldState, slot: u32) {
    remove_body(world, world.tissues.tissues[slot as usize].shell);
    world.tissues.tissues[slot as usize] = Tissue::default();
    world.tissues.slots.free(slot);
}

/// Makes the tissue what the fabric says.
fn add_nodes(world: &mut WorldState, slot: u32, fabric: Fabric, pattern: &Pattern) {
    let Tissue { shell, flesh, .. } = world.tissues.tissues[slot as usize];
    wake(world, shell);
    let node = |(place, knot): (u32, &Knot)| match (knot.body, Role::Node { shell, place }) {
        (Some(node), role) => adopt_node(world, node, knot, role),
        (None, role) => add_node(world, knot, role, &flesh, pattern),
    };
    let nodes = (0..).zip(&fabric.knots).map(node).collect();
    let rests = fabric.knots.iter().map(|knot| knot.rest).collect();
    world.tissues.tissues[slot as usize].lay_out(nodes, rests, fabric.mesh);
    build_springs(world, slot);
    fit_shell(world, slot);
}

fn add_node(world: &mut WorldState, knot: &Knot, role: Role, flesh: &Flesh, pattern: &Pattern) -> u32 {
    let traits = flesh.node_traits(knot.mass, pattern.user_data);
    let body = Body { traits, drive: pattern.drive, ..Body::dynamic() };
    insert_body(world, &body.at(knot.position).velocity(knot.velocity), Arc::clone(&pattern.disc), role)
}

fn adopt_node(world: &mut WorldState, node: u32, knot: &Knot, role: Role) -> u32 {
    let motion = world.bodies.motions[node as usize];
    world.bodies.roles[node as usize] = role;
    edit_traits(world, node, |traits| traits.mass = Some(knot.mass));
    if motion.center != knot.position {
        teleport(world, node, Pose { position: knot.position, rotation: motion.rotation });
    }
    if motion.is_dynamic() {
        edit_velocity(world, node, |motion| motion.velocity = knot.velocity);
    }
    node
}
