//! Loops that may run on the caller's rayon pool. No result depends on how the work is shared.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, PoisonError};

use super::{BLOCK, BitSet, bits};

/// Whether the loops of a step share their work.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Threads {
    /// How many pieces a loop is cut into.
    pieces: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Direction {
    Forwards,
    Backwards,
}

impl Threads {
    pub(crate) const ONE: Self = Self { pieces: 1 };

    /// Runs `job`, on the pool if there are enough bodies and constraints, `work`, to pay for waking it.
    #[cfg(feature = "parallel")]
    pub(crate) fn run<R: Send>(work: usize, job: impl FnOnce(Self) -> R + Send) -> R {
        const LEAST_WORK: usize = 1000;
        const PIECES_FOR_EACH_THREAD: usize = 8;
        if work < LEAST_WORK || rayon::current_num_threads() == 1 {
            return job(Self::ONE);
        }
        // Entering the pool once makes every loop within a cheap fork, not a hand-over.
        rayon::scope(|_| job(Self { pieces: PIECES_FOR_EACH_THREAD * rayon::current_num_threads() }))
    }

    #[cfg(not(feature = "parallel"))]
    pub(crate) fn run<R: Send>(_work: usize, job: impl FnOnce(Self) -> R + Send) -> R {
        job(Self::ONE)
    }

    pub(crate) fn each<T: Send>(self, items: &mut [T], visit: impl Fn(usize, &mut T) + Sync) {
        self.share(0, items, &|first, run| (first..).zip(run).for_each(|(index, item)| visit(index, item)));
    }

    /// As [`Self::each`]. The direction is a hint that only a lone thread takes.
    pub(crate) fn each_going<T: Send>(
        self,
        direction: Direction,
        items: &mut [T],
        visit: impl Fn(usize, &mut T) + Sync,
    ) {
        match (direction, self.pieces) {
            (Direction::Backwards, 1) => {
                items.iter_mut().enumerate().rev().for_each(|(index, item)| visit(index, item))
            }
            _ => self.each(items, visit),
        }
    }

    /// Visits each item with scratch space borrowed from `pool`.
    pub(crate) fn each_with<T: Sync, S: Default + Send>(
        self,
        items: &[T],
        pool: &Pool<S>,
        visit: impl Fn(&T, &mut S) + Sync,
    ) {
        self.share(0, items, &|_, run| {
            let mut scratch = pool.borrow();
            run.iter().for_each(|item| visit(item, &mut scratch));
        });
    }

    /// Visits the rows of two tables for each of `members`. `flagged` becomes the set of those for
    /// which `visit` returned true, so that what must happen in order can follow on one thread.
    pub(crate) fn each_member<A: Send, B: Send, S: Default + Send>(
        self,
        members: &BitSet,
        tables: (&mut [A], &mut [B]),
        flagged: &mut BitSet,
        pool: &Pool<S>,
        visit: impl Fn(u32, &mut A, &mut B, &mut S) -> bool + Sync,
    ) {
        self.each_block::<BLOCK, _, _, _>(members, tables, flagged, pool, |block, scratch| {
            bits(block.members).fold(0, |flags, row| {
                let flag =
                    visit(block.first + row, &mut block.a[row as usize], &mut block.b[row as usize], scratch);
                flags | u64::from(flag) << row
            })
        });
    }

    /// As [`Self::each_member`], for a block at a time, in which the second table has `B_ROWS` rows.
    /// `visit` returns a flag for each member.
    pub(crate) fn each_block<const B_ROWS: usize, A: Send, B: Send, S: Default + Send>(
        self,
        members: &BitSet,
        tables: (&mut [A], &mut [B]),
        flagged: &mut BitSet,
        pool: &Pool<S>,
        visit: impl Fn(Block<A, B>, &mut S) -> u64 + Sync,
    ) {
        let members = members.words();
        let used = members.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        let rows = Rows::<_, _, B_ROWS> { flags: flagged.reset_words(used), a: tables.0, b: tables.1 };
        self.share(0, rows, &|first, rows| {
            let mut scratch = pool.borrow();
            let blocks = rows.a.chunks_mut(BLOCK).zip(rows.b.chunks_mut(B_ROWS));
            for ((word, flags), (a, b)) in (first..).zip(rows.flags).zip(blocks) {
                if members[word] != 0 {
                    *flags = visit(
                        Block { first: (word * BLOCK) as u32, members: members[word], a, b },
                        &mut scratch,
                    );
                }
            }
        });
    }

    /// Makes `chosen` the set of the `members` that pass `test`.
    pub(crate) fn choose(self, members: &BitSet, chosen: &mut BitSet, test: impl Fn(u32) -> bool + Sync) {
        let members = members.words();
        self.each(chosen.reset_words(members.len()), |word, flags| {
            let passed = bits(members[word]).filter(|row| test((word * BLOCK) as u32 + row));
            *flags = passed.fold(0, |flags, row| flags | 1 << row);
        });
    }

    fn share<W: Work>(self, first: usize, work: W, run: &(impl Fn(usize, W) + Sync)) {
        if self.pieces < 2 || work.len() < 2 {
            return run(first, work);
        }
        let (half, middle) = (Self { pieces: self.pieces / 2 }, work.len() / 2);
        let (left, right) = work.split(middle);
        join(|| half.share(first, left, run), || half.share(first + middle, right, run));
    }
}

#[cfg(feature = "parallel")]
use rayon::join;

#[cfg(not(feature = "parallel"))]
fn join(left: impl FnOnce(), right: impl FnOnce()) {
    left();
    right();
}

trait Work: Send + Sized {
    fn len(&self) -> usize;
    fn split(self, at: usize) -> (Self, Self);
}

impl<T: Sync> Work for &[T] {
    fn len(&self) -> usize {
        <[T]>::len(self)
    }

    fn split(self, at: usize) -> (Self, Self) {
        self.split_at(at)
    }
}

impl<T: Send> Work for &mut [T] {
    fn len(&self) -> usize {
        <[T]>::len(self)
    }

    fn split(self, at: usize) -> (Self, Self) {
        self.split_at_mut(at)
    }
}

/// A block of two tables, from `first` on, and a bit for each that is to be visited.
pub(crate) struct Block<'a, A, B> {
    pub first: u32,
    pub members: u64,
    pub a: &'a mut [A],
    pub b: &'a mut [B],
}

/// Rows of two tables, in blocks with a word of flags each.
struct Rows<'a, A, B, const B_ROWS: usize> {
    flags: &'a mut [u64],
    a: &'a mut [A],
    b: &'a mut [B],
}

impl<A: Send, B: Send, const B_ROWS: usize> Work for Rows<'_, A, B, B_ROWS> {
    fn len(&self) -> usize {
        self.flags.len()
    }

    fn split(self, at: usize) -> (Self, Self) {
        let (flags, a, b) =
            (self.flags.split_at_mut(at), self.a.split_at_mut(BLOCK * at), self.b.split_at_mut(B_ROWS * at));
        (Self { flags: flags.0, a: a.0, b: b.0 }, Self { flags: flags.1, a: a.1, b: b.1 })
    }
}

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
