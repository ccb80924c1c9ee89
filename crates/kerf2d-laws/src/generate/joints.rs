//! Random joints of each kind, which hold as they are added: springs at rest, and limits not passed.

use std::f32::consts::PI;

use kerf2d::Vec2;
use kerf2d_scene::format::{
    Distance, Drag, Drive, Gear, Joint, JointKind, Motor, Pivot, Pulley, Slider, Spring,
};

use super::build::with;
use super::cuts::point_in;
use super::generator::Generator;
use super::layout::Placed;
use crate::random::Random;

/// In m/s². Forces are chosen as multiples of a weight.
const GRAVITY: f32 = 10.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Power {
    /// Motors and drives are only friction.
    Passive,
    Motors,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Rod,
    Rope,
    /// A distance joint with a spring, limits or a motor.
    Strut,
    Hinge,
    Slider,
    Wheel,
    Weld,
    Drive,
    Drag,
    Gear,
    Pulley,
}

impl Kind {
    /// The commonest are listed twice.
    pub(super) const ALL: [Self; 13] = {
        use Kind::*;
        [Rod, Rope, Strut, Hinge, Hinge, Slider, Wheel, Weld, Weld, Drive, Drag, Gear, Pulley]
    };
}

/// What a limit or a motor acts on.
#[derive(Clone, Copy)]
enum Coordinate {
    Angle,
    Travel,
    /// It starts at this.
    Length(f32),
}

pub(super) struct Joiner<'a, 'b> {
    generator: &'a mut Generator<'b>,
    power: Power,
    /// How likely an anchor is to lie far from its bodies, and a joint that can have a spring to have one.
    far_anchors: f32,
    springs: f32,
}

impl<'a, 'b> Joiner<'a, 'b> {
    pub(super) fn new(generator: &'a mut Generator<'b>, power: Power) -> Self {
        let far_anchors = generator.random.pick(&[0.0, 0.1, 0.6]);
        let springs = generator.random.pick(&[0.0, 0.25, 0.8]);
        Self { generator, power, far_anchors, springs }
    }

    pub(super) fn random(&mut self) -> &mut Random {
        self.generator.random
    }

    /// Joins `b` to `a`, or to the ground.
    pub(super) fn add(&mut self, kind: Kind, a: Option<Placed>, b: Placed) {
        let mut joint = self.bare(kind, a, b);
        let coordinate = match &joint.kind {
            JointKind::Distance(ends) => Coordinate::Length(ends.anchor_a.distance(ends.anchor_b)),
            JointKind::Revolute(_) => Coordinate::Angle,
            _ => Coordinate::Travel,
        };
        let is_free = matches!(kind, Kind::Strut | Kind::Hinge | Kind::Slider | Kind::Wheel);
        let (springs, is_powered) = (self.springs, self.power == Power::Motors);
        if is_free && self.random().chance(if is_powered { 0.7 } else { 0.4 }) {
            joint.limits = Some(self.limits(coordinate));
        }
        if is_free && self.random().chance(if is_powered { 0.6 } else { 0.15 }) {
            joint.motor =
                Some(self.motor(if kind == Kind::Wheel { Coordinate::Angle } else { coordinate }, b));
        }
        let is_bare_strut = kind == Kind::Strut && joint.limits.is_none() && joint.motor.is_none();
        if is_bare_strut
            || (is_free || matches!(kind, Kind::Weld | Kind::Drive)) && self.random().chance(springs)
        {
            joint.spring = Some(self.spring());
        }
        if let (Kind::Rope, Coordinate::Length(length)) = (kind, coordinate) {
            let slack = if self.random().chance(0.5) { 0.0 } else { self.random().uniform(0.0..0.5) };
            joint.limits = Some([0.0, length * (1.0 + slack)]);
        }
        self.generator.layout.scene.joints.push(joint);
        // A gear alone holds no point, so most wheels get an axle.
        if kind == Kind::Gear && self.random().chance(0.7) {
            let carrier = a.filter(|_| self.random().chance(0.3));
            self.add(Kind::Hinge, carrier, b);
        }
    }

    /// A flipper or a piston on the ground.
    pub(super) fn add_motor_against_limit(&mut self, body: Placed) {
        let (kind, coordinate) =
            self.random().pick(&[(Kind::Hinge, Coordinate::Angle), (Kind::Slider, Coordinate::Travel)]);
        let mut joint = self.bare(kind, None, body);
        (joint.limits, joint.motor) = (Some(self.limits(coordinate)), Some(self.motor(coordinate, body)));
        self.generator.layout.scene.joints.push(joint);
    }

