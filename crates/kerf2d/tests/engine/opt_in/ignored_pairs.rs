//! Two bodies that pass through each other.

use kerf2d::{Body, BodyId, Entity, Event, Fixture, Shape, SoftBody, Softening, Vec2, World, vec2};

use super::*;

/// A floor, and a shelf above it whose top is at y = 3.
fn shelved() -> (World, BodyId) {
    let mut world = floored();
    let shelf = world.add_body(Body::fixed().at(vec2(0.0, 2.9)).with(Shape::rect(12.0, 0.2))).unwrap();
    (world, shelf)
}

#[test]
fn one_of_two_sleepers_falls_through_what_it_ignores_and_lands_on_it_again() {
    let (mut world, shelf) = shelved();
    let [ghost, other] = [-2.0, 2.0].map(|x| drop_in(&mut world, vec2(x, 3.5), Shape::rect(1.0, 1.0)));
    run(&mut world, 90);
    world.set_pair_ignored(shelf, ghost, true).unwrap();
    assert!(world.body(other).unwrap().is_asleep());
    for mut world in copies(&world) {
        assert_eq!(Vec::from_iter(world.ignored_pairs()), [[shelf, ghost].map(Entity::from)]);
        assert!(events(&mut world, 120).iter().any(|event| matches!(event, Event::ContactEnded(_))));
        assert_near(center(&world, ghost).y, 0.5, 0.01);
        assert_near(center(&world, other).y, 3.5, 0.01);
        world.body_mut(ghost).unwrap().set_velocity(vec2(0.0, 9.0)).unwrap();
        run(&mut world, 50);
        world.set_pair_ignored(ghost, shelf, false).unwrap();
        run(&mut world, 90);
        assert_near(center(&world, ghost).y, 3.5, 0.01);
    }
}

#[test]
fn a_bullet_and_a_soft_body_pass_and_a_sensor_is_blind() {
    let (mut world, shelf) = shelved();
    let shot = Body::dynamic().at(vec2(-4.0, 9.0)).velocity(vec2(0.0, -500.0)).bullet(true);
    let shot = world.add_body(shot.with(Shape::circle(0.05))).unwrap();
    let sensor = Fixture::new(Shape::rect(1.0, 9.0)).sensor(true).swept(true);
    let sensor = world.add_body(Body::fixed().at(vec2(-4.0, 0.0)).with(sensor)).unwrap();
    world.set_pair_ignored(shot, sensor, true).unwrap();
    let jelly = |x, has_skin| SoftBody::lattice(Shape::rect(1.0, 1.0), 0.5).at(vec2(x, 4.0)).skin(has_skin);
    let jellies = [jelly(0.0, true), jelly(4.0, false)].map(|jelly| world.add_soft_body(jelly).unwrap());
    for body in [shot.into(), jellies[0].into(), Entity::from(jellies[1])] {
        world.set_pair_ignored(body, shelf, true).unwrap();
    }
    assert!(!events(&mut world, 90).iter().any(|event| matches!(event, Event::SensorEntered(_))));
    assert_near(center(&world, shot).y, 0.05, 0.01);
    assert!(jellies.iter().all(|&jelly| world.soft_body(jelly).unwrap().center().y < 1.5));
}

#[test]
fn what_is_made_of_a_body_ignores_what_it_did_and_a_newcomer_does_not() {
    let (mut world, shelf) = shelved();
    let block = drop_in(&mut world, vec2(0.0, 5.0), Shape::rect(2.0, 2.0));
    world.set_pair_ignored(block, shelf, true).unwrap();
    let edits: [&dyn Fn(&mut World); 4] = [
        &|world| _ = world.slice(&[vec2(0.0, 7.0), vec2(0.0, 3.5)]).unwrap(),
        &|world| _ = world.shatter(block, vec2(0.0, 5.0), 5, 1).unwrap(),
        &|world| _ = world.soften(block, Softening::new(0.5)).unwrap(),
        &|world| world.remove_body(block).unwrap(),
    ];
    for (edit, count) in edits.into_iter().zip([2, 5, 1, 0]) {
        let mut world = world.clone();
        edit(&mut world);
        let newcomer = drop_in(&mut world, vec2(4.0, 5.0), Shape::circle(0.5));
        assert_eq!(world.ignored_pairs().count(), count);
        assert!(!world.is_pair_ignored(newcomer, shelf) && !world.is_pair_ignored(block, shelf));
    }
}

#[test]
fn an_ignored_tile_does_not_hide_the_side_of_its_neighbour() {
    let mut world = space();
    let [near, _] = [0.0, 1.0]
        .map(|x| world.add_body(Body::fixed().at(Vec2::X * x).with(Shape::rect(1.0, 4.0))).unwrap());
    let ball = Body::dynamic().at(vec2(-2.0, 0.0)).velocity(Vec2::X * 3.0).with(Shape::circle(0.25));
    let ball = world.add_body(ball).unwrap();
    world.set_pair_ignored(ball, near, true).unwrap();
    run(&mut world, 90);
    assert_close(center(&world, ball), vec2(0.25, 0.0), 0.01);
}

#[test]
fn a_pair_must_be_two_whole_bodies_that_exist() {
    let (mut world, shelf) = shelved();
    let gone = drop_in(&mut world, Vec2::ZERO, Shape::circle(1.0));
    world.remove_body(gone).unwrap();
    for (other, cause) in [(gone.into(), "body"), (shelf.into(), "twice"), (Entity::Ground, "ground")] {
        let refusal = world.set_pair_ignored(shelf, other, true).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(world.ignored_pairs().count(), 0);
    }
}
