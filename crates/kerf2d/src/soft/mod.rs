//! Mass-spring soft bodies: how they are meshed, how their skins collide, and how they are cut, torn, dented
//! and converted.
//!
//! Every change of topology takes one path. `instantiation` copies the body to an `editable_mesh`, `slicer`
//! and `editor` open that, `remeshing` and `moments` repair it, and `instantiation` puts the pieces back.

mod attachment;
mod build;
mod builder;
mod carve;
mod cut;
mod editable_mesh;
mod editor;
mod harden;
mod hysteresis;
mod impact_zones;
mod inner_joints;
mod instantiation;
mod inversion;
mod lattice;
mod layouts;
mod moments;
mod plasticity;
mod remeshing;
mod shatter;
mod skin;
mod slice;
mod slicer;
mod slivers;
mod soften;
mod springs;
mod tear;
mod thickness_ramp;

pub(crate) use build::{check_pressure, check_tear_strain, check_yield_strain};
pub use builder::SoftBody;
pub(crate) use carve::plan_carvings;
pub(crate) use cut::{SoftCut, apply_soft_cut};
pub(crate) use harden::harden_body;
pub(crate) use hysteresis::apply_hysteresis;
#[cfg(feature = "serde")]
pub(crate) use inner_joints::build_all_springs;
pub(crate) use inner_joints::{add_user_joint, edit_joint_options, prepare_soft_bodies};
pub(crate) use instantiation::{add_soft_body, remove_soft_body};
pub(crate) use inversion::undo_inversions;
pub(crate) use plasticity::yield_soft_bodies;
pub(crate) use shatter::plan_shattering;
pub(crate) use skin::{collide_skins, report_skins};
pub(crate) use slice::plan_slices;
pub use soften::Softening;
pub(crate) use soften::soften_body;
pub(crate) use tear::tear_soft_bodies;
pub(crate) use thickness_ramp::grow_skins;

/// The most nodes that a soft body may be built with.
const MAX_NODES: usize = 100_000;
