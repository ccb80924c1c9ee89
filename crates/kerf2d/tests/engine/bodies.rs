//! What can be set on a body or a fixture, against closed forms, and what happens in bad states.

use std::collections::BTreeSet;

use kerf2d::{Body, BodyId, Event, Filter, Fixture, Pose, Shape, Vec2, World, vec2};

use crate::support::*;

fn block() -> Body {
    Body::dynamic().with(Shape::rect(1.0, 1.0))
}

/// Adds the body, and reads it after `steps`.
fn after(world: &mut World, steps: usize, body: Body) -> kerf2d::BodyRef<'_> {
    let id = world.add_body(body).unwrap();
    run(world, steps);
    world.body(id).unwrap()
}

fn height(world: &World, id: BodyId) -> f32 {
    world.body(id).unwrap().center().y
}

#[test]
fn damping_decays_exponentially() {
    let mut world = space();
    let body = after(
        &mut world,
        60,
        block().velocity(Vec2::X * 10.0).spin(10.0).linear_damping(1.0).angular_damping(2.0),
    );
    assert_near(body.velocity().x, 10.0 * (-1f32).exp(), 0.02);
    assert_near(body.spin(), 10.0 * (-2f32).exp(), 0.02);
}

#[test]
fn gravity_scales_and_a_massless_body_still_falls() {
    assert_near(after(&mut World::default(), 60, block().gravity_scale(-0.5)).velocity().y, 5.0, 1e-3);
    for body in [Body::dynamic(), Body::dynamic().with(Fixture::new(Shape::circle(1.0)).density(0.0))] {
        assert_near(after(&mut World::default(), 60, body).velocity().y, -10.0, 1e-3);
    }
}

#[test]
fn a_mass_of_its_own_rescales_the_inertia_and_a_lock_stops_the_turn() {
    let mut world = space();
    let id = world.add_body(block().mass(12.0)).unwrap();
    let mut body = world.body_mut(id).unwrap();
    body.apply_impulse_at(vec2(0.0, 12.0), vec2(0.5, 0.0)).unwrap();
    assert_close(vec2(body.as_ref().velocity().y, body.as_ref().spin()), vec2(1.0, 3.0), 1e-5);
    body.set_rotation_locked(true);
    body.apply_angular_impulse(5.0).unwrap();
    assert_eq!(body.as_ref().spin(), 0.0);
    body.set_mass(None).unwrap();
    assert_eq!(body.as_ref().mass(), 1.0);
}

#[test]
fn a_force_lasts_one_step() {
    let mut world = space();
    let id = world.add_body(block()).unwrap();
    world.body_mut(id).unwrap().apply_force_at(vec2(60.0, 0.0), vec2(0.0, -0.5)).unwrap();
    run(&mut world, 3);
    assert_close(
        vec2(world.body(id).unwrap().velocity().x, world.body(id).unwrap().spin()),
        vec2(1.0, 3.0),
        1e-4,
    );
}

#[test]
fn a_disabled_body_waits_and_a_teleported_one_passes_through() {
    let mut world = floored();
    let id = world.add_body(block().at(vec2(0.0, 5.0)).enabled(false)).unwrap();
    run(&mut world, 30);
    assert_eq!(height(&world, id), 5.0);
    world.body_mut(id).unwrap().set_enabled(true);
    run(&mut world, 120);
    assert_near(height(&world, id), 0.5, 0.005);
    world.body_mut(id).unwrap().set_pose(Pose::new(vec2(0.0, -10.0), 0.0)).unwrap();
    run(&mut world, 30);
    assert_near(height(&world, id), -11.25, 0.02);
}

#[test]
fn a_kinematic_body_reaches_its_target_and_carries_its_load() {
    let mut world = World::default();
    let lift = world.add_body(Body::kinematic().with(Shape::rect(4.0, 1.0))).unwrap();
    let load = world.add_body(block().at(Vec2::Y)).unwrap();
    run(&mut world, 60);
    for step in 1..=120 {
        world
            .body_mut(lift)
            .unwrap()
            .move_to(Pose::new(vec2(0.5, 1.0) * (step as f32 * DT), 0.0), DT)
            .unwrap();
        run(&mut world, 1);
    }
    assert_close(world.body(lift).unwrap().center(), vec2(1.0, 2.0), 1e-5);
    assert_close(world.body(load).unwrap().center(), vec2(1.0, 3.0), 0.03);
}

