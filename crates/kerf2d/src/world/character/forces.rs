//! What a character does to dynamic bodies: it pushes those in its way, and loads those under it.

use glam::Vec2;

use super::Touch;
use crate::dynamics::{Bodies, Dynamics, Support};
use crate::math::{max, min};
use crate::world::BodyMut;

/// Brings the place that was touched up to `velocity`, as far as `most` impulse can.
pub(super) fn push(dynamics: &mut Dynamics, wall: Touch, velocity: Vec2, most: f32) {
    let (bodies, normal) = (&dynamics.bodies, wall.hit.normal);
    let closing = (wall.velocity(0.0, bodies) - velocity).dot(normal);
    let impulse = min(closing * effective_mass(wall, normal, bodies), most);
    for (index, share) in wall.carriers(bodies).into_iter().filter(|&(_, share)| impulse * share > 0.0) {
        // A crumb that this would throw past the speed limit is left alone.
        _ = BodyMut { dynamics, index }.apply_impulse_at(normal * (-impulse * share), wall.hit.point);
    }
}

/// Presses on the ground through the coming step.
///
/// The whole weight at once would shoot light ground away, faster than the character could fall after it. So the
/// load is that of a motor whose most force is the weight, solved by one warm-started iteration in each step. It
/// aims for the speed of that fall, and so grows for as long as the ground resists.
pub(super) fn load(
    dynamics: &mut Dynamics,
    ground: Touch,
    down: Vec2,
    weight: f32,
    last: Option<Support>,
    dt: f32,
) -> Support {
    let bodies = &mut dynamics.bodies;
    let sinking = ground.velocity(0.0, bodies).dot(down);
    let (last_load, last_sinking) = last.map_or((0.0, sinking), |last| (last.load, last.sinking));
    let falling = last_sinking + dynamics.settings.gravity_vector().length() * dt;
    let shortfall = max(falling, dynamics.tolerances.impact_speed) - sinking;
    let mass = effective_mass(ground, down, bodies);
    let load = if mass > 0.0 { max(0.0, min(last_load + mass * shortfall / dt, weight)) } else { 0.0 };
    for (body, share) in ground.carriers(bodies) {
        let (motion, drive) = (&bodies.motions[body as usize], &mut bodies.drives[body as usize]);
        if motion.is_dynamic() && load * share > 0.0 {
            drive.force += down * (load * share);
            drive.torque += (ground.hit.point - motion.center).perp_dot(down) * (load * share);
            bodies.forced.insert(body);
        }
    }
    Support { entity: ground.hit.party.entity, load, sinking }
}

/// Ground may sleep under a steady load. It wakes when that grows, goes or moves.
pub(super) fn wake_if_changed(dynamics: &mut Dynamics, supports: [Option<Support>; 2], has_moved: bool) {
    let [last, now] = supports.map(|support| support.map(|support| (support.entity, support.load)));
    if has_moved || last != now {
        for (entity, _) in [last, now].into_iter().flatten().filter(|&(_, load)| load > 0.0) {
            dynamics.bodies.resolve_entity(entity).into_iter().for_each(|body| dynamics.wake(body));
        }
    }
}

/// Along `axis`, and as if nothing held the place. It is zero if that cannot move.
fn effective_mass(touch: Touch, axis: Vec2, bodies: &Bodies) -> f32 {
    let inverse = |(body, share): (u32, f32)| {
        let motion = &bodies.motions[body as usize];
        let lever = (touch.hit.point - motion.center).perp_dot(axis);
        share * share * (motion.inverse_mass + lever * lever * motion.inverse_inertia)
    };
    let inverse: f32 = touch.carriers(bodies).into_iter().map(inverse).sum();
    if inverse > 0.0 { 1.0 / inverse } else { 0.0 }
}
