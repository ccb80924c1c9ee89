//! Each fixture's parts and outline, cached until the solid is next edited.

use std::sync::{Arc, OnceLock};

use glam::Vec2;

/// The `Vec` keeps the pointer thin, and so every solid a word smaller.
#[derive(Clone, Debug, Default)]
pub(super) struct FixtureViews(pub OnceLock<Arc<Vec<FixtureView>>>);

#[derive(Clone, Debug, Default)]
pub(super) struct FixtureView {
    pub parts: Vec<u32>,
    pub outline: OnceLock<Vec<Vec<Vec2>>>,
}
