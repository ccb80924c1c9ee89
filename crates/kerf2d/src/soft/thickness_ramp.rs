//! Ramps up the collision thickness between the pieces of a cut.
//!
//! They begin face to face, with no room for a skin. One that grew against its neighbour would do work on it,
//! so past a thin film it grows only into a gap. Pieces are translated apart to open one, where that lifts
//! nothing and presses on nothing.

use glam::Vec2;

use super::inversion::is_free;
use crate::math::{max, min};
use crate::state::{Bodies, Pairs, SkinContact, SoftBodies, SoftBodyData, ThicknessRamp};
use crate::tolerances::Tolerances;

/// How long a new skin takes to grow where it has room, in seconds.
const RAMP_TIME: f32 = 1.0;
/// The film is this share of the skin, and the slop at most. Contacts give, and bare boundaries would cross.
const FILM: f32 = 0.1;
/// The sine of the steepest slope along which pieces are parted. On a flatter face one rests on the other,
/// and would be made to slide down it.
const STEEPEST: f32 = 0.3;
/// A piece that moves or grows by less than this share of the full rate is stuck, and may sleep.
const STUCK: f32 = 0.05;
const PROJECTION_PASSES: u32 = 3;

/// What a piece does in one step.
struct Progress {
    slot: usize,
    shift: Vec2,
    ramp: Option<ThicknessRamp>,
    is_stuck: bool,
}

/// Another body that is near a piece, and their contacts.
struct NearbyBody<'a> {
    contacts: &'a [SkinContact],
    /// Turns the normal of the pair into one that points at the piece.
    sign: f32,
    /// The other, if it is a piece of the same body.
    sibling: Option<&'a SoftBodyData>,
}

/// It runs after position integration, and before the proxy bodies are fitted.
pub(crate) fn grow_skins(
    bodies: &mut Bodies,
    pairs: &Pairs,
    soft_bodies: &mut SoftBodies,
    tolerances: &Tolerances,
    gravity: Vec2,
    dt: f32,
) {
    // All are planned first, since the gaps were measured between the skins as they are now.
    let plan = |slot| plan_growth(bodies, pairs, soft_bodies, tolerances, gravity, dt, slot);
    let all: Vec<_> = (0..soft_bodies.data.len()).filter_map(plan).collect();
    for Progress { slot, shift, ramp, is_stuck } in all {
        let soft = &mut soft_bodies.data[slot];
        soft.ramp = ramp;
        if !is_stuck {
            bodies.motions[soft.proxy_body as usize].rest_time = 0.0;
            soft.nodes.iter().for_each(|&node| bodies.motions[node as usize].center += shift);
        }
    }
}

fn plan_growth(
    bodies: &Bodies,
    pairs: &Pairs,
    soft_bodies: &SoftBodies,
    tolerances: &Tolerances,
    gravity: Vec2,
    dt: f32,
    slot: usize,
) -> Option<Progress> {
    let soft = &soft_bodies.data[slot];
    let ThicknessRamp { family, grown } = soft.ramp.filter(|_| bodies.stepped.contains(soft.proxy_body))?;
    let full = 2.0 * soft.material.radius;
    // A wider gap than the speculative distance has no contacts to measure it.
    let stride = min(full * dt / RAMP_TIME, 0.5 * tolerances.speculative);
    let (neighbours, inverse_mass) =
        (neighbours_of(bodies, pairs, soft_bodies, soft), inverse_mass_of(bodies, soft));
    let up = -gravity * bodies.external_forces[soft.nodes[0] as usize].gravity_scale;
    let up = up.normalize_or_zero();

    let (mut room, mut shift) = (if grown < 1.0 { stride } else { 0.0 }, Vec2::ZERO);
    for &NearbyBody { contacts, sign, sibling } in neighbours.iter().filter(|near| !near.contacts.is_empty())
    {
        let Some(other) = sibling else { continue };
        let gap = contacts.iter().map(|contact| contact.separation).fold(f32::MAX, min);
        room = min(room, soft.thickness_against(other) + gap - grown * full);
        let way = sign * contacts.iter().map(SkinContact::pair_normal).sum::<Vec2>().normalize_or_zero();
        if way.dot(up).abs() < STEEPEST {
            let share = inverse_mass / max(inverse_mass + inverse_mass_of(bodies, other), f32::MIN_POSITIVE);
            shift += way * (share * (2.0 * stride - gap).clamp(0.0, 2.0 * stride));
        }
    }
    let shift = unobstructed(shift, &neighbours, up);
    let film = min(FILM, tolerances.slop / full);
    let is_stuck = grown >= film && max(room, shift.length()) < STUCK * stride;
    let least = if grown < film { film * dt / RAMP_TIME } else { 0.0 };
    // A piece whose ramp has ended collides with all others at full thickness, so it waits for the siblings
    // near it.
    let mut siblings = neighbours.iter().filter_map(|near| near.sibling?.ramp);
    let is_full = grown >= 1.0 && siblings.all(|other| other.grown >= 1.0);
    let ramp = ThicknessRamp { family, grown: min(grown + max(room / full, least), 1.0) };
    Some(Progress { slot, shift, ramp: (!is_full).then_some(ramp), is_stuck })
}

fn neighbours_of<'a>(
    bodies: &'a Bodies,
    pairs: &'a Pairs,
    soft_bodies: &'a SoftBodies,
    soft: &SoftBodyData,
) -> Vec<NearbyBody<'a>> {
    let neighbour = |pair: u32| {
        let ends = pairs.pairs[pair as usize].bodies;
        let contacts = pairs.skin_contacts.get(pair as usize)?;
        let (other, sign) = if ends[0] == soft.proxy_body { (ends[1], -1.0) } else { (ends[0], 1.0) };
        let other = soft_bodies.of_proxy_body(other, bodies);
        Some(NearbyBody { contacts, sign, sibling: other.filter(|other| other.shares_ramp_with(soft)) })
    };
    pairs.neighbours.sorted_edges(soft.proxy_body).into_iter().filter_map(neighbour).collect()
}

/// The inverse of its mass, or zero if it is held in place.
fn inverse_mass_of(bodies: &Bodies, soft: &SoftBodyData) -> f32 {
    if is_free(bodies, soft) {
        1.0 / soft.nodes.iter().map(|&node| bodies.node_mass(node)).sum::<f32>()
    } else {
        0.0
    }
}

/// What is left of `shift` if it may not go `up`, nor close more than half of any gap, since the other side
/// may move too. It is found by alternating projections, and is zero if they do not settle.
fn unobstructed(mut shift: Vec2, neighbours: &[NearbyBody], up: Vec2) -> Vec2 {
    let gaps = neighbours.iter().flat_map(|near| {
        near.contacts
            .iter()
            .map(|contact| (-near.sign * contact.pair_normal(), 0.5 * max(contact.separation, 0.0)))
    });
    let bounds = gaps.chain([(up, 0.0)]);
    for _ in 0..PROJECTION_PASSES {
        bounds.clone().for_each(|(way, most)| shift -= way * max(shift.dot(way) - most, 0.0));
    }
    let is_settled = bounds.clone().all(|(way, most)| shift.dot(way) - most <= STUCK * shift.length());
    if is_settled { shift } else { Vec2::ZERO }
}
