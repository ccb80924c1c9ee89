//! Rays, casts, overlaps and closest points.

use kerf2d::{Aabb, Body, BodyId, Entity, Filter, Fixture, Party, Pose, Shape, Stroke, Vec2, World, vec2};
use proptest::prelude::*;

use crate::support::*;

fn alone(fixture: impl Into<Fixture>) -> World {
    let mut world = space();
    drop_in(&mut world, Vec2::ZERO, fixture);
    world
}

fn entities(parties: &[Party]) -> Vec<Entity> {
    parties.iter().map(|party| party.entity).collect()
}

/// Unit boxes at x = 0, 2 and 4: static, asleep and awake.
fn row() -> (World, [BodyId; 3]) {
    let mut world = space();
    let bodies = [(Body::fixed(), 0.0), (Body::dynamic().asleep(true), 2.0), (Body::dynamic(), 4.0)];
    let ids =
        bodies.map(|(body, x)| world.add_body(body.at(vec2(x, 0.0)).with(Shape::rect(1.0, 1.0))).unwrap());
    (world, ids)
}

#[test]
fn a_ray_finds_the_surface_of_every_shape() {
    for (shape, x, normal) in [
        (Shape::circle(1.0), -0.8, vec2(-0.8, 0.6)),
        (Shape::rect(2.0, 2.0), -1.0, -Vec2::X),
        (Shape::capsule(-Vec2::X, Vec2::X, 1.0), -1.8, vec2(-0.8, 0.6)),
        (Shape::capsule(-Vec2::Y, Vec2::Y, 0.5), -0.5, -Vec2::X),
        (Shape::rect(2.0, 0.6).rounded(0.5), -1.4, vec2(-0.8, 0.6)),
        (Shape::chain(&[-Vec2::Y, Vec2::Y]), 0.0, -Vec2::X),
    ] {
        let hit = alone(shape).query().ray(vec2(-5.0, 0.6), vec2(5.0, 0.6)).unwrap().unwrap();
        assert_close(hit.point, vec2(x, 0.6), 1e-5);
        assert_close(hit.normal, normal, 1e-5);
        assert_near(hit.distance, x + 5.0, 1e-5);
    }
}

#[test]
fn a_ray_from_inside_hits_at_once_and_a_chain_has_no_back() {
    let hit = alone(Shape::rect(2.0, 2.0)).query().ray(vec2(0.5, 0.0), vec2(-9.0, 0.0)).unwrap().unwrap();
    assert_eq!((hit.distance, hit.point, hit.normal), (0.0, vec2(0.5, 0.0), Vec2::X));
    let world = alone(Shape::chain(&[vec2(-1.0, -0.3), Vec2::ZERO, vec2(1.0, -0.7)]));
    assert_eq!(world.query().ray(-Vec2::Y, Vec2::Y), Ok(None));
    assert_close(world.query().ray(Vec2::Y, -Vec2::Y).unwrap().unwrap().point, Vec2::ZERO, 1e-6);
}

#[test]
fn all_hits_come_nearest_first_and_once_for_each_fixture() {
    let (mut world, [a, b, c]) = row();
    let zigzag = [vec2(0.0, 1.0), vec2(0.5, -1.0), vec2(1.0, 1.0), vec2(1.5, -1.0)];
    let doodle = drop_in(&mut world, vec2(6.0, 0.0), Stroke::new(&zigzag, 0.1));
    let mut hits = Vec::new();
    world.query().ray_all(vec2(10.0, 0.0), vec2(-10.0, 0.0), &mut hits).unwrap();
    assert_eq!(hits.iter().map(|hit| hit.party.entity).collect::<Vec<_>>(), [doodle, c, b, a]);
    assert_near(hits[3].distance, 9.5, 1e-5);
}

