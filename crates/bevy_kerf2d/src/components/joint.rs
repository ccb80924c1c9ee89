//! A joint between two bodies.

use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Vec2};
use kerf2d::{Motor, Spring};

use crate::math::to_engine;

/// A joint between two bodies, rigid or soft, on an entity of its own.
///
/// Anchors and axes are in the frames of the bodies' `Transform`s. Most kinds leave one coordinate free, on
/// which the spring, limits and motor act. A joint idles while either body is missing, and follows its
/// anchors onto the pieces of a cut. When it [breaks](crate::JointBroke), this component is removed.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Joint {
    kind: Kind,
    /// The first body.
    #[entities]
    pub body1: Entity,
    /// The second body.
    #[entities]
    pub body2: Entity,
    /// The anchor on the first body. By default it is where the second anchor lies when the joint is made, or
    /// for a distance joint, the first body's origin.
    pub local_anchor1: Option<Vec2>,
    /// The anchor on the second body. The default is its origin.
    pub local_anchor2: Vec2,
    /// The coordinate that a spring pulls towards, or the length of a rod. By default it is as it began.
    pub rest: Option<f32>,
    /// A spring on the coordinate.
    pub spring: Option<Spring>,
    /// The least and the greatest coordinate.
    pub limits: Option<[f32; 2]>,
    /// A motor on the coordinate. That of a wheel turns it.
    pub motor: Option<Motor>,
    /// The force past which it breaks.
    pub breaking_force: Option<f32>,
    /// The torque past which it breaks.
    pub breaking_torque: Option<f32>,
    /// Whether a slice between its anchors breaks it, or a carve that takes one away.
    pub cuttable: bool,
    /// Whether the two bodies still collide with each other.
    pub collide: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Distance,
    Revolute,
    Prismatic { axis: Vec2 },
    Wheel { axis: Vec2 },
    Fixed,
    Drag { max_force: f32 },
    Gear { ratio: f32 },
}

impl Joint {
    /// A rod. A spring, limits or a motor frees its length: with limits from zero it is a rope.
    pub fn distance(body1: Entity, body2: Entity) -> Self {
        Self::new(Kind::Distance, body1, body2)
    }

    /// A hinge. Its angle is zero when it is made.
    pub fn revolute(body1: Entity, body2: Entity) -> Self {
        Self::new(Kind::Revolute, body1, body2)
    }

    /// A slider along an axis of the first body.
    pub fn prismatic(body1: Entity, body2: Entity, axis: Vec2) -> Self {
        Self::new(Kind::Prismatic { axis }, body1, body2)
    }

    /// A wheel that turns freely, on a spring of 4 Hz along an axis of the chassis.
    pub fn wheel(chassis: Entity, wheel: Entity, axis: Vec2) -> Self {
        Self::new(Kind::Wheel { axis }, chassis, wheel).with_spring(Spring::new(4.0, 0.7))
    }

    /// Holds two bodies together.
    #[doc(alias = "weld")]
    pub fn fixed(body1: Entity, body2: Entity) -> Self {
        Self::new(Kind::Fixed, body1, body2)
    }

    /// Pulls the second body to [`local_anchor1`](Self::local_anchor1), as a mouse does.
    pub fn drag(body1: Entity, body2: Entity, max_force: f32) -> Self {
        Self::new(Kind::Drag { max_force }, body1, body2).with_spring(Spring::new(5.0, 0.7))
    }

    /// Turns the second body `ratio` times as fast as the first, the other way.
    pub fn gear(body1: Entity, body2: Entity, ratio: f32) -> Self {
        Self::new(Kind::Gear { ratio }, body1, body2)
    }

    fn new(kind: Kind, body1: Entity, body2: Entity) -> Self {
        Self {
            kind,
            body1,
            body2,
            local_anchor1: None,
            local_anchor2: Vec2::ZERO,
            rest: None,
            spring: None,
            limits: None,
            motor: None,
            breaking_force: None,
            breaking_torque: None,
            cuttable: false,
            collide: false,
        }
    }

    /// Sets [`local_anchor1`](Self::local_anchor1).
    pub fn with_local_anchor1(self, anchor: Vec2) -> Self {
        Self { local_anchor1: Some(anchor), ..self }
    }

    /// Sets [`local_anchor2`](Self::local_anchor2).
    pub fn with_local_anchor2(self, anchor: Vec2) -> Self {
        Self { local_anchor2: anchor, ..self }
    }

    /// Sets the [`rest`](Self::rest) coordinate.
    pub fn with_rest(self, rest: f32) -> Self {
        Self { rest: Some(rest), ..self }
    }

    /// Sets the [`spring`](Self::spring).
    pub fn with_spring(self, spring: Spring) -> Self {
        Self { spring: Some(spring), ..self }
    }

    /// Sets the [`limits`](Self::limits).
    pub fn with_limits(self, lower: f32, upper: f32) -> Self {
        Self { limits: Some([lower, upper]), ..self }
    }

    /// Sets the [`motor`](Self::motor).
    pub fn with_motor(self, motor: Motor) -> Self {
        Self { motor: Some(motor), ..self }
    }

    /// Sets the [`breaking_force`](Self::breaking_force).
    pub fn with_breaking_force(self, force: f32) -> Self {
        Self { breaking_force: Some(force), ..self }
    }

    /// Sets the [`breaking_torque`](Self::breaking_torque).
    pub fn with_breaking_torque(self, torque: f32) -> Self {
        Self { breaking_torque: Some(torque), ..self }
    }

    /// Sets [`cuttable`](Self::cuttable).
    pub fn with_cuttable(self, cuttable: bool) -> Self {
        Self { cuttable, ..self }
    }

    /// Sets [`collide`](Self::collide).
    pub fn with_collide(self, collide: bool) -> Self {
        Self { collide, ..self }
    }

    pub(crate) fn between(self, body1: Entity, body2: Entity) -> Self {
        Self { body1, body2, ..self }
    }

    /// Whether a joint that was made as `old` can become this one without being made again.
    pub(crate) fn can_update(&self, old: &Self) -> bool {
        let build = |joint: &Self| (joint.kind, joint.body1, joint.body2, joint.local_anchor2, joint.collide);
        let needs_default = (self.rest.is_none() && old.rest.is_some())
            || (self.local_anchor1.is_none() && old.local_anchor1.is_some());
        build(self) == build(old) && !needs_default
    }

    /// The engine's description, without limits, motor or breaking, for bodies in these world frames.
    pub(crate) fn describe(&self, [frame1, frame2]: [Affine2; 2]) -> kerf2d::Joint {
        let anchor1 = to_engine(frame1.transform_point2(self.local_anchor1.unwrap_or_default()));
        let anchor2 = to_engine(frame2.transform_point2(self.local_anchor2));
        let in_world = |axis| to_engine(frame1.transform_vector2(axis));
        let joint = match self.kind {
            Kind::Distance => kerf2d::Joint::distance(anchor1, anchor2),
            Kind::Revolute => kerf2d::Joint::revolute(anchor2),
            Kind::Prismatic { axis } => kerf2d::Joint::prismatic(anchor2, in_world(axis)),
            Kind::Wheel { axis } => kerf2d::Joint::wheel(anchor2, in_world(axis)),
            Kind::Fixed => kerf2d::Joint::weld(anchor2),
            Kind::Drag { max_force } => kerf2d::Joint::drag(anchor2, max_force),
            Kind::Gear { ratio } => kerf2d::Joint::gear(ratio),
        };
        self.spring.map_or(joint, |spring| joint.spring(spring)).collide(self.collide)
    }
}
