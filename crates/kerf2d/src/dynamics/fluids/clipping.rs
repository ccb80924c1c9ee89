//! The overlap of two convex polygons (Sutherland and Hodgman), in memory that is kept from step to step.

use glam::DVec2;

use crate::geometry::{Polygon, sides};

#[derive(Default)]
pub(super) struct Clipper {
    kept: Polygon,
    next: Polygon,
}

impl Clipper {
    /// The part of `subject` that is inside `window`, if there is any.
    pub(super) fn clip(
        &mut self,
        subject: impl Iterator<Item = DVec2>,
        window: &[DVec2],
    ) -> Option<&Polygon> {
        self.kept.0.clear();
        self.kept.0.extend(subject);
        for (from, to) in sides(window) {
            let depth = |point: DVec2| (to - from).perp_dot(point - from);
            if self.kept.0.iter().all(|&point| depth(point) >= 0.0) {
                continue;
            }
            self.next.0.clear();
            for (a, b) in self.kept.sides() {
                let (first, last) = (depth(a), depth(b));
                if first >= 0.0 {
                    self.next.0.push(a);
                }
                if (first >= 0.0) != (last >= 0.0) {
                    self.next.0.push(a + (b - a) * (first / (first - last)));
                }
            }
            self.kept.0.clear();
            self.kept.0.extend_from_slice(&self.next.0);
        }
        (self.kept.0.len() > 2).then_some(&self.kept)
    }
}
