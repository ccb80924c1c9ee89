//! Soft bodies: how they are laid out, what their skins touch, and how they are cut, torn, dented and converted.

mod build;
mod builder;
mod carve;
mod fabric;
mod harden;
mod healing;
mod hysteresis;
mod impact_zones;
mod incision;
mod inversion;
mod knife;
mod lattice;
mod layouts;
mod moments;
mod plasticity;
mod shatter;
mod skin;
mod slice;
mod slivers;
mod soften;
mod springs;
mod surgery;
mod tear;
mod tidy;
mod ties;
mod weave;

pub(crate) use build::{check_pressure, check_tear_strain, check_yield_strain};
pub use builder::SoftBody;
pub(crate) use incision::Incision;
pub use soften::Softening;

/// The most nodes that a soft body may be built with.
const MAX_NODES: usize = 100_000;
