//! Moving ground carries a character, and kinematic bodies push it.

use glam::Vec2;

use super::contact::{CharacterContact, Mobility};
use super::walk::Walk;
use crate::math::{Rotation, max, min};

/// The most slices of time in which platforms move during one step.
const MOST_SLICES: f32 = 32.0;

impl Walk<'_> {
    /// Takes the platforms through the coming step. Returns how far they pushed the character, apart from
    /// carrying it. One that catches up with it from below becomes its ground.
    pub(super) fn move_platforms(&mut self, dt: f32) -> Vec2 {
        let (state, up) = (self.queries.state(), self.queries.up);
        let is_platform =
            |contact: &CharacterContact| state.characters.is_platform(contact.body, &state.bodies);
        let (carrier, slices) = (self.carrier.filter(is_platform), self.count_slices(dt));
        let (mut carried, mut pushed) = (Vec2::ZERO, Vec2::ZERO);
        for slice in 1..=slices {
            let time = dt * (slice as f32 / slices as f32);
            self.queries.time_unchecked = time - std::mem::replace(&mut self.queries.time, time);
            if let Some(carrier) = carrier {
                let whole = self.travel_of(carrier, time);
                self.be_carried(whole - std::mem::replace(&mut carried, whole), is_platform);
            }
            let before = self.position;
            let rise = self.velocity.dot(up);
            let catches_up =
                |contact: &CharacterContact| contact.velocity(time, &state.bodies).dot(up) >= rise;
            let lifter = self.depenetrate();
            self.ground = self.ground.or(lifter.filter(catches_up));
            pushed += self.position - before;
        }
        (self.queries.time, self.queries.time_unchecked) = (dt, 0.0);
        pushed
    }

    /// Goes as far as a conveyor takes it, and as far as ground that is no platform is likely to.
    pub(super) fn ride(&mut self, dt: f32) {
        let (Some(ground), state) = (self.ground.or(self.carrier), self.queries.state()) else { return };
        let mut travel = self.travel_of(ground, dt);
        if self.carrier.is_some() {
            self.be_carried(ground.conveyor_velocity(&state.bodies) * dt, |_| false);
        } else {
            // It has just landed, and its own velocity has taken it across.
            travel -= self.horizontal(travel);
        }
        // To follow mere rounding would keep the ground from sleeping.
        if !state.characters.is_platform(ground.body, &state.bodies)
            && travel.length() > state.tolerances.still_speed * dt
        {
            self.be_carried(travel, |contact| contact.hit.party.entity == ground.hit.party.entity);
        }
    }

    /// The velocity of ground that was found `time` into the coming step.
    pub(super) fn velocity_of(&self, ground: CharacterContact, time: f32) -> Vec2 {
        let state = self.queries.state();
        let time = if ground.mobility == Mobility::Kinematic { time } else { 0.0 };
        ground.velocity(time, &state.bodies) + ground.conveyor_velocity(&state.bodies)
    }

    /// Enough time slices that no platform nearby gets halfway to the character's middle in one. Zero if
    /// there is no platform.
    fn count_slices(&self, dt: f32) -> u32 {
        let (character, state) = (self.queries.character, self.queries.state());
        let bounds = character.solid().bounds().placed(self.queries.pose(self.position));
        let (area, mut speed) = (bounds.grown(state.tolerances.bounds_margin), 0.0);
        state.broad_phase.query(area, |body| {
            if body != character.index && state.characters.is_platform(body, &state.bodies) {
                let motion = &state.bodies.motions[body as usize];
                let swing = 0.5 * motion.spin.abs() * area.size().length();
                speed = max(speed, motion.velocity_at(area.center()).length() + swing);
            }
        });
        min((speed * dt / (0.5 * self.queries.inner_radius())).ceil(), MOST_SLICES) as u32
    }

    /// How far a place moves in the first `time` of the coming step.
    fn travel_of(&self, contact: CharacterContact, time: f32) -> Vec2 {
        let bodies = &self.queries.state().bodies;
        let of_carrier = |(body, share): (u32, f32)| {
            let motion = &bodies.motions[body as usize];
            let arm = contact.hit.point - motion.center;
            (motion.velocity * time + (Rotation::IDENTITY.turned(motion.spin * time) * arm - arm)) * share
        };
        contact.carriers(bodies).into_iter().map(of_carrier).sum()
    }

    fn be_carried(&mut self, mut travel: Vec2, passes: impl Fn(&CharacterContact) -> bool) {
        for _ in 0..2 {
            let contact = self.queries.sweep_past(self.position, travel, &passes);
            let Some(contact) = self.advance_to(contact, &mut travel) else { break };
            travel = travel.reject_from_normalized(contact.hit.normal);
        }
    }
}
