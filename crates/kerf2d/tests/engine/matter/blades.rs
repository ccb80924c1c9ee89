//! Blades that are moved from step to step.

use std::f32::consts::TAU;

use kerf2d::{
    BladeId, Body, Entity, Event, Filter, Fixture, LiveBlade, Pose, Shape, SoftBody, Stroke, Vec2, World,
    vec2,
};
use proptest::prelude::*;

use super::*;
use crate::matter_support::*;
use crate::support::*;

fn step_to(world: &mut World, blade: BladeId, tip: Vec2) {
    world.blade_mut(blade).unwrap().move_to(tip).unwrap();
    world.step(DT).unwrap();
}

/// Moves the tip in a straight line, and returns the events of all the steps.
fn swipe(world: &mut World, blade: BladeId, to: Vec2, steps: u16) -> Vec<Event> {
    let from = world.blade(blade).unwrap().tip();
    let step = |step: u16| {
        step_to(world, blade, from.lerp(to, f32::from(step) / f32::from(steps)));
        world.events().to_vec()
    };
    (1..=steps).flat_map(step).collect()
}

fn has_sliced(world: &World) -> bool {
    world.events().iter().any(|event| matches!(event, Event::Sliced { .. }))
}

/// Stars with a hole, and strokes. Of several islands, which piece each goes with depends on the order of the cuts.
fn connected_shapes() -> impl Strategy<Value = Shape> {
    let star = |radii: Vec<f32>| {
        let way = |i: usize| Vec2::from_angle(TAU * i as f32 / radii.len() as f32);
        let outer: Vec<Vec2> = radii.iter().enumerate().map(|(i, radius)| way(i) * radius).collect();
        Shape::polygon_with_holes(&outer, &[Vec::from_iter(outer.iter().map(|point| point * 0.5))])
    };
    let stroke = |(points, nib): (Vec<Vec2>, _)| Stroke::new(&points, 0.3).nib(nib).into();
    prop_oneof![
        prop::collection::vec(0.7f32..4.0, 4..14).prop_map(star),
        (points(3, 1..12), nibs()).prop_map(stroke)
    ]
}

/// A square from (0, 0) to (2, 2), and a blade that has gone into it from the left as far as (1, 0.5).
fn half_cut_square() -> (World, BladeId) {
    let (mut world, _) = alone(square());
    let blade = world.add_blade(LiveBlade::new(vec2(-1.0, 0.5))).unwrap();
    swipe(&mut world, blade, vec2(1.0, 0.5), 4);
    assert_masses(&world, &[4.0]);
    (world, blade)
}

#[test]
fn a_body_parts_in_the_step_in_which_the_tip_comes_out_and_events_name_its_pieces() {
    let (mut world, blade) = half_cut_square();
    let parent = Entity::from(world.bodies().next().unwrap().id());
    step_to(&mut world, blade, vec2(1.99, 0.5));
    assert!(!has_sliced(&world));
    step_to(&mut world, blade, vec2(2.01, 0.5));
    assert_masses(&world, &[1.0, 3.0]);
    let [Event::Sliced { blade: by, parent: whole, ends, .. }, ref rest @ ..] = *world.events() else {
        panic!("{:?}", world.events())
    };
    assert_eq!((by, whole, world.blade(blade).unwrap().cut_count()), (blade, parent, 1));
    assert_close(ends[0], vec2(0.0, 0.5), 1e-3);
    assert_close(ends[1], vec2(2.0, 0.5), 1e-3);
    let named = rest.iter().filter_map(|event| match *event {
        Event::SplitOff { parent: whole, piece, .. } if whole == parent => Some(piece),
        _ => None,
    });
    assert!(named.eq(world.bodies().map(|body| Entity::from(body.id()))));
}

#[test]
fn a_blade_that_starts_or_is_removed_inside_cuts_nothing() {
    let (mut world, blade) = half_cut_square();
    world.remove_blade(blade).unwrap();
    let blade = world.add_blade(LiveBlade::new(Vec2::ONE)).unwrap();
    swipe(&mut world, blade, vec2(3.0, 1.0), 5);
    assert_masses(&world, &[4.0]);
}

