//! Softening and hardening.

use kerf2d::{
    Body, BodyId, Entity, Filter, Fixture, Joint, Motor, Shape, SoftBody, Softening, Spring, Stroke, Vec2,
    World, vec2,
};
use proptest::prelude::*;

use super::conservation::{angular_momentum, vector};
use super::{block, frame};
use crate::support::{assert_close, assert_near, drop_in, floored, run, seeded, space};

fn shape() -> impl Strategy<Value = Shape> {
    let star = prop::collection::vec(0.6_f32..2.0, 5..12).prop_map(|radii| {
        let turn = std::f32::consts::TAU / radii.len() as f32;
        Shape::polygon(&Vec::from_iter(
            (0_u8..).zip(radii).map(|(i, r)| r * Vec2::from_angle(turn * f32::from(i))),
        ))
    });
    let rect = (0.5_f32..3.0, 0.5_f32..3.0).prop_map(|(width, height)| Shape::rect(width, height));
    let tick = Stroke::new(&[vec2(-1.0, 1.0), Vec2::ZERO, vec2(2.0, 1.5)], 0.6);
    (prop_oneof![star, rect, (0.8_f32..2.0).prop_map(Shape::circle), Just(tick.into())], vector(2.0))
        .prop_map(|(shape, place)| shape.at(place))
}

fn area(world: &World, body: BodyId) -> f32 {
    world.body(body).unwrap().fixtures().map(|fixture| fixture.area()).sum()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn ten_round_trips_lose_nothing(shape in shape(), spacing in 0.2_f32..0.4, velocity in vector(5.0), spin in -3.0_f32..3.0) {
        let mut world = space();
        let fixture = Fixture::new(shape).density(3.0).friction(0.2).filter(Filter::new(2, 6)).user_data(8);
        let body = Body::dynamic().at(velocity).angle(spin).velocity(velocity).spin(spin).user_data(7).with(fixture);
        let mut id = world.add_body(body.linear_damping(0.5)).unwrap();
        let (mass, inertia, pose) = world.body(id).map(|body| (body.mass(), body.inertia(), body.pose())).unwrap();
        let first_area = area(&world, id);
        for _ in 0..10 {
            let soft = world.soften(id, Softening::new(spacing)).unwrap();
            let lattice = world.soft_body(soft).unwrap();
            let own_turning = angular_momentum(&world) - lattice.center().perp_dot(lattice.velocity()) * mass;
            prop_assert!((own_turning - inertia * spin).abs() < 1e-3 * inertia);
            prop_assert!(lattice.nodes().all(|node| pose.to_world(node.rest_position()).distance(node.position()) < 1e-3));
            id = world.harden(soft).unwrap();
            world.validate().unwrap();
        }
        let (body, fixture) = world.body(id).map(|body| (body, body.fixtures().next().unwrap())).unwrap();
        prop_assert!((body.mass() / mass - 1.0).abs() < 1e-5 && body.velocity().distance(velocity) < 1e-4);
        prop_assert!((body.inertia() * body.spin() - inertia * spin).abs() < 1e-4 * inertia);
        prop_assert!((area(&world, id) / first_area - 1.0).abs() < 0.005, "{} from {first_area}", area(&world, id));
        prop_assert!((body.inertia() / inertia - 1.0).abs() < 0.005);
        prop_assert_eq!((body.user_data(), body.linear_damping()), (7, 0.5));
        prop_assert_eq!((fixture.friction(), fixture.filter(), fixture.user_data()), (0.2, Filter::new(2, 6), 8));
    }
}

#[test]
fn joints_keep_their_handles_places_and_coordinates() {
    let joints = [
        Joint::revolute(vec2(1.0, 0.5)).motor(Motor::new(4.0, 99.0)),
        Joint::prismatic(vec2(0.2, 0.0), Vec2::ONE).motor(Motor::new(0.5, 99.0)),
        Joint::distance(vec2(3.0, 0.0), vec2(0.5, 0.0)).spring(Spring::new(2.0, 0.5)).rest(2.0),
    ];
    for (joint, is_first) in joints.into_iter().flat_map(|joint| [(joint, false), (joint, true)]) {
        let mut world = space();
        let plank = world.add_body(Body::dynamic().angle(0.4).with(Shape::rect(2.0, 1.0))).unwrap();
        let wheel = drop_in(&mut world, vec2(3.0, 0.0), Shape::circle(0.3));
        let [a, b] = if is_first { [plank, wheel] } else { [wheel, plank] };
        let id = world.add_joint(a, b, joint).unwrap();
        run(&mut world, 70);
        let read = |world: &World| {
            world.joint(id).map(|j| (j.anchors(), j.coordinate(), j.unwrapped_angle())).unwrap()
        };
        let (before, mut twin) = (read(&world), world.clone());
        let assert_alike = |now: ([Vec2; 2], f32, f32), right: ([Vec2; 2], f32, f32), within| {
            [0, 1].into_iter().for_each(|side| assert_close(now.0[side], right.0[side], within));
            assert_near(now.1, right.1, within);
            assert_near(now.2, right.2, within);
        };
        let soft = world.soften(plank, Softening::new(0.3)).unwrap();
        assert_alike(read(&world), before, 1e-4);
        assert_eq!(world.soft_body(soft).unwrap().joints().count(), 1);
        world.harden(soft).unwrap();
        assert_alike(read(&world), before, 1e-4);
        run(&mut world, 10);
        run(&mut twin, 10);
        assert_alike(read(&world), read(&twin), 0.02);
    }
}

