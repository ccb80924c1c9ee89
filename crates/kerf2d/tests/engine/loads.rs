//! Light bodies under far heavier loads: in stacks, chains and bridges.

use kerf2d::{Body, BodyId, Entity, Filter, Fixture, Joint, JointId, Shape, Vec2, World, vec2};
use proptest::prelude::*;

use crate::support::*;

fn weighing(world: &mut World, position: Vec2, shape: Shape, mass: f32) -> BodyId {
    world.add_body(Body::dynamic().at(position).with(shape).mass(mass)).unwrap()
}

fn ratios() -> impl Strategy<Value = f32> {
    (0.0f32..=3.0).prop_map(|exponent| 10f32.powf(exponent))
}

/// Adds `count` links of 0.1 kg along `step`, each hinged to the last. Returns them and their hinges.
fn chain(world: &mut World, start: Vec2, step: Vec2, count: usize) -> (Vec<BodyId>, Vec<JointId>) {
    let mut last = Entity::Ground;
    let link = |i: usize| {
        let shape = Fixture::new(Shape::rect(step.length(), 0.05)).filter(Filter::new(2, 1));
        let body = Body::dynamic().at(start + step * (i as f32 + 0.5)).angle(step.to_angle());
        let link = world.add_body(body.with(shape).mass(0.1)).unwrap();
        let hinge = Joint::revolute(start + step * i as f32);
        (link, world.add_joint(std::mem::replace(&mut last, link.into()), link, hinge).unwrap())
    };
    (0..count).map(link).unzip()
}

