//! Sorts the constraints of one chunk into buckets, by partition and kind, with a counting sort.

use std::ops::Range;

use super::constraint::{ConstraintKind, ConstraintRef};

const NO_BUCKET: u32 = u32::MAX;

/// The constraints of a chunk that go to one partition and are of one kind.
pub(super) struct Bucket {
    pub partition: u32,
    pub kind: ConstraintKind,
    pub places: Range<usize>,
}

#[derive(Default)]
pub(super) struct BucketSorter {
    /// For each partition and kind. It is all `NO_BUCKET` between uses.
    directory: Vec<[u32; ConstraintKind::ALL.len()]>,
    /// Each constraint, and its bucket.
    unsorted: Vec<(ConstraintRef, u32)>,
}

impl BucketSorter {
    /// `assign` gives a number below `partitions`, and the constraint as that partition is to have it.
    #[inline]
    pub(super) fn sort(
        &mut self,
        constraints: &mut [ConstraintRef],
        buckets: &mut Vec<Bucket>,
        partitions: usize,
        assign: impl Fn(ConstraintRef) -> (u32, ConstraintRef),
    ) {
        let Self { directory, unsorted } = self;
        directory.resize(directory.len().max(partitions), [NO_BUCKET; ConstraintKind::ALL.len()]);
        buckets.clear();
        unsorted.clear();
        let directory = &mut directory[..];
        unsorted.extend(constraints.iter().map(|&constraint| {
            let ((partition, constraint), kind) = (assign(constraint), constraint.kind);
            let bucket = &mut directory[partition as usize][kind as usize];
            if *bucket == NO_BUCKET {
                *bucket = buckets.len() as u32;
                buckets.push(Bucket { partition, kind, places: 0..0 });
            }
            buckets[*bucket as usize].places.end += 1;
            (constraint, *bucket)
        }));
        let mut start = 0;
        for bucket in buckets.iter_mut() {
            directory[bucket.partition as usize][bucket.kind as usize] = NO_BUCKET;
            start += std::mem::replace(&mut bucket.places, start..start).end;
        }
        let buckets = &mut buckets[..];
        for &(constraint, bucket) in unsorted.iter() {
            let next = &mut buckets[bucket as usize].places.end;
            constraints[*next] = constraint;
            *next += 1;
        }
    }
}
