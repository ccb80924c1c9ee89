//! What a skin keeps out.

use kerf2d::{Body, Event, Filter, Fixture, Shape, SoftBody, Spring, Vec2, World, vec2};

use super::{RADIUS, block, fullness, holds, tangled, wheel};
use crate::support::{DT, assert_near, drop_in, floored, run, space, trace};

#[test]
fn a_pellet_stays_outside_at_any_speed() {
    let way = Vec2::from_angle(std::f32::consts::TAU / 24.0);
    for speed in [3.0, 10.0, 40.0, 150.0] {
        let mut world = space();
        let id = world.add_soft_body(wheel(Vec2::ZERO)).unwrap();
        let pellet = Body::dynamic().at(way * 4.0).velocity(-way * speed).with(Shape::circle(0.05));
        let pellet = world.add_body(pellet).unwrap();
        let is_past = |world: &World| {
            let (wheel, pellet) = (world.soft_body(id).unwrap(), world.body(pellet).unwrap().center());
            holds(wheel, pellet) || (pellet - wheel.center()).dot(way) < 0.0
        };
        assert!(!trace(&mut world, 90, is_past).contains(&true), "it got in at {speed} m/s");
    }
}

#[test]
fn wheels_that_meet_head_on_part_again() {
    let mut world = space();
    let left = world.add_soft_body(wheel(vec2(-3.0, 0.0)).velocity(vec2(8.0, 0.0))).unwrap();
    world.add_soft_body(wheel(vec2(3.0, 0.4)).velocity(vec2(-8.0, 0.0))).unwrap();
    assert!(trace(&mut world, 180, tangled).iter().all(|&count| count == 0));
    assert!(world.soft_body(left).unwrap().velocity().x < 0.0);
}

#[test]
fn a_pile_of_wheels_does_not_tangle_and_falls_asleep() {
    let mut world = floored();
    for x in [-7.0, 7.0] {
        world.add_body(Body::fixed().at(vec2(x, 20.0)).with(Shape::rect(1.0, 40.0))).unwrap();
    }
    let place =
        |i: u32| vec2((4 * (i % 3)) as f32 - 4.3 + 0.5 * (i / 3 % 2) as f32, (2 + 4 * (i / 3)) as f32);
    let wheels: Vec<_> = (0..18).map(|i| world.add_soft_body(wheel(place(i))).unwrap()).collect();
    run(&mut world, 1200);
    assert_eq!(tangled(&world), 0);
    wheels.iter().for_each(|&id| assert_near(fullness(&world, id), 1.0, 0.1));
    assert!(world.soft_bodies().all(|soft| soft.is_asleep()));
}

#[test]
fn what_starts_inside_is_pushed_out() {
    let shapes = [Shape::circle(0.1), Shape::rect(0.6, 0.4), Shape::rect(6.0, 0.1), Shape::rect(8.0, 6.0)];
    for (shape, soft) in shapes.iter().flat_map(|shape| [(shape, wheel(Vec2::ZERO)), (shape, block(0.5))]) {
        let mut world = space();
        let id = world.add_soft_body(soft).unwrap();
        let body = drop_in(&mut world, vec2(0.3, 0.4), shape.clone());
        run(&mut world, 240);
        let (probe, mut found) = (world.probe(shape.clone()).unwrap(), Vec::new());
        let (soft, body) = (world.soft_body(id).unwrap(), world.body(body).unwrap());
        assert!(!holds(soft, body.center()), "{shape:?} is still inside");
        for point in soft.outline() {
            world.query().ignoring(id).at_point(point, &mut found).unwrap();
            assert!(found.is_empty(), "a node is still inside {probe:?}");
        }
    }
}

#[test]
fn soft_bodies_that_start_in_each_other_come_apart() {
    for (offset, radius) in [(1.0, RADIUS), (0.0, RADIUS), (0.3, 0.5)] {
        let mut world = space();
        let id = world.add_soft_body(wheel(Vec2::ZERO)).unwrap();
        world.add_soft_body(SoftBody::ring(vec2(offset, 0.0), radius).mass(0.2)).unwrap();
        run(&mut world, 300);
        assert_eq!(tangled(&world), 0, "from an offset of {offset}");
        assert_near(fullness(&world, id), 1.0, 0.05);
    }
}

