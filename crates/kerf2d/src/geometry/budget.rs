//! A limit on the work of one job, as a token bucket, so that a hopeless job fails early.

/// How far a job may run ahead of its even pace. It is a small part of a second's work.
const RESERVE: i64 = 4_000_000;

/// The comparisons that a job may make, shared evenly among its items. A job that is bound to run out
/// is stopped as soon as it has used up the reserve, and not when it has used up everything.
pub(crate) struct Budget {
    share: i64,
    /// What the present item may still use.
    credit: i64,
    /// What the whole job may still use.
    left: i64,
}

impl Budget {
    pub(crate) fn new(total: u32, items: usize) -> Self {
        Self { share: i64::from(total) / items.max(1) as i64, credit: RESERVE, left: total.into() }
    }

    /// What easy items leave is saved only up to the reserve, or a tangle after them would run for long.
    pub(crate) fn begin_item(&mut self) {
        self.credit = (self.credit.min(RESERVE) + self.share).min(self.left);
    }

    pub(crate) fn spend(&mut self, comparisons: usize) {
        self.credit -= comparisons as i64;
        self.left -= comparisons as i64;
    }

    pub(crate) fn is_overdrawn(&self) -> bool {
        self.credit < 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first of 100,000 items that overdraws a budget of 2,000 each.
    fn first_refused(cost: impl Fn(usize) -> usize) -> Option<usize> {
        let mut budget = Budget::new(200_000_000, 100_000);
        (0..100_000).find(|&item| {
            budget.begin_item();
            budget.spend(cost(item));
            budget.is_overdrawn()
        })
    }

    #[test]
    fn a_job_that_keeps_its_pace_on_the_whole_is_finished() {
        assert_eq!(first_refused(|_| 2000), None);
        assert_eq!(first_refused(|item| if item % 1000 == 0 { 1_900_000 } else { 10 }), None);
    }

    #[test]
    fn a_hopeless_job_is_stopped_soon_after_it_turns_hard() {
        assert_eq!(first_refused(|_| 12_000), Some(400));
        assert_eq!(first_refused(|item| if item < 50_000 { 10 } else { 12_000 }), Some(50_400));
    }
}
