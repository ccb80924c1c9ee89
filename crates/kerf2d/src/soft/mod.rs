//! Soft bodies: how they are laid out, what their skins touch, and how they are cut and torn.

mod builder;
mod fabric;
mod joining;
mod lattice;
mod layouts;
mod weave;

pub use builder::SoftBody;
pub(crate) use fabric::area_of;

/// The most nodes that a soft body may be built with.
const MAX_NODES: usize = 100_000;