#[test]
fn a_spring_bears_a_softened_body_as_it_did_the_rigid_one() {
    let mut world = World::default();
    let load = world.add_body(Body::dynamic().linear_damping(2.0).with(Shape::rect(1.0, 1.0))).unwrap();
    let spring = Joint::distance(vec2(0.0, 3.0), vec2(0.0, 0.5)).spring(Spring::new(1.0, 1.0));
    let spring = world.add_joint(Entity::Ground, load, spring).unwrap();
    run(&mut world, 120);
    let length = world.joint(spring).unwrap().coordinate();
    world.soften(load, Softening::new(0.25).spring(Spring::new(20.0, 0.5))).unwrap();
    run(&mut world, 120);
    assert_near(world.joint(spring).unwrap().coordinate(), length, 0.01);
}

#[test]
fn a_soft_body_sets_in_the_shape_that_it_has() {
    let mut world = floored();
    let soft = world.add_soft_body(block(0.4).spring(Spring::new(1.5, 1.0)).at(vec2(0.0, 1.1))).unwrap();
    run(&mut world, 120);
    let (bounds, squashed) = world.soft_body(soft).map(|soft| (soft.bounds(), soft.area())).unwrap();
    let body = world.harden(soft).unwrap();
    assert!(bounds.size().x > 4.4 && world.soft_body(soft).is_err());
    assert_close(world.body(body).unwrap().bounds().size(), bounds.size() - 0.2, 2e-3);
    assert_near(area(&world, body), squashed, 0.01);
}

#[test]
fn holes_stay_open_and_a_rope_becomes_a_rod() {
    let mut world = space();
    let soft = world.add_soft_body(frame()).unwrap();
    let body = world.harden(soft).unwrap();
    assert_near(area(&world, body), 12.0, 1e-3);
    let soft = world.soften(body, Softening::new(0.5)).unwrap();
    assert_eq!(world.soft_body(soft).unwrap().rims().len(), 2);
    let rope = world.add_soft_body(SoftBody::rope(&[vec2(5.0, 0.0), vec2(9.0, 0.0)], 0.5).mass(3.0)).unwrap();
    let rod = world.harden(rope).unwrap();
    assert_near(world.body(rod).unwrap().mass(), 3.0, 1e-5);
    assert_close(world.body(rod).unwrap().bounds().size(), vec2(4.2, 0.2), 1e-4);
}

#[test]
fn a_body_that_is_crushed_flat_sets_as_thick_as_its_skin() {
    let mut world = World::default();
    let soft = world.add_soft_body(SoftBody::lattice(Shape::rect(2.0, 1.0), 0.5).mass(3.0)).unwrap();
    let nodes =
        Vec::from_iter(world.soft_body(soft).unwrap().nodes().map(|node| (node.id(), node.position())));
    for (node, place) in nodes {
        world.node_mut(node).unwrap().set_position(vec2(place.x, 0.0)).unwrap();
    }
    let body = world.harden(soft).unwrap();
    assert_near(world.body(body).unwrap().mass(), 3.0, 1e-4);
    assert_close(world.body(body).unwrap().bounds().size(), vec2(2.2, 0.2), 0.02);
}

#[test]
fn what_cannot_be_softened_is_refused_by_name_and_stays() {
    let (plank, plain) = (Body::dynamic().with(Shape::rect(4.0, 2.0)), Softening::new(0.5));
    let cases = [
        (plank.clone(), Softening::new(f32::NAN), "spacing"),
        (plank.clone(), Softening::new(1e-3), "spacing"),
        (plank.clone(), plain.yield_strain(99.0), "yield strain"),
        (plank.clone().mass(1e15), plain, "mass"),
        (plank.clone().enabled(false), plain, "disabled"),
        (plank.with(Shape::circle(0.5).at(vec2(5.0, 0.0))), plain, "hold together"),
        (Body::fixed().with(Shape::chain(&[Vec2::ZERO, Vec2::X])), plain, "area"),
    ];
    for (body, softening, cause) in cases {
        let mut world = space();
        let id = world.add_body(body).unwrap();
        let hash = world.state_hash();
        let message = world.soften(id, softening).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert!(world.state_hash() == hash && world.body(id).is_ok());
    }
}
