//! A contact of a character with an obstacle.

use std::cmp::Ordering;

use glam::Vec2;

use crate::math::{max, min};
use crate::query::{Hit, Obstacle};
use crate::state::{Bodies, BodyKind, WorldState};

/// How an obstacle moves, as far as a character can tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mobility {
    Static,
    Kinematic,
    /// Another character.
    Character,
    /// A dynamic body or a soft one.
    Dynamic,
}

#[derive(Clone, Copy)]
pub(crate) struct CharacterContact {
    pub hit: Hit,
    pub body: u32,
    second_node: Option<u32>,
    pub mobility: Mobility,
    pub is_one_way: bool,
    pub is_chain: bool,
}

impl Mobility {
    pub(super) fn of(body: u32, state: &WorldState) -> Self {
        match state.bodies.motions[body as usize].kind {
            _ if state.bodies.is_node(body) => Self::Dynamic,
            BodyKind::Static => Self::Static,
            BodyKind::Dynamic => Self::Dynamic,
            BodyKind::Kinematic if state.characters.get(state.bodies.id(body)).is_some() => Self::Character,
            BodyKind::Kinematic => Self::Kinematic,
        }
    }
}

impl CharacterContact {
    pub(super) fn new(obstacle: &Obstacle, hit: Hit, state: &WorldState) -> Self {
        Self {
            hit,
            body: obstacle.body,
            second_node: obstacle.second_node,
            mobility: Mobility::of(obstacle.body, state),
            is_one_way: obstacle.one_way.is_some(),
            is_chain: obstacle.is_chain,
        }
    }

    /// Whether a character cannot move it.
    pub(super) fn is_unyielding(&self) -> bool {
        matches!(self.mobility, Mobility::Static | Mobility::Kinematic)
    }

    /// Whether it blocks from every side, and so has an inside.
    pub(super) fn is_solid(&self) -> bool {
        !self.is_chain && !self.is_one_way
    }

    /// A dynamic platform has a contact with the character, which would drag it down.
    pub(super) fn can_be_dropped_through(&self) -> bool {
        self.is_one_way && self.mobility != Mobility::Dynamic
    }

    /// The bodies that carry the place, each with its share. On a skin they are the two ends of a side.
    pub(super) fn carriers(&self, bodies: &Bodies) -> [(u32, f32); 2] {
        let second = self.second_node.unwrap_or(self.body);
        let [a, b] = [self.body, second].map(|body| bodies.motions[body as usize].center);
        let share = match a == b {
            true => 0.0,
            false => max(0.0, min((self.hit.point - a).dot(b - a) / a.distance_squared(b), 1.0)),
        };
        [(self.body, 1.0 - share), (second, share)]
    }

    /// The velocity of the place, if it was found `time` into the coming step.
    pub(super) fn velocity(&self, time: f32, bodies: &Bodies) -> Vec2 {
        let of_carrier = |(body, share): (u32, f32)| {
            let motion = &bodies.motions[body as usize];
            motion.velocity_at(self.hit.point - motion.velocity * time) * share
        };
        self.carriers(bodies).into_iter().map(of_carrier).sum()
    }

    pub(super) fn conveyor_velocity(&self, bodies: &Bodies) -> Vec2 {
        let solid = &bodies.solids[self.body as usize];
        let fixture = solid.fixture_index(self.hit.party.fixture);
        self.hit.normal.perp() * -fixture.map_or(0.0, |index| solid.fixtures()[index].conveyor_speed)
    }

    /// Keeps the nearer. Of two that are as near, it keeps the one that faces `direction` more squarely.
    pub(super) fn keep_if_first(self, direction: Vec2, first: &mut Option<Self>) {
        let key = |contact: &Self| (contact.hit.distance, contact.hit.normal.dot(direction));
        let order = |other: Self| {
            let by_key = key(&self).partial_cmp(&key(&other)).unwrap_or(Ordering::Equal);
            by_key.then_with(|| self.hit.order(&other.hit)).then(self.body.cmp(&other.body))
        };
        if first.is_none_or(|first| order(first).is_lt()) {
            *first = Some(self);
        }
    }
}
