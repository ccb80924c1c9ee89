//! An edit of one tile among many.

use allocation_counter::measure;
use kerf2d::{Body, BodyId, Event, Fixture, FixtureId, Shape, Vec2, World, vec2};

use super::assert_copies_agree;
use crate::support::*;

/// Rows of 200, from y = 0 downwards.
fn tile(i: usize) -> Fixture {
    Fixture::new(Shape::rect(1.0, 1.0).at(vec2((i % 200) as f32, -0.5 - (i / 200) as f32)))
        .user_data(i as u64)
}

pub(super) fn tile_map(body: Body, count: usize) -> (World, BodyId, Vec<FixtureId>) {
    let mut world = World::default();
    let map = world.add_body((0..count).map(tile).fold(body.cuttable(true), Body::with)).unwrap();
    let tiles = world.body(map).unwrap().fixtures().map(|fixture| fixture.id()).collect();
    (world, map, tiles)
}

type Edit = fn(&mut World, BodyId, FixtureId, Vec2);

/// Each is given a tile of the top row, and the middle of its top.
const EDITS: [(&str, Edit); 7] = [
    ("remove", |world, map, tile, _| world.body_mut(map).unwrap().remove_fixture(tile).unwrap()),
    ("add", |world, map, _, at| {
        _ = world.body_mut(map).unwrap().add_fixture(Shape::circle(0.2).at(at)).unwrap()
    }),
    ("reshape", |world, map, tile, at| {
        world.body_mut(map).unwrap().fixture_mut(tile).unwrap().set_shape(Shape::circle(0.2).at(at)).unwrap()
    }),
    ("density", |world, map, tile, _| {
        world.body_mut(map).unwrap().fixture_mut(tile).unwrap().set_density(2.0).unwrap()
    }),
    ("sensor", |world, map, tile, _| {
        world.body_mut(map).unwrap().fixture_mut(tile).unwrap().set_sensor(true)
    }),
    ("carve", |world, _, _, at| _ = world.carve(Shape::circle(1.3).at(at)).unwrap()),
    ("fill", |world, map, _, at| _ = world.fill(map, Shape::circle(0.4).at(at)).unwrap()),
];

#[test]
fn an_edit_and_its_step_allocate_no_more_in_a_map_of_ten_times_the_size() {
    let maps = [1000, 10_000].map(|count| tile_map(Body::fixed(), count));
    for (name, edit) in EDITS {
        let [small, large] = maps.clone().map(|(mut world, map, tiles)| {
            let edit_and_step = |i: usize| {
                edit(&mut world, map, tiles[5 * i], vec2(5.0 * i as f32, 0.0));
                run(&mut world, 1);
                world.body(map).unwrap().fixture(tiles[999]).unwrap().outline().len()
            };
            let mut edits = (1..12).map(edit_and_step);
            let mut bytes = Vec::from_iter((1..12).map(|_| measure(|| _ = edits.next()).bytes_total));
            bytes.sort_unstable();
            bytes[5]
        });
        assert!(large <= 2 * small, "{name}: {small} and {large} bytes");
    }
}

#[test]
fn an_edit_wakes_only_what_is_near_and_keeps_the_other_outlines() {
    let (mut start, map, tiles) = tile_map(Body::fixed(), 1000);
    let [near, _far] = [5.0, 50.0].map(|x| drop_in(&mut start, vec2(x, 0.25), Shape::rect(0.5, 0.5)));
    run(&mut start, 60);
    for (name, edit) in EDITS {
        let mut world = start.clone();
        // The first edit after a clone copies the map.
        world.body_mut(map).unwrap().remove_fixture(tiles[199]).unwrap();
        let outline = |world: &World| world.body(map).unwrap().fixture(tiles[50]).unwrap().outline().len();
        outline(&world);
        edit(&mut world, map, tiles[5], vec2(5.0, 0.0));
        assert_eq!(measure(|| _ = outline(&world)).count_total, 0, "{name}");
        run(&mut world, 1);
        let woken = world.events().iter().filter(|event| matches!(event, Event::Woke(_)));
        assert!(woken.eq([&Event::Woke(near.into())]), "{name}");
    }
}

#[test]
fn what_is_left_of_a_map_keeps_its_order_handles_and_mass() {
    let (mut world, map, tiles) = tile_map(Body::dynamic(), 3000);
    let mut left = Vec::from_iter(0..3000);
    while left.len() > 1 {
        let lost = left.remove(left.len() * 7919 % 3001 % left.len());
        world.body_mut(map).unwrap().remove_fixture(tiles[lost]).unwrap();
        assert!(world.body(map).unwrap().fixture(tiles[lost]).is_err());
        if left.len() % 250 == 1 {
            let new =
                world.add_body(left.iter().map(|&i| tile(i)).fold(Body::dynamic(), Body::with)).unwrap();
            let [body, right] = [map, new].map(|id| world.body(id).unwrap());
            assert_eq!(body.fixtures().len(), left.len());
            for ((fixture, same), &i) in body.fixtures().zip(right.fixtures()).zip(&left) {
                assert_eq!((fixture.id(), fixture.user_data()), (tiles[i], i as u64));
                assert!(fixture.parts().eq(same.parts()) && fixture.outline().eq(same.outline()));
            }
            assert_eq!(body.mass(), right.mass());
            assert_near(body.inertia() / right.inertia(), 1.0, 1e-6);
            assert_close(body.center(), right.center(), 1e-3);
            world.remove_body(new).unwrap();
            world.validate().unwrap();
        }
    }
}

#[test]
fn a_heavy_fixture_far_away_leaves_no_trace_in_the_mass() {
    let (mut world, map, _) = tile_map(Body::dynamic(), 100);
    let read = |world: &World| world.body(map).map(|body| (body.mass(), body.inertia())).unwrap();
    let (before, anvil) =
        (read(&world), Fixture::new(Shape::rect(99.0, 99.0).at(Vec2::X * 1e4)).density(1e9));
    let anvil = world.body_mut(map).unwrap().add_fixture(anvil).unwrap();
    world.body_mut(map).unwrap().remove_fixture(anvil).unwrap();
    assert_eq!(read(&world), before);
}

#[test]
fn a_sleeper_sleeps_on_its_tile_while_the_rest_of_the_map_goes() {
    let (mut world, map, mut tiles) = tile_map(Body::fixed(), 4000);
    let perch = world.body_mut(map).unwrap().add_fixture(Shape::rect(1.0, 1.0).at(Vec2::Y * 9.0)).unwrap();
    let sleeper = drop_in(&mut world, Vec2::Y * 9.75, Shape::rect(0.5, 0.5));
    run(&mut world, 60);
    while !tiles.is_empty() {
        let lost = Vec::from_iter(tiles.drain(..1000));
        assert_copies_agree(&mut world, |world| {
            lost.iter().for_each(|&tile| world.body_mut(map).unwrap().remove_fixture(tile).unwrap());
            run(world, 1);
        });
    }
    let sleeper = world.body(sleeper).unwrap();
    assert!(sleeper.is_asleep());
    assert!(sleeper.contacts().map(|contact| contact.parties()[0].fixture).eq([perch]));
}
