//! Lifts, one-way platforms, and what a move reports.

use kerf2d::{Body, Character, Entity, Event, Fixture, Shape, StrideOptions, Vec2, World, vec2};

use super::*;

/// Its top is at y = 0.
fn deck(width: f32) -> Fixture {
    Fixture::new(Shape::rect(width, 0.2).at(vec2(0.0, -0.1)))
}

/// One step of the manual's loop, with no key held. Returns the velocity for the next.
fn coast(hero: &mut Hero, velocity: Vec2, character: Character) -> Vec2 {
    let velocity = velocity + hero.world.gravity() * DT;
    let stride = hero.world.move_character(hero.body, character, velocity, DT).unwrap();
    run(&mut hero.world, 1);
    stride.ground.map_or(stride.velocity + stride.ground_velocity, |_| Vec2::ZERO)
}

#[test]
fn it_lands_on_a_one_way_lift_however_fast_that_rises() {
    for (speed, i) in [0.5, 5.0, 30.0].into_iter().flat_map(|speed| (0..12).map(move |i| (speed, i as f32))) {
        let mut world = World::default();
        world.add_body(Body::kinematic().velocity(Vec2::Y * speed).with(deck(6.0).one_way(Vec2::Y))).unwrap();
        for mut hero in heroes(&world, vec2(0.0, 1.0 + 0.043 * i)) {
            assert!(is_grounded(&hero.walk(0.0, 60)[30..]), "{speed} m/s, drop {i}");
            assert_close(hero.feet(), vec2(0.0, speed + SKIN), 2e-3);
        }
    }
}

#[test]
fn a_jump_with_the_ground_s_velocity_comes_down_where_it_left() {
    for velocity in [vec2(6.0, 0.0), vec2(-3.0, 8.0), vec2(2.0, -8.0)] {
        let mut world = World::default();
        let lift = world.add_body(Body::kinematic().velocity(velocity).with(deck(2.0))).unwrap();
        for mut hero in heroes(&world, Vec2::ZERO) {
            let (mut own, mut highest) = (Vec2::ZERO, 0.0_f32);
            for step in 0..90 {
                own = coast(&mut hero, if step == 5 { vec2(0.0, 5.0) } else { own }, Character::default());
                highest = highest.max(hero.feet().y - hero.world.body(lift).unwrap().pose().position.y);
            }
            assert_near(highest, 1.25, 0.05);
            assert_close(hero.feet(), 1.5 * velocity + Vec2::Y * SKIN, 5e-3);
        }
    }
}

#[test]
fn the_ground_s_velocity_is_that_of_the_place_and_is_given_once_more_at_an_edge() {
    let mut world = World::default();
    world.add_body(Body::kinematic().velocity(Vec2::X).with(deck(2.0).conveyor_speed(2.0))).unwrap();
    for mut hero in heroes(&world, Vec2::ZERO) {
        let strides = hero.walk(4.0, 40);
        let off = strides.iter().position(|stride| stride.ground.is_none()).unwrap();
        assert_close(strides[0].ground_velocity, vec2(3.0, 0.0), 1e-4);
        assert!(strides[off].ground_velocity.x > 1.0, "{:?}", strides[off]);
        assert!(strides[off + 1..].iter().all(|stride| stride.ground_velocity == Vec2::ZERO));
    }
    let mut world = World::default();
    world.add_body(Body::kinematic().spin(0.1).with(deck(12.0))).unwrap();
    for mut hero in heroes(&world, vec2(5.0, SKIN)) {
        assert_close(hero.walk(0.0, 2)[1].ground_velocity, vec2(0.0, 0.5), 0.05);
    }
}

