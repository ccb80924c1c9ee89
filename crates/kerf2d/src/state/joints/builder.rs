//! The description of a joint that is yet to be added.

use glam::Vec2;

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
    /// Turns B with A. Its coordinate, which it holds, is B's turn since it was added plus its ratio times
    /// A's.
    Gear,
    /// A rope over two fixed points. Its coordinate is the length on A's side plus its ratio times that on
    /// B's.
    Pulley,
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
    /// Likewise, and then in A's. For a drive, the velocity that it holds. For a distance joint, its
    /// direction when it was added, for which its spring is tuned.
    pub(crate) axis: Vec2,
    pub(crate) rest: Option<f32>,
    pub(crate) spring: Option<Spring>,
    pub(crate) limits: Option<[f32; 2]>,
    pub(crate) motor: Option<Motor>,
    /// The greatest force and torque of a drive.
    pub(crate) strength: [f32; 2],
    /// Of a gear or a pulley.
    pub(crate) ratio: f32,
    /// The fixed points of a pulley, always in the world.
    pub(crate) grounds: [Vec2; 2],
    pub(crate) breaking_force: Option<f32>,
    pub(crate) breaking_torque: Option<f32>,
    pub(crate) collide: bool,
    pub(crate) is_cuttable: bool,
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
            ratio: 0.0,
            grounds: [Vec2::ZERO; 2],
            breaking_force: None,
            breaking_torque: None,
            collide: false,
            is_cuttable: false,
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
    #[doc(alias = "motor_joint", alias = "friction_joint")]
    pub fn drive(anchor: Vec2, velocity: Vec2, max_force: f32, max_torque: f32) -> Self {
        Self { strength: [max_force, max_torque], ..Self::new(JointKind::Drive, [anchor; 2], velocity) }
    }

    /// Drags B by `anchor`, as a mouse does: a drive with a spring of 5 Hz and no torque. Join it to
    /// [`Entity::Ground`](crate::Entity::Ground), and move it with
    /// [`set_target`](crate::JointMut::set_target).
    #[doc(alias = "mouse_joint")]
    pub fn drag(anchor: Vec2, max_force: f32) -> Self {
        Self {
            collide: true,
            ..Self::drive(anchor, Vec2::ZERO, max_force, 0.0).spring(Spring::new(5.0, 0.7))
        }
    }

    /// Keeps the angle of B plus `ratio` times that of A as it is, however many turns they make. So B turns
    /// `ratio` times as fast as A, the other way. A negative ratio is a belt, which turns both one way.
    ///
    /// The angles are those in the world. It holds nothing else, so give each body a hinge too.
    ///
    /// ```
    /// # use kerf2d::{Body, Entity, Joint, Shape, Vec2, World, vec2};
    /// # let mut world = World::default();
    /// let small = world.add_body(Body::dynamic().with(Shape::circle(1.0)))?;
    /// let large = world.add_body(Body::dynamic().at(vec2(3.0, 0.0)).with(Shape::circle(2.0)))?;
    /// world.add_joint(Entity::Ground, small, Joint::revolute(Vec2::ZERO))?;
    /// world.add_joint(Entity::Ground, large, Joint::revolute(vec2(3.0, 0.0)))?;
    /// world.add_joint(small, large, Joint::gear(0.5))?;
    /// # Ok::<(), kerf2d::Error>(())
    /// ```
    pub fn gear(ratio: f32) -> Self {
        Self { ratio, ..Self::new(JointKind::Gear, [Vec2::ZERO; 2], Vec2::ZERO) }
    }

    /// A rope from A's anchor to the fixed point `ground_a`, and on from `ground_b` to B's anchor. The length
    /// on A's side plus `ratio` times that on B's never passes its [rest](Self::rest), but the rope can go
    /// slack. B is pulled `ratio` times as hard as A, as by a block and tackle.
    pub fn pulley(anchor_a: Vec2, anchor_b: Vec2, ground_a: Vec2, ground_b: Vec2, ratio: f32) -> Self {
        let grounds = [ground_a, ground_b];
        Self { ratio, grounds, ..Self::new(JointKind::Pulley, [anchor_a, anchor_b], Vec2::ZERO) }
    }

    /// The coordinate that a spring pulls towards, that a rigid rod or a gear holds, or that a pulley's rope
    /// allows. The default is its value when the joint is added.
    ///
    /// A hinge without limits goes the short way round to a rest from -π to π. Any other rest is an
    /// [unwrapped angle](crate::JointRef::unwrapped_angle).
    pub fn rest(self, rest: f32) -> Self {
        Self { rest: Some(rest), ..self }
    }

    /// Adds a spring.
    pub fn spring(self, spring: Spring) -> Self {
        Self { spring: Some(spring), ..self }
    }

    /// Keeps the coordinate from `lower` to `upper`. A hinge's limits may lie any number of turns apart,
    /// and hold its [unwrapped angle](crate::JointRef::unwrapped_angle).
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
    #[doc(alias = "collide_connected")]
    pub fn collide(self, collide: bool) -> Self {
        Self { collide, ..self }
    }

    /// Whether it is [cut](crate::Event::JointCut) by a blade that crosses the line between its anchors or
    /// passes within 5 mm of one, and lets go when the matter at an anchor is carved away. The default is
    /// false.
    #[doc(alias = "severable")]
    pub fn cuttable(self, is_cuttable: bool) -> Self {
        Self { is_cuttable, ..self }
    }

    /// A number of your own.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    /// The coordinate of a pulley whose anchors are at these points in the world.
    pub(crate) fn rope_length(&self, anchors: [Vec2; 2]) -> f32 {
        anchors[0].distance(self.grounds[0]) + self.ratio * anchors[1].distance(self.grounds[1])
    }
}
