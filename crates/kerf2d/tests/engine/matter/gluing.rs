//! Adding matter to a body: glue and fill.

use kerf2d::{Body, BodyKind, Entity, Fixture, Joint, Shape, Vec2, vec2};
use proptest::prelude::*;

use super::*;
use crate::matter_support::*;
use crate::support::*;

#[test]
fn materials_textures_and_joints_carry_over() {
    let (mut world, host) = alone(square());
    let icy = Fixture::new(Shape::rect(2.0, 1.0)).density(3.0).friction(0.01).user_data(5);
    let other = world.add_body(Body::dynamic().at(vec2(2.5, 1.0)).angle(1.5).user_data(9).with(icy)).unwrap();
    let pose = world.body(other).unwrap().pose();
    let hook = pose.to_world(vec2(0.8, 0.1));
    let rope = world.add_joint(Entity::Ground, other, Joint::distance(vec2(3.0, 9.0), hook)).unwrap();
    let between = world.add_joint(host, other, Joint::revolute(vec2(2.0, 1.0))).unwrap();
    world.glue(host, other).unwrap();

    assert!(world.body(other).is_err() && world.joint(between).is_err());
    assert_eq!(world.joint(rope).unwrap().entities(), [Entity::Ground, host.into()]);
    assert_close(world.joint(rope).unwrap().anchors()[1], hook, 1e-5);
    world.slice(&path([[1.0, -1.0], [1.0, 3.0]])).unwrap();
    let mut fixtures = world.bodies().flat_map(|body| body.fixtures());
    let icy = fixtures.find(|fixture| fixture.user_data() == 5).unwrap();
    assert_eq!((icy.density(), icy.friction(), icy.original_user_data()), (3.0, 0.01, Some(9)));
    assert_close(icy.texture_point(hook), vec2(0.8, 0.1), 1e-5);
}

#[test]
fn a_dart_that_is_glued_deep_inside_gives_its_momentum() {
    let (mut world, target) = alone(Shape::rect(3.0, 3.0));
    let dart = world.add_body(Body::dynamic().velocity(vec2(50.0, 0.0)).with(Shape::rect(1.0, 1.0))).unwrap();
    world.glue(target, dart).unwrap();
    assert_masses(&world, &[9.0]);
    assert_close(world.body(target).unwrap().velocity(), vec2(5.0, 0.0), 1e-4);
}

#[test]
fn masses_that_were_given_outright_add_up() {
    let mut world = space();
    let mut add =
        |x, mass| world.add_body(Body::dynamic().at(Vec2::X * x).mass(mass).with(square())).unwrap();
    let (light, heavy) = (add(0.0, 1.0), add(2.0, 30.0));
    world.glue(light, heavy).unwrap();
    world.slice(&path([[1.0, -1.0], [1.0, 3.0]])).unwrap();
    assert_masses(&world, &[0.5, 30.5]);
}

#[test]
fn what_is_glued_to_a_wall_stays_there() {
    for is_wall_first in [true, false] {
        let mut world = World::default();
        let wall = world.add_body(Body::fixed().with(square())).unwrap();
        let brick = drop_in(&mut world, vec2(2.0, 0.0), square());
        let [first, second] = if is_wall_first { [wall, brick] } else { [brick, wall] };
        world.glue(first, second).unwrap();
        run(&mut world, 10);
        assert!(world.body(first).unwrap().kind() == BodyKind::Static && is_solid(&world, vec2(3.0, 1.99)));
    }
}

#[test]
fn filling_a_crater_lifts_what_slept_in_it() {
    let mut world = World::default();
    let ground = Body::fixed().at(vec2(0.0, -1.0)).cuttable(true).with(Shape::rect(200.0, 2.0));
    let ground = world.add_body(ground).unwrap();
    world.carve(Shape::rect(4.0, 0.4)).unwrap();
    let ball = drop_in(&mut world, vec2(0.0, 0.3), Shape::circle(0.5));
    run(&mut world, 60);
    assert!(is_all_asleep(&world));
    assert_near(world.fill(ground, Shape::rect(9.0, 1.0).at(vec2(0.0, -0.5))).unwrap(), 0.8, 1e-4);
    run(&mut world, 90);
    assert_close(center(&world, ball), vec2(0.0, 0.5), 0.01);
}

#[test]
fn digging_and_filling_one_hole_again_and_again_adds_no_parts() {
    let (mut world, body) = alone(Shape::rect(8.0, 8.0));
    let mut round = || {
        world.carve(Shape::circle(1.0)).unwrap();
        world.fill(body, Shape::circle(1.0)).unwrap();
        part_count(world.body(body).unwrap())
    };
    let counts: Vec<usize> = (0..20).map(|_| round()).collect();
    assert_eq!(counts[0], counts[19]);
    assert_masses(&world, &[64.0]);
}

