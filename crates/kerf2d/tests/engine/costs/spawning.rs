//! Many bodies, or nodes, at one point.

use allocation_counter::measure;
use kerf2d::{Body, BodyKind, Shape, SoftBody, Vec2, World, vec2};

use super::{Thing, assert_copies_agree};
use crate::support::*;

fn crowd(thing: Thing, count: usize) -> World {
    let mut world = space();
    (0..count).for_each(|_| _ = thing.add(&mut world, Vec2::ZERO));
    world
}

fn peak_bytes(thing: Thing, count: usize) -> u64 {
    on_one_thread(|| measure(|| run(&mut crowd(thing, count), 10)).bytes_max)
}

#[test]
fn four_thousand_discs_take_under_sixty_megabytes() {
    let [few, many] = [400, 4000].map(|count| peak_bytes(Thing::Disc, count));
    assert!(many < 60_000_000 && many < 12 * few, "{few} and {many} bytes");
}

/// A square would be sixteen times, and tables that grow by doubling account for a factor of two.
#[test]
fn four_times_as_many_of_anything_take_under_eight_times_the_memory() {
    for thing in Thing::ALL {
        let [few, many] = [150, 600].map(|count| peak_bytes(thing, count));
        assert!(many < 8 * few, "{thing:?}: {few} and {many} bytes");
    }
}

#[test]
fn ropes_with_four_times_the_nodes_in_one_length_take_under_eight_times_the_memory() {
    let [few, many] = [2e-3, 5e-4].map(|spacing| {
        let mut world = space();
        for y in [0.0, 0.005] {
            world.add_soft_body(SoftBody::rope(&[vec2(0.0, y), vec2(0.5, y)], spacing)).unwrap();
        }
        on_one_thread(|| measure(|| run(&mut world, 2)).bytes_max)
    });
    assert!(many < 8 * few && many < 40_000_000, "{few} and {many} bytes");
}

#[test]
fn a_crowd_comes_wholly_apart() {
    let mut world = crowd(Thing::Disc, 400);
    run(&mut world, 300);
    let centers = Vec::from_iter(world.bodies().map(|body| body.center()));
    for (i, a) in centers.iter().enumerate() {
        assert!(centers[..i].iter().all(|b| a.distance(*b) > 0.38), "{a}");
    }
}

#[test]
fn a_crowd_stays_in_a_room_of_any_kind() {
    for kind in [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic] {
        let mut world = crowd(Thing::Disc, 200);
        let walls = world.add_body(room(8.0, 1.0).mass(1000.0)).unwrap();
        world.body_mut(walls).unwrap().set_kind(kind);
        run(&mut world, 90);
        let to_room = |point| world.body(walls).unwrap().pose().to_model(point);
        assert!(world.bodies().all(|body| to_room(body.center()).abs().max_element() < 4.0), "{kind:?}");
    }
}

#[test]
fn a_tray_keeps_every_contact_with_a_crowd_that_is_sunk_into_it() {
    let mut world = crowd(Thing::Disc, 200);
    let tray = world.add_body(Body::dynamic().at(vec2(0.0, -0.6)).with(Shape::rect(20.0, 1.0))).unwrap();
    run(&mut world, 1);
    assert_eq!(world.body(tray).unwrap().contacts().count(), 200);
}

#[test]
fn bodies_whose_boxes_alone_overlap_keep_every_contact() {
    let mut world = space();
    for i in 0..100 {
        let stick = Shape::rect(20.0, 0.1).at(vec2(0.0, 0.1 * i as f32));
        world.add_body(Body::dynamic().angle(0.8).with(stick)).unwrap();
    }
    run(&mut world, 1);
    assert_eq!(world.contacts().count(), 99);
}

#[test]
fn a_crowd_goes_on_alike_in_a_copy() {
    for thing in Thing::ALL {
        let mut world = crowd(thing, 120);
        run(&mut world, 3);
        (0..60).for_each(|_| _ = thing.add(&mut world, Vec2::X * 0.1));
        assert_copies_agree(&mut world, |world| run(world, 8));
    }
}

#[cfg(feature = "parallel")]
#[test]
fn a_crowd_goes_on_alike_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let (pool, mut world) = (
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap(),
            crowd(Thing::Crate, 1200),
        );
        pool.install(|| run(&mut world, 12));
        world.state_hash()
    });
    assert_eq!(one, three);
}
