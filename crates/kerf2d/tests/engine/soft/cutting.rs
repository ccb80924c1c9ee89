//! Slicing and tearing.

use kerf2d::{Body, Entity, Event, Joint, Shape, SoftBody, SoftBodyRef, Vec2, World, vec2};
use proptest::prelude::*;

use super::{block, frame, momentum, tangled, wheel};
use crate::support::{assert_close, assert_near, floored, run, seeded, space, trace, worst};

fn areas(world: &World) -> Vec<f32> {
    let mut areas: Vec<_> = world.soft_bodies().map(SoftBodyRef::area).collect();
    areas.sort_by(f32::total_cmp);
    areas
}

#[test]
fn pieces_part_exactly_along_the_blade_and_keep_their_rest_coordinates() {
    let (offset, [from, to]) = (vec2(20.0, 0.0), [vec2(20.2, -3.0), vec2(20.9, 3.0)]);
    for soft in [wheel(Vec2::ZERO), block(0.5)] {
        let mut world = space();
        let id = world.add_soft_body(soft.at(offset).user_data(5)).unwrap();
        let (area, mass) = world.soft_body(id).map(|soft| (soft.area(), soft.mass())).unwrap();
        let cuts = world.slice(&[from, to]).unwrap();
        assert_eq!((cuts[0].parent, cuts[0].pieces.len(), cuts[0].faces.len()), (id.into(), 2, 1));
        assert!(world.soft_body(id).is_err());
        for piece in world.soft_bodies() {
            let offsets: Vec<_> =
                piece.outline().map(|point| (to - from).normalize().perp_dot(point - from)).collect();
            assert!(
                offsets.iter().all(|&offset| offset > -1e-4) || offsets.iter().all(|&offset| offset < 1e-4)
            );
            assert!(offsets.iter().filter(|offset| offset.abs() < 1e-4).count() >= 3);
            assert_near(piece.mass() / mass, piece.area() / area, 0.01);
            assert_eq!(piece.user_data(), 5);
            piece.nodes().for_each(|node| assert_close(node.rest_position() + offset, node.position(), 1e-4));
        }
        assert_near(areas(&world).iter().sum(), area, 0.01 * area);
    }
}

#[test]
fn the_skin_on_a_new_face_grows_without_adding_velocity() {
    for soft in [wheel(Vec2::ZERO), block(0.5)] {
        let mut world = space();
        world.add_soft_body(soft).unwrap();
        world.slice(&[vec2(0.3, -3.0), vec2(0.3, 3.0)]).unwrap();
        let fastest =
            |world: &World| world.soft_bodies().map(|soft| soft.velocity().length()).fold(0.0, f32::max);
        assert!(trace(&mut world, 120, fastest).iter().all(|&speed| speed < 0.02));
        let [a, b] = Vec::from_iter(world.soft_bodies().map(SoftBodyRef::bounds))[..] else {
            panic!("not two pieces")
        };
        assert_near(a.min.x.max(b.min.x), a.max.x.min(b.max.x), 0.05);
    }
}

#[test]
fn stacked_pieces_rest_on_each_other() {
    let mut world = floored();
    world.add_soft_body(block(0.5).at(vec2(0.0, 1.1))).unwrap();
    run(&mut world, 60);
    world.slice(&[vec2(-3.0, 1.0), vec2(3.0, 1.05)]).unwrap();
    world.slice(&[vec2(0.1, -3.0), vec2(0.0, 3.0)]).unwrap();
    run(&mut world, 400);
    assert_eq!((world.soft_bodies().filter(|soft| soft.is_asleep()).count(), tangled(&world)), (4, 0));
}

