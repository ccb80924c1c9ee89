//! Reading and changing a joint.

use std::fmt;

use glam::Vec2;

use crate::edit::edit_joint;
use crate::error::{Error, Result};
use crate::soft::edit_joint_options;
use crate::state::{Entity, Joint, JointId, JointKind, Motor, Spring, WorldState};

/// A view of a joint, from [`World::joint`](crate::World::joint).
#[derive(Clone, Copy)]
pub struct JointRef<'a> {
    pub(crate) state: &'a WorldState,
    pub(crate) index: u32,
}

impl<'a> JointRef<'a> {
    /// Its handle.
    pub fn id(self) -> JointId {
        self.state.joints.id(self.index)
    }

    /// What it leaves free.
    pub fn kind(self) -> JointKind {
        self.joint().kind
    }

    /// A and B. After a cut, one may be a piece of the body that it was given.
    pub fn entities(self) -> [Entity; 2] {
        self.bodies().map(|body| self.state.bodies.entity(body))
    }

    /// Its anchors on A and on B, in the world. A gear's are the centres of mass that they had when it was
    /// added, or after a cut, the hinge with which it went.
    pub fn anchors(self) -> [Vec2; 2] {
        self.state.joints.world_anchors(self.index, &self.state.bodies)
    }

    /// Its length, travel or angle, as its [kind](JointKind) has it. An angle of B against A is from -π to π.
    pub fn coordinate(self) -> f32 {
        let WorldState { joints, bodies, .. } = self.state;
        let a = bodies.motions[self.bodies()[0] as usize].rotation;
        let [from, to] = self.anchors();
        match self.kind() {
            JointKind::Distance => from.distance(to),
            JointKind::Prismatic | JointKind::Wheel => (to - from).dot(a * self.joint().axis),
            JointKind::Revolute | JointKind::Weld | JointKind::Drive => {
                joints.wrapped_angle(self.index, bodies)
            }
            JointKind::Gear => joints.counted_angle(self.index, bodies) as f32,
            JointKind::Pulley => self.joint().rope_length([from, to]),
        }
    }

    /// How far B has turned against A since the joint was added, in radians, with every whole turn counted.
    /// Any kind has it.
    ///
    /// A teleport counts as the shortest turn to the new pose. A hinge with limits from -π to π drops the
    /// whole turns that lie outside them when they are set, and when one of its bodies is teleported.
    #[doc(alias = "turns", alias = "winding", alias = "multi-turn")]
    pub fn unwrapped_angle(self) -> f32 {
        self.state.joints.held_angle(self.index, &self.state.bodies) as f32
    }

    /// The ratio of a gear or a pulley.
    pub fn ratio(self) -> Option<f32> {
        matches!(self.kind(), JointKind::Gear | JointKind::Pulley).then_some(self.joint().ratio)
    }

    /// The fixed points of a pulley, on A's side and on B's, in the world.
    pub fn ground_points(self) -> Option<[Vec2; 2]> {
        (self.kind() == JointKind::Pulley).then_some(self.joint().grounds)
    }

    /// The force that it put on B, in newtons, as a mean over the latest step in which it was awake. A had
    /// the opposite, but a pulley pulls A towards its own ground point, by this much over its ratio.
    pub fn force(self) -> Vec2 {
        self.state.joints.reaction(self.index, &self.state.bodies).0
    }

    /// The torque that it put on B about the anchor, in newton metres, likewise. A gear put its ratio times
    /// this on A.
    pub fn torque(self) -> f32 {
        self.state.joints.reaction(self.index, &self.state.bodies).1
    }

    /// Its [rest](Joint::rest) coordinate.
    pub fn rest(self) -> f32 {
        self.joint().rest.unwrap_or(0.0)
    }

    /// Its spring.
    pub fn spring(self) -> Option<Spring> {
        self.joint().spring
    }

    /// Its lower and upper limits.
    pub fn limits(self) -> Option<[f32; 2]> {
        self.joint().limits
    }

    /// Its motor.
    pub fn motor(self) -> Option<Motor> {
        self.joint().motor
    }

    /// The force at which it breaks.
    pub fn breaking_force(self) -> Option<f32> {
        self.joint().breaking_force
    }

    /// The torque at which it breaks.
    pub fn breaking_torque(self) -> Option<f32> {
        self.joint().breaking_torque
    }

    /// Whether blades and carving [cut](Joint::cuttable) it.
    pub fn is_cuttable(self) -> bool {
        self.joint().is_cuttable
    }

