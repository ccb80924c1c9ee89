//! The description of a joint that is yet to be added.

use std::f32::consts::PI;

use glam::Vec2;

use crate::error::{Error, Result, check_range};
use crate::tolerances::Tolerances;

/// The largest force or torque that can be asked for.
const MAX_LOAD: f32 = 1e30;

/// What a joint leaves free. Its rest, spring, limits and motor act on that *coordinate*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum JointKind {
    /// Holds two anchors at a distance, which is its coordinate.
    Distance,
    /// A hinge. Its coordinate is the angle of B against A, from where they stood when it was added.
    Revolute,
    /// A slider that does not turn. Its coordinate is the travel along the axis.
    Prismatic,
    /// A slider that turns. The spring and limits act on the travel, and the motor on the turn.
    Wheel,
    /// Leaves nothing free. With a spring it gives, in both position and angle.
    Weld,
    /// Pulls B towards a target that moves with A, with limited force and torque.
    Drive,
}

/// A spring and its damper. They are given as a frequency, so they suit bodies of any mass.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spring {
    /// How often the joined bodies would swing each second. At a quarter of the substep rate (60 by
    /// default) and above, the spring is rigid.
    pub hertz: f32,
    /// The damping ratio: 0 swings for ever, and 1 just fails to overshoot.
    pub damping: f32,
}

impl Spring {
    /// A spring of this frequency and damping ratio.
    pub const fn new(hertz: f32, damping: f32) -> Self {
        Self { hertz, damping }
    }

    pub(crate) fn check(self) -> Result<()> {
        check_range("spring hertz", self.hertz, 1e-6..=1e12)?;
        check_range("spring damping", self.damping, 0.0..=1e6)
    }
}

/// Drives a joint's coordinate at a steady rate. At a speed of zero it is friction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motor {
    /// In radians or in lengths a second.
    pub speed: f32,
    /// The most torque or force that it spends on that.
    pub max: f32,
}

impl Motor {
    /// A motor of this speed and greatest torque or force.
    pub const fn new(speed: f32, max: f32) -> Self {
        Self { speed, max }
    }
}

/// A joint to add between two bodies, A and B. Anchors and axes are given in the world as it stands
/// then. It is checked by [`World::add_joint`](crate::World::add_joint).
///
/// ```
/// # use kerf2d::{Body, Entity, Joint, Motor, Shape, Vec2, World};
/// # let mut world = World::default();
/// let sail = world.add_body(Body::dynamic().with(Shape::rect(4.0, 0.2)))?;
/// world.add_joint(Entity::Ground, sail, Joint::revolute(Vec2::ZERO).motor(Motor::new(1.0, 50.0)))?;
/// # Ok::<(), kerf2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Joint {
    pub(crate) kind: JointKind,
    /// In the world until the joint is added, and then each in its body's model frame.
    pub(crate) anchors: [Vec2; 2],
    /// Likewise, and then in A's. For a drive, the velocity that it holds.
    pub(crate) axis: Vec2,
    pub(crate) rest: Option<f32>,
    pub(crate) spring: Option<Spring>,
    pub(crate) limits: Option<[f32; 2]>,
    pub(crate) motor: Option<Motor>,
    /// The greatest force and torque of a drive.
    pub(crate) strength: [f32; 2],
    pub(crate) breaking_force: Option<f32>,
    pub(crate) breaking_torque: Option<f32>,
    pub(crate) collide: bool,
    pub(crate) user_data: u64,
    /// Whether it is part of a soft body, and so hidden from the user.
    pub(crate) is_inner: bool,
}

impl Joint {
    fn new(kind: JointKind, anchors: [Vec2; 2], axis: Vec2) -> Self {
        Self {
            kind,
            anchors,
            axis,
            rest: None,
            spring: None,
            limits: None,
            motor: None,
            strength: [0.0; 2],
            breaking_force: None,
            breaking_torque: None,
            collide: false,
            user_data: 0,
            is_inner: false,
        }
    }

    /// A rigid rod between two anchors. A spring, limits or a motor frees its length: with limits from
    /// zero it is a rope.
    pub fn distance(anchor_a: Vec2, anchor_b: Vec2) -> Self {
        Self::new(JointKind::Distance, [anchor_a, anchor_b], Vec2::ZERO)
    }

    /// A hinge at `anchor`.
    pub fn revolute(anchor: Vec2) -> Self {
        Self::new(JointKind::Revolute, [anchor; 2], Vec2::ZERO)
    }

    /// A slider through `anchor` along `axis`, which turns with A.
    pub fn prismatic(anchor: Vec2, axis: Vec2) -> Self {
        Self::new(JointKind::Prismatic, [anchor; 2], axis)
    }

    /// The hub of wheel B, which slides along `axis` of chassis A. It starts with a spring of 4 Hz and
    /// a damping ratio of 0.7.
    pub fn wheel(hub: Vec2, axis: Vec2) -> Self {
        Self::new(JointKind::Wheel, [hub; 2], axis).spring(Spring::new(4.0, 0.7))
    }

