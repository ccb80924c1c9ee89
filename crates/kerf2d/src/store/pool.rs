//! Scratch space that threads borrow.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, PoisonError};

/// Scratch space that is kept between steps, one piece for each thread that needs it at once.
#[derive(Default)]
pub(crate) struct Pool<S>(Mutex<Vec<S>>);

impl<S: Default> Pool<S> {
    pub(crate) fn borrow(&self) -> Borrowed<'_, S> {
        let scratch = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default();
        Borrowed { scratch, pool: self }
    }

    /// Every piece, in an order that depends on timing.
    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut S> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).iter_mut()
    }
}

pub(crate) struct Borrowed<'a, S: Default> {
    scratch: S,
    pool: &'a Pool<S>,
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
        self.pool.0.lock().unwrap_or_else(PoisonError::into_inner).push(scratch);
    }
}
