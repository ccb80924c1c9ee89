//! What continuous collision reads and writes, and how it takes back part of a move.

use glam::Vec2;

use crate::collision::Sweep;
use crate::math::{Aabb, max};
use crate::state::{Bodies, BroadPhase, ContactEdits, Joints, MotionState, PairFilter, Settings, WorldState};
use crate::tolerances::Tolerances;

pub(crate) struct ContinuousCollision<'a> {
    pub(super) bodies: &'a mut Bodies,
    pub(super) broad_phase: &'a mut BroadPhase,
    pub(super) joints: &'a Joints,
    pub(super) pair_filter: &'a PairFilter,
    pub(super) contact_edits: &'a ContactEdits,
    pub(super) settings: &'a Settings,
    pub(super) tolerances: &'a Tolerances,
    pub(super) dt: f32,
}

impl<'a> ContinuousCollision<'a> {
    pub(crate) fn new(world: &'a mut WorldState) -> Self {
        let WorldState {
            bodies,
            broad_phase,
            joints,
            pair_filter,
            contact_edits,
            settings,
            tolerances,
            dt,
            ..
        } = world;
        Self { bodies, broad_phase, joints, pair_filter, contact_edits, settings, tolerances, dt: *dt }
    }

    pub(super) fn path(&self, body: u32) -> Sweep {
        let motion = &self.bodies.motions[body as usize];
        match self.bodies.stepped.contains(body) {
            true => self.broad_phase.proxies[body as usize].last_sweep(motion),
            false => motion.forecast(Vec2::ZERO, 0.0),
        }
    }

    /// Puts the body back to where it was at `time`, and then moves it by `carry`.
    pub(super) fn rewind(&mut self, body: u32, sweep: &Sweep, time: f32, carry: Vec2) {
        let row = body as usize;
        let (motion, proxy) = (&mut self.bodies.motions[row], &mut self.broad_phase.proxies[row]);
        let center = sweep.center + sweep.travel * time + carry;
        // It gives up the energy of the fall that it has not made.
        let gravity = self.settings.gravity_vector() * self.bodies.external_forces[row].gravity_scale;
        let (work, energy) = (gravity.dot(motion.center - center), motion.specific_energy());
        if work > 0.0 && energy > 0.0 {
            let share = max(1.0 - work / energy, 0.0).sqrt();
            (motion.velocity, motion.spin) = (motion.velocity * share, motion.spin * share);
        }
        (motion.center, motion.rotation, proxy.turn) = (center, sweep.rotation_at(time), sweep.turn * time);
        proxy.has_moved |= proxy.refit(motion, self.dt, self.tolerances);
        proxy.may_wind = true;
    }
}

/// The box around a body's path, whichever way it turns.
pub(super) fn path_bounds(sweep: &Sweep, motion: &MotionState) -> Aabb {
    Aabb::new(sweep.center, sweep.center + sweep.travel).grown(motion.outer_radius)
}
