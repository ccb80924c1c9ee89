//! Bodies that shatter under a blow.

use std::f32::consts::TAU;

use kerf2d::{
    Body, BodyKind, Brittleness, Entity, Event, Fixture, Joint, Shape, SoftBody, Vec2, World, vec2,
};
use proptest::prelude::*;

use super::*;
use crate::matter_support::*;
use crate::support::*;

const GLASS: u64 = 1;

fn breaks(world: &World) -> usize {
    world.events().iter().filter(|event| matches!(event, Event::Shattered { .. })).count()
}

fn breaks_within(world: &mut World, steps: usize) -> usize {
    trace(world, steps, breaks).into_iter().sum()
}

/// Whether something broke in these steps, of which that is the last.
fn run_to_a_break(world: &mut World, steps: usize) -> bool {
    (0..steps).any(|_| breaks_within(world, 1) > 0)
}

fn window(brittleness: Brittleness) -> Body {
    Body::fixed().user_data(GLASS).brittle(brittleness).with(Shape::rect(0.05, 2.0))
}

fn rock(mass: f32, speed: f32) -> Body {
    Body::dynamic().at(vec2(-1.0, 0.3)).mass(mass).velocity(Vec2::X * speed).with(Shape::circle(0.3))
}

#[test]
fn events_give_the_blow_and_name_every_shard() {
    let mut world = space();
    let pane = world.add_body(window(Brittleness::new(50.0).shards(9))).unwrap();
    world.add_body(rock(100.0, 20.0)).unwrap();
    assert!(run_to_a_break(&mut world, 10));
    let mut named = Vec::new();
    for event in world.events() {
        match *event {
            Event::Shattered { parent, point, impulse, user_data, .. } => {
                assert_eq!((parent, user_data), (pane.into(), GLASS));
                assert_close(point, vec2(-0.025, 0.3), 0.01);
                assert_near(impulse, 2000.0, 20.0);
            }
            Event::SplitOff { parent, piece, .. } if parent == pane => named.push(piece),
            _ => {}
        }
    }
    let shards: Vec<_> = world.bodies().filter(|body| body.user_data() == GLASS).collect();
    assert!(shards.len() == 9 && shards.iter().all(|shard| shard.kind() == BodyKind::Dynamic));
    assert_eq!(named, Vec::from_iter(shards.iter().map(|shard| Entity::from(shard.id()))));
}

#[test]
fn a_rock_goes_through_a_row_of_windows_under_gravity() {
    let mut world = floored();
    for x in 0..5u8 {
        world.add_body(window(Brittleness::new(20.0)).at(vec2(x.into(), 1.0))).unwrap();
    }
    let rock = world.add_body(rock(50.0, 30.0).at(vec2(-1.0, 1.5))).unwrap();
    run(&mut world, 20);
    assert!(center(&world, rock).x > 6.0 && world.body(rock).unwrap().velocity().x > 27.0);
}

#[test]
fn a_soft_body_can_strike_the_blow() {
    let mut world = space();
    world.add_body(window(Brittleness::new(10.0))).unwrap();
    let ball = SoftBody::ring(vec2(-1.5, 0.0), 0.5).mass(20.0).velocity(vec2(15.0, 0.0));
    let ball = world.add_soft_body(ball).unwrap();
    assert!(breaks_within(&mut world, 30) > 0);
    assert!(world.soft_body(ball).unwrap().velocity().x > 13.0);
}

#[test]
fn a_joint_goes_with_a_shard_and_bears_no_more_than_the_pane_took() {
    let mut world = space();
    let pane = Body::dynamic().brittle(Brittleness::new(5.0)).with(Shape::rect(0.2, 2.0));
    let pane = world.add_body(pane).unwrap();
    let weld = world.add_joint(Entity::Ground, pane, Joint::weld(Vec2::Y * 0.95).breaking_force(2000.0));
    world.add_body(rock(100.0, 20.0)).unwrap();
    assert!(run_to_a_break(&mut world, 10));
    assert!(world.joint(weld.unwrap()).is_ok());
}

