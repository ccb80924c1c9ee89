//! Fork-join loops that may run on the caller's rayon pool. No result depends on how the work is shared.

use super::bit_set::{BLOCK, BitSet, bits};
use super::pool::Pool;
#[cfg(feature = "parallel")]
use super::{spin_wait::with_helpers, work_stealing};

/// Whether the loops of a step share their work.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Threads {
    count: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Direction {
    Forwards,
    Backwards,
}

impl Threads {
    pub(crate) const ONE: Self = Self { count: 1 };

    /// Runs `job`, on the pool if there are enough bodies and constraints, `work`, to pay for waking it.
    #[cfg(feature = "parallel")]
    pub(crate) fn run<R: Send>(work: usize, job: impl FnOnce(Self) -> R + Send) -> R {
        const LEAST_WORK: usize = 1000;
        static CORES: std::sync::LazyLock<usize> =
            std::sync::LazyLock::new(|| std::thread::available_parallelism().map_or(usize::MAX, usize::from));
        // Asking for its size would start the global pool, which a small world never needs.
        let threads = if work < LEAST_WORK { 1 } else { rayon::current_num_threads() };
        // Each thread that is woken and finds no core takes time from those that have one.
        if threads == 1 || work < LEAST_WORK * (threads / *CORES) {
            return job(Self::ONE);
        }
        // Entering the pool once makes every loop within a cheap fork, not a hand-over.
        let count = threads.min(work_stealing::MOST_WORKERS);
        with_helpers(count.min(*CORES) - 1, || job(Self { count }))
    }

    #[cfg(not(feature = "parallel"))]
    pub(crate) fn run<R: Send>(_work: usize, job: impl FnOnce(Self) -> R + Send) -> R {
        job(Self::ONE)
    }

    pub(crate) fn each<T: Send>(self, items: &mut [T], visit: impl Fn(usize, &mut T) + Sync) {
        self.share(Piece { first: 0, items }, &|pieces| {
            for Piece { first, items } in pieces {
                (first..).zip(items).for_each(|(index, item)| visit(index, item));
            }
        });
    }

    /// As [`Self::each`]. The direction is a hint that only a lone thread takes.
    pub(crate) fn each_going<T: Send>(
        self,
        direction: Direction,
        items: &mut [T],
        visit: impl Fn(usize, &mut T) + Sync,
    ) {
        match (direction, self.count) {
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
        visit: impl Fn(usize, &T, &mut S) + Sync,
    ) {
        self.share(Piece { first: 0, items }, &|pieces| {
            let mut scratch = pool.borrow();
            for Piece { first, items } in pieces {
                (first..).zip(items).for_each(|(index, item)| visit(index, item, &mut scratch));
            }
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
        let members = &members[..members.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1)];
        let (flags, (a, b)) = (flagged.reset_words(members.len()), tables);
        let all = Piece { first: 0, items: BlockRows::<_, _, B_ROWS> { members, flags, a, b } };
        let (_, busy) = all.split(members.iter().take_while(|&&word| word == 0).count());
        self.share(busy, &|pieces| {
            let mut scratch = pool.borrow();
            for Piece { first, items: rows } in pieces {
                for (word, &members) in rows.members.iter().enumerate().filter(|(_, members)| **members != 0)
                {
                    let (a, b) = (nth_chunk(rows.a, word, BLOCK), nth_chunk(rows.b, word, B_ROWS));
                    let first = ((first + word) * BLOCK) as u32;
                    rows.flags[word] = visit(Block { first, members, a, b }, &mut scratch);
                }
            }
        });
    }

    /// Calls `run` once on each thread that takes part.
    fn share<W: Splittable>(self, all: Piece<W>, run: &(dyn Fn(Pieces<W>) + Sync)) {
        match self.count.min(all.items.len()) {
            0 => {}
            #[cfg(feature = "parallel")]
            workers @ 2.. => work_stealing::share(workers, all, run),
            _ => run(&mut std::iter::once(all)),
        }
    }
}

/// Consecutive items of a loop, and the index of the first.
pub(super) struct Piece<W> {
    pub first: usize,
    pub items: W,
}

pub(super) type Pieces<'a, W> = &'a mut dyn Iterator<Item = Piece<W>>;

impl<W: Splittable> Piece<W> {
    pub(super) fn split(self, at: usize) -> (Self, Self) {
        let (front, back) = self.items.split(at);
        (Self { first: self.first, items: front }, Self { first: self.first + at, items: back })
    }
}

pub(super) trait Splittable: Send + Sized {
    fn len(&self) -> usize;
    fn split(self, at: usize) -> (Self, Self);
}

impl<T: Sync> Splittable for &[T] {
    fn len(&self) -> usize {
        <[T]>::len(self)
    }

    fn split(self, at: usize) -> (Self, Self) {
        self.split_at(at)
    }
}

impl<T: Send> Splittable for &mut [T] {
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

/// Rows of two tables, in blocks with a word of members and one of flags each.
struct BlockRows<'a, A, B, const B_ROWS: usize> {
    members: &'a [u64],
    flags: &'a mut [u64],
    a: &'a mut [A],
    b: &'a mut [B],
}

impl<A: Send, B: Send, const B_ROWS: usize> Splittable for BlockRows<'_, A, B, B_ROWS> {
    fn len(&self) -> usize {
        self.members.len()
    }

    fn split(self, at: usize) -> (Self, Self) {
        let (members, flags) = (self.members.split_at(at), self.flags.split_at_mut(at));
        let (a_rows, b_rows) = (self.a.len().min(BLOCK * at), self.b.len().min(B_ROWS * at));
        let (a, b) = (self.a.split_at_mut(a_rows), self.b.split_at_mut(b_rows));
        (
            Self { members: members.0, flags: flags.0, a: a.0, b: b.0 },
            Self { members: members.1, flags: flags.1, a: a.1, b: b.1 },
        )
    }
}

/// The last chunk may be short.
#[inline]
fn nth_chunk<T>(rows: &mut [T], index: usize, size: usize) -> &mut [T] {
    let end = rows.len().min((index + 1) * size);
    &mut rows[index * size..end]
}
