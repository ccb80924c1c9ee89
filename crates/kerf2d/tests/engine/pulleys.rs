//! Pulley joints, against closed forms.

use kerf2d::{
    Body, BodyId, BodyRef, Fixture, Joint, JointId, JointRef, Motor, Shape, Spring, Vec2, World, vec2,
};

use crate::support::*;

const ANCHORS: [Vec2; 2] = [vec2(-2.0, 0.0), vec2(2.0, 0.0)];
const GROUNDS: [Vec2; 2] = [vec2(-2.0, 20.0), vec2(2.0, 20.0)];

fn rope(ratio: f32) -> Joint {
    Joint::pulley(ANCHORS[0], ANCHORS[1], GROUNDS[0], GROUNDS[1], ratio)
}

/// Two boxes on one rope.
struct Hoist {
    world: World,
    loads: [BodyId; 2],
    rope: JointId,
}

impl Hoist {
    fn new(masses: [f32; 2], rope: Joint) -> Self {
        let mut world = World::default();
        let load =
            |side: usize| Body::dynamic().at(ANCHORS[side]).mass(masses[side]).with(Shape::rect(1.0, 1.0));
        let loads = [0, 1].map(|side| world.add_body(load(side)).unwrap());
        Self { rope: world.add_joint(loads[0], loads[1], rope).unwrap(), world, loads }
    }

    fn load(&self, side: usize) -> BodyRef<'_> {
        self.world.body(self.loads[side]).unwrap()
    }

    fn rope(&self) -> JointRef<'_> {
        self.world.joint(self.rope).unwrap()
    }
}

#[test]
fn an_atwood_machine_has_the_textbook_acceleration_and_tension() {
    for (a, b, ratio) in [(3.0, 1.0, 1.0), (1.0, 5.0, 2.0), (2.0, 1.0, 0.5), (1000.0, 1.0, 1.0)] {
        let mut hoist = Hoist::new([a, b], rope(ratio));
        run(&mut hoist.world, 60);
        let tension = 10.0 * (1.0 + ratio) / (1.0 / a + ratio * ratio / b);
        assert_close(hoist.load(0).velocity(), vec2(0.0, tension / a - 10.0), 0.02);
        assert_close(hoist.load(1).velocity(), vec2(0.0, ratio * tension / b - 10.0), 0.02);
        assert_close(hoist.rope().force(), vec2(0.0, ratio * tension), 0.05);
        assert_near(hoist.rope().coordinate(), 20.0 * (1.0 + ratio), 1e-3);
    }
}

#[test]
fn it_goes_slack_and_never_pushes() {
    let mut hoist = Hoist::new([1.0, 1.0], rope(1.0));
    hoist.world.body_mut(hoist.loads[0]).unwrap().set_velocity(vec2(0.0, 10.0)).unwrap();
    run(&mut hoist.world, 30);
    assert_near(hoist.load(1).velocity().y, -5.0, 1e-3);
    assert_eq!(hoist.rope().force(), Vec2::ZERO);
    let id = hoist.rope;
    assert!(
        trace(&mut hoist.world, 90, |world| world.joint(id).unwrap().coordinate())
            .iter()
            .all(|&length| length < 40.002)
    );
}

#[test]
fn its_rest_pays_rope_out_and_a_balanced_pair_falls_asleep() {
    let mut hoist = Hoist::new([1.0, 1.0], rope(1.0));
    assert_eq!(hoist.rope().rest(), 40.0);
    hoist.world.joint_mut(hoist.rope).unwrap().set_rest(42.0).unwrap();
    run(&mut hoist.world, 120);
    assert_near(hoist.load(0).center().y, -1.0, 2e-3);
    assert!(hoist.load(0).is_asleep() && hoist.load(1).is_asleep());
}

#[test]
fn it_gains_no_energy_when_loads_swing_on_corners_or_reach_a_ground_point() {
    for (height, heavy) in [(6.0, 1.0), (2.0, 3.0), (2.0, 30.0), (2.0, 300.0), (0.7, 1e4)] {
        let corners = ANCHORS.map(|center| center + 0.5);
        let rope = Joint::pulley(corners[0], corners[1], vec2(-3.0, height), vec2(2.5, height), 1.0);
        let mut hoist = Hoist::new([heavy, 1.0], rope);
        let energy = |body: BodyRef<'_>| {
            body.mass() * (10.0 * body.center().y + 0.5 * body.velocity().length_squared())
                + 0.5 * body.inertia() * body.spin().powi(2)
        };
        let totals = trace(&mut hoist.world, 600, |world| world.bodies().map(energy).sum::<f32>());
        assert!(
            totals.iter().all(|&total| total < 0.1 * heavy),
            "{heavy}: {:?}",
            totals.iter().copied().reduce(f32::max)
        );
    }
}

