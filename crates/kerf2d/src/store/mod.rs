//! Containers whose order depends only on what they hold, never on addresses, hashes or threads.

mod atomic;
mod bit_set;
mod cache_padded;
mod pool;
mod prefetch;
mod scratch;
mod slots;
mod sort;
#[cfg(feature = "parallel")]
mod spin_wait;
mod summaries;
mod threads;
mod union_find;
#[cfg(feature = "parallel")]
mod work_stealing;

pub(crate) use atomic::AtomicF32;
pub(crate) use bit_set::{BLOCK, BitSet, bits};
pub(crate) use pool::Pool;
pub(crate) use prefetch::{
    LookAhead, prefetch, prefetch_all, prefetch_bytes, prefetch_row, prefetch_start_of_row,
};
pub(crate) use scratch::Scratch;
pub(crate) use slots::{Key, Slots, put};
pub(crate) use sort::SharedSort;
pub(crate) use summaries::Summaries;
pub(crate) use threads::{Block, Direction, Threads};
pub(crate) use union_find::UnionFind;

/// Makes sure that `list` can hold `len` items. It grows by a quarter, where doubling would waste too much.
#[inline]
pub(crate) fn make_room<T>(list: &mut Vec<T>, len: usize) {
    if list.capacity() < len {
        list.reserve_exact(len + len / 4 + 2 - list.len());
    }
}

/// Whether room for `held` rows is worth giving back when `needed` would do. The slack keeps a table that
/// merely swings, or is small, from being allocated again and again.
pub(crate) fn is_oversized(held: usize, needed: usize) -> bool {
    held > 3 * needed + 1024
}

/// Drops the rows from `len` on, and all spare room.
pub(crate) fn trim<T>(table: &mut Vec<T>, len: usize) {
    table.truncate(len);
    table.shrink_to_fit();
}

/// Implements `Clone` field by field. Unlike the derived one, its `clone_from` reuses the target's
/// memory, which is what makes a rollback cheap.
macro_rules! clone_in_place {
    ($name:ident { $($field:ident),* $(,)? }) => {
        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use clone_in_place;
