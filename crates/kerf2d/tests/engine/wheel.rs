//! The classic soft wheel: a hub and twelve discs on distance joints.

use std::f32::consts::{PI, TAU};

use kerf2d::{Body, Fixture, Joint, Shape, SoftBody, Spring, Vec2, vec2};

use crate::support::{assert_close, assert_near, floored, run};

pub(crate) const RADIUS: f32 = 50.0 / 32.0;
pub(crate) const AREA: f32 = 3.0 * RADIUS * RADIUS;
const SPRING: Spring = Spring::new(4.0, 0.5);

pub(crate) fn wheel(center: Vec2) -> SoftBody {
    let mass = 13.0 * 0.1 * PI * 0.25 * 0.25;
    SoftBody::ring(center, RADIUS).node_radius(0.25).mass(mass).spring(SPRING).friction(1.0).restitution(0.05)
}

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