    /// The number that you gave it.
    pub fn user_data(self) -> u64 {
        self.joint().user_data
    }

    fn joint(self) -> &'a Joint {
        &self.state.joints.records[self.index as usize].joint
    }

    fn bodies(self) -> [u32; 2] {
        self.state.joints.rows[self.index as usize].bodies
    }
}

impl fmt::Debug for JointRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JointRef")
            .field("id", &self.id())
            .field("kind", &self.kind())
            .field("entities", &self.entities())
            .finish_non_exhaustive()
    }
}

/// A joint to change, from [`World::joint_mut`](crate::World::joint_mut).
///
/// A change wakes its bodies.
///
/// ```
/// # use kerf2d::{Body, Entity, Joint, Shape, Vec2, World, vec2};
/// # let mut world = World::default();
/// let block = world.add_body(Body::dynamic().with(Shape::rect(1.0, 1.0)))?;
/// let hand = world.add_joint(Entity::Ground, block, Joint::drag(Vec2::ZERO, 100.0))?;
/// world.joint_mut(hand)?.set_target(vec2(3.0, 2.0))?;
/// # Ok::<(), kerf2d::Error>(())
/// ```
///
/// # Errors
/// A call refuses what [`World::add_joint`](crate::World::add_joint) would, and then changes nothing.
pub struct JointMut<'a> {
    pub(super) state: &'a mut WorldState,
    pub(super) index: u32,
}

impl JointMut<'_> {
    /// The same joint, to read.
    pub fn as_ref(&self) -> JointRef<'_> {
        JointRef { state: self.state, index: self.index }
    }

    /// Moves its anchor on A to a point in the world. That is where a drag or a drive pulls B. A gear refuses
    /// it.
    pub fn set_target(&mut self, target: Vec2) -> Result<()> {
        if self.as_ref().kind() == JointKind::Gear {
            return Err(Error::Invalid { what: "joint target", why: "a gear holds no point" });
        }
        self.state.tolerances.check_point("target", target)?;
        let pose = self.state.bodies.motions[self.as_ref().bodies()[0] as usize].pose();
        edit_joint(self.state, self.index, |joint| joint.anchors[0] = pose.to_model(target))
    }

    /// Changes the velocity that a [drive](Joint::drive) holds. Other kinds have none, and refuse it.
    pub fn set_velocity(&mut self, velocity: Vec2) -> Result<()> {
        if self.as_ref().kind() != JointKind::Drive {
            return Err(Error::Invalid { what: "joint velocity", why: "only a drive has one" });
        }
        edit_joint(self.state, self.index, |joint| joint.axis = velocity)
    }

    /// Changes its [rest](Joint::rest) coordinate.
    pub fn set_rest(&mut self, rest: f32) -> Result<()> {
        edit_joint(self.state, self.index, |joint| joint.rest = Some(rest))
    }

    /// Changes or removes its spring.
    pub fn set_spring(&mut self, spring: Option<Spring>) -> Result<()> {
        edit_joint_options(self.state, self.index, |joint| joint.spring = spring)
    }

    /// Changes or removes its lower and upper limits.
    pub fn set_limits(&mut self, limits: Option<[f32; 2]>) -> Result<()> {
        edit_joint_options(self.state, self.index, |joint| joint.limits = limits)
    }

    /// Changes or removes its motor.
    pub fn set_motor(&mut self, motor: Option<Motor>) -> Result<()> {
        edit_joint_options(self.state, self.index, |joint| joint.motor = motor)
    }

    /// Changes or removes the force at which it breaks.
    pub fn set_breaking_force(&mut self, force: Option<f32>) -> Result<()> {
        edit_joint(self.state, self.index, |joint| joint.breaking_force = force)
    }

    /// Changes or removes the torque at which it breaks.
    pub fn set_breaking_torque(&mut self, torque: Option<f32>) -> Result<()> {
        edit_joint(self.state, self.index, |joint| joint.breaking_torque = torque)
    }

    /// Changes whether blades and carving [cut](Joint::cuttable) it.
    pub fn set_cuttable(&mut self, is_cuttable: bool) {
        self.state.joints.set_cuttable(self.index, is_cuttable);
    }

    /// Changes your own number for it.
    pub fn set_user_data(&mut self, user_data: u64) {
        self.state.joints.records[self.index as usize].joint.user_data = user_data;
    }
}

impl fmt::Debug for JointMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_ref().fmt(f)
    }
}
