//! Every kind of joint, against closed forms.

use std::f32::consts::TAU;

use kerf2d::{Body, BodyId, Entity, Event, Joint, JointId, Motor, Shape, Spring, Vec2, World, vec2};

use crate::support::*;

/// A box of 1 kg, whose inertia is 1/6, joined to the ground.
struct Held {
    world: World,
    block: BodyId,
    joint: JointId,
}

impl Held {
    fn new(mut world: World, position: Vec2, joint: Joint) -> Self {
        let block = drop_in(&mut world, position, Shape::rect(1.0, 1.0));
        Self { joint: world.add_joint(Entity::Ground, block, joint).unwrap(), world, block }
    }

    fn after(mut self, steps: usize) -> Self {
        run(&mut self.world, steps);
        self
    }

    fn block(&self) -> kerf2d::BodyRef<'_> {
        self.world.body(self.block).unwrap()
    }

    fn joint(&self) -> kerf2d::JointRef<'_> {
        self.world.joint(self.joint).unwrap()
    }

    fn edit(&mut self) -> kerf2d::JointMut<'_> {
        self.world.joint_mut(self.joint).unwrap()
    }

    /// The mean time between the peaks of the block's x, or of its angle.
    fn period(mut self, read: fn(kerf2d::BodyRef) -> f32) -> f32 {
        let peaks = peaks(&trace(&mut self.world, 720, |world| read(world.body(self.block).unwrap())));
        (peaks[3] - peaks[0]) as f32 * DT / 3.0
    }
}

#[test]
fn pendulums_keep_their_periods() {
    let bob = 2.0 * vec2(0.1f32.sin(), -0.1f32.cos());
    let simple = Held::new(World::default(), bob, Joint::distance(Vec2::ZERO, bob));
    assert_near(simple.period(|block| block.center().x), TAU * 0.2f32.sqrt(), 0.015);
    let compound = Held::new(World::default(), bob, Joint::revolute(Vec2::ZERO));
    assert_near(compound.period(|block| block.center().x), TAU * ((4.0 + 1.0 / 6.0) / 20f32).sqrt(), 0.015);
}

#[test]
fn springs_swing_at_their_frequency() {
    let spring = Spring::new(2.0, 0.0);
    for joint in
        [Joint::distance(-Vec2::X, Vec2::ZERO).rest(1.2), Joint::prismatic(Vec2::ZERO, Vec2::X).rest(0.2)]
    {
        assert_near(
            Held::new(space(), Vec2::ZERO, joint.spring(spring)).period(|block| block.center().x),
            0.5,
            0.005,
        );
    }
    for joint in [Joint::revolute(Vec2::ZERO), Joint::weld(Vec2::ZERO)] {
        let held = Held::new(space(), Vec2::ZERO, joint.rest(0.5).spring(spring));
        assert_near(held.period(|block| block.pose().rotation.angle()), 0.5, 0.005);
    }
}

#[test]
fn springs_sag_by_gravity_over_their_stiffness() {
    for joint in [
        Joint::distance(Vec2::Y, Vec2::ZERO),
        Joint::prismatic(Vec2::ZERO, Vec2::Y),
        Joint::wheel(Vec2::ZERO, Vec2::Y),
        Joint::weld(Vec2::ZERO),
        Joint::drag(Vec2::ZERO, 100.0),
    ] {
        let held = Held::new(World::default(), Vec2::ZERO, joint.spring(Spring::new(1.0, 1.0))).after(180);
        assert_near(held.block().center().y, -10.0 / (TAU * TAU), 0.002);
        assert_close(held.joint().force(), vec2(0.0, 10.0), 0.05);
    }
}

#[test]
fn a_rope_is_slack_until_it_is_taut() {
    let rope = Joint::distance(Vec2::Y, Vec2::ZERO).limits(0.0, 3.0);
    let slack = Held::new(World::default(), Vec2::ZERO, rope).after(30);
    assert_eq!(slack.joint().force(), Vec2::ZERO);
    let taut = slack.after(60);
    assert_near(taut.joint().coordinate(), 3.0, 0.002);
    assert_close(taut.joint().force(), vec2(0.0, 10.0), 0.01);
}

#[test]
fn motors_speed_up_by_their_strength_and_then_hold_their_speed() {
    let motor = Motor::new(3.0, 1.0);
    for joint in [Joint::distance(-Vec2::X, Vec2::ZERO), Joint::prismatic(Vec2::ZERO, Vec2::X)] {
        let held = Held::new(space(), Vec2::ZERO, joint.motor(motor)).after(60);
        assert_close(held.block().velocity(), Vec2::X, 1e-3);
        assert_close(held.after(180).block().velocity(), 3.0 * Vec2::X, 1e-3);
    }
    let drive = Joint::drive(Vec2::ZERO, Vec2::ZERO, 0.0, 0.0);
    for joint in [Joint::revolute(Vec2::ZERO), Joint::wheel(Vec2::ZERO, Vec2::Y), drive] {
        let held = Held::new(space(), Vec2::ZERO, joint.motor(motor)).after(15);
        assert_near(held.block().spin(), 1.5, 1e-3);
        assert_near(held.joint().torque(), 1.0, 1e-3);
        assert_near(held.after(60).block().spin(), 3.0, 1e-3);
    }
}

