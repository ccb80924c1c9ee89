//! Puts an editable mesh into the world, as bodies and joints, and takes it out.

use std::sync::Arc;

use super::attachment::outer_joints;
use super::builder::SoftBody;
use super::editable_mesh::{EditableMesh, Vertex};
use super::inner_joints::build_springs;
use crate::edit::{
    edit_config, edit_velocity, fit_proxy_body, insert_body, remove_body, remove_pairs_of, teleport,
    transfer_joint, wake,
};
use crate::error::Result;
use crate::math::Pose;
use crate::matter::{FixtureId, Solid};
use crate::state::{
    Bodies, Body, BodyConfig, ExternalForces, Joints, Role, SoftBodies, SoftBodyData, SoftMaterial,
    ThicknessRamp, WorldState,
};
use crate::store::{BitSet, put};

/// What a new node is like.
struct NodeTemplate {
    disc: Arc<Solid>,
    external: ExternalForces,
    user_data: u64,
}

/// Returns its proxy body.
pub(crate) fn add_soft_body(world: &mut WorldState, soft: &SoftBody) -> Result<u32> {
    let (editable, material, disc) = soft.build(FixtureId(world.bodies.next_fixture), &world.tolerances)?;
    world.bodies.next_fixture += 1;
    let slot = instantiate(world, editable, material, disc, &soft.whole);
    Ok(world.soft_bodies.data[slot as usize].proxy_body)
}

/// Adds a checked editable mesh, with the settings and the external forces of `whole`. Returns its slot.
pub(super) fn instantiate(
    world: &mut WorldState,
    editable: EditableMesh,
    material: SoftMaterial,
    disc: Solid,
    whole: &Body,
) -> u32 {
    let slot = allocate_soft_slot(world, material, whole.config);
    add_nodes(
        world,
        slot,
        editable,
        &NodeTemplate { disc: Arc::new(disc), external: whole.external, user_data: whole.config.user_data },
    );
    slot
}

pub(crate) fn remove_soft_body(world: &mut WorldState, slot: u32) {
    // The proxy body leaves first, so that nothing is left touching a node that has gone.
    let nodes = std::mem::take(&mut world.soft_bodies.data[slot as usize].nodes);
    remove_pairs_of(world, world.soft_bodies.data[slot as usize].proxy_body);
    nodes.into_iter().for_each(|node| remove_body(world, node));
    free_soft_slot(world, slot);
}

/// A copy of a soft body as it stands.
pub(super) fn editable_mesh_of(
    bodies: &Bodies,
    joints: &Joints,
    soft_bodies: &SoftBodies,
    slot: u32,
) -> EditableMesh {
    let soft = &soft_bodies.data[slot as usize];
    let vertex = |(&node, &rest): (&u32, _)| {
        let motion = &bodies.motions[node as usize];
        Vertex {
            rest,
            position: motion.center,
            velocity: motion.velocity,
            mass: bodies.node_mass(node),
            body: Some(node),
            is_held: !motion.is_dynamic() || outer_joints(joints, node).next().is_some(),
        }
    };
    EditableMesh {
        vertices: soft.nodes.iter().zip(&soft.rests).map(vertex).collect(),
        mesh: soft.mesh.clone(),
    }
}

/// Makes a soft body into `pieces`, and removes the nodes that none of them has. Returns their proxy bodies.
pub(super) fn rebuild(world: &mut WorldState, slot: u32, mut pieces: Vec<EditableMesh>) -> Vec<u32> {
    let SoftBodyData { proxy_body, material, ramp, ref nodes, .. } = world.soft_bodies.data[slot as usize];
    let (first, config) = (nodes[0] as usize, world.bodies.configs[proxy_body as usize]);
    let external =
        ExternalForces { force: Default::default(), torque: 0.0, ..world.bodies.external_forces[first] };
    let template =
        NodeTemplate { disc: Arc::clone(&world.bodies.solids[first]), external, user_data: config.user_data };
    let mut kept = BitSet::default();
    pieces
        .iter()
        .flat_map(|piece| &piece.vertices)
        .filter_map(|vertex| vertex.body)
        .for_each(|node| kept.set(node, true));
    let lost: Vec<u32> = nodes.iter().copied().filter(|&node| !kept.contains(node)).collect();
    let parent = &world.soft_bodies.data[slot as usize];
    let before = editable_mesh_of(&world.bodies, &world.joints, &world.soft_bodies, slot);
    let dilatations: Vec<_> =
        pieces.iter().map(|piece| piece.inherited_dilatation(parent, &before)).collect();
    if pieces.len() != 1 || !lost.is_empty() {
        // Contacts end in the parent's name.
        nodes.clone().into_iter().chain([proxy_body]).for_each(|body| remove_pairs_of(world, body));
    }
    if let [whole] = &mut pieces[..] {
        world.soft_bodies.data[slot as usize].plastic_dilatation = dilatations[0];
        add_nodes(world, slot, std::mem::take(whole), &template);
        remove_nodes(world, &lost, &[proxy_body]);
        return vec![proxy_body];
    }

    let family = ramp.map_or(world.bodies.slots.key(proxy_body), |ramp| ramp.family);
    let add = |(piece, dilatation)| {
        let slot = allocate_soft_slot(world, material, config);
        world.soft_bodies.data[slot as usize].plastic_dilatation = dilatation;
        world.soft_bodies.data[slot as usize].ramp =
            material.has_skin.then_some(ThicknessRamp { family, grown: 0.0 });
        add_nodes(world, slot, piece, &template);
        world.soft_bodies.data[slot as usize].proxy_body
    };
    let proxy_bodies: Vec<u32> = pieces.into_iter().zip(dilatations).map(add).collect();
    proxy_bodies.iter().for_each(|&piece| world.pair_filter.inherit(&world.bodies, proxy_body, piece));
    remove_nodes(world, &lost, &proxy_bodies);
    free_soft_slot(world, slot);
    proxy_bodies
}

