//! Contacts, impacts, sensors and sleep, as they are reported.

use kerf2d::{Body, BodyId, Event, Filter, Fixture, Pose, Shape, Vec2, World, vec2};

use crate::support::*;

fn events(world: &mut World, steps: usize) -> Vec<Event> {
    trace(world, steps, |world| world.events().to_vec()).concat()
}

/// Each takes a unit box at (0, 0.5) out of its place.
const WAYS_TO_GO: [fn(&mut World, BodyId); 5] = [
    |world, id| world.remove_body(id).unwrap(),
    |world, id| world.body_mut(id).unwrap().set_enabled(false),
    |world, id| world.body_mut(id).unwrap().set_pose(Pose::new(vec2(0.0, 50.0), 0.0)).unwrap(),
    |world, id| _ = world.slice_only(&[vec2(0.0, 2.0), vec2(0.0, -1.0)], id).unwrap(),
    |world, id| {
        let fixture = world.body(id).unwrap().fixtures().next().unwrap().id();
        world.body_mut(id).unwrap().fixture_mut(fixture).unwrap().set_filter(Filter::new(0, 0));
    },
];

#[test]
fn a_landing_is_a_begin_an_impact_and_then_sleep() {
    let mut world = floored();
    let ball = drop_in(&mut world, vec2(3.0, 5.5), Shape::circle(0.5));
    let [Event::ContactBegan(parties), Event::Impact(impact), Event::FellAsleep(sleeper)] =
        events(&mut world, 150)[..]
    else {
        panic!("other events came");
    };
    assert!(parties == impact.parties && parties[1].entity == ball && sleeper == ball);
    assert_close(impact.point, vec2(3.0, 0.0), 0.2);
    assert_close(impact.normal, Vec2::Y, 1e-6);
    assert_near(impact.speed, 10.0, 0.2);
    assert_eq!(world.moved_bodies().count(), 0);
    world.body_mut(ball).unwrap().wake();
    assert_eq!(events(&mut world, 1), [Event::Woke(ball.into())]);
    assert_eq!(world.moved_bodies().map(|body| body.id()).collect::<Vec<_>>(), [ball]);
}

#[test]
fn contact_impulses_bear_the_weight_and_the_friction() {
    for (speed, force) in [(0.0, vec2(0.0, 20.0)), (9.0, vec2(-12.0, 20.0))] {
        let mut world = floored();
        let sled = Body::dynamic().at(vec2(0.0, 0.25)).velocity(vec2(speed, 0.0)).with(Shape::rect(4.0, 0.5));
        let sled = world.add_body(sled).unwrap();
        run(&mut world, 60);
        let contact = world.body(sled).unwrap().contacts().next().unwrap();
        assert!(contact.parties()[1].entity == sled && contact.points().len() == 2);
        assert_close(contact.impulse() / DT, force, 0.05);
    }
}

#[test]
fn contacts_and_visits_end_with_the_parties_that_began_them() {
    for go in WAYS_TO_GO {
        let mut world = floored();
        world.add_body(Body::fixed().with(Fixture::new(Shape::circle(2.0)).sensor(true))).unwrap();
        let block = world
            .add_body(Body::dynamic().at(vec2(0.0, 0.5)).user_data(9).with(Shape::rect(1.0, 1.0)))
            .unwrap();
        let [Event::ContactBegan(contact), Event::SensorEntered(visit), _] = events(&mut world, 60)[..]
        else {
            panic!("other events came");
        };
        assert_eq!((world.sensor_overlaps(), visit[1].user_data), (&[visit][..], 9));
        go(&mut world, block);
        let after = events(&mut world, 5);
        for end in [Event::ContactEnded(contact), Event::SensorExited(visit)] {
            assert_eq!(after.iter().filter(|&&event| event == end).count(), 1, "{after:?}");
        }
    }
}

#[test]
fn a_sensor_times_a_passing_body_and_does_not_slow_it() {
    for body in [Body::dynamic(), Body::kinematic()] {
        let mut world = space();
        world.add_body(Body::fixed().with(Fixture::new(Shape::rect(2.0, 2.0)).sensor(true))).unwrap();
        let dumbbell = body.with(Shape::circle(0.25)).with(Shape::circle(0.25).at(-Vec2::X));
        let id = world.add_body(dumbbell.at(vec2(-2.3, 0.0)).velocity(vec2(6.0, 0.0))).unwrap();
        let counts = trace(&mut world, 60, |world| world.events().len());
        assert_eq!((1..).zip(counts).filter(|&(_, count)| count > 0).collect::<Vec<_>>(), [(11, 1), (46, 1)]);
        assert_eq!(world.body(id).unwrap().velocity().x, 6.0);
    }
}
