//! The last defence against tunnelling.
//!
//! Contacts are made ahead for the path that a body is forecast to take. One that is knocked off
//! that path within a step has none for what it then meets. So after the solve, the middle of each of
//! its parts is traced along the path it took, and the body is held back where one would enter something.

use glam::Vec2;

use super::broad_phase::Layer;
use super::{BodyKind, Dynamics};
use crate::collision::{Sweep, cast_point, nearest};
use crate::math::{Aabb, min};
use crate::matter::Part;

/// What a body's latest step calls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Risk {
    None,
    /// It moved far enough to pass through something static.
    Fast,
    /// It strayed from its forecast far enough to pass through anything.
    OffCourse,
    RanAway,
}

/// Ordered by time first, and then by all that could differ, so that no tree's order decides.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Hit {
    time: f32,
    /// How far the thing that was hit carries that spot in the rest of the step.
    carry: [f32; 2],
}

fn path_bounds(dynamics: &Dynamics, body: u32) -> Aabb {
    let (motion, proxy) =
        (&dynamics.bodies.motions[body as usize], &dynamics.broad_phase.proxies[body as usize]);
    proxy.bounds(proxy.start.position, proxy.start.rotation, motion).union(proxy.bounds(
        motion.center,
        motion.rotation,
        motion,
    ))
}

/// A quick test that clears most fast bodies.
fn passes_static_parts(dynamics: &Dynamics, body: u32) -> bool {
    let area = path_bounds(dynamics, body);
    dynamics.broad_phase.tree(Layer::Static).any(area, |other| {
        let pose = dynamics.bodies.motions[other as usize].pose();
        dynamics.bodies.solids[other as usize].any(area.placed(pose.inverse()), |_, _| true)
    })
}

impl Dynamics {
    /// Whether the latest step calls for more than moving the body's box.
    #[inline]
    pub(super) fn is_at_risk(&self, body: u32) -> bool {
        match self.broad_phase.proxies[body as usize].risk {
            Risk::None => false,
            Risk::Fast => self.bodies.traits[body as usize].is_bullet || passes_static_parts(self, body),
            Risk::OffCourse | Risk::RanAway => true,
        }
    }

    pub(super) fn guard(&mut self, body: u32) {
        let is_bullet = self.bodies.traits[body as usize].is_bullet;
        if is_bullet || self.broad_phase.proxies[body as usize].risk == Risk::OffCourse {
            self.hold_back(body, &[Layer::Asleep, Layer::Awake]);
        }
        // Last, so that nothing carries the body into a wall.
        self.hold_back(body, &[Layer::Static]);
    }

    fn hold_back(&mut self, body: u32, layers: &[Layer]) {
        let (sweep, area) = (self.path(body), path_bounds(self, body));
        let mut first: Option<Hit> = None;
        for &layer in layers {
            self.broad_phase.tree(layer).query(area, |other| {
                if self.is_obstacle(body, other) {
                    self.trace([body, other], &[sweep, self.path(other)], area, &mut first);
                }
            });
        }
        let Some(Hit { time, carry }) = first else { return };
        let (motion, proxy) =
            (&mut self.bodies.motions[body as usize], &mut self.broad_phase.proxies[body as usize]);
        motion.center = sweep.center + sweep.travel * time + Vec2::from(carry);
        (motion.rotation, proxy.turn) = (sweep.rotation_at(time), sweep.turn * time);
        proxy.has_moved |= proxy.refit(motion, self.dt, &self.tolerances);
    }

    fn path(&self, body: u32) -> Sweep {
        let motion = &self.bodies.motions[body as usize];
        match self.bodies.stepped.contains(body) {
            true => self.broad_phase.proxies[body as usize].last_sweep(motion),
            false => motion.forecast(Vec2::ZERO, 0.0),
        }
    }

    fn is_obstacle(&self, body: u32, other: u32) -> bool {
        /// A body is not held back by one that it outweighs more than this.
        const MOST_MASS_RATIO: f32 = 4.0;
        let (mine, theirs) = (&self.bodies.motions[body as usize], &self.bodies.motions[other as usize]);
        let is_massive =
            theirs.kind != BodyKind::Dynamic || theirs.inverse_mass <= MOST_MASS_RATIO * mine.inverse_mass;
        body != other
            && (is_massive || self.bodies.traits[body as usize].is_bullet)
            && !self.forbids_contact(body, other)
    }

    /// Lowers `first` to the earliest time at which a part of one body runs into the other.
    fn trace(&self, bodies: [u32; 2], [sweep, obstacle]: &[Sweep; 2], area: Aabb, first: &mut Option<Hit>) {
        let [solid, other] = bodies.map(|body| &*self.bodies.solids[body as usize]);
        let frames = [obstacle.pose_at(0.0), obstacle.pose_at(1.0)];
        if !other.bounds().overlaps(area.placed(frames[0].inverse()).union(area.placed(frames[1].inverse())))
        {
            return;
        }
        let (start, end) = (frames[0].relative(sweep.pose_at(0.0)), frames[1].relative(sweep.pose_at(1.0)));
        for (_, part) in solid.parts() {
            let (middle, fixture) = (part.convex.middle(), solid.fixture_of(part));
            let (from, to) = (start.to_world(middle), end.to_world(middle));
            let thickness = part.convex.inner_radius();
            // A sliver of a compound may rest below a surface, and must not catch on it.
            let is_sliver = thickness < self.tolerances.slop && solid.part_count() > 1;
            if fixture.is_sensor || is_sliver || from.distance(to) < 0.5 * thickness {
                continue;
            }
            other.query(Aabb::new(from, to).grown(0.5 * thickness), |_, wall| {
                let material = other.fixture_of(wall);
                if material.is_sensor || !material.filter.meets(fixture.filter) || fixture.one_way.is_some() {
                    return;
                }
                if let Some(time) = entry(wall, material.one_way, from, to - from, 0.5 * thickness) {
                    let spot = from.lerp(to, time);
                    let carry = frames[1].to_world(spot) - sweep.pose_at(time).to_world(middle);
                    let hit = Hit { time, carry: if obstacle.is_still() { [0.0; 2] } else { carry.into() } };
                    if first.is_none_or(|first| hit < first) {
                        *first = Some(hit);
                    }
                }
            });
        }
    }
}

/// When a point comes within `clearance` of a side of `wall` that blocks.
fn entry(wall: &Part, one_way: Option<Vec2>, from: Vec2, travel: Vec2, clearance: f32) -> Option<f32> {
    let distance = nearest(&wall.convex, from).distance;
    if distance <= 0.0 {
        return None;
    }
    let (time, found) = cast_point(&wall.convex, from, travel, min(clearance, 0.5 * distance))?;
    let is_chain_back = wall.is_chain && found.normal.dot(wall.convex.corners[1].normal) <= 0.0;
    (!is_chain_back && one_way.is_none_or(|up| found.normal.dot(up) > 0.5)).then_some(time)
}
