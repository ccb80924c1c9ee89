//! The overlap of two convex polygons (Sutherland and Hodgman), in memory that is kept from step to step.

use glam::DVec2;

use crate::geometry::{Polygon, sides};

#[derive(Default)]
pub(super) struct Clipper {
    kept: Polygon,
    /// For the side that leaves each vertex of `kept`, whether it lies on the window's edge.
    is_cut: Vec<bool>,
    next: Vec<(DVec2, bool)>,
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
        self.is_cut.clear();
        self.is_cut.resize(self.kept.0.len(), false);
        for (from, to) in sides(window) {
            let depth = |point: DVec2| (to - from).perp_dot(point - from);
            if self.kept.0.iter().all(|&point| depth(point) >= 0.0) {
                continue;
            }
            self.next.clear();
            for ((a, b), &is_cut) in self.kept.sides().zip(&self.is_cut) {
                let (first, last) = (depth(a), depth(b));
                if first >= 0.0 {
                    self.next.push((a, is_cut));
                }
                if (first >= 0.0) != (last >= 0.0) {
                    self.next.push((a + (b - a) * (first / (first - last)), is_cut || first >= 0.0));
                }
            }
            self.kept.0.clear();
            self.kept.0.extend(self.next.iter().map(|&(point, _)| point));
            self.is_cut.clear();
            self.is_cut.extend(self.next.iter().map(|&(_, is_cut)| is_cut));
        }
        (self.kept.0.len() > 2).then_some(&self.kept)
    }

    /// The sides of the latest result that the window made, with that on their left.
    pub(super) fn cuts(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.kept.sides().zip(&self.is_cut).filter_map(|((a, b), &is_cut)| is_cut.then_some([a, b]))
    }
}
