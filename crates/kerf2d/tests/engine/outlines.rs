//! Any outline as a shape.

use std::f32::consts::TAU;

use kerf2d::{Body, Error, Rotation, Shape, Vec2, vec2};
use proptest::prelude::*;

use crate::matter_support::*;
use crate::support::*;

fn regular(count: u32, radius: f32) -> Vec<Vec2> {
    (0..count).map(|i| Rotation::from_angle(TAU * i as f32 / count as f32) * vec2(radius, 0.0)).collect()
}

fn winding(outline: &[Vec2], point: Vec2) -> i32 {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let turn = |(&a, &b): (&Vec2, &Vec2)| match (
        a.y <= point.y,
        b.y <= point.y,
        (b - a).perp_dot(point - a) > 0.0,
    ) {
        (true, false, true) => 1,
        (false, true, false) => -1,
        _ => 0,
    };
    edges.map(turn).sum()
}

#[test]
fn untidy_outlines_weigh_what_they_wind_around() {
    let star: Vec<Vec2> = (0..5).map(|i| regular(5, 1.0)[2 * i % 5]).collect();
    let clockwise: Vec<Vec2> = path(U).into_iter().rev().collect();
    let repeated = path([[0., 0.], [2., 0.], [2., 0.], [2., 1.], [0., 1.], [0., 0.]]);
    let twice_round = [regular(4, 1.0), regular(4, 1.0)].concat();
    for (outline, area) in [(&star[..], 1.12257), (&clockwise, 7.0), (&repeated, 2.0), (&twice_round, 2.0)] {
        assert_masses(&alone(Shape::polygon(outline)).0, &[area]);
    }
}

#[test]
fn overlapping_holes_of_opposite_windings_are_both_empty() {
    let left = path([[0.2, 0.5], [1.2, 0.5], [1.2, 1.5], [0.2, 1.5]]);
    let right = path([[0.8, 0.5], [0.8, 1.5], [1.8, 1.5], [1.8, 0.5]]);
    let outer = path([[0., 0.], [2., 0.], [2., 2.], [0., 2.]]);
    assert_masses(&alone(Shape::polygon_with_holes(&outer, &[left, right])).0, &[2.4]);
}

#[test]
fn an_outline_may_touch_the_middle_of_its_own_edge() {
    let outline = path([
        [1., 2.],
        [0., 1.9],
        [-2., 0.],
        [0.4, 1.9],
        [0., 0.],
        [0., 2.],
        [2., 2.],
        [0., 2.1],
        [-1., 0.],
    ]);
    let (world, body) = alone(Shape::polygon(&outline));
    assert!(world.body(body).unwrap().mass() > 0.5);
}

#[test]
fn a_convex_outline_stays_one_part_with_its_own_vertices() {
    let (world, body) = alone(Shape::polygon(&regular(48, 1.0)));
    let fixture = world.body(body).unwrap().fixtures().next().unwrap();
    assert_eq!(fixture.parts().flat_map(|part| part.vertices()).collect::<Vec<_>>(), regular(48, 1.0));

    let (world, body) = alone(Shape::polygon(&regular(20_000, 1.0)).angle(0.3));
    assert_eq!(part_count(world.body(body).unwrap()), 1);
}

#[test]
fn a_concave_outline_has_few_parts_and_keeps_its_hollow() {
    let mut world = kerf2d::World::default();
    let cup = world.add_body(Body::fixed().with(Shape::polygon(&path(U)))).unwrap();
    let ball = world.add_body(Body::dynamic().at(vec2(1.5, 4.0)).with(Shape::circle(0.3))).unwrap();
    run(&mut world, 240);
    assert_eq!(part_count(world.body(cup).unwrap()), 3);
    assert!((world.body(ball).unwrap().center().y - 1.3).abs() < 0.01);
}

#[test]
fn a_frame_is_drawn_as_two_loops() {
    let (world, body) = alone(frame());
    let fixture = world.body(body).unwrap().fixtures().next().unwrap();
    assert_eq!(fixture.outline().map(<[Vec2]>::len).collect::<Vec<_>>(), [4, 4]);
}

#[test]
fn bad_shapes_are_refused_by_name() {
    let tangle: Vec<Vec2> = (0..2001).map(|i| regular(2001, 9.0)[i * 1000 % 2001]).collect();
    let refusal = |shape| space().add_body(Body::dynamic().with(shape)).unwrap_err();
    assert!(matches!(
        refusal(Shape::polygon(&path([[0., 0.], [0.1, 0.3], [0.3, 0.9]]))),
        Error::NoArea { .. }
    ));
    for (shape, word) in [
        (Shape::polygon(&[Vec2::ONE; 3]), "area"),
        (Shape::polygon(&[Vec2::ONE; 2]), "points"),
        (Shape::polygon(&[Vec2::X, Vec2::Y, Vec2::NAN]), "finite"),
        (Shape::polygon(&tangle), "tangled"),
        (Shape::polygon(&path(U)).rounded(0.1), "convex"),
        (Shape::chain(&[Vec2::ONE; 2]), "one place"),
        (Shape::circle(-1.0), "radius"),
        (Shape::rect(1.0, 1.0).at(vec2(1e7, 0.0)), "offset"),
    ] {
        assert!(refusal(shape).to_string().contains(word), "{word}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn parts_cover_once_just_what_an_outline_winds_around(outer in points(3, 3..16), hole in points(2, 0..6)) {
        let mut world = space();
        let added = world.add_body(Body::dynamic().with(Shape::polygon_with_holes(&outer, &[&hole])));
        let fixture = added.ok().and_then(|body| world.body(body).unwrap().fixtures().next());
        let parts: Vec<Vec<Vec2>> = fixture.iter().flat_map(|f| f.parts()).map(|part| part.vertices().collect()).collect();
        // An odd grid, so that next to no probe falls on an edge.
        let probes = (0..900).map(|i| vec2((i % 30) as f32 * 0.2031 - 2.9713, (i / 30) as f32 * 0.2017 - 2.9371));
        let is_wrong = |&probe: &Vec2| {
            let is_inside = winding(&outer, probe) != 0 && winding(&hole, probe) == 0;
            parts.iter().map(|part| winding(part, probe)).sum::<i32>() != i32::from(is_inside)
        };
        prop_assert_eq!(probes.filter(is_wrong).count(), 0);
    }
}