#[test]
fn a_still_blade_cuts_what_flies_across_it_within_one_step() {
    let mut world = space();
    world.add_body(Body::dynamic().at(vec2(-3.0, 0.0)).velocity(vec2(400.0, 0.0)).with(square())).unwrap();
    world.add_blade(LiveBlade::new(vec2(0.0, 0.5))).unwrap();
    run(&mut world, 1);
    assert_masses(&world, &[1.0, 3.0]);
}

#[test]
fn a_jump_of_the_body_is_no_passage() {
    let (mut world, blade) = half_cut_square();
    let id = world.bodies().next().unwrap().id();
    world.body_mut(id).unwrap().set_pose(Pose::new(vec2(-1.5, 0.0), 0.0)).unwrap();
    swipe(&mut world, blade, vec2(3.0, 0.5), 5);
    assert_masses(&world, &[4.0]);
}

#[test]
fn a_passage_goes_on_after_a_rollback_a_load_and_a_shift_of_the_origin() {
    let (mut world, blade) = half_cut_square();
    world.add_soft_body(SoftBody::lattice(Shape::rect(2.0, 2.0), 0.4).at(vec2(6.0, 0.0))).unwrap();
    let second = world.add_blade(LiveBlade::new(vec2(6.3, 2.0))).unwrap();
    swipe(&mut world, second, vec2(6.3, 0.0), 4);
    world.blade_mut(blade).unwrap().move_to(vec2(1.5, 0.5)).unwrap();
    let finish = |world: &mut World, origin: Vec2| {
        let mut events = swipe(world, blade, vec2(3.0, 0.5) - origin, 3);
        events.extend(swipe(world, second, vec2(6.3, -2.0) - origin, 3));
        assert_eq!((world.bodies().count(), world.soft_bodies().count()), (2, 2));
        (world.state_hash(), events)
    };
    let saved = world.clone();
    let first = finish(&mut world, Vec2::ZERO);
    world.clone_from(&saved);
    assert_eq!(finish(&mut world, Vec2::ZERO), first);
    #[cfg(feature = "serde")]
    assert_eq!(finish(&mut World::load(&saved.save()).unwrap(), Vec2::ZERO), first);
    world.clone_from(&saved);
    world.shift_origin(vec2(30.0, 40.0)).unwrap();
    finish(&mut world, vec2(30.0, 40.0));
}

#[test]
fn a_passage_goes_on_in_what_its_body_becomes() {
    let glue = |world: &mut World, id| {
        let host = drop_in(world, vec2(1.0, 2.5), Shape::rect(2.0, 1.0).angle(TAU / 2.0));
        world.glue(host, id).unwrap();
    };
    let (mut world, blade) = half_cut_square();
    let id = world.bodies().next().unwrap().id();
    glue(&mut world, id);
    swipe(&mut world, blade, vec2(3.0, 0.5), 5);
    assert_masses(&world, &[1.0, 5.0]);

    let (mut world, blade) = half_cut_square();
    world.slice(&path([[-1.0, 1.5], [3.0, 1.5]])).unwrap();
    swipe(&mut world, blade, vec2(3.0, 0.5), 5);
    assert_masses(&world, &[1.0, 1.0, 2.0]);
}

#[test]
fn a_blade_spares_what_is_not_cuttable_or_does_not_meet_its_filter() {
    let mut world = space();
    drop_in(&mut world, vec2(0.0, 0.0), Fixture::new(square()).filter(Filter::new(2, !0)));
    world.add_body(Body::dynamic().at(vec2(3.0, 0.0)).cuttable(false).with(square())).unwrap();
    drop_in(&mut world, vec2(6.0, 0.0), square());
    let blade = world.add_blade(LiveBlade::new(vec2(-1.0, 0.5)).filter(Filter::new(1, 1))).unwrap();
    swipe(&mut world, blade, vec2(9.0, 0.5), 9);
    assert_masses(&world, &[1.0, 3.0, 4.0, 4.0]);
}

