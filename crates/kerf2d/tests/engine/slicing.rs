//! Cutting along a swipe.

use std::f32::consts::PI;

use kerf2d::{
    Body, Entity, Error, Filter, Fixture, Joint, Nib, Pose, Rotation, Shape, Stroke, Vec2, World, vec2,
};
use proptest::prelude::*;

use crate::matter_support::*;
use crate::support::*;

#[track_caller]
fn assert_pieces<const N: usize>(shape: impl Into<Fixture>, blade: [[f32; 2]; N], masses: &[f32]) {
    let fixture = shape.into();
    // Far away and turned, rounding moves the blade a little off every vertex and edge.
    for pose in [Pose::IDENTITY, Pose::new(vec2(700.0, -700.0), 0.7)] {
        let mut world = space();
        world
            .add_body(Body::dynamic().at(pose.position).angle(pose.rotation.angle()).with(fixture.clone()))
            .unwrap();
        world.slice(&path(blade).map(|point| pose.to_world(point))).unwrap();
        assert_masses(&world, masses);
    }
}

fn slice<const N: usize>(world: &mut World, blade: [[f32; 2]; N]) -> Vec<kerf2d::Cut> {
    world.slice(&path(blade)).unwrap()
}

#[test]
fn blades_through_corners_and_along_edges() {
    assert_pieces(square(), [[0.25, -1.], [1.25, 3.]], &[1.5, 2.5]);
    assert_pieces(square(), [[-1., -1.], [3., 3.]], &[2.0, 2.0]);
    assert_pieces(square(), [[-1., 0.], [3., 0.]], &[4.0]);
    assert_pieces(square(), [[-1., 1.], [1., -1.]], &[4.0]);
    assert_pieces(Shape::polygon(&path(U)), [[-1., 1.], [4., 1.]], &[2.0, 2.0, 3.0]);
    assert_pieces(frame(), [[-3., -3.], [3., 3.]], &[6.0, 6.0]);
    assert_pieces(frame(), [[1., -3.], [1., 3.]], &[4.0, 8.0]);
}

#[test]
fn a_blade_must_go_right_through() {
    assert_pieces(square(), [[1., 0.5], [1., 3.]], &[4.0]);
    assert_pieces(square(), [[1., 3.], [1., 1.], [1.5, 1.]], &[4.0]);
    assert_pieces(square(), [[1., 0.], [1., 2.]], &[2.0, 2.0]);
    assert_pieces(Shape::polygon(&path(U)), [[-1., 2.], [4., 2.]], &[1.0, 1.0, 5.0]);
    assert_pieces(Shape::polygon(&path(U)), [[-1., 2.], [2.5, 2.]], &[1.0, 6.0]);
}

#[test]
fn a_blade_may_bend_turn_back_and_cross_itself() {
    assert_pieces(square(), [[1., 3.], [1., 1.], [3., 1.]], &[1.0, 3.0]);
    assert_pieces(square(), [[1., 3.], [1., -1.], [1., 3.]], &[2.0, 2.0]);
    assert_pieces(square(), [[1., 3.], [1., 0.5], [0.5, 0.5], [0.5, 1.], [3., 1.]], &[0.25, 1.0, 1.75 + 1.0]);
}

#[test]
fn round_things_are_cut_too() {
    let cap = PI / 3.0 - 0.75f32.sqrt() / 2.0;
    assert_pieces(Shape::circle(1.0), [[0.5, -2.], [0.5, 2.]], &[cap, PI - cap]);
    assert_pieces(Shape::capsule(-Vec2::X, Vec2::X, 0.5), [[0., -2.], [0., 2.]], &[1.0 + PI / 8.0; 2]);
}

#[test]
fn a_slit_is_remembered_until_the_next_cut_parts_the_body() {
    let (mut world, body) = alone(frame());
    let cuts = slice(&mut world, [[0., 0.], [0., 3.]]);
    assert_eq!(cuts[0].pieces, [body]);
    let [from, to] = cuts[0].faces[0];
    assert!(
        cuts[0].faces.len() == 1
            && from.distance(vec2(0.0, 1.0)) < 1e-3
            && to.distance(vec2(0.0, 2.0)) < 1e-3
    );
    assert_eq!(slice(&mut world, [[0., 0.], [0., 3.]]), []);

    world.carve(Shape::rect(0.5, 0.5).at(vec2(0.0, 1.5))).unwrap();
    assert_masses(&world, &[11.75]);
    slice(&mut world, [[0., 0.], [0., -3.]]);
    assert_masses(&world, &[5.875, 5.875]);
    assert!(world.body(body).is_err());
}

#[test]
fn a_sliver_is_declined_there_and_the_rest_is_cut() {
    let (mut world, body) = alone(square());
    assert_eq!(slice(&mut world, [[0.002, -1.], [0.002, 3.]]), []);
    assert_eq!(slice(&mut world, [[-1., 1.004], [1.004, -1.]]), []);
    assert_eq!(part_count(world.body(body).unwrap()), 1);
    assert_pieces(square(), [[0.002, -1.], [0.002, 3.], [1., 3.], [1., -1.]], &[2.0, 2.0]);
    assert_pieces(square(), [[1., -1.], [1., 3.], [1.001, 3.], [1.001, -1.]], &[1.999, 2.001]);
    assert_pieces(Shape::rect(2.0, 0.004), [[0., -1.], [0., 1.]], &[0.004, 0.004]);
}