    fn bare(&mut self, kind: Kind, a: Option<Placed>, b: Placed) -> Joint {
        let (anchor_b, axis) = (self.anchor(b), self.random().direction());
        let anchor_a = match a {
            Some(a) => self.anchor(a),
            None => self.generator.layout.random_point(self.generator.random),
        };
        // On either body, or between them.
        let share = if a.is_some() { self.random().pick(&[0.0, 0.5, 1.0]) } else { 0.0 };
        let anchor = anchor_b.lerp(anchor_a, share);
        let pivot = with(|pivot: &mut Pivot| pivot.anchor = anchor);
        let slider = with(|slider: &mut Slider| (slider.anchor, slider.axis) = (anchor, axis));
        let (size, force) = (self.generator.parameters.size, self.force(b));
        let joint_kind = match kind {
            Kind::Rod | Kind::Rope | Kind::Strut => JointKind::Distance(with(|ends: &mut Distance| {
                (ends.anchor_a, ends.anchor_b) = (anchor_a, anchor_b)
            })),
            Kind::Hinge => JointKind::Revolute(pivot),
            Kind::Slider => JointKind::Prismatic(slider),
            Kind::Wheel => JointKind::Wheel(slider),
            Kind::Weld => JointKind::Weld(pivot),
            Kind::Drive => JointKind::Drive(with(|drive: &mut Drive| {
                (drive.anchor, drive.max_force, drive.max_torque) = (anchor, force, force * size);
                if self.power == Power::Motors {
                    drive.velocity = axis * self.speed(Coordinate::Travel);
                }
            })),
            Kind::Drag => {
                JointKind::Drag(with(|drag: &mut Drag| (drag.anchor, drag.max_force) = (anchor, force)))
            }
            Kind::Gear => {
                let ratio = self.random().log_uniform(0.1..10.0) * self.random().pick(&[1.0, -1.0]);
                JointKind::Gear(with(|gear: &mut Gear| gear.ratio = ratio))
            }
            Kind::Pulley => JointKind::Pulley(with(|rope: &mut Pulley| {
                (rope.anchor_a, rope.anchor_b) = (anchor_a, anchor_b);
                (rope.ground_a, rope.ground_b) = (self.point_above(anchor_a), self.point_above(anchor_b));
                rope.ratio =
                    if self.random().chance(0.5) { 1.0 } else { self.random().log_uniform(0.25..4.0) };
            })),
        };
        let (collide, bodies) = (self.random().chance(0.3), &self.generator.layout.scene.bodies);
        with(|joint: &mut Joint| {
            (joint.a, joint.b) = (a.map(|a| bodies[a.index].name.clone()), bodies[b.index].name.clone());
            (joint.kind, joint.collide) = (joint_kind, collide);
        })
    }

    /// At a body's origin, within its bounds, or up to ten of its lengths away.
    fn anchor(&mut self, body: Placed) -> Vec2 {
        let Generator { random, layout, .. } = self.generator;
        let origin = layout.scene.bodies[body.index].position;
        if random.chance(self.far_anchors) {
            let far =
                origin + random.direction() * body.bounds.size().length() * random.log_uniform(1.0..10.0);
            far.clamp(layout.bounds.min, layout.bounds.max)
        } else if random.chance(0.25) {
            origin
        } else {
            point_in(random, body.bounds)
        }
    }

    fn point_above(&mut self, anchor: Vec2) -> Vec2 {
        let Generator { random, layout, parameters } = self.generator;
        let aside = if random.chance(0.5) { 0.0 } else { parameters.size * random.uniform(-2.0..2.0) };
        // Some are past the ceiling, where no body can reach them.
        anchor
            + Vec2::new(aside, (layout.bounds.max.y - anchor.y + parameters.size) * random.uniform(0.3..1.2))
    }

    fn spring(&mut self) -> Spring {
        let random = self.random();
        with(|spring: &mut Spring| {
            spring.hertz = random.log_uniform(0.5..100.0);
            spring.damping = if random.chance(0.4) { 0.0 } else { random.log_uniform(0.02..2.0) };
        })
    }

    /// Now and then the joint starts right at one of them.
    fn limits(&mut self, coordinate: Coordinate) -> [f32; 2] {
        let (size, random) = (self.generator.parameters.size, self.random());
        let [below, above] =
            [(); 2].map(|()| if random.chance(0.1) { 0.0 } else { random.uniform(0.05..1.0) });
        match coordinate {
            Coordinate::Angle => match random.integer(0..=9) {
                0 => [-PI, PI],
                1 => [-15.0 * below, 15.0 * above],
                2 | 3 => [-PI * below, PI * above],
                _ => [-below, above],
            },
            Coordinate::Travel => [-size * below, size * above],
            Coordinate::Length(length) => [length * (1.0 - 0.9 * below), length * (1.0 + above)],
        }
    }

    fn motor(&mut self, coordinate: Coordinate, body: Placed) -> Motor {
        let lever = if let Coordinate::Angle = coordinate { body.bounds.size().length() } else { 1.0 };
        with(|motor: &mut Motor| {
            motor.max = self.force(body) * lever;
            if self.power == Power::Motors {
                motor.speed = self.speed(coordinate) * self.random().pick(&[1.0, -1.0]);
            }
        })
    }

    fn speed(&mut self, coordinate: Coordinate) -> f32 {
        let scale =
            if let Coordinate::Angle = coordinate { 6.0 } else { self.generator.parameters.size.sqrt() };
        scale * self.random().log_uniform(0.1..5.0)
    }

    /// From a tenth of the body's weight to thousands of times that.
    fn force(&mut self, body: Placed) -> f32 {
        GRAVITY * self.generator.mass(body) * self.random().log_uniform(0.1..5000.0)
    }
}
