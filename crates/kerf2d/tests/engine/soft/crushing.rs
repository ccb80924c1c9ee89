//! Soft bodies that are pressed flat, or inside out.

use kerf2d::{Body, Shape, SoftBody, SoftBodyRef, Spring, World, vec2};
use proptest::prelude::*;

use super::momentum;
use crate::support::{assert_close, assert_near, floored, run, seeded, space};

/// A jelly 2 m high, some time after a press has closed on it at `speed` for two seconds.
fn pressed(width: f32, spacing: f32, hertz: f32, speed: f32) -> World {
    let mut world = floored();
    let press = world.add_body(Body::kinematic().at(vec2(0.0, 4.5)).with(Shape::rect(11.0, 1.0))).unwrap();
    let jelly = SoftBody::lattice(Shape::rect(width, 2.0), spacing).at(vec2(0.0, 1.15));
    world.add_soft_body(jelly.spring(Spring::new(hertz, 0.5)).tear_strain(0.5)).unwrap();
    for (steps, rise) in [(30, -speed), (120, 0.0), (60, 3.0)] {
        run(&mut world, steps);
        world.body_mut(press).unwrap().set_velocity(vec2(0.0, rise)).unwrap();
    }
    run(&mut world, 400);
    world
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn torn_scraps_do_not_stay_inside_out(width in 1.0_f32..2.5, spacing in 0.35_f32..0.6, hertz in 3.0_f32..10.0, speed in 1.85_f32..1.95) {
        let world = pressed(width, spacing, hertz, speed);
        prop_assert!(world.soft_bodies().all(|scrap| scrap.area() > 0.0));
        let area: f32 = world.soft_bodies().map(SoftBodyRef::area).sum();
        prop_assert!((area / (2.0 * width) - 1.0).abs() < 0.15, "{area}");
    }

    #[test]
    fn no_blow_turns_a_triangle_inside_out(spacing in 0.25_f32..0.6, hertz in 2.0_f32..30.0, speed in 10.0_f32..60.0, mass in 5.0_f32..200.0) {
        let mut world = floored();
        let jelly = SoftBody::lattice(Shape::rect(2.0, 2.0), spacing).at(vec2(0.0, 1.15)).mass(1.0);
        let id = world.add_soft_body(jelly.spring(Spring::new(hertz, 0.5))).unwrap();
        let shot = Body::dynamic().at(vec2(0.3, 4.0)).velocity(vec2(0.0, -speed));
        world.add_body(shot.with(Shape::circle(0.5)).mass(mass)).unwrap();
        for step in 0..90 {
            run(&mut world, 1);
            let jelly = world.soft_body(id).unwrap();
            let nodes = Vec::from_iter(jelly.nodes().map(|node| node.position()));
            for [a, b, c] in jelly.triangles().iter().map(|corners| corners.map(|node| nodes[node as usize])) {
                prop_assert!((b - a).perp_dot(c - a) > -1e-6, "at step {step}");
            }
        }
    }
}

#[test]
fn a_mirrored_body_turns_back_and_keeps_its_momentum() {
    let mut world = space();
    let id =
        world.add_soft_body(SoftBody::lattice(Shape::rect(2.0, 1.0), 0.5).velocity(vec2(1.0, 2.0))).unwrap();
    let nodes = Vec::from_iter(world.soft_body(id).unwrap().nodes().map(|node| (node.id(), node.position())));
    for (node, place) in nodes {
        world.node_mut(node).unwrap().set_position(vec2(place.x, -place.y)).unwrap();
    }
    assert_near(world.soft_body(id).unwrap().area(), -2.0, 1e-4);
    run(&mut world, 1);
    assert!(world.soft_body(id).unwrap().area() > 0.0);
    run(&mut world, 120);
    assert_near(world.soft_body(id).unwrap().area(), 2.0, 0.02);
    assert_close(momentum(&world), vec2(1.0, 2.0), 1e-3);
}
