//! Angles that count whole turns, and the hinges that are held by them.

use std::f32::consts::{PI, TAU};

use kerf2d::{Body, BodyId, Entity, Joint, JointId, Motor, Pose, Shape, Spring, Vec2, World, vec2};

use crate::support::*;

const HINGE: fn() -> Joint = || Joint::revolute(Vec2::ZERO);

/// An arm that is joined to the ground at its centre.
fn arm(spin: f32, joint: Joint) -> (World, BodyId, JointId) {
    let mut world = space();
    let arm = world.add_body(Body::dynamic().angle(2.0).spin(spin).with(Shape::rect(2.0, 0.2))).unwrap();
    let joint = world.add_joint(Entity::Ground, arm, joint).unwrap();
    (world, arm, joint)
}

fn angle(world: &World, joint: JointId) -> f32 {
    world.joint(joint).unwrap().unwrapped_angle()
}

/// An arm that has stopped after three turns and half a radian.
fn wound_arm() -> (World, BodyId, JointId) {
    let (mut world, arm, hinge) = arm(3.0 * TAU + 0.5, HINGE());
    run(&mut world, 60);
    world.body_mut(arm).unwrap().set_spin(0.0).unwrap();
    (world, arm, hinge)
}

#[test]
fn turns_are_counted_at_any_spin_and_the_coordinate_stays_wrapped() {
    // The last two pass half a turn, and several turns, in each step.
    for spin in [0.7, -9.0, 55.0, -200.0, 2000.0] {
        let (mut world, _, hinge) = arm(spin, HINGE());
        run(&mut world, 600);
        let (unwrapped, wrapped) = (angle(&world, hinge), world.joint(hinge).unwrap().coordinate());
        // The turn of each step is approximated, but a miscount would be a whole turn.
        assert_near(unwrapped, 10.0 * spin, 0.5);
        assert!(
            wrapped.abs() <= PI && (0.5 * (unwrapped - wrapped)).sin().abs() < 2e-3,
            "{unwrapped} {wrapped}"
        );
    }
}

#[test]
fn a_turn_that_continuous_collision_takes_back_is_not_counted() {
    let mut world = floored();
    let rod = Body::dynamic().at(vec2(0.0, 0.6)).angle(3.0).spin(900.0).with(Shape::rect(4.0, 0.05));
    let rod = world.add_body(rod).unwrap();
    let rail = world.add_joint(Entity::Ground, rod, Joint::revolute(vec2(0.0, 0.6))).unwrap();
    // The floor leaves it no room to go round.
    assert!(trace(&mut world, 30, |world| angle(world, rail)).iter().all(|angle| angle.abs() < 1.0));
}

#[test]
fn a_motor_stops_at_limits_that_lie_any_number_of_turns_apart() {
    for [lower, upper] in [[-PI, PI], [-3.0, 3.1], [0.0, TAU], [-4.71, 4.71], [-50.0, 20.0], [0.0, 1e6]] {
        let (mut world, _, hinge) = arm(0.0, HINGE().limits(lower, upper));
        for (speed, stop) in [(10.0, upper), (-10.0, lower)].into_iter().filter(|run| run.1 < 100.0) {
            world.joint_mut(hinge).unwrap().set_motor(Some(Motor::new(speed, 5.0))).unwrap();
            run(&mut world, 500);
            assert_near(angle(&world, hinge), stop, 0.005);
        }
    }
}

#[test]
fn limits_of_half_a_turn_are_not_jumped_at_speed() {
    for spin in [-400.0, -40.0, 40.0, 400.0] {
        let (mut world, _, hinge) = arm(spin, HINGE().limits(-PI, PI));
        assert!(
            trace(&mut world, 30, |world| angle(world, hinge)).iter().all(|angle| angle.abs() < PI + 0.01)
        );
    }
}

#[test]
fn a_spring_winds_up_to_a_rest_of_several_turns() {
    let (mut world, _, hinge) = arm(0.0, HINGE().spring(Spring::new(1.0, 1.0)).rest(-15.0));
    run(&mut world, 240);
    assert_near(angle(&world, hinge), -15.0, 0.02);
}

