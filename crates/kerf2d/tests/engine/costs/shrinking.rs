//! Memory comes back after removals.

use allocation_counter::measure;
use kerf2d::{Body, Entity, Settings, Shape, World, vec2};

use super::{Thing, assert_copies_agree};
use crate::support::*;

/// A row of things that lie awake on a floor, and the bodies of each.
fn row_of(thing: Thing, count: usize) -> (World, Vec<Vec<Entity>>) {
    let mut world = World::new(Settings::default().sleep(false)).unwrap();
    world.add_body(Body::fixed().at(vec2(0.0, -1.0)).with(Shape::rect(count as f32 + 9.0, 2.0))).unwrap();
    let height = match thing {
        Thing::Stick | Thing::Hinged => 0.05,
        Thing::Soft => 0.35,
        _ => 0.2,
    };
    let things = (0..count).map(|i| thing.add(&mut world, vec2(i as f32 - 0.5 * count as f32, height)));
    let things = things.collect();
    run(&mut world, 3);
    (world, things)
}

fn remove_all_but(world: &mut World, things: &[Vec<Entity>], is_kept: impl Fn(usize) -> bool) {
    for (_, bodies) in things.iter().enumerate().filter(|&(i, _)| !is_kept(i)) {
        bodies.iter().for_each(|&body| world.remove_body(body).unwrap());
    }
}

/// The bytes that what `make` returns holds.
fn bytes_of(make: impl FnOnce() -> World + Send) -> i64 {
    let mut world = None;
    on_one_thread(|| measure(|| world = Some(make())).bytes_current)
}

/// Those of a world that had `count` things, two steps after the others were removed.
fn bytes_left(thing: Thing, count: usize, is_kept: impl Fn(usize) -> bool + Send) -> i64 {
    bytes_of(|| {
        let (mut world, things) = row_of(thing, count);
        remove_all_but(&mut world, &things, is_kept);
        run(&mut world, 2);
        world.validate().unwrap();
        world
    })
}

#[test]
fn a_world_that_has_shrunk_holds_what_a_new_one_would() {
    for thing in Thing::ALL {
        let count = if matches!(thing, Thing::Soft) { 300 } else { 3000 };
        let new = bytes_of(|| row_of(thing, count / 10).0);
        let left = bytes_left(thing, count, |i| i < count / 10);
        assert!(left < new + new / 4, "{thing:?}: {left} against {new}");
    }
}

#[test]
fn a_late_survivor_holds_only_the_rows_of_the_bodies_below_it() {
    for (thing, count, rows) in [(Thing::Crate, 3000, 3000), (Thing::Soft, 300, 300 * 14)] {
        let left = bytes_left(thing, count, |i| i == count - 1);
        assert!(left < 600 * rows, "{thing:?}: {left}");
    }
}

#[test]
fn the_rows_go_with_the_survivor() {
    let left = bytes_of(|| {
        let (mut world, things) = row_of(Thing::Hinged, 3000);
        remove_all_but(&mut world, &things, |i| i == 2999);
        run(&mut world, 5);
        remove_all_but(&mut world, &things, |i| i != 2999);
        run(&mut world, 1);
        world
    });
    assert!(left < 10 * 9000, "{left}");
}

#[test]
fn a_snapshot_gives_memory_back_too() {
    let left = bytes_of(|| {
        let mut snapshot = row_of(Thing::Crate, 3000).0.clone();
        snapshot.clone_from(&floored());
        snapshot
    });
    assert!(left < 20_000, "{left}");
}

#[test]
fn a_tile_map_gives_back_the_memory_of_its_tiles() {
    let bytes = |kept_every: usize| {
        bytes_of(|| {
            let (mut world, map, tiles) = super::editing::tile_map(Body::fixed(), 20_000);
            let lost = tiles.iter().enumerate().filter(|(i, _)| i % kept_every != kept_every - 1);
            lost.for_each(|(_, &tile)| world.body_mut(map).unwrap().remove_fixture(tile).unwrap());
            world
        })
    };
    let (full, left) = (bytes(1), bytes(100));
    assert!(left < full / 10, "{left} of {full}");
}

#[test]
fn a_steady_step_allocates_nothing_after_the_world_has_shrunk() {
    let (mut world, things) = row_of(Thing::Crate, 3000);
    remove_all_but(&mut world, &things, |i| i % 30 == 29);
    run(&mut world, 10);
    assert_eq!(measure(|| run(&mut world, 300)).count_total, 0);
}

#[test]
fn handles_stay_stale_when_their_rows_come_back() {
    let (mut world, old) = row_of(Thing::Disc, 3000);
    remove_all_but(&mut world, &old, |_| false);
    run(&mut world, 2);
    (0..3000).for_each(|i| _ = Thing::Disc.add(&mut world, vec2(i as f32, 9.0)));
    assert!(old.iter().flatten().all(|&body| world.remove_body(body).is_err()));
}

#[test]
fn giving_memory_back_changes_no_result() {
    for (thing, count) in [(Thing::Compound, 2000), (Thing::Hinged, 1500), (Thing::Soft, 200)] {
        let (mut world, things) = row_of(thing, count);
        remove_all_but(&mut world, &things, |i| i % 20 == 7);
        for _ in 0..2 {
            assert_copies_agree(&mut world, |world| {
                run(world, 2);
                thing.add(world, vec2(7.2 - 0.5 * count as f32, 0.9));
                run(world, 5);
            });
        }
    }
}
