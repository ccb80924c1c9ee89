//! Plasticity.

use kerf2d::{Body, Entity, Joint, Shape, SoftBody, SoftBodyId, SoftBodyRef, Spring, Vec2, World, vec2};
use proptest::prelude::*;

use super::conservation::{energy, solid, vector};
use crate::support::{assert_near, floored, run, seeded, space, trace};

/// The manual's table.
fn metal(soft: SoftBody) -> SoftBody {
    soft.spring(Spring::new(30.0, 0.5)).yield_strain(0.05)
}

fn clay(soft: SoftBody) -> SoftBody {
    soft.spring(Spring::new(12.0, 1.0)).yield_strain(0.02)
}

fn rubber(soft: SoftBody) -> SoftBody {
    soft.spring(Spring::new(10.0, 0.2))
}

fn slab() -> SoftBody {
    SoftBody::lattice(Shape::rect(3.0, 1.5), 0.3).at(vec2(0.0, 0.85))
}

/// A slab on a floor, a while after a ball of twice its mass has struck it at 6 m/s and been taken away.
fn struck(soft: SoftBody) -> (World, SoftBodyId) {
    let mut world = floored();
    let id = world.add_soft_body(soft).unwrap();
    let ball =
        Body::dynamic().at(vec2(0.0, 2.3)).velocity(vec2(0.0, -6.0)).mass(2.0).with(Shape::circle(0.6));
    let ball = world.add_body(ball).unwrap();
    run(&mut world, 30);
    world.remove_body(ball).unwrap();
    run(&mut world, 200);
    (world, id)
}

fn dent(world: &World) -> f32 {
    let top = world.soft_bodies().flat_map(SoftBodyRef::nodes).filter(|node| node.rest_position().y > 0.74);
    top.map(|node| 1.6 - node.position().y).fold(0.0, f32::max)
}

#[test]
fn clay_keeps_a_deep_dent_metal_a_shallow_one_and_rubber_none() {
    let [clay, metal, rubber] = [clay, metal, rubber].map(|material| {
        let (world, id) = struck(material(slab()));
        assert!(world.soft_body(id).unwrap().is_asleep());
        assert_near(world.soft_body(id).unwrap().area(), 4.5, 0.05 * 4.5);
        dent(&world)
    });
    assert!(clay > 1.5 * metal && metal > 0.08 && rubber < 0.03, "{clay}, {metal} and {rubber}");
}

#[test]
fn a_load_below_the_yield_strain_changes_nothing() {
    let hash = |soft: SoftBody| {
        let mut world = floored();
        world.add_soft_body(soft.spring(Spring::new(12.0, 1.0))).unwrap();
        run(&mut world, 60);
        world.state_hash()
    };
    assert_eq!(hash(slab().yield_strain(0.03)), hash(slab()));
}

#[test]
fn a_dent_outlives_a_cut_a_joint_and_the_yield_strain() {
    let (mut world, id) = struck(clay(slab()));
    let depth = dent(&world);
    world.soft_body_mut(id).unwrap().set_yield_strain(None).unwrap();
    let place = world.soft_body(id).unwrap().nearest_node(vec2(0.0, 1.6 - depth)).position();
    let flag = world.add_body(Body::dynamic().at(place).mass(0.01).with(Shape::circle(0.1))).unwrap();
    world.add_joint(id, flag, Joint::weld(place)).unwrap();
    assert_eq!(world.slice(&[vec2(0.75, 3.0), vec2(0.75, -1.0)]).unwrap()[0].pieces.len(), 2);
    run(&mut world, 200);
    assert_near(dent(&world), depth, 0.15 * depth);
}

