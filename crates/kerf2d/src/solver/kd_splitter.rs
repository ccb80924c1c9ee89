//! A k-d tree of median splits, which divides the plane into parts that hold about as many bodies each.

use glam::Vec2;

use crate::math::Aabb;

/// Only one body in this many is looked at. It is prime, so that it seldom falls in step with a grid.
const SAMPLING: usize = 17;

#[derive(Default)]
pub(super) struct KdSplitter {
    /// A binary tree of axes and coordinates. The root is at 1, and the children of `i` at `2i` and `2i + 1`.
    splits: Vec<(usize, f32)>,
    samples: Vec<Vec2>,
}

impl KdSplitter {
    /// `parts` is a power of two.
    pub(super) fn fit(&mut self, bodies: &[u32], place: impl Fn(u32) -> Vec2, parts: usize) {
        self.samples.clear();
        self.samples.extend(bodies.iter().step_by(SAMPLING).map(|&body| place(body)));
        self.splits.clear();
        self.splits.resize(parts, (0, 0.0));
        halve(&mut self.samples, 1, &mut self.splits);
    }

    #[inline]
    pub(super) fn part_at(&self, place: Vec2) -> usize {
        let mut node = 1;
        while let Some(&(axis, at)) = self.splits.get(node) {
            node = 2 * node + usize::from(place.to_array()[axis & 1] >= at);
        }
        node - self.splits.len()
    }
}

/// Splits `samples` at the median of their longer spread, and then each half.
fn halve(samples: &mut [Vec2], node: usize, splits: &mut [(usize, f32)]) {
    if node >= splits.len() || samples.is_empty() {
        return;
    }
    let spread = Aabb::around(samples.iter().copied()).size();
    let (axis, middle) = (usize::from(spread.y > spread.x), samples.len() / 2);
    let key = |place: &Vec2| (place[axis], place[1 - axis]);
    samples.select_nth_unstable_by(middle, |a, b| {
        let (a, b) = (key(a), key(b));
        a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))
    });
    splits[node] = (axis, samples[middle][axis]);
    let (low, high) = samples.split_at_mut(middle);
    halve(low, 2 * node, splits);
    halve(high, 2 * node + 1, splits);
}
