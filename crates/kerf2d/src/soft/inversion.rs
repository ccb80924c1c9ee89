//! Undoes inversions: those of triangles by [impact zones](super::impact_zones), and that of a whole body by a reflection.
//!
//! An edit can mirror a body. Its springs are as content with that, and its skin then faces inwards, so that it traps
//! its neighbours and they keep it from unfolding. It is reflected in its long axis as soon as its area is negative.
//! That changes no length, momentum or energy.

use glam::Vec2;

use crate::dynamics::{Dynamics, Squeeze, Tissue};

impl Dynamics {
    /// Follows the fitting of the shells, which measures their areas.
    pub(crate) fn undo_inversions(&mut self) {
        for slot in 0..self.tissues.tissues.len() {
            let tissue = &self.tissues.tissues[slot];
            if tissue.squeeze != Squeeze::Inverted || !self.bodies.stepped.contains(tissue.shell) {
                continue;
            }
            self.apply_impact_zones(slot);
            self.fit_shell(slot as u32);
            let tissue = &self.tissues.tissues[slot];
            let is_inverted = tissue.has_hull() && tissue.rim.rest_area > 0.0 && tissue.hull.area < 0.0;
            if is_inverted && self.is_free(tissue) {
                self.reflect(slot);
            }
        }
    }

    /// Whether no pin or joint holds it.
    pub(super) fn is_free(&self, tissue: &Tissue) -> bool {
        tissue.joined.is_empty()
            && tissue.nodes.iter().all(|&node| self.bodies.motions[node as usize].is_dynamic())
    }

    fn reflect(&mut self, slot: usize) {
        let (fabric, shell) = (self.fabric_of(slot as u32), self.tissues.tissues[slot].shell);
        let motion = fabric.rigid_motion();
        // Squaring an arm as a complex number doubles its angle, so opposite arms agree. The sum is the
        // rotation by twice the angle of the long axis, and a reflection is that after a conjugate.
        let squares = fabric.knots.iter().map(|knot| {
            let arm = knot.position - motion.center;
            arm.rotate(arm) * knot.mass
        });
        let turn = squares.sum::<Vec2>().normalize_or(Vec2::X);
        let mirrored = |vector: Vec2| turn.rotate(Vec2::new(vector.x, -vector.y));
        self.wake(shell);
        for (knot, &node) in fabric.knots.iter().zip(&self.tissues.tissues[slot].nodes) {
            let wobble = knot.velocity - motion.velocity_at(knot.position);
            let position = motion.center + mirrored(knot.position - motion.center);
            let node = &mut self.bodies.motions[node as usize];
            (node.center, node.velocity) = (position, motion.velocity_at(position) + mirrored(wobble));
        }
        self.fit_shell(slot as u32);
    }
}