/// The user's joints on them go to the soft bodies of `heirs`.
fn remove_nodes(world: &mut WorldState, nodes: &[u32], heirs: &[u32]) {
    for &node in nodes {
        hand_joints_to_nodes(world, node, heirs);
        remove_body(world, node);
    }
}

/// Moves each of the user's joints on `body` to the node of `proxy_bodies` that is nearest to its anchor.
pub(super) fn hand_joints_to_nodes(world: &mut WorldState, body: u32, proxy_bodies: &[u32]) {
    for joint in world.joints.neighbours.sorted_edges(body) {
        if world.joints.is_inner(joint) {
            continue;
        }
        let anchor = world.bodies.motions[body as usize].pose().to_world(world.joints.anchor_on(joint, body));
        let distance = |node: &u32| world.bodies.motions[*node as usize].center.distance_squared(anchor);
        let soft_bodies = proxy_bodies
            .iter()
            .filter_map(|&proxy_body| world.soft_bodies.of_proxy_body(proxy_body, &world.bodies));
        let nearest = soft_bodies.map(|soft| soft.nearest_node(anchor, &world.bodies));
        if let Some(node) = nearest.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            transfer_joint(world, joint, body, node);
        }
    }
}

/// A proxy body, with no nodes as yet.
fn allocate_soft_slot(world: &mut WorldState, material: SoftMaterial, config: BodyConfig) -> u32 {
    let slot = world.soft_bodies.slots.allocate();
    let body = Body { config: BodyConfig { is_listed: material.has_skin, ..config }, ..Body::dynamic() };
    let proxy_body = insert_body(world, &body.gravity_scale(0.0), Arc::default(), Role::ProxyBody { slot });
    put(&mut world.soft_bodies.data, slot, SoftBodyData { proxy_body, material, ..SoftBodyData::default() });
    slot
}

fn free_soft_slot(world: &mut WorldState, slot: u32) {
    remove_body(world, world.soft_bodies.data[slot as usize].proxy_body);
    world.soft_bodies.data[slot as usize] = SoftBodyData::default();
    world.soft_bodies.slots.free(slot);
}

/// Makes the soft body what the editable mesh says.
fn add_nodes(world: &mut WorldState, slot: u32, editable: EditableMesh, template: &NodeTemplate) {
    let SoftBodyData { proxy_body, material, .. } = world.soft_bodies.data[slot as usize];
    wake(world, proxy_body);
    let node = |(place, vertex): (u32, &Vertex)| match (vertex.body, Role::Node { proxy_body, place }) {
        (Some(node), role) => adopt_node(world, node, vertex, role),
        (None, role) => add_node(world, vertex, role, &material, template),
    };
    let nodes = (0..).zip(&editable.vertices).map(node).collect();
    let rests = editable.vertices.iter().map(|vertex| vertex.rest).collect();
    world.soft_bodies.data[slot as usize].lay_out(nodes, rests, editable.mesh);
    build_springs(world, slot);
    fit_proxy_body(world, slot);
}

fn add_node(
    world: &mut WorldState,
    vertex: &Vertex,
    role: Role,
    material: &SoftMaterial,
    template: &NodeTemplate,
) -> u32 {
    let config = material.node_config(vertex.mass, template.user_data);
    let body = Body { config, external: template.external, ..Body::dynamic() };
    insert_body(world, &body.at(vertex.position).velocity(vertex.velocity), Arc::clone(&template.disc), role)
}

fn adopt_node(world: &mut WorldState, node: u32, vertex: &Vertex, role: Role) -> u32 {
    let motion = world.bodies.motions[node as usize];
    world.bodies.roles[node as usize] = role;
    edit_config(world, node, |config| config.mass = Some(vertex.mass));
    if motion.center != vertex.position {
        teleport(world, node, Pose { position: vertex.position, rotation: motion.rotation });
    }
    if motion.is_dynamic() {
        edit_velocity(world, node, |motion| motion.velocity = vertex.velocity);
    }
    node
}
