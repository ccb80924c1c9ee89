//! What holds for any soft body, on seeded random cases.

use kerf2d::{Body, Entity, Joint, Shape, SoftBody, SoftBodyRef, Spring, Vec2, World, vec2};
use proptest::prelude::*;

use super::momentum;
use crate::support::{floored, run, seeded, space, trace, worst};

pub(super) fn vector(reach: f32) -> impl Strategy<Value = Vec2> {
    (-reach..reach, -reach..reach).prop_map(Vec2::from)
}

/// A ring or a lattice within 2 m of the origin, from floppy to rigid.
pub(super) fn solid() -> impl Strategy<Value = SoftBody> {
    let ring =
        (0.6_f32..1.8, 5_usize..24).prop_map(|(radius, n)| SoftBody::ring(Vec2::ZERO, radius).segments(n));
    let lattice = (1.0_f32..2.6, 1.0_f32..2.6, 0.35_f32..0.8, 0.0_f32..3.0).prop_map(
        |(width, height, spacing, angle)| SoftBody::lattice(Shape::rect(width, height).angle(angle), spacing),
    );
    (prop_oneof![ring, lattice], 0.2_f32..5.0, 0.5_f32..2.5, 0.1_f32..1.0).prop_map(
        |(soft, mass, decades, damping)| soft.mass(mass).spring(Spring::new(10_f32.powf(decades), damping)),
    )
}

pub(super) fn angular_momentum(world: &World) -> f32 {
    let about_center = |soft: SoftBodyRef| soft.center().perp_dot(soft.velocity()) * soft.mass();
    let of_nodes = |soft: SoftBodyRef| -> f32 {
        soft.nodes()
            .map(|node| (node.position() - soft.center()).perp_dot(node.velocity()) * node.mass())
            .sum()
    };
    world.soft_bodies().map(|soft| about_center(soft) + of_nodes(soft)).sum()
}

/// Of motion and of height. That in the springs is left out, so it can only fall below its start.
pub(super) fn energy(world: &World) -> f32 {
    let nodes = world.soft_bodies().flat_map(SoftBodyRef::nodes);
    nodes
        .map(|node| {
            node.mass() * (0.5 * node.velocity().length_squared() - world.gravity().dot(node.position()))
        })
        .sum()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn collisions_conserve_momentum(a in solid(), b in solid(), aim in vector(2.0), speed in 1.0_f32..20.0) {
        let mut world = space();
        world.add_soft_body(a.at(vec2(-2.5, 0.0)).velocity(vec2(speed, 0.0) + aim)).unwrap();
        world.add_soft_body(b.at(vec2(2.5, 0.0)).spin(aim.x)).unwrap();
        world.add_body(Body::dynamic().at(vec2(0.0, aim.y)).with(Shape::rect(0.5, 0.8))).unwrap();
        let before = momentum(&world);
        run(&mut world, 90);
        prop_assert!(momentum(&world).distance(before) < 1e-3 * (1.0 + before.length()));
    }

    #[test]
    fn an_undriven_body_gains_no_energy_and_keeps_its_area(soft in solid(), velocity in vector(12.0), spin in -5.0_f32..5.0) {
        let mut world = floored();
        let id = world.add_soft_body(soft.at(vec2(0.0, 3.0)).velocity(velocity).spin(spin)).unwrap();
        let (first, area) = (energy(&world), world.soft_body(id).unwrap().area());
        for (energy, now) in trace(&mut world, 240, |world| (energy(world), world.soft_body(id).unwrap().area())) {
            prop_assert!(energy <= 1.001 * first, "{energy} from {first}");
            prop_assert!(now > 0.5 * area, "{now} of {area}");
        }
    }

    #[test]
    fn cuts_conserve_mass_area_and_momentum(soft in solid(), velocity in vector(1.0), spin in -2.0_f32..2.0, blades in prop::collection::vec((vector(1.0), vector(1.0), 0.0_f32..6.3), 1..6)) {
        let mut world = space();
        let id = world.add_soft_body(soft.velocity(velocity).spin(spin)).unwrap();
        let mass = world.soft_body(id).unwrap().mass();
        let area = |world: &World| world.soft_bodies().map(SoftBodyRef::area).sum::<f32>();
        for (first, second, angle) in blades {
            let (before, turning, far) = (momentum(&world), angular_momentum(&world), 9.0 * Vec2::from_angle(angle));
            let whole = area(&world);
            world.slice(&[far, first, second, -far]).unwrap();
            prop_assert!((area(&world) / whole - 1.0).abs() < 0.02);
            prop_assert!(momentum(&world).distance(before) < 1e-4 * mass);
            prop_assert!((angular_momentum(&world) - turning).abs() < 1e-3 * mass);
            run(&mut world, 5);
            world.validate().unwrap();
        }
        run(&mut world, 120);
        prop_assert!((world.soft_bodies().map(SoftBodyRef::mass).sum::<f32>() / mass - 1.0).abs() < 1e-5);
        prop_assert!(world.soft_bodies().all(|soft| soft.area() > 0.0));
    }

    #[test]
    fn a_slice_adds_no_energy_to_a_spinning_body(soft in solid(), spin in 2.0_f32..20.0, through in vector(0.3), angle in 0.0_f32..6.3) {
        let mut world = space();
        world.add_soft_body(soft.spin(spin)).unwrap();
        let (before, far) = (energy(&world), 9.0 * Vec2::from_angle(angle));
        prop_assert!(!world.slice(&[through + far, through - far]).unwrap().is_empty());
        prop_assert!(energy(&world) < 1.02 * before, "{} from {before}", energy(&world));
    }

    #[test]
    fn shattering_adds_no_energy_to_a_spinning_body(soft in solid(), spin in 2.0_f32..20.0, point in vector(0.3), pieces in 2_usize..12) {
        let mut world = space();
        let id = world.add_soft_body(soft.spin(spin)).unwrap();
        let (before, turning) = (energy(&world), angular_momentum(&world));
        world.shatter_entity(id, point, pieces, 7).unwrap();
        prop_assert!(energy(&world) < 1.02 * before, "{} from {before}", energy(&world));
        prop_assert!((angular_momentum(&world) / turning - 1.0).abs() < 1e-3);
    }

    #[test]
    fn hardening_adds_no_energy_to_a_spinning_body(soft in solid(), spin in 2.0_f32..20.0) {
        let mut world = space();
        let id = world.add_soft_body(soft.spin(spin)).unwrap();
        let before = energy(&world);
        let id = world.harden(id).unwrap();
        let share = crate::support::energy(&world) / before;
        prop_assert!(world.body(id).unwrap().spin() > 0.99 * spin && share < 1.02, "{share}");
    }

    #[test]
    fn a_body_that_hangs_by_one_node_gains_no_energy(soft in solid(), side in 0.0_f32..6.3, is_welded: bool) {
        let mut world = World::default();
        let id = world.add_soft_body(soft).unwrap();
        let (body, along) = (world.soft_body(id).unwrap(), Vec2::from_angle(side));
        let corner = body.outline().max_by(|a, b| a.dot(along).total_cmp(&b.dot(along))).unwrap();
        let (first, weight) = (energy(&world), body.mass() * world.gravity().length());
        let joint = if is_welded { Joint::weld(corner) } else { Joint::revolute(corner) };
        world.add_joint(Entity::Ground, id, joint).unwrap();
        let rise = (worst(trace(&mut world, 300, |world| energy(world) - first))) / weight;
        prop_assert!(rise < 0.02, "it has the energy to rise by {rise} m");
    }
}
