//! Soft bodies: how they are laid out, what their skins touch, and how they are cut and torn.

mod builder;
mod fabric;
mod healing;
mod hysteresis;
mod inversion;
mod knife;
mod lattice;
mod layouts;
mod skin;
mod slice;
mod slivers;
mod springs;
mod surgery;
mod tear;
mod tidy;
mod ties;
mod weave;

pub use builder::SoftBody;
pub(crate) use builder::{check_pressure, check_tear_strain};

/// The most nodes that a soft body may be built with.
const MAX_NODES: usize = 100_000;