#[test]
fn one_move_drops_it_through_one_platform() {
    for (kind, velocity) in [(Body::fixed(), 0.0), (Body::kinematic(), 2.0), (Body::kinematic(), -1.0)] {
        let mut world = World::default();
        let lift = kind.velocity(Vec2::Y * velocity);
        for height in [0.0, -1.0] {
            world.add_body(lift.clone().at(Vec2::Y * height).with(deck(4.0).one_way(Vec2::Y))).unwrap();
        }
        world.add_body(lift.at(Vec2::Y * -2.0).with(deck(4.0))).unwrap();
        for mut hero in heroes(&world, Vec2::ZERO) {
            hero.walk(0.0, 30);
            for (seconds, height) in [(2.0, -1.0), (3.5, -2.0), (5.0, -2.0)] {
                (0..90).fold(Vec2::ZERO, |own, step| {
                    coast(&mut hero, own, Character::default().drop_through(step == 0))
                });
                assert_close(hero.feet(), vec2(0.0, height + SKIN + velocity * seconds), 2e-3);
            }
        }
    }
}

#[test]
fn no_inner_edge_of_a_carved_one_way_platform_holds_it() {
    let mut world = floored();
    let slab = Fixture::new(Shape::rect(8.0, 1.0)).one_way(Vec2::Y);
    world.add_body(Body::fixed().at(vec2(0.0, 2.0)).cuttable(true).with(slab)).unwrap();
    world.carve(Shape::circle(0.4).at(vec2(0.0, 2.4))).unwrap();
    for (x, y) in (0..30_u8).flat_map(|x| (0..4_u8).map(move |y| (f32::from(x), f32::from(y)))) {
        for mut hero in heroes(&world, vec2(0.9 + 0.1 * x, 2.45 - 0.2 * y)) {
            hero.walk(0.0, 60);
            assert_near(hero.feet().y, SKIN, 1e-3);
        }
    }
}

#[test]
fn a_move_lists_each_fixture_that_it_touched() {
    let mut world = floored();
    let floor = world.bodies().next().unwrap().id();
    let [wall, ceiling, _] = [vec2(2.5, 1.0), vec2(0.0, 3.0), vec2(-3.0, 1.0)]
        .map(|place| world.add_body(Body::fixed().at(place).with(Shape::rect(2.0, 2.0))).unwrap());
    for mut hero in heroes(&world, vec2(0.0, SKIN)) {
        let mut hits = Vec::new();
        let mut touched = |velocity| {
            let (world, body) = (&mut hero.world, hero.body);
            world
                .move_character_with(
                    body,
                    hero.character,
                    velocity,
                    DT,
                    StrideOptions::default().hits(&mut hits),
                )
                .unwrap();
            Vec::from_iter(hits.iter().map(|hit| (hit.party.entity, hit.normal.round())))
        };
        assert_eq!(touched(Vec2::ZERO), [(floor.into(), Vec2::Y)]);
        assert_eq!(touched(vec2(90.0, 0.0)), [(floor.into(), Vec2::Y), (wall.into(), -Vec2::X)]);
        assert_eq!(touched(vec2(90.0, 30.0)), [(ceiling.into(), -Vec2::Y), (wall.into(), -Vec2::X)]);
        assert_eq!(touched(vec2(0.0, 3.0)), []);
    }
}

#[test]
fn it_passes_what_it_ignores_and_a_swept_sensor_sees_it_dash() {
    let mut world = floored();
    let post = || Fixture::new(Shape::rect(0.1, 4.0));
    let wall = world.add_body(Body::fixed().at(vec2(2.0, 2.0)).with(post())).unwrap();
    let beam =
        world.add_body(Body::fixed().at(vec2(3.0, 2.0)).with(post().sensor(true).swept(true))).unwrap();
    for mut hero in heroes(&world, Vec2::ZERO) {
        hero.world.set_pair_ignored(hero.body, wall, true).unwrap();
        hero.walk(300.0, 1);
        assert_close(hero.feet(), vec2(5.0, SKIN), 1e-3);
        let [Event::SensorEntered(visit), Event::SensorExited(_)] = hero.world.events()[..] else {
            panic!("{:?}", hero.world.events());
        };
        assert_eq!(visit.map(|party| party.entity), [beam, hero.body].map(Entity::from));
    }
}
