//! Files that release 0.1.0 wrote, each with the [`inventory`] that it printed of the same world.
//!
//! Both are of one scene: a jelly that is pulled apart, a wheel and a plank that are sliced, a shattered pane, a
//! crater, a rope that hangs from a pin, a wheel with no skin, a wheel on a motor, a hinge that is pressed against
//! its limit, a sensor, and a weld that breaks. `torn` is of the step in which the jelly fell apart, just after
//! one more slice. `resting` is of 20 seconds later.

use kerf2d::{Entity, Event, JointRef, SoftBodyRef, World};

use super::inventory::inventory;
use crate::support::*;

const TORN: &[u8] = include_bytes!("version-1-torn.world");
const RESTING: &[u8] = include_bytes!("version-1-resting.world");

fn joint(world: &World, user_data: u64) -> JointRef<'_> {
    world.joints().find(|joint| joint.user_data() == user_data).unwrap()
}

#[test]
fn they_open_whole_and_stay_so_when_they_are_saved_again() {
    for (file, text) in
        [(TORN, include_str!("version-1-torn.txt")), (RESTING, include_str!("version-1-resting.txt"))]
    {
        let world = World::load(file).unwrap();
        assert_eq!((file[8], world.validate()), (1, Ok(())));
        for world in [World::load(&world.save()).unwrap(), world] {
            assert_eq!(Vec::from_iter(inventory(&world).lines()), Vec::from_iter(text.lines()));
        }
    }
}

#[test]
fn the_torn_world_tells_of_its_tear_and_its_last_cut_and_runs_on() {
    let mut world = World::load(TORN).unwrap();
    let has = |world: &World, is_it: fn(&Event) -> bool| world.events().iter().any(is_it);
    assert!(has(&world, |event| matches!(event, Event::Tore { .. })));
    assert!(has(&world, |event| matches!(event, Event::CameLoose { .. })));
    assert!(has(&world, |event| matches!(event, Event::JointBroke { .. })));
    run(&mut world, 1);
    let is_gone = |entity| matches!(entity, Entity::SoftBody(id) if world.soft_body(id).is_err());
    let ends_the_sliced = |event: &Event| matches!(event, Event::ContactEnded(both) if both.iter().any(|party| party.user_data == 2 && is_gone(party.entity)));
    assert!(world.events().iter().any(ends_the_sliced));

    let angle = joint(&world, 101).unwrapped_angle();
    run(&mut world, 60);
    assert_near(joint(&world, 101).unwrapped_angle() - angle, 2.0, 0.05);
    assert!(world.soft_bodies().all(|soft| soft.center().y > 0.0 && soft.area() >= 0.0));
}

#[test]
fn the_resting_world_keeps_its_shape_when_it_is_woken() {
    let mut world = World::load(RESTING).unwrap();
    let sleepers = world.soft_bodies().filter(|soft| soft.is_asleep());
    let nodes =
        Vec::from_iter(sleepers.flat_map(SoftBodyRef::nodes).map(|node| (node.id(), node.position())));
    assert!(nodes.len() > 30);
    world.set_gravity(1.001 * world.gravity()).unwrap();
    run(&mut world, 60);
    nodes
        .into_iter()
        .for_each(|(node, place)| assert_close(world.node(node).unwrap().position(), place, 0.03));
}

/// Version 1 counted no turns, and the limits lie across half a turn from the wrapped angle.
#[test]
fn a_hinge_that_is_pressed_past_half_a_turn_stays_there() {
    let mut world = World::load(RESTING).unwrap();
    assert!(joint(&world, 102).coordinate() < -3.0);
    world.set_gravity(1.001 * world.gravity()).unwrap();
    let angles = trace(&mut world, 20, |world| joint(world, 102).unwrapped_angle());
    angles.into_iter().for_each(|angle| assert_near(angle, std::f32::consts::PI, 0.02));
}
