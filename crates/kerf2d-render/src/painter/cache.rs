//! The figures that the latest picture used.

use std::collections::HashMap;

use kerf2d::{Aabb, BodyRef, Pose};

use super::figure::{Figure, fingerprint};
use super::tiles::{self, MOST_WHOLE_PARTS};
use crate::camera::Camera;
use crate::list::region::FLATNESS;

/// By fingerprint and level of detail. Alike bodies share one.
type Figures = HashMap<(u64, i32), Figure>;

#[derive(Clone, Debug, Default)]
pub(super) struct FigureCache {
    used: Figures,
    earlier: Figures,
    /// The binary logarithm of the physical pixels to a metre, so outlines are traced anew only when the zoom has
    /// doubled or halved.
    detail: i32,
    /// How many parts have been traced for this picture.
    pub traced_parts: usize,
}

impl FigureCache {
    pub(super) fn begin_picture(&mut self, camera: &Camera) {
        self.detail = (camera.pixels_per_meter() * camera.viewport().display_scale()).log2().ceil() as i32;
        (self.earlier, self.traced_parts) = (std::mem::take(&mut self.used), 0);
    }

    pub(super) fn end_picture(&mut self) {
        self.earlier = Figures::new();
    }

    /// Gives `draw` at least as much of a body that stands at `pose` as lies in `view`.
    pub(super) fn with_figure(
        &mut self,
        body: BodyRef<'_>,
        pose: Pose,
        view: Aabb,
        draw: impl FnOnce(&Figure),
    ) {
        let tolerance = FLATNESS / (self.detail as f32).exp2();
        if body.part_count() <= MOST_WHOLE_PARTS {
            let parts = body.fixtures().flat_map(|fixture| fixture.parts().map(move |part| (fixture, part)));
            return draw(self.get(fingerprint(parts), body.part_count(), || Figure::new(body, tolerance)));
        }
        let tiles = tiles::in_view(body, pose, view, tolerance);
        let figures =
            tiles.iter().map(|tile| self.get(tile.fingerprint(), tile.part_count(), || tile.trace()).clone());
        draw(&Figure::of_tiles(&Vec::from_iter(figures)));
    }

    fn get(&mut self, fingerprint: u64, part_count: usize, trace: impl FnOnce() -> Figure) -> &Figure {
        let key = (fingerprint, self.detail);
        self.used.entry(key).or_insert_with(|| {
            self.earlier.remove(&key).unwrap_or_else(|| {
                self.traced_parts += part_count;
                trace()
            })
        })
    }
}