#[test]
fn filters_choose_what_is_seen() {
    let mut world = space();
    let disc = || Fixture::new(Shape::circle(0.4));
    let sensor = drop_in(&mut world, vec2(1.0, 0.0), disc().sensor(true));
    let plain = drop_in(&mut world, vec2(2.0, 0.0), disc());
    let special = drop_in(&mut world, vec2(3.0, 0.0), disc().filter(Filter::new(4, 1)));
    let first = |query: kerf2d::Query| query.ray(Vec2::ZERO, vec2(9.0, 0.0)).unwrap().unwrap().party.entity;
    assert_eq!(first(world.query()), plain);
    assert_eq!(first(world.query().sensors(true)), sensor);
    assert_eq!(first(world.query().ignoring(plain)), special);
    assert_eq!(first(world.query().filter(Filter::new(1, 4))), special);
    assert_eq!(first(world.query().only(&|party| party.entity != plain)), special);
}

#[test]
fn edits_are_seen_without_a_step() {
    let (mut world, [a, b, c]) = row();
    world.body_mut(a).unwrap().set_pose(Pose::new(vec2(0.0, 50.0), 0.0)).unwrap();
    world.body_mut(b).unwrap().set_enabled(false);
    world.remove_body(c).unwrap();
    assert_eq!(world.query().ray(vec2(-9.0, 0.0), vec2(9.0, 0.0)), Ok(None));
    let mut found = Vec::new();
    world.query().at_point(vec2(0.4, 50.4), &mut found).unwrap();
    assert_eq!(entities(&found), [a]);
}

#[test]
fn a_cast_stops_where_the_shapes_touch() {
    let diamond = Shape::rect(2f32.sqrt(), 2f32.sqrt()).angle(std::f32::consts::FRAC_PI_4);
    for (shape, height, stop, point, normal) in [
        (Shape::circle(1.0), 1.6, -1.8, vec2(-1.0, 1.0), vec2(-0.8, 0.6)),
        (Shape::capsule(Vec2::ZERO, Vec2::Y, 1.0), 1.6, -1.8, vec2(-1.0, 1.0), vec2(-0.8, 0.6)),
        (Shape::rect(1.0, 1.0), 0.25, -1.5, vec2(-1.0, 0.25), -Vec2::X),
        (diamond, 0.5, -2.0, vec2(-1.0, 0.5), -Vec2::X),
    ] {
        let world = alone(Shape::rect(2.0, 2.0));
        let (probe, from) = (world.probe(shape).unwrap(), Pose::new(vec2(-5.0, height), 0.0));
        let hit = world.query().cast(&probe, from, vec2(5.0, height)).unwrap().unwrap();
        assert_near(hit.distance, stop + 5.0, 2e-4);
        assert_close(hit.point, point, 2e-4);
        assert_close(hit.normal, normal, 2e-4);
    }
}

#[test]
fn a_cast_slides_along_what_it_touches_and_stops_in_what_it_overlaps() {
    let world = floored();
    let probe = world.probe(Shape::rect(1.0, 1.0)).unwrap();
    let cast = |y: f32| world.query().cast(&probe, Pose::new(vec2(0.0, y), 0.0), vec2(5.0, y)).unwrap();
    assert_eq!(cast(0.5), None);
    assert_eq!(cast(0.4).map(|hit| (hit.distance, hit.normal)), Some((0.0, Vec2::Y)));
}

#[test]
fn overlaps_go_by_shapes_and_not_by_bounds() {
    let (world, mut found) = (alone(Shape::circle(1.0)), Vec::new());
    for (corner, count) in [(0.70, 1), (0.72, 0)] {
        world.query().in_box(Aabb::new(Vec2::splat(corner), Vec2::splat(3.0)), &mut found).unwrap();
        assert_eq!(found.len(), count);
        world.query().at_point(Vec2::splat(corner), &mut found).unwrap();
        assert_eq!(found.len(), count);
    }
    let (world, [a, _, c]) = row();
    let bridge = [vec2(0.0, 0.0), vec2(0.0, 2.0), vec2(4.0, 2.0), vec2(4.0, 0.0)];
    let probe = world.probe(Stroke::new(&bridge, 0.2)).unwrap();
    world.query().overlapping(&probe, Pose::IDENTITY, &mut found).unwrap();
    assert_eq!(entities(&found), [a, c]);
}

