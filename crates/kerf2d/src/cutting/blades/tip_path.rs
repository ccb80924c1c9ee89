//! The motion of one tip over a step, and of the bodies around it. Time runs from 0 to 1.

use glam::Vec2;

use crate::collision::Sweep;
use crate::math::{Aabb, Pose};
use crate::state::WorldState;

/// The most points at which one leg is compared with a body that turns or deforms.
const MAX_SAMPLES: f32 = 64.0;

/// What the bodies do while the tip moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BodyMotion {
    /// They make the motion of the latest step.
    Stepped,
    Frozen,
}

pub(super) struct TipPath<'a> {
    pub world: &'a WorldState,
    /// Two or more points in the world, at even times.
    path: &'a [Vec2],
    bodies: BodyMotion,
    /// Holds all that the tip can touch.
    pub bounds: Aabb,
}

/// A straight stretch of the tip's path.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub ends: [Vec2; 2],
    pub times: [f32; 2],
}

impl<'a> TipPath<'a> {
    pub(super) fn new(world: &'a WorldState, path: &'a [Vec2], bodies: BodyMotion) -> Self {
        Self { world, path, bodies, bounds: world.tolerances.widened(Aabb::around(path.iter().copied())) }
    }

    pub(super) fn legs(&self) -> impl Iterator<Item = Leg> {
        let count = (self.path.len() - 1) as f32;
        let leg = move |(index, ends): (usize, &[Vec2])| Leg {
            ends: [ends[0], ends[1]],
            times: [index, index + 1].map(|index| index as f32 / count),
        };
        self.path.windows(2).enumerate().map(leg)
    }

    /// The time and the tip's place at the start, and then about `count` times along each leg.
    pub(super) fn samples(&self, count: impl Fn(Leg) -> f32) -> impl Iterator<Item = (f32, Vec2)> {
        let along = move |leg: Leg| {
            let count = libm::ceilf(count(leg)).clamp(1.0, MAX_SAMPLES);
            let inner = (1..count as u32).map(move |index| index as f32 / count);
            let at =
                move |share| (leg.times[0] + leg.duration() * share, leg.ends[0].lerp(leg.ends[1], share));
            inner.map(at).chain([(leg.times[1], leg.ends[1])])
        };
        [(0.0, self.path[0])].into_iter().chain(self.legs().flat_map(along))
    }

    pub(super) fn has_moved(&self, body: u32) -> bool {
        self.bodies == BodyMotion::Stepped && self.world.bodies.stepped.contains(body)
    }

    pub(super) fn moves_against(&self, body: u32) -> bool {
        self.has_moved(body) || self.path.iter().any(|&point| point != self.path[0])
    }

    pub(super) fn sweep(&self, body: u32) -> Sweep {
        let motion = &self.world.bodies.motions[body as usize];
        match self.has_moved(body) {
            true => self.world.broad_phase.proxies[body as usize].last_sweep(motion),
            false => motion.forecast(Vec2::ZERO, 0.0),
        }
    }

    pub(super) fn pose_at(&self, body: u32, time: f32) -> Pose {
        match self.has_moved(body) && time < 1.0 {
            true => self.sweep(body).pose_at(time),
            false => self.world.bodies.motions[body as usize].pose(),
        }
    }

    /// Fills `near`, ascending, with `known` and the rigid and soft bodies that the tip may have been in.
    pub(super) fn find_bodies(&self, known: impl Iterator<Item = u32>, near: &mut Vec<u32>) {
        let bodies = &self.world.bodies;
        let swept = |body: u32| {
            let sweep = self.sweep(body);
            Aabb::new(sweep.center, sweep.center + sweep.travel)
                .grown(bodies.motions[body as usize].outer_radius)
        };
        near.clear();
        near.extend(known);
        self.world.broad_phase.query(self.bounds, |body| near.extend(bodies.is_rigid(body).then_some(body)));
        // The trees hold the boxes of the coming step, which a fast body has left behind.
        let moved =
            bodies.stepped.iter().filter(|&body| self.bodies == BodyMotion::Stepped && bodies.is_rigid(body));
        near.extend(moved.filter(|&body| swept(body).overlaps(self.bounds)));
        for soft in self.world.soft_bodies.iter() {
            let bounds = soft.nodes.iter().map(|&node| swept(node)).fold(Aabb::EMPTY, Aabb::union);
            near.extend(bounds.overlaps(self.bounds).then_some(soft.proxy_body));
        }
        near.sort_unstable();
        near.dedup();
    }
}

impl Leg {
    pub(super) fn duration(self) -> f32 {
        self.times[1] - self.times[0]
    }

    /// How far the tip goes as seen from something that moves by `travel` in the whole step.
    pub(super) fn length_against(self, travel: Vec2) -> f32 {
        (self.ends[1] - self.ends[0]).distance(travel * self.duration())
    }
}
