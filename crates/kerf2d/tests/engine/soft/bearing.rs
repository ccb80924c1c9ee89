//! Soft bodies under far heavier loads.

use kerf2d::{Body, BodyId, Shape, SoftBody, Spring, Vec2, World, vec2};

use crate::support::*;

fn add_load(world: &mut World, position: Vec2, size: Vec2, mass: f32) -> BodyId {
    world.add_body(Body::dynamic().at(position).with(Shape::rect(size.x, size.y)).mass(mass)).unwrap()
}

/// A square of 1 kg that stands on the floor.
fn jelly(side: f32, hertz: f32) -> SoftBody {
    let lattice = SoftBody::lattice(Shape::rect(side, side), side / 5.0).node_radius(side / 20.0);
    lattice.at(vec2(0.0, 0.55 * side)).mass(1.0).spring(Spring::new(hertz, 1.0))
}

/// How far a wide load sinks, as a share of the jelly's side.
fn sinking(side: f32, hertz: f32, mass: f32) -> f32 {
    let (mut world, start) = (floored(), vec2(0.0, 1.2 * side));
    world.add_soft_body(jelly(side, hertz)).unwrap();
    let load = add_load(&mut world, start, vec2(1.2, 0.2) * side, mass);
    // The jelly's own damping suits its own mass, and the load would ring for a long time.
    world.body_mut(load).unwrap().set_linear_damping(10.0).unwrap();
    run(&mut world, 240);
    (start.y - center(&world, load).y) / side
}

#[test]
fn a_stiff_jelly_carries_500_times_its_mass() {
    for side in [0.5, 1.0, 3.0] {
        let share = sinking(side, 1000.0, 500.0);
        assert!(share.abs() < 0.03, "a jelly of {side} m sinks by {share}");
    }
}

#[test]
fn a_jelly_that_is_stiffer_than_the_substeps_gives_as_its_frequency_says() {
    // Twice the frequency bears four times the load. What the skin itself gives is taken out.
    let [soft, firm] = [(30.0, 100.0), (60.0, 400.0)]
        .map(|(hertz, mass)| sinking(2.0, hertz, mass) - sinking(2.0, 3000.0, mass));
    assert!(firm > 0.01, "it gives by {firm}");
    assert_near(soft / firm, 1.0, 0.15);
}

#[test]
fn a_load_that_flattens_a_jelly_stays_outside_its_skin() {
    for mass in [30.0, 100.0, 500.0] {
        let mut world = floored();
        let id = world.add_soft_body(jelly(2.0, 8.0)).unwrap();
        let load = add_load(&mut world, vec2(0.0, 2.7), vec2(12.0, 1.0), mass);
        let depths = trace(&mut world, 240, |world| {
            let pose = world.body(load).unwrap().pose();
            let depth =
                |point: Vec2| (vec2(6.0, 0.5) - pose.to_model(point).abs()).min_element().max(-point.y);
            worst(world.soft_body(id).unwrap().nodes().map(|node| depth(node.position())).collect())
        });
        // The heaviest lands at 5 m/s, which is more than the substeps of this island can stop within the skin.
        let landing = if mass > 100.0 { 60 } else { 0 };
        assert_eq!(worst(depths[landing..].to_vec()), 0.0, "under {mass} kg");
    }
}

#[test]
fn a_stiff_jelly_comes_to_rest_after_a_fall() {
    let mut world = floored();
    let slab = SoftBody::lattice(Shape::rect(2.4, 1.0), 0.35).mass(0.2).spring(Spring::new(157.0, 0.1));
    let id = world.add_soft_body(slab.at(vec2(0.0, 3.0)).spin(-0.4)).unwrap();
    run(&mut world, 300);
    assert!(world.soft_body(id).unwrap().is_asleep());
}
