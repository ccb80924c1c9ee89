//! A scene under construction, which accepts a body only where it is in the room and overlaps nothing.

use kerf2d::{Aabb, Convex, Pose, Vec2, vec2};
use kerf2d_scene::format::{Body, BodyKind, SoftBody};
use kerf2d_scene::{Playback, Scene};

use super::build::with;
use crate::part::{Part, encloses, solid_parts};
use crate::random::Random;

/// The gap in metres between bodies that touch. It is more than the rounding error in the largest room.
const TOUCH: f32 = 1e-4;
/// How many random places are tried for a body.
const TRIES: u32 = 30;
/// The most iterations of conservative advancement.
const LOWERING_STEPS: u32 = 24;

/// How a body starts once it has a free place.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    InPlace,
    /// Lowered until it touches what is under it.
    Lowered,
}

/// A dynamic body that has been placed.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    /// Its place in the scene's bodies.
    pub index: usize,
    pub bounds: Aabb,
    /// Its mass at a density of 1.
    pub area: f32,
}

/// A rigid or a soft body for an action to name, and where it starts.
pub(super) struct Target {
    pub name: String,
    pub bounds: Aabb,
}

/// A body, with the parts and the area that the engine gives it.
pub(super) struct Candidate {
    pub body: Body,
    parts: Vec<Convex>,
    area: f32,
    /// How much room it needs all round.
    margin: f32,
}

impl Candidate {
    pub(super) fn new(body: Body) -> Self {
        let mut alone = with(|scene: &mut Scene| scene.bodies.push(body.clone()));
        alone.bodies[0].material.density = None;
        let playback = Playback::new(&alone).expect("generated shapes are valid");
        let built = playback.world().bodies().next().expect("the scene has a body");
        Self { body, parts: solid_parts(built).cloned().collect(), area: built.mass(), margin: 0.0 }
    }

    pub(super) fn with_margin(self, margin: f32) -> Self {
        Self { margin, ..self }
    }

    fn parts_at(&self, position: Vec2) -> Vec<Part> {
        let pose = Pose::new(position, self.body.angle);
        self.parts.iter().map(|convex| Part::new(convex, pose).grown(self.margin)).collect()
    }

    /// Its bounds about its origin.
    pub(super) fn bounds(&self) -> Aabb {
        bounds(&self.parts_at(Vec2::ZERO))
    }
}

/// The room that a soft body takes, skin and all.
pub(super) struct SoftCandidate {
    parts: Vec<Part>,
    /// Where its first and last node are.
    pub ends: [Vec2; 2],
}

impl SoftCandidate {
    pub(super) fn new(soft: &SoftBody) -> Self {
        let alone = with(|scene: &mut Scene| scene.soft_bodies.push(soft.clone()));
        let playback = Playback::new(&alone).expect("generated soft bodies are valid");
        let built = playback.world().soft_bodies().next().expect("the scene has a soft body");
        let nodes: Vec<_> = built.nodes().map(|node| node.position()).collect();
        Self { parts: Part::all_of_soft(built), ends: [nodes[0], nodes[nodes.len() - 1]] }
    }

    fn parts_at(&self, offset: Vec2) -> Vec<Part> {
        let moved = |part: &Part| part.vertices.iter().map(|&vertex| vertex + offset).collect();
        self.parts.iter().map(|part| Part::around(moved(part), part.radius)).collect()
    }
}

pub(super) struct Layout {
    pub scene: Scene,
    pub placed: Vec<Placed>,
    /// The inner faces of the room's walls.
    outline: Vec<Vec2>,
    pub bounds: Aabb,
    occupied: Vec<Part>,
}

impl Layout {
    pub(super) fn new(scene: Scene, outline: Vec<Vec2>) -> Self {
        let corners = outline.iter().map(|&corner| Aabb::new(corner, corner));
        let bounds = corners.reduce(Aabb::union).expect("a room has corners");
        Self { scene, placed: Vec::new(), outline, bounds, occupied: Vec::new() }
    }

    /// Static bodies may overlap each other, so they are all added first.
    pub(super) fn add_static(&mut self, mut body: Body) {
        body.kind = BodyKind::Static;
        let candidate = Candidate::new(body);
        self.occupied.extend(candidate.parts_at(candidate.body.position));
        self.scene.bodies.push(candidate.body);
    }

