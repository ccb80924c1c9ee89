//! The containment law: every dynamic body stays in the compartment of the room in which it began.
//!
//! The points that are followed are the middles of the convex parts, since the centre of mass of a concave
//! body can lie outside its matter. Of a soft body, every node is followed.

use std::collections::BTreeMap;

use kerf2d::{BodyRef, Convex, Entity, Event, Pose, SoftBodyRef, Vec2, World};
use kerf2d_scene::{Playback, Result, Scene};

use super::{Fault, Figure, Monitor, Verdict, Violation, dynamic_bodies};
use crate::part::{Part, solid_parts};
use crate::room::Room;

/// A part that is thinner than this many metres is ignored, unless it is its body's thickest.
const LEAST_THICKNESS: f32 = 0.005;

pub(super) struct Containment {
    /// `None` if the scene has no closed room. A body can still run away.
    room: Option<Room>,
    /// The compartment of each body that began in one, by user data, which its pieces inherit.
    homes: BTreeMap<u64, usize>,
    length_unit: f32,
    first_escape: Option<(Entity, Violation)>,
    ran_away: Option<Violation>,
}

impl Containment {
    pub(super) fn new(scene: &Scene, start: &Playback) -> Self {
        let room = Room::of(start, scene.length_unit);
        let home = |body: BodyRef<'_>| {
            let room = room.as_ref()?;
            Some((body.user_data(), solid_parts(body).find_map(|part| room.locate(middle(body, part)))?))
        };
        let soft_home = |soft: SoftBodyRef<'_>| {
            let room = room.as_ref()?;
            Some((soft.user_data(), soft.nodes().find_map(|node| room.locate(node.position()))?))
        };
        let soft_homes = start.world().soft_bodies().filter_map(soft_home);
        let homes = dynamic_bodies(start.world()).filter_map(home).chain(soft_homes).collect();
        Self { room, homes, length_unit: scene.length_unit, first_escape: None, ran_away: None }
    }

    /// How far a body is from its compartment, if it has passed through a wall.
    fn escape(&self, world: &World, entity: Entity) -> Option<Figure> {
        match entity {
            Entity::Body(id) => self.rigid_escape(world.body(id).ok()?),
            Entity::SoftBody(id) => self.soft_escape(world.soft_body(id).ok()?),
            _ => None,
        }
    }

    fn soft_escape(&self, soft: SoftBodyRef<'_>) -> Option<Figure> {
        let (room, &home) = (self.room.as_ref()?, self.homes.get(&soft.user_data())?);
        let escaped = soft.nodes().map(|node| node.position()).filter(|&point| room.has_left(home, point));
        let distance = escaped.map(|point| room.compartments[home].distance(point));
        distance.reduce(f32::max).map(|distance| Figure::Length(distance / self.length_unit))
    }

    fn rigid_escape(&self, body: BodyRef<'_>) -> Option<Figure> {
        let (room, &home) = (self.room.as_ref()?, self.homes.get(&body.user_data())?);
        let thickness = |part: &Convex| Part::new(part, Pose::default()).thickness() / self.length_unit;
        let counts = |part: &&Convex| {
            let own = thickness(part);
            own >= LEAST_THICKNESS || solid_parts(body).all(|other| thickness(other) <= own)
        };
        let escaped = solid_parts(body).filter(|part| room.has_left(home, middle(body, part))).filter(counts);
        let distance = escaped.map(|part| room.compartments[home].distance(middle(body, part)));
        distance.reduce(f32::max).map(|distance| Figure::Length(distance / self.length_unit))
    }
}

impl Monitor for Containment {
    fn after_step(&mut self, playback: &Playback) {
        let world = playback.world();
        for event in world.events() {
            if let Event::RanAway(entity) = *event {
                let (user_data, figure) = (user_data(world, entity), Figure::Length(f32::INFINITY));
                self.ran_away.get_or_insert(Violation::now(playback, Fault::RanAway, user_data, figure));
            }
        }
        self.first_escape = match self.first_escape.take() {
            // How far it goes tells a body that is pushed back from one that is lost.
            Some((entity, first)) => {
                let now = self.escape(world, entity);
                let figure = now.filter(|&now| now > first.figure).unwrap_or(first.figure);
                Some((entity, Violation { figure, ..first }))
            }
            None => {
                let rigid = world.moved_bodies().map(|body| Entity::from(body.id()));
                rigid.chain(world.soft_bodies().map(|soft| soft.id().into())).find_map(|entity| {
                    let figure = self.escape(world, entity)?;
                    Some((entity, Violation::now(playback, Fault::Escape, user_data(world, entity), figure)))
                })
            }
        };
    }

    fn verdict(&self, _: &Playback) -> Result<Verdict> {
        let escape = self.first_escape.as_ref().map(|(_, violation)| violation);
        Ok(match self.ran_away.as_ref().or(escape) {
            Some(violation) => Verdict::Broken(violation.clone()),
            None if self.homes.is_empty() => Verdict::NotApplicable,
            None => Verdict::Held(Figure::Length(0.0)),
        })
    }
}

fn user_data(world: &World, entity: Entity) -> u64 {
    match entity {
        Entity::Body(id) => world.body(id).map_or(0, BodyRef::user_data),
        Entity::SoftBody(id) => world.soft_body(id).map_or(0, SoftBodyRef::user_data),
        _ => 0,
    }
}

/// The mean of a part's vertices, in the world.
fn middle(body: BodyRef<'_>, part: &Convex) -> Vec2 {
    body.pose().to_world(part.vertices().sum::<Vec2>() / part.vertices().len() as f32)
}