#[test]
fn bad_glue_and_fill_are_refused() {
    let (mut world, body) = alone(square());
    let [gone, far] = [5.0, 9e5].map(|x| drop_in(&mut world, Vec2::X * x, square()));
    let opposite = drop_in(&mut world, Vec2::X * -9e5, square());
    let sensor = drop_in(&mut world, Vec2::Y * 9.0, Fixture::new(square()).sensor(true));
    world.remove_body(gone).unwrap();
    assert_refusal(&mut world, "glued to itself", |world| world.glue(body, body));
    assert_refusal(&mut world, "no longer exists", |world| world.glue(body, gone));
    assert_refusal(&mut world, "no longer exists", |world| world.glue(gone, body));
    assert_refusal(&mut world, "point of the result", |world| world.glue(far, opposite));
    assert_refusal(&mut world, "no longer exists", |world| world.fill(gone, square()));
    assert_refusal(&mut world, "no matter", |world| world.fill(sensor, square()));
    assert_refusal(&mut world, "radius", |world| world.fill(body, Shape::circle(0.0)));
    assert_refusal(&mut world, "a chain has no area", |world| {
        world.fill(body, Shape::chain(&[Vec2::X, Vec2::Y]))
    });
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn bodies_that_do_not_overlap_keep_their_mass_and_momentum(
        a in thrown_bodies(),
        b in thrown_bodies(),
        mass in prop::option::of(0.1f32..50.0),
    ) {
        let mut world = space();
        let b = b.at(vec2(9.0, 9.0));
        let [a, b] = [a.at(Vec2::ZERO), mass.into_iter().fold(b, Body::mass)]
            .map(|body| world.add_body(body).unwrap());
        let before = totals(&world, Vec2::ZERO);
        world.glue(a, b).unwrap();
        let after = totals(&world, Vec2::ZERO);
        prop_assert!(
            (0..4).all(|i| (after[i] - before[i]).abs() < 1e-3 * (before[0] + before[i].abs())),
            "{before:?} {after:?}"
        );
        prop_assert!(after[4] <= before[4] * 1.0001);
    }

    #[test]
    fn overlap_counts_once_and_the_order_of_the_two_does_not_matter(
        a in thrown_bodies(),
        b in thrown_bodies(),
    ) {
        let glued = |bodies: [&Body; 2]| {
            let mut world = space();
            let [host, other] = bodies.map(|body| world.add_body(body.clone()).unwrap());
            let before = totals(&world, Vec2::ZERO);
            world.glue(host, other).unwrap();
            let after = totals(&world, Vec2::ZERO);
            assert!(after[4] <= before[4] * 1.0001, "{before:?} {after:?}");
            let rest = world.fill(host, Shape::rect(20.0, 20.0)).unwrap();
            assert_near(after[0] as f32 + rest, 400.0, 0.01);
            after
        };
        let (one, other) = (glued([&a, &b]), glued([&b, &a]));
        prop_assert!(
            one.iter().zip(other).all(|(x, y)| (x - y).abs() < 0.01 * (1.0 + one[4])),
            "{one:?} {other:?}"
        );
    }

    #[test]
    fn the_pieces_of_a_cut_are_glued_back_into_one_that_holds_together(
        (kind, pieces, seed, blow) in (0..5u8, 2..20usize, any::<u64>(), vectors(1.0)),
        (heading, offset) in (0f32..6.3, -0.5f32..0.5),
    ) {
        let (mut world, body) = alone(convex_shape(kind, 2.0));
        let mass = masses(&world)[0];
        world.shatter(body, blow, pieces, seed).unwrap();
        let shards: Vec<_> = world.bodies().map(|shard| shard.id()).collect();
        shards[1..].iter().for_each(|&shard| world.glue(shards[0], shard).unwrap());
        assert_masses(&world, &[mass]);
        world.slice(&[-3.0, 3.0].map(|x| vec2(x, offset).rotate(Vec2::from_angle(heading)))).unwrap();
        prop_assert_eq!(world.bodies().count(), 2);
    }

    #[test]
    fn a_fill_undoes_a_carve(
        cutter in shapes(),
        at in vectors(20.0),
        angle in 0f32..6.3,
        tilt in -1f32..1.0,
    ) {
        let mut world = space();
        let body = world.add_body(Body::dynamic().at(at).angle(angle).with(Shape::rect(14.0, 14.0))).unwrap();
        world.carve(cutter.clone().at(at)).unwrap();
        let pieces: Vec<_> = world.bodies().map(|piece| piece.id()).collect();
        pieces[1..].iter().for_each(|&piece| world.glue(pieces[0], piece).unwrap());
        prop_assert!(pieces.len() > 1 || pieces == [body]);
        world.fill(pieces[0], cutter.at(at)).unwrap();
        assert_near(masses(&world)[0], 196.0, 5e-3);
        world.slice(&[-20.0, 20.0].map(|x| at + vec2(x, tilt * x))).unwrap();
        let halves = masses(&world);
        prop_assert!(halves.len() == 2 && (halves[0] - 98.0).abs() < 0.01, "{halves:?}");
    }
}