#[test]
fn a_wire_stays_stretched_and_then_tears() {
    let mut world = space();
    let wire = SoftBody::rope(&[Vec2::ZERO, vec2(2.0, 0.0)], 1.0).spring(Spring::new(10.0, 1.0));
    let id = world.add_soft_body(wire.yield_strain(0.05)).unwrap();
    let ends = Vec::from_iter(world.soft_body(id).unwrap().nodes().step_by(2).map(|node| node.id()));
    ends.iter().for_each(|&end| world.node_mut(end).unwrap().set_pinned(true));
    world.node_mut(ends[1]).unwrap().set_velocity(Vec2::X).unwrap();
    run(&mut world, 60);
    world.node_mut(ends[1]).unwrap().set_velocity(Vec2::ZERO).unwrap();
    run(&mut world, 10);
    world.soft_body_mut(id).unwrap().set_yield_strain(None).unwrap();
    world.node_mut(ends[1]).unwrap().set_pinned(false);
    run(&mut world, 60);
    assert_near(world.node(ends[1]).unwrap().position().x, 3.0 / 1.05, 0.02);

    let wire = SoftBody::rope(&[vec2(0.0, 5.0), vec2(2.0, 5.0)], 0.5).yield_strain(0.05).tear_strain(0.5);
    let id = world.add_soft_body(wire).unwrap();
    world.add_joint(Entity::Ground, id, Joint::revolute(vec2(0.0, 5.0))).unwrap();
    world.add_joint(Entity::Ground, id, Joint::drive(vec2(2.0, 5.0), Vec2::X, 1e3, 0.0)).unwrap();
    run(&mut world, 150);
    assert!(world.soft_body(id).is_err());
}

#[cfg(feature = "serde")]
#[test]
fn a_dent_is_saved() {
    let (mut world, id) = struck(clay(slab()));
    world.soft_body_mut(id).unwrap().apply_impulse(vec2(0.0, -6.0)).unwrap();
    let mut loaded = World::load(&world.save()).unwrap();
    assert_eq!(loaded.soft_body(id).unwrap().yield_strain(), Some(0.02));
    assert_eq!(trace(&mut loaded, 30, World::state_hash), trace(&mut world, 30, World::state_hash));
}

/// A clay ring that has been flattened, which moves area from its lower triangles to its upper ones, and then
/// shattered without gravity.
fn shards_of_a_flattened_ring() -> World {
    let mut world = floored();
    let ring = SoftBody::ring(vec2(0.0, 1.2), 1.0).segments(9).node_radius(0.02).velocity(vec2(0.0, -10.0));
    let id = world.add_soft_body(ring.spring(Spring::new(6.0, 0.5)).yield_strain(0.015)).unwrap();
    run(&mut world, 120);
    world.set_gravity(Vec2::ZERO).unwrap();
    world.soft_body_mut(id).unwrap().translate(Vec2::Y).unwrap();
    run(&mut world, 120);
    let soft = world.soft_body(id).unwrap();
    assert!(soft.bounds().size().y < 0.8 * 2.0, "{}", soft.bounds().size());
    world.shatter_entity(id, soft.center(), 8, 0).unwrap();
    world
}

#[test]
fn the_pieces_of_a_dented_body_keep_their_areas() {
    let mut world = shards_of_a_flattened_ring();
    let areas = |world: &World| Vec::from_iter(world.soft_bodies().map(SoftBodyRef::area));
    let before = areas(&world);
    assert!(before.len() >= 6);
    run(&mut world, 60);
    areas(&world).into_iter().zip(before).for_each(|(now, before)| assert_near(now / before, 1.0, 0.03));
}

#[cfg(feature = "serde")]
#[test]
fn the_areas_of_dented_pieces_are_saved_and_cloned() {
    let mut world = shards_of_a_flattened_ring();
    let copies = [World::load(&world.save()).unwrap(), world.clone()];
    let hashes = trace(&mut world, 30, World::state_hash);
    copies.into_iter().for_each(|mut copy| assert_eq!(trace(&mut copy, 30, World::state_hash), hashes));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn yielding_adds_no_energy(soft in solid(), strain in 0.005_f32..0.2, velocity in vector(12.0)) {
        let mut world = floored();
        world.add_soft_body(soft.yield_strain(strain).at(vec2(0.0, 3.0)).velocity(velocity)).unwrap();
        let first = energy(&world);
        prop_assert!(trace(&mut world, 200, energy).iter().all(|&energy| energy <= 1.001 * first));
    }
}
