//! Fork and join with spin-waiting, which keeps the pool's threads awake for the length of a step.
//!
//! Rayon lets an idle thread sleep after a few microseconds, and waking it takes tens of them. A step has many
//! loops, with about that much serial work between them.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use rayon::Yield;

/// Some hundreds of microseconds. A thread then goes back to the pool, so no wait can deadlock.
const MOST_IDLE_SPINS: u32 = 1000;

/// The forks of any step that no thread has begun. Without one, a thread that waits takes no job, since the
/// step would then have to wait for one of the game's own.
static OPEN_FORKS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// Whether this thread is in the middle of a step's work, which would stall if it stood by.
    static IS_BUSY: Cell<bool> = const { Cell::new(false) };
}

/// Runs `job` on the pool, while up to `helpers` other threads stand by for what it forks.
pub(super) fn with_helpers<R: Send>(helpers: usize, job: impl FnOnce() -> R + Send) -> R {
    let is_done = AtomicBool::new(false);
    rayon::join(|| work(job, &is_done), || stand_by(helpers, &is_done)).0
}

/// Runs `job` so many times, on as many threads if they are free.
pub(super) fn fork(times: usize, job: &(dyn Fn() + Sync)) {
    match times {
        0 | 1 => job(),
        _ => join(|| fork(times.div_ceil(2), job), || fork(times / 2, job)),
    }
}

/// As [`rayon::join`], but this thread stays awake if it is the first to finish.
fn join(left: impl FnOnce() + Send, right: impl FnOnce() + Send) {
    let is_done = AtomicBool::new(false);
    let here = || {
        left();
        help_until(&is_done);
    };
    let anywhere = || {
        OPEN_FORKS.fetch_sub(1, Relaxed);
        work(right, &is_done);
    };
    OPEN_FORKS.fetch_add(1, Relaxed);
    rayon::join(here, anywhere);
}

/// The flag only ends a spin. It is rayon that makes the results visible.
fn work<R>(job: impl FnOnce() -> R, is_done: &AtomicBool) -> R {
    let was_busy = IS_BUSY.replace(true);
    let result = job();
    IS_BUSY.set(was_busy);
    is_done.store(true, Relaxed);
    result
}

fn stand_by(helpers: usize, is_done: &AtomicBool) {
    match helpers {
        _ if helpers == 0 || IS_BUSY.get() => {}
        1 => help_until(is_done),
        _ => _ = rayon::join(|| stand_by(helpers / 2, is_done), || stand_by(helpers.div_ceil(2), is_done)),
    }
}

fn help_until(is_done: &AtomicBool) {
    let mut idle_spins = 0;
    while idle_spins < MOST_IDLE_SPINS && !is_done.load(Relaxed) {
        if OPEN_FORKS.load(Relaxed) > 0 && rayon::yield_now() == Some(Yield::Executed) {
            idle_spins = 0;
        } else {
            idle_spins += 1;
            std::thread::yield_now();
        }
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;

    fn count_leaves(depth: u32, count: &AtomicUsize) {
        match depth {
            0 => _ = count.fetch_add(1, Relaxed),
            _ => join(|| count_leaves(depth - 1, count), || count_leaves(depth - 1, count)),
        }
    }

    #[test]
    fn steps_that_share_a_pool_all_finish_their_forks() {
        for threads in [1, 2, 3, 8] {
            let step = |_| {
                let count = AtomicUsize::new(0);
                with_helpers(threads - 1, || (0..10).for_each(|_| count_leaves(4, &count)));
                count.into_inner()
            };
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let counts: Vec<_> = pool.install(|| (0..20).into_par_iter().map(step).collect());
            assert_eq!(counts, [160; 20]);
        }
    }

    #[test]
    fn a_panic_in_a_step_reaches_its_caller() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        let step = || with_helpers(2, || join(|| {}, || panic!("a hook failed")));
        assert!(pool.install(|| std::panic::catch_unwind(step)).is_err());
    }
}