#[test]
fn the_skin_between_stacked_pieces_lifts_nothing() {
    let mut world = floored();
    world.add_soft_body(block(0.5).at(vec2(0.0, 1.1))).unwrap();
    run(&mut world, 120);
    let height = |world: &World| world.soft_bodies().map(|soft| soft.center().y * soft.mass()).sum::<f32>();
    let before = height(&world);
    [0.6, 1.1, 1.6].into_iter().for_each(|y| _ = world.slice(&[vec2(-3.0, y), vec2(3.0, y)]).unwrap());
    assert!(worst(trace(&mut world, 180, height)) < 1.02 * before);
    assert_eq!(world.soft_bodies().filter(|soft| soft.is_asleep()).count(), 4);
}

#[test]
fn the_skins_of_shards_do_not_throw_them_apart() {
    for seed in 0..4 {
        let mut world = space();
        let id = world.add_soft_body(block(0.5)).unwrap();
        world.shatter_entity(id, vec2(0.3, 0.2), 12, seed).unwrap();
        let energy = |world: &World| {
            world.soft_bodies().map(|soft| soft.mass() * soft.velocity().length_squared()).sum::<f32>()
        };
        let mass: f32 = world.soft_bodies().map(SoftBodyRef::mass).sum();
        let speed = (worst(trace(&mut world, 240, energy)) / mass).sqrt();
        assert!(speed < 0.05, "seed {seed}: {speed} m/s");
    }
}

#[test]
fn the_blade_must_go_right_through_and_may_bend() {
    let cut = |path: &[Vec2]| {
        let mut world = space();
        world.add_soft_body(block(0.5)).unwrap();
        world.slice(path).unwrap();
        areas(&world)
    };
    for path in [
        [vec2(0.0, 0.0), vec2(0.0, 3.0)],
        [vec2(-3.0, 1.0), vec2(3.0, 1.0)],
        [vec2(-3.0, 0.998), vec2(3.0, 0.998)],
    ] {
        assert_eq!(cut(&path).len(), 1);
    }
    assert_near(cut(&[vec2(-4.0, -2.0), vec2(4.0, 2.0)])[0], 4.0, 1e-3);
    assert_near(cut(&[vec2(0.7, 3.0), vec2(0.7, 0.1), vec2(3.0, 0.1)])[0], 1.3 * 0.9, 1e-3);
    let arc: Vec<_> =
        (0..=200).map(|i| vec2(0.0, -1.0) + 1.5 * Vec2::from_angle(0.017 * i as f32 - 0.1)).collect();
    assert_near(cut(&arc)[0], 0.5 * std::f32::consts::PI * 1.5 * 1.5, 0.04);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_zigzag_parts_a_jelly_much_as_it_does_a_box(heights in prop::collection::vec(-1.8_f32..1.8, 3..14), spacing in 0.2_f32..0.8) {
        let path = Vec::from_iter((0..).zip(heights).map(|(i, y)| vec2(if i % 2 == 0 { -3.0 } else { 3.0 }, y)));
        let mut world = space();
        world.add_soft_body(SoftBody::lattice(Shape::rect(4.0, 4.0), spacing)).unwrap();
        world.add_body(Body::dynamic().with(Shape::rect(4.0, 4.0))).unwrap();
        world.slice(&path).unwrap();
        // Only slivers may be missing, and none of those has this much area.
        let large = world.bodies().filter(|piece| piece.mass() > 0.15).count();
        prop_assert!(world.soft_bodies().count() >= large);
        prop_assert!((areas(&world).iter().sum::<f32>() - 16.0).abs() < 0.1);
    }
}

#[test]
fn repeated_cuts_leave_few_nodes() {
    let mut world = space();
    world.add_soft_body(wheel(Vec2::ZERO).segments(20)).unwrap();
    for i in 0..6 {
        let way = Vec2::from_angle(1.1 * i as f32);
        world.slice(&[0.4 * way.perp() - 9.0 * way, 0.4 * way.perp() + 9.0 * way]).unwrap();
    }
    assert!(world.soft_bodies().count() >= 12);
    assert!(world.soft_bodies().all(|piece| piece.nodes().len() <= 20));
}