fn gap(world: &World, hinges: &[JointId]) -> f32 {
    hinges.iter().map(|&hinge| world.joint(hinge).unwrap().anchors()).map(|[a, b]| a.distance(b)).sum()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_heavy_box_rests_on_a_stack_of_light_ones(
        ratio in ratios(), count in 1usize..=5, size in 0.3f32..3.0, drop in 0.0f32..1.5, shift in -0.1f32..0.1,
    ) {
        let mut world = floored();
        for level in 0..count {
            weighing(&mut world, vec2(0.0, (level as f32 + 0.5) * size), Shape::rect(size, size), 1.0);
        }
        let rest = vec2(shift, count as f32 + 0.5) * size;
        let heavy = weighing(&mut world, rest + Vec2::Y * drop, Shape::rect(size, size), ratio);
        run(&mut world, 300);
        // Landing off centre knocks a box of like weight sideways.
        let off = (center(&world, heavy) - rest) * if ratio < 24.0 { Vec2::Y } else { Vec2::ONE };
        prop_assert!(off.length() < 0.02, "off by {off}");
        prop_assert!(world.body(heavy).unwrap().is_asleep());
    }

    #[test]
    fn a_heavy_slab_rests_on_light_things_of_any_shape(ratio in ratios(), count in 2usize..=10, kind in 0usize..3) {
        let mut world = floored();
        let shapes = [Shape::rect(0.5, 0.5), Shape::circle(0.25), Shape::capsule(Vec2::X * -0.2, Vec2::X * 0.2, 0.25)];
        for i in 0..count {
            weighing(&mut world, vec2(i as f32, 0.25), shapes[kind].clone(), 1.0);
        }
        let rest = vec2((count - 1) as f32 / 2.0, 1.0);
        let heavy = weighing(&mut world, rest + Vec2::Y * 0.5, Shape::rect(count as f32, 1.0), ratio);
        run(&mut world, 240);
        prop_assert!(center(&world, heavy).distance(rest) < 0.02, "off by {}", center(&world, heavy) - rest);
    }

    #[test]
    fn friction_holds_a_heavy_box_on_a_light_one_on_a_slope(ratio in ratios(), slope in -0.35f32..0.35) {
        let mut world = floored();
        world.set_gravity(Vec2::from_angle(slope).rotate(vec2(0.0, -10.0))).unwrap();
        weighing(&mut world, vec2(0.0, 0.25), Shape::rect(2.0, 0.5), 1.0);
        let heavy = weighing(&mut world, vec2(0.0, 1.0), Shape::rect(1.0, 1.0), ratio);
        run(&mut world, 240);
        prop_assert!(center(&world, heavy).distance(Vec2::Y) < 0.02, "at {}", center(&world, heavy));
    }

    #[test]
    fn a_heavy_box_slides_on_a_light_one_as_friction_says(ratio in 30.0f32..1000.0, speed in 1.0f32..4.0) {
        let mut world = World::default();
        let floor = Fixture::new(Shape::rect(20.0, 2.0)).friction(2.0);
        world.add_body(Body::fixed().at(vec2(0.0, -1.0)).with(floor)).unwrap();
        weighing(&mut world, vec2(0.0, 0.1), Shape::rect(6.0, 0.2), 1.0);
        let heavy = Body::dynamic().at(vec2(0.0, 0.45)).velocity(Vec2::X * speed).mass(ratio);
        let heavy = world.add_body(heavy.with(Shape::rect(1.0, 0.5))).unwrap();
        run(&mut world, 120);
        assert_close(center(&world, heavy), vec2(speed * speed / (1.2 * world.gravity().length()), 0.45), 0.03);
    }

    #[test]
    fn a_chain_carries_a_swinging_load(
        ratio in ratios(), count in 2usize..60, length in 0.1f32..1.0, angle in 0.0f32..2.2, push in -4.0f32..4.0,
    ) {
        let (mut world, step) = (World::default(), Vec2::from_angle(angle).rotate(Vec2::NEG_Y) * length);
        let (links, mut hinges) = chain(&mut world, Vec2::ZERO, step, count);
        let end = step * count as f32;
        let load = Body::dynamic().at(end + step.normalize() * 0.3).velocity(Vec2::X * push).mass(0.1 * ratio);
        let load = world.add_body(load.with(Fixture::new(Shape::circle(0.3)).filter(Filter::new(0, 0)))).unwrap();
        hinges.push(world.add_joint(links[count - 1], load, Joint::revolute(end)).unwrap());
        let stretch = worst(trace(&mut world, 300, |world| {
            assert!(center(world, load).y < end.y.max(0.0) + 1.5, "it gained energy");
            world.joint(hinges[count]).unwrap().anchors()[1].length() / end.length() - 1.0
        }));
        prop_assert!(stretch < 0.01, "stretched by {stretch}");
        prop_assert!(gap(&world, &hinges) < 0.01 * end.length(), "parted by {}", gap(&world, &hinges));
    }

    #[test]
    fn a_rope_of_beads_carries_a_swinging_load(ratio in ratios(), count in 2usize..40, is_slack: bool, push in 0.0f32..4.0) {
        let (mut world, mut last) = (World::default(), Entity::Ground);
        let beads: Vec<_> = (1..=count).map(|i| {
            let (at, mass) = (vec2(0.0, -0.25 * i as f32), if i == count { 0.1 * ratio } else { 0.1 });
            let bead = weighing(&mut world, at, Shape::circle(0.05), mass);
            let tie = Joint::distance(at + vec2(0.0, 0.25), at);
            let tie = if is_slack { tie.limits(0.0, 0.25) } else { tie };
            world.add_joint(std::mem::replace(&mut last, bead.into()), bead, tie).unwrap();
            bead
        }).collect();
        world.body_mut(beads[count - 1]).unwrap().set_velocity(Vec2::X * push).unwrap();
        let reach = worst(trace(&mut world, 300, |world| center(world, beads[count - 1]).length()));
        prop_assert!(reach < 1.01 * 0.25 * count as f32, "reached {reach}");
    }

    #[test]
    fn a_hanging_bridge_gains_no_energy(count in 6usize..50, plank in 0.3f32..1.5, sag in 0.02f32..0.2) {
        let (mut world, span, mut last) = (World::default(), plank * count as f32, Entity::Ground);
        let along = |i: usize| i as f32 / count as f32;
        let hinge = |i: usize| vec2(along(i), -4.0 * sag * along(i) * (1.0 - along(i))) * span;
        for i in 0..count {
            let way = hinge(i + 1) - hinge(i);
            let body = Body::dynamic().at(hinge(i) + way / 2.0).angle(way.to_angle()).mass(1.0 / count as f32);
            let body = world.add_body(body.with(Shape::rect(0.9 * way.length(), 0.1))).unwrap();
            world.add_joint(std::mem::replace(&mut last, body.into()), body, Joint::revolute(hinge(i))).unwrap();
        }
        world.add_joint(last, Entity::Ground, Joint::revolute(hinge(count))).unwrap();
        // The bridge weighs 1 kg, so this is the height to which its energy would lift it.
        let heights = trace(&mut world, 400, |world| {
            let kinetic = world.bodies().map(|b| b.mass() * b.velocity().length_squared() + b.inertia() * b.spin().powi(2));
            world.bodies().map(|b| b.mass() * b.center().y).sum::<f32>() + kinetic.sum::<f32>() / 20.0
        });
        let gain = worst(heights.iter().map(|height| height - heights[0]).collect());
        prop_assert!(gain < 0.005 * span, "rose by {}", gain / span);
    }

    #[test]
    fn a_taut_bridge_carries_a_dropped_crate(ratio in ratios(), count in 8usize..40, drop in 0.0f32..1.0) {
        let (mut world, span) = (World::default(), 0.5 * count as f32);
        let (links, mut hinges) = chain(&mut world, Vec2::ZERO, vec2(0.5, 0.0), count);
        hinges.push(world.add_joint(links[count - 1], Entity::Ground, Joint::revolute(vec2(span, 0.0))).unwrap());
        let load = weighing(&mut world, vec2(0.45 * span, 0.53 + drop), Shape::rect(1.0, 1.0), 0.1 * ratio);
        let parted = worst(trace(&mut world, 300, |world| gap(world, &hinges)));
        prop_assert!(parted < 0.01 * span, "parted by {}", parted / span);
        prop_assert!(center(&world, load).y > 0.4 - 0.07 * span, "fell to {}", center(&world, load));
    }
}