#[test]
fn a_spring_goes_the_short_way_to_a_rest_within_half_a_turn() {
    let (mut world, _, hinge) = wound_arm();
    world.joint_mut(hinge).unwrap().set_spring(Some(Spring::new(1.0, 1.0))).unwrap();
    run(&mut world, 240);
    assert_near(angle(&world, hinge), 3.0 * TAU, 0.02);
}

#[test]
fn a_spring_goes_the_way_that_its_limits_leave_open() {
    let (mut world, _, hinge) = arm(0.0, HINGE().limits(-3.0, 3.0).spring(Spring::new(1.0, 1.0)));
    for rest in [2.8, -2.8] {
        world.joint_mut(hinge).unwrap().set_rest(rest).unwrap();
        run(&mut world, 240);
        assert_near(angle(&world, hinge), rest, 0.02);
    }
}

#[test]
fn ordinary_limits_do_not_unwind_a_hinge_that_has_spun_freely() {
    for (limits, end) in [([-1.0, 1.0], 0.5), ([-PI, PI], 0.5), ([0.0, 30.0], 3.0 * TAU + 0.5)] {
        let (mut world, arm, hinge) = wound_arm();
        world.joint_mut(hinge).unwrap().set_limits(Some(limits)).unwrap();
        let spins = trace(&mut world, 20, |world| world.body(arm).unwrap().spin());
        assert!(spins.iter().all(|&spin| spin == 0.0));
        assert_near(angle(&world, hinge), end, 1e-3);
    }
}

#[test]
fn a_teleport_goes_the_short_way_and_keeps_the_turns() {
    let (mut world, arm, hinge) = wound_arm();
    // From 2.5 rad, across half a turn.
    world.body_mut(arm).unwrap().set_pose(Pose::new(Vec2::ZERO, -3.0)).unwrap();
    assert_near(angle(&world, hinge), 4.0 * TAU - 5.0, 1e-3);
}

#[test]
fn bodies_that_are_teleported_opposite_ways_round_leave_an_ordinary_hinge_unwound() {
    let mut world = space();
    let bodies = [2.0, 4.0]
        .map(|angle| world.add_body(Body::dynamic().angle(angle).with(Shape::circle(1.0))).unwrap());
    let hinge = world.add_joint(bodies[0], bodies[1], HINGE().limits(-3.0, 3.0)).unwrap();
    bodies.into_iter().for_each(|body| world.body_mut(body).unwrap().set_pose(Pose::IDENTITY).unwrap());
    run(&mut world, 10);
    assert_near(angle(&world, hinge), -2.0, 1e-4);
}

#[test]
fn a_piece_keeps_the_turns_of_its_parent_and_a_new_body_has_none() {
    let (mut world, arm, hinge) = wound_arm();
    let (before, pose) = (angle(&world, hinge), world.body(arm).unwrap().pose());
    assert_eq!(
        world.slice(&[vec2(0.5, 1.0), vec2(0.5, -1.0)].map(|end| pose.to_world(end))).unwrap().len(),
        1
    );
    assert_eq!(angle(&world, hinge), before);
    let new = drop_in(&mut world, vec2(9.0, 0.0), Shape::circle(1.0));
    let hinge = world.add_joint(Entity::Ground, new, HINGE()).unwrap();
    assert_eq!(angle(&world, hinge), 0.0);
}

#[test]
fn the_hash_and_a_clone_have_the_turns_that_no_pose_shows() {
    let (mut world, arm, hinge) = arm(0.0, HINGE().limits(-20.0, 20.0));
    let mut before = world.clone();
    for angle in [4.0, 6.0, 2.0] {
        world.body_mut(arm).unwrap().set_pose(Pose::new(Vec2::ZERO, angle)).unwrap();
    }
    assert_eq!(world.body(arm).unwrap().pose(), before.body(arm).unwrap().pose());
    assert_ne!(world.state_hash(), before.state_hash());
    before.clone_from(&world);
    assert_near(angle(&before, hinge), TAU, 1e-5);
}

#[test]
fn angles_past_the_limit_are_refused() {
    assert_refused(HINGE().limits(0.0, 2e6), "upper limit is 2000000.0");
    assert_refused(HINGE().rest(-2e6), "joint rest");
    assert_refused(Joint::weld(Vec2::ZERO).rest(4.0), "joint rest");
}
