//! The classic soft wheel: a hub and twelve discs on distance joints.

use std::f32::consts::TAU;

use kerf2d::{Body, Fixture, Joint, Shape, Vec2, vec2};

use super::{AREA, RADIUS, SPRING, fullness, wheel};
use crate::support::{assert_close, assert_near, drop_in, floored, run, trace};

#[test]
fn a_wheel_built_by_hand_lands_round_as_the_bare_ring_does() {
    let (mut world, center) = (floored(), vec2(0.0, 8.0));
    let disc = Fixture::new(Shape::circle(0.25)).density(0.1).friction(1.0).restitution(0.05);
    let places: Vec<_> = (0..12).map(|i| center + Vec2::from_angle(TAU * i as f32 / 12.0) * RADIUS).collect();
    let mut add = |&place: &Vec2| world.add_body(Body::dynamic().at(place).with(disc.clone())).unwrap();
    let (rim, hub): (Vec<_>, _) = (places.iter().map(&mut add).collect(), add(&center));
    let spring = |from, to| Joint::distance(from, to).spring(SPRING).collide(true);
    for (i, next) in (0..12).map(|i| (i, (i + 1) % 12)) {
        world.add_joint(rim[i], rim[next], spring(places[i], places[next])).unwrap();
        world.add_joint(hub, rim[i], spring(center, places[i])).unwrap();
    }
    let ring = world.add_soft_body(wheel(center).skin(false).at(vec2(10.0, 0.0))).unwrap();
    run(&mut world, 120);

    let ring = world.soft_body(ring).unwrap();
    assert_near(ring.mass(), 13.0 * world.body(hub).unwrap().mass(), 1e-6);
    for (node, disc) in ring.nodes().zip(rim.into_iter().chain([hub])) {
        assert_close(node.position() - vec2(10.0, 0.0), world.body(disc).unwrap().center(), 0.02);
    }
    assert_near(ring.area() / AREA, 0.97, 0.05);
    assert_eq!((world.bodies().count(), world.joints().count()), (14, 24), "a soft body hides its parts");
}

#[test]
fn a_wheel_squashes_springs_back_and_sleeps() {
    let mut world = floored();
    let id = world.add_soft_body(wheel(vec2(0.0, 8.0))).unwrap();
    let heights = trace(&mut world, 600, |world| world.soft_body(id).unwrap().bounds().size().y - 0.5);
    assert!(heights.iter().any(|&height| height < 0.9 * 2.0 * RADIUS));
    assert_near(fullness(&world, id), 1.0, 0.03);
    assert!(world.soft_body(id).unwrap().is_asleep());
}

#[test]
fn a_wheel_recovers_from_a_crush() {
    for segments in [12, 32] {
        let mut world = floored();
        let id = world.add_soft_body(wheel(vec2(0.0, 1.82)).segments(segments)).unwrap();
        let spared = world.add_soft_body(wheel(vec2(50.0, 1.82)).segments(segments)).unwrap();
        let anvil = drop_in(&mut world, vec2(0.0, 5.0), Fixture::new(Shape::rect(12.0, 1.0)).density(4.0));
        let heights = trace(&mut world, 180, |world| world.soft_body(id).unwrap().center().y);
        assert!(heights.iter().any(|&height| height < 1.0));
        world.remove_body(anvil).unwrap();
        run(&mut world, 300);
        assert_near(fullness(&world, id), 1.0, 0.1);
        let [height, right] = [id, spared].map(|wheel| world.soft_body(wheel).unwrap().center().y);
        assert_near(height, right, 0.05);
        assert_near(right, 1.6, 0.3);
    }
}

#[test]
fn a_wheel_survives_a_hard_throw_at_any_stiffness() {
    for (speed, hertz) in [(30.0, 4.0), (60.0, 4.0), (60.0, 20.0), (5.0, 1000.0), (30.0, 1e9)] {
        let mut world = floored();
        let thrown =
            wheel(vec2(0.0, 4.0)).velocity(vec2(0.0, -speed)).spring(kerf2d::Spring::new(hertz, 0.5));
        let id = world.add_soft_body(thrown).unwrap();
        run(&mut world, 900);
        assert_near(fullness(&world, id), 1.0, 0.05);
        assert_near(world.soft_body(id).unwrap().center().y, 1.7, 0.3);
    }
}

#[test]
fn a_stiff_wheel_of_many_segments_comes_to_rest() {
    for (segments, hertz, damping) in
        [(12, 1000.0, 0.5), (24, 1000.0, 0.5), (48, 30.0, 0.5), (32, 10.0, 5.0), (100, 59.0, 2.0)]
    {
        let mut world = floored();
        let stiff = wheel(vec2(0.0, 4.0)).segments(segments).spring(kerf2d::Spring::new(hertz, damping));
        let id = world.add_soft_body(stiff).unwrap();
        run(&mut world, 600);
        assert!(world.soft_body(id).unwrap().is_asleep(), "{segments} segments at {hertz} Hz");
    }
}

#[test]
fn a_mirrored_wheel_turns_itself_right_way_out() {
    let mut world = crate::support::space();
    let id = world.add_soft_body(wheel(Vec2::ZERO)).unwrap();
    let nodes: Vec<_> =
        world.soft_body(id).unwrap().nodes().map(|node| (node.id(), node.position())).collect();
    for (node, position) in nodes {
        world.node_mut(node).unwrap().set_position(position * vec2(1.0, -0.9)).unwrap();
    }
    assert!(fullness(&world, id) < -0.8);
    run(&mut world, 300);
    assert_near(fullness(&world, id), 1.0, 0.03);
}

#[test]
fn pressure_inflates_and_deflates() {
    let mut world = crate::support::space();
    let id = world.add_soft_body(wheel(Vec2::ZERO).pressure(1.5)).unwrap();
    run(&mut world, 120);
    assert_near(fullness(&world, id), 1.5, 0.05);
    world.soft_body_mut(id).unwrap().set_pressure(0.7).unwrap();
    run(&mut world, 120);
    assert_near(fullness(&world, id), 0.7, 0.05);
}
