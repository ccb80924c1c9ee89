//! A symmetric positive definite matrix, of which each row is stored from its first entry to the
//! diagonal. Factoring it as `L·D·Lᵀ` fills nothing outside that envelope, so a chain takes linear time.

#[derive(Default)]
pub(super) struct Envelope {
    /// For each row, its first column and where that is in `entries`.
    rows: Vec<(usize, usize)>,
    entries: Vec<f64>,
    /// `L`, with the inverse of `D` on its diagonal.
    factors: Vec<f64>,
    /// The rows before this one are factored.
    factored: usize,
    /// A row that is left out is zero in every solution.
    is_included: Vec<bool>,
}

impl Envelope {
    /// Takes on a new shape, with every row left out.
    pub(super) fn reshape(&mut self, first_columns: impl Iterator<Item = usize>) {
        self.rows.clear();
        let mut len = 0;
        for (row, first) in first_columns.enumerate() {
            self.rows.push((first, len));
            len += row - first + 1;
        }
        self.entries.resize(len, 0.0);
        self.factors.resize(len, 0.0);
        self.is_included.clear();
        self.is_included.resize(self.rows.len(), false);
        self.factored = 0;
    }

    /// About how many multiplications factoring takes.
    pub(super) fn work(&self) -> usize {
        self.rows.iter().enumerate().map(|(row, &(first, _))| (row - first + 4).pow(2) / 2).sum()
    }

    /// Sets the entries off the diagonal.
    pub(super) fn fill(&mut self, entry: impl Fn(usize, usize) -> f64) {
        for (row, &(first, start)) in self.rows.iter().enumerate() {
            (first..row)
                .zip(&mut self.entries[start..])
                .for_each(|(column, slot)| *slot = entry(row, column));
        }
        self.factored = 0;
    }

    pub(super) fn set_diagonal(&mut self, row: usize, value: f64) {
        let (first, start) = self.rows[row];
        if std::mem::replace(&mut self.entries[start + row - first], value) != value {
            self.factored = self.factored.min(row);
        }
    }

    pub(super) fn is_included(&self, row: usize) -> bool {
        self.is_included[row]
    }

    pub(super) fn include(&mut self, row: usize, is_included: bool) {
        if std::mem::replace(&mut self.is_included[row], is_included) != is_included {
            self.factored = self.factored.min(row);
        }
    }

    /// Replaces a right-hand side by its solution.
    pub(super) fn solve(&mut self, values: &mut [f64]) {
        (self.factored..self.rows.len()).for_each(|row| self.factor(row));
        self.factored = self.rows.len();
        for (row, &(first, start)) in self.rows.iter().enumerate() {
            values[row] -= dot(&self.factors[start..], &values[first..row]);
        }
        for (row, &(first, start)) in self.rows.iter().enumerate() {
            values[row] *= self.factors[start + row - first];
        }
        for (row, &(first, start)) in self.rows.iter().enumerate().rev() {
            let known = values[row];
            values[first..row]
                .iter_mut()
                .zip(&self.factors[start..])
                .for_each(|(value, l)| *value -= l * known);
        }
    }

    fn factor(&mut self, row: usize) {
        let (first, start) = self.rows[row];
        let (done, rest) = self.factors.split_at_mut(start);
        let (own, width) = (&mut rest[..=row - first], row - first);
        if !self.is_included[row] {
            return own.fill(0.0);
        }
        // First `L·D`, from which the later columns are found.
        for column in first..row {
            let (other_first, other_start) = self.rows[column];
            let shared = first.max(other_first);
            let known =
                dot(&done[other_start + shared - other_first..], &own[shared - first..column - first]);
            own[column - first] = self.entries[start + column - first] - known;
        }
        let diagonal = self.entries[start + width];
        let mut pivot = diagonal;
        for (column, entry) in (first..row).zip(&mut *own) {
            let (other_first, other_start) = self.rows[column];
            let scaled = *entry * done[other_start + column - other_first];
            pivot -= scaled * std::mem::replace(entry, scaled);
        }
        // A row that others imply to within rounding adds nothing.
        own[width] = if pivot > 1e-13 * diagonal { 1.0 / pivot } else { 0.0 };
    }
}

/// `b` is the shorter. Four sums run side by side, so that none waits for another.
#[inline]
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((fours_a, rest_a), (fours_b, rest_b)) = (a[..b.len()].as_chunks::<4>(), b.as_chunks::<4>());
    let sums = fours_a
        .iter()
        .zip(fours_b)
        .fold([0.0; 4], |sums, (a, b)| [0, 1, 2, 3].map(|i| sums[i] + a[i] * b[i]));
    rest_a.iter().zip(rest_b).fold((sums[0] + sums[2]) + (sums[1] + sums[3]), |sum, (a, b)| sum + a * b)
}

#[test]
fn it_solves_for_the_rows_that_are_included() {
    let matrix = [[4.0, 1.0, 0.0, 2.0], [1.0, 5.0, 2.0, 0.0], [0.0, 2.0, 6.0, 1.0], [2.0, 0.0, 1.0, 7.0]];
    let mut envelope = Envelope::default();
    envelope.reshape([0, 0, 1, 0].into_iter());
    envelope.fill(|row, column| matrix[row][column]);
    for solution in [[1.0, -2.0, 3.0, 0.5], [1.0, 0.0, 3.0, 0.5], [0.0, 4.0, 3.0, 0.0]] {
        for row in 0..4 {
            envelope.set_diagonal(row, matrix[row][row]);
            envelope.include(row, solution[row] != 0.0);
        }
        let mut values = matrix.map(|row| dot(&row, &solution));
        envelope.solve(&mut values);
        assert!(
            values.iter().zip(solution).all(|(value, right)| (value - right).abs() < 1e-12),
            "{values:?}"
        );
    }
}
