//! Seams, fast impacts and bounces, over the ranges that the manual states.

use kerf2d::{Body, BodyKind, Fixture, Settings, Shape, Stroke, Vec2, World, vec2};
use proptest::prelude::*;

use crate::support::*;

fn slick(shape: Shape) -> Fixture {
    Fixture::new(shape).friction(0.0)
}

fn small_shape(kind: usize, radius: f32) -> Shape {
    match kind {
        0 => Shape::circle(radius),
        1 => Shape::rect(2.0 * radius, 2.0 * radius),
        _ => Shape::capsule(Vec2::X * -radius, Vec2::X * radius, radius),
    }
}

#[derive(Clone, Copy, Debug)]
enum Floor {
    Bodies,
    Fixtures,
    Sliced,
}

/// A floor of flush or overlapping tiles, 45 m long, whose top runs from the origin along `angle`.
fn tiled(floor: Floor, tile: f32, overlap: f32, angle: f32) -> World {
    let along = Vec2::from_angle(angle);
    let mut world = World::new(Settings::default().gravity(along.perp() * -10.0)).unwrap();
    let places = (0..(45.0 / tile) as usize).map(|i| vec2(tile * i as f32 - 1.0, -0.5));
    let (base, shape) = (Body::fixed().angle(angle), Shape::rect(tile * (1.0 + overlap), 1.0));
    match floor {
        Floor::Bodies => places.for_each(|at| {
            _ = world.add_body(base.clone().at(along.rotate(at)).with(slick(shape.clone()))).unwrap()
        }),
        Floor::Fixtures => {
            _ = world.add_body(places.fold(base, |body, at| body.with(slick(shape.clone().at(at))))).unwrap()
        }
        Floor::Sliced => {
            world
                .add_body(base.cuttable(true).with(slick(Shape::rect(48.0, 1.0).at(vec2(22.0, -0.5)))))
                .unwrap();
            for at in places {
                let blade = [at + vec2(overlap * tile, 1.0), at - Vec2::Y].map(|point| along.rotate(point));
                assert_eq!(world.slice(&blade).unwrap().len(), 1);
            }
        }
    }
    world
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn tiles_feel_like_one_surface(
        floor in prop_oneof![Just(Floor::Bodies), Just(Floor::Fixtures), Just(Floor::Sliced)],
        tile in 0.2f32..3.0, overlap in prop_oneof![Just(0.0), 0.0f32..0.4], angle in -3.1f32..3.1,
        kind in 0usize..3, radius in 0.1f32..0.8, speed in 0.5f32..20.0,
    ) {
        let (mut world, along) = (tiled(floor, tile, overlap, angle), Vec2::from_angle(angle));
        let body = Body::dynamic().at(along.perp() * (radius + 0.1)).angle(angle).velocity(along.rotate(vec2(speed, -3.0)));
        let body = world.add_body(body.with(slick(small_shape(kind, radius)))).unwrap();
        let velocities = trace(&mut world, 120, |world| world.body(body).unwrap().velocity());
        let hop = velocities[20..].iter().map(|velocity| velocity.dot(along.perp()).abs()).fold(0.0, f32::max);
        prop_assert!(hop < 0.01, "hopped at {hop}");
        assert_near(velocities[119].dot(along) / speed, 1.0, 0.002);
    }

    #[test]
    fn nothing_passes_a_thin_moving_plank(
        speed in 10.0f32..500.0, plank_speed in -30.0f32..5.0, thickness in 0.02f32..0.2, radius in 0.02f32..0.3,
        kind in 0usize..3, is_kinematic: bool, angle in -3.1f32..3.1, tilt in -0.5f32..0.5, distance in 1.0f32..12.0,
    ) {
        let (mut world, along) = (space(), Vec2::from_angle(angle));
        let plank = Body::new(if is_kinematic { BodyKind::Kinematic } else { BodyKind::Dynamic })
            .at(along * distance).angle(angle).velocity(along * plank_speed).mass(100.0);
        let plank = world.add_body(plank.with(Shape::rect(thickness, 400.0))).unwrap();
        let shot = Body::dynamic().angle(tilt).velocity(along * speed).with(small_shape(kind, radius));
        let shot = world.add_body(shot).unwrap();
        for side in trace(&mut world, 20, |w| w.body(plank).unwrap().pose().to_model(w.body(shot).unwrap().center()).x) {
            prop_assert!(side < 0.0, "passed by {side}");
        }
    }

    #[test]
    fn a_near_miss_stays_a_miss(
        speed in prop_oneof![1.0f32..5.0, 5.0f32..500.0], clearance in 0.01f32..0.3, kind in 0usize..3, other in 0usize..3,
        angle in -3.1f32..3.1, distance in 1.0f32..12.0,
    ) {
        let (mut world, along) = (space(), Vec2::from_angle(angle));
        let post = Body::dynamic().at(along.rotate(vec2(distance, 0.5 + clearance))).angle(angle);
        world.add_body(post.with(small_shape(other, 0.3))).unwrap();
        let shot = Body::dynamic().angle(angle).velocity(along * speed).with(small_shape(kind, 0.2));
        let shot = world.add_body(shot).unwrap();
        run(&mut world, ((distance + 1.0) / (speed * DT)) as usize + 2);
        prop_assert_eq!(world.body(shot).unwrap().velocity(), along * speed);
    }

    #[test]
    fn a_dropped_stroke_lands_on_a_drawn_table(height in 3.0f32..60.0, width in 0.05f32..0.3, tilt in -0.3f32..0.3) {
        let mut world = floored();
        let table = [vec2(-9.0, 0.0), vec2(-9.0, 2.0), vec2(9.0, 2.0), vec2(9.0, 0.0)];
        drop_in(&mut world, vec2(0.0, width), Stroke::new(&table, width));
        let stick = Body::dynamic().at(vec2(0.0, height)).angle(tilt).with(Stroke::new(&[Vec2::NEG_X, Vec2::X], width));
        let stick = world.add_body(stick).unwrap();
        for center in trace(&mut world, 260, |world| world.body(stick).unwrap().center()) {
            prop_assert!(center.y > 2.0 || center.x.abs() > 8.0, "fell to {center}");
        }
    }

    #[test]
    fn a_perfect_bounce_keeps_its_height(height in 0.2f32..20.0, radius in 0.05f32..2.0, gravity in 1.0f32..30.0) {
        let mut world = floored();
        world.set_gravity(vec2(0.0, -gravity)).unwrap();
        let ball = drop_in(&mut world, vec2(0.0, height + radius), Fixture::new(Shape::circle(radius)).restitution(1.0));
        let heights = trace(&mut world, 3000, |world| world.body(ball).unwrap().center().y - radius);
        prop_assert!(peaks(&heights).len() >= 3);
        peaks(&heights).into_iter().for_each(|peak| assert_near(heights[peak] / height, 1.0, 0.01));
    }

    #[test]
    fn slow_impacts_bounce(speed in 0.02f32..1.0, restitution in 0.1f32..=1.0) {
        let mut world = floored();
        world.set_gravity(Vec2::ZERO).unwrap();
        let ball = Body::dynamic().at(vec2(0.0, 0.5 + speed)).velocity(vec2(1.0, -speed));
        let ball = world.add_body(ball.with(slick(Shape::circle(0.5)).restitution(restitution))).unwrap();
        run(&mut world, 90);
        assert_near(world.body(ball).unwrap().velocity().y / (speed * restitution), 1.0, 0.01);
    }
}

#[test]
fn bouncy_piles_come_to_rest() {
    for restitution in [0.3, 0.6, 0.9] {
        let mut world = floored();
        for side in [-2.2, 2.2] {
            world.add_body(Body::fixed().at(vec2(side, 20.0)).with(Shape::rect(0.4, 40.0))).unwrap();
        }
        for i in 0..40 {
            let at = vec2((i % 4) as f32 * 0.9 - 1.5 + 0.03 * (i / 4) as f32, 0.5 + 0.7 * (i / 4) as f32);
            drop_in(&mut world, at, Fixture::new(small_shape(1 + i % 2, 0.2)).restitution(restitution));
        }
        run(&mut world, 1500);
        assert!(is_all_asleep(&world), "at {restitution}");
    }
}
