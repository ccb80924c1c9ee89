use glam::{Vec2, vec2};
use proptest::prelude::*;

use super::*;
use crate::geometry::Convex;
use crate::math::Pose;

const SLOP: f32 = 0.005;

/// Circles, capsules, and sharp and rounded polygons of up to 30 vertices.
fn shapes() -> impl Strategy<Value = Convex> {
    let count = prop_oneof![1usize..7, 7usize..30];
    (count, 0.2f32..1.5, 0.2f32..1.5, 0.0f32..6.0, prop::bool::ANY).prop_map(
        |(count, width, height, phase, rounded)| {
            let vertex = |i| {
                Vec2::from_angle(phase + std::f32::consts::TAU * i as f32 / count as f32)
                    * vec2(width, height)
            };
            match count {
                1 => Convex::circle(vertex(0), width),
                _ => Convex::new(
                    &(0..count).map(vertex).collect::<Vec<_>>(),
                    if rounded || count == 2 { 0.3 } else { 0.0 },
                ),
            }
        },
    )
}

fn poses(reach: f32) -> impl Strategy<Value = Pose> {
    (-reach..reach, -reach..reach, -3.2f32..3.2).prop_map(|(x, y, angle)| Pose::new(vec2(x, y), angle))
}

/// The greatest gap along any of many directions: the distance if apart, and minus the depth if not.
fn gap_by_brute_force(a: &Convex, b: &Convex, pose: Pose) -> f32 {
    let gap = |n: Vec2| n.dot(pose.position) - b.extent(pose.rotation.inverse() * -n) - a.extent(n);
    (0..8000)
        .map(|i| gap(Vec2::from_angle(i as f32 * std::f32::consts::TAU / 8000.0)))
        .fold(f32::MIN, f32::max)
}

proptest! {
    #![proptest_config(crate::testing::seeded(600))]

    #[test]
    fn normals_have_unit_length(a in shapes(), b in shapes(), pose in poses(2.5)) {
        prop_assert!((collide(&a, &b, pose, 0.1, SLOP).normal.length() - 1.0).abs() < 1e-5);
    }

    #[test]
    fn swapping_the_shapes_keeps_the_gap(a in shapes(), b in shapes(), pose in poses(2.5)) {
        let (forth, back) = (collide(&a, &b, pose, 10.0, SLOP), collide(&b, &a, pose.inverse(), 10.0, SLOP));
        prop_assume!(forth.gap < 0.1);
        prop_assert!((forth.gap - back.gap).abs() < SLOP, "{forth:?} {back:?}");
    }

    #[test]
    fn moving_both_shapes_keeps_the_gap(a in shapes(), b in shapes(), pose in poses(2.5), motion in poses(20.0)) {
        let moved = |shape: &Convex, pose: Pose| match shape.vertices().map(|v| pose.to_world(v)).collect::<Vec<_>>()[..] {
            [center] => Convex::circle(center, shape.radius),
            ref points => Convex::new(points, shape.radius),
        };
        let there = collide(&moved(&a, motion), &moved(&b, motion * pose), Pose::IDENTITY, 10.0, SLOP);
        prop_assert!((there.gap - collide(&a, &b, pose, 10.0, SLOP).gap).abs() < 1e-3);
    }

    #[test]
    fn overlap_gives_points_at_the_true_depth(a in shapes(), b in shapes(), pose in poses(2.5)) {
        let (manifold, gap) = (collide(&a, &b, pose, 0.02, SLOP), gap_by_brute_force(&a, &b, pose));
        prop_assert!(manifold.gap < gap + SLOP, "{manifold:?} claims more than {gap}");
        if gap < -SLOP {
            prop_assert!(manifold.separation() < 0.0 && (manifold.gap - gap).abs() < SLOP, "{manifold:?} against {gap}");
        } else if gap > 0.03 {
            prop_assert_eq!(manifold.len, 0);
        }
    }

    #[test]
    fn a_sweep_stops_at_the_first_overlap(a in shapes(), b in shapes(), aim in -4.0f32..4.0, turn in -0.5f32..0.5) {
        let still = Sweep { center: Vec2::ZERO, rotation: Default::default(), local_center: Vec2::ZERO, travel: Vec2::ZERO, turn: 0.0 };
        let sweeps = [still, Sweep { center: vec2(-8.0, aim), travel: vec2(16.0, 0.0), turn, ..still }];
        let at = |time: f32| collide(&a, &b, sweeps[1].pose_at(time), 0.02, SLOP);
        let overlap = (0..=400).map(|i| i as f32 / 400.0).find(|&time| at(time).gap < -2.0 * SLOP);
        match first_touch([&a, &b], &sweeps, at(0.0), 0.02, SLOP) {
            Some((time, manifold)) => prop_assert!(time <= overlap.unwrap_or(1.0) && manifold.gap.abs() <= 0.02),
            None => prop_assert_eq!(overlap, None),
        }
    }
}