#[test]
fn a_cut_stroke_keeps_few_simple_parts() {
    for nib in [Nib::Box, Nib::Round] {
        let (mut world, _) =
            alone(Stroke::new(&path([[0., 1.], [1., -1.], [2., 1.], [3., -1.]]), 0.2).nib(nib));
        assert_eq!(slice(&mut world, [[-1., 0.], [4., 0.]])[0].pieces.len(), 4);
        assert_eq!(world.bodies().map(part_count).sum::<usize>(), 6);
    }
}

#[test]
fn fixtures_keep_their_materials_and_loose_ones_go_with_the_nearest_piece() {
    let mut world = space();
    let tile = |x: f32| Fixture::new(Shape::rect(1.0, 1.0).at(vec2(x, 0.0))).density(x).user_data(x as u64);
    let halo = Fixture::new(Shape::circle(5.0).at(vec2(1.0, 0.0))).sensor(true).density(0.0).user_data(99);
    world
        .add_body(
            Body::dynamic()
                .user_data(7)
                .with(tile(1.0))
                .with(tile(2.0))
                .with(tile(3.0))
                .with(tile(9.0))
                .with(halo),
        )
        .unwrap();
    assert_eq!(slice(&mut world, [[6., -1.], [6., 1.]]), []);
    assert_eq!(slice(&mut world, [[2., -1.], [2., 1.]])[0].user_data, 7);
    assert_masses(&world, &[2.0, 13.0]);
    let mut held: Vec<Vec<u64>> =
        world.bodies().map(|body| body.fixtures().map(|f| f.user_data()).collect()).collect();
    held.sort();
    assert_eq!(held, [vec![1, 2, 99], vec![2, 3, 9]]);
    assert!(world.bodies().all(|body| body.user_data() == 7));

    slice(&mut world, [[2.5, -1.], [2.5, 1.]]);
    assert_masses(&world, &[1.0, 2.0, 12.0]);
}

#[test]
fn pieces_inherit_the_frame_and_the_velocity_field() {
    let mut world = space();
    let plank = Body::dynamic().at(vec2(5.0, 3.0)).velocity(vec2(3.0, 0.0)).spin(2.0);
    world.add_body(plank.with(Shape::rect(2.0, 1.0))).unwrap();
    assert_eq!(slice(&mut world, [[5., 0.], [5., 6.]])[0].pieces.len(), 2);
    for piece in world.bodies() {
        assert!(piece.pose().position.distance(vec2(5.0, 3.0)) < 1e-5 && piece.spin() == 2.0);
        assert!(piece.velocity().distance(vec2(3.0, 2.0 * (piece.center().x - 5.0))) < 1e-5);
    }
}

#[test]
fn a_joint_follows_the_piece_nearest_to_its_anchor() {
    for anchor in [vec2(1.5, 0.0), vec2(1.5, 1.0)] {
        let mut world = World::default();
        let plank = world.add_body(Body::dynamic().with(Shape::rect(4.0, 0.2))).unwrap();
        let pin = world.add_joint(Entity::Ground, plank, Joint::revolute(anchor)).unwrap();
        slice(&mut world, [[0., -1.], [0., 1.]]);
        run(&mut world, 60);
        let (hung, fallen): (Vec<_>, Vec<_>) = world.bodies().partition(|piece| piece.center().y > -4.0);
        assert!(world.joint(pin).is_ok() && fallen.len() == 1);
        assert!(hung[0].pose().to_world(anchor).distance(anchor) < 0.01);
    }
}

#[test]
fn nothing_jumps_and_sleepers_wake() {
    let mut world = floored();
    let floor = world.bodies().next().unwrap().id();
    world.add_body(Body::dynamic().at(Vec2::Y).with(Shape::rect(4.0, 2.0))).unwrap();
    let rider = world.add_body(Body::dynamic().at(vec2(1.0, 2.25)).with(Shape::rect(0.5, 0.5))).unwrap();
    run(&mut world, 90);
    assert!(world.body(rider).unwrap().is_asleep());
    slice(&mut world, [[-3., 1.], [3., 1.]]);
    slice(&mut world, [[0., 3.], [0., -3.]]);
    assert!(!world.body(rider).unwrap().is_asleep() && world.body(floor).is_ok());
    assert_eq!(world.bodies().count(), 6);
    for _ in 0..90 {
        run(&mut world, 1);
        assert!(world.bodies().all(|body| body.velocity().length() < 0.2));
    }
}

