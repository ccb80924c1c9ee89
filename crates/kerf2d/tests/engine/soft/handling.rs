//! Pins, joints, pushes and queries.

use kerf2d::{Aabb, Body, Entity, Event, Fixture, Joint, Motor, Shape, SoftBody, Spring, Vec2, World, vec2};

use super::{RADIUS, block, momentum, wheel};
use crate::support::{assert_close, assert_near, floored, run, space};

#[test]
fn a_pinned_node_holds_until_it_is_let_go() {
    let mut world = World::default();
    let id = world.add_soft_body(block(0.5).linear_damping(2.0)).unwrap();
    let corner = world.soft_body(id).unwrap().nearest_node(vec2(2.0, 1.0)).id();
    world.node_mut(corner).unwrap().set_pinned(true);
    run(&mut world, 600);
    let soft = world.soft_body(id).unwrap();
    assert_eq!(world.node(corner).unwrap().position(), vec2(2.0, 1.0));
    assert_near(soft.center().x, 2.0, 0.1);
    assert!(soft.is_asleep());
    world.node_mut(corner).unwrap().set_pinned(false);
    run(&mut world, 60);
    assert!(world.node(corner).unwrap().position().y < -1.0);
}

#[test]
fn a_soft_body_is_dragged_by_its_nearest_node() {
    let mut world = space();
    let id = world.add_soft_body(wheel(Vec2::ZERO)).unwrap();
    let node = world.soft_body(id).unwrap().nodes().next().unwrap().id();
    let drag = world.add_joint(Entity::Ground, id, Joint::drag(vec2(RADIUS, 0.0), 100.0)).unwrap();
    assert_eq!(world.joint(drag).unwrap().entities(), [Entity::Ground, node.into()]);
    world.joint_mut(drag).unwrap().set_target(vec2(6.0, 0.0)).unwrap();
    run(&mut world, 240);
    assert_close(world.node(node).unwrap().position(), vec2(6.0, 0.0), 0.05);
    assert!(world.remove_body(node).is_err() && world.remove_body(Entity::Ground).is_err());
    world.remove_body(id).unwrap();
    assert!(world.joint(drag).is_err() && world.node(node).is_err() && world.soft_body(id).is_err());
}

#[test]
fn pushes_add_their_momentum() {
    let mut world = space();
    let id = world.add_soft_body(block(0.5)).unwrap();
    let node = world.soft_body(id).unwrap().nearest_node(Vec2::ONE).id();
    world.node_mut(node).unwrap().apply_impulse(vec2(0.0, 0.5)).unwrap();
    let mut soft = world.soft_body_mut(id).unwrap();
    soft.apply_impulse(vec2(3.0, 0.0)).unwrap();
    soft.apply_force(vec2(60.0, 0.0)).unwrap();
    assert!(soft.apply_impulse(Vec2::NAN).is_err() && soft.translate(vec2(2e6, 0.0)).is_err());
    run(&mut world, 30);
    assert_close(momentum(&world), vec2(4.0, 0.5), 1e-3);
}

#[test]
fn a_car_on_two_motorised_soft_wheels_drives_over_bumps() {
    let mut world = floored();
    for x in [8.0, 12.0, 15.0] {
        world.add_body(Body::fixed().at(vec2(x, -0.2)).with(Shape::circle(0.5))).unwrap();
    }
    let chassis = world.add_body(Body::dynamic().at(vec2(0.0, 1.4)).with(Shape::rect(4.0, 0.6))).unwrap();
    for hub in [vec2(-1.6, 1.0), vec2(1.6, 1.0)] {
        let tyre = SoftBody::ring(hub, 0.8).segments(16).spring(Spring::new(10.0, 0.5)).friction(1.5);
        let tyre = world.add_soft_body(tyre).unwrap();
        world.add_joint(chassis, tyre, Joint::revolute(hub).motor(Motor::new(-5.0, 30.0))).unwrap();
    }
    run(&mut world, 420);
    let chassis = world.body(chassis).unwrap();
    assert!(chassis.center().x > 20.0, "it got to {}", chassis.center());
    assert_near(chassis.center().y, 1.25, 0.2);
}

#[test]
fn queries_sensors_and_blasts_see_the_skin_and_the_flesh() {
    let (mut world, mut found) = (space(), Vec::new());
    let id = world.add_soft_body(block(1.0)).unwrap();
    world.soft_body_mut(id).unwrap().translate(vec2(10.0, 0.0)).unwrap();
    let hit = world.query().ray(vec2(10.5, 5.0), vec2(10.5, -5.0)).unwrap().unwrap();
    assert_eq!(hit.party.entity, id);
    assert_close(hit.point, vec2(10.5, 1.1), 1e-4);
    for (point, count) in [(vec2(10.3, 0.2), 1), (vec2(10.5, 1.05), 1), (vec2(10.5, 1.15), 0)] {
        world.query().at_point(point, &mut found).unwrap();
        assert_eq!(found.len(), count, "at {point}");
    }
    world.query().in_box(Aabb::new(vec2(0.0, -5.0), vec2(20.0, 5.0)), &mut found).unwrap();
    assert_eq!(found.len(), 1);

    world
        .add_body(Body::fixed().at(vec2(10.0, 0.0)).with(Fixture::new(Shape::circle(0.2)).sensor(true)))
        .unwrap();
    run(&mut world, 1);
    assert!(matches!(world.events(), [Event::SensorEntered([_, visitor])] if visitor.entity == id));
    world.blast(vec2(10.0, -101.0), 200.0, 1.0).unwrap();
    // Half the strength, over a width of 4.2 m.
    assert_close(momentum(&world), vec2(0.0, 2.1), 0.15);
}

#[test]
fn a_clone_and_a_shifted_origin_go_on_alike() {
    let mut world = floored();
    world.add_soft_body(block(0.5).at(vec2(0.0, 1.2))).unwrap();
    let top = world.add_soft_body(wheel(vec2(0.2, 4.5))).unwrap();
    run(&mut world, 40);
    let (mut copy, mut shifted) = (world.clone(), world.clone());
    shifted.shift_origin(vec2(64.0, 0.0)).unwrap();
    [&mut world, &mut copy, &mut shifted].into_iter().for_each(|world| run(world, 40));
    assert_eq!(copy.state_hash(), world.state_hash());
    assert_close(
        shifted.soft_body(top).unwrap().center() + vec2(64.0, 0.0),
        world.soft_body(top).unwrap().center(),
        0.01,
    );
    shifted.validate().unwrap();
}