#[test]
fn the_closest_point_is_found_at_any_range() {
    let (world, [_, b, c]) = row();
    let far = world.query().closest(vec2(304.5, 400.5), f32::MAX).unwrap().unwrap();
    assert_eq!((far.party.entity, far.distance), (c.into(), 500.0));
    assert_close(far.point, vec2(4.5, 0.5), 1e-4);
    assert_eq!(world.query().closest(vec2(304.5, 400.5), 499.0), Ok(None));
    let inside = world.query().closest(vec2(2.1, 0.0), 0.0).unwrap().unwrap();
    assert_eq!((inside.party.entity, inside.point, inside.distance), (b.into(), vec2(2.1, 0.0), 0.0));
    assert_eq!(space().query().closest(Vec2::ZERO, f32::MAX), Ok(None));
}

#[test]
fn bad_queries_are_refused() {
    let (world, _) = row();
    assert!(world.query().ray(Vec2::NAN, Vec2::ZERO).is_err());
    assert!(world.query().closest(Vec2::ZERO, -1.0).is_err());
    assert!(world.query().in_box(Aabb::new(Vec2::ZERO, Vec2::INFINITY), &mut Vec::new()).is_err());
    assert!(world.probe(Shape::chain(&[Vec2::ZERO, Vec2::X])).is_err());
    assert_eq!(world.query().ray(Vec2::ONE, Vec2::ONE), Ok(None));
}

fn shapes() -> impl Strategy<Value = Shape> {
    (0..5, 0.2f32..2.0, 0.2f32..2.0, -3f32..3.0).prop_map(|(kind, a, b, angle)| {
        let shape = match kind {
            0 => Shape::circle(a),
            1 => Shape::rect(a, b),
            2 => Shape::rect(a, b).rounded(0.3),
            3 => Shape::capsule(Vec2::ZERO, vec2(a, 0.0), 0.3 * b),
            _ => Stroke::new(&[vec2(-a, b), Vec2::ZERO, vec2(a, b)], 0.2).into(),
        };
        shape.angle(angle)
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn rays_and_casts_agree_with_overlaps_along_the_way(
        target in shapes(), moving in shapes(), angle in -3f32..3.0, aside in -2f32..2.0,
    ) {
        let (world, way) = (alone(target), Vec2::from_angle(angle));
        let (query, probe, mut found) = (world.query(), world.probe(moving).unwrap(), Vec::new());
        let at = |distance: f32| way.perp() * aside + way * (distance - 8.0);
        let ray = query.ray(at(0.0), at(16.0)).unwrap();
        let cast = query.cast(&probe, Pose::new(at(0.0), 0.0), at(16.0)).unwrap();
        for distance in (0..160).map(|i| 0.1 * i as f32) {
            query.at_point(at(distance), &mut found).unwrap();
            prop_assert!(found.is_empty() || ray.is_some_and(|hit| hit.distance <= distance + 1e-4));
            query.overlapping(&probe, Pose::new(at(distance), 0.0), &mut found).unwrap();
            prop_assert!(found.is_empty() || cast.is_some_and(|hit| hit.distance <= distance + 1e-3));
        }
        for hit in ray.into_iter().chain(cast) {
            let above = query.closest(hit.point + hit.normal * 2e-3, 1.0).unwrap().unwrap();
            prop_assert!(above.distance < 2.5e-3 && hit.normal.dot(way) < 0.0, "{hit:?}");
        }
        if let Some(hit) = cast {
            let pressed = Pose::new(at(hit.distance) - hit.normal * 1e-3, 0.0);
            query.overlapping(&probe, pressed, &mut found).unwrap();
            prop_assert_eq!(found.len(), 1);
        }
    }
}
