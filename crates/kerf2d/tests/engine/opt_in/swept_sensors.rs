//! Sensors that see what crosses them within one step.

use kerf2d::{Body, Event, Fixture, Pose, Shape, SoftBody, Vec2, World, vec2};

use super::*;

fn beam(is_swept: bool) -> Fixture {
    Fixture::new(Shape::rect(0.02, 2.0)).sensor(true).swept(is_swept)
}

/// Whether each is an entry.
fn visits(world: &mut World, steps: usize) -> Vec<bool> {
    let visit = |event| match event {
        Event::SensorEntered(_) => Some(true),
        Event::SensorExited(_) => Some(false),
        _ => None,
    };
    events(world, steps).into_iter().filter_map(visit).collect()
}

const ONCE: [bool; 2] = [true, false];

#[test]
fn a_crossing_is_seen_once_at_any_speed_and_a_near_miss_is_not() {
    for (speed, i) in [3.0, 40.0, 900.0].into_iter().flat_map(|speed| (0..10).map(move |i| (speed, i as f32)))
    {
        for (kind, height) in [Body::dynamic(), Body::kinematic()]
            .into_iter()
            .flat_map(|kind| [(kind.clone(), 1.04), (kind, 1.06)])
        {
            let mut world = space();
            world.add_body(Body::fixed().with(beam(true))).unwrap();
            let shot = kind.at(vec2(-0.3 - 0.07 * i, height)).velocity(Vec2::X * speed);
            world.add_body(shot.with(Shape::circle(0.05))).unwrap();
            for mut world in copies(&world) {
                assert_eq!(visits(&mut world, 30), ONCE[..if height < 1.05 { 2 } else { 0 }], "{speed} m/s");
            }
        }
    }
}

#[test]
fn a_plain_sensor_sees_no_crossing_and_a_swept_one_no_teleport() {
    for (is_swept, speed) in [(false, 300.0), (true, 0.0)] {
        let mut world = space();
        world.add_body(Body::fixed().with(beam(is_swept))).unwrap();
        let shot = Body::dynamic().at(-Vec2::X).velocity(Vec2::X * speed).with(Shape::circle(0.05));
        let shot = world.add_body(shot).unwrap();
        assert_eq!(visits(&mut world, 2), []);
        world.body_mut(shot).unwrap().set_pose(Pose::new(Vec2::X, 0.0)).unwrap();
        assert_eq!(visits(&mut world, 2), []);
    }
}

#[test]
fn a_sensor_that_flies_or_swings_sees_what_it_passes() {
    let flying = Body::kinematic().at(vec2(-2.0, 0.0)).velocity(Vec2::X * 300.0);
    let swinging = Body::kinematic().at(vec2(0.0, -0.8)).angle(0.3).spin(-40.0);
    for (sword, target) in [flying, swinging].into_iter().flat_map(|sword| {
        [Body::fixed(), Body::dynamic().asleep(true), Body::dynamic()].map(|target| (sword.clone(), target))
    }) {
        let mut world = space();
        world.add_body(target.with(Shape::circle(0.05))).unwrap();
        world.add_body(sword.with(beam(true))).unwrap();
        assert_eq!(visits(&mut world, 1), ONCE);
    }
}

#[test]
fn two_that_move_meet_only_if_they_are_at_one_place_at_one_time() {
    for (start, count) in [(-3.0, 2), (-5.5, 0)] {
        let mut world = space();
        world
            .add_body(Body::kinematic().at(vec2(-3.0, 0.0)).velocity(Vec2::X * 360.0).with(beam(true)))
            .unwrap();
        let shot = Body::dynamic().at(Vec2::Y * start).velocity(Vec2::Y * 360.0);
        world.add_body(shot.with(Shape::circle(0.05))).unwrap();
        assert_eq!(visits(&mut world, 2), ONCE[..count]);
    }
}

#[test]
fn it_sees_a_soft_body_and_nothing_that_a_wall_has_stopped() {
    for is_walled in [false, true] {
        let mut world = space();
        world.add_body(Body::fixed().with(beam(true))).unwrap();
        if is_walled {
            world.add_body(Body::fixed().at(vec2(-0.5, 0.0)).with(Shape::rect(0.2, 90.0))).unwrap();
        }
        let mut soft = world.clone();
        soft.add_soft_body(SoftBody::ring(vec2(-1.2, 0.0), 0.3).velocity(Vec2::X * 120.0)).unwrap();
        world
            .add_body(Body::dynamic().at(-Vec2::X).velocity(Vec2::X * 300.0).with(Shape::circle(0.05)))
            .unwrap();
        for mut world in [world, soft] {
            assert_eq!(visits(&mut world, 3), ONCE[..if is_walled { 0 } else { 2 }]);
        }
    }
}
