//! Gear joints, against closed forms.

use kerf2d::{
    Body, BodyId, Entity, Event, Fixture, Joint, JointId, Motor, Shape, SoftBody, Spring, Vec2, World, vec2,
};

use crate::support::*;

/// Two hinged boxes of 1 kg, whose inertia is 1/6.
struct Train {
    world: World,
    wheels: [BodyId; 2],
    hinges: [JointId; 2],
    gear: JointId,
}

impl Train {
    fn new(gear: Joint) -> Self {
        let (mut world, places) = (space(), [Vec2::ZERO, vec2(3.0, 0.0)]);
        let wheels = places.map(|place| drop_in(&mut world, place, Shape::rect(1.0, 1.0)));
        let hinges =
            [0, 1].map(|i| world.add_joint(Entity::Ground, wheels[i], Joint::revolute(places[i])).unwrap());
        Self { gear: world.add_joint(wheels[0], wheels[1], gear).unwrap(), world, wheels, hinges }
    }

    fn drive(&mut self, wheel: usize, speed: f32, max: f32) {
        self.world.joint_mut(self.hinges[wheel]).unwrap().set_motor(Some(Motor::new(speed, max))).unwrap();
    }

    fn spins(&self) -> [f32; 2] {
        self.wheels.map(|wheel| self.world.body(wheel).unwrap().spin())
    }

    fn angles(&self) -> [f32; 2] {
        self.hinges.map(|hinge| self.world.joint(hinge).unwrap().unwrapped_angle())
    }
}

#[test]
fn it_never_slips_under_load() {
    for ratio in [0.5, -1.0, std::f32::consts::E, -0.01] {
        let mut train = Train::new(Joint::gear(ratio));
        train.drive(0, 20.0, 100.0);
        train.drive(1, 0.0, 2.0);
        run(&mut train.world, 3000);
        let ([a, b], gear) = (train.angles(), train.world.joint(train.gear).unwrap());
        assert!(a > 990.0);
        assert_near(b + ratio * a, 0.0, 2e-3);
        assert_near(gear.coordinate(), 0.0, 2e-3);
        assert_near(gear.torque(), -2.0 * ratio.signum(), 0.01);
        assert_eq!((gear.force(), gear.ratio(), gear.ground_points()), (Vec2::ZERO, Some(ratio), None));
    }
}

#[test]
fn a_torque_meets_the_other_inertia_times_the_square_of_the_ratio() {
    let mut train = Train::new(Joint::gear(2.0));
    train.drive(0, 100.0, 1.0);
    run(&mut train.world, 60);
    assert_near(train.spins()[0], 6.0 / 5.0, 0.005);
    assert_near(train.spins()[1], -12.0 / 5.0, 0.01);
}

#[test]
fn its_rest_turns_one_wheel_against_the_other() {
    let mut train = Train::new(Joint::gear(1.0).rest(0.4));
    run(&mut train.world, 60);
    train.angles().into_iter().for_each(|angle| assert_near(angle, 0.2, 1e-3));
}

#[test]
fn a_bounce_turns_both_wheels_and_keeps_its_energy() {
    let mut train = Train::new(Joint::gear(2.0));
    let ball = Fixture::new(Shape::circle(0.1)).restitution(1.0).friction(0.0);
    let ball = Body::dynamic().at(vec2(0.4, 1.0)).velocity(vec2(0.0, -5.0)).mass(1.0).with(ball);
    let ball = train.world.add_body(ball).unwrap();
    run(&mut train.world, 6);
    // At the lever of 0.4 m, an inertia of 5/6 is a mass of 5.21 kg.
    assert_near(train.world.body(ball).unwrap().velocity().y, 5.0 * 4.208 / 6.208, 0.05);
    assert_near(train.spins()[1], 2.0 * 10.0 / 6.208 / 0.4, 0.1);
}

#[test]
fn it_holds_where_a_heavy_load_has_the_joints_solved_directly() {
    let mut train = Train::new(Joint::gear(-3.0));
    train.world.set_gravity(vec2(0.0, -10.0)).unwrap();
    train.drive(0, 0.0, 1e4);
    let load = train
        .world
        .add_body(Body::dynamic().at(vec2(3.5, -2.0)).mass(100.0).with(Shape::circle(0.2)))
        .unwrap();
    train.world.add_joint(train.wheels[1], load, Joint::distance(vec2(3.5, 0.0), vec2(3.5, -2.0))).unwrap();
    run(&mut train.world, 120);
    assert_near(train.angles()[1], 0.0, 0.02);
    assert_near(train.world.joint(train.gear).unwrap().torque(), 500.0, 5.0);
}

