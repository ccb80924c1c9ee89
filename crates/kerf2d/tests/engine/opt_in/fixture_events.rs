//! Contact events for each fixture, and the impulse of an impact.

use kerf2d::{Body, Event, Fixture, FixtureId, Impact, Shape, SoftBody, World, vec2};

use super::*;

/// Whether each is a begin, and its two fixtures.
fn touches(events: Vec<Event>) -> Vec<(bool, [FixtureId; 2])> {
    let touch = |event| match event {
        Event::FixtureContactBegan(parties) => Some((true, parties.map(|party| party.fixture))),
        Event::FixtureContactEnded(parties) => Some((false, parties.map(|party| party.fixture))),
        _ => None,
    };
    events.into_iter().filter_map(touch).collect()
}

fn impacts(world: &mut World, steps: usize) -> Vec<Impact> {
    let impact = |event| if let Event::Impact(impact) = event { Some(impact) } else { None };
    events(world, steps).into_iter().filter_map(impact).collect()
}

fn foot() -> Fixture {
    Fixture::new(Shape::rect(0.5, 0.5)).friction(0.0).contact_events(true)
}

#[test]
fn a_foot_is_told_of_each_tile_and_the_rest_of_its_body_of_none() {
    let mut world = World::default();
    let tile = |i: u8| Shape::rect(2.0, 1.0).at(vec2(2.0 * f32::from(i), -0.75));
    let floor = world.add_body((0..3).map(tile).fold(Body::fixed(), Body::with)).unwrap();
    let heel = Fixture::new(Shape::rect(0.5, 0.5).at(vec2(-0.5, 0.0))).friction(0.0);
    let sled = world.add_body(Body::dynamic().velocity(vec2(4.0, 0.0)).with(heel).with(foot())).unwrap();
    let ids = |body| Vec::from_iter(world.body(body).unwrap().fixtures().map(|fixture| fixture.id()));
    let (tiles, foot) = (ids(floor), ids(sled)[1]);
    let right = [(true, 0), (true, 1), (false, 0), (true, 2), (false, 1)];
    assert_eq!(touches(events(&mut world, 60)), right.map(|(begins, tile)| (begins, [foot, tiles[tile]])));
}

#[test]
fn a_touch_lasts_through_sleep_and_saving_and_ends_once() {
    let mut world = floored();
    let block = drop_in(&mut world, vec2(0.0, 1.0), foot());
    let [(true, fixtures)] = touches(events(&mut world, 120))[..] else { panic!("other events came") };
    assert!(is_all_asleep(&world));
    let ways_to_go: [&dyn Fn(&mut World); 4] = [
        &|world| world.remove_body(block).unwrap(),
        &|world| world.body_mut(block).unwrap().set_enabled(false),
        &|world| world.body_mut(block).unwrap().set_velocity(vec2(0.0, 9.0)).unwrap(),
        &|world| world.body_mut(block).unwrap().fixture_mut(fixtures[0]).unwrap().set_contact_events(false),
    ];
    for go in ways_to_go {
        for mut world in copies(&world) {
            assert_eq!(touches(events(&mut world, 5)), []);
            go(&mut world);
            assert_eq!(touches(events(&mut world, 5)), [(false, fixtures)]);
        }
    }
}

#[test]
fn a_fixture_is_told_of_a_soft_body_with_or_without_a_skin() {
    for has_skin in [true, false] {
        let mut world = World::default();
        world.add_body(Body::fixed().with(Fixture::new(Shape::rect(9.0, 1.0)).contact_events(true))).unwrap();
        let jelly = SoftBody::lattice(Shape::rect(1.0, 1.0), 0.5).at(vec2(0.0, 1.2)).skin(has_skin);
        let jelly = world.add_soft_body(jelly).unwrap();
        let began =
            |event: &Event| matches!(event, Event::FixtureContactBegan([_, other]) if other.entity == jelly);
        assert!(events(&mut world, 120).iter().any(began));
        world.remove_body(jelly).unwrap();
        assert!(matches!(touches(events(&mut world, 2))[..], [(false, _)]));
    }
}

#[test]
fn an_impact_gives_the_momentum_that_it_took_whenever_in_the_step_it_comes() {
    for (restitution, i) in [0.0, 0.5].into_iter().flat_map(|share| (0..40).map(move |i| (share, i as f32))) {
        for shape in [Shape::circle(0.5), Shape::rect(1.0, 1.0)] {
            let mut world = space();
            world.add_body(Body::fixed().at(vec2(0.0, -1.0)).with(Shape::rect(9.0, 2.0))).unwrap();
            let body = Body::dynamic().mass(3.0).at(vec2(0.0, 1.0 + 0.0047 * i)).velocity(vec2(0.0, -10.0));
            world.add_body(body.with(Fixture::new(shape).restitution(restitution))).unwrap();
            let [impact] = impacts(&mut world, 10)[..] else { panic!("other impacts came") };
            assert_near(impact.impulse, 30.0 * (1.0 + restitution), 0.3);
        }
    }
}

#[cfg(feature = "serde")]
#[test]
fn an_impact_keeps_its_impulse_in_a_saved_world_and_through_serde() {
    let mut world = floored();
    world
        .add_body(Body::dynamic().at(vec2(0.0, 0.55)).velocity(vec2(0.0, -9.0)).with(Shape::circle(0.5)))
        .unwrap();
    assert!(impacts(&mut world, 1)[0].impulse > 7.0);
    assert!(copies(&world).iter().all(|copy| copy.events() == world.events()));
    let bytes = postcard::to_allocvec(&(world.events(), 7_u8)).unwrap();
    assert_eq!(postcard::from_bytes(&bytes), Ok((world.events().to_vec(), 7_u8)));
}
