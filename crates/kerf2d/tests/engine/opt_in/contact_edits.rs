//! A hook that changes contacts before they are solved.

use kerf2d::{Body, BodyId, ContactEdit, Event, Fixture, Shape, SoftBody, StepHooks, Vec2, World, vec2};

use super::*;

/// A slab with editable contacts, whose top is at y = 0.
fn stage() -> (World, BodyId) {
    let (mut world, slab) = (World::default(), Fixture::new(Shape::rect(200.0, 0.2)).editable_contacts(true));
    let slab = world.add_body(Body::fixed().at(vec2(0.0, -0.1)).with(slab)).unwrap();
    (world, slab)
}

fn run_with(world: &mut World, steps: usize, mut hook: impl FnMut(&mut ContactEdit) + Send) -> Vec<Event> {
    let step = |_| {
        world.step_with_hooks(DT, StepHooks::default().edit_contacts(&mut hook)).unwrap();
        world.events().to_vec()
    };
    (0..steps).flat_map(step).collect()
}

fn velocity(world: &World, body: BodyId) -> Vec2 {
    world.body(body).unwrap().velocity()
}

#[test]
fn a_contact_that_is_off_stops_nothing_at_any_speed_and_makes_no_event() {
    for speed in [0.0, 20.0, 400.0] {
        let (mut world, _) = stage();
        let [ghost, solid] = [(-3.0, 1), (3.0, 0)].map(|(x, user_data)| {
            let body = Body::dynamic().at(vec2(x, 1.0)).velocity(Vec2::Y * -speed).user_data(user_data);
            world.add_body(body.with(Shape::rect(0.3, 0.3))).unwrap()
        });
        let jelly = SoftBody::ring(vec2(0.0, 1.0), 0.5).velocity(Vec2::Y * -speed).user_data(1);
        let jelly = world.add_soft_body(jelly).unwrap();
        let events =
            run_with(&mut world, 60, |contact| contact.set_enabled(contact.parties()[1].user_data == 0));
        assert_close(velocity(&world, ghost), vec2(0.0, -speed - 10.0), 0.01);
        assert_near(world.soft_body(jelly).unwrap().center().y, center(&world, ghost).y, 0.05);
        assert_near(center(&world, solid).y, 0.15, 0.01);
        let began = events.iter().filter(|event| matches!(event, Event::ContactBegan(_)));
        assert_eq!(began.count(), 1);
    }
}

#[test]
fn edited_friction_and_surface_speed_act_as_a_fixture_s_and_last_one_step() {
    let (mut world, _) = stage();
    let sled = Body::dynamic().at(vec2(0.0, 0.25)).velocity(vec2(5.0, 0.0)).with(Shape::rect(2.0, 0.5));
    let sled = world.add_body(sled).unwrap();
    run_with(&mut world, 60, |contact| contact.set_friction(0.1).unwrap());
    assert_near(velocity(&world, sled).x, 4.0, 0.03);
    run(&mut world, 20);
    assert_near(velocity(&world, sled).x, 2.0, 0.05);
    run_with(&mut world, 60, |contact| contact.set_surface_speed(-1.5).unwrap());
    assert_near(velocity(&world, sled).x, -1.5, 0.01);
    run_with(&mut world, 30, |_| {});
    assert_near(velocity(&world, sled).x, 0.0, 0.01);
}

#[test]
fn a_hook_sees_a_contact_from_its_editable_side_and_can_make_it_bounce() {
    for is_ball_editable in [false, true] {
        let mut world = space();
        let wall = Fixture::new(Shape::rect(2.0, 9.0)).editable_contacts(!is_ball_editable);
        world.add_body(Body::fixed().at(vec2(3.0, 0.0)).with(wall)).unwrap();
        let ball = Fixture::new(Shape::circle(0.5)).editable_contacts(is_ball_editable);
        let ball = world.add_body(Body::dynamic().velocity(vec2(8.0, 0.0)).with(ball)).unwrap();
        let mut first = None;
        run_with(&mut world, 30, |contact| {
            let is_ball_first = contact.parties()[0].entity == ball;
            first.get_or_insert((is_ball_first, contact.normal(), contact.relative_velocity()));
            contact.set_restitution(0.75).unwrap();
        });
        let normal = if is_ball_editable { Vec2::X } else { -Vec2::X };
        assert_eq!(first, Some((is_ball_editable, normal, -8.0 * normal)));
        assert_close(velocity(&world, ball), vec2(-6.0, 0.0), 0.01);
    }
}

#[test]
fn a_contact_that_is_off_wakes_nothing() {
    let mut world = space();
    let sleeper = world.add_body(Body::dynamic().asleep(true).with(Shape::circle(0.5))).unwrap();
    let ghost = Fixture::new(Shape::circle(0.5)).editable_contacts(true);
    let ghost =
        world.add_body(Body::dynamic().at(vec2(-2.0, 0.0)).velocity(Vec2::X * 4.0).with(ghost)).unwrap();
    assert_eq!(run_with(&mut world, 60, |contact| contact.set_enabled(false)), []);
    assert!(world.body(sleeper).unwrap().is_asleep());
    assert_close(center(&world, ghost), vec2(2.0, 0.0), 1e-4);
}

#[test]
fn a_bad_value_is_refused_and_an_idle_hook_changes_no_bit() {
    let (mut world, _) = stage();
    (0..6_u8).for_each(|i| {
        _ = drop_in(&mut world, vec2(0.3 * f32::from(i), 1.0 + f32::from(i)), Shape::rect(0.9, 0.9))
    });
    let (mut plain, mut calls) = (world.clone(), 0);
    run_with(&mut world, 90, |contact| {
        calls += 1;
        let answers =
            [contact.set_friction(-1.0), contact.set_restitution(1.5), contact.set_surface_speed(f32::NAN)];
        for (answer, cause) in answers.into_iter().zip(["friction", "restitution", "surface speed"]) {
            assert!(answer.unwrap_err().to_string().contains(cause));
        }
    });
    run(&mut plain, 90);
    assert!(calls > 60);
    assert_eq!(world.state_hash(), plain.state_hash());
}

/// The hook answers by how often it has been called, so any change of order shows.
fn play_by_count(mut world: World) -> (u64, u32) {
    let mut calls = 0_u32;
    run_with(&mut world, 20, |contact| {
        calls += 1;
        contact.set_enabled(!calls.is_multiple_of(7));
        contact.set_friction((calls % 5) as f32 / 5.0).unwrap();
    });
    (world.state_hash(), calls)
}

#[test]
fn edits_come_in_one_order_in_clones_in_saved_worlds_and_on_any_threads() {
    let (mut world, _) = stage();
    for i in 0..1500_u16 {
        let place = vec2(0.5 * f32::from(i % 100) + 0.01 * f32::from(i % 7), 0.25 + 0.5 * f32::from(i / 100));
        drop_in(&mut world, place, Fixture::new(Shape::circle(0.25)).editable_contacts(i % 3 == 0));
    }
    run_with(&mut world, 5, |contact| contact.set_enabled(contact.normal().x < 0.9));
    let right = play_by_count(world.clone());
    assert!(right.1 > 10_000);
    copies(&world).into_iter().for_each(|copy| assert_eq!(play_by_count(copy), right));
    #[cfg(feature = "parallel")]
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| play_by_count(world.clone())), right);
    }
}