#[test]
fn a_resized_fixture_changes_the_mass_and_the_height_of_rest() {
    let mut world = floored();
    let id = world.add_body(block().at(vec2(0.0, 0.5))).unwrap();
    run(&mut world, 60);
    let fixture = world.body(id).unwrap().fixtures().next().unwrap().id();
    world.body_mut(id).unwrap().fixture_mut(fixture).unwrap().set_shape(Shape::rect(4.0, 0.5)).unwrap();
    run(&mut world, 60);
    assert_eq!(world.body(id).unwrap().mass(), 2.0);
    assert_near(height(&world, id), 0.25, 0.005);
}

#[test]
fn rolling_resistance_slows_a_disc_steadily() {
    let disc = Fixture::new(Shape::circle(0.5)).rolling_resistance(0.15);
    let rolling = Body::dynamic().at(vec2(0.0, 0.5)).velocity(vec2(3.0, 0.0)).spin(-6.0).with(disc);
    // A torque of μmgr on a disc that rolls slows it by 2μg/3.
    assert_near(after(&mut floored(), 120, rolling).velocity().x, 1.0, 0.02);
}

#[test]
fn a_conveyor_carries_what_lies_on_it_however_slowly() {
    for speed in [2.0, -0.02] {
        let mut world = World::default();
        world
            .add_body(Body::fixed().with(Fixture::new(Shape::rect(40.0, 1.0)).conveyor_speed(speed)))
            .unwrap();
        assert_close(after(&mut world, 120, block().at(Vec2::Y)).velocity(), vec2(speed, 0.0), 1e-3);
    }
}

#[test]
fn a_one_way_platform_lets_through_from_below_and_holds_from_above() {
    for (speed, is_caught) in [(9.0, true), (7.0, false)] {
        let mut world = World::default();
        world.add_body(Body::fixed().with(Fixture::new(Shape::rect(4.0, 0.5)).one_way(Vec2::Y))).unwrap();
        let y = after(&mut world, 150, block().at(vec2(0.0, -2.0)).velocity(vec2(0.0, speed))).center().y;
        assert_eq!((y - 0.75).abs() < 0.005, is_caught, "{y}");
    }
}

#[test]
fn overlapping_bodies_touch_exactly_when_their_filters_meet() {
    let mut world = space();
    let place = |i: u32| vec2((i % 17) as f32, (i / 17) as f32) * 0.7;
    let filter = |i: u32| Filter::new(1 << (i % 3), [u32::MAX, 1, 2, 3, 5, 6, 0][i as usize % 7]);
    for i in 0..300 {
        let disc = Fixture::new(Shape::circle(0.37)).filter(filter(i));
        world.add_body(Body::dynamic().at(place(i)).with(disc).user_data(i.into())).unwrap();
    }
    run(&mut world, 1);
    let ordered = |[a, b]: [u32; 2]| [a.min(b), a.max(b)];
    let touching =
        world.contacts().map(|contact| ordered(contact.parties().map(|party| party.user_data as u32)));
    let admits = |a: u32, b: u32| filter(a).mask() & filter(b).category() != 0;
    let pairs = (0..300).flat_map(|b| (0..b).map(move |a| [a, b]));
    let right = pairs.filter(|&[a, b]| place(a).distance(place(b)) < 0.74 && admits(a, b) && admits(b, a));
    assert_eq!(BTreeSet::from_iter(touching), BTreeSet::from_iter(right));
}

#[test]
fn the_pair_filter_follows_its_rule_and_the_user_data() {
    let mut world = floored();
    let [lower, upper] = [0.5, 1.5].map(|y| world.add_body(block().at(vec2(0.0, y)).user_data(7)).unwrap());
    run(&mut world, 60);
    world.set_pair_filter(|a, b| a != b);
    run(&mut world, 90);
    assert_near(height(&world, upper), 0.5, 0.005);
    world.body_mut(lower).unwrap().set_user_data(0);
    run(&mut world, 90);
    assert!(height(&world, lower) < -3.0);
    world.remove_pair_filter();
    assert_near(after(&mut world, 60, block().at(vec2(0.0, 2.0)).user_data(7)).center().y, 1.5, 0.005);
}

