//! What each builder makes.

use kerf2d::{Entity, Error, Joint, Shape, SoftBody, Spring, Stroke, Vec2, World, vec2};
use proptest::prelude::*;

use super::{block, frame};
use crate::support::{assert_close, assert_near, floored, run, seeded, space};

#[test]
fn a_lattice_fills_its_outline_and_leaves_its_holes() {
    let mut world = space();
    let id = world.add_soft_body(frame().at(vec2(10.0, 0.0))).unwrap();
    let soft = world.soft_body(id).unwrap();
    assert_near(soft.area(), 12.0, 1e-3);
    assert_close(soft.center(), vec2(10.0, 0.0), 1e-4);
    assert_eq!(soft.rims().map(|rim| rim.len()).collect::<Vec<_>>(), [32, 16]);
    soft.nodes().for_each(|node| assert_close(node.position() - node.rest_position(), vec2(10.0, 0.0), 1e-5));
}

#[test]
fn a_density_gives_the_same_body_as_the_mass_of_its_area() {
    let dropped = |soft: SoftBody| {
        let mut world = floored();
        let id = world.add_soft_body(soft.at(vec2(0.0, 3.0))).unwrap();
        run(&mut world, 60);
        world.soft_body(id).map(|soft| (soft.mass(), soft.center())).unwrap()
    };
    let (mass, center) = dropped(frame().density(3.0));
    assert_near(mass, 36.0, 1e-3);
    assert_close(center, dropped(frame().density(9.0).mass(36.0)).1, 1e-3);
    assert_near(dropped(SoftBody::ring(Vec2::ZERO, 1.0).density(2.0)).0, 6.0, 1e-4);
}

#[test]
fn a_drawn_stroke_becomes_a_lattice_at_any_spacing() {
    let wave: Vec<_> = (0..=40).map(|i| vec2(0.2 * i as f32, (0.3 * i as f32).sin())).collect();
    for spacing in [0.1, 0.4, 3.0] {
        let mut world = space();
        let rigid = world.add_body(kerf2d::Body::dynamic().with(Stroke::new(&wave, 0.4))).unwrap();
        let id = world.add_soft_body(SoftBody::lattice(Stroke::new(&wave, 0.4), spacing)).unwrap();
        assert_near(world.soft_body(id).unwrap().area() / world.body(rigid).unwrap().mass(), 1.0, 0.1);
    }
}

#[test]
fn a_round_lattice_does_not_roll_away() {
    let mut world = floored();
    let id = world.add_soft_body(SoftBody::lattice(Shape::circle(1.5), 0.4).at(vec2(0.0, 1.7))).unwrap();
    run(&mut world, 400);
    assert_near(world.soft_body(id).unwrap().center().x, 0.0, 0.2);
    assert!(world.soft_body(id).unwrap().is_asleep());
}

#[test]
fn a_lattice_is_about_as_stiff_at_any_spacing() {
    let sag = |spacing| {
        let mut world = floored();
        let id =
            world.add_soft_body(block(spacing).spring(Spring::new(2.0, 0.7)).at(vec2(0.0, 1.1))).unwrap();
        run(&mut world, 200);
        1.1 - world.soft_body(id).unwrap().center().y
    };
    let coarse = sag(0.5);
    assert!(coarse > 0.03);
    [0.33, 0.2].into_iter().for_each(|spacing| assert_near(sag(spacing) / coarse, 1.0, 0.25));
}

/// How far the centre of a cantilever 1 m thick sags, when it is held by hinges or by pins.
fn cantilever_sag(length: f32, spacing: f32, angle: f32, is_hinged: bool) -> f32 {
    let (mut world, along) = (space(), Vec2::from_angle(angle));
    world.set_gravity(-0.5 * along.perp()).unwrap();
    let beam = SoftBody::lattice(Shape::rect(length, 1.0).angle(angle), spacing).node_radius(0.04);
    let id = world.add_soft_body(beam.spring(Spring::new(5.0, 0.5)).linear_damping(4.0)).unwrap();
    let nodes = Vec::from_iter(world.soft_body(id).unwrap().nodes().map(|node| (node.id(), node.position())));
    for (node, place) in nodes.into_iter().filter(|(_, place)| place.dot(along) < 1e-3 - 0.5 * length) {
        if is_hinged {
            world.add_joint(Entity::Ground, node, Joint::revolute(place)).unwrap();
        } else {
            world.node_mut(node).unwrap().set_pinned(true);
        }
    }
    run(&mut world, 240);
    -world.soft_body(id).unwrap().center().dot(along.perp())
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_beam_sags_alike_at_any_spacing(length in 2.0_f32..4.0, coarse in 0.19_f32..0.25, fine in 0.12_f32..0.17, angle in 0.0_f32..3.0, is_hinged: bool) {
        let [a, b] = [coarse, fine].map(|spacing| cantilever_sag(length, spacing, angle, is_hinged));
        prop_assert!(a > 0.01 && a.max(b) < 1.1 * a.min(b), "{a} and {b}");
    }
}