#[test]
fn a_skin_meets_itself() {
    let outline = [[0, 0], [6, 0], [6, 1], [1, 1], [1, 2], [5, 2], [5, 3], [0, 3]]
        .map(|[x, y]| vec2(x as f32, y as f32));
    let mut world = floored();
    let jaws =
        SoftBody::lattice(Shape::polygon(&outline), 0.5).spring(Spring::new(2.0, 0.7)).at(vec2(0.0, 0.1));
    let id = world.add_soft_body(jaws).unwrap();
    let tip = world.soft_body(id).unwrap().nearest_node(vec2(5.0, 2.1)).id();
    run(&mut world, 400);
    assert_near(world.node(tip).unwrap().position().y, 1.25, 0.1);
}

#[test]
fn friction_holds_a_box_on_a_tilted_jelly() {
    let slip = |friction| {
        let mut world = floored();
        world.set_gravity(vec2(2.0, -10.0)).unwrap();
        world.add_soft_body(block(0.5).spring(Spring::new(10.0, 0.7)).at(vec2(0.0, 1.1))).unwrap();
        let body =
            drop_in(&mut world, vec2(-1.0, 2.4), Fixture::new(Shape::rect(0.8, 0.4)).friction(friction));
        run(&mut world, 60);
        world.body(body).unwrap().center().x + 1.0
    };
    assert!(slip(0.6) < 0.1 && slip(0.0) > 0.8);
}

#[test]
fn a_rope_carries_a_ball_smaller_than_its_spacing() {
    let mut world = World::default();
    let id = world.add_soft_body(SoftBody::rope(&[vec2(-2.0, 0.0), vec2(2.0, 0.0)], 1.0)).unwrap();
    for x in [-2.0, 2.0] {
        let end = world.soft_body(id).unwrap().nearest_node(vec2(x, 0.0)).id();
        world.node_mut(end).unwrap().set_pinned(true);
    }
    let ball = drop_in(&mut world, vec2(0.5, 1.0), Shape::circle(0.15));
    run(&mut world, 300);
    assert!(world.body(ball).unwrap().center().y > -1.0);
}

#[test]
fn filters_apply_and_events_name_the_soft_body_once() {
    let mut world = floored();
    let id = world.add_soft_body(wheel(vec2(0.0, 2.0)).user_data(7)).unwrap();
    let ghost = world.add_soft_body(wheel(vec2(9.0, 2.0)).filter(Filter::new(2, 2))).unwrap();
    let events = trace(&mut world, 300, |world| world.events().to_vec()).concat();
    assert!(world.soft_body(ghost).unwrap().center().y < -50.0);
    let names_it = |parties: &[kerf2d::Party; 2]| parties[1].entity == id && parties[1].user_data == 7;
    assert!(matches!(&events[0], Event::ContactBegan(parties) if names_it(parties)));
    assert!(
        matches!(&events[1], Event::Impact(impact) if names_it(&impact.parties) && impact.normal == Vec2::Y)
    );
    assert_eq!(
        events.iter().filter(|event| matches!(event, Event::FellAsleep(_))).collect::<Vec<_>>(),
        [&Event::FellAsleep(id.into())]
    );

    let soft = world.soft_body(id).unwrap();
    let load: Vec2 = soft.contacts().map(|contact| contact.impulse()).sum();
    assert_near(load.y / DT, 10.0 * soft.mass(), 0.1);
    world.remove_body(id).unwrap();
    run(&mut world, 1);
    assert!(
        world.events().iter().any(|event| matches!(event, Event::ContactEnded(parties) if names_it(parties)))
    );
}

#[test]
fn a_sleeping_soft_body_wakes_when_struck_or_when_its_support_goes() {
    let mut world = World::default();
    let shelf = world.add_body(Body::fixed().at(vec2(0.0, -0.5)).with(Shape::rect(8.0, 1.0))).unwrap();
    let id = world.add_soft_body(block(0.5).at(vec2(0.0, 1.1))).unwrap();
    run(&mut world, 150);
    assert!(world.soft_body(id).unwrap().is_asleep());
    let body = drop_in(&mut world, vec2(0.0, 3.0), Shape::rect(0.5, 0.5));
    run(&mut world, 30);
    assert!(!world.soft_body(id).unwrap().is_asleep());
    run(&mut world, 300);
    assert!(world.body(body).unwrap().is_asleep());
    world.remove_body(shelf).unwrap();
    run(&mut world, 60);
    assert!(world.body(body).unwrap().center().y < -1.0);
}
