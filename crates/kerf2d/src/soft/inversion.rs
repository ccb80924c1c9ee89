//! Undoes inversions: those of triangles by [impact zones](super::impact_zones), and that of a whole body by
//! a reflection.
//!
//! An edit can mirror a body. That strains no spring, and its skin then faces inwards, so that it traps its
//! neighbours and they keep it from turning back. It is reflected in its long axis as soon as its area is
//! negative. That changes no length, momentum or energy.

use glam::Vec2;

use super::impact_zones::apply_impact_zones;
use super::instantiation::editable_mesh_of;
use crate::edit::{fit_proxy_body, wake};
use crate::state::{Bodies, SoftBodyData, Squeeze, WorldState};

/// Follows the fitting of the proxy bodies, which measures their areas.
pub(crate) fn undo_inversions(world: &mut WorldState) {
    for slot in 0..world.soft_bodies.data.len() {
        let soft = &world.soft_bodies.data[slot];
        if soft.squeeze != Squeeze::Inverted || !world.bodies.stepped.contains(soft.proxy_body) {
            continue;
        }
        apply_impact_zones(world, slot);
        fit_proxy_body(world, slot as u32);
        let soft = &world.soft_bodies.data[slot];
        let is_inverted = soft.is_skinned() && soft.boundary.rest_area > 0.0 && soft.bvh.area < 0.0;
        if is_inverted && is_free(&world.bodies, soft) {
            reflect(world, slot);
        }
    }
}

/// Whether no pin or joint holds it.
pub(super) fn is_free(bodies: &Bodies, soft: &SoftBodyData) -> bool {
    soft.joined.is_empty() && soft.nodes.iter().all(|&node| bodies.motions[node as usize].is_dynamic())
}

fn reflect(world: &mut WorldState, slot: usize) {
    let (editable, proxy_body) = (
        editable_mesh_of(&world.bodies, &world.joints, &world.soft_bodies, slot as u32),
        world.soft_bodies.data[slot].proxy_body,
    );
    let motion = editable.rigid_motion();
    // Squaring an arm as a complex number doubles its angle, so opposite arms agree. The sum is the
    // rotation by twice the angle of the long axis, and a reflection is that after a conjugate.
    let squares = editable.vertices.iter().map(|vertex| {
        let arm = vertex.position - motion.center;
        arm.rotate(arm) * vertex.mass
    });
    let turn = squares.sum::<Vec2>().normalize_or(Vec2::X);
    let mirrored = |vector: Vec2| turn.rotate(Vec2::new(vector.x, -vector.y));
    wake(world, proxy_body);
    for (vertex, &node) in editable.vertices.iter().zip(&world.soft_bodies.data[slot].nodes) {
        let wobble = vertex.velocity - motion.velocity_at(vertex.position);
        let position = motion.center + mirrored(vertex.position - motion.center);
        let node = &mut world.bodies.motions[node as usize];
        (node.center, node.velocity) = (position, motion.velocity_at(position) + mirrored(wobble));
    }
    fit_proxy_body(world, slot as u32);
}
