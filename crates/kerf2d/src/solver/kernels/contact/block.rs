//! The two-point block solver: the exact solution of a contact's 2 by 2 linear complementarity problem (LCP).
//!
//! Box2D 2's block solver enumerates the four cases. This one has no branches, and so suits SIMD.

use fearless_simd::{Simd, prelude::*};

use crate::math::lanes::{Exact, Wide, splat};

/// Of a block with ones on its diagonal. Points that nearly coincide get zero, and so are taken in turn.
#[inline(always)]
pub(super) fn inverse_determinant<S: Simd>([first, second]: [Wide<S>; 2]) -> Wide<S> {
    let (one, zero) = (splat(first.simd, 1.0), splat(first.simd, 0.0));
    let determinant = one - first * second;
    determinant.simd_gt(1e-3).select(one / determinant, zero)
}

/// Returns the new impulses, none negative. Each of `residuals` is the impulse that a point would have to
/// give up if it were alone, and each of `couplings` is the off-diagonal entry of its row over the diagonal
/// one.
///
/// Starting the second point from its part of the unclamped solution makes one Gauss-Seidel sweep over
/// both exact.
#[inline(always)]
pub(super) fn solve_block<S: Simd, const N: usize>(
    old: [Wide<S>; N],
    residuals: [Wide<S>; N],
    couplings: [Wide<S>; 2],
    inverse_determinant: Wide<S>,
) -> [Wide<S>; N] {
    let last = N - 1;
    let (mut new, mut first_residual) = (old, residuals[0]);
    if N == 2 {
        let unclamped = old[last] - inverse_determinant * (residuals[last] - couplings[1] * residuals[0]);
        first_residual += couplings[0] * (unclamped.at_least(0.0) - old[last]);
    }
    new[0] = (old[0] - first_residual).at_least(0.0);
    if N == 2 {
        new[last] = (old[last] - residuals[last] - couplings[1] * (new[0] - old[0])).at_least(0.0);
    }
    new
}
