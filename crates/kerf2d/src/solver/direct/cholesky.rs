//! Sparse Cholesky factorisation in 3 by 3 blocks, of a mass matrix plus terms `w·JᵀJ`.

use glam::{DMat3, DVec3};

use super::ordering::SparsityPattern;

/// A pivot is no less than this share of its diagonal, below which it would be rounding.
const MIN_PIVOT: f64 = 1e-14;

/// Indices are ranks in the [`SparsityPattern`].
#[derive(Default)]
pub(super) struct Cholesky {
    pub pattern: SparsityPattern,
    diagonals: Vec<Symmetric>,
    /// The blocks under the diagonal: of the matrix, and once it is factored, of the factor.
    blocks: Vec<DMat3>,
    /// An exact pivot is at least the mass that it started with.
    floors: Vec<DVec3>,
    pivots: Vec<LowerTriangular>,
}

#[derive(Clone, Copy)]
struct Symmetric {
    diagonal: DVec3,
    /// yx, zx and zy.
    under: DVec3,
}

impl Symmetric {
    /// Adds `weight·v·vᵀ`.
    #[inline]
    fn add_square(&mut self, v: DVec3, weight: f64) {
        let weighted = v * weight;
        self.diagonal += weighted * v;
        self.under += DVec3::new(weighted.x * v.y, weighted.x * v.z, weighted.y * v.z);
    }
}

/// A lower triangular matrix.
#[derive(Clone, Copy)]
struct LowerTriangular {
    inverse_diagonal: DVec3,
    /// yx, zx and zy.
    under: DVec3,
}

impl LowerTriangular {
    #[inline]
    fn factor(&Symmetric { diagonal, under }: &Symmetric, floor: DVec3) -> Self {
        let root = |pivot: f64, floor: f64| 1.0 / if pivot > floor { pivot } else { floor }.sqrt();
        let x = root(diagonal.x, floor.x);
        let (yx, zx) = (under.x * x, under.y * x);
        let y = root(diagonal.y - yx * yx, floor.y);
        let zy = (under.z - yx * zx) * y;
        let z = root(diagonal.z - zx * zx - zy * zy, floor.z);
        Self { inverse_diagonal: DVec3::new(x, y, z), under: DVec3::new(yx, zx, zy) }
    }

    /// Forward substitution, on numbers or on the columns of a block.
    #[inline]
    fn forward<T>(&self, [x, y, z]: [T; 3]) -> [T; 3]
    where
        T: Copy + std::ops::Mul<f64, Output = T> + std::ops::Sub<Output = T>,
    {
        let x = x * self.inverse_diagonal.x;
        let y = (y - x * self.under.x) * self.inverse_diagonal.y;
        [x, y, (z - x * self.under.y - y * self.under.z) * self.inverse_diagonal.z]
    }

    #[inline]
    fn backward(&self, v: DVec3) -> DVec3 {
        let z = v.z * self.inverse_diagonal.z;
        let y = (v.y - z * self.under.z) * self.inverse_diagonal.y;
        DVec3::new((v.x - y * self.under.x - z * self.under.y) * self.inverse_diagonal.x, y, z)
    }
}

/// `a·bᵀ`.
#[inline]
fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

impl Cholesky {
    /// Starts again from the mass matrix.
    pub(super) fn reset(&mut self, masses: &[DVec3]) {
        self.floors.clear();
        self.floors.extend(masses);
        self.diagonals.clear();
        self.diagonals.extend(masses.iter().map(|&diagonal| Symmetric { diagonal, under: DVec3::ZERO }));
        self.blocks.clear();
        self.blocks.resize(self.pattern.rows.len(), DMat3::ZERO);
    }

    #[inline]
    pub(super) fn add_to_diagonal(&mut self, rank: usize, gradient: DVec3, weight: f64) {
        self.diagonals[rank].add_square(gradient, weight);
    }

    /// As [`Self::add_to_diagonal`], for a gradient that is only angular.
    #[inline]
    pub(super) fn add_turn_to_diagonal(&mut self, rank: usize, gradient: f64, weight: f64) {
        self.diagonals[rank].diagonal.z += gradient * weight * gradient;
    }

    #[inline]
    pub(super) fn add_turn_to_block(&mut self, block: usize, [column, row]: [f64; 2], weight: f64) {
        self.blocks[block].z_axis.z += row * weight * column;
    }

    /// The gradients are those of the block's column and of its row.
    #[inline]
    pub(super) fn add_to_block(&mut self, block: usize, [column, row]: [DVec3; 2], weight: f64) {
        self.blocks[block] += outer(row * weight, column);
    }

    pub(super) fn factor(&mut self) {
        let Self { pattern, diagonals, blocks, floors, pivots } = self;
        for (floor, matrix) in floors.iter_mut().zip(&*diagonals) {
            *floor += MIN_PIVOT * matrix.diagonal;
        }
        pivots.clear();
        for (rank, column) in pattern.columns.iter().enumerate() {
            let pivot = LowerTriangular::factor(&diagonals[rank], floors[rank]);
            pivots.push(pivot);
            for block in column.clone() {
                let DMat3 { x_axis, y_axis, z_axis } = blocks[block];
                let [x, y, z] = pivot.forward([x_axis, y_axis, z_axis]);
                let (own, row) = (DMat3::from_cols(x, y, z), pattern.rows[block]);
                blocks[block] = own;
                [x, y, z].into_iter().for_each(|column| diagonals[row].add_square(column, -1.0));
                for earlier in column.start..block {
                    let product = own * blocks[earlier].transpose();
                    blocks[pattern.block(pattern.rows[earlier], row)] -= product;
                }
            }
        }
    }

    /// Replaces a right-hand side by the solution.
    pub(super) fn solve(&self, vector: &mut [DVec3]) {
        let SparsityPattern { columns, rows, .. } = &self.pattern;
        for (rank, (column, pivot)) in columns.iter().zip(&self.pivots).enumerate() {
            let known = DVec3::from_array(pivot.forward(vector[rank].to_array()));
            vector[rank] = known;
            column.clone().for_each(|block| vector[rows[block]] -= self.blocks[block] * known);
        }
        for (rank, (column, pivot)) in columns.iter().zip(&self.pivots).enumerate().rev() {
            let later = column.clone().map(|block| self.blocks[block].transpose() * vector[rows[block]]);
            vector[rank] = pivot.backward(later.fold(vector[rank], |rest, part| rest - part));
        }
    }
}
