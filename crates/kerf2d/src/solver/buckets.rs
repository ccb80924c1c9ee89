//! Sorts the constraints of one chunk into buckets, by partition and kind, with a counting sort.

use std::ops::Range;

use super::constraint::{ConstraintKind, ConstraintRef};

const KINDS: usize = ConstraintKind::ALL.len();

/// The constraints of a chunk that go to one partition and are of one kind.
pub(super) struct Bucket {
    pub partition: u32,
    pub kind: ConstraintKind,
    pub places: Range<usize>,
}

#[derive(Default)]
pub(super) struct BucketSorter {
    /// For each partition and kind: how many constraints it has, and then where its next one goes. It is all
    /// zero between uses.
    counters: Vec<u32>,
    unsorted: Vec<ConstraintRef>,
    /// For each of those, the index of its counter.
    keys: Vec<u32>,
}

impl BucketSorter {
    /// `assign` localises a constraint, and returns its partition, which is below `partitions`.
    #[inline]
    pub(super) fn sort(
        &mut self,
        constraints: &mut [ConstraintRef],
        buckets: &mut Vec<Bucket>,
        partitions: usize,
        assign: impl Fn(&mut ConstraintRef) -> u32,
    ) {
        let Self { counters, unsorted, keys } = self;
        counters.resize(counters.len().max(partitions * KINDS), 0);
        keys.resize(constraints.len(), 0);
        constraints.clone_into(unsorted);
        for (constraint, key) in unsorted.iter_mut().zip(&mut *keys) {
            *key = assign(constraint) * KINDS as u32 + constraint.kind as u32;
        }
        let counters = &mut counters[..];
        buckets.clear();
        for &key in &*keys {
            let count = &mut counters[key as usize];
            if std::mem::replace(count, *count + 1) == 0 {
                let kind = ConstraintKind::ALL[key as usize % KINDS];
                buckets.push(Bucket { partition: key / KINDS as u32, kind, places: 0..0 });
            }
        }
        let mut start = 0;
        for bucket in buckets.iter_mut() {
            let count = std::mem::replace(&mut counters[bucket.key()], start as u32) as usize;
            (bucket.places, start) = (start..start + count, start + count);
        }
        for (constraint, &key) in unsorted.iter().zip(&*keys) {
            let next = &mut counters[key as usize];
            constraints[std::mem::replace(next, *next + 1) as usize] = *constraint;
        }
        buckets.iter().for_each(|bucket| counters[bucket.key()] = 0);
    }
}

impl Bucket {
    fn key(&self) -> usize {
        self.partition as usize * KINDS + self.kind as usize
    }
}