#[test]
fn it_breaks_past_its_torque() {
    for (strength, breaks) in [(1.9, true), (2.5, false)] {
        let mut train = Train::new(Joint::gear(1.0).breaking_torque(strength));
        train.drive(0, 0.0, 100.0);
        train.drive(1, 1.0, 2.0);
        let events = trace(&mut train.world, 20, |world| world.events().to_vec()).concat();
        let is_break =
            |event: &Event| matches!(event, Event::JointBroke { joint, .. } if *joint == train.gear);
        assert_eq!((events.iter().any(is_break), train.world.joint(train.gear).is_err()), (breaks, breaks));
    }
}

#[test]
fn after_a_cut_it_goes_with_the_hinge_and_after_a_removal_it_is_gone() {
    let mut train = Train::new(Joint::gear(1.0));
    let lever = drop_in(&mut train.world, vec2(8.0, 0.0), Shape::rect(4.0, 0.2));
    let gear = train.world.add_joint(train.wheels[0], lever, Joint::gear(0.5)).unwrap();
    let hinge = train.world.add_joint(Entity::Ground, lever, Joint::revolute(vec2(6.2, 0.0))).unwrap();
    // The centre is in the other piece.
    train.world.slice(&[vec2(7.0, 1.0), vec2(7.0, -1.0)]).unwrap();
    let stump = train.world.joint(hinge).unwrap().entities()[1];
    assert_eq!(train.world.joint(gear).unwrap().entities()[1], stump);
    train.drive(0, 0.2, 100.0);
    run(&mut train.world, 60);
    assert_near(train.world.joint(hinge).unwrap().coordinate(), -0.1, 0.005);
    train.world.remove_body(stump).unwrap();
    assert!(train.world.joint(gear).is_err() && train.world.joint(train.gear).is_ok());
}

#[test]
fn it_turns_a_soft_wheel_by_its_hub() {
    let (mut train, hub) = (Train::new(Joint::gear(1.0)), vec2(9.0, 0.0));
    let wheel = train.world.add_soft_body(SoftBody::lattice(Shape::circle(1.0), 0.5).at(hub)).unwrap();
    let gear = train.world.add_joint(train.wheels[0], wheel, Joint::gear(-0.5)).unwrap();
    assert_close(train.world.joint(gear).unwrap().anchors()[1], hub, 0.3);
    train.drive(0, 2.0, 100.0);
    run(&mut train.world, 240);
    let rim =
        train.world.soft_body(wheel).unwrap().nodes().filter(|node| node.position().distance(hub) > 0.7);
    let spins: Vec<_> = rim.map(|node| node.velocity().length() / node.position().distance(hub)).collect();
    assert_near(spins.iter().sum::<f32>() / spins.len() as f32, 1.0, 0.1);
}

#[test]
fn what_makes_no_sense_is_refused_with_its_cause() {
    assert_refused(Joint::gear(0.0), "invalid gear ratio: it is zero");
    assert_refused(Joint::gear(f32::NAN), "gear ratio must be a finite number");
    assert_refused(Joint::gear(f32::NEG_INFINITY), "gear ratio must be a finite number");
    assert_refused(Joint::gear(-1e7), "gear ratio is -10000000.0");
    assert_refused(Joint::gear(1.0).limits(0.0, 1.0), "joint limits");
    assert_refused(Joint::gear(1.0).motor(Motor::new(1.0, 1.0)), "joint motor");
    assert_refused(Joint::gear(1.0).spring(Spring::new(1.0, 1.0)), "joint spring");
    let mut train = Train::new(Joint::gear(1.0));
    let mut gear = train.world.joint_mut(train.gear).unwrap();
    assert!(gear.set_target(Vec2::ONE).is_err() && gear.set_limits(Some([0.0, 1.0])).is_err());
    assert_eq!(gear.as_ref().limits(), None);
}
