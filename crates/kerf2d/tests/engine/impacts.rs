//! Impacts that share a body, and the energy and direction in which bodies leave.

use kerf2d::{Body, BodyId, Fixture, Shape, Vec2, World, vec2};
use proptest::prelude::*;

use crate::support::*;

fn perfect(shape: Shape) -> Fixture {
    Fixture::new(shape).restitution(1.0).friction(0.0)
}

fn ball(world: &mut World, at: Vec2, radius: f32, velocity: Vec2) -> BodyId {
    world.add_body(Body::dynamic().at(at).velocity(velocity).with(perfect(Shape::circle(radius)))).unwrap()
}

fn velocity(world: &World, body: BodyId) -> Vec2 {
    world.body(body).unwrap().velocity()
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_struck_ball_leaves_along_the_line_of_centres(
        radius in prop_oneof![Just(0.0286f32), 0.02f32..1.0], speed in 1.0f32..30.0, cut in -0.9f32..0.9, start in 0.1f32..1.0,
    ) {
        let mut world = space();
        ball(&mut world, vec2(-2.0 * radius - start, -2.0 * radius * cut.sin()), radius, Vec2::X * speed);
        let struck = ball(&mut world, Vec2::ZERO, radius, Vec2::ZERO);
        run(&mut world, 150);
        assert_near(velocity(&world, struck).to_angle().to_degrees(), cut.to_degrees(), 3.0);
    }

    #[test]
    fn a_blow_runs_along_a_row(count in 2usize..12, radius in 0.03f32..1.0, speed in 0.5f32..20.0, angle in -3.1f32..3.1) {
        let (mut world, along) = (space(), Vec2::from_angle(angle));
        let mut balls = vec![ball(&mut world, along * (-2.0 * radius - 0.3), radius, along * speed)];
        balls.extend((0..count).map(|i| ball(&mut world, along * 2.0 * radius * i as f32, radius, Vec2::ZERO)));
        run(&mut world, 60);
        for (i, &ball) in balls.iter().enumerate() {
            assert_close(velocity(&world, ball), if i == count { along * speed } else { Vec2::ZERO }, 0.02 * speed);
        }
    }

    #[test]
    fn a_rack_takes_the_energy_of_the_cue_ball(rows in 2usize..7, speed in 2.0f32..12.0, aim in -0.02f32..0.02) {
        let (mut world, radius) = (space(), 0.0286);
        ball(&mut world, vec2(-0.5, aim), radius, Vec2::X * speed);
        for (row, i) in (0..rows).flat_map(|row| (0..=row).map(move |i| (row as f32, i as f32))) {
            ball(&mut world, vec2(row * 3f32.sqrt(), 2.0 * i - row) * (radius + 1e-4), radius, Vec2::ZERO);
        }
        let before = energy(&world);
        run(&mut world, 40);
        prop_assert!((0.9..1.001).contains(&(energy(&world) / before)), "{}", energy(&world) / before);
    }

    #[test]
    fn a_symmetric_body_bounces_straight(span in 0.3f32..3.0, height in 1.0f32..8.0, restitution in 0.2f32..0.8) {
        let mut world = floored();
        let legs = [-0.5, 0.5].map(|side| Shape::rect(0.2, 0.5).at(vec2(side * span, -0.25)));
        let parts = legs.into_iter().chain([Shape::rect(span + 0.2, 0.3).at(vec2(0.0, 0.15))]);
        let table = parts.fold(Body::dynamic(), |body, part| body.with(Fixture::new(part).restitution(restitution)));
        let table = world.add_body(table.at(Vec2::Y * height)).unwrap();
        let sideways = worst(trace(&mut world, 200, |world| center(world, table).x.abs()));
        prop_assert!(sideways < 0.02, "went {sideways} sideways");
    }
}

#[test]
fn a_gas_of_perfect_boxes_gains_no_energy() {
    let mut world = space();
    world.add_body(room(8.0, 1.0)).unwrap();
    for i in 0..36 {
        let body = Body::dynamic().at(vec2((i % 6) as f32 - 2.5, (i / 6) as f32 - 2.5) * 1.2);
        let body = body.velocity(Vec2::from_angle(2.4 * i as f32) * 6.0);
        world.add_body(body.with(perfect(Shape::rect(0.7, 0.4)))).unwrap();
    }
    let before = energy(&world);
    assert!(worst(trace(&mut world, 3600, energy)) < 1.01 * before);
}
