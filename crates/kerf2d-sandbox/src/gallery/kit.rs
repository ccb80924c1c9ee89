//! Short ways to furnish an exhibit.

use std::f32::consts::TAU;

use kerf2d::{
    Body, BodyId, Entity, Fixture, Joint, Nib, Shape, SoftBody, SoftBodyId, Spring, Stroke, Vec2, vec2,
};
use kerf2d_scene::Playback;
use kerf2d_scene::scenes::handwriting;

use crate::Result;

pub(super) const BRUSH: f32 = 0.34;

/// Names choose looks: see the wardrobe.
pub(super) struct Kit {
    pub playback: Playback,
}

impl Kit {
    pub(super) fn add(&mut self, name: &str, body: Body) -> Result<BodyId> {
        add(&mut self.playback, name, body)
    }

    pub(super) fn loose(&mut self, name: &str, at: Vec2, fixture: impl Into<Fixture>) -> Result<BodyId> {
        self.add(name, Body::dynamic().at(at).with(fixture))
    }

    pub(super) fn fixed(&mut self, fixture: impl Into<Fixture>) -> Result<BodyId> {
        self.add("scenery", Body::fixed().with(fixture))
    }

    pub(super) fn soft(&mut self, name: &str, body: SoftBody) -> Result<SoftBodyId> {
        let user_data = self.playback.add_name(name);
        Ok(self.playback.world_mut().add_soft_body(body.user_data(user_data))?)
    }

    pub(super) fn join(&mut self, a: impl Into<Entity>, b: impl Into<Entity>, joint: Joint) -> Result {
        self.playback.world_mut().add_joint(a, b, joint)?;
        Ok(())
    }

    /// A floor whose top is at y = 0, and what stands on it. They are one body, so no line parts them.
    pub(super) fn ground(&mut self, features: impl IntoIterator<Item = Shape>) -> Result {
        let floor = Body::fixed().with(slab(vec2(-600.0, -100.0), vec2(600.0, 0.0)));
        self.add("scenery", features.into_iter().fold(floor, Body::with)).map(drop)
    }

    /// A pyramid of crates, with the middle of its base at `foot`.
    pub(super) fn heap(&mut self, name: &str, foot: Vec2, base: u8, side: f32) -> Result {
        for (row, i) in (0..base).flat_map(|row| (0..base - row).map(move |i| (row, i))) {
            let place = vec2(f32::from(i) - f32::from(base - row - 1) / 2.0, f32::from(row) + 0.5);
            self.loose(name, foot + side * place, Shape::rect(side, side))?;
        }
        Ok(())
    }

    /// Each letter stands on the line through `foot`, asleep so that it does not topple until it is touched.
    pub(super) fn word(&mut self, text: &str, foot: Vec2, x_height: f32, width: f32) -> Result {
        for letter in handwriting(text, x_height) {
            let lowest = letter.strokes.iter().flatten().map(|point| point.y).fold(f32::MAX, f32::min);
            let ink = letter.strokes[1..]
                .iter()
                .fold(Stroke::new(&letter.strokes[0], width), |ink, path| ink.and(path));
            let at = foot + vec2(0.0, width / 2.0 - lowest + 0.03);
            self.add(
                "letter",
                Body::dynamic().at(at).asleep(true).with(Fixture::new(ink.nib(Nib::Round)).density(5.0)),
            )?;
        }
        Ok(())
    }
}

pub(super) fn add(playback: &mut Playback, name: &str, body: Body) -> Result<BodyId> {
    let user_data = playback.add_name(name);
    Ok(playback.world_mut().add_body(body.user_data(user_data))?)
}

/// Gives a rigid body another name, unless it has gone.
pub(super) fn rename(playback: &mut Playback, entity: Entity, name: &str) {
    let user_data = playback.add_name(name);
    if let Entity::Body(id) = entity
        && let Ok(mut body) = playback.world_mut().body_mut(id)
    {
        body.set_user_data(user_data);
    }
}

pub(super) fn slab(corner: Vec2, opposite: Vec2) -> Shape {
    let size = (opposite - corner).abs();
    Shape::rect(size.x, size.y).at(corner.midpoint(opposite))
}

pub(super) fn ink(path: &[Vec2]) -> Fixture {
    Fixture::new(Stroke::new(path, BRUSH).nib(Nib::Round)).density(5.0)
}

/// `point` is given shares from 0 to 1.
pub(super) fn curve(samples: u16, point: impl Fn(f32) -> Vec2) -> Vec<Vec2> {
    (0..=samples).map(|i| point(f32::from(i) / f32::from(samples))).collect()
}

/// Part of a circle, between two angles in turns.
pub(super) fn arc(center: Vec2, radius: f32, from: f32, to: f32) -> Vec<Vec2> {
    curve(32, |share| center + radius * Vec2::from_angle(TAU * (from + share * (to - from))))
}

/// Corners round the origin, the first straight up, at each of the radii in turn.
pub(super) fn star(corners: u8, radii: &[f32]) -> Vec<Vec2> {
    let way = |i: u8| Vec2::from_angle(TAU * (0.25 + f32::from(i) / f32::from(corners)));
    (0..corners).zip(radii.iter().cycle()).map(|(i, radius)| way(i) * radius).collect()
}

pub(super) fn wheel(center: Vec2, radius: f32) -> SoftBody {
    SoftBody::ring(center, radius)
        .segments(20)
        .mass(1.5 * radius * radius)
        .spring(Spring::new(5.0, 0.4))
        .friction(1.0)
}

pub(super) fn jelly(shape: impl Into<Shape>, at: Vec2, mass: f32) -> SoftBody {
    SoftBody::lattice(shape, 0.6).at(at).mass(mass).spring(Spring::new(3.0, 0.3))
}