    pub(super) fn random_point(&self, random: &mut Random) -> Vec2 {
        self.bounds.min + self.bounds.size() * vec2(random.uniform(0.0..1.0), random.uniform(0.0..1.0))
    }

    pub(super) fn place_anywhere(
        &mut self,
        random: &mut Random,
        body: &Candidate,
        start: Start,
    ) -> Option<Placed> {
        (0..TRIES).find_map(|_| self.place(body, self.random_point(random), start))
    }

    /// Takes room for a soft body. Returns how far to move it, and its bounds there.
    pub(super) fn reserve_anywhere(
        &mut self,
        random: &mut Random,
        soft: &SoftCandidate,
        start: Start,
    ) -> Option<(Vec2, Aabb)> {
        (0..TRIES)
            .find_map(|_| self.reserve(|offset| soft.parts_at(offset), self.random_point(random), start))
    }

    pub(super) fn target(&self, placed: Placed) -> Target {
        Target { name: self.scene.bodies[placed.index].name.clone(), bounds: placed.bounds }
    }

    /// Puts a body beside another, in any direction.
    pub(super) fn place_near(
        &mut self,
        random: &mut Random,
        body: &Candidate,
        other: Placed,
    ) -> Option<Placed> {
        let reach = 0.5 * (body.bounds().size() + other.bounds.size()).length();
        (0..TRIES).find_map(|_| {
            let offset = random.direction() * reach * random.uniform(0.3..1.2);
            self.place(body, other.bounds.center() + offset, Start::InPlace)
        })
    }

    /// Puts a body's bounds `gap` above those of another, and `shift` to the right of centred.
    pub(super) fn place_above(
        &mut self,
        body: &Candidate,
        below: Aabb,
        shift: f32,
        gap: f32,
    ) -> Option<Placed> {
        let own = body.bounds();
        let x = below.center().x - own.center().x + shift;
        self.place(body, vec2(x, below.max.y - own.min.y + gap.max(2.0 * TOUCH)), Start::InPlace)
    }

    fn place(&mut self, candidate: &Candidate, position: Vec2, start: Start) -> Option<Placed> {
        let (position, bounds) = self.reserve(|position| candidate.parts_at(position), position, start)?;
        let placed = Placed { index: self.scene.bodies.len(), bounds, area: candidate.area };
        let mut body = candidate.body.clone();
        (body.name, body.position) = (format!("{} {}", body.name, placed.index), position);
        self.scene.bodies.push(body);
        self.placed.push(placed);
        Some(placed)
    }

    /// Takes the room of some parts, if it is free. Returns their final position, and their bounds there.
    fn reserve(
        &mut self,
        parts_at: impl Fn(Vec2) -> Vec<Part>,
        mut position: Vec2,
        start: Start,
    ) -> Option<(Vec2, Aabb)> {
        let mut parts = parts_at(position);
        // A body that touches no wall is wholly inside or wholly outside.
        if !encloses(&self.outline, parts[0].vertices[0]) || self.clearance(&parts, TOUCH) < TOUCH {
            return None;
        }
        if start == Start::Lowered {
            for _ in 0..LOWERING_STEPS {
                position.y -= self.clearance(&parts, self.bounds.size().y / 4.0) - TOUCH;
                parts = parts_at(position);
            }
        }
        let bounds = bounds(&parts);
        self.occupied.extend(parts);
        Some((position, bounds))
    }

    /// The least separation between these parts and all that is there, or `limit` if that is less.
    fn clearance(&self, parts: &[Part], limit: f32) -> f32 {
        let pairs = parts.iter().flat_map(|part| self.occupied.iter().map(move |other| (part, other)));
        pairs.fold(limit, |least, (part, other)| {
            let is_near = least > 0.0 && part.bounds.grown(least).overlaps(other.bounds);
            if is_near { least.min(part.separation(other)) } else { least }
        })
    }
}

fn bounds(parts: &[Part]) -> Aabb {
    parts.iter().map(|part| part.bounds).reduce(Aabb::union).expect("a body has parts")
}