#[test]
fn a_body_too_small_for_two_shards_holds() {
    let mut world = space();
    world.add_body(window(Brittleness::new(1.0).shard_size(0.3))).unwrap();
    let rock = world.add_body(rock(100.0, 20.0)).unwrap();
    assert_eq!(breaks_within(&mut world, 10), 0);
    assert!(center(&world, rock).x < 0.0);
}

#[test]
fn bad_brittleness_is_refused() {
    let (mut world, body) = alone(square());
    let sound = Brittleness::new(1.0);
    for (bad, cause) in [
        (Brittleness::new(-1.0), "breaking impulse"),
        (sound.shards(4097), "shards is 4097"),
        (sound.generations(9), "generations of shards is 9"),
        (sound.shard_size(0.0), "shard size"),
    ] {
        assert_refusal(&mut world, cause, |world| world.add_body(window(bad)));
        assert_refusal(&mut world, cause, |world| world.body_mut(body)?.set_brittleness(Some(bad)));
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_pane_breaks_just_if_the_blow_is_harder_and_takes_no_more_than_that(
        (mass, speed, radius) in (magnitudes(0.1..1e4), magnitudes(0.3..300.0), magnitudes(0.05..2.0)),
        (thickness, angle, gap) in (magnitudes(0.02..1.0), 0.0..TAU, 0.0f32..4.0),
        (hardness, bounce)
            in (prop_oneof![0.1f32..0.9, magnitudes(1.1..100.0)], prop_oneof![Just(0.0), 0f32..1.0]),
    ) {
        let (mut world, way) = (space(), Vec2::from_angle(angle));
        let strength = mass * speed * (1.0 + bounce) / hardness;
        let pane = Body::fixed().angle(angle).brittle(Brittleness::new(strength));
        world.add_body(pane.with(Shape::rect(thickness, 5.0))).unwrap();
        let start = -way * (0.5 * thickness + radius + gap * speed * DT);
        let rock = Body::dynamic().at(start).mass(mass).velocity(way * speed);
        let rock =
            world.add_body(rock.with(Fixture::new(Shape::circle(radius)).restitution(bounce))).unwrap();
        prop_assert_eq!(run_to_a_break(&mut world, 8), hardness > 1.0);
        if hardness > 1.0 {
            let lost = mass * (speed - world.body(rock).unwrap().velocity().dot(way));
            prop_assert!((lost / strength - 1.0).abs() < 0.05, "{lost} of {strength}");
        }
    }

    #[test]
    fn a_heavy_rock_of_any_shape_goes_through_and_barely_slows(
        (kind, size, spin, speed) in (0..5u8, magnitudes(0.05..1.0), -30f32..30.0, magnitudes(8.0..400.0)),
        (thickness, tilt, gap, is_loose) in (magnitudes(0.01..0.2), -0.7f32..0.7, 0.1f32..1.0, any::<bool>()),
    ) {
        let mut world = World::default();
        let pane = Body::new(if is_loose { BodyKind::Dynamic } else { BodyKind::Static }).angle(tilt);
        world.add_body(pane.brittle(Brittleness::new(0.05)).with(Shape::rect(thickness, 6.0))).unwrap();
        let rock =
            Body::dynamic().at(Vec2::NEG_X * (1.5 * size + 0.2 + gap)).velocity(Vec2::X * speed).spin(spin);
        let rock = world.add_body(rock.mass(100.0).with(convex_shape(kind, size))).unwrap();
        prop_assert!(breaks_within(&mut world, 40) > 0);
        prop_assert!(world.body(rock).unwrap().velocity().x > 0.9 * speed && center(&world, rock).x > 1.0);
    }

    #[test]
    fn a_cascade_is_finite_keeps_mass_and_momentum_and_gains_no_energy(
        bodies
            in prop::collection::vec((0..5u8, magnitudes(0.2..1.0), magnitudes(0.5..20.0), -5f32..5.0), 2..5),
        (speed, strength, shards, generations)
            in (magnitudes(2.0..60.0), magnitudes(1e-3..0.2), 2..7usize, 1..4u32),
    ) {
        let mut world = space();
        let brittleness = Brittleness::new(strength).shards(shards).generations(generations).shard_size(0.1);
        for (i, &(kind, size, density, spin)) in (0u8..).zip(&bodies) {
            let way = Vec2::from_angle(TAU * f32::from(i) / bodies.len() as f32);
            let body = Body::dynamic().at(-2.0 * way).velocity(speed * way).spin(spin).brittle(brittleness);
            world.add_body(body.with(Fixture::new(convex_shape(kind, size)).density(density))).unwrap();
        }
        let before = totals(&world, Vec2::ZERO);
        let count = breaks_within(&mut world, (100.0 / speed) as usize + 20);
        let (after, scale) = (totals(&world, Vec2::ZERO), before[0] * f64::from(speed));
        prop_assert!(
            (1..=bodies.len() * (0..generations).map(|i| shards.pow(i)).sum::<usize>())
                .contains(&count)
        );
        prop_assert!(
            (after[0] / before[0] - 1.0).abs() < 1e-4 && after[4] < 1.001 * before[4],
            "{before:?} {after:?}"
        );
        prop_assert!((1..3).all(|i| (after[i] - before[i]).abs() < 1e-3 * scale), "{before:?} {after:?}");
    }

    #[test]
    fn what_is_dropped_breaks_and_gains_no_energy(
        (shape, angle, height, strength) in (shapes(), 0.0..TAU, 6f32..15.0, magnitudes(1e-3..0.1)),
    ) {
        let mut world = floored();
        let body = Body::dynamic().at(Vec2::Y * height).angle(angle).mass(1.0).with(shape);
        let body = world.add_body(body.brittle(Brittleness::new(strength).shards(5))).unwrap();
        prop_assume!(area(&world, body) > 0.02);
        let start = energy(&world);
        let most = worst(trace(&mut world, 150, energy));
        prop_assert!(world.body(body).is_err() && most < 1.01 * start, "{start} J became {most} J");
        prop_assert!(world.bodies().skip(1).all(|shard| shard.center().y > -0.01));
    }

    /// Each load weighs far more in one step than the shelf can take in a blow.
    #[test]
    fn a_steady_load_is_no_blow(
        (mass, size, count) in (magnitudes(1.0..1e4), magnitudes(0.2..3.0), 1..7u8),
        (share, speed, is_loose) in (magnitudes(0.05..0.6), prop_oneof![Just(0.0), 0f32..3.0], any::<bool>()),
    ) {
        let mut world = floored();
        let strength = share * mass * 10.0 * DT;
        let shelf = Body::new(if is_loose { BodyKind::Dynamic } else { BodyKind::Static }).mass(mass);
        let shelf = shelf.at(Vec2::Y * 0.1).brittle(Brittleness::new(strength));
        world.add_body(shelf.with(Fixture::new(Shape::rect(20.0, 0.2)).friction(0.0))).unwrap();
        for level in (0..count).map(f32::from) {
            let load = Body::dynamic().at(Vec2::Y * (0.2 + size * (level + 0.5))).velocity(Vec2::X * speed);
            world.add_body(load.mass(mass).with(Shape::rect(size, size))).unwrap();
        }
        prop_assert_eq!(breaks_within(&mut world, 60), 0);
        let top = world.bodies().last().unwrap().id();
        world.body_mut(top).unwrap().wake();
        prop_assert_eq!(breaks_within(&mut world, 10), 0);
        world.body_mut(top).unwrap().apply_impulse(Vec2::NEG_Y * 3.0 * mass).unwrap();
        prop_assert!(breaks_within(&mut world, 10) > 0);
    }
}
