//! A shattered box under a crate.

use kerf2d::{Body, Fixture, Settings, Shape, Vec2, World, vec2};
use proptest::prelude::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn rubble_gains_no_energy_stays_in_and_falls_asleep(
        wall in prop_oneof![Just(0.0), 0.02f32..0.5], size in 0.4f32..2.0, pieces in 8usize..40, seed: u64,
        angle in 0.0f32..1.6, density in 1.0f32..20.0, substeps in 2u32..=8,
    ) {
        let mut world = World::new(Settings::default().substeps(substeps)).unwrap();
        world.add_body(room(12.0, wall).at(Vec2::Y * 6.0)).unwrap();
        let pane = world.add_body(Body::dynamic().at(Vec2::Y * 2.0).angle(angle).with(Shape::rect(size, size))).unwrap();
        world.shatter(pane, Vec2::Y * 2.0, pieces, seed).unwrap();
        drop_in(&mut world, vec2(0.1, 2.0 + 2.0 * size), Fixture::new(Shape::rect(1.5 * size, 1.5 * size)).density(density));
        let before = energy(&world);
        let most = worst(trace(&mut world, 1200, |world| {
            assert!(world.bodies().all(|body| body.center().y >= 0.0 && body.center().x.abs() < 6.0));
            energy(world)
        }));
        prop_assert!(most < 1.02 * before, "grew {} times", most / before);
        prop_assert!(is_all_asleep(&world));
    }
}

/// A cross of three thin bars.
fn star(size: f32) -> Body {
    (0..3).fold(Body::dynamic(), |star, arm| star.with(Shape::rect(size, size / 8.0).angle(arm as f32)))
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn compounds_that_are_tangled_in_a_heap_do_not_blow_it_apart(
        size in 1.0f32..4.0, places in prop::collection::vec((-1.0f32..1.0, -1.0f32..1.0, 0.0f32..3.0), 12),
    ) {
        let mut world = World::default();
        world.add_body(room(3.2 * size, 1.0)).unwrap();
        for (x, y, angle) in places {
            world.add_body(star(size).at(vec2(x, y) * size).angle(angle)).unwrap();
        }
        let fastest = |world: &World| worst(world.bodies().map(|body| body.velocity().length()).collect());
        // Twice the speed of a fall through the whole room.
        let speed = worst(trace(&mut world, 300, fastest));
        prop_assert!(speed < 2.0 * (20.0 * 3.2 * size).sqrt(), "one moves at {speed}");
    }
}