#[test]
fn a_filter_or_a_target_narrows_the_cut() {
    let mut world = space();
    let mut add = |x: f32, category: u32, is_cuttable: bool| {
        let fixture = Fixture::new(Shape::rect(1.0, 1.0)).filter(Filter::new(category, u32::MAX));
        world.add_body(Body::dynamic().at(vec2(x, 0.0)).cuttable(is_cuttable).with(fixture)).unwrap()
    };
    let (wood, glass, steel) = (add(0.0, 1, true), add(2.0, 2, true), add(4.0, 2, false));
    let blade = path([[-1., 0.], [5., 0.]]);
    let parents = |cuts: Vec<kerf2d::Cut>| cuts.iter().map(|cut| cut.parent).collect::<Vec<_>>();
    assert_eq!(parents(world.clone().slice(&blade).unwrap()), [wood, glass]);
    assert_eq!(parents(world.clone().slice_only(&blade, Filter::new(1, 2)).unwrap()), [glass]);
    assert_eq!(world.slice_only(&blade, steel).unwrap(), []);
    assert_eq!(parents(world.slice_only(&blade, wood).unwrap()), [wood]);
    assert!(matches!(world.slice_only(&blade, wood), Err(Error::StaleHandle { .. })));
}

#[test]
fn a_chain_parts_at_a_link_or_a_joint_and_a_closed_one_needs_two_cuts() {
    let ring = path([[-1., -1.], [1., -1.], [1., 1.], [-1., 1.]]);
    let mut world = space();
    world.add_body(Body::fixed().cuttable(true).with(Shape::closed_chain(&ring))).unwrap();
    assert_eq!(slice(&mut world, [[0., 2.], [2., 0.]]), []);
    assert_eq!(slice(&mut world, [[0., 0.], [0., 2.]])[0].pieces.len(), 1);
    assert_eq!(slice(&mut world, [[0., 0.], [2., -2.]])[0].pieces.len(), 2);
    assert_eq!(world.bodies().map(part_count).sum::<usize>(), 5);
}

#[test]
fn a_bad_blade_is_refused_and_cuts_nothing() {
    let (mut world, _) = alone(square());
    world.add_body(Body::dynamic().at(vec2(30.0, 0.0)).with(Shape::rect(20.0, 20.0))).unwrap();
    let spoke = |i: u32| vec2(30.0, 0.0) + Rotation::from_angle(2.4 * i as f32) * vec2(15.0, 0.0);
    let scribble: Vec<Vec2> = [vec2(-1.0, 1.0)].into_iter().chain((0..2000).map(spoke)).collect();
    for blade in [&[Vec2::ZERO][..], &[vec2(1.0, -1.0), vec2(1.0, 3.0), Vec2::NAN], &scribble] {
        assert!(world.slice(blade).is_err());
        assert_masses(&world, &[4.0, 400.0]);
    }
    assert_eq!(world.slice(&[Vec2::ONE; 2]).unwrap(), []);
}

#[test]
fn the_cutting_recipe_can_be_built_by_hand() {
    let mut world = space();
    let parent =
        world.add_body(Body::dynamic().at(vec2(5.0, 0.0)).angle(0.4).with(Shape::rect(2.0, 1.0))).unwrap();
    let body = world.body(parent).unwrap();
    assert!(body.bounds().min.x < 5.0 && 5.0 < body.bounds().max.x);
    let part = body.fixtures().next().unwrap().parts().next().unwrap();
    let corners: Vec<Vec2> = part.vertices().map(|vertex| body.pose().to_world(vertex)).collect();
    let mut sides = [Vec::new(), Vec::new()];
    for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        sides[usize::from(a.x > 5.0)].push(a);
        if (a.x > 5.0) != (b.x > 5.0) {
            sides.iter_mut().for_each(|side| side.push(a.lerp(b, (5.0 - a.x) / (b.x - a.x))));
        }
    }
    for side in sides {
        let middle = side.iter().sum::<Vec2>() / side.len() as f32;
        world.add_body(Body::dynamic().at(middle).with(Shape::polygon(&side).at(-middle))).unwrap();
    }
    world.remove_body(parent).unwrap();
    assert_masses(&world, &[1.0, 1.0]);
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn repeated_cuts_conserve_everything_and_leave_no_slivers(
        shapes in prop::collection::vec(shapes(), 1..4),
        blades in prop::collection::vec(points(5, 2..5), 1..40),
        origin in prop_oneof![Just(Vec2::ZERO), Just(vec2(1000.0, -300.0))],
    ) {
        let mut world = space();
        let body = Body::dynamic().at(origin).velocity(vec2(2.0, -1.0)).spin(0.7);
        let parent = world.add_body(shapes.into_iter().fold(body, Body::with)).unwrap();
        let before = totals(&world, origin);
        for blade in blades {
            world.slice(&blade.iter().map(|&point| origin + point).collect::<Vec<_>>()).unwrap();
        }
        // Each total is held to a share of the mass, since some may be near zero.
        for (i, after) in totals(&world, origin).into_iter().enumerate() {
            prop_assert!((after - before[i]).abs() < before[0] * if i == 0 { 1e-6 } else { 1e-3 }, "total {i}");
        }
        prop_assert!(world.bodies().all(|piece| piece.mass() > 0.99e-4 || piece.id() == parent));
        run(&mut world, 3);
        prop_assert!(world.bodies().all(|piece| piece.center().is_finite()));
    }
}
