//! What allocates, and whether a long game grows.

use allocation_counter::measure;
use kerf2d::{Aabb, Body, Character, Pose, Shape, Stroke, Vec2, World, vec2};

use crate::random_calls::noise;
use crate::showcase::showcase;
use crate::support::*;

#[test]
fn queries_and_characters_do_not_allocate() {
    let mut world = showcase();
    let hero = world.add_body(Body::kinematic().at(vec2(4.0, 0.5)).with(Shape::circle(0.5))).unwrap();
    let (probe, mut hits, mut found) = (world.probe(Shape::rect(1.0, 1.0)).unwrap(), Vec::new(), Vec::new());
    let mut ask = || {
        let (query, from, to) = (world.query(), vec2(-19.0, 0.6), vec2(19.0, 0.6));
        assert!(query.ray(from, to).unwrap().is_some() && query.closest(from, 9.0).unwrap().is_some());
        assert!(query.cast(&probe, Pose::new(from, 0.0), to).unwrap().is_some());
        query.ray_all(from, to, &mut hits).unwrap();
        query.at_point(-Vec2::Y, &mut found).unwrap();
        query.in_box(Aabb::new(from, to), &mut found).unwrap();
        query.overlapping(&probe, Pose::IDENTITY, &mut found).unwrap();
        world.move_character(hero, Character::default(), vec2(9.0, -1.0), 0.1).unwrap();
    };
    ask();
    assert_eq!(measure(ask).count_total, 0);
}

#[test]
fn a_rollback_repeats_itself_and_does_not_allocate() {
    let mut world = showcase();
    let saved = world.clone();
    let read = |world: &World| (world.state_hash(), world.events().to_vec());
    let first = trace(&mut world, 30, read);
    world.clone_from(&saved);
    assert_eq!(trace(&mut world, 30, read), first);
    let mut warm = world.clone();
    assert_eq!(measure(|| warm.clone_from(&world)).count_total, 0);
}

/// In each second a stroke is drawn, a blade falls, and the oldest bodies are cleared away.
fn play_one_second(world: &mut World, second: u64) {
    let rolls: Vec<f32> = noise(second, 12).into_iter().map(|byte| f32::from(byte) / 64.0 - 2.0).collect();
    let ink = Body::dynamic().at(vec2(0.0, 3.0)).user_data(second).with(Stroke::new(&[Vec2::ZERO], 0.2));
    let mut drawing = world.begin_drawing(ink).unwrap();
    for point in rolls[2..].chunks(2) {
        drawing.line_to(world, vec2(point[0], 3.0 + 0.5 * point[1])).unwrap();
        run(world, 2);
    }
    drawing.release(world).unwrap();
    run(world, 25);
    world.slice(&[vec2(rolls[0], 9.0), vec2(rolls[1], -0.5)]).unwrap();
    run(world, 25);
    let old: Vec<_> =
        world.bodies().skip(1).filter(|body| body.user_data() + 2 <= second).map(|body| body.id()).collect();
    old.into_iter().for_each(|id| world.remove_body(id).unwrap());
}

#[test]
#[ignore = "takes 100,000 steps"]
fn a_long_game_of_drawing_and_cutting_keeps_its_memory_flat() {
    const SECONDS_IN_A_TENTH: u64 = 167;
    let (mut world, mut held) = (floored(), 0);
    let after_tenth = |tenth: u64| {
        let mut seconds = tenth * SECONDS_IN_A_TENTH..(tenth + 1) * SECONDS_IN_A_TENTH;
        held +=
            measure(|| seconds.by_ref().for_each(|second| play_one_second(&mut world, second))).bytes_current;
        (held, measure(|| drop(world.clone())).bytes_max)
    };
    let (held, needed): (Vec<i64>, Vec<u64>) = (0..10).map(after_tenth).unzip();
    println!("bytes after each 10,000 steps: {held:?} held, and {needed:?} in a clone");
    // Tables keep the size of the busiest moment so far, and records of that come ever more seldom.
    assert!(held[9] < held[4] + held[4] / 4, "{held:?}");
    assert!(
        needed[5..].iter().max() < needed[..5].iter().max().map(|most| most + most / 4).as_ref(),
        "{needed:?}"
    );
}
