//! Continuous collision with bodies that can move: the middle of each part is cast along its path, in the
//! other body's frame.

use glam::Vec2;

use super::context::{ContinuousCollision, path_bounds};
use crate::collision::{Sweep, cast_point, nearest};
use crate::math::{Aabb, Pose, max, min};
use crate::matter::Part;
use crate::state::{BodyKind, Layer, MotionState};
use crate::store::prefetch_row;

/// Ordered by time first, and then by all that could differ, so that no tree's order decides.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct MovingHit {
    pub time: f32,
    /// How far the thing that was hit carries that spot in the rest of the step.
    pub carry: [f32; 2],
}

impl ContinuousCollision<'_> {
    /// Where the body's latest move has to end, if not where it did. `near` is working memory.
    pub(super) fn first_moving_hit(&self, body: u32, near: &mut Vec<u32>) -> Option<MovingHit> {
        self.bodies.solids[body as usize].prefetch();
        let sweep = self.path(body);
        let (area, mut first) = (path_bounds(&sweep, &self.bodies.motions[body as usize]), None);
        // Bodies in a crowd pass through each other.
        let crowd = Some(&self.broad_phase.crowded).filter(|crowd| crowd.contains(body));
        for layer in [Layer::Asleep, Layer::Awake] {
            self.broad_phase.tree(layer).query(area, |other| {
                prefetch_row(&self.bodies.motions, other);
                prefetch_row(&self.broad_phase.proxies, other);
                near.push(other);
            });
        }
        near.retain(|&other| {
            let motions = [&self.bodies.motions[body as usize], &self.bodies.motions[other as usize]];
            let is_kept = crowd.is_none_or(|crowd| !crowd.contains(other))
                && self.is_obstacle(body, other)
                && may_collide(motions, &[sweep, self.path(other)])
                && !self.pair_filter.forbids_contact(self.bodies, self.joints, body, other);
            if is_kept {
                self.bodies.solids[other as usize].prefetch();
            }
            is_kept
        });
        let poses = [sweep.pose_at(0.0), sweep.pose_at(1.0)];
        for &other in &*near {
            self.cast_parts([body, other], &[sweep, self.path(other)], poses, area, &mut first);
        }
        near.clear();
        first
    }

    fn is_obstacle(&self, body: u32, other: u32) -> bool {
        /// A body is not stopped by one that it outweighs more than this.
        const MOST_MASS_RATIO: f32 = 4.0;
        let (mine, theirs) = (&self.bodies.motions[body as usize], &self.bodies.motions[other as usize]);
        // A body with joints has others behind it, and would be torn from them.
        let is_light = theirs.inverse_mass <= MOST_MASS_RATIO * mine.inverse_mass
            && self.joints.neighbours.of(body).is_empty();
        let is_massive = theirs.kind != BodyKind::Dynamic || is_light;
        body != other && (is_massive || self.bodies.configs[body as usize].is_bullet)
    }

    /// Lowers `first` to the earliest time at which a part of one body runs into the other. `poses` are the
    /// first body's at the start and the end.
    fn cast_parts(
        &self,
        bodies: [u32; 2],
        [sweep, obstacle]: &[Sweep; 2],
        poses: [Pose; 2],
        area: Aabb,
        first: &mut Option<MovingHit>,
    ) {
        let [solid, other] = bodies.map(|body| &*self.bodies.solids[body as usize]);
        let frames = [obstacle.pose_at(0.0), obstacle.pose_at(1.0)];
        let bounds = other.bounds();
        if !bounds.overlaps(area.placed(frames[0].inverse()).union(area.placed(frames[1].inverse()))) {
            return;
        }
        let (start, end) = (frames[0].relative(poses[0]), frames[1].relative(poses[1]));
        for (_, part) in solid.parts() {
            let (middle, fixture) = (part.convex.middle(), solid.fixture_of(part));
            let (from, to) = (start.to_world(middle), end.to_world(middle));
            if !Aabb::new(from, to).grown(0.25 * part.bounds.size().min_element()).overlaps(bounds) {
                continue;
            }
            let thickness = part.convex.inner_radius();
            // A sliver of a compound may rest below a surface, and must not catch on it.
            let is_sliver = thickness < self.tolerances.slop && solid.part_count() > 1;
            if fixture.is_sensor || is_sliver || from.distance(to) < 0.5 * thickness {
                continue;
            }
            other.query(Aabb::new(from, to).grown(0.5 * thickness), |_, wall| {
                let wall_fixture = other.fixture_of(wall);
                if wall_fixture.is_sensor
                    || !wall_fixture.filter.meets(fixture.filter)
                    || fixture.one_way.is_some()
                    || self.contact_edits.lets_pass(self.bodies, bodies, [fixture, wall_fixture])
                {
                    return;
                }
                if let Some(time) =
                    time_of_entry(wall, wall_fixture.one_way, from, to - from, 0.5 * thickness)
                {
                    let spot = from.lerp(to, time);
                    let carry = frames[1].to_world(spot) - sweep.pose_at(time).to_world(middle);
                    let hit =
                        MovingHit { time, carry: if obstacle.is_still() { [0.0; 2] } else { carry.into() } };
                    if first.is_none_or(|first| hit < first) {
                        *first = Some(hit);
                    }
                }
            });
        }
    }
}

/// Whether the bodies' bounding circles overlap on the way, and the first moves against the other by enough
/// to matter.
fn may_collide([own, other]: [&MotionState; 2], [sweep, obstacle]: &[Sweep; 2]) -> bool {
    let (offset, travel) = (sweep.center - obstacle.center, sweep.travel - obstacle.travel);
    let time = min(max(-offset.dot(travel), 0.0) / max(travel.length_squared(), f32::MIN_POSITIVE), 1.0);
    let distance = (offset + travel * time).length();
    let swing = sweep.turn.abs() * own.reach + obstacle.turn.abs() * (offset.length() + own.reach);
    distance <= own.outer_radius + other.outer_radius && travel.length() + swing >= 0.5 * own.inner_radius
}

/// When a point comes within `clearance` of a side of `wall` that blocks.
fn time_of_entry(
    wall: &Part,
    one_way: Option<Vec2>,
    from: Vec2,
    travel: Vec2,
    clearance: f32,
) -> Option<f32> {
    let distance = nearest(&wall.convex, from).distance;
    if distance <= 0.0 {
        return None;
    }
    let (time, found) = cast_point(&wall.convex, from, travel, min(clearance, 0.5 * distance))?;
    wall.blocks(one_way, found.normal, || true).then_some(time)
}
