//! Carving and shattering.

use kerf2d::{Body, Carving, Entity, Joint, Shape, SoftBody, SoftBodyRef, Vec2, World, vec2};
use proptest::prelude::*;

use super::conservation::{angular_momentum, solid, vector};
use super::{block, holds, momentum};
use crate::support::{assert_close, assert_near, run, seeded, space};

fn mass(world: &World) -> f32 {
    world.soft_bodies().map(SoftBodyRef::mass).sum()
}

fn hole() -> impl Strategy<Value = Shape> {
    let rect = (0.02_f32..3.0, 0.02_f32..3.0).prop_map(|(width, height)| Shape::rect(width, height));
    (prop_oneof![rect, (0.02_f32..1.2).prop_map(Shape::circle)], vector(1.5), 0.0_f32..3.0)
        .prop_map(|(shape, place, angle)| shape.at(place).angle(angle))
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_carve_takes_from_a_jelly_what_it_takes_from_a_box(holes in prop::collection::vec(hole(), 1..4), spacing in 0.25_f32..0.7) {
        let (mut world, velocity) = (space(), vec2(1.0, 2.0));
        world.add_soft_body(block(spacing).density(1.0).velocity(velocity)).unwrap();
        world.add_body(Body::dynamic().with(Shape::rect(4.0, 2.0))).unwrap();
        for hole in holes {
            world.carve(Carving::new(hole).soft(true)).unwrap();
            world.validate().unwrap();
        }
        let left: f32 = world.bodies().map(|body| body.mass()).sum();
        prop_assert!((mass(&world) - left).abs() < 0.1, "{} beside {left}", mass(&world));
        for piece in Vec::from_iter(world.bodies().map(|body| body.id())) {
            world.remove_body(piece).unwrap();
        }
        prop_assert!(momentum(&world).distance(velocity * mass(&world)) < 1e-3);
        run(&mut world, 20);
        prop_assert!(world.soft_bodies().all(|soft| soft.area() > 0.0 && soft.velocity().distance(velocity) < 1.0));
    }

    #[test]
    fn shattering_conserves_mass_area_and_momentum(soft in solid(), blow in vector(1.0), spin in -2.0_f32..2.0, count in 2_usize..16, seed: u64) {
        let mut world = space();
        let id = world.add_soft_body(soft.velocity(blow).spin(spin).user_data(4)).unwrap();
        run(&mut world, 3);
        let area = |world: &World| world.soft_bodies().map(SoftBodyRef::area).sum::<f32>();
        let before = (mass(&world), area(&world), momentum(&world), angular_momentum(&world));
        let pieces = world.shatter_entity(id, blow, count, seed).unwrap().pieces.len();
        prop_assert!(pieces <= count && 2 * pieces >= count, "{pieces} of {count}");
        prop_assert!((mass(&world) / before.0 - 1.0).abs() < 1e-5 && (area(&world) / before.1 - 1.0).abs() < 0.02);
        prop_assert!(momentum(&world).distance(before.2) < 1e-4 * before.0);
        prop_assert!((angular_momentum(&world) - before.3).abs() < 1e-3 * before.0);
        run(&mut world, 20);
        world.validate().unwrap();
        prop_assert!(world.soft_bodies().all(|soft| soft.area() > 0.0 && soft.user_data() == 4));
    }
}

#[test]
fn a_soft_body_is_carved_only_if_that_is_asked() {
    let mut world = space();
    let id = world.add_soft_body(block(0.5)).unwrap();
    let spared = world.add_soft_body(block(0.5).cuttable(false)).unwrap();
    assert!(world.carve(Shape::circle(0.5)).unwrap().is_empty());
    let cuts = world.carve(Carving::new(Shape::rect(1.0, 0.8)).soft(true)).unwrap();
    assert_eq!((cuts.len(), &cuts[0].pieces[..], cuts[0].faces.len()), (1, &[id.into()][..], 4));
    let soft = world.soft_body(id).unwrap();
    assert!(soft.rims().len() == 2 && !holds(soft, vec2(0.01, 0.02)));
    assert_near(soft.mass(), 2.0 * 7.2 / 8.0, 0.01);
    soft.nodes().for_each(|node| assert_close(node.rest_position(), node.position(), 1e-5));
    assert_near(world.soft_body(spared).unwrap().mass(), 2.0, 1e-5);
}

#[test]
fn a_joint_outlives_its_node_but_not_the_whole_body() {
    let mut world = World::default();
    let id = world.add_soft_body(block(0.5)).unwrap();
    let node = world.soft_body(id).unwrap().nearest_node(vec2(0.0, 1.0)).id();
    let joint = world.add_joint(Entity::Ground, node, Joint::revolute(vec2(0.0, 1.0))).unwrap();
    world.carve(Carving::new(Shape::circle(0.2).at(vec2(0.0, 1.0))).soft(true)).unwrap();
    run(&mut world, 60);
    assert!(world.node(node).is_err() && world.joint(joint).is_ok());
    assert!(world.soft_body(id).unwrap().center().y > -2.0);
    let cuts = world.carve(Carving::new(Shape::circle(9.0)).soft(true)).unwrap();
    assert!(cuts[0].pieces.is_empty() && world.soft_body(id).is_err() && world.joint(joint).is_err());
    world.validate().unwrap();
}

#[test]
fn a_rope_is_carved_and_shattered() {
    let mut world = space();
    world.add_soft_body(SoftBody::rope(&[Vec2::ZERO, vec2(8.0, 0.0)], 0.5).mass(8.0)).unwrap();
    let cuts = world.carve(Carving::new(Shape::rect(1.4, 1.0).at(vec2(2.0, 0.0))).soft(true)).unwrap();
    assert_near(mass(&world), 6.6, 0.01);
    let [_, long] = cuts[0].pieces[..] else { panic!("not two pieces") };
    assert_eq!(world.shatter_entity(long, vec2(5.0, 0.0), 4, 1).unwrap().pieces.len(), 4);
    assert_near(mass(&world), 6.6, 0.01);
}

#[test]
fn too_fine_a_shattering_is_refused() {
    let mut world = space();
    let id = world.add_soft_body(SoftBody::lattice(Shape::rect(30.0, 30.0), 1.0)).unwrap();
    let hash = world.state_hash();
    assert!(world.shatter_entity(id, Vec2::ZERO, 4096, 1).unwrap_err().to_string().contains("too many"));
    assert!(world.shatter_entity(Entity::Ground, Vec2::ZERO, 4, 1).is_err());
    assert_eq!(world.state_hash(), hash);
}
