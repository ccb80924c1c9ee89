//! Moving the origin, so that a large world keeps its precision where the player is.

use glam::Vec2;

use super::placement::place_proxy;
use super::proxy_bodies::fit_proxy_body;
use crate::error::{Result, check_vector};
use crate::math::Pose;
use crate::state::{Event, GROUND, JointKind, WorldState};

/// Contacts are kept in the frames of their bodies, so they stay as they are, and nothing wakes.
pub(crate) fn shift_origin(world: &mut WorldState, origin: Vec2) -> Result<()> {
    world.tolerances.check_point("origin", origin)?;
    let bodies: Vec<u32> = world.bodies.slots.live().iter().filter(|&body| body != GROUND).collect();
    let pinned = world.joints.neighbours.sorted_edges(GROUND);
    let is_pulley = |&joint: &u32| world.joints.records[joint as usize].joint.kind == JointKind::Pulley;
    let pulleys: Vec<u32> = world.joints.slots.live().iter().filter(is_pulley).collect();
    // A body that fell for ever lies where it ran away, at twice the limit, and must not bar a shift.
    let farthest = 4.0 * world.tolerances.max_coordinate;
    let positions = bodies.iter().map(|&body| world.bodies.motions[body as usize].pose().position);
    let anchors = pinned.iter().map(|&joint| world.joints.anchor_on(joint, GROUND));
    let grounds = pulleys.iter().flat_map(|&joint| world.joints.records[joint as usize].joint.grounds);
    let tips = world.blades.slots.live().iter().map(|blade| world.blades.states[blade as usize].blade.tip);
    for point in positions.chain(anchors).chain(grounds).chain(tips) {
        check_vector("a position from the new origin", point - origin, farthest)?;
    }

    for body in bodies {
        let row = body as usize;
        let last_step = world.broad_phase.proxies[row];
        world.bodies.motions[row].center -= origin;
        place_proxy(world, body);
        let proxy = &mut world.broad_phase.proxies[row];
        proxy.start = Pose { position: last_step.start.position - origin, ..last_step.start };
        proxy.turn = last_step.turn;
    }
    (0..world.soft_bodies.data.len() as u32).for_each(|slot| fit_proxy_body(world, slot));
    world.pairs.skin_contacts.iter_mut().flatten().for_each(|contact| contact.point -= origin);
    for joint in pinned {
        let side = usize::from(world.joints.rows[joint as usize].bodies[1] == GROUND);
        world.joints.records[joint as usize].joint.anchors[side] -= origin;
        world.joints.rebuild_rows(joint);
    }
    for joint in pulleys {
        world.joints.records[joint as usize].joint.grounds.iter_mut().for_each(|ground| *ground -= origin);
    }
    let events = world.events.shown.iter_mut().chain(&mut world.events.gathered);
    let points = events.flat_map(Event::points_mut).chain(world.blades.world_points(&world.bodies));
    points.for_each(|point| *point -= origin);
    Ok(())
}
