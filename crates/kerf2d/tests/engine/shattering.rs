//! Breaking a body into shards.

use kerf2d::{Body, BodyId, Shape, Stroke, Vec2, vec2};
use proptest::prelude::*;

use crate::matter_support::*;
use crate::support::*;

#[test]
fn a_handle_that_a_game_wraps_converts_in_the_call() {
    struct Pane(BodyId);
    impl From<Pane> for BodyId {
        fn from(pane: Pane) -> Self {
            pane.0
        }
    }
    let (mut world, pane) = alone(Shape::rect(8.0, 8.0));
    assert_eq!(world.shatter(Pane(pane).into(), Vec2::ZERO, 4, 1).unwrap().pieces.len(), 4);
}

#[test]
fn shards_are_finer_near_the_blow_and_follow_the_seed() {
    let shards = |seed| {
        let (mut world, pane) = alone(Shape::rect(8.0, 8.0));
        assert_eq!(world.shatter(pane, vec2(-3.0, -3.0), 80, seed).unwrap().pieces.len(), 80);
        assert!(world.bodies().all(|shard| part_count(shard) == 1));
        world.bodies().map(|shard| shard.center()).collect::<Vec<_>>()
    };
    let near = |corner: Vec2| shards(1).iter().filter(|center| center.distance(corner) < 2.5).count();
    assert!(near(vec2(-3.0, -3.0)) > 3 * near(vec2(3.0, 3.0)));
    assert_eq!(shards(1), shards(1));
    assert_ne!(shards(1), shards(2));
}

#[test]
fn a_winding_body_gives_about_as_many_shards_as_were_asked_for() {
    let zigzag: Vec<Vec2> = (0..20).map(|i| vec2(0.3 * i as f32, 4.0 * (i % 2) as f32)).collect();
    for seed in 0..4 {
        let (mut world, body) = alone(Stroke::new(&zigzag, 0.1));
        let count = world.shatter(body, vec2(2.0, 2.0), 40, seed).unwrap().pieces.len();
        assert!((26..=54).contains(&count), "{count} shards");
    }
}

#[test]
fn what_is_too_small_to_shatter_stays_whole() {
    let (mut world, grain) = alone(Shape::circle(0.004));
    assert_eq!(world.shatter(grain, Vec2::ZERO, 30, 1).unwrap().pieces, [grain]);
    assert!(
        world.shatter(grain, Vec2::ZERO, 0, 1).is_err() && world.shatter(grain, Vec2::NAN, 5, 1).is_err()
    );
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn shattering_conserves_everything(shape in shapes(), blow in points(3, 1..2), count in 2usize..60, seed: u64) {
        let mut world = space();
        let body = world.add_body(Body::dynamic().velocity(vec2(2.0, 1.0)).spin(1.5).with(shape)).unwrap();
        let before = totals(&world, Vec2::ZERO);
        world.shatter(body, blow[0], count, seed).unwrap();
        for (i, after) in totals(&world, Vec2::ZERO).into_iter().enumerate() {
            prop_assert!((after - before[i]).abs() < before[0] * if i == 0 { 1e-6 } else { 1e-3 }, "total {i}");
        }
    }
}
