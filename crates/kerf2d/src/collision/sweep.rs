//! When two moving shapes first touch, by conservative advancement (Mirtich, 1996).
//!
//! Each iteration advances time by the gap divided by an upper bound on the closing speed.

use glam::Vec2;

use super::dispatch::collide;
use super::manifold::Manifold;
use crate::geometry::Convex;
use crate::math::{Pose, Rotation, max, min};

/// A body's steady motion over one step. Time runs from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    /// The centre of mass at time 0.
    pub center: Vec2,
    pub rotation: Rotation,
    pub local_center: Vec2,
    pub travel: Vec2,
    pub turn: f32,
}

impl Sweep {
    pub(crate) fn is_still(&self) -> bool {
        self.travel == Vec2::ZERO && self.turn == 0.0
    }

    /// The same path in a frame that stands still at `pose`.
    #[inline]
    pub(crate) fn seen_from(&self, pose: Pose) -> Self {
        let back = pose.rotation.inverse();
        Self {
            center: pose.to_model(self.center),
            rotation: back * self.rotation,
            travel: back * self.travel,
            ..*self
        }
    }

    #[inline]
    pub(crate) fn rotation_at(&self, time: f32) -> Rotation {
        self.rotation.turned(self.turn * time)
    }

    #[inline]
    pub(crate) fn pose_at(&self, time: f32) -> Pose {
        let rotation = self.rotation_at(time);
        Pose { position: self.center + self.travel * time - rotation * self.local_center, rotation }
    }
}

/// The time at which the shapes come within `slop`, and their manifold then, with points within
/// `margin`. `start` is their manifold at time 0.
pub(crate) fn first_touch(
    shapes: [&Convex; 2],
    sweeps: &[Sweep; 2],
    start: Manifold,
    margin: f32,
    slop: f32,
) -> Option<(f32, Manifold)> {
    /// Only a shape that spins close by needs more, and a manifold from that near is good enough.
    const MOST_STEPS: usize = 20;
    let [a, b] = sweeps;
    let reaches = [shapes[0].core_reach(a.local_center), shapes[1].core_reach(b.local_center)];
    let (mut time, mut manifold, mut rotations) = (0.0, start, [a.rotation, b.rotation]);
    for _ in 0..MOST_STEPS {
        let closing = closing_bound(sweeps, reaches, manifold.world_normal(rotations), time);
        // Corners that only graze give no points, so always step far enough to pass them.
        let gap = max(manifold.gap, slop);
        if gap >= closing * (1.0 - time) {
            return None;
        }
        time += gap / closing;
        let poses = [a.pose_at(time), b.pose_at(time)];
        rotations = [poses[0].rotation, poses[1].rotation];
        manifold = collide(shapes[0], shapes[1], poses[0].relative(poses[1]), margin, slop);
        if manifold.separation() <= slop {
            break;
        }
    }
    (manifold.len > 0).then_some((time, manifold))
}

/// Whether the shapes overlap by more than `depth` at any time.
pub(crate) fn overlap_on_paths(shapes: [&Convex; 2], sweeps: &[Sweep; 2], depth: f32) -> bool {
    /// Shapes that spin close by each other would take ever shorter steps, and after so many they are
    /// sampled.
    const EXACT_STEPS: usize = 64;
    const SAMPLING: f32 = 1.0 / 256.0;
    let reaches = [0, 1].map(|side| shapes[side].core_reach(sweeps[side].local_center));
    let (mut time, mut steps) = (0.0, 0);
    while time < 1.0 {
        let [a, b] = sweeps.map(|sweep| sweep.pose_at(time));
        let manifold = collide(shapes[0], shapes[1], a.relative(b), f32::MAX, depth);
        if manifold.gap < -depth {
            return true;
        }
        let closing = closing_bound(sweeps, reaches, manifold.world_normal([a.rotation, b.rotation]), time);
        if closing <= 0.0 {
            break;
        }
        time += max((manifold.gap + 2.0 * depth) / closing, if steps < EXACT_STEPS { 0.0 } else { SAMPLING });
        steps += 1;
    }
    false
}

/// No gap along `normal`, which points from A to B, closes faster than this from `time` on.
#[inline]
pub(crate) fn closing_bound([a, b]: &[Sweep; 2], reaches: [f32; 2], normal: Vec2, time: f32) -> f32 {
    let travel = b.travel - a.travel;
    let fixed_axis = a.turn.abs() * reaches[0] + b.turn.abs() * reaches[1];
    // An axis that turns with A bounds far better when A is large, or carries B with it.
    let offset = b.center - a.center + travel * time;
    let curve = a.turn.abs() * (travel.length() + 0.5 * a.turn.abs() * offset.length());
    let turning_axis = a.turn * offset.perp_dot(normal) + (b.turn - a.turn).abs() * reaches[1] + curve;
    min(fixed_axis, turning_axis) - travel.dot(normal)
}
