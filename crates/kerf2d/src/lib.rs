//! A 2D physics engine in which anything can be drawn, squished and cut.
//!
//! A [`World`] owns everything. Describe a [`Body`], [`SoftBody`] or [`Joint`], add it, and keep the handle.
//! Then [step](World::step) the world, read its [events](World::events), ask it [queries](World::query), and
//! [slice](World::slice), [shatter](World::shatter) or [carve](World::carve) what is in it.
//!
//! ```
//! use kerf2d::{Body, Shape, Stroke, World, vec2};
//!
//! let mut world = World::default();
//! world.add_body(Body::fixed().with(Shape::rect(20.0, 1.0)))?;
//! let pointer = [vec2(-1.0, 3.0), vec2(0.0, 1.0), vec2(1.0, 3.0)];
//! world.add_body(Body::dynamic().with(Stroke::new(&pointer, 0.2)))?;
//! world.step(1.0 / 60.0)?;
//! assert_eq!(world.slice(&[vec2(-2.0, 2.0), vec2(2.0, 2.0)])?[0].pieces.len(), 3);
//! # Ok::<(), kerf2d::Error>(())
//! ```
//!
//! Units are metres, kilograms, seconds and radians, unless [`Settings::length_unit`] says otherwise. The y
//! axis points up. A call that is given bad input returns an [`Error`], and leaves the world as it was.
//!
//! The `parallel` feature steps large worlds on the caller's rayon pool, and `serde` saves and loads them.

// Layers, lowest first. Each imports only from those above it in this list.
mod error;

mod math;

mod store;

mod tolerances;

mod geometry;

mod matter;

mod collision;

mod state;

mod edit;

mod pipeline;

mod solver;

mod soft;

mod cutting;

mod query;

mod character;

#[cfg(feature = "serde")]
mod save;

mod world;

#[cfg(test)]
mod testing;

pub use glam::{Vec2, vec2};

pub use character::{Character, Stride};
pub use error::{Error, Result};
pub use geometry::Convex;
pub use math::{Aabb, Pose, Rotation, Simd};
pub use matter::{Attraction, Bitmap, Filter, Fixture, FixtureId, Fluid, Nib, Shape, Slivers, Stroke};
pub use pipeline::ContactEdit;
pub use query::{Hit, Probe, Query};
pub use soft::{SoftBody, Softening};
pub use state::{
    BladeId, Body, BodyId, BodyKind, Brittleness, Entity, Event, Impact, Joint, JointId, JointKind,
    LiveBlade, Motor, NodeId, Party, Settings, SoftBodyId, Spring,
};
pub use world::{
    BladeMut, BladeRef, BodyMut, BodyRef, Carving, Clock, ContactRef, Cut, Drawing, FixtureMut, FixtureRef,
    JointMut, JointRef, NodeMut, NodeRef, SoftBodyMut, SoftBodyRef, Stage, StepHooks, StepProfile,
    StrideOptions, Target, World,
};
