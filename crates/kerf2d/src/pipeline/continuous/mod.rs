//! Continuous collision by motion clamping: a body's move ends at its first time of impact. See Erin Catto,
//! "Continuous Collision", GDC 2013.
//!
//! Speculative contacts cover the path that a body is forecast to take, and stop nearly everything. This
//! follows the solver, and catches the rest: what is knocked onto another path within a step, spins too fast
//! for a contact to follow, or is pressed harder than a contact can bear.

mod context;
mod moving;
mod statics;

pub(crate) use context::ContinuousCollision;

use glam::Vec2;

use super::integration::MovedBodies;
use crate::collision::Sweep;
use crate::geometry::{PackScratch, Tree};
use crate::math::{Aabb, max};
use crate::state::CcdLevel;
use crate::store::{BitSet, Pool, Threads};
use context::path_bounds;
use moving::MovingHit;
use statics::StaticHit;

/// The working memory of continuous collision.
#[derive(Default)]
pub(crate) struct CcdScratch {
    /// The bodies that may have to be clamped, and those of them that hit something before any is.
    candidates: BitSet,
    hitting: BitSet,
    /// The boxes around the paths that have been changed.
    clamped: Tree,
    obstacles: Pool<Vec<u32>>,
}

impl ContinuousCollision<'_> {
    /// Clamps the moves of the `moved` bodies, and adds to those any that were clamped along with another.
    /// `mechanism_of` lists the bodies that one was solved directly with.
    ///
    /// Returns the bodies that have passed the limits of position or speed.
    pub(crate) fn clamp_motions<'m>(
        &mut self,
        MovedBodies { all: moved, .. }: &mut MovedBodies,
        scratch: &mut CcdScratch,
        mechanism_of: impl Fn(u32) -> &'m [u32],
        threads: Threads,
    ) -> Vec<u32> {
        self.find_candidates(moved, scratch, threads);
        let CcdScratch { candidates, hitting, clamped, obstacles } = scratch;
        let (mut runaways, mut obstacles) = (Vec::new(), obstacles.borrow());
        for body in candidates.iter() {
            if self.broad_phase.proxies[body as usize].ccd_level == CcdLevel::RanAway {
                runaways.push(body);
            } else if !hitting.contains(body) && !clamped.any(self.bounds_of_path(body), |_| true) {
                self.broad_phase.proxies[body as usize].clearance = 0.0;
            } else {
                let mechanism = mechanism_of(body);
                let others = if self.clamp_motion(body, mechanism, &mut obstacles) { mechanism } else { &[] };
                others.iter().for_each(|&other| moved.set(other, true));
                for &body in others.iter().chain([&body]) {
                    clamped.insert(clamped.len() as u32, self.bounds_of_path(body));
                }
            }
        }
        clamped.refill([], &mut PackScratch::default());
        runaways
    }

    /// Tests each move as it stands, in parallel. Few hit anything, and only they and those near them are left
    /// for one thread.
    fn find_candidates(&mut self, moved: &BitSet, scratch: &mut CcdScratch, threads: Threads) {
        let CcdScratch { candidates, hitting, obstacles, .. } = scratch;
        let mut proxies = std::mem::take(&mut self.broad_phase.proxies);
        let [mut nothing, mut more_nothing] = [(); 2].map(|()| vec![(); proxies.len()]);
        threads.each_member(
            moved,
            (&mut proxies, &mut nothing),
            candidates,
            obstacles,
            |body, proxy, (), _| match proxy.ccd_level {
                CcdLevel::None => false,
                CcdLevel::NearStatic | CcdLevel::Swerved => self.first_static_hit(body, proxy).is_some(),
                CcdLevel::OffCourse | CcdLevel::RanAway => true,
            },
        );
        self.broad_phase.proxies = proxies;
        // This pass reads the proxies of other bodies, and so can write to none.
        threads.each_member(
            candidates,
            (&mut nothing, &mut more_nothing),
            hitting,
            obstacles,
            |body, (), (), near| {
                let mut proxy = self.broad_phase.proxies[body as usize];
                proxy.ccd_level != CcdLevel::OffCourse
                    || self.first_moving_hit(body, near).is_some()
                    || self.first_static_hit(body, &mut proxy).is_some()
            },
        );
    }

    fn bounds_of_path(&self, body: u32) -> Aabb {
        path_bounds(&self.path(body), &self.bodies.motions[body as usize])
    }

    /// Clamps one body's move. `mechanism` lists the bodies that it was solved directly with.
    ///
    /// Returns whether those were clamped too. They are if it would otherwise be torn from them, as when a
    /// motor presses a light bar on a wall harder than its contact can bear.
    fn clamp_motion(&mut self, body: u32, mechanism: &[u32], obstacles: &mut Vec<u32>) -> bool {
        /// The turn that it may lose without the rest, in radians: half of what a limit may give before it is
        /// strained.
        const TEARING_TURN: f32 = 0.005;
        if self.broad_phase.proxies[body as usize].ccd_level == CcdLevel::OffCourse
            && let Some(MovingHit { time, carry }) = self.first_moving_hit(body, obstacles)
        {
            self.rewind(body, &self.path(body), time, carry.into());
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
            if self.broad_phase.proxies[other as usize].ccd_level != CcdLevel::RanAway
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
    pub(crate) fn clamp_to_time(&mut self, body: u32, time: f32) {
        self.broad_phase.proxies[body as usize].clearance = 0.0;
        self.rewind(body, &self.path(body), time, Vec2::ZERO);
    }

    /// A body that has come some way keeps its velocity, so that the next step solves a true impact, with
    /// friction, bounce and events. One that was at the wall already has had that, and loses its velocity
    /// into it.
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
            proxy.has_moved |= proxy.refit(motion, self.dt, self.tolerances);
        }
    }
}
