//! From option objects to the engine's builders, whose values the engine checks.

mod body;
mod filter;
mod fixture;
mod joint;
mod settings;
mod shape;
mod soft_body;

pub(crate) use filter::{search_filter, target};
pub(crate) use joint::joint_between;
pub(crate) use settings::character;
