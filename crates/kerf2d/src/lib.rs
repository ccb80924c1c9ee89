//! A 2D physics engine in which anything can be drawn, squished and cut.

// Layers, lowest first. Each imports only from those above it in this list.
mod error;

mod math;

mod store;

mod tolerances;

mod geometry;

mod matter;

mod collision;

mod dynamics;

mod solver;

mod soft;

mod world;

#[cfg(test)]
mod testing;

pub use glam::{Vec2, vec2};

pub use dynamics::{
    Body, BodyId, BodyKind, Entity, Event, Impact, Joint, JointId, JointKind, Motor, NodeId, Party, Settings,
    SoftBodyId, Spring,
};
pub use error::{Error, Result};
pub use geometry::Convex;
pub use math::{Aabb, Pose, Rotation, Simd};
pub use matter::{Filter, Fixture, FixtureId, Nib, Shape, Stroke};
pub use soft::SoftBody;
pub use world::{
    BodyMut, BodyRef, Character, Clock, ContactRef, Cut, Drawing, FixtureMut, FixtureRef, Hit, JointMut,
    JointRef, NodeMut, NodeRef, Probe, Query, SoftBodyMut, SoftBodyRef, Stage, Stride, Target, World,
};
