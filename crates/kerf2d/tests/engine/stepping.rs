//! What holds of every step: it misses no pair, allocates nothing, and gives the same bits anywhere.

use std::collections::BTreeSet;

use kerf2d::{Body, Entity, Joint, Settings, Shape, Simd, SoftBody, Stroke, Vec2, World, vec2};
use proptest::prelude::*;

use crate::support::*;

/// A pyramid large enough to be split between threads, strokes, soft wheels and a loaded chain, kept awake.
fn busy_world() -> World {
    let mut world = World::new(Settings::default().sleep(false)).unwrap();
    world.add_body(Body::fixed().at(vec2(0.0, -1.0)).with(Shape::rect(200.0, 2.0))).unwrap();
    for (row, column) in (0..42).flat_map(|row| (row..42).map(move |column| (row, column))) {
        let at = vec2(column as f32 - 0.5 * row as f32, row as f32 + 0.5) * 0.5;
        drop_in(&mut world, at, Shape::rect(0.5, 0.5));
    }
    for i in 0..3 {
        let cup = [vec2(-1.0, 0.5), vec2(-0.7, 0.0), vec2(0.7, 0.0), vec2(1.0, 0.5)];
        drop_in(&mut world, vec2(-5.0, 0.1 + 0.6 * i as f32), Stroke::new(&cup, 0.2));
        world.add_soft_body(SoftBody::ring(vec2(-10.0 - 4.0 * i as f32, 1.2), 1.0)).unwrap();
    }
    let mut last = Entity::Ground;
    for i in 0..8 {
        let top = vec2(-30.0, 10.0 - 0.5 * i as f32);
        let link = Body::dynamic().at(top - Vec2::Y * 0.25).with(Shape::rect(0.1, 0.5));
        let link = world.add_body(link.mass(if i == 7 { 100.0 } else { 0.1 })).unwrap();
        world.add_joint(std::mem::replace(&mut last, link.into()), link, Joint::revolute(top)).unwrap();
    }
    world
}

fn hash_after_a_cut(mut world: World) -> u64 {
    run(&mut world, 20);
    assert!(world.slice(&[vec2(-25.0, 0.8), vec2(25.0, 3.1)]).unwrap().len() > 10);
    run(&mut world, 40);
    world.state_hash()
}

fn allocations_in(world: &mut World, steps: usize) -> u64 {
    on_one_thread(|| allocation_counter::measure(|| run(world, steps)).count_total)
}

#[test]
fn a_steady_step_allocates_nothing() {
    let mut world = busy_world();
    on_one_thread(|| run(&mut world, 300));
    assert_eq!(allocations_in(&mut world, 30), 0);
}

#[test]
fn a_small_island_has_its_events_in_the_step_in_which_a_large_one_is_first_split() {
    let mut world = floored();
    let lone = drop_in(&mut world, vec2(-50.0, 0.25), Shape::rect(0.5, 0.5));
    for (row, column) in (0..42).flat_map(|row| (0..42).map(move |column| (row, column))) {
        drop_in(&mut world, vec2(column as f32, row as f32 + 0.5) * 0.5, Shape::rect(0.5, 0.5));
    }
    on_one_thread(|| run(&mut world, 1));
    assert_eq!(world.body(lone).unwrap().contacts().count(), 1);
}

#[test]
fn contacts_come_and_go_in_the_memory_that_they_had_before() {
    let mut world = World::default();
    let walls = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|way| {
        let size = Vec2::ONE + 6.0 * way.perp().abs();
        Shape::rect(size.x, size.y).at(3.0 * way)
    });
    world.add_body(walls.into_iter().fold(Body::kinematic().spin(1.0), Body::with)).unwrap();
    for i in 0..144 {
        drop_in(&mut world, vec2((i % 12) as f32, (i / 12) as f32) * 0.35 - 2.0, Shape::rect(0.3, 0.3));
    }
    run(&mut world, 240);
    let (start, mut events) = (world.clone(), 0);
    for _ in 0..60 {
        run(&mut world, 1);
        events += world.events().len();
    }
    assert!(events > 100, "{events}");
    world.clone_from(&start);
    assert_eq!(allocations_in(&mut world, 60), 0);
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    let mut baseline = busy_world();
    baseline.set_simd(Simd::Baseline);
    assert_eq!(hash_after_a_cut(baseline), hash_after_a_cut(busy_world()));
}

#[cfg(feature = "parallel")]
#[test]
fn every_number_of_threads_gives_the_same_bits() {
    let [one, more @ ..] = [1, 2, 5, 23].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| hash_after_a_cut(busy_world()))
    });
    assert_eq!(more, [one; 3]);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_broad_phase_finds_what_brute_force_does(
        discs in prop::collection::vec((-9f32..9.0, -9f32..9.0, 0.1f32..1.0, -20f32..20.0, -20f32..20.0), 2..120),
    ) {
        let mut world = space();
        let add = |(&(x, y, radius, along, up), i): (_, u64)| {
            let body = if i % 9 == 8 { Body::fixed() } else { Body::dynamic().velocity(vec2(along, up)) };
            (world.add_body(body.at(vec2(x, y)).user_data(i).with(Shape::circle(radius))).unwrap(), radius, i)
        };
        let discs: Vec<_> = discs.iter().zip(0..).map(add).collect();
        for _ in 0..30 {
            let center = |id| world.body(id).unwrap().center();
            let all = discs.iter().flat_map(|a| discs.iter().map(move |b| (a, b)));
            let overlapping: Vec<_> = all
                .filter(|(a, b)| a.2 < b.2 && a.2 % 9 != 8 && b.2 % 9 != 8)
                .filter(|(a, b)| center(a.0).distance(center(b.0)) < a.1 + b.1)
                .map(|(a, b)| BTreeSet::from([a.2, b.2]))
                .collect();
            run(&mut world, 1);
            let found: BTreeSet<_> =
                world.contacts().map(|contact| BTreeSet::from(contact.parties().map(|party| party.user_data))).collect();
            let is_still_close = |pair: &BTreeSet<u64>| {
                let [a, b] = [pair.first(), pair.last()].map(|i| discs[*i.unwrap() as usize]);
                world.body(a.0).unwrap().center().distance(world.body(b.0).unwrap().center()) < a.1 + b.1
            };
            prop_assert!(overlapping.iter().filter(|pair| is_still_close(pair)).all(|pair| found.contains(pair)));
        }
    }
}
