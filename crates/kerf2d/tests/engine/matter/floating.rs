//! Buoyancy and drag.

use std::f32::consts::TAU;

use allocation_counter::measure;
use kerf2d::{
    Body, BodyId, Entity, Filter, Fixture, Fluid, Joint, LiveBlade, Settings, Shape, SoftBody, Spring, Vec2,
    World, vec2,
};
use proptest::prelude::*;

use super::*;
use crate::matter_support::*;
use crate::support::*;

/// Deep water whose surface is y = 0.
fn sea(fluid: Fluid) -> (World, BodyId) {
    let mut world = World::default();
    let water = Fixture::new(Shape::rect(2000.0, 400.0).at(vec2(0.0, -200.0))).fluid(fluid);
    let water = world.add_body(Body::fixed().with(water)).unwrap();
    (world, water)
}

/// Of the rigid bodies, below y = 0.
fn submerged_mass(world: &World) -> f32 {
    let mut world = world.clone();
    world.carve(Shape::rect(4000.0, 100.0).at(vec2(0.0, 50.0))).unwrap();
    world.bodies().skip(1).map(|body| body.mass()).sum()
}

fn settle(world: &mut World, most_steps: usize) -> bool {
    (0..most_steps).any(|_| {
        run(world, 1);
        is_all_asleep(world)
    })
}

#[test]
fn a_post_falls_flat_and_a_keel_rights_a_boat() {
    let (mut world, _) = sea(Fluid::new(2.0));
    let post = world.add_body(Body::dynamic().angle(0.02).with(Shape::rect(0.2, 2.0))).unwrap();
    let keel = Fixture::new(Shape::rect(0.4, 0.4).at(vec2(0.0, -1.2))).density(12.0);
    let boat = Body::dynamic().at(vec2(9.0, 0.0)).angle(2.8).with(Shape::rect(2.0, 2.0)).with(keel);
    let boat = world.add_body(boat).unwrap();
    assert!(settle(&mut world, 2400));
    assert_near(world.body(post).unwrap().pose().rotation.cos(), 0.0, 0.02);
    assert_near(world.body(boat).unwrap().pose().rotation.cos(), 1.0, 0.001);
}

#[test]
fn a_stone_sinks_at_its_terminal_speed_and_weighs_less_on_a_rope() {
    let (mut world, _) = sea(Fluid::new(2.0).drag(4.0));
    let [free, tied] =
        [0.0, 5.0].map(|x| drop_in(&mut world, vec2(x, -2.0), Fixture::new(square()).density(5.0)));
    let rope =
        world.add_joint(Entity::Ground, tied, Joint::distance(vec2(6.0, 3.0), vec2(6.0, 0.0))).unwrap();
    run(&mut world, 400);
    assert_close(world.body(free).unwrap().velocity(), vec2(0.0, -3.75), 0.01);
    assert_near(world.joint(rope).unwrap().force().length(), 120.0, 1.0);
}

#[test]
fn a_raft_sinks_by_the_weight_of_its_cargo() {
    for size in [0.2, 1.0, 20.0] {
        let (mut world, _) = sea(Fluid::new(4.0));
        let raft = drop_in(&mut world, Vec2::Y * 0.25 * size, Shape::rect(8.0 * size, size));
        drop_in(&mut world, Vec2::Y * 1.25 * size, Fixture::new(Shape::rect(size, size)).density(8.0));
        assert!(settle(&mut world, 2400));
        assert_close(center(&world, raft), Vec2::ZERO, 0.005);
    }
}

