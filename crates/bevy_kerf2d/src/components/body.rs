//! A rigid body, its motion and its settings.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use kerf2d::{BodyKind, Brittleness, Character};

/// A rigid body, made of the [`Collider`](crate::Collider)s on this entity and its descendants.
///
/// The simulation moves its `Transform`. Changing that yourself teleports or scales the body.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[require(Transform, LinearVelocity, AngularVelocity)]
pub enum RigidBody {
    /// Moved by gravity, forces, contacts and joints.
    #[default]
    Dynamic,
    /// Moved only by its velocity. It pushes dynamic bodies, and nothing pushes back.
    Kinematic,
    /// Stays where it is put.
    Static,
}

impl From<RigidBody> for BodyKind {
    fn from(body: RigidBody) -> Self {
        match body {
            RigidBody::Dynamic => Self::Dynamic,
            RigidBody::Kinematic => Self::Kinematic,
            RigidBody::Static => Self::Static,
        }
    }
}

/// The velocity of a body's centre of mass, in the world frame.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct LinearVelocity(pub Vec2);

/// A rigid body's counter-clockwise spin, in radians a second.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct AngularVelocity(pub f32);

/// A body's mass, in place of that which its area and density give.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Mass(pub f32);

/// How many times the world's gravity a body feels.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct GravityScale(pub f32);

impl Default for GravityScale {
    fn default() -> Self {
        Self(1.0)
    }
}

/// Drag: a body's velocity decays as `exp(-damping * seconds)`.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct LinearDamping(pub f32);

/// Drag: a rigid body's spin decays as `exp(-damping * seconds)`.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct AngularDamping(pub f32);

/// The rigid body never turns.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(alias = "LockedAxes")]
pub struct RotationLocked;

/// The rigid body keeps its joints and velocity, but does not move, collide or answer queries.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RigidBodyDisabled;

/// The rigid body is a [bullet](kerf2d::Body::bullet). No body needs this to be kept from tunnelling.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(alias = "SweptCcd")]
pub struct Bullet;

/// Whether slicing and carving touch a body. Without this, they touch dynamic and soft bodies.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cuttable(pub bool);

/// The rigid body shatters under a hard blow. Its shards are dynamic.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Brittle(pub Brittleness);

/// The body is drawn between its last two steps: smoothly at any frame rate, and up to one step late.
///
/// The fixed schedules still see its true `Transform`.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TransformInterpolation;

/// A kinematic body that [`Characters`](crate::Characters) moves, with these settings.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(RigidBody::Kinematic)]
pub struct CharacterController(pub Character);