#[test]
fn pieces_part_at_the_speed_asked_for_with_no_net_momentum() {
    let (mut world, _) = alone(square());
    let blade = world.add_blade(LiveBlade::new(vec2(-1.0, 0.5)).parting_speed(2.0)).unwrap();
    world.blade_mut(blade).unwrap().move_to(vec2(3.0, 0.5)).unwrap();
    world.blade_mut(blade).unwrap().catch_up();
    assert_masses(&world, &[1.0, 3.0]);
    for body in world.bodies() {
        assert_close(body.velocity(), vec2(0.0, if body.mass() < 2.0 { -1.5 } else { 0.5 }), 1e-4);
    }
}

#[test]
fn bad_blades_are_refused() {
    let (mut world, blade) = half_cut_square();
    assert_refusal(&mut world, "tip of the blade", |world| world.add_blade(LiveBlade::new(Vec2::NAN)));
    assert_refusal(&mut world, "tip of the blade", |world| world.blade_mut(blade)?.move_to(Vec2::MAX));
    let backwards = LiveBlade::new(Vec2::ZERO).parting_speed(-1.0);
    assert_refusal(&mut world, "parting speed", |world| world.add_blade(backwards));
    assert_refusal(&mut world, "moves of a blade in one step is 100001", |world| {
        (0..=100_000).try_for_each(|_| world.blade_mut(blade)?.move_to(Vec2::ONE))
    });
    world.remove_blade(blade).unwrap();
    assert_refusal(&mut world, "the blade no longer exists", |world| world.remove_blade(blade));
    (0..1024).for_each(|_| _ = world.add_blade(LiveBlade::new(Vec2::ZERO)).unwrap());
    assert_refusal(&mut world, "blades is 1025", |world| world.add_blade(LiveBlade::new(Vec2::ZERO)));
}

