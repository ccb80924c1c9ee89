//! Blades that are moved from step to step.

use std::f32::consts::TAU;

use kerf2d::{
    BladeId, Body, Entity, Event, Filter, Fixture, LiveBlade, Pose, Shape, SoftBody, Vec2, World, vec2,
};

use super::*;
use crate::matter_support::*;
use crate::support::*;

pub(super) fn step_to(world: &mut World, blade: BladeId, tip: Vec2) {
    world.blade_mut(blade).unwrap().move_to(tip).unwrap();
    world.step(DT).unwrap();
}

/// Moves the tip in a straight line, and returns the events of all the steps.
pub(super) fn swipe(world: &mut World, blade: BladeId, to: Vec2, steps: u16) -> Vec<Event> {
    let from = world.blade(blade).unwrap().tip();
    let step = |step: u16| {
        step_to(world, blade, from.lerp(to, f32::from(step) / f32::from(steps)));
        world.events().to_vec()
    };
    (1..=steps).flat_map(step).collect()
}

pub(super) fn has_sliced(world: &World) -> bool {
    world.events().iter().any(|event| matches!(event, Event::Sliced { .. }))
}

/// A square from (0, 0) to (2, 2), and a blade that has gone into it from the left as far as (1, 0.5).
fn half_cut_square() -> (World, BladeId) {
    let (mut world, _) = alone(square());
    let blade = world.add_blade(LiveBlade::new(vec2(-1.0, 0.5))).unwrap();
    swipe(&mut world, blade, vec2(1.0, 0.5), 4);
    assert_masses(&world, &[4.0]);
    (world, blade)
}

#[test]
fn a_body_parts_in_the_step_in_which_the_tip_comes_out_and_events_name_its_pieces() {
    let (mut world, blade) = half_cut_square();
    let parent = Entity::from(world.bodies().next().unwrap().id());
    step_to(&mut world, blade, vec2(1.99, 0.5));
    assert!(!has_sliced(&world));
    step_to(&mut world, blade, vec2(2.01, 0.5));
    assert_masses(&world, &[1.0, 3.0]);
    let [Event::Sliced { blade: by, parent: whole, ends, .. }, ref rest @ ..] = *world.events() else {
        panic!("{:?}", world.events())
    };
    assert_eq!((by, whole, world.blade(blade).unwrap().cut_count()), (blade, parent, 1));
    assert_close(ends[0], vec2(0.0, 0.5), 1e-3);
    assert_close(ends[1], vec2(2.0, 0.5), 1e-3);
    let named = rest.iter().filter_map(|event| match *event {
        Event::SplitOff { parent: whole, piece, .. } if whole == parent => Some(piece),
        _ => None,
    });
    assert!(named.eq(world.bodies().map(|body| Entity::from(body.id()))));
}

#[test]
fn a_blade_that_starts_or_is_removed_inside_cuts_nothing() {
    let (mut world, blade) = half_cut_square();
    world.remove_blade(blade).unwrap();
    let blade = world.add_blade(LiveBlade::new(Vec2::ONE)).unwrap();
    swipe(&mut world, blade, vec2(3.0, 1.0), 5);
    assert_masses(&world, &[4.0]);
}

#[test]
fn a_still_blade_cuts_what_flies_across_it_within_one_step() {
    let mut world = space();
    world.add_body(Body::dynamic().at(vec2(-3.0, 0.0)).velocity(vec2(400.0, 0.0)).with(square())).unwrap();
    world.add_blade(LiveBlade::new(vec2(0.0, 0.5))).unwrap();
    run(&mut world, 1);
    assert_masses(&world, &[1.0, 3.0]);
}

#[test]
fn a_jump_of_the_body_is_no_passage() {
    let (mut world, blade) = half_cut_square();
    let id = world.bodies().next().unwrap().id();
    world.body_mut(id).unwrap().set_pose(Pose::new(vec2(-1.5, 0.0), 0.0)).unwrap();
    swipe(&mut world, blade, vec2(3.0, 0.5), 5);
    assert_masses(&world, &[4.0]);
}

