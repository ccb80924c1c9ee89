//! A stable sort whose code all callers share.
//!
//! The standard sorts are compiled anew for each element type and comparison, which can be a sixth of the
//! engine's machine code. This one sorts indices through a trait object. Hot loops keep the standard ones.

use std::cmp::Ordering;

use smallvec::SmallVec;

/// It allocates only for more than so many elements.
type Order = SmallVec<[u32; 64]>;

pub(crate) trait SharedSort<T> {
    fn shared_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn shared_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.shared_sort_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> SharedSort<T> for [T] {
    fn shared_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() > 1 {
            let order = sorted_order(self.len(), &|a, b| compare(&self[a], &self[b]));
            permute(order, &mut |a, b| self.swap(a, b));
        }
    }
}

#[inline(never)]
fn sorted_order(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Order {
    let mut order: Order = (0..len as u32).collect();
    order.sort_unstable_by(|&a, &b| compare(a as usize, b as usize).then(a.cmp(&b)));
    order
}

/// Brings the element at `order[place]` to each `place`, cycle by cycle.
#[inline(never)]
fn permute(mut order: Order, swap: &mut dyn FnMut(usize, usize)) {
    for first in 0..order.len() {
        let mut place = first;
        loop {
            let source = std::mem::replace(&mut order[place], place as u32) as usize;
            if source == first || source == place {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_sorts_as_the_standard_stable_sort_does() {
        for len in 0..200_u32 {
            let mut own = Vec::from_iter((0..len).map(|index| (index * (len + 7) % 13, index)));
            let mut standard = own.clone();
            own.shared_sort_by_key(|pair| pair.0);
            standard.sort_by_key(|pair| pair.0);
            assert_eq!(own, standard);
        }
    }
}
