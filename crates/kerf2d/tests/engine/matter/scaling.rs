//! Stretching and mirroring a body.

use kerf2d::{Body, Entity, Fixture, Joint, Shape, Vec2, World, vec2};
use proptest::prelude::*;

use super::*;
use crate::matter_support::*;
use crate::support::*;

fn factors() -> impl Strategy<Value = Vec2> {
    let factor =
        || (magnitudes(0.1..10.0), prop_oneof![Just(1.0), Just(-1.0)]).prop_map(|(size, sign)| size * sign);
    prop_oneof![(factor(), factor()).prop_map(Vec2::from), factor().prop_map(|size| vec2(size, size.abs()))]
}

#[test]
fn a_disc_stays_round_only_if_both_factors_are_of_one_size() {
    let (mut world, disc) = alone(Shape::circle(1.0));
    let radius =
        |world: &World| world.body(disc).unwrap().fixtures().flat_map(|f| f.parts()).next().unwrap().radius();
    world.scale(disc, vec2(-3.0, 3.0)).unwrap();
    assert_eq!(radius(&world), 3.0);
    world.scale(disc, vec2(2.0, 1.0)).unwrap();
    assert!(radius(&world) == 0.0 && is_solid(&world, vec2(5.98, 0.0)) && !is_solid(&world, vec2(0.0, 3.02)));
}

#[test]
fn anchors_textures_and_a_given_mass_follow_the_matter() {
    let mut world = space();
    let body = world.add_body(Body::dynamic().mass(10.0).with(square())).unwrap();
    let rope =
        world.add_joint(Entity::Ground, body, Joint::distance(vec2(0.0, 9.0), vec2(1.0, 2.0))).unwrap();
    world.scale(body, vec2(-2.0, 3.0)).unwrap();
    assert_masses(&world, &[60.0]);
    assert_close(world.joint(rope).unwrap().anchors()[1], vec2(-2.0, 6.0), 1e-5);
    let fixture = world.body(body).unwrap().fixtures().next().unwrap();
    assert_close(fixture.texture_point(vec2(-2.0, 6.0)), vec2(1.0, 2.0), 1e-5);
}

#[test]
fn mirrored_chains_and_belts_keep_their_solid_side() {
    let chain = Fixture::new(Shape::chain(&path([[0.0, 0.0], [40.0, 0.0]]))).conveyor_speed(2.0);
    let ledge =
        Fixture::new(Shape::rect(40.0, 1.0).at(vec2(20.0, -0.5))).one_way(Vec2::Y).conveyor_speed(2.0);
    for fixture in [chain, ledge] {
        let mut world = World::default();
        let ground = world.add_body(Body::fixed().with(fixture)).unwrap();
        world.scale(ground, vec2(-1.0, 1.0)).unwrap();
        let parcel = drop_in(&mut world, vec2(-5.0, 1.0), Shape::rect(1.0, 1.0));
        run(&mut world, 90);
        assert_close(world.body(parcel).unwrap().velocity(), vec2(-2.0, 0.0), 0.01);
    }
}

#[test]
fn what_slept_on_a_body_falls_when_that_shrinks() {
    let mut world = floored();
    let table = world.add_body(Body::fixed().with(square())).unwrap();
    let cup = drop_in(&mut world, vec2(0.5, 2.2), Shape::rect(0.4, 0.4));
    run(&mut world, 60);
    world.scale(table, vec2(1.0, 0.5)).unwrap();
    run(&mut world, 60);
    assert_close(center(&world, cup), vec2(0.5, 1.2), 0.01);
}

#[test]
fn bad_factors_are_refused() {
    let (mut world, body) = alone(square());
    for (factor, cause) in [
        (vec2(0.0, 1.0), "it is zero"),
        (vec2(1.0, f32::NAN), "finite"),
        (vec2(2e6, 1.0), "size of the scale factor"),
        (vec2(9e5, 1.0), "point of the result"),
        (vec2(1.0, 2e-6), "too thin"),
    ] {
        assert_refusal(&mut world, cause, |world| world.scale(body, factor));
    }
    world.remove_body(body).unwrap();
    assert_refusal(&mut world, "no longer exists", |world| world.scale(body, Vec2::ONE));
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn mass_follows_area_and_the_result_is_cut_as_the_original_is(
        (shape, factor, heading, offset) in (shapes(), factors(), 0f32..6.3, -2f32..2.0),
    ) {
        let ((mut plain, original), (mut world, body)) = (alone(shape.clone()), alone(shape));
        let (mass, gain) = (masses(&plain)[0], factor.element_product().abs());
        world.scale(body, factor).unwrap();
        prop_assert!((masses(&world)[0] / (mass * gain) - 1.0).abs() < 1e-3);
        assert_close(center(&world, body) / factor, center(&plain, original), 5e-3);

        let side = Shape::polygon(
            &[[-9.0, 0.0], [9.0, 0.0], [9.0, 9.0], [-9.0, 9.0]].map(|[x, y]| vec2(x, y + offset)),
        );
        let corners = [[-9.0, 0.0], [9.0, 0.0], [9.0, 9.0], [-9.0, 9.0]];
        let turned = corners.map(|[x, y]| vec2(x, y + offset).rotate(Vec2::from_angle(heading)) * factor);
        plain.carve(side.angle(heading)).unwrap();
        world.carve(Shape::polygon(&turned)).unwrap();
        let [left, right] = [&world, &plain].map(|world| masses(world).iter().sum::<f32>());
        prop_assert!((left / gain - right).abs() < 0.02, "{left} {right}");
    }
}
