//! A stroke that is still being drawn.
//!
//! Its parts only have to collide. The last is redrawn for as long as the pen keeps to a straight line,
//! and no union is taken, so a point costs the same however many came before it.

use glam::{DVec2, Vec2};

use super::MAX_POINTS;
use super::fixture::FixtureId;
use super::part::Part;
use super::placer::Placer;
use super::shape::Shape;
use super::solid::Solid;
use super::stroke::Stroke;
use crate::error::{Result, check_count};
use crate::geometry::{Convex, Segment};
use crate::math::{Aabb, Pose};
use crate::tolerances::Tolerances;

/// The most points that the last part may stand for, since each is checked when it is redrawn.
const MAX_RUN: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct LiveStroke {
    stroke: Stroke,
    point_count: usize,
    /// The points that the last part stands for, in the model frame, thinned out.
    run: Vec<DVec2>,
    /// The index and the shape of that part. The world may have been rolled back or carved since.
    tip: Option<(u32, Convex)>,
}

impl LiveStroke {
    /// Goes on from the end of `shape`, if that is a stroke.
    pub(crate) fn new(shape: &Shape) -> Option<Self> {
        let (stroke, pose) = shape.as_stroke()?;
        let mut stroke = stroke.clone();
        stroke.paths.iter_mut().flatten().for_each(|point| *point = pose.to_world(*point));
        let run = stroke
            .paths
            .last()
            .and_then(|path| path.last())
            .copied()
            .map(Vec2::as_dvec2)
            .into_iter()
            .collect();
        Some(Self { point_count: stroke.paths.iter().map(Vec::len).sum(), stroke, run, tip: None })
    }

    /// All that has been drawn, in the model frame.
    pub(crate) fn into_stroke(self) -> Stroke {
        self.stroke
    }

    pub(crate) fn set_filled(&mut self, is_filled: bool) {
        self.stroke.is_filled = is_filled;
    }

    /// The next point will begin a new path.
    pub(crate) fn lift(&mut self) {
        if !self.run.is_empty() {
            self.stroke.paths.push(Vec::new());
        }
        self.run.clear();
        self.tip = None;
    }

    /// Draws on to `point` in the fixture `id` of `solid`, and returns the area changed.
    pub(crate) fn draw(
        &mut self,
        point: Vec2,
        solid: &mut Solid,
        id: FixtureId,
        tolerances: &Tolerances,
    ) -> Result<Aabb> {
        let fixture = solid.fixture_index(id)?;
        check_count("points", self.point_count + 1, 1..=MAX_POINTS)?;
        let to = Placer { pose: Pose::IDENTITY, tolerances }.place_point(point)?;
        self.stroke.paths.last_mut().expect("a stroke has a path").push(point);
        self.point_count += 1;

        let path_tolerance = self.stroke.brush.path_tolerance(tolerances);
        if self.run.last().is_some_and(|last| last.distance(to) < path_tolerance) {
            return Ok(Aabb::EMPTY);
        }
        let mut changed = Aabb::EMPTY;
        let tip = self.tip.take().filter(|(index, convex)| {
            solid.get_part(*index).is_some_and(|part| part.fixture == fixture && part.convex == *convex)
        });
        match tip.filter(|_| self.is_straight_to(to, path_tolerance)) {
            Some((index, _)) => changed = solid.take_part(index).bounds,
            None => _ = self.run.drain(..self.run.len().saturating_sub(1)),
        }
        self.run.push(to);
        let part = Part { fixture, ..self.stroke.brush.part([self.run[0], to], [0.5; 2], tolerances) };
        let convex = part.convex.clone();
        changed = changed.union(part.bounds);
        self.tip = Some((solid.put_part(part), convex));
        solid.is_connected = false;
        Ok(changed)
    }

    fn is_straight_to(&self, to: DVec2, path_tolerance: f64) -> bool {
        let chord = Segment::new(self.run[0], to);
        self.run.len() < MAX_RUN
            && self.run.iter().all(|&point| chord.distance_squared(point) <= path_tolerance * path_tolerance)
    }
}