#[test]
fn a_hanging_rope_stretches_alike_at_any_spacing() {
    for spacing in [1.0, 0.25] {
        let mut world = World::default();
        let id = world.add_soft_body(SoftBody::rope(&[Vec2::ZERO, vec2(0.0, -5.0)], spacing)).unwrap();
        let top = world.soft_body(id).unwrap().nearest_node(Vec2::ZERO).id();
        world.node_mut(top).unwrap().set_pinned(true);
        run(&mut world, 200);
        // Half its weight, over a stiffness of 4 · mass · hertz².
        assert_near(world.soft_body(id).unwrap().outline().last().unwrap().y, -5.0 - 5.0 / 64.0, 0.01);
    }
}

#[test]
fn a_custom_outline_is_solid_and_other_springs_are_strands() {
    let nodes = [
        vec2(0.0, 0.0),
        vec2(1.0, 0.0),
        vec2(2.0, 0.0),
        vec2(2.0, 2.0),
        vec2(0.0, 2.0),
        vec2(1.0, 1.0),
        vec2(3.0, 3.0),
    ];
    let springs = [[0, 1], [1, 2], [2, 3], [3, 4], [4, 0], [5, 0], [5, 2], [5, 3], [3, 6]];
    let mut world = space();
    let id = world.add_soft_body(SoftBody::custom(&nodes, &springs).outline(&[4, 3, 2, 1, 0])).unwrap();
    let soft = world.soft_body(id).unwrap();
    assert_near(soft.area(), 4.0, 1e-5);
    assert_eq!((soft.triangles().len(), soft.strands().collect::<Vec<_>>()), (5, vec![[3, 6]]));
}

#[test]
fn bad_soft_bodies_are_refused_by_name_and_change_nothing() {
    let (ring, square) = (SoftBody::ring(Vec2::ZERO, 1.0), [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]);
    let sides = [[0, 1], [1, 2], [2, 3], [3, 0]];
    let cases = [
        (ring.clone().segments(2), "segments"),
        (ring.clone().segments(1_000_000_000), "segments"),
        (ring.clone().mass(0.0), "mass"),
        (ring.clone().pressure(f32::NAN), "pressure"),
        (ring.clone().tear_strain(0.0), "tear strain"),
        (ring.clone().yield_strain(0.0), "yield strain"),
        (ring.clone().density(-1.0), "density"),
        (ring.clone().density(1e-10), "density times area"),
        (SoftBody::rope(&square, 0.5).density(1.0), "no area"),
        (ring.clone().node_radius(-1.0), "node radius"),
        (ring.clone().outline(&[0, 1, 2]), "outline"),
        (ring.at(vec2(1e6, 0.0)), "position"),
        (SoftBody::ring(vec2(9e5, 0.0), 0.01), "too close"),
        (block(1e-3), "spacing"),
        (block(0.5).segments(5), "segments"),
        (SoftBody::lattice(Shape::chain(&square), 0.5), "chain"),
        (SoftBody::rope(&[Vec2::ONE; 3], 0.5), "one place"),
        (SoftBody::custom(&square, &[[0, 4]]), "not in the list"),
        (SoftBody::custom(&square, &[[0, 1]]), "no spring"),
        (SoftBody::custom(&square, &sides).outline(&[0, 2, 1, 3]), "cross itself"),
    ];
    let mut world = space();
    for (soft, word) in cases {
        let error: Error = world.add_soft_body(soft).unwrap_err();
        assert!(error.to_string().contains(word), "{error} does not name {word}");
    }
    assert_eq!(world.state_hash(), space().state_hash());
}