    /// Holds two bodies together at `anchor`.
    pub fn weld(anchor: Vec2) -> Self {
        Self::new(JointKind::Weld, [anchor; 2], Vec2::ZERO)
    }

    /// A motor joint. It holds B's `anchor` at `velocity` against A, in A's frame, and B's spin at the
    /// speed of the [motor](Self::motor) if there is one: at zero, that is friction for a game seen from
    /// above. With a [spring](Self::spring) it pulls towards its target and [rest](Self::rest) angle.
    pub fn drive(anchor: Vec2, velocity: Vec2, max_force: f32, max_torque: f32) -> Self {
        Self { strength: [max_force, max_torque], ..Self::new(JointKind::Drive, [anchor; 2], velocity) }
    }

    /// Drags B by `anchor`, as a mouse does: a drive with a spring of 5 Hz and no torque. Join it to
    /// [`Entity::Ground`](crate::Entity::Ground), and move it with [`set_target`](crate::JointMut::set_target).
    pub fn drag(anchor: Vec2, max_force: f32) -> Self {
        Self {
            collide: true,
            ..Self::drive(anchor, Vec2::ZERO, max_force, 0.0).spring(Spring::new(5.0, 0.7))
        }
    }

    /// The coordinate that a spring pulls towards, or the length of a rigid rod. The default is its
    /// value when the joint is added.
    pub fn rest(self, rest: f32) -> Self {
        Self { rest: Some(rest), ..self }
    }

    /// Adds a spring.
    pub fn spring(self, spring: Spring) -> Self {
        Self { spring: Some(spring), ..self }
    }

    /// Keeps the coordinate from `lower` to `upper`. Angles lie from -π to π.
    pub fn limits(self, lower: f32, upper: f32) -> Self {
        Self { limits: Some([lower, upper]), ..self }
    }

    /// Adds a motor.
    pub fn motor(self, motor: Motor) -> Self {
        Self { motor: Some(motor), ..self }
    }

    /// The joint breaks when its mean force over a step passes this.
    pub fn breaking_force(self, force: f32) -> Self {
        Self { breaking_force: Some(force), ..self }
    }

    /// The joint breaks when its mean torque over a step passes this.
    pub fn breaking_torque(self, torque: f32) -> Self {
        Self { breaking_torque: Some(torque), ..self }
    }

    /// Whether the two bodies still collide with each other. The default is false.
    pub fn collide(self, collide: bool) -> Self {
        Self { collide, ..self }
    }

    /// A number of your own.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    /// Checks all but the anchors.
    pub(crate) fn check(&self, tolerances: &Tolerances) -> Result<()> {
        let far = tolerances.max_coordinate;
        let range = match self.kind {
            JointKind::Distance => 0.0..=4.0 * far,
            JointKind::Prismatic | JointKind::Wheel => -far..=far,
            _ => -PI..=PI,
        };
        self.check_axis(tolerances)?;
        self.rest.map_or(Ok(()), |rest| check_range("joint rest", rest, range.clone()))?;
        self.spring.map_or(Ok(()), Spring::check)?;
        if let Some([lower, upper]) = self.limits {
            if matches!(self.kind, JointKind::Weld | JointKind::Drive) {
                return Err(Error::Invalid {
                    what: "joint limits",
                    why: "a weld or a drive has no coordinate to limit",
                });
            }
            check_range("lower limit", lower, range.clone())?;
            check_range("upper limit", upper, lower..=*range.end())?;
        }
        if let Some(motor) = self.motor {
            if self.kind == JointKind::Weld {
                return Err(Error::Invalid { what: "joint motor", why: "a weld has no coordinate to drive" });
            }
            check_range("motor speed", motor.speed, -tolerances.max_speed..=tolerances.max_speed)?;
            check_range("motor max", motor.max, 0.0..=MAX_LOAD)?;
        }
        let loads = [
            ("max force", Some(self.strength[0])),
            ("max torque", Some(self.strength[1])),
            ("breaking force", self.breaking_force),
            ("breaking torque", self.breaking_torque),
        ];
        loads
            .into_iter()
            .try_for_each(|(what, load)| load.map_or(Ok(()), |load| check_range(what, load, 0.0..=MAX_LOAD)))
    }

    fn check_axis(&self, tolerances: &Tolerances) -> Result<()> {
        match self.kind {
            JointKind::Prismatic | JointKind::Wheel => {
                tolerances.check_point("joint axis", self.axis)?;
                let no_direction =
                    Error::Invalid { what: "joint axis", why: "it has no length, and so no direction" };
                if self.axis.length() > 1e-12 { Ok(()) } else { Err(no_direction) }
            }
            _ => tolerances.check_velocity("drive velocity", self.axis),
        }
    }
}
