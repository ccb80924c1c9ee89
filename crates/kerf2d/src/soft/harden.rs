//! Turns a soft body into a rigid one of its present shape.
//!
//! The model frame is the rigid motion that best takes the rest coordinates to where the nodes are
//! (orthogonal Procrustes), so that a sprite lies as the texture did.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::editable_mesh::EditableMesh;
use super::instantiation::{editable_mesh_of, remove_soft_body};
use crate::edit::{insert_body, transfer_joint};
use crate::error::{Error, Result};
use crate::geometry::{signed_area, simplify_loop};
use crate::math::{Pose, Rotation, min};
use crate::matter::{FixtureData, Shape, Solid};
use crate::state::{Body, BodyConfig, ExternalForces, Role, SoftBodyData, WorldState};
use crate::tolerances::Tolerances;

/// The most rotational energy that the rigid body may have, as a share of the soft body's. An outline is
/// rounded in each conversion.
const MOST_ENERGY: f32 = 1.01;

/// Returns the rigid body.
pub(crate) fn harden_body(world: &mut WorldState, slot: u32) -> Result<u32> {
    let soft = &world.soft_bodies.data[slot as usize];
    let editable = editable_mesh_of(&world.bodies, &world.joints, &world.soft_bodies, slot);
    let (config, tolerances) = (world.bodies.configs[soft.proxy_body as usize], &world.tolerances);
    if !config.is_enabled {
        return Err(Error::Invalid { what: "soft body", why: "it has run away" });
    }
    let (pose, nodes, mass) = (best_fit(&editable), editable.rigid_motion(), editable.mass() as f32);
    let material = FixtureData { density: 1.0, ..soft.material.surface };
    // A scrap that is crushed flat or too small to have an area is still as thick as its skin.
    let boundary = || {
        capsules(soft.boundary.sides.iter().map(|side| side.ends), soft, &editable, pose).collect::<Vec<_>>()
    };
    let mut solid = Solid::of_shapes(material, &shapes(soft, &editable, pose, tolerances), tolerances)
        .ok()
        .filter(|solid| solid.mass().mass > 0.0)
        .map_or_else(|| Solid::of_shapes(material, &boundary(), tolerances), Ok)?;
    let density = mass / solid.mass().mass;
    // Past the densest material, the body is given its mass outright.
    let has_density =
        solid.edit_fixture(material.id, |fixture| fixture.density = density, tolerances).is_ok();
    let config = BodyConfig { mass: (!has_density).then_some(mass), is_listed: true, ..config };

    let forces = soft.nodes.iter().zip(&editable.vertices);
    let forces = forces.map(|(&node, vertex)| {
        (world.bodies.external_forces[node as usize].force, vertex.position - nodes.center)
    });
    let (force, torque) =
        forces.fold((Vec2::ZERO, 0.0), |sum, (force, arm)| (sum.0 + force, sum.1 + arm.perp_dot(force)));
    let external = ExternalForces { force, torque, ..world.bodies.external_forces[soft.nodes[0] as usize] };
    let body = Body { pose, config, external, ..Body::dynamic() };
    let inertia = config.mass_and_inertia(&solid, body.kind).1;
    // Evenly spread, a ring's mass has far less inertia. It keeps its energy then, and not its angular
    // momentum.
    let ratio = if inertia > 0.0 { nodes.inertia / inertia } else { 0.0 };
    let spin = nodes.spin * min(ratio, (MOST_ENERGY * ratio).sqrt());
    let body = body.velocity(nodes.velocity).spin(spin);
    body.check(tolerances)?;

    let nodes = soft.nodes.clone();
    let index = insert_body(world, &body, Arc::new(solid), Role::Rigid);
    for node in nodes {
        for joint in world.joints.neighbours.sorted_edges(node) {
            if !world.joints.is_inner(joint) {
                transfer_joint(world, joint, node, index);
            }
        }
    }
    world.pair_filter.inherit(&world.bodies, world.soft_bodies.data[slot as usize].proxy_body, index);
    remove_soft_body(world, slot);
    Ok(index)
}

fn best_fit(editable: &EditableMesh) -> Pose {
    let (rest, now) = (editable.mean(|vertex| vertex.rest), editable.mean(|vertex| vertex.position));
    let turns = editable.vertices.iter().map(|vertex| {
        let (from, to) = (vertex.rest.as_dvec2() - rest, vertex.position.as_dvec2() - now);
        DVec2::new(from.dot(to), from.perp_dot(to)) * f64::from(vertex.mass)
    });
    let turn = turns.sum::<DVec2>().normalize_or(DVec2::X);
    Pose { position: (now - turn.rotate(rest)).as_vec2(), rotation: Rotation(turn.as_vec2()) }
}

/// In the model frame: what each boundary encloses, and a capsule on each strand.
fn shapes(soft: &SoftBodyData, editable: &EditableMesh, pose: Pose, tolerances: &Tolerances) -> Vec<Shape> {
    let point = |node: u32| pose.to_model_f64(editable.vertices[node as usize].position.as_dvec2());
    let (mut outers, mut holes) = (Vec::new(), Vec::new());
    for sides in &soft.boundary.loops {
        let nodes = || soft.boundary.sides[sides.clone()].iter().map(|side| side.ends[0]);
        let at_rest: Vec<_> = nodes().map(|node| editable.vertices[node as usize].rest.as_dvec2()).collect();
        // Nodes along a straight side would each cost a convex part.
        let boundary = simplify_loop(&Vec::from_iter(nodes().map(point)), f64::from(tolerances.slop) / 10.0);
        let list = if signed_area(&at_rest) > 0.0 { &mut outers } else { &mut holes };
        list.extend((boundary.len() >= 3).then(|| Vec::from_iter(boundary.into_iter().map(DVec2::as_vec2))));
    }
    let strands = capsules(editable.mesh.strands.iter().map(|strand| strand.ends), soft, editable, pose);
    outers.iter().map(|outer| Shape::polygon_with_holes(outer, &holes)).chain(strands).collect()
}

/// The skin on each of these edges, in the model frame.
fn capsules(
    edges: impl Iterator<Item = [u32; 2]>,
    soft: &SoftBodyData,
    editable: &EditableMesh,
    pose: Pose,
) -> impl Iterator<Item = Shape> {
    edges.map(move |ends| {
        let [a, b] = editable.points(ends).map(|point| pose.to_model_f64(point).as_vec2());
        Shape::capsule(a, b, soft.material.radius)
    })
}
