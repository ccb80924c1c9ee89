//! The minimum degree ordering (Tinney and Walker, 1967), and the symbolic factorisation that comes with it.
//!
//! Eliminating a body couples all its neighbours. Taking the one with the fewest first adds no coupling to a
//! tree, and little to a truss.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

/// Which blocks of a Cholesky factor are not zero. A *rank* is a place in the order of elimination.
#[derive(Default)]
pub(super) struct SparsityPattern {
    /// Of each body.
    pub ranks: Vec<usize>,
    /// For each rank, its blocks under the diagonal.
    pub columns: Vec<Range<usize>>,
    /// For each block, the rank of its row. They ascend within a column.
    pub rows: Vec<usize>,
}

impl SparsityPattern {
    /// The block that couples two ranks, of which `column` is the lower.
    pub(super) fn block(&self, column: usize, row: usize) -> usize {
        let blocks = self.columns[column].clone();
        blocks.start + self.rows[blocks].partition_point(|&other| other < row)
    }
}

const UNRANKED: usize = usize::MAX;

#[derive(Default)]
pub(super) struct MinimumDegree {
    /// Bodies stay listed once they are eliminated, since a hub would be slow to remove them from.
    neighbours: Vec<Vec<usize>>,
    degrees: Vec<usize>,
    /// A degree and its body. An entry is stale once the degree has changed.
    queue: BinaryHeap<Reverse<(usize, usize)>>,
}

impl MinimumDegree {
    pub(super) fn order(
        &mut self,
        count: usize,
        pairs: impl Iterator<Item = [usize; 2]>,
        pattern: &mut SparsityPattern,
    ) {
        self.neighbours.resize_with(self.neighbours.len().max(count), Vec::new);
        self.neighbours[..count].iter_mut().for_each(Vec::clear);
        self.degrees.clear();
        self.degrees.resize(count, 0);
        pairs.for_each(|pair| self.couple(pair));
        self.queue.extend(self.degrees.iter().zip(0..).map(|(&degree, body)| Reverse((degree, body))));

        let SparsityPattern { ranks, columns, rows } = pattern;
        ranks.clear();
        ranks.resize(count, UNRANKED);
        columns.clear();
        rows.clear();
        while let Some(Reverse((degree, body))) = self.queue.pop() {
            if ranks[body] == UNRANKED && degree == self.degrees[body] {
                let first = rows.len();
                ranks[body] = columns.len();
                rows.extend(self.neighbours[body].iter().filter(|&&other| ranks[other] == UNRANKED));
                columns.push(first..rows.len());
                self.eliminate_among(&rows[first..]);
            }
        }
        rows.iter_mut().for_each(|row| *row = ranks[*row]);
        columns.iter().for_each(|column| rows[column.clone()].sort_unstable());
    }

    fn eliminate_among(&mut self, neighbours: &[usize]) {
        for (place, &body) in neighbours.iter().enumerate() {
            neighbours[place + 1..].iter().for_each(|&other| self.couple([body, other]));
            self.degrees[body] -= 1;
            self.queue.push(Reverse((self.degrees[body], body)));
        }
    }

    fn couple(&mut self, [a, b]: [usize; 2]) {
        let [few, many] = if self.neighbours[a].len() < self.neighbours[b].len() { [a, b] } else { [b, a] };
        if !self.neighbours[few].contains(&many) {
            for (body, other) in [(a, b), (b, a)] {
                self.neighbours[body].push(other);
                self.degrees[body] += 1;
            }
        }
    }
}
