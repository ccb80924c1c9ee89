//! Work stealing with cache affinity: shares the items of a loop among threads.
//!
//! Each thread owns the same range in every loop, and takes pieces from its front. Once it has none, it
//! steals from the back of the others. So few items change threads from step to step, which matters where a
//! cache line takes hundreds of nanoseconds to pass between cores.

use std::sync::{Mutex, MutexGuard, PoisonError};

use smallvec::SmallVec;

use super::cache_padded::CachePadded;
use super::spin_wait::fork;
use super::threads::{Piece, Pieces, Splittable};

/// The most threads that share a loop.
pub(super) const MOST_WORKERS: usize = 32;
/// A piece is one over this of what is left of a range.
const PIECE_DIVISOR: usize = 8;

struct Range<W> {
    left: Option<Piece<W>>,
    is_owned: bool,
}

struct Ranges<W>(SmallVec<[CachePadded<Mutex<Range<W>>>; MOST_WORKERS]>);

/// Calls `run` once for each of so many `workers`, with the pieces that it is to do.
pub(super) fn share<W: Splittable>(workers: usize, all: Piece<W>, run: &(dyn Fn(Pieces<W>) + Sync)) {
    let (mut ranges, mut rest) = (Ranges(SmallVec::new()), Some(all));
    for unserved in (1..=workers).rev() {
        let left = take_front(&mut rest, |len| len / unserved);
        ranges.0.push(CachePadded(Mutex::new(Range { left, is_owned: false })));
    }
    fork(workers, &|| {
        let preferred = rayon::current_thread_index().unwrap_or(0);
        let claim = |&index: &usize| !std::mem::replace(&mut ranges.lock(index).is_owned, true);
        let home = (preferred..preferred + workers).find(claim).expect("there is a range for each worker");
        let own = std::iter::from_fn(|| take_front(&mut ranges.lock(home).left, piece_len));
        let ranges = &ranges;
        let stolen = (home + 1..home + workers)
            .flat_map(|victim| std::iter::from_fn(move || take_back(&mut ranges.lock(victim).left)));
        run(&mut own.chain(stolen));
    });
}

impl<W> Ranges<W> {
    fn lock(&self, index: usize) -> MutexGuard<'_, Range<W>> {
        self.0[index % self.0.len()].0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn piece_len(left: usize) -> usize {
    left.div_ceil(PIECE_DIVISOR)
}

fn take_front<W: Splittable>(
    left: &mut Option<Piece<W>>,
    len_of: impl Fn(usize) -> usize,
) -> Option<Piece<W>> {
    let all = left.take_if(|all| all.items.len() > 0)?;
    let len = len_of(all.items.len());
    let (front, back) = all.split(len);
    *left = Some(back);
    Some(front)
}

fn take_back<W: Splittable>(left: &mut Option<Piece<W>>) -> Option<Piece<W>> {
    let all = left.take_if(|all| all.items.len() > 0)?;
    let len = all.items.len();
    let (front, back) = all.split(len - piece_len(len));
    *left = Some(front);
    Some(back)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;

    #[test]
    fn every_item_is_visited_once_under_its_own_index() {
        for (threads, workers) in [(1, 3), (2, 2), (3, 2), (4, 7), (5, MOST_WORKERS)] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            for len in (workers..200).step_by(7) {
                let mut sums = vec![0; len];
                let add_indices = |pieces: Pieces<&mut [usize]>| {
                    for Piece { first, items } in pieces {
                        (first..).zip(items).for_each(|(index, sum)| *sum += index + 1);
                    }
                };
                pool.install(|| share(workers, Piece { first: 0, items: &mut sums[..] }, &add_indices));
                assert_eq!(sums, Vec::from_iter(1..=len));
            }
        }
    }

    #[test]
    fn a_worker_that_starts_alone_steals_all_the_rest() {
        let (pool, most) =
            (rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap(), AtomicUsize::new(0));
        let count =
            |pieces: Pieces<&[u8]>| _ = most.fetch_max(pieces.map(|piece| piece.items.len()).sum(), Relaxed);
        pool.install(|| share(4, Piece { first: 0, items: &[0; 100][..] }, &count));
        assert_eq!(most.into_inner(), 100);
    }
}