#[test]
fn a_heavy_ball_bounces_off_a_light_plate() {
    let mut world = floored();
    weighing(&mut world, vec2(0.0, 0.1), Shape::rect(2.0, 0.2), 1.0);
    let ball = Fixture::new(Shape::circle(0.5)).restitution(0.8);
    let ball = world.add_body(Body::dynamic().at(vec2(0.0, 2.7)).with(ball).mass(500.0)).unwrap();
    let states =
        trace(&mut world, 60, |world| (center(world, ball).y - 0.7, world.body(ball).unwrap().velocity().y));
    // It has risen and slowed a little by the end of the step in which it bounced.
    let (height, speed) = states.into_iter().find(|&(_, speed)| speed > 0.0).unwrap();
    assert_near(((speed * speed + 20.0 * height) / 40.0).sqrt(), 0.8, 0.005);
}

#[test]
fn a_pyramid_bears_300_times_one_of_its_boxes() {
    for base in [3, 6, 10] {
        let mut world = floored();
        for (row, i) in (0..base).flat_map(|row| (row..base).map(move |i| (row as f32, i as f32))) {
            drop_in(&mut world, vec2(i - 0.5 * row, row + 0.5), Shape::rect(1.0, 1.0));
        }
        let rest = vec2(0.5 * (base - 1) as f32, base as f32 + 0.5);
        let heavy = weighing(&mut world, rest, Shape::rect(1.0, 1.0), 300.0);
        run(&mut world, 400);
        assert_close(center(&world, heavy), rest, 0.03);
        assert!(is_all_asleep(&world));
    }
}

#[test]
fn only_the_island_that_bears_a_load_takes_more_substeps() {
    let tumbling = |world: &mut World| {
        world.add_body(Body::dynamic().at(vec2(20.0, 1.0)).spin(9.0).with(Shape::rect(1.0, 0.5))).unwrap()
    };
    let (mut alone, mut beside) = (floored(), floored());
    let (first, second) = (tumbling(&mut alone), tumbling(&mut beside));
    weighing(&mut beside, vec2(0.0, 0.5), Shape::rect(1.0, 1.0), 1.0);
    let heavy = weighing(&mut beside, vec2(0.0, 1.5), Shape::rect(1.0, 1.0), 1000.0);
    run(&mut beside, 20);
    assert!(beside.step_profile().most_substeps > 16);
    assert_eq!(beside.step_profile().refined_bodies, 2);

    beside.remove_body(heavy).unwrap();
    run(&mut beside, 30);
    run(&mut alone, 50);
    assert_eq!(alone.body(first).unwrap().pose(), beside.body(second).unwrap().pose());
    assert_eq!(beside.step_profile(), alone.step_profile());
}

#[test]
fn a_stack_stays_when_its_load_is_taken_away() {
    let mut world = floored();
    let boxes = [1.0, 1.0, 1.0, 1000.0].into_iter().zip(0..);
    let boxes: Vec<_> = boxes
        .map(|(mass, i)| weighing(&mut world, vec2(0.0, i as f32 + 0.5), Shape::rect(1.0, 1.0), mass))
        .collect();
    run(&mut world, 10);
    world.remove_body(boxes[3]).unwrap();
    assert_near(worst(trace(&mut world, 60, |world| center(world, boxes[2]).y)), 2.5, 0.02);
}

#[test]
fn a_tall_pyramid_sinks_by_under_half_a_percent() {
    let (mut world, base) = (floored(), 60);
    let places = (0..base)
        .flat_map(|row| (row..base).map(move |i| vec2(i as f32 - 0.5 * row as f32, row as f32 + 0.5)));
    let top = places.map(|at| drop_in(&mut world, at, Shape::rect(1.0, 1.0))).last().unwrap();
    run(&mut world, 200);
    assert_close(center(&world, top), vec2(0.5 * (base - 1) as f32, base as f32 - 0.5), 0.3);
}

#[test]
fn a_wrecking_ball_keeps_its_chain_in_a_large_heap() {
    let mut world = floored();
    for (column, row) in (0..60).flat_map(|column| (0..20).map(move |row| (column, row))) {
        let at = vec2(0.3 * column as f32 - 3.0, 0.15 + 0.3 * row as f32);
        world.add_body(Body::dynamic().at(at).with(Shape::rect(0.3, 0.3))).unwrap();
    }
    let (top, step) = (vec2(-3.0, 9.0), vec2(-0.25, 0.0));
    let (links, mut hinges) = chain(&mut world, top, step, 24);
    let ball = weighing(&mut world, top + step * 26.0, Shape::circle(0.5), 100.0);
    hinges.push(world.add_joint(links[23], ball, Joint::revolute(top + step * 24.0)).unwrap());
    let parted = worst(trace(&mut world, 130, |world| gap(world, &hinges)));
    assert!(parted < 0.06, "parted by {parted}");
}
