#![doc = include_str!("../README.md")]

mod components;
mod error;
mod events;
#[cfg(feature = "gizmos")]
mod gizmos;
mod links;
mod math;
#[cfg(feature = "mesh")]
mod mesh;
mod params;
mod physics;
mod pieces;
mod plugin;
mod rollback;
mod step;
mod sync;

pub use kerf2d;
pub use prelude::*;

/// All that a game needs. No name clashes with Bevy's prelude.
pub mod prelude {
    pub use kerf2d::{Bitmap, Brittleness, Character, Motor, Nib, Spring};

    pub use crate::components::{
        AngularDamping, AngularVelocity, Brittle, Bullet, CharacterController, Collider, ColliderDensity,
        CollisionLayers, Cuttable, Friction, GravityScale, Joint, LinearDamping, LinearVelocity, Mass,
        OneWay, Restitution, RigidBody, RigidBodyDisabled, RotationLocked, Sensor, SoftBody,
        TransformInterpolation,
    };
    pub use crate::error::{PhysicsError, PhysicsWarning};
    pub use crate::events::{
        CollisionEnd, CollisionStart, Cut, CutCause, Impact, JointBroke, SensorEnter, SensorExit,
    };
    #[cfg(feature = "gizmos")]
    pub use crate::gizmos::{PhysicsDebugPlugin, PhysicsGizmos};
    #[cfg(feature = "mesh")]
    pub use crate::mesh::PhysicsMesh;
    pub use crate::params::{
        Characters, Cutter, Forces, Hit, SliceOptions, SpatialQuery, SpatialQueryFilter, Stride,
    };
    pub use crate::physics::Physics;
    pub use crate::plugin::{PhysicsPlugin, PhysicsSystems, PhysicsTime};
}