#[test]
fn a_bounce_off_one_load_meets_the_mass_of_both() {
    // The second rope runs level, so that the two bodies have different axes.
    let mut hoist =
        Hoist::new([1.0, 1.0], Joint::pulley(ANCHORS[0], ANCHORS[1], GROUNDS[0], vec2(22.0, 0.0), 1.0));
    hoist.world.set_gravity(vec2(0.0, -0.1)).unwrap();
    let ball = Fixture::new(Shape::circle(0.1)).restitution(1.0);
    let ball = Body::dynamic().at(vec2(-2.0, 1.2)).velocity(vec2(0.0, -6.0)).mass(1.0).with(ball);
    let ball = hoist.world.add_body(ball).unwrap();
    run(&mut hoist.world, 9);
    assert_near(hoist.world.body(ball).unwrap().velocity().y, 2.0, 0.05);
    assert_close(hoist.load(1).velocity(), vec2(4.0, 0.0), 0.05);
}

#[test]
fn it_holds_where_light_hooks_have_the_joints_solved_directly() {
    let mut hoist = Hoist::new([0.1, 0.1], rope(2.0));
    for (side, mass) in [(0, 100.0), (1, 100.0)] {
        let below = ANCHORS[side] - vec2(0.0, 2.0);
        let weight =
            hoist.world.add_body(Body::dynamic().at(below).mass(mass).with(Shape::circle(0.3))).unwrap();
        hoist.world.add_joint(hoist.loads[side], weight, Joint::distance(ANCHORS[side], below)).unwrap();
    }
    run(&mut hoist.world, 60);
    assert_close(hoist.load(0).velocity(), vec2(0.0, -4.0), 0.05);
    assert_close(hoist.load(1).velocity(), vec2(0.0, 2.0), 0.05);
    assert_near(hoist.rope().coordinate(), 60.0, 0.01);
}

#[test]
fn it_breaks_past_its_force() {
    for (strength, breaks) in [(14.0, true), (16.0, false)] {
        let mut hoist = Hoist::new([3.0, 1.0], rope(1.0).breaking_force(strength));
        run(&mut hoist.world, 30);
        assert_eq!(hoist.world.joint(hoist.rope).is_err(), breaks);
    }
}

#[test]
fn after_a_cut_it_holds_the_piece_at_its_anchor_and_after_a_removal_it_is_gone() {
    let mut hoist = Hoist::new([2.0, 1.5], rope(1.0));
    hoist.world.slice(&[vec2(-3.0, -0.25), vec2(-1.0, -0.25)]).unwrap();
    run(&mut hoist.world, 20);
    assert_close(hoist.load(1).velocity(), Vec2::ZERO, 0.01);
    hoist.world.remove_body(hoist.rope().entities()[0]).unwrap();
    assert!(hoist.world.joint(hoist.rope).is_err());
}

#[test]
fn its_ground_points_follow_a_shift_of_the_origin() {
    let (mut hoist, origin) = (Hoist::new([3.0, 1.0], rope(1.0)), vec2(64.0, -32.0));
    run(&mut hoist.world, 30);
    hoist.world.shift_origin(origin).unwrap();
    run(&mut hoist.world, 30);
    assert_eq!(hoist.rope().ground_points(), Some(GROUNDS.map(|ground| ground - origin)));
    assert_close(hoist.load(1).velocity(), vec2(0.0, 5.0), 0.02);
}

#[test]
fn what_makes_no_sense_is_refused_with_its_cause() {
    assert_refused(rope(0.0), "invalid pulley ratio: it is zero");
    assert_refused(rope(-1.0), "pulley ratio is -1.0");
    assert_refused(rope(f32::INFINITY), "pulley ratio must be a finite number");
    assert_refused(Joint::pulley(Vec2::X, Vec2::Y, Vec2::NAN, Vec2::ONE, 1.0), "pulley ground point");
    assert_refused(rope(1.0).rest(-1.0), "joint rest");
    assert_refused(rope(1.0).limits(0.0, 1.0), "joint limits");
    assert_refused(rope(1.0).motor(Motor::new(1.0, 1.0)), "joint motor");
    assert_refused(rope(1.0).spring(Spring::new(1.0, 1.0)), "joint spring");
}
