//! A segment tree with lazy nodes: folds a table again, after one row has changed, in logarithmic time.

use std::sync::OnceLock;

const FAN_OUT: usize = 16;

/// The order of the fold depends only on the indices of the rows, so a sum of floats does not depend on the
/// edits that led to it. A table of up to [`FAN_OUT`] rows is folded in order, and needs no memory.
#[derive(Clone, Debug)]
pub(crate) struct Summaries<T> {
    /// From the blocks of rows upwards.
    levels: Vec<Vec<OnceLock<Option<T>>>>,
}

/// How a table is folded.
struct Fold<'a, T> {
    rows: usize,
    of_row: &'a dyn Fn(u32) -> Option<T>,
    join: fn(T, T) -> T,
}

impl<T: Copy> Summaries<T> {
    pub(crate) fn new(rows: usize) -> Self {
        let mut summaries = Self { levels: Vec::new() };
        summaries.make_room(rows);
        summaries
    }

    /// Takes note that `row` has changed, come or gone.
    pub(crate) fn forget(&mut self, row: u32) {
        let mut node = row as usize;
        self.make_room(node + 1);
        for level in &mut self.levels {
            node /= FAN_OUT;
            level[node].take();
        }
    }

    /// Joins what `of_row` gives for the first `rows` rows, past which there are none. Every call must pass
    /// the same functions.
    pub(crate) fn total(
        &self,
        rows: usize,
        of_row: &dyn Fn(u32) -> Option<T>,
        join: fn(T, T) -> T,
    ) -> Option<T> {
        self.under(self.levels.len(), 0, &Fold { rows, of_row, join })
    }

    fn under(&self, level: usize, node: usize, fold: &Fold<T>) -> Option<T> {
        let children = FAN_OUT * node..FAN_OUT * (node + 1);
        let Some(below) = level.checked_sub(1) else {
            let rows = children.take_while(|&row| row < fold.rows);
            return rows.filter_map(|row| (fold.of_row)(row as u32)).reduce(fold.join);
        };
        let child =
            |child: usize| *self.levels[below].get(child)?.get_or_init(|| self.under(below, child, fold));
        children.filter_map(child).reduce(fold.join)
    }

    fn make_room(&mut self, rows: usize) {
        let (mut count, mut level) = (rows, 0);
        while count > FAN_OUT {
            count = count.div_ceil(FAN_OUT);
            if level == self.levels.len() {
                self.levels.push(Vec::new());
            }
            if self.levels[level].len() < count {
                self.levels[level].resize_with(count, OnceLock::new);
            }
            level += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_total_after_an_edit_reads_one_block_and_equals_a_fresh_one() {
        let (mut rows, mut summaries, reads) = (Vec::new(), Summaries::new(0), Cell::new(0));
        let total = |summaries: &Summaries<f32>, rows: &[f32]| {
            let read = |row: u32| {
                reads.set(reads.get() + 1);
                Some(rows[row as usize])
            };
            summaries.total(rows.len(), &read, |a, b| a + b)
        };
        for count in 0..5000 {
            rows.push(1.0 / (count + 1) as f32);
            rows[count * 7 / 11] *= -3.0;
            [count, count * 7 / 11].into_iter().for_each(|row| summaries.forget(row as u32));
            reads.set(0);
            let sum = total(&summaries, &rows);
            assert!(reads.get() <= 2 * FAN_OUT);
            if count % 97 == 0 {
                assert_eq!(sum, total(&Summaries::new(rows.len()), &rows));
            }
        }
    }
}
