//! Keeps each shell, and its box in the broad phase, around its nodes.

use glam::Vec2;

use super::Tissue;
use crate::dynamics::broad_phase::Layer;
use crate::dynamics::{Dynamics, Event};
use crate::math::Aabb;
use crate::store::Threads;

impl Dynamics {
    /// Fits the skins that the step has moved.
    pub(crate) fn fit_shells(&mut self, threads: Threads) {
        let (bodies, dt) = (&self.bodies, self.dt);
        let has_moved = |tissue: &Tissue| tissue.has_hull() && bodies.stepped.contains(tissue.shell);
        threads.each(&mut self.tissues.tissues, |_, tissue| {
            if has_moved(tissue) {
                tissue.hull.measure(&tissue.nodes, &tissue.rim, bodies, dt);
                tissue.measure_squeeze();
            }
            tissue.is_struck = false;
        });
        for slot in 0..self.tissues.tissues.len() {
            let tissue = &self.tissues.tissues[slot];
            if tissue.has_hull() && self.bodies.stepped.contains(tissue.shell) {
                self.follow_hull(slot);
            }
        }
    }

    /// Fits a skin whose nodes have been edited.
    pub(crate) fn fit_shell(&mut self, slot: u32) {
        let tissue = &mut self.tissues.tissues[slot as usize];
        if tissue.has_hull() {
            tissue.hull.measure(&tissue.nodes, &tissue.rim, &self.bodies, self.dt);
            tissue.measure_squeeze();
            self.follow_hull(slot as usize);
        }
    }

    /// Wakes a soft body whose nodes are being edited, and has its skin fitted before the next step.
    pub(crate) fn stir(&mut self, slot: u32) {
        self.tissues.tissues[slot as usize].hull.dt = 0.0;
        self.wake(self.tissues.tissues[slot as usize].shell);
    }

    /// For a node in a skin, its share of the width that the skin shows along the unit vector `across`.
    pub(crate) fn skin_width(&self, node: u32, across: Vec2) -> Option<f32> {
        let tissue = self
            .tissues
            .of_shell(self.bodies.whole(node), &self.bodies)
            .filter(|tissue| tissue.has_hull())?;
        let (center, mut width) = (self.bodies.motions[node as usize].center, 0.0);
        tissue.hull.query(Aabb::new(center, center), |side| {
            let side = &tissue.rim.sides[side];
            let [a, b] = side.ends.map(|end| tissue.hull.tracks[end as usize].start);
            // A loop shows its width twice, in front and behind.
            let share = if side.before.is_some() { 0.5 } else { 1.0 };
            width +=
                if tissue.bodies_at(side.ends)[0] == node { share * (b - a).dot(across).abs() } else { 0.0 };
        });
        Some(width)
    }

    fn follow_hull(&mut self, slot: usize) {
        let Tissue { shell, ref hull, ref flesh, .. } = self.tissues.tissues[slot];
        let (motion, proxy) =
            (&mut self.bodies.motions[shell as usize], &mut self.broad_phase.proxies[shell as usize]);
        (proxy.local_bounds, proxy.filter) = (hull.own_bounds.grown(flesh.radius), flesh.surface.filter);
        (motion.center, motion.velocity) = (hull.middle.start, hull.middle.travel / self.dt);
        motion.outer_radius = proxy.local_bounds.max.max(-proxy.local_bounds.min).max_element();
        motion.inner_radius = 0.25 * proxy.local_bounds.size().min_element();
        if proxy.refit(motion, self.dt, &self.tolerances) {
            if self.bodies.awake.contains(shell) {
                self.broad_phase.follow(shell);
            } else if self.bodies.is_asleep(shell) {
                self.broad_phase.place(shell, Some(Layer::Asleep));
                self.seek_pairs(shell);
            }
        }
    }

    /// Disables a body that has passed the limits, and with a part of a soft body all the rest.
    pub(in crate::dynamics) fn stop_runaway(&mut self, body: u32) {
        let whole = self.bodies.whole(body);
        if self.bodies.traits[whole as usize].is_enabled {
            let nodes = self.tissues.of_shell(whole, &self.bodies).map(|tissue| tissue.nodes.clone());
            for part in nodes.into_iter().flatten().chain([whole]) {
                self.edit_traits(part, |traits| traits.is_enabled = false);
                self.broad_phase.proxies[part as usize].has_moved = false;
            }
            self.events.push(Event::RanAway(self.bodies.entity(whole)));
        }
    }
}
