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