#[test]
fn a_sleeping_raft_feels_every_change_to_its_water() {
    type Change = fn(&mut World, BodyId);
    fn fixture(world: &mut World, water: BodyId, edit: impl FnOnce(&mut kerf2d::FixtureMut<'_>)) {
        let id = world.body(water).unwrap().fixtures().next().unwrap().id();
        edit(&mut world.body_mut(water).unwrap().fixture_mut(id).unwrap());
    }
    let changes: [Change; 7] = [
        |world, water| world.remove_body(water).unwrap(),
        |world, water| world.body_mut(water).unwrap().set_enabled(false),
        |world, water| world.body_mut(water).unwrap().set_pose(kerf2d::Pose::new(Vec2::Y, 0.0)).unwrap(),
        |world, water| fixture(world, water, |water| water.set_fluid(Some(Fluid::new(9.0))).unwrap()),
        |world, water| fixture(world, water, |water| water.set_filter(Filter::new(1, 2))),
        |world, water| world.set_pair_ignored(water, world.bodies().last().unwrap().id(), true).unwrap(),
        |world, water| {
            let mut tide = world.body_mut(water).unwrap();
            tide.set_kind(kerf2d::BodyKind::Kinematic);
            tide.set_velocity(Vec2::Y).unwrap();
        },
    ];
    let (mut calm, water) = sea(Fluid::new(2.0));
    let raft = drop_in(&mut calm, Vec2::ZERO, Shape::rect(2.0, 1.0));
    assert!(settle(&mut calm, 600));
    for (index, change) in changes.into_iter().enumerate() {
        let mut world = calm.clone();
        change(&mut world, water);
        let moved = worst(trace(&mut world, 60, |world| center(world, raft).length()));
        assert!(moved > 0.2, "change {index} moved it by {moved}");
    }
}

#[test]
fn water_blocks_nothing_weighs_nothing_and_is_not_cut() {
    let (mut world, _) = alone(square());
    let tank = world.bodies().next().unwrap().id();
    let water = Fixture::new(Shape::rect(2.0, 2.0).at(vec2(1.0, 3.0))).fluid(Fluid::new(5.0));
    world.body_mut(tank).unwrap().add_fixture(water).unwrap();
    assert!(
        world.slice(&path([[-1.0, 3.0], [3.0, 3.0]])).unwrap().is_empty()
            && !is_solid(&world, vec2(1.0, 3.0))
    );
    assert_masses(&world, &[4.0]);
}

#[test]
fn a_steady_step_with_water_brittle_bodies_and_a_blade_does_not_allocate() {
    let mut world = World::new(Settings::default().sleep(false)).unwrap();
    let pond = Fixture::new(Shape::circle(50.0).at(vec2(0.0, -50.0))).fluid(Fluid::new(2.0));
    world.add_body(Body::fixed().with(pond)).unwrap();
    world.add_body(Body::dynamic().brittle(kerf2d::Brittleness::new(90.0)).with(Shape::circle(1.0))).unwrap();
    world.add_soft_body(SoftBody::ring(vec2(4.0, 0.0), 1.0)).unwrap();
    world.add_blade(LiveBlade::new(vec2(0.0, 5.0))).unwrap();
    run(&mut world, 300);
    assert_eq!(measure(|| run(&mut world, 30)).count_total, 0);
}

#[test]
fn bad_fluids_are_refused() {
    let mut world = space();
    for (fluid, cause) in [
        (Fluid::new(-1.0), "fluid density"),
        (Fluid::new(1.0).drag(f32::NAN), "fluid drag"),
        (Fluid::new(1.0).flow(Vec2::MAX), "fluid flow"),
        (Fluid::new(1.0).attraction(Vec2::ZERO, 1.0, 0.0), "radius of attraction"),
    ] {
        let water = Body::fixed().with(Fixture::new(square()).fluid(fluid));
        assert_refusal(&mut world, cause, |world| world.add_body(water));
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn any_shape_displaces_its_own_mass_and_falls_asleep(
        (shape, size, angle, height) in (shapes(), magnitudes(0.05..3.0), 0.0..TAU, -5f32..5.0),
        (density, share) in (magnitudes(0.01..1e3), prop_oneof![0.1f32..0.9, magnitudes(0.002..0.1)]),
    ) {
        let (mut world, _) = sea(Fluid::new(density));
        let body = Body::dynamic()
            .at(Vec2::Y * height)
            .angle(angle)
            .with(Fixture::new(shape).density(share * density));
        let body = world.add_body(body).unwrap();
        world.scale(body, Vec2::splat(size)).unwrap();
        prop_assert!(
            settle(&mut world, 7200),
            "{:?} {}",
            world.body(body).unwrap().velocity(),
            world.body(body).unwrap().spin()
        );
        // To within 5 mm of draught.
        let (mass, width) = (masses(&world)[1], world.body(body).unwrap().bounds().size().x);
        let displaced = submerged_mass(&world) / share;
        prop_assert!((displaced - mass).abs() < 0.005 * width * density, "{displaced} for {mass}");
    }

    #[test]
    fn the_pieces_of_any_cuts_displace_what_the_whole_did(
        (kind, share) in (0..5u8, 0.2f32..0.8),
        cuts in prop::collection::vec((vectors(1.0), 0.0..TAU), 1..4),
    ) {
        let (mut world, _) = sea(Fluid::new(1.0));
        drop_in(&mut world, Vec2::ZERO, Fixture::new(convex_shape(kind, 2.0)).density(share));
        let mass = masses(&world)[1];
        for (point, angle) in cuts {
            world.slice(&[-9.0, 9.0].map(|reach| point + reach * Vec2::from_angle(angle))).unwrap();
            run(&mut world, 30);
        }
        prop_assert!(settle(&mut world, 7200));
        let width: f32 = world.bodies().skip(1).map(|piece| piece.bounds().size().x).sum();
        prop_assert!((submerged_mass(&world) / share - mass).abs() < 0.005 * width);
    }

    #[test]
    fn a_mixed_heap_in_a_concave_pond_sleeps_unless_it_is_on_its_way(
        things in prop::collection::vec((0..5u8, 0.2f32..0.7, prop_oneof![0.1f32..0.8, 1.3f32..5.0]), 3..14),
    ) {
        let mut world = World::default();
        let pond =
            Fixture::new(Shape::polygon(&path(U).map(|corner| (corner - 1.5) * 3.0))).fluid(Fluid::new(1.0));
        world.add_body(room(9.0, 1.0).with(Shape::rect(3.0, 6.0).at(vec2(0.0, 1.5)))).unwrap();
        world.add_body(Body::fixed().at(Vec2::NEG_Y).with(pond)).unwrap();
        for (i, &(kind, size, density)) in (0u8..).zip(&things) {
            let at = vec2(-3.75 + 1.5 * f32::from(i % 2), 3.0 - 1.45 * f32::from(i / 2 % 4))
                * vec2(if i < 8 { 1.0 } else { -1.0 }, 1.0);
            drop_in(
                &mut world,
                at,
                Fixture::new(convex_shape(kind, size)).density(density).rolling_resistance(0.05),
            );
        }
        // A stack that is nearly as dense as the water may take minutes to reach the bed.
        if !settle(&mut world, 3000) {
            let before = world.clone();
            let is_asleep = settle(&mut world, 600);
            prop_assert!(
                is_asleep
                    || world.bodies().any(|body| body.center().distance(center(&before, body.id())) > 0.005)
            );
        }
    }

    /// The water that a body displaces has the potential energy of its depth.
    #[test]
    fn still_water_gives_no_energy_at_any_drag(
        (kind, size, angle, velocity) in (0..5u8, magnitudes(0.05..5.0), 0.0..TAU, vectors(20.0)),
        (share, drag, height)
            in (magnitudes(0.001..3.0), prop_oneof![Just(0.0), magnitudes(0.1..1e3)], -8f32..8.0),
    ) {
        let (mut world, _) = sea(Fluid::new(1.0).drag(drag));
        let body = Body::dynamic().at(Vec2::Y * height).angle(angle).velocity(velocity);
        let body = world.add_body(body.with(Fixture::new(convex_shape(kind, size)).density(share))).unwrap();
        let total = |world: &World| {
            let mut wet = world.clone();
            wet.carve(Shape::rect(4000.0, 4000.0).at(vec2(0.0, 2000.0))).unwrap();
            energy(world)
                - wet.bodies().skip(1).map(|part| 10.0 * part.mass() / share * part.center().y).sum::<f32>()
        };
        let (start, scale) =
            (total(&world), 10.0 * area(&world, body) * share.max(1.0) * (height.abs() + size));
        let most = trace(&mut world, 180, total).into_iter().fold(f32::MIN, f32::max);
        prop_assert!(most - start < 0.02 * (start.abs() + scale), "{start} J became {most} J");
    }

    #[test]
    fn a_soft_body_floats_at_its_draught_and_drifts_with_the_flow(
        (layout, size, share, flow) in (0..3u8, magnitudes(0.5..3.0), 0.2f32..0.8, -3f32..3.0),
    ) {
        let (mut world, _) = sea(Fluid::new(2.0).flow(Vec2::X * flow));
        let radius = 0.05 * size;
        let soft = match layout {
            0 => SoftBody::lattice(Shape::rect(4.0 * size, size), 0.5 * size).density(2.0 * share),
            1 => SoftBody::ring(Vec2::ZERO, size).density(2.0 * share),
            _ => SoftBody::rope(&[Vec2::ZERO, Vec2::X * size], 0.25 * size).mass(4.0 * share * size * radius),
        };
        let soft = world.add_soft_body(soft.node_radius(radius).spring(Spring::new(15.0, 0.7))).unwrap();
        run(&mut world, 600);
        let soft = world.soft_body(soft).unwrap();
        assert_close(soft.velocity(), Vec2::X * flow, 0.03);
        if layout == 2 {
            assert_near(soft.center().y, (1.0 - 2.0 * share) * radius, 0.1 * radius);
        } else {
            let (mut rigid, _) = alone(Shape::polygon(&Vec::from_iter(soft.outline())));
            rigid.carve(Shape::rect(4000.0, 100.0).at(vec2(0.0, 50.0))).unwrap();
            assert_near(2.0 * masses(&rigid).iter().sum::<f32>() / soft.mass(), 1.0, 0.03);
        }
    }
}
