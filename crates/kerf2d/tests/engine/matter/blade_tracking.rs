//! Live blades against what a slice along their true path gives.

use std::f32::consts::TAU;

use kerf2d::{Body, LiveBlade, Shape, SoftBody, Stroke, Vec2, vec2};
use proptest::prelude::*;

use super::blades::{has_sliced, step_to, swipe};
use super::*;
use crate::matter_support::*;
use crate::support::*;

/// Stars with a hole, and strokes. Where loose islands go would depend on the order of the cuts.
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
        let body =
            world.add_body(Body::dynamic().velocity(velocity * size).spin(spin).with(shape.clone())).unwrap();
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
        prop_assert!(
            (found[found.len() - 1] - right[right.len() - 1]).abs() < 0.005 * length,
            "{found:?} {right:?}"
        );
        for (before, after) in before.into_iter().zip(totals(&world, Vec2::ZERO)) {
            prop_assert!(
                (before - after).abs() < 2e-3 * (before.abs() + totals(&twin, Vec2::ZERO)[4]).max(0.1)
            );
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
        let is_same =
            found.len() == right.len() && found.iter().zip(&right).all(|(a, b)| (a - b).abs() < 0.01);
        prop_assert!(is_same, "{found:?} {right:?}");
    }

    #[test]
    fn blades_that_cross_inside_a_body_quarter_it(
        (kind, size, is_soft) in (0..5u8, magnitudes(0.5..5.0), any::<bool>()),
        (heading, apart, paces) in (0.0..TAU, 1f32..2.1, [1..20u8, 1..20u8]),
    ) {
        let mut world = space();
        match is_soft {
            true => {
                _ = world
                    .add_soft_body(
                        SoftBody::lattice(convex_shape(kind, size), 0.25 * size).node_radius(0.02 * size),
                    )
                    .unwrap()
            }
            false => _ = drop_in(&mut world, Vec2::ZERO, convex_shape(kind, size)),
        }
        let (mass, ways) =
            (masses(&world)[0], [heading, heading + apart].map(|angle| Vec2::from_angle(angle) * 1.3 * size));
        let blades = ways.map(|way| world.add_blade(LiveBlade::new(-way)).unwrap());
        for step in 1..=20u8 {
            for ((blade, way), pace) in blades.into_iter().zip(ways).zip(paces) {
                let share = f32::from(step.min(pace)) / f32::from(pace);
                world.blade_mut(blade).unwrap().move_to(way * (2.0 * share - 1.0)).unwrap();
            }
            run(&mut world, 1);
        }
        let pieces = masses(&world);
        prop_assert!(
            pieces.len() == 4 && (pieces.iter().sum::<f32>() / mass - 1.0).abs() < 1e-3,
            "{pieces:?}"
        );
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
