//! The clock, the length unit and the origin.

use std::time::Duration;

use kerf2d::{Body, Clock, Entity, Fixture, Joint, Settings, Shape, Stroke, Vec2, World, vec2};

use crate::support::*;

#[test]
fn every_frame_rate_gives_the_same_simulation_and_smooth_poses() {
    let hashes = [60, 144, 240].map(|rate| {
        let (mut world, mut clock) = (space(), Clock::new(DT).unwrap());
        let disc = world.add_body(Body::dynamic().velocity(Vec2::X).with(Shape::circle(0.5))).unwrap();
        for frame in 1..=2 * rate {
            let steps = clock.advance(Duration::from_secs(1) / rate);
            assert!(steps == 1 || rate > 60);
            run(&mut world, steps as usize);
            let shown = world.body(disc).unwrap().interpolated_pose(clock.share()).position;
            assert_close(shown, vec2((frame as f32 / rate as f32 - DT).max(0.0), 0.0), 1e-4);
        }
        world.state_hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}

#[test]
fn a_long_frame_takes_a_bounded_number_of_steps() {
    let mut clock = Clock::new(DT).unwrap().catch_up_limit(5);
    assert_eq!((clock.advance(Duration::from_secs(1)), clock.dropped_steps()), (5, 55));
    assert_eq!(clock.advance(Duration::from_millis(17)), 1);
    assert_eq!(clock.advance(Duration::MAX), 5);
    assert!(Clock::new(0.0).is_err());
}

/// A heap that falls, bounces, swings and goes to sleep, built at `origin` with `unit` to the metre.
fn heap(unit: f32, origin: Vec2) -> World {
    let mut world = World::new(Settings::default().length_unit(unit)).unwrap();
    let at = |x: f32, y: f32| origin + vec2(x, y) * unit;
    world.add_body(Body::fixed().at(at(0.0, -1.0)).with(Shape::rect(40.0 * unit, 2.0 * unit))).unwrap();
    for level in 0..4 {
        drop_in(&mut world, at(0.1 * level as f32, 0.6 + 1.2 * level as f32), Shape::rect(unit, unit));
    }
    drop_in(&mut world, at(4.0, 3.0), Fixture::new(Shape::circle(0.5 * unit)).restitution(0.5));
    drop_in(
        &mut world,
        at(8.0, 1.0),
        Stroke::new(&[Vec2::ZERO, Vec2::ONE * unit, 2.0 * unit * Vec2::X], 0.25 * unit),
    );
    let bob = drop_in(&mut world, at(-6.0, 5.0), Shape::circle(0.25 * unit));
    world.add_joint(Entity::Ground, bob, Joint::revolute(at(-8.0, 6.0))).unwrap();
    world
}

#[test]
fn a_game_in_pixels_behaves_as_in_metres() {
    let (mut metres, mut pixels) = (heap(1.0, Vec2::ZERO), heap(32.0, Vec2::ZERO));
    for _ in 0..240 {
        [&mut metres, &mut pixels].into_iter().for_each(|world| run(world, 1));
        assert_eq!(metres.events().len(), pixels.events().len());
    }
    for (small, large) in metres.bodies().zip(pixels.bodies()) {
        assert_close(large.center() / 32.0, small.center(), 1e-4);
    }
}

#[test]
fn shifting_the_origin_disturbs_nothing() {
    let origin = vec2(64.0, -32.0);
    let mut still = heap(1.0, origin);
    run(&mut still, 180);
    let mut shifted = still.clone();
    shifted.shift_origin(origin).unwrap();
    assert!(shifted.shift_origin(vec2(2e6, 0.0)).is_err());
    for _ in 0..60 {
        for (old, new) in still.bodies().zip(shifted.bodies()) {
            assert_close(
                new.interpolated_pose(0.5).position + origin,
                old.interpolated_pose(0.5).position,
                1e-3,
            );
        }
        [&mut still, &mut shifted].into_iter().for_each(|world| run(world, 1));
        assert_eq!(still.events(), shifted.events());
    }
    assert!(shifted.query().ray(Vec2::Y * 9.0, Vec2::ZERO).unwrap().is_some());
}