#[test]
fn a_passage_goes_on_after_a_rollback_a_load_and_a_shift_of_the_origin() {
    let (mut world, blade) = half_cut_square();
    world.add_soft_body(SoftBody::lattice(Shape::rect(2.0, 2.0), 0.4).at(vec2(6.0, 0.0))).unwrap();
    let second = world.add_blade(LiveBlade::new(vec2(6.3, 2.0))).unwrap();
    swipe(&mut world, second, vec2(6.3, 0.0), 4);
    world.blade_mut(blade).unwrap().move_to(vec2(1.5, 0.5)).unwrap();
    let finish = |world: &mut World, origin: Vec2| {
        let mut events = swipe(world, blade, vec2(3.0, 0.5) - origin, 3);
        events.extend(swipe(world, second, vec2(6.3, -2.0) - origin, 3));
        assert_eq!((world.bodies().count(), world.soft_bodies().count()), (2, 2));
        (world.state_hash(), events)
    };
    let saved = world.clone();
    let first = finish(&mut world, Vec2::ZERO);
    world.clone_from(&saved);
    assert_eq!(finish(&mut world, Vec2::ZERO), first);
    #[cfg(feature = "serde")]
    assert_eq!(finish(&mut World::load(&saved.save()).unwrap(), Vec2::ZERO), first);
    world.clone_from(&saved);
    world.shift_origin(vec2(30.0, 40.0)).unwrap();
    finish(&mut world, vec2(30.0, 40.0));
}

#[test]
fn a_passage_goes_on_in_what_its_body_becomes() {
    let glue = |world: &mut World, id| {
        let host = drop_in(world, vec2(1.0, 2.5), Shape::rect(2.0, 1.0).angle(TAU / 2.0));
        world.glue(host, id).unwrap();
    };
    let (mut world, blade) = half_cut_square();
    let id = world.bodies().next().unwrap().id();
    glue(&mut world, id);
    swipe(&mut world, blade, vec2(3.0, 0.5), 5);
    assert_masses(&world, &[1.0, 5.0]);

    let (mut world, blade) = half_cut_square();
    world.slice(&path([[-1.0, 1.5], [3.0, 1.5]])).unwrap();
    swipe(&mut world, blade, vec2(3.0, 0.5), 5);
    assert_masses(&world, &[1.0, 1.0, 2.0]);
}

#[test]
fn a_blade_spares_what_is_not_cuttable_or_does_not_meet_its_filter() {
    let mut world = space();
    drop_in(&mut world, vec2(0.0, 0.0), Fixture::new(square()).filter(Filter::new(2, !0)));
    world.add_body(Body::dynamic().at(vec2(3.0, 0.0)).cuttable(false).with(square())).unwrap();
    drop_in(&mut world, vec2(6.0, 0.0), square());
    let blade = world.add_blade(LiveBlade::new(vec2(-1.0, 0.5)).filter(Filter::new(1, 1))).unwrap();
    swipe(&mut world, blade, vec2(9.0, 0.5), 9);
    assert_masses(&world, &[1.0, 3.0, 4.0, 4.0]);
}

#[test]
fn pieces_part_at_the_speed_asked_for_with_no_net_momentum() {
    let (mut world, _) = alone(square());
    let blade = world.add_blade(LiveBlade::new(vec2(-1.0, 0.5)).parting_speed(2.0)).unwrap();
    world.blade_mut(blade).unwrap().move_to(vec2(3.0, 0.5)).unwrap();
    world.blade_mut(blade).unwrap().catch_up();
    assert_masses(&world, &[1.0, 3.0]);
    for body in world.bodies() {
        assert_close(body.velocity(), vec2(0.0, if body.mass() < 2.0 { -1.5 } else { 0.5 }), 1e-4);
    }
}

#[test]
fn bad_blades_are_refused() {
    let (mut world, blade) = half_cut_square();
    assert_refusal(&mut world, "tip of the blade", |world| world.add_blade(LiveBlade::new(Vec2::NAN)));
    assert_refusal(&mut world, "tip of the blade", |world| world.blade_mut(blade)?.move_to(Vec2::MAX));
    let backwards = LiveBlade::new(Vec2::ZERO).parting_speed(-1.0);
    assert_refusal(&mut world, "parting speed", |world| world.add_blade(backwards));
    assert_refusal(&mut world, "moves of a blade in one step is 100001", |world| {
        (0..=100_000).try_for_each(|_| world.blade_mut(blade)?.move_to(Vec2::ONE))
    });
    world.remove_blade(blade).unwrap();
    assert_refusal(&mut world, "the blade no longer exists", |world| world.remove_blade(blade));
    (0..1024).for_each(|_| _ = world.add_blade(LiveBlade::new(Vec2::ZERO)).unwrap());
    assert_refusal(&mut world, "blades is 1025", |world| world.add_blade(LiveBlade::new(Vec2::ZERO)));
}
