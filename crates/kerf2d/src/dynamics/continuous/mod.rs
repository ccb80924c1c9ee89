//! Continuous collision: clamps a body's motion at its first time of impact.
//!
//! Contacts are made ahead for the path that a body is forecast to take, and stop nearly everything. This
//! follows the solver, and catches the rest: what is knocked onto another path within a step, spins too
//! fast for a contact to follow, or is pressed harder than a contact can bear.

mod moving;
mod statics;

use glam::Vec2;

use super::proxy::Risk;
use super::{Dynamics, Motion};
use crate::collision::Sweep;
use crate::math::{Aabb, max};
pub(super) use statics::MOST_CLEARANCE;
use statics::StaticHit;

/// The box around a body's path, whichever way it turns.
fn path_bounds(sweep: &Sweep, motion: &Motion) -> Aabb {
    Aabb::new(sweep.center, sweep.center + sweep.travel).grown(motion.outer_radius)
}

impl Dynamics {
    /// Follows the move of a body that is at risk. `mechanism` lists the bodies that it was solved directly with.
    ///
    /// Returns whether those were held back too. They are if it would otherwise be torn from them, as when a
    /// motor presses a light link on a wall harder than its contact can bear.
    pub(super) fn clamp_motion(&mut self, body: u32, mechanism: &[u32]) -> bool {
        /// The radians that it may lose alone: half of what a limit may give before it is strained.
        const TEARING_TURN: f32 = 0.005;
        if self.broad_phase.proxies[body as usize].risk == Risk::OffCourse {
            self.clamp_to_moving_bodies(body);
        }
        // Last, so that nothing carries the body into a wall.
        let (sweep, mut proxy) = (self.path(body), self.broad_phase.proxies[body as usize]);
        self.broad_phase.proxies[body as usize].clearance = 0.0;
        let Some(hit) = self.first_static_hit(body, &mut proxy) else { return false };
        self.rewind(body, &sweep, hit.time, Vec2::ZERO);
        self.stop_if_stalled(body, &sweep, hit);
        let whole = max(sweep.travel.length() / self.tolerances.flush, sweep.turn.abs() / TEARING_TURN);
        let would_tear = (1.0 - hit.time) * whole > 1.0;
        for &other in mechanism.iter().filter(|&&other| would_tear && other != body) {
            if self.broad_phase.proxies[other as usize].risk != Risk::RanAway
                && self.bodies.awake.contains(other)
            {
                self.rewind(other, &self.path(other), hit.time, Vec2::ZERO);
                self.broad_phase.proxies[other as usize].clearance = 0.0;
            }
        }
        would_tear
    }

    /// When a body that has been moved since the solver would first enter something static, from 0 to 1.
    pub(crate) fn time_of_static_impact(&mut self, body: u32) -> f32 {
        self.broad_phase.proxies[body as usize].clearance = 0.0;
        let mut proxy = self.broad_phase.proxies[body as usize];
        self.first_static_hit(body, &mut proxy).map_or(1.0, |hit| hit.time)
    }

    /// Ends a body's latest move at `time`.
    pub(crate) fn hold_back(&mut self, body: u32, time: f32) {
        self.broad_phase.proxies[body as usize].clearance = 0.0;
        self.rewind(body, &self.path(body), time, Vec2::ZERO);
    }

    fn path(&self, body: u32) -> Sweep {
        let motion = &self.bodies.motions[body as usize];
        match self.bodies.stepped.contains(body) {
            true => self.broad_phase.proxies[body as usize].last_sweep(motion),
            false => motion.forecast(Vec2::ZERO, 0.0),
        }
    }

    /// Puts the body back to where it was at `time`, and then moves it by `carry`.
    fn rewind(&mut self, body: u32, sweep: &Sweep, time: f32, carry: Vec2) {
        let row = body as usize;
        let (motion, proxy) = (&mut self.bodies.motions[row], &mut self.broad_phase.proxies[row]);
        let center = sweep.center + sweep.travel * time + carry;
        // It gives up the energy of the fall that it has not made.
        let gravity = self.settings.gravity_vector() * self.bodies.drives[row].gravity_scale;
        let (work, energy) = (gravity.dot(motion.center - center), motion.specific_energy());
        if work > 0.0 && energy > 0.0 {
            let share = max(1.0 - work / energy, 0.0).sqrt();
            (motion.velocity, motion.spin) = (motion.velocity * share, motion.spin * share);
        }
        (motion.center, motion.rotation, proxy.turn) = (center, sweep.rotation_at(time), sweep.turn * time);
        proxy.has_moved |= proxy.refit(motion, self.dt, &self.tolerances);
        proxy.may_wind = true;
    }

    /// A body that has come some way keeps its velocity, so that the next step solves a true impact, with
    /// friction, bounce and events. One that was at the wall already has had that, and loses its velocity into it.
    fn stop_if_stalled(&mut self, body: u32, sweep: &Sweep, StaticHit { time, normal, point }: StaticHit) {
        let motion = &mut self.bodies.motions[body as usize];
        let (normal, arm) = (Vec2::from(normal), Vec2::from(point) - motion.center);
        let progress = time * (sweep.travel.length() + sweep.turn.abs() * motion.reach);
        let (closing, lever) = (-motion.velocity_at(motion.center + arm).dot(normal), arm.perp_dot(normal));
        if progress < self.tolerances.speculative && closing > 0.0 {
            let impulse = closing / (motion.inverse_mass + motion.inverse_inertia * lever * lever);
            motion.velocity += normal * (impulse * motion.inverse_mass);
            motion.spin += lever * impulse * motion.inverse_inertia;
            let proxy = &mut self.broad_phase.proxies[body as usize];
            proxy.has_moved |= proxy.refit(motion, self.dt, &self.tolerances);
        }
    }
}