#[test]
fn limits_stop_a_motor_and_both_can_change_while_running() {
    for joint in [Joint::revolute(Vec2::ZERO), Joint::prismatic(Vec2::ZERO, Vec2::ONE)] {
        let mut held =
            Held::new(space(), Vec2::ZERO, joint.limits(-0.5, 1.0).motor(Motor::new(2.0, 5.0))).after(120);
        assert_near(held.joint().coordinate(), 1.0, 0.002);
        assert!(held.block().is_asleep());
        held.edit().set_limits(Some([-2.5, 3.0])).unwrap();
        held = held.after(120);
        assert_near(held.joint().coordinate(), 3.0, 0.002);
        held.edit().set_motor(Some(Motor::new(-3.0, 5.0))).unwrap();
        held = held.after(180);
        assert_near(held.joint().coordinate(), -2.5, 0.002);
        held.edit().set_motor(None).unwrap();
        held.edit().set_spring(Some(Spring::new(2.0, 1.0))).unwrap();
        held.edit().set_rest(-1.0).unwrap();
        assert_near(held.after(120).joint().coordinate(), -1.0, 0.002);
    }
}

#[test]
fn a_slow_motor_does_not_fall_asleep() {
    let joint = Joint::revolute(Vec2::ZERO).motor(Motor::new(0.02, 5.0));
    assert_near(Held::new(space(), Vec2::ZERO, joint).after(300).joint().coordinate(), 0.1, 0.002);
}

#[test]
fn a_slider_falls_along_its_rail() {
    let held = Held::new(World::default(), Vec2::ZERO, Joint::prismatic(Vec2::Y, vec2(3.0, -4.0))).after(60);
    assert_close(held.block().velocity(), 8.0 * vec2(0.6, -0.8), 0.01);
    assert_near(held.block().pose().rotation.angle(), 0.0, 1e-3);
}

#[test]
fn a_weld_bears_the_weight_and_its_moment() {
    let held = Held::new(World::default(), Vec2::X, Joint::weld(Vec2::ZERO)).after(120);
    assert_close(held.joint().force(), vec2(0.0, 10.0), 0.02);
    assert_near(held.joint().torque(), 10.0, 0.02);
    assert_close(held.block().center(), Vec2::X, 0.002);
}

#[test]
fn a_drive_reaches_its_velocity_with_limited_force() {
    let mut held =
        Held::new(space(), Vec2::ZERO, Joint::drive(Vec2::ZERO, vec2(3.0, 4.0), 5.0, 1.0)).after(30);
    assert_close(held.block().velocity(), vec2(1.5, 2.0), 1e-3);
    held = held.after(60);
    assert_close(held.block().velocity(), vec2(3.0, 4.0), 1e-3);
    held.edit().set_velocity(Vec2::ZERO).unwrap();
    assert_close(held.after(70).block().velocity(), Vec2::ZERO, 1e-3);
    assert!(Held::new(space(), Vec2::ZERO, Joint::weld(Vec2::ZERO)).edit().set_velocity(Vec2::X).is_err());
}

#[test]
fn a_drag_brings_its_anchor_to_the_pointer() {
    let mut held = Held::new(space(), Vec2::ZERO, Joint::drag(vec2(0.4, 0.0), 500.0)).after(60);
    held.edit().set_target(vec2(3.0, 0.0)).unwrap();
    assert_close(held.after(60).joint().anchors()[1], vec2(3.0, 0.0), 0.002);
}

#[test]
fn every_joint_breaks_just_past_its_load() {
    for joint in [
        Joint::distance(Vec2::Y, Vec2::ZERO),
        Joint::revolute(Vec2::Y),
        Joint::prismatic(Vec2::ZERO, Vec2::X),
        Joint::wheel(Vec2::ZERO, Vec2::X),
        Joint::weld(Vec2::ZERO),
        Joint::drive(Vec2::ZERO, Vec2::ZERO, 100.0, 0.0),
    ] {
        let mut held = Held::new(World::default(), Vec2::ZERO, joint.breaking_force(10.5)).after(60);
        held.edit().set_breaking_force(Some(9.5)).unwrap();
        held.edit().set_user_data(7);
        let joined = held.world.joint(held.joint).unwrap().entities();
        held = held.after(1);
        let names_it = |event: &Event| match *event {
            Event::JointBroke { joint, entities, user_data, .. } => {
                (joint, entities, user_data) == (held.joint, joined, 7)
            }
            _ => false,
        };
        assert!(held.world.events().iter().any(names_it));
        assert!(held.world.joint(held.joint).is_err());
        assert_near(held.after(30).block().velocity().y, -5.0, 0.01);
    }
    let beam = Held::new(World::default(), Vec2::X, Joint::weld(Vec2::ZERO).breaking_torque(9.0)).after(10);
    assert_eq!(beam.world.joints().count(), 0);
}

#[test]
fn joined_bodies_collide_only_if_asked() {
    for (collide, gap) in [(false, 0.5), (true, 1.0)] {
        let mut world = space();
        let [a, b] = [0.0, 0.5].map(|x| drop_in(&mut world, vec2(x, 0.0), Shape::circle(0.5)));
        world.add_joint(a, b, Joint::prismatic(Vec2::ZERO, Vec2::X).collide(collide)).unwrap();
        run(&mut world, 60);
        assert_near(world.body(b).unwrap().center().distance(world.body(a).unwrap().center()), gap, 0.01);
    }
}

#[test]
fn senseless_joints_do_no_harm() {
    let mut world = World::default();
    let [a, b] = [(); 2].map(|()| world.add_body(Body::fixed().with(Shape::circle(1.0))).unwrap());
    assert!(world.add_joint(a, a, Joint::weld(Vec2::ZERO)).is_err());
    let joint = world.add_joint(a, b, Joint::revolute(Vec2::X).motor(Motor::new(1.0, 1.0))).unwrap();
    run(&mut world, 5);
    assert_eq!(world.body(b).unwrap().pose(), kerf2d::Pose::IDENTITY);
    world.remove_body(a).unwrap();
    assert!(world.remove_body(a).is_err() && world.remove_joint(joint).is_err());
    assert_eq!(world.validate(), Ok(()));
}
