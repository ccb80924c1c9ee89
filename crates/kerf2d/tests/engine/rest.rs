//! What can rest does, without creeping, and what cannot does not.

use std::f32::consts::PI;

use kerf2d::{Body, BodyId, Entity, Fixture, Joint, Settings, Shape, Vec2, World, vec2};
use proptest::prelude::*;

use crate::support::*;

/// A floor that leans by `tilt`, in a world that never sleeps.
fn sleepless(tilt: f32, friction: f32) -> World {
    let gravity = Vec2::from_angle(tilt).rotate(vec2(0.0, -10.0));
    let mut world = World::new(Settings::default().gravity(gravity).sleep(false)).unwrap();
    let floor = Fixture::new(Shape::rect(200.0, 2.0)).friction(friction);
    world.add_body(Body::fixed().at(Vec2::NEG_Y).with(floor)).unwrap();
    world
}

/// The farthest that any of `bodies` moves in so many steps.
fn movement(world: &mut World, bodies: &[BodyId], steps: usize) -> f32 {
    let before: Vec<_> = bodies.iter().map(|&body| center(world, body)).collect();
    run(world, steps);
    worst(bodies.iter().zip(before).map(|(&body, before)| center(world, body).distance(before)).collect())
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_box_does_not_creep_on_a_slope(tilt in -0.62f32..0.62, size in 0.1f32..3.0, width in 1.0f32..3.0) {
        let mut world = sleepless(tilt, 1.0);
        let block = drop_in(&mut world, Vec2::Y * 0.5 * size, Fixture::new(Shape::rect(width * size, size)).friction(1.0));
        run(&mut world, 300);
        prop_assert!(movement(&mut world, &[block], 3600) < 0.002);
    }

    #[test]
    fn an_arch_does_not_creep(stones in 5usize..16, radius in 1.0f32..8.0, depth in 0.25f32..0.4) {
        let mut world = sleepless(0.0, 0.8);
        let corner = |i: usize, out: f32| Vec2::from_angle(PI * i as f32 / stones as f32) * radius * (1.0 + out * depth);
        let stone = |i| Shape::polygon(&[corner(i, 0.0), corner(i, 1.0), corner(i + 1, 1.0), corner(i + 1, 0.0)]);
        let arch: Vec<_> = (0..stones).map(|i| drop_in(&mut world, Vec2::ZERO, Fixture::new(stone(i)).friction(0.8))).collect();
        prop_assert!(movement(&mut world, &arch, 600) < 0.02 * radius);
        prop_assert!(movement(&mut world, &arch, 3600) < 0.002);
    }

    #[test]
    fn a_slick_box_follows_the_least_tilt(degrees in 0.3f32..1.5, size in 0.2f32..2.0) {
        let mut world = World::new(Settings::default().sleep(false)).unwrap();
        let plank = world.add_body(Body::kinematic().with(Shape::rect(40.0, 0.2))).unwrap();
        let block = drop_in(&mut world, Vec2::Y * (0.1 + 0.5 * size), Fixture::new(Shape::rect(size, size)).friction(0.0));
        for spin in [0.0, -2.0 * degrees.to_radians(), 0.0] {
            world.body_mut(plank).unwrap().set_spin(spin).unwrap();
            run(&mut world, 30);
        }
        let speeds = trace(&mut world, 121, |world| world.body(block).unwrap().velocity().x);
        assert_near((speeds[120] - speeds[0]) / (20.0 * degrees.to_radians().sin()), 1.0, 0.05);
    }

    #[test]
    fn a_plank_sleeps_only_if_it_is_balanced(length in 1.0f32..4.0, past in 0.01f32..0.05, is_balanced: bool) {
        let mut world = World::default();
        world.add_body(Body::fixed().at(vec2(-5.0, -1.0)).with(Shape::rect(10.0, 2.0))).unwrap();
        let plank = drop_in(&mut world, vec2(if is_balanced { -past } else { past }, 0.05), Shape::rect(length, 0.1));
        run(&mut world, 420);
        prop_assert_eq!(is_all_asleep(&world), is_balanced);
        prop_assert_eq!(center(&world, plank).y > 0.0, is_balanced);
    }

    #[test]
    fn a_pyramid_of_small_squares_stands(size in 0.04f32..0.1, base in 5usize..25) {
        let mut world = floored();
        let places = (0..base).flat_map(|row| (row..base).map(move |i| vec2(i as f32 - 0.5 * row as f32, row as f32 + 0.5)));
        let boxes: Vec<_> = places.map(|at| drop_in(&mut world, at * size, Shape::rect(size, size))).collect();
        prop_assert!(movement(&mut world, &boxes, 300) < 0.25 * size);
        prop_assert!(is_all_asleep(&world));
    }

    #[test]
    fn a_house_of_thin_cards_stands(storeys in 2usize..=4, length in 0.2f32..0.5, lean in 0.35f32..0.45) {
        let (mut world, thickness) = (floored(), 0.002);
        let (width, height) = (length * lean.sin() + thickness, length * lean.cos() + thickness);
        let mut cards = Vec::new();
        let mut add = |at: Vec2, angle: f32, length: f32| {
            let card = Fixture::new(Shape::rect(length, thickness)).friction(0.8);
            cards.push(world.add_body(Body::dynamic().at(at).angle(angle).with(card)).unwrap());
        };
        for (storey, i) in (0..storeys).flat_map(|storey| (storey..storeys).map(move |i| (storey, i))) {
            let foot = vec2((2 * i - storey) as f32 * 1.1 * width, storey as f32 * (height + 2.0 * thickness));
            for side in [-1.0, 1.0] {
                add(foot + 0.5 * vec2(side * width, height), 0.5 * PI + side * lean, length);
            }
            if i > storey {
                add(foot + vec2(-1.1 * width, height + thickness * (0.5 + (i % 2) as f32)), 0.0, 2.5 * width);
            }
        }
        prop_assert!(movement(&mut world, &cards, 600) < 0.1 * length);
        prop_assert!(is_all_asleep(&world));
    }
}

