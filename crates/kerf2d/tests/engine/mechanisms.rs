//! Joints under strong motors, long levers and no damping.

use std::f32::consts::TAU;

use kerf2d::{Body, BodyId, Entity, Filter, Fixture, Joint, Motor, Shape, Spring, Vec2, World, vec2};
use proptest::prelude::*;

use crate::support::*;

/// A body of that mass that touches nothing.
fn ghost(world: &mut World, position: Vec2, shape: Shape, mass: f32) -> BodyId {
    let fixture = Fixture::new(shape).filter(Filter::new(2, 0));
    world.add_body(Body::dynamic().at(position).with(fixture).mass(mass)).unwrap()
}

fn log_uniform(least: f32, most: f32) -> impl Strategy<Value = f32> {
    (least.ln()..=most.ln()).prop_map(f32::exp)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_motor_drives_a_flipper_through_its_limit(
        torque in log_uniform(10.0, 1e5), mass in log_uniform(0.05, 20.0), length in 0.1f32..2.0, speed in 2.0f32..40.0,
    ) {
        let mut world = space();
        let flipper = ghost(&mut world, vec2(length / 2.0, 0.0), Shape::rect(length, length / 6.0), mass);
        let hinge = Joint::revolute(Vec2::ZERO).limits(-0.5, 0.5).motor(Motor::new(speed, torque));
        let hinge = world.add_joint(Entity::Ground, flipper, hinge).unwrap();
        let angles = trace(&mut world, 180, |world| world.joint(hinge).unwrap().unwrapped_angle());
        prop_assert!((angles[179] - 0.5).abs() < 0.02, "ends at {}", angles[179]);
        prop_assert!(worst(angles) < 0.52);
    }

    #[test]
    fn a_fork_that_stalls_at_its_limit_keeps_its_load_still(force in log_uniform(2e3, 1e6), load in log_uniform(1.0, 100.0)) {
        let mut world = World::default();
        let fork = world.add_body(Body::dynamic().with(Shape::rect(2.0, 0.2)).mass(5.0)).unwrap();
        let cargo = world.add_body(Body::dynamic().at(vec2(0.3, 0.35)).with(Shape::rect(0.5, 0.5)).mass(load)).unwrap();
        let mast = Joint::prismatic(Vec2::ZERO, Vec2::Y).limits(0.0, 1.0).motor(Motor::new(0.5, force));
        world.add_joint(Entity::Ground, fork, mast).unwrap();
        run(&mut world, 240);
        let errors = trace(&mut world, 120, |world| center(world, cargo).distance(vec2(0.3, 1.35)));
        prop_assert!(worst(errors) < 0.01);
        prop_assert!(world.body(cargo).unwrap().velocity().length() < 0.002);
    }

    #[test]
    fn a_welded_beam_stays_level_and_sleeps(count in 2usize..=60, link in 0.2f32..2.0) {
        let (mut world, mut last) = (World::default(), Entity::Ground);
        let mut tip = None;
        for i in 0..count {
            let body = ghost(&mut world, Vec2::X * link * (i as f32 + 0.5), Shape::rect(link, link / 5.0), 1.0);
            world.add_joint(std::mem::replace(&mut last, body.into()), body, Joint::weld(Vec2::X * link * i as f32)).unwrap();
            tip = Some(body);
        }
        run(&mut world, 300);
        let droop = -center(&world, tip.unwrap()).y;
        prop_assert!(droop.abs() < 0.002 * link * count as f32, "droops by {droop}");
        prop_assert!(is_all_asleep(&world));
    }

    #[test]
    fn a_scrap_that_is_held_far_from_its_centre_gains_no_energy(
        size in log_uniform(0.02, 0.3), lever in 0.5f32..3.0, direction in 0.0f32..TAU, is_welded: bool,
    ) {
        let mut world = World::default();
        let arm = ghost(&mut world, vec2(1.0, 0.0), Shape::rect(2.0, 0.2), 4.0);
        world.add_joint(Entity::Ground, arm, Joint::revolute(Vec2::ZERO)).unwrap();
        let anchor = vec2(2.0, 0.0);
        let scrap = ghost(&mut world, anchor + Vec2::from_angle(direction) * lever, Shape::rect(size, size), 10.0 * size * size);
        world.add_joint(arm, scrap, if is_welded { Joint::weld(anchor) } else { Joint::revolute(anchor) }).unwrap();
        let start = energy(&world);
        // The arm's fall sets 40 J moving.
        prop_assert!(worst(trace(&mut world, 600, |world| energy(world) - start)) < 0.4);
    }

    #[test]
    fn a_light_hub_on_many_firm_springs_calms_down(count in 8usize..=48, hertz in 10.0f32..60.0, hub in log_uniform(0.05, 2.0)) {
        let mut world = space();
        let hub = ghost(&mut world, Vec2::ZERO, Shape::circle(0.1), hub);
        for i in 0..count {
            let place = Vec2::from_angle(TAU * i as f32 / count as f32);
            let disc = ghost(&mut world, place, Shape::circle(0.1), 1.0);
            world.add_joint(hub, disc, Joint::distance(Vec2::ZERO, place).spring(Spring::new(hertz, 0.3))).unwrap();
        }
        world.body_mut(hub).unwrap().set_velocity(vec2(1.0, 0.3)).unwrap();
        let start = energy(&world);
        let energies = trace(&mut world, 300, energy);
        prop_assert!(energies[299] < 0.5 * start);
        prop_assert!(worst(energies) < 1.02 * start);
    }

    #[test]
    fn a_body_that_whirls_on_a_hinge_keeps_its_speed(spin in 2.0f32..40.0, arm in 0.3f32..3.0, radius in 0.05f32..0.5) {
        let mut world = space();
        let disc = Body::dynamic().at(Vec2::X * arm).velocity(Vec2::Y * spin * arm).spin(spin);
        let disc = world.add_body(disc.with(Shape::circle(radius))).unwrap();
        world.add_joint(Entity::Ground, disc, Joint::revolute(Vec2::ZERO)).unwrap();
        let shares = trace(&mut world, 600, |world| world.body(disc).unwrap().spin() / spin);
        prop_assert!(shares[599] > 0.95, "keeps {}", shares[599]);
        prop_assert!(worst(shares) < 1.005);
    }

    #[test]
    fn an_undamped_spring_keeps_swinging(hertz in 0.5f32..8.0, mass in log_uniform(0.01, 100.0)) {
        let mut world = space();
        let bob = ghost(&mut world, vec2(2.0, 0.0), Shape::circle(0.1), mass);
        let spring = Joint::distance(Vec2::ZERO, vec2(2.0, 0.0)).spring(Spring::new(hertz, 0.0)).rest(1.5);
        world.add_joint(Entity::Ground, bob, spring).unwrap();
        let stretches = trace(&mut world, 720, |world| (center(world, bob).x - 1.5).abs());
        let late = worst(stretches[600..].to_vec());
        prop_assert!(late > 0.45, "swings by {late}");
        prop_assert!(worst(stretches) < 0.51);
    }
}
