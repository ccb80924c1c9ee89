//! A world as plain data, in two parts.
//!
//! The [`Sections`] describe all that the user put there: bodies, meshes, materials, joints and events. Every
//! later release reads them. The [`Cache`] is whatever else one release needs to go on bit for bit.

mod blade;
mod body;
mod cache;
mod codec;
mod event;
mod game;
mod joint;
mod restore;
mod sections;
mod settings;
mod soft_body;
mod version_1;

pub(crate) use cache::Cache;
pub(crate) use codec::SectionError;
pub(crate) use restore::Restored;
pub(crate) use sections::{Encoded, Sections};
pub(crate) use version_1::Version1;
