//! Nothing passes through what is static, whether that is a chain or a thin wall.

use kerf2d::{Body, Shape, Vec2, World, vec2};
use proptest::prelude::*;

use crate::support::*;

fn walls() -> impl Strategy<Value = f32> {
    prop_oneof![Just(0.0), 0.02f32..0.2]
}

/// How far from the middle of a 10 m room the body's centre gets, along either axis.
fn farthest_in_room(wall: f32, body: Body) -> f32 {
    let mut world = World::default();
    world.add_body(room(10.0, wall)).unwrap();
    let body = world.add_body(body).unwrap();
    worst(trace(&mut world, 150, |world| center(world, body).abs().max_element()))
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_fast_sliver_stays_in(
        wall in walls(), length in 0.1f32..2.0, width in 0.01f32..0.1, speed in 20.0f32..300.0,
        heading in -3.1f32..3.1, angle in -3.1f32..3.1, spin in -50.0f32..50.0,
    ) {
        let sliver = Shape::polygon(&[Vec2::ZERO, vec2(length, 0.0), vec2(0.3 * length, width)]);
        let body = Body::dynamic().angle(angle).spin(spin).velocity(Vec2::from_angle(heading) * speed);
        prop_assert!(farthest_in_room(wall, body.with(sliver)) < 5.0);
    }

    #[test]
    fn a_spinning_rod_stays_in(
        wall in walls(), length in 0.5f32..6.0, width in 0.02f32..0.1, spin in 50.0f32..500.0, heading in -3.1f32..3.1,
    ) {
        let body = Body::dynamic().spin(spin).velocity(Vec2::from_angle(heading) * 10.0);
        prop_assert!(farthest_in_room(wall, body.with(Shape::rect(length, width))) < 5.0);
    }

    #[test]
    fn a_disc_that_is_shot_into_a_notch_stays_in_it(
        is_chain: bool, slope in 0.05f32..0.8, radius in 0.03f32..0.3, speed in 20.0f32..300.0, aim in -0.1f32..0.1,
    ) {
        let (mut world, lips) = (World::default(), [-slope, slope].map(|side| vec2(side, 1.0) * 20.0));
        let notch = match is_chain {
            true => Body::fixed().with(Shape::chain(&[lips[0], Vec2::ZERO, lips[1]])),
            false => lips.into_iter().fold(Body::fixed(), |body, lip| body.with(Shape::capsule(Vec2::ZERO, lip, 0.01))),
        };
        world.add_body(notch).unwrap();
        let disc = Body::dynamic().at(vec2(aim, 12.0)).velocity(Vec2::NEG_Y * speed);
        let disc = world.add_body(disc.with(Shape::circle(radius))).unwrap();
        for at in trace(&mut world, 90, |world| center(world, disc)) {
            prop_assert!(at.x.abs() < slope * at.y, "got to {at}");
        }
    }
}