#[test]
fn a_body_that_drifts_freely_stays_awake() {
    let mut world = space();
    let body = world.add_body(Body::dynamic().velocity(Vec2::X * 0.01).with(Shape::circle(0.5))).unwrap();
    run(&mut world, 600);
    assert_near(center(&world, body).x, 0.1, 1e-4);
}

#[test]
fn what_dies_away_reaches_zero_without_passing_through_subnormal_numbers() {
    for rate in [0.7, 5.0, 300.0] {
        let mut world = World::new(Settings::default().gravity(Vec2::ZERO).sleep(false)).unwrap();
        let damped = |x: f32| {
            let body = Body::dynamic().at(vec2(x, 0.0)).with(Shape::rect(1.0, 1.0));
            body.velocity(vec2(0.1, 0.2)).spin(0.3).linear_damping(rate).angular_damping(rate)
        };
        let bodies = [-5.0, 0.0].map(|x| world.add_body(damped(x)).unwrap());
        let hinge = world.add_joint(Entity::Ground, bodies[1], Joint::revolute(Vec2::ZERO)).unwrap();
        for step in 0..12_000 {
            world.step(1.0 / 60.0).unwrap();
            let force = world.joint(hinge).unwrap().force();
            for body in bodies.map(|body| world.body(body).unwrap()) {
                let numbers = [body.velocity(), body.center(), force, Vec2::splat(body.spin())];
                let is_subnormal = |number: &Vec2| number.x.is_subnormal() || number.y.is_subnormal();
                assert!(!numbers.iter().any(is_subnormal), "rate {rate}, step {step}: {numbers:?}");
            }
        }
        let free = world.body(bodies[0]).unwrap();
        assert_eq!((free.velocity(), free.spin()), (Vec2::ZERO, 0.0), "rate {rate}");
    }
}