#[test]
fn a_slit_stays_for_the_next_stroke() {
    let mut world = space();
    let id = world.add_soft_body(frame()).unwrap();
    assert_eq!(world.slice(&[vec2(0.1, 0.0), vec2(0.1, 3.0)]).unwrap()[0].pieces, [id]);
    run(&mut world, 30);
    assert_close(world.soft_body(id).unwrap().bounds().size(), Vec2::splat(4.2), 0.01);
    assert_eq!(world.slice(&[vec2(0.1, 0.0), vec2(0.1, -3.0)]).unwrap()[0].pieces.len(), 2);
}

#[test]
fn joints_and_pins_follow_their_pieces() {
    let mut world = World::default();
    let id = world.add_soft_body(block(0.5)).unwrap();
    let [left, right] = [-2.0, 2.0].map(|x| world.soft_body(id).unwrap().nearest_node(vec2(x, 1.0)).id());
    world.node_mut(left).unwrap().set_pinned(true);
    world.add_joint(Entity::Ground, right, Joint::revolute(vec2(2.0, 1.0))).unwrap();
    world.slice(&[vec2(-0.7, 3.0), vec2(-0.5, -3.0), vec2(0.5, -3.0), vec2(0.7, 3.0)]).unwrap();
    run(&mut world, 180);
    assert_close(world.node(left).unwrap().position(), vec2(-2.0, 1.0), 0.0);
    assert_close(world.node(right).unwrap().position(), vec2(2.0, 1.0), 0.02);
    assert_eq!(world.soft_bodies().filter(|soft| soft.center().y > -3.0).count(), 2);
}

#[test]
fn a_rope_is_cut_at_a_node_or_between_two() {
    for x in [1.0, 1.3] {
        let mut world = space();
        world.add_soft_body(SoftBody::rope(&[Vec2::ZERO, vec2(4.0, 0.0)], 0.5).velocity(Vec2::Y)).unwrap();
        let cuts = world.slice(&[vec2(x, -1.0), vec2(x, 1.0)]).unwrap();
        assert_eq!(cuts[0].faces, [[vec2(x, -0.1), vec2(x, 0.1)]]);
        assert_near(world.soft_bodies().map(SoftBodyRef::mass).fold(1.0, f32::min), x / 4.0, 1e-4);
        run(&mut world, 90);
        assert_close(momentum(&world), Vec2::Y, 1e-4);
    }
}

#[test]
fn an_overstretched_body_tears_into_bodies_of_their_own() {
    for soft in [block(0.5), SoftBody::rope(&[vec2(-2.0, 0.0), vec2(2.0, 0.0)], 0.5).mass(2.0)] {
        let mut world = space();
        let id = world.add_soft_body(soft.tear_strain(0.4).user_data(9)).unwrap();
        let nodes = world.soft_body(id).unwrap().nodes().map(|node| (node.id(), node.position().x));
        for (node, x) in nodes.filter(|(_, x)| x.abs() > 1.99).collect::<Vec<_>>() {
            let mut node = world.node_mut(node).unwrap();
            node.set_pinned(true);
            node.set_velocity(vec2(0.25 * x, 0.0)).unwrap();
        }
        assert!(trace(&mut world, 30, |world| world.events().len()).iter().all(|&count| count == 0));
        let events = trace(&mut world, 400, |world| world.events().to_vec()).concat();
        assert!(matches!(events[0], Event::Tore { soft_body, user_data: 9, .. } if soft_body == id));
        assert!(
            events
                .iter()
                .any(|event| matches!(event, Event::CameLoose { parent, user_data: 9, .. } if *parent == id))
        );
        assert!((2..=5).contains(&world.soft_bodies().count()), "{} pieces", world.soft_bodies().count());
        assert_near(world.soft_bodies().map(SoftBodyRef::mass).sum(), 2.0, 1e-4);
        world.validate().unwrap();
    }
}
