//! A small world, caught in mid-run, that uses every feature.

use kerf2d::*;

use crate::support::*;

/// Bodies have user data from 1, and joints from 101.
pub(crate) fn showcase() -> World {
    let mut world = World::new(Settings::default().gravity(vec2(0.0, -9.0)).substeps(5)).unwrap();
    let bodies =
        (1..).zip(bodies()).map(|(n, body)| world.add_body(body.user_data(n)).unwrap()).collect::<Vec<_>>();
    for (n, joint) in (0..).zip(joints()) {
        let bob = drop_in(&mut world, vec2(20.0 + 2.0 * n as f32, 5.0), Shape::circle(0.3));
        world.add_joint(Entity::Ground, bob, joint.user_data(101 + n)).unwrap();
    }
    add_winch(&mut world);
    let wheel = world.add_soft_body(SoftBody::ring(vec2(-8.0, 1.2), 1.0).segments(6).pressure(1.1)).unwrap();
    world
        .add_joint(wheel, bodies[4], Joint::distance(vec2(-8.0, 2.2), vec2(-5.0, 0.5)).limits(0.0, 4.0))
        .unwrap();
    world
        .add_soft_body(SoftBody::lattice(Shape::rect(1.5, 1.0), 0.7).at(vec2(-12.0, 0.7)).tear_strain(2.0))
        .unwrap();
    world.add_soft_body(SoftBody::rope(&[vec2(-17.0, 0.2), vec2(-15.0, 0.2)], 1.0).skin(false)).unwrap();
    let clay =
        SoftBody::lattice(Shape::rect(1.0, 1.0), 0.7).spring(Spring::new(12.0, 1.0)).yield_strain(0.02);
    world.add_soft_body(clay.at(vec2(-14.0, 0.65)).velocity(vec2(0.0, -8.0))).unwrap();
    run(&mut world, 40);

    world.slice(&[vec2(0.1, 3.0), vec2(0.1, -0.5)]).unwrap();
    world.carve(Shape::rect(1.0, 1.0).at(vec2(14.0, 0.0))).unwrap();
    run(&mut world, 5);
    // These leave a free slot, a force and events that the next step will show.
    world.remove_body(bodies[2]).unwrap();
    world.body_mut(bodies[4]).unwrap().apply_force_at(Vec2::X, vec2(-5.0, 1.0)).unwrap();
    world
}

/// A wound-up hinge, a gear and a pulley, with user data from 201.
fn add_winch(world: &mut World) {
    let places = [vec2(-30.0, 5.0), vec2(-28.0, 5.0), vec2(-25.0, 2.0)];
    let [crank, drum, load] = places.map(|place| drop_in(world, place, Shape::circle(0.5)));
    let ground = Entity::Ground;
    let joints = [
        (ground, crank, Joint::revolute(places[0]).limits(-1.0, 20.0).motor(Motor::new(16.0, 90.0))),
        (ground, drum, Joint::revolute(places[1])),
        (crank.into(), drum, Joint::gear(0.25)),
        (
            drum.into(),
            load,
            Joint::pulley(vec2(-28.4, 5.0), places[2], vec2(-28.0, 9.0), vec2(-25.0, 9.0), 2.0),
        ),
    ];
    for (user_data, (a, b, joint)) in (201..).zip(joints) {
        world.add_joint(a, b, joint.user_data(user_data)).unwrap();
    }
}

fn bodies() -> [Body; 10] {
    let square = |half: f32| [vec2(-half, -half), vec2(half, -half), vec2(half, half), vec2(-half, half)];
    let at = |x: f32, y: f32| Body::dynamic().at(vec2(x, y));
    let tick = Stroke::new(&[vec2(0.0, 1.0), Vec2::ZERO, vec2(1.5, 0.0)], 0.2).nib(Nib::Round);
    let belt = Fixture::new(Shape::rect(3.0, 0.2)).conveyor_speed(0.5).one_way(Vec2::Y).user_data(7);
    let ball =
        Fixture::new(Shape::circle(0.5)).restitution(0.3).rolling_resistance(0.1).filter(Filter::new(3, 5));
    [
        Body::fixed()
            .cuttable(true)
            .with(Shape::rect(40.0, 2.0).at(-Vec2::Y))
            .with(Shape::chain(&[vec2(16.0, 1.0), vec2(18.0, 2.0)])),
        at(0.0, 1.0).with(Shape::polygon_with_holes(&square(1.0), &[square(0.5)])),
        at(3.0, 0.4).with(Shape::rect(0.6, 0.6).rounded(0.1)),
        at(5.0, 0.1).with(tick).linear_damping(0.1).angular_damping(0.2),
        at(-5.0, 0.5).with(ball).bullet(true).mass(3.0),
        at(9.0, 2.4).with(Shape::capsule(Vec2::ZERO, Vec2::X, 0.3)).rotation_locked(true).gravity_scale(2.0),
        Body::kinematic().at(vec2(9.0, 2.0)).velocity(vec2(0.0, 0.1)).with(belt),
        Body::fixed().at(vec2(5.0, 0.0)).with(Fixture::new(Shape::circle(2.0)).sensor(true)),
        at(0.0, 9.0).with(Shape::circle(0.2)).enabled(false),
        at(3.0, 9.0).with(Shape::circle(0.2)).asleep(true),
    ]
}

fn joints() -> [Joint; 7] {
    let at = |n: u8| vec2(20.0 + 2.0 * f32::from(n), 5.0);
    [
        Joint::distance(at(0) + Vec2::Y, at(0)).spring(Spring::new(2.0, 0.1)).rest(1.5),
        Joint::revolute(at(1)).motor(Motor::new(0.5, 9.0)).limits(-1.0, 2.0),
        Joint::prismatic(at(2), Vec2::ONE).limits(-0.5, 0.5),
        Joint::wheel(at(3), Vec2::Y).collide(true),
        Joint::weld(at(4)).breaking_force(500.0).breaking_torque(400.0),
        Joint::drive(at(5), Vec2::Y, 50.0, 2.0),
        Joint::drag(at(6), 30.0),
    ]
}
