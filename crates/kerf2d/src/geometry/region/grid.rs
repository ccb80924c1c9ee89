//! The grid of integers on which outlines are combined.

use glam::{DVec2, dvec2};
use i_overlay::i_float::int::point::IntPoint;

/// Grid coordinates have this many bits, two fewer than the libraries can take.
const GRID_BITS: i32 = 28;

pub(super) type GridPoint = IntPoint<i32>;
pub(super) type Contour = Vec<GridPoint>;

/// Its pitch is a power of two, so most `f32` coordinates pass through it unchanged.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    origin: DVec2,
    pitch: f64,
}

impl Grid {
    pub(super) fn covering<'a>(points: impl Iterator<Item = &'a DVec2>) -> Self {
        let (min, max) = points.fold((DVec2::MAX, DVec2::MIN), |(min, max), &p| (min.min(p), max.max(p)));
        let pitch = libm::ldexp(1.0, libm::frexp((max - min).max_element()).1 - GRID_BITS);
        Self { origin: ((min + max) * 0.5 / pitch).round() * pitch, pitch }
    }

    pub(super) fn reaches(self, point: DVec2) -> bool {
        (point - self.origin).abs().max_element() / self.pitch < f64::from(1 << GRID_BITS)
    }

    pub(super) fn nearest(self, point: DVec2) -> GridPoint {
        let cell = ((point - self.origin) / self.pitch).round();
        IntPoint::new(cell.x as i32, cell.y as i32)
    }

    pub(super) fn snap(self, points: &[DVec2]) -> Contour {
        points.iter().map(|&point| self.nearest(point)).collect()
    }

    pub(super) fn point(self, point: &GridPoint) -> DVec2 {
        self.origin + dvec2(point.x.into(), point.y.into()) * self.pitch
    }
}
