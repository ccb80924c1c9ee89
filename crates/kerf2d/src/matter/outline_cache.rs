//! Each fixture's outline, cached until that fixture's shape is next edited.

use std::sync::{Arc, OnceLock};

use glam::Vec2;

type Outline = Vec<Vec<Vec2>>;

/// By the fixture's row. The `Vec` keeps the pointer thin, and so every solid a word smaller.
#[derive(Clone, Debug, Default)]
pub(super) struct OutlineCache(OnceLock<Arc<Vec<OnceLock<Outline>>>>);

impl OutlineCache {
    /// The place for the outline at `row`, of so many `rows`.
    pub(super) fn slot(&self, row: u32, rows: usize) -> &OnceLock<Outline> {
        &self.0.get_or_init(|| vec![OnceLock::new(); rows].into())[row as usize]
    }

    /// `row` may be a new one.
    pub(super) fn forget(&mut self, row: u32) {
        match self.0.get_mut() {
            Some(outlines) if outlines.len() > 1 => {
                let outlines = Arc::make_mut(outlines);
                outlines.resize(outlines.len().max(row as usize + 1), OnceLock::new());
                outlines[row as usize].take();
            }
            _ => *self = Self::default(),
        }
    }
}
