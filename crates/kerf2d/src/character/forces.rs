//! What a character does to dynamic bodies: it pushes those in its way, and loads those under it.

use glam::{Vec2, vec2};

use super::contact::CharacterContact;
use super::footing::Footing;
use crate::edit::wake;
use crate::math::{max, min};
use crate::state::{Bodies, Support, WorldState};

/// The time in which the legs bring the character's mass to the speed of heavy ground, in seconds.
const LEG_TIME: f32 = 0.1;

/// The impulse on each body that brings the contact point up to `velocity`. Their sum is at most
/// `max_impulse`.
pub(crate) fn push_impulses(
    bodies: &Bodies,
    wall: CharacterContact,
    velocity: Vec2,
    max_impulse: f32,
) -> impl Iterator<Item = (u32, Vec2)> + use<> {
    let normal = wall.hit.normal;
    let closing = (wall.velocity(0.0, bodies) - velocity).dot(normal);
    let impulse = min(closing * invert(inverse_mass(wall, normal, bodies)), max_impulse);
    let pushed = wall.carriers(bodies).into_iter().filter(move |&(_, share)| impulse * share > 0.0);
    pushed.map(move |(body, share)| (body, normal * (-impulse * share)))
}

/// Presses on the ground through the coming step.
///
/// The whole weight at once would shoot light ground away, faster than the character could fall after it. So
/// the load is that of a motor whose maximum force is the weight, solved by one warm-started iteration in
/// each step. It aims for the speed of that fall, and so grows for as long as the ground resists.
///
/// A bare force would leave springy ground ringing. So the legs are a damper between the foot and the mass
/// that has this weight, no stiffer than the ground can take in one step.
pub(crate) fn load_ground(
    state: &mut WorldState,
    Footing { foot, base }: Footing,
    weight: f32,
    last: Option<Support>,
    dt: f32,
) -> Support {
    let (bodies, gravity) = (&mut state.bodies, state.settings.gravity_vector());
    let (down, gravity) = (gravity.normalize_or_zero(), gravity.length());
    let measure = |place: CharacterContact| {
        vec2(place.velocity(0.0, bodies).dot(down), inverse_mass(place, down, bodies))
    };
    let mean = base.iter().copied().map(measure).sum::<Vec2>() / base.len() as f32;
    let [(foot_sinking, foot_mass), (sinking, mass)] =
        [measure(foot), mean].map(|both| (both.x, invert(both.y)));
    let entity = foot.hit.party.entity;
    let last = last.unwrap_or(Support { entity, load: 0.0, sinking, own_sinking: foot_sinking });

    let shortfall = max(last.sinking + gravity * dt, state.tolerances.impact_speed) - sinking;
    let load = if mass > 0.0 { max(0.0, min(last.load + mass * shortfall / dt, weight)) } else { 0.0 };
    base.iter().for_each(|&place| press(bodies, place, down * (load / base.len() as f32)));

    let (own_mass, quickest) = (min(weight / gravity, f32::MAX), dt / max(LEG_TIME, dt));
    // The share of the difference in speed that the character's mass makes up in this step.
    let share = if 0.5 * foot_mass < own_mass * quickest { 0.5 * foot_mass / own_mass } else { quickest };
    let change = share * (foot_sinking - last.own_sinking);
    press(bodies, foot, down * -max(-load, min(own_mass * change / dt, load)));
    Support { entity, load, sinking, own_sinking: last.own_sinking + change }
}

fn press(bodies: &mut Bodies, place: CharacterContact, force: Vec2) {
    for (body, share) in place.carriers(bodies) {
        let (motion, forces) = (&bodies.motions[body as usize], &mut bodies.external_forces[body as usize]);
        if motion.is_dynamic() && force * share != Vec2::ZERO {
            forces.force += force * share;
            forces.torque += (place.hit.point - motion.center).perp_dot(force * share);
            bodies.forced.insert(body);
        }
    }
}

/// Ground may sleep under a steady load. It wakes when that grows, goes or moves.
pub(crate) fn wake_ground(state: &mut WorldState, supports: [Option<Support>; 2], has_moved: bool) {
    let [last, now] = supports.map(|support| support.map(|support| (support.entity, support.load)));
    if has_moved || last != now {
        for (entity, _) in [last, now].into_iter().flatten().filter(|&(_, load)| load > 0.0) {
            state.bodies.resolve_entity(entity).into_iter().for_each(|body| wake(state, body));
        }
    }
}

/// The inverse effective mass of the contact point along `axis`, ignoring constraints. It is zero if that
/// cannot move.
fn inverse_mass(contact: CharacterContact, axis: Vec2, bodies: &Bodies) -> f32 {
    let inverse = |(body, share): (u32, f32)| {
        let motion = &bodies.motions[body as usize];
        let angular_jacobian = (contact.hit.point - motion.center).perp_dot(axis);
        share * share * (motion.inverse_mass + angular_jacobian * angular_jacobian * motion.inverse_inertia)
    };
    contact.carriers(bodies).into_iter().map(inverse).sum()
}

fn invert(inverse: f32) -> f32 {
    if inverse > 0.0 { 1.0 / inverse } else { 0.0 }
}