proptest! {
    #![proptest_config(seeded(64))]

    /// The true path is sampled 64 times in a step, from a twin world that has no blade.
    #[test]
    fn what_flies_and_spins_is_cut_where_the_blade_really_went(
        (kind, size) in (0..5u8, magnitudes(0.2..8.0)),
        (velocity, spin) in (vectors(10.0), -12f32..12.0),
        (heading, offset, steps) in (0.0..TAU, -0.25f32..0.25, 1..30u16),
    ) {
        let shape = convex_shape(kind, size);
        let mut world = space();
        let body = world.add_body(Body::dynamic().velocity(velocity * size).spin(spin).with(shape.clone())).unwrap();
        let tip = |step: f32| {
            let across = vec2(2.6 * step / f32::from(steps) - 1.3, offset).rotate(Vec2::from_angle(heading));
            (across + velocity * step * DT) * size
        };
        let (mut twin, mut went) = (world.clone(), vec![tip(0.0)]);
        let blade = world.add_blade(LiveBlade::new(tip(0.0))).unwrap();
        let before = totals(&world, Vec2::ZERO);
        for step in (0..steps).map(f32::from) {
            step_to(&mut world, blade, tip(step + 1.0));
            run(&mut twin, 1);
            let seen = |share| twin.body(body).unwrap().interpolated_pose(share).to_model(tip(step + share));
            went.extend((1..=64u8).map(|i| seen(f32::from(i) / 64.0)));
            if has_sliced(&world) {
                break;
            }
        }
        // The tip may have come out by less than the slop.
        let [.., before_last, last] = went[..] else { unreachable!() };
        went.push(last + (last - before_last).normalize() * 0.005);
        let (mut still, _) = alone(shape);
        still.slice(&went).unwrap();
        let (found, right) = (masses(&world), masses(&still));
        prop_assert!(found.len() > 1 && right.len() > 1, "{found:?} {right:?}");
        let length: f32 = went.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
        prop_assert!((found[found.len() - 1] - right[right.len() - 1]).abs() < 0.005 * length, "{found:?} {right:?}");
        for (before, after) in before.into_iter().zip(totals(&world, Vec2::ZERO)) {
            prop_assert!((before - after).abs() < 2e-3 * (before.abs() + totals(&twin, Vec2::ZERO)[4]).max(0.1));
        }
    }

    #[test]
    fn a_swipe_over_many_steps_cuts_any_drifting_shape_as_one_slice_does(
        (shape, velocity) in (connected_shapes(), vectors(20.0)),
        (heading, offset, steps) in (0.0..TAU, -2f32..2.0, 1..60u16),
    ) {
        let ends = [-7.0, 7.0].map(|x| vec2(x, offset).rotate(Vec2::from_angle(heading)));
        let (mut still, _) = alone(shape.clone());
        still.slice(&ends).unwrap();
        let mut world = space();
        world.add_body(Body::dynamic().velocity(velocity).with(shape)).unwrap();
        let blade = world.add_blade(LiveBlade::new(ends[0])).unwrap();
        // Pieces that touched nothing would otherwise be pushed out of their overlap.
        world.set_pair_filter(|_, _| false);
        swipe(&mut world, blade, ends[1] + velocity * f32::from(steps) * DT, steps);
        let (found, right) = (masses(&world), masses(&still));
        let is_same = found.len() == right.len() && found.iter().zip(&right).all(|(a, b)| (a - b).abs() < 0.01);
        prop_assert!(is_same, "{found:?} {right:?}");
    }

    #[test]
    fn blades_that_cross_inside_a_body_quarter_it(
        (kind, size, is_soft) in (0..5u8, magnitudes(0.5..5.0), any::<bool>()),
        (heading, apart, paces) in (0.0..TAU, 1f32..2.1, [1..20u8, 1..20u8]),
    ) {
        let mut world = space();
        match is_soft {
            true => _ = world.add_soft_body(SoftBody::lattice(convex_shape(kind, size), 0.25 * size).node_radius(0.02 * size)).unwrap(),
            false => _ = drop_in(&mut world, Vec2::ZERO, convex_shape(kind, size)),
        }
        let (mass, ways) = (masses(&world)[0], [heading, heading + apart].map(|angle| Vec2::from_angle(angle) * 1.3 * size));
        let blades = ways.map(|way| world.add_blade(LiveBlade::new(-way)).unwrap());
        for step in 1..=20u8 {
            for ((blade, way), pace) in blades.into_iter().zip(ways).zip(paces) {
                let share = f32::from(step.min(pace)) / f32::from(pace);
                world.blade_mut(blade).unwrap().move_to(way * (2.0 * share - 1.0)).unwrap();
            }
            run(&mut world, 1);
        }
        let pieces = masses(&world);
        prop_assert!(pieces.len() == 4 && (pieces.iter().sum::<f32>() / mass - 1.0).abs() < 1e-3, "{pieces:?}");
    }

    #[test]
    fn a_flying_soft_body_is_cut_where_the_blade_went(
        (layout, size, velocity) in (0..3u8, magnitudes(0.5..5.0), vectors(15.0)),
        (tilt, offset, steps) in (-0.7f32..0.7, -0.3f32..0.3, 1..30u16),
    ) {
        let soft = match layout {
            0 => SoftBody::lattice(Shape::rect(2.0 * size, size), 0.25 * size),
            1 => SoftBody::ring(Vec2::ZERO, size),
            _ => SoftBody::rope(&[Vec2::NEG_X * size, Vec2::X * size], 0.2 * size),
        };
        let soft = soft.node_radius(0.03 * size);
        let ends = [-1.5, 1.5].map(|y| vec2(offset, y).rotate(Vec2::from_angle(tilt)) * size);
        let (mut still, mut world) = (space(), space());
        still.add_soft_body(soft.clone()).unwrap();
        still.slice(&ends).unwrap();
        world.add_soft_body(soft.velocity(velocity)).unwrap();
        let blade = world.add_blade(LiveBlade::new(ends[0])).unwrap();
        swipe(&mut world, blade, ends[1] + velocity * f32::from(steps) * DT, steps);
        let (found, right) = (masses(&world), masses(&still));
        prop_assert!(found.len() == 2 && (found[0] - right[0]).abs() < 0.02, "{found:?} {right:?}");
    }
}
