//! Edits that cross the stores. Each keeps them consistent, and wakes the bodies that it affects.

mod bodies;
mod filters;
mod joint_transfer;
mod joints;
mod origin;
mod pairs;
mod placement;
mod proxy_bodies;
mod solids;
mod waking;

pub(crate) use bodies::{
    add_body, disable_runaway, edit_config, edit_velocity, insert_body, new_world, remove_body, set_kind,
    split_body, teleport,
};
pub(crate) use filters::{set_pair_filter, set_pair_ignored, set_user_data};
pub(crate) use joint_transfer::{reanchor_joint, transfer_joint};
pub(crate) use joints::{add_inner_joint, add_joint, edit_joint, remove_joint};
pub(crate) use origin::shift_origin;
pub(crate) use pairs::{remove_pair, remove_pairs_of};
#[cfg(feature = "serde")]
pub(crate) use placement::place_proxy;
pub(crate) use proxy_bodies::{fit_proxy_bodies, fit_proxy_body};
pub(crate) use solids::{add_fixture, change_solid, edit_solid};
pub(crate) use waking::{island_neighbours, wake, wake_all, wake_if_asleep, wake_soft_body};
