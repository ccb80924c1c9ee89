//! The time of impact of a moving shape with a fixed one, by conservative advancement of second order.
//!
//! Along a fixed axis, a vertex closes no faster than its present speed and its centripetal acceleration
//! allow. Stepping to where the first of them could arrive never overshoots, and takes few steps even for
//! a shape that spins or slides close by. The shapes may overlap from the start.

use glam::Vec2;

use super::dispatch::collide;
use super::sweep::Sweep;
use crate::geometry::Convex;
use crate::math::{Rotation, max, min};

/// The first time at which `shape`, on a `sweep` in the frame of `wall`, closes to a gap of `target`, which
/// is zero or less. Also gives the normal out of the wall. A shape that is nearer already may only leave.
pub(crate) fn time_of_impact(
    wall: &Convex,
    shape: &Convex,
    sweep: &Sweep,
    target: f32,
    precision: f32,
) -> Option<(f32, Vec2)> {
    /// Enough for several turns. The time that has been reached by then is safe, and is given.
    const MOST_STEPS: usize = 32;
    let mut time = 0.0;
    for steps in 1.. {
        let pose = sweep.pose_at(time);
        let manifold = collide(wall, shape, pose, 0.0, precision);
        let normal = manifold.world_normal([Rotation::IDENTITY, pose.rotation]);
        let arms = shape.vertices().map(|vertex| pose.rotation * (vertex - sweep.local_center));
        let (lowest, room) =
            (arms.clone().map(|arm| arm.dot(normal)).fold(f32::MAX, min), manifold.gap - target);
        let mut safe = f32::MAX;
        for arm in arms {
            let height = max(arm.dot(normal) - lowest + room, 0.0);
            let closing = -sweep.travel.dot(normal) - sweep.turn * arm.perp_dot(normal);
            let curve = sweep.turn * sweep.turn * arm.length();
            let arrival = time_to_cover(height, closing, curve);
            if height <= precision && closing > 0.0 && time + arrival < 1.0 {
                return Some((time, normal));
            }
            safe = min(safe, arrival);
        }
        if time + safe >= 1.0 || safe.is_nan() {
            break;
        } else if steps == MOST_STEPS {
            return Some((time, normal));
        }
        time += safe;
    }
    None
}

/// The positive root of `speed·t + acceleration·t²/2 = distance`, in the forms that do not cancel.
fn time_to_cover(distance: f32, speed: f32, acceleration: f32) -> f32 {
    let root = (speed * speed + 2.0 * acceleration * distance).sqrt();
    match speed > 0.0 {
        true => 2.0 * distance / (speed + root),
        false if acceleration > 0.0 => (root - speed) / acceleration,
        false => f32::MAX,
    }
}