#[test]
fn a_blast_goes_by_width_and_fades_with_distance() {
    let mut world = space();
    let aura = Fixture::new(Shape::circle(2.0)).sensor(true).density(0.0);
    let near = world.add_body(block().with(aura).at(vec2(2.5, 0.0)).asleep(true)).unwrap();
    let plank = drop_in(&mut world, vec2(0.0, -6.25), Shape::rect(4.0, 0.5));
    let beyond = world.add_body(block().at(vec2(-9.0, 0.0))).unwrap();
    world.blast_only(Vec2::ZERO, 8.0, 4.0, Filter::new(1, 2)).unwrap();
    assert!(world.blast(Vec2::ZERO, 8.0, 1e30).is_err());
    world.blast(Vec2::ZERO, 8.0, 4.0).unwrap();
    for (id, velocity) in [(near, vec2(3.0, 0.0)), (plank, vec2(0.0, -2.0)), (beyond, Vec2::ZERO)] {
        assert_close(world.body(id).unwrap().velocity(), velocity, 1e-5);
    }
    assert!(!world.body(near).unwrap().is_asleep());
}

#[test]
fn no_speed_is_capped() {
    let mut world = space();
    let body = after(&mut world, 60, block().velocity(vec2(5e4, 0.0)).spin(2e3));
    assert_eq!((body.velocity().x, body.spin()), (5e4, 2e3));
    assert_near(body.center().x, 5e4, 0.5);
}

#[test]
fn numbers_that_are_not_finite_change_nothing() {
    let mut world = floored();
    let id = world.add_body(block()).unwrap();
    let hash = world.state_hash();
    for bad in [f32::NAN, f32::INFINITY] {
        let vector = vec2(0.0, bad);
        assert!(world.add_body(block().at(vector)).is_err() && world.add_body(block().angle(bad)).is_err());
        assert!(
            world.step(bad).is_err()
                && world.set_gravity(vector).is_err()
                && world.shift_origin(vector).is_err()
        );
        let mut body = world.body_mut(id).unwrap();
        let results = [
            body.set_pose(Pose::new(Vec2::ZERO, bad)),
            body.set_velocity(vector),
            body.set_spin(bad),
            body.apply_force(vector),
            body.apply_impulse_at(Vec2::X, vector),
            body.apply_torque(bad),
            body.set_mass(Some(bad)),
            body.set_gravity_scale(bad),
        ];
        assert!(results.iter().all(Result::is_err), "{results:?}");
    }
    assert_eq!(world.state_hash(), hash);
}

#[test]
fn a_runaway_is_set_aside_and_the_rest_carry_on() {
    let mut world = floored();
    let rocket = world.add_body(block().at(vec2(0.0, 9.0)).gravity_scale(-1e6)).unwrap();
    let other = world.add_body(block().at(vec2(5.0, 2.0))).unwrap();
    let events = trace(&mut world, 90, |world| world.events().to_vec()).concat();
    assert_eq!(events.iter().filter(|&&event| event == Event::RanAway(rocket.into())).count(), 1);
    assert!(!world.body(rocket).unwrap().is_enabled() && height(&world, rocket).is_finite());
    assert_near(height(&world, other), 0.5, 0.005);

    let lost = world.add_body(block().at(vec2(9e5, 9.0)).velocity(vec2(9e5, 0.0))).unwrap();
    run(&mut world, 90);
    assert!(!world.body(lost).unwrap().is_enabled());
    assert_eq!(world.shift_origin(-Vec2::X), Ok(()));
}

#[test]
fn thousands_at_one_point_spread_out_with_few_contacts() {
    let mut world = space();
    let discs: Vec<_> = (0..2000).map(|_| drop_in(&mut world, Vec2::ZERO, Shape::circle(0.1))).collect();
    let most = trace(&mut world, 120, |world| world.contacts().count()).into_iter().max().unwrap();
    assert!(most < 100_000, "{most} contacts");
    let radius = discs.iter().map(|&id| world.body(id).unwrap().center().length()).sum::<f32>() / 2000.0;
    assert!(radius > 1.0, "{radius}");
}
