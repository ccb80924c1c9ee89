//! What undo goes back through.

use std::collections::VecDeque;

use crate::level::Level;

const DEPTH: usize = 64;

/// The level before each change. The latest is last.
#[derive(Default)]
pub(crate) struct History(VecDeque<Level>);

impl History {
    /// When it is full, the oldest is forgotten.
    pub(crate) fn push(&mut self, level: Level) {
        if self.0.len() == DEPTH {
            self.0.pop_front();
        }
        self.0.push_back(level);
    }

    pub(crate) fn pop(&mut self) -> Option<Level> {
        self.0.pop_back()
    }
}
