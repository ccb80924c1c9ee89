//! Undoes inversions: those of triangles by [impact zones](super::impact_zones), and that of a whole body by a reflection.
//!
//! An edit can mirror a body. Its springs are as content with that, and its skin then faces inwards, so that it traps
//! its neighbours and they keep it from unfolding. It is reflected in its long axis as soon as its area is negative.
//! That changes no length, momentum or energy.

use glam::Vec2;

use super::impact_zones::apply_impact_zones;
use super::weave::fabric_of;
use crate::edit::{fit_shell, wake};
use crate::state::{Bodies, Squeeze, Tissue, WorldState};

/// Follows the fitting of the shells, which measures their areas.
pub(crate) fn undo_inversions(world: &mut WorldState) {
    for slot in 0..world.tissues.tissues.len() {
        let tissue = &world.tissues.tissues[slot];
        if tissue.squeeze != Squeeze::Inverted || !world.bodies.stepped.contains(tissue.shell) {
            continue;
        }
        apply_impact_zones(world, slot);
        fit_shell(world, slot as u32);
        let tissue = &world.tissues.tissues[slot];
        let is_inverted = tissue.has_hull() && tissue.rim.rest_area > 0.0 && tissue.hull.area < 0.0;
        if is_inverted && is_free(&world.bodies, tissue) {
            reflect(world, slot);
        }
    }
}

/// Whether no pin or joint holds it.
pub(super) fn is_free(bodies: &Bodies, tissue: &Tissue) -> bool {
    tissue.joined.is_empty() && tissue.nodes.iter().all(|&node| bodies.motions[node as usize].is_dynamic())
}

fn reflect(world: &mut WorldState, slot: usize) {
    let (fabric, shell) = (
        fabric_of(&world.bodies, &world.joints, &world.tissues, slot as u32),
        world.tissues.tissues[slot].shell,
    );
    let motion = fabric.rigid_motion();
    // Squaring an arm as a complex number doubles its angle, so opposite arms agree. The sum is the
    // rotation by twice the angle of the long axis, and a reflection is that after a conjugate.
    let squares = fabric.knots.iter().map(|knot| {
        let arm = knot.position - motion.center;
        arm.rotate(arm) * knot.mass
    });
    let turn = squares.sum::<Vec2>().normalize_or(Vec2::X);
    let mirrored = |vector: Vec2| turn.rotate(Vec2::new(vector.x, -vector.y));
    wake(world, shell);
    for (knot, &node) in fabric.knots.iter().zip(&world.tissues.tissues[slot].nodes) {
        let wobble = knot.velocity - motion.velocity_at(knot.position);
        let position = motion.center + mirrored(knot.position - motion.center);
        let node = &mut world.bodies.motions[node as usize];
        (node.center, node.velocity) = (position, motion.velocity_at(position) + mirrored(wobble));
    }
    fit_shell(world, slot as u32);
}
