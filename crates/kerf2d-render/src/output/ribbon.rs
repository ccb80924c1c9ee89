//! Lines as strips of triangles whose sides fade out.

use std::f32::consts::PI;

use glam::Vec2;

use super::vertex::Vertex;
use crate::color::{Color, Pen};

/// Builds one line at a time, as a row of cross-sections. It keeps its buffers from line to line.
pub(super) struct Ribbon {
    /// A physical pixel, in logical ones.
    pixel: f32,
    points: Vec<Vec2>,
    /// The distance of each vertex of a cross-section from the line, and its colour.
    profile: Vec<(f32, Color)>,
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Ribbon {
    pub(super) fn new(pixel: f32) -> Self {
        Self { pixel, points: Vec::new(), profile: Vec::new(), vertices: Vec::new(), indices: Vec::new() }
    }

    pub(super) fn pixel(&self) -> f32 {
        self.pixel
    }

    pub(super) fn along(
        &mut self,
        points: impl Iterator<Item = Vec2>,
        closed: bool,
        pen: Pen,
    ) -> (&[Vertex], &[u32]) {
        self.start(points, closed, pen);
        let count = self.points.len();
        let is_wide = pen.width > 2.5 * self.pixel;
        for i in 0..count + usize::from(closed && count > 0) {
            let [before, at, after] = [i + count - 1, i, i + 1].map(|i| self.points[i % count]);
            let [arriving, leaving] = [at - before, after - at].map(|edge| edge.perp().normalize_or(Vec2::Y));
            let cap = if is_wide { PI } else { 0.0 };
            if !closed && i == 0 {
                self.sweep(at, if is_wide { -leaving } else { leaving }, cap);
            } else if !closed && i == count - 1 {
                self.sweep(at, arriving, cap);
            } else if arriving.dot(leaving) > if is_wide { 0.7 } else { -0.2 } {
                self.cross_section(at, (arriving + leaving) / (1.0 + arriving.dot(leaving)));
            } else {
                self.sweep(at, arriving, arriving.angle_to(leaving));
            }
        }
        (&self.vertices, &self.indices)
    }

    fn start(&mut self, points: impl Iterator<Item = Vec2>, closed: bool, pen: Pen) {
        let same_place = |a: Vec2, b: Vec2| a.distance_squared(b) < 1e-4;
        self.points.clear();
        self.points.extend(points);
        self.points.dedup_by(|a, b| same_place(*a, *b));
        if closed && matches!(self.points[..], [first, .., last] if same_place(first, last)) {
            self.points.pop();
        }
        self.vertices.clear();
        self.indices.clear();

        // Either profile puts down as much colour as a sharp line of the pen's width.
        let (core, clear) = ((pen.width - self.pixel) / 2.0, pen.color.faded(0.0));
        self.profile.clear();
        if core > 0.0 {
            let edge = core + self.pixel;
            self.profile.extend([(-edge, clear), (-core, pen.color), (core, pen.color), (edge, clear)]);
        } else {
            self.profile.extend([
                (-self.pixel, clear),
                (0.0, pen.color.faded(pen.width / self.pixel)),
                (self.pixel, clear),
            ]);
        }
    }

    /// Turns the cross-section about a point, which makes a round join or cap.
    fn sweep(&mut self, at: Vec2, normal: Vec2, turn: f32) {
        let steps = (turn.abs() / 0.6).ceil();
        for step in 0..=steps as u32 {
            self.cross_section(at, Vec2::from_angle(turn * step as f32 / steps.max(1.0)).rotate(normal));
        }
    }

    fn cross_section(&mut self, at: Vec2, normal: Vec2) {
        let (first, lanes) = (self.vertices.len() as u32, self.profile.len() as u32);
        let vertex = |&(offset, color): &(f32, Color)| Vertex::new(at + normal * offset, Vec2::ZERO, color);
        self.vertices.extend(self.profile.iter().map(vertex));
        if first > 0 {
            for new in first..first + lanes - 1 {
                let old = new - lanes;
                self.indices.extend([old, old + 1, new + 1, old, new + 1, new]);
            }
        }
    }
}
