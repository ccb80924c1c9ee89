//! Taking a shape out of a body.

use std::f32::consts::PI;

use kerf2d::{Body, Carving, Filter, Shape, Slivers, Stroke, Vec2, World, vec2};
use proptest::prelude::*;

use crate::matter_support::*;
use crate::support::*;

fn terrain(vertices: u32) -> Body {
    let hill = |i: u32| vec2(0.25 * i as f32, (0.2 * i as f32).sin());
    let base = [vec2(hill(vertices - 1).x, -20.0), vec2(0.0, -20.0)];
    Body::fixed()
        .cuttable(true)
        .with(Shape::polygon(&(0..vertices).map(hill).chain(base).collect::<Vec<_>>()))
}

#[test]
fn carving_makes_holes_parts_bodies_and_removes_them() {
    let carved = |shape: Shape, masses: &[f32]| {
        let (mut world, _) = alone(Shape::rect(4.0, 2.0));
        let cuts = world.carve(shape).unwrap();
        assert_masses(&world, masses);
        assert_eq!(cuts[0].pieces.len(), masses.len());
        cuts[0].faces.iter().map(|[a, b]| a.distance(*b)).sum::<f32>()
    };
    assert!((carved(Shape::circle(0.5), &[8.0 - PI / 4.0]) - PI).abs() < 0.02);
    assert!((carved(Shape::rect(1.0, 4.0), &[3.0, 3.0]) - 4.0).abs() < 0.01);
    carved(Shape::rect(1.0, 2.0), &[3.0, 3.0]);
    carved(Shape::circle(9.0), &[]);
    carved(frame().at(vec2(0.0, 0.5)), &[3.0]);
    carved(Stroke::new(&path([[0., 2.], [0., 0.], [3., 0.]]), 0.2).into(), &[1.71, 5.69]);
}

#[test]
fn a_carved_sliver_stays_with_the_nearest_piece() {
    let (mut world, plank) = alone(Shape::rect(4.0, 2.0));
    let leaves_a_shaving = Shape::rect(1.0, 4.0).at(vec2(1.496, 0.0));
    assert_eq!(world.carve(leaves_a_shaving).unwrap()[0].pieces, [plank]);
    assert_masses(&world, &[6.0]);
    world.carve(Shape::rect(1.0, 4.0).at(vec2(-1.0, 0.0))).unwrap();
    assert_masses(&world, &[1.0, 3.0]);
    world.carve(Shape::rect(1.0, 4.0).at(vec2(2.0, 0.0))).unwrap();
    assert_masses(&world, &[1.0, 2.992]);
}

#[test]
fn a_body_of_which_only_slivers_are_left_is_just_those_or_is_dropped() {
    for (shape, cutter, left) in [
        (Shape::rect(4.0, 2.0), Shape::rect(9.0, 1.998), 0.008),
        (Shape::rect(0.008, 0.008), Shape::rect(1.0, 1.0).at(vec2(0.503, 0.0)), 0.007 * 0.008),
    ] {
        let (mut world, body) = alone(shape);
        let dropping = Carving::new(cutter.clone()).slivers(Slivers::Drop);
        assert!(world.clone().carve(dropping).unwrap()[0].pieces.is_empty());
        assert_eq!(world.carve(cutter).unwrap()[0].pieces, [body]);
        assert_near(world.body(body).unwrap().mass() / left, 1.0, 1e-3);
    }
}

#[test]
fn carving_spares_what_it_only_touches_or_does_not_target() {
    let (mut world, _) = alone(square());
    assert_eq!(world.carve(Shape::rect(2.0, 2.0).at(vec2(3.0, 1.0))).unwrap(), []);
    assert_eq!(world.carve_only(Shape::circle(1.0), Filter::new(1, 2)).unwrap(), []);
    assert!(world.carve(Shape::chain(&[Vec2::ZERO, Vec2::ONE])).is_err());
    assert_masses(&world, &[4.0]);
}

#[test]
fn a_thin_body_is_not_a_sliver_just_because_the_cutter_is_long() {
    let (mut world, _) = alone(Shape::rect(4.0, 0.004));
    world.carve(Shape::rect(20.0, 0.1).angle(PI / 4.0)).unwrap();
    assert_masses(&world, &[0.0077; 2]);
}

#[test]
fn a_sleeping_ball_drops_into_carved_ground() {
    let mut world = World::default();
    let ground = Body::fixed().at(vec2(0.0, -1.0)).cuttable(true).with(Shape::rect(200.0, 2.0));
    let ground = world.add_body(ground).unwrap();
    let ball =
        world.add_body(Body::dynamic().at(vec2(0.0, 0.3)).cuttable(false).with(Shape::circle(0.3))).unwrap();
    run(&mut world, 90);
    assert_eq!(world.carve(Shape::rect(2.0, 2.0)).unwrap()[0].pieces, [ground]);
    run(&mut world, 200);
    assert!((world.body(ball).unwrap().center().y + 0.7).abs() < 0.01);
}

#[test]
fn a_crater_changes_only_the_parts_near_it() {
    let mut world = space();
    let ground = world.add_body(terrain(4000)).unwrap();
    let before = part_count(world.body(ground).unwrap());
    assert_eq!(world.carve(Shape::circle(1.0).at(vec2(500.0, 0.0))).unwrap()[0].pieces, [ground]);
    assert!(part_count(world.body(ground).unwrap()).abs_diff(before) < 60);
}

#[test]
fn undermined_terrain_comes_loose() {
    let mut world = space();
    world.add_body(terrain(1000)).unwrap();
    let bowl = (0..=24).map(|i| vec2(100.0, 1.5) - 6.0 * Vec2::from_angle(PI * i as f32 / 24.0));
    bowl.for_each(|center| _ = world.carve(Shape::circle(0.5).at(center)).unwrap());
    let mut widths: Vec<f32> = world.bodies().map(|body| body.bounds().size().x).collect();
    widths.sort_by(f32::total_cmp);
    assert!(widths.len() == 2 && widths[0] < 12.0 && widths[1] > 249.0, "{widths:?}");
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn two_shapes_take_the_same_from_each_other(a in shapes(), b in shapes()) {
        let loss = |body: &Shape, cutter: &Shape| {
            let (mut world, _) = alone(body.clone());
            let before = totals(&world, Vec2::ZERO)[0];
            world.carve(cutter.clone()).unwrap();
            before - totals(&world, Vec2::ZERO)[0]
        };
        prop_assert!((loss(&a, &b) - loss(&b, &a)).abs() < 2e-3);
    }
}
