//! The plugin in headless apps. They are one binary, since each would link Bevy.

mod bad_input;
mod bodies;
mod colliders;
mod cutting;
mod events;
#[cfg(all(feature = "gizmos", feature = "mesh"))]
mod gizmos;
mod joints;
#[cfg(feature = "mesh")]
mod meshes;
mod params;
mod rollback;
mod schedule;
mod soft_bodies;
mod support;
