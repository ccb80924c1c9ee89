//! Falling, landing, sliding, rolling and stacking, against closed forms.

use kerf2d::{Body, BodyId, BodyKind, Fixture, Shape, Vec2, World, vec2};

use crate::support::*;

fn on_slope(degrees: f32, shape: Shape) -> (World, BodyId) {
    let (mut world, angle) = (World::default(), degrees.to_radians());
    let up = Vec2::from_angle(angle).perp();
    world.add_body(Body::fixed().at(-up).angle(angle).with(Shape::rect(200.0, 2.0))).unwrap();
    let body = world.add_body(Body::dynamic().at(0.5 * up).angle(angle).with(shape)).unwrap();
    (world, body)
}

#[test]
fn a_body_falls_freely() {
    let mut world = World::default();
    let ball = drop_in(&mut world, Vec2::ZERO, Shape::circle(1.0));
    run(&mut world, 60);
    assert_near(world.body(ball).unwrap().center().y, -5.0, 0.03);
    assert_near(world.body(ball).unwrap().velocity().y, -10.0, 1e-3);
}

#[test]
fn every_shape_lands_and_sleeps() {
    let mut world = floored();
    let hexagon: Vec<_> = (0..6).map(|i| Vec2::from_angle(i as f32 * std::f32::consts::FRAC_PI_3)).collect();
    let shapes = [
        (Shape::circle(1.0), 1.0),
        (Shape::rect(2.0, 2.0).angle(0.4), 1.0),
        (Shape::rect(1.0, 1.0).rounded(0.25).angle(0.2), 0.75),
        (Shape::capsule(-Vec2::X, Vec2::X, 0.5).angle(0.3), 0.5),
        (Shape::polygon(&hexagon).angle(0.1), 0.866),
    ];
    let mut place = vec2(-30.0, 8.0);
    let dropped = shapes.map(|(shape, height)| {
        place.x += 10.0;
        (drop_in(&mut world, place, shape), height)
    });
    run(&mut world, 600);
    for (id, height) in dropped {
        assert_near(world.body(id).unwrap().center().y, height, 0.005);
        assert!(world.body(id).unwrap().is_asleep());
    }
}

#[test]
fn friction_holds_below_its_angle_and_slips_above() {
    let (mut world, block) = on_slope(25.0, Shape::rect(1.0, 1.0));
    run(&mut world, 300);
    assert_near(world.body(block).unwrap().center().length(), 0.5, 0.005);

    let (mut world, block) = on_slope(40.0, Shape::rect(1.0, 1.0));
    run(&mut world, 120);
    let (sin, cos) = 40f32.to_radians().sin_cos();
    assert_near(world.body(block).unwrap().velocity().length(), 20.0 * (sin - 0.6 * cos), 0.05);
}

#[test]
fn a_disc_rolls_at_two_thirds_of_sliding() {
    let (mut world, disc) = on_slope(20.0, Shape::circle(0.5));
    run(&mut world, 120);
    assert_near(world.body(disc).unwrap().velocity().length(), 40.0 / 3.0 * 20f32.to_radians().sin(), 0.02);
}

#[test]
fn elastic_discs_swap_velocities() {
    let (mut world, disc) = (space(), Fixture::new(Shape::circle(0.5)).restitution(1.0).friction(0.0));
    let striker = world
        .add_body(Body::dynamic().at(vec2(-2.0, 0.0)).velocity(vec2(4.0, 0.0)).with(disc.clone()))
        .unwrap();
    let struck = drop_in(&mut world, Vec2::ZERO, disc);
    run(&mut world, 60);
    assert_close(world.body(striker).unwrap().velocity(), Vec2::ZERO, 1e-3);
    assert_close(world.body(struck).unwrap().velocity(), vec2(4.0, 0.0), 1e-3);
}

#[test]
fn a_pyramid_stands_and_sleeps() {
    for base in [20, 50] {
        let mut world = floored();
        let places = (0..base).flat_map(|row| {
            (0..base - row).map(move |i| vec2(i as f32 - (base - row - 1) as f32 / 2.0, row as f32 + 0.5))
        });
        let boxes: Vec<_> = places.map(|place| drop_in(&mut world, place, Shape::rect(1.0, 1.0))).collect();
        run(&mut world, 300);
        let top = world.body(boxes[boxes.len() - 1]).unwrap();
        assert_close(top.center(), vec2(0.0, base as f32 - 0.5), 1.5e-4 * (base * base) as f32);
        assert!(top.is_asleep());
    }
}

#[test]
fn crooked_towers_stand() {
    for (count, shift, stride) in [(40, 0.01, 2.4), (40, 0.02, 1.7), (30, 0.03, 0.9), (50, 0.01, 1.7)] {
        let mut world = floored();
        let place = |i: usize| vec2(shift * (i as f32 * stride).sin(), 0.5 + i as f32);
        let top = (0..count).map(|i| drop_in(&mut world, place(i), Shape::rect(1.0, 1.0))).last().unwrap();
        run(&mut world, 1800);
        assert_close(world.body(top).unwrap().center(), vec2(0.0, count as f32 - 0.5), 0.6);
    }
}

#[test]
fn a_chain_blocks_from_its_left_only() {
    let mut world = World::default();
    world.add_body(Body::fixed().with(Shape::chain(&[vec2(-5.0, 0.0), Vec2::ZERO, vec2(5.0, 0.0)]))).unwrap();
    let ball = world
        .add_body(Body::dynamic().at(vec2(1.0, -1.0)).velocity(vec2(0.0, 8.0)).with(Shape::circle(0.25)))
        .unwrap();
    run(&mut world, 180);
    assert_close(world.body(ball).unwrap().center(), vec2(1.0, 0.25), 0.005);
}

#[test]
fn a_sleeper_falls_when_its_support_goes() {
    let take_away: [fn(&mut World, BodyId); 4] = [
        |world, shelf| world.remove_body(shelf).unwrap(),
        |world, shelf| world.body_mut(shelf).unwrap().set_enabled(false),
        |world, shelf| world.body_mut(shelf).unwrap().set_kind(BodyKind::Dynamic),
        |world, shelf| {
            let fixture = world.body(shelf).unwrap().fixtures().next().unwrap().id();
            world.body_mut(shelf).unwrap().remove_fixture(fixture).unwrap();
        },
    ];
    for take_away in take_away {
        let mut world = World::default();
        let shelf = world.add_body(Body::fixed().at(vec2(0.0, 4.5)).with(Shape::rect(4.0, 1.0))).unwrap();
        let block = drop_in(&mut world, vec2(0.0, 5.5), Shape::rect(1.0, 1.0));
        run(&mut world, 120);
        assert!(world.body(block).unwrap().is_asleep());
        take_away(&mut world, shelf);
        run(&mut world, 30);
        assert_near(world.body(block).unwrap().center().y, 4.25, 0.02);
    }
}

#[test]
fn the_origin_is_not_the_centre_of_mass() {
    let mut world = space();
    let wedge =
        drop_in(&mut world, vec2(10.0, 0.0), Shape::polygon(&[Vec2::ZERO, vec2(3.0, 0.0), vec2(0.0, 3.0)]));
    run(&mut world, 1);
    assert_close(world.body(wedge).unwrap().center(), vec2(11.0, 1.0), 1e-5);
    assert_close(world.body(wedge).unwrap().pose().position, vec2(10.0, 0.0), 1e-5);
}
