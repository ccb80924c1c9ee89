//! The tools that add things: draw, fill, jelly and wheel.

use std::f32::consts::PI;

use kerf2d::{Body, Drawing, Fixture, Nib, Shape, SoftBody, Spring, Stroke, Vec2, World};
use kerf2d_render::{Color, DrawList, Pen, WorldPoint, palette};
use kerf2d_scene::Playback;

use super::{Gesture, Outcome, Pointer, circle};
use crate::Result;

/// Lengths in pixels.
const BRUSH: f32 = 12.0;
pub(super) const SKIN: f32 = 3.0;
const TAPPED_RADIUS: f32 = 44.0;
const LEAST_SPACING: f32 = 16.0;

/// That of a lattice of about this area.
pub(super) fn spacing(area: f32, pixel: f32) -> f32 {
    (area.sqrt() / 7.0).max(LEAST_SPACING * pixel)
}

pub(super) struct Brush {
    drawing: Drawing,
    /// What will be filled, and in which colour.
    outline: Option<(Vec<Vec2>, Color)>,
}

impl Brush {
    /// Ink is dense, so that a thin line has some heft.
    pub(super) fn line(playback: &mut Playback, pointer: Pointer) -> Result<Self> {
        let (drawing, _) = begin(playback, pointer, "line", 5.0)?;
        Ok(Self { drawing, outline: None })
    }

    pub(super) fn outline(playback: &mut Playback, pointer: Pointer) -> Result<Self> {
        let (mut drawing, color) = begin(playback, pointer, "fill", 1.0)?;
        drawing.set_filled(true);
        Ok(Self { drawing, outline: Some((vec![pointer.at], color)) })
    }
}

fn begin(playback: &mut Playback, pointer: Pointer, name: &str, density: f32) -> Result<(Drawing, Color)> {
    let user_data = playback.add_name(name);
    let ink =
        Fixture::new(Stroke::new(&[Vec2::ZERO], BRUSH * pointer.pixel).nib(Nib::Round)).density(density);
    let body = Body::dynamic().at(pointer.at).with(ink).user_data(user_data);
    Ok((playback.world_mut().begin_drawing(body)?, palette::bright(user_data)))
}

impl Gesture for Brush {
    fn drag(&mut self, world: &mut World, pointer: Pointer) -> Result {
        if let Some((outline, _)) = &mut self.outline {
            outline.push(pointer.at);
        }
        Ok(self.drawing.line_to(world, pointer.at)?)
    }

    fn release(self: Box<Self>, world: &mut World, _: Pointer) -> Result<Outcome> {
        self.drawing.release(world)?;
        Ok(Outcome::Changed)
    }

    fn preview(&self, _: Pointer, list: &mut DrawList) {
        if let Some((outline, color)) = &self.outline {
            list.polygon(outline.iter().copied().map(WorldPoint), color.faded(0.3));
        }
    }
}

pub(super) struct Jelly {
    path: Vec<Vec2>,
    user_data: u64,
}

impl Jelly {
    pub(super) fn new(playback: &mut Playback, pointer: Pointer) -> Self {
        Self { path: vec![pointer.at], user_data: playback.add_name("jelly") }
    }

    fn length(&self) -> f32 {
        self.path.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
    }

    /// What the path winds round, unless that is too thin to be meant as an outline.
    fn area(&self) -> Option<f32> {
        let swept = |ends: &[Vec2]| (ends[0] - self.path[0]).perp_dot(ends[1] - self.path[0]) / 2.0;
        let area = self.path.windows(2).map(swept).sum::<f32>().abs();
        let gap = self.path[0].distance(self.path[self.path.len() - 1]);
        (area > 0.01 * self.length().powi(2) && gap < 0.5 * self.length()).then_some(area)
    }
}

impl Gesture for Jelly {
    fn drag(&mut self, _: &mut World, pointer: Pointer) -> Result {
        if self.path.last().is_some_and(|&last| !pointer.is_still_at(last)) {
            self.path.push(pointer.at);
        }
        Ok(())
    }

    fn release(self: Box<Self>, world: &mut World, Pointer { at, pixel, .. }: Pointer) -> Result<Outcome> {
        let lattice = |shape, area: f32| {
            SoftBody::lattice(shape, spacing(area, pixel)).mass(area).node_radius(SKIN * pixel)
        };
        let jelly = match self.area() {
            _ if self.length() < 2.0 * TAPPED_RADIUS * pixel => {
                let side = 2.0 * TAPPED_RADIUS * pixel;
                lattice(Shape::rect(side, side).at(at), side * side)
            }
            Some(area) => lattice(Shape::polygon(&self.path), area),
            None => SoftBody::rope(&self.path, LEAST_SPACING * pixel)
                .mass(2.0 * self.length() * BRUSH * pixel)
                .node_radius(BRUSH * pixel / 2.0),
        };
        world.add_soft_body(jelly.user_data(self.user_data))?;
        Ok(Outcome::Changed)
    }

    fn preview(&self, _: Pointer, list: &mut DrawList) {
        let (path, color) = (self.path.iter().copied().map(WorldPoint), palette::bright(self.user_data));
        if self.area().is_some() {
            list.polygon(path.clone(), color.faded(0.3));
        }
        list.line(path, Pen::new(color, 2.0 * SKIN));
    }
}

pub(super) struct Wheel {
    center: Vec2,
    user_data: u64,
}

impl Wheel {
    pub(super) fn new(playback: &mut Playback, pointer: Pointer) -> Self {
        Self { center: pointer.at, user_data: playback.add_name("wheel") }
    }

    fn radius(&self, pointer: Pointer) -> f32 {
        if pointer.is_still_at(self.center) {
            TAPPED_RADIUS * pointer.pixel
        } else {
            pointer.at.distance(self.center).max(LEAST_SPACING * pointer.pixel)
        }
    }
}

impl Gesture for Wheel {
    fn release(self: Box<Self>, world: &mut World, pointer: Pointer) -> Result<Outcome> {
        let radius = self.radius(pointer);
        let wheel = SoftBody::ring(self.center, 0.9 * radius)
            .segments(20)
            .node_radius(0.1 * radius)
            .mass(0.5 * PI * radius * radius)
            .spring(Spring::new(5.0, 0.4))
            .friction(1.0);
        world.add_soft_body(wheel.user_data(self.user_data))?;
        Ok(Outcome::Changed)
    }

    fn preview(&self, pointer: Pointer, list: &mut DrawList) {
        let (rim, color) = (circle(self.center, self.radius(pointer)), palette::bright(self.user_data));
        list.polygon(rim.clone(), color.faded(0.3));
        list.closed_line(rim, Pen::new(color, 2.0));
    }
}
