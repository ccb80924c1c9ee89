//! Strokes, given at once or drawn live.

use std::f32::consts::PI;

use kerf2d::{Body, BodyKind, Error, Fixture, Nib, Rotation, Shape, Stroke, Vec2, vec2};
use proptest::prelude::*;

use crate::matter_support::*;
use crate::support::*;

fn arc(samples: u32, angle: f32) -> Vec<Vec2> {
    (0..samples)
        .map(|i| Rotation::from_angle(angle * i as f32 / (samples - 1) as f32) * vec2(2.0, 0.0))
        .collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct MassProperties {
    mass: f32,
    center: Vec2,
    inertia: f32,
}

fn weigh(stroke: Stroke) -> MassProperties {
    let (world, body) = alone(stroke);
    let body = world.body(body).unwrap();
    MassProperties { mass: body.mass(), center: body.center(), inertia: body.inertia() }
}

#[test]
fn retraced_ink_weighs_once() {
    let there_and_back = path([[0., 0.], [2., 0.], [2., 0.], [0., 0.]]);
    let round = weigh(Stroke::new(&there_and_back, 0.1).nib(Nib::Round));
    assert!((round.mass - 0.20785).abs() < 1e-5 && (round.inertia - 0.07503).abs() < 1e-4);
    assert!((weigh(Stroke::new(&there_and_back, 0.1)).mass - 0.21).abs() < 1e-5);
}

#[test]
fn crossing_paths_are_one_body_and_weigh_their_union() {
    let cross = Stroke::new(&path([[-1., 0.], [1., 0.]]), 0.2).and(&path([[0., -1.], [0., 1.]]));
    assert!((weigh(cross).mass - (2.0 * 0.44 - 0.04)).abs() < 1e-5);
}

#[test]
fn the_ink_of_a_static_body_has_an_area() {
    let mut world = space();
    let line = Stroke::new(&path([[0., 0.], [2., 0.], [1., 0.]]), 0.1);
    let body = world.add_body(Body::fixed().with(square()).with(Fixture::new(line).density(5.0))).unwrap();
    let areas: Vec<f32> = world.body(body).unwrap().fixtures().map(|fixture| fixture.area()).collect();
    assert_near(areas[0], 4.0, 1e-6);
    assert_near(areas[1], 0.21, 1e-5);
}

#[test]
fn a_tap_is_a_dot_that_lands() {
    for (nib, taps) in [(Nib::Box, 1), (Nib::Round, 4)] {
        let mut world = floored();
        let dot =
            world.add_body(Body::dynamic().with(Stroke::new(&vec![Vec2::Y; taps], 0.4).nib(nib))).unwrap();
        run(&mut world, 180);
        assert!((world.body(dot).unwrap().center().y - 0.2).abs() < 0.01);
    }
}

#[test]
fn mass_and_parts_do_not_follow_the_sampling_rate() {
    for samples in [25, 400, 100_000] {
        let (world, body) = alone(Stroke::new(&arc(samples, PI), 0.1));
        let body = world.body(body).unwrap();
        assert!((body.mass() - 0.638).abs() < 0.003, "{samples} samples weigh {}", body.mass());
        assert!(part_count(body) <= 24);
    }
}

#[test]
fn a_shaky_hand_makes_few_parts() {
    let shake =
        |(i, point): (usize, Vec2)| point + Rotation::from_angle((i * i % 1009) as f32) * vec2(0.008, 0.0);
    let points: Vec<Vec2> = arc(20_000, PI).into_iter().enumerate().map(shake).collect();
    let (world, body) = alone(Stroke::new(&points, 0.2));
    assert!(part_count(world.body(body).unwrap()) <= 40);
}

#[test]
fn a_loop_can_be_filled() {
    let disc = weigh(Stroke::new(&arc(300, 1.95 * PI), 0.2).filled(true));
    assert!((disc.mass / (PI * 2.1 * 2.1) - 1.0).abs() < 0.01);
    let line = Stroke::new(&path([[0., 0.], [1., 0.], [2., 0.]]), 0.2);
    assert_eq!(weigh(line.clone().filled(true)), weigh(line));
}

#[test]
fn a_drawn_cup_holds_a_ball_and_sleeps() {
    let mut world = floored();
    let cup = Stroke::new(&path([[-1., 2.1], [-1., 0.1], [1., 0.1], [1., 2.1]]), 0.2);
    world.add_body(Body::dynamic().with(Fixture::new(cup).density(5.0))).unwrap();
    let ball = world.add_body(Body::dynamic().at(vec2(0.0, 4.0)).with(Shape::circle(0.3))).unwrap();
    run(&mut world, 300);
    let ball = world.body(ball).unwrap();
    assert!((ball.center().y - 0.5).abs() < 0.02 && ball.is_asleep());
}

#[test]
fn wet_ink_collides_at_once_and_falls_on_release() {
    let mut world = floored();
    let ball = world.add_body(Body::dynamic().at(vec2(0.0, 4.0)).with(Shape::circle(0.3))).unwrap();
    let mut drawing =
        world.begin_drawing(Body::dynamic().with(Stroke::new(&[vec2(-1.0, 3.0)], 0.2))).unwrap();
    for i in 1..120 {
        drawing.line_to(&mut world, vec2(0.1 * i as f32 - 1.0, 3.0)).unwrap();
        run(&mut world, 1);
    }
    assert!((world.body(ball).unwrap().center().y - 3.4).abs() < 0.01);
    assert!(part_count(world.body(drawing.body()).unwrap()) <= 3);
    assert_eq!(world.slice(&path([[5., 2.], [5., 4.]])).unwrap(), []);

    let plank = drawing.release(&mut world).unwrap();
    run(&mut world, 180);
    assert!((world.body(plank).unwrap().center().y - 0.1).abs() < 0.01);
    assert_eq!(world.slice(&path([[5., -1.], [5., 4.]])).unwrap()[0].pieces.len(), 2);
}

#[test]
fn a_drawing_outlives_a_rollback_but_not_its_body() {
    let mut world = space();
    let mut drawing = world.begin_drawing(Body::dynamic().with(Stroke::new(&[Vec2::ZERO], 0.2))).unwrap();
    let earlier = world.clone();
    drawing.line_to(&mut world, vec2(1.0, 0.0)).unwrap();
    world.clone_from(&earlier);
    drawing.line_to(&mut world, vec2(2.0, 0.0)).unwrap();
    assert!(matches!(drawing.line_to(&mut world, Vec2::NAN), Err(Error::NotFinite { .. })));
    let body = drawing.clone().release(&mut world).unwrap();
    assert_masses(&world, &[0.44]);

    world.remove_body(body).unwrap();
    assert!(matches!(drawing.line_to(&mut world, Vec2::ONE), Err(Error::StaleHandle { .. })));
    assert!(world.begin_drawing(Body::dynamic().with(Shape::circle(1.0))).is_err());
}

#[test]
fn the_drawing_recipe_can_be_built_by_hand() {
    let mut world = floored();
    let ink = world.add_body(Body::fixed()).unwrap();
    for ends in path([[-2., 4.], [-1., 3.], [1., 3.], [2., 4.]]).windows(2) {
        let (along, middle) = (ends[1] - ends[0], ends[0].midpoint(ends[1]));
        let mark = Shape::rect(along.length(), 0.3).at(middle).angle(along.to_angle());
        world.body_mut(ink).unwrap().add_fixture(Fixture::new(mark).density(5.0)).unwrap();
        run(&mut world, 5);
    }
    assert_eq!(world.body(ink).unwrap().pose().position, Vec2::ZERO);
    world.body_mut(ink).unwrap().set_kind(BodyKind::Dynamic);
    run(&mut world, 240);
    let ink = world.body(ink).unwrap();
    assert!((ink.mass() - 1.5 * (2.0 + 8f32.sqrt())).abs() < 1e-3);
    assert!((ink.pose().position.y + 2.85).abs() < 0.01);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_stroke_weighs_its_ink(points in points(2, 1..10)) {
        let probes = (0..40_000).map(|i| vec2((i % 200) as f32 * 0.02503 - 2.49, (i / 200) as f32 * 0.02497 - 2.48));
        let inked: Vec<Vec2> = probes.filter(|&probe| distance_to_path(&points, probe) < 0.3).collect();
        let (dot, center) = (0.025 * 0.025, inked.iter().sum::<Vec2>() / inked.len() as f32);
        let inertia: f32 = inked.iter().map(|probe| dot * probe.distance_squared(center)).sum();
        let stroke = weigh(Stroke::new(&points, 0.6).nib(Nib::Round));
        prop_assert!((stroke.mass / (dot * inked.len() as f32) - 1.0).abs() < 0.04);
        prop_assert!(stroke.center.distance(center) < 0.04);
        prop_assert!((stroke.inertia / inertia - 1.0).abs() < 0.08);
    }

    #[test]
    fn resampling_a_path_does_not_change_its_body(corners in points(3, 2..8), rate in 2u16..300, nib in nibs()) {
        let between = |ends: &[Vec2]| {
            let (from, to) = (ends[0], ends[1]);
            (0..=rate).map(move |i| from.lerp(to, f32::from(i) / f32::from(rate)))
        };
        let dense: Vec<Vec2> = corners.windows(2).flat_map(between).collect();
        let [coarse, fine] = [corners, dense].map(|points| weigh(Stroke::new(&points, 0.2).nib(nib)));
        prop_assert!((fine.mass / coarse.mass - 1.0).abs() < 0.02);
        prop_assert!((fine.inertia / coarse.inertia - 1.0).abs() < 0.04);
        prop_assert!(fine.center.distance(coarse.center) < 0.02);
    }

    #[test]
    fn a_stroke_is_one_outline_with_no_gaps(points in points(3, 1..20), nib in nibs()) {
        let (world, body) = alone(Stroke::new(&points, 0.2).nib(nib));
        let fixture = world.body(body).unwrap().fixtures().next().unwrap();
        let area = |points: &[Vec2]| points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum::<f32>() / 2.0;
        prop_assert_eq!(fixture.outline().filter(|points| area(points) > 1e-4).count(), 1);
        let mass = world.body(body).unwrap().mass();
        prop_assert!((fixture.outline().map(area).sum::<f32>() / mass - 1.0).abs() < 0.01);
    }

    #[test]
    fn drawing_point_by_point_gives_the_same_body(first in points(3, 1..20), second in points(3, 1..9), nib in nibs(), is_filled: bool) {
        let mut world = space();
        let mut drawing = world.begin_drawing(Body::dynamic().with(Stroke::new(&first[..1], 0.2).nib(nib))).unwrap();
        first[1..].iter().for_each(|&point| drawing.line_to(&mut world, point).unwrap());
        drawing.lift();
        second.iter().for_each(|&point| drawing.line_to(&mut world, point).unwrap());
        drawing.set_filled(is_filled);
        let body = drawing.release(&mut world).unwrap();
        let (body, whole) = (world.body(body).unwrap(), weigh(Stroke::new(&first, 0.2).and(&second).nib(nib).filled(is_filled)));
        prop_assert_eq!((body.mass(), body.center(), body.inertia()), (whole.mass, whole.center, whole.inertia));
    }
}
