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
pub(crate) use carve::plan_carvings;
pub(crate) use harden::harden_body;
pub(crate) use healing::grow_skins;
pub(crate) use hysteresis::apply_hysteresis;
pub(crate) use incision::{Incision, apply_soft_cut};
pub(crate) use inversion::undo_inversions;
pub(crate) use plasticity::yield_soft_bodies;
pub(crate) use shatter::plan_shattering;
pub(crate) use skin::{collide_skins, report_skins};
pub(crate) use slice::plan_slices;
pub use soften::Softening;
pub(crate) use soften::soften_body;
pub(crate) use tear::tear_soft_bodies;
#[cfg(feature = "serde")]
pub(crate) use ties::build_all_springs;
pub(crate) use ties::{add_user_joint, edit_joint_options, prepare_soft_bodies};
pub(crate) use weave::{add_soft_body, remove_soft_body};

/// The most nodes that a soft body may be built with.
const MAX_NODES: usize = 100_000;
