//! Scratch space that threads borrow.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::cache_padded::CachePadded;

const SHARDS: usize = if cfg!(feature = "parallel") { 8 } else { 1 };

/// Scratch space that is kept between steps, one piece for each thread that needs it at once.
///
/// A thread returns a piece to its own shard and looks there first, so the piece stays in its cache.
#[derive(Default)]
pub(crate) struct Pool<S>([CachePadded<Mutex<Vec<S>>>; SHARDS]);

impl<S: Default> Pool<S> {
    pub(crate) fn borrow(&self) -> Borrowed<'_, S> {
        #[cfg(feature = "parallel")]
        let home = rayon::current_thread_index().unwrap_or(0);
        #[cfg(not(feature = "parallel"))]
        let home = 0;
        let scratch = (home..home + SHARDS).find_map(|shard| self.shard(shard).pop()).unwrap_or_default();
        Borrowed { scratch, pool: self, home }
    }

    /// Every piece, in an order that depends on timing.
    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut S> {
        self.0.iter_mut().flat_map(|shard| shard.0.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    fn shard(&self, index: usize) -> MutexGuard<'_, Vec<S>> {
        self.0[index % SHARDS].0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) struct Borrowed<'a, S: Default> {
    scratch: S,
    pool: &'a Pool<S>,
    home: usize,
}

impl<S: Default> Deref for Borrowed<'_, S> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.scratch
    }
}

impl<S: Default> DerefMut for Borrowed<'_, S> {
    fn deref_mut(&mut self) -> &mut S {
        &mut self.scratch
    }
}

impl<S: Default> Drop for Borrowed<'_, S> {
    fn drop(&mut self) {
        let scratch = std::mem::take(&mut self.scratch);
        self.pool.shard(self.home).push(scratch);
    }
}
