//! Wind, and gravity towards a point.

use std::f32::consts::TAU;

use kerf2d::{Body, Fixture, Fluid, Shape, SoftBody, Vec2, World, vec2};
use proptest::prelude::*;

use super::*;
use crate::support::*;

/// Its gravity is 10 m/s² at the surface, and reaches twenty times as far out.
fn planet(center: Vec2, radius: f32) -> World {
    let mut world = space();
    let field = Fixture::new(Shape::circle(20.0 * radius)).fluid(Fluid::new(0.0).attraction(
        Vec2::ZERO,
        10.0,
        radius,
    ));
    world.add_body(Body::fixed().at(center).with(Shape::circle(radius)).with(field)).unwrap();
    world
}

#[test]
fn wind_blows_away_what_is_light_and_leaves_what_is_heavy_asleep() {
    let mut world = floored();
    let gale = Fluid::new(0.01).drag(50.0).flow(vec2(10.0, 0.0));
    world.add_body(Body::fixed().with(Fixture::new(Shape::rect(200.0, 20.0)).fluid(gale))).unwrap();
    let [light, heavy] = [(0.0, 0.1), (-5.0, 10.0)].map(|(x, density)| {
        drop_in(&mut world, vec2(x, 0.25), Fixture::new(Shape::rect(1.0, 0.5)).density(density))
    });
    run(&mut world, 120);
    assert!(center(&world, light).x > 10.0 && world.body(heavy).unwrap().is_asleep());
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_round_orbit_stays_round(
        radius in 2f32..20.0,
        height in 1.5f32..4.0,
        at in vectors(50.0),
        mass in magnitudes(0.01..1e4),
    ) {
        let (mut world, distance) = (planet(at, radius), radius * height);
        let speed = (10.0 * radius / height).sqrt();
        let moon = Body::dynamic().at(at + Vec2::X * distance).velocity(Vec2::Y * speed).mass(mass);
        let moon = world.add_body(moon.with(Shape::rect(0.5, 0.5))).unwrap();
        let steps = (3.0 * TAU * distance / speed / DT) as usize;
        let strayed = worst(trace(&mut world, steps, |world| {
            (center(world, moon).distance(at) / distance - 1.0).abs()
        }));
        prop_assert!(strayed < 0.01, "{strayed}");
    }

    #[test]
    fn things_come_to_rest_on_every_side_of_a_planet(radius in 3f32..20.0, angle in 0.0..TAU) {
        let (mut world, up) = (planet(Vec2::ZERO, radius), Vec2::from_angle(angle));
        let block = Body::dynamic().at(up * (radius + 2.0)).angle(angle).with(Shape::rect(1.0, 1.0));
        let block = world.add_body(block).unwrap();
        let jelly = SoftBody::lattice(Shape::rect(1.0, 1.0).angle(angle), 0.5).at(-up * (radius + 2.0));
        let jelly = world.add_soft_body(jelly).unwrap();
        run(&mut world, 300);
        assert_close(center(&world, block), up * (radius + 0.5), 0.02);
        assert_near(world.soft_body(jelly).unwrap().center().length(), radius + 0.55, 0.1);
        prop_assert!(is_all_asleep(&world));
    }
}
