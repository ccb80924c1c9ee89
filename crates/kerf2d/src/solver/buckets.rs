//! Buckets the constraints of one chunk by partition and kind, in one pass. A bucket is a linked list, so
//! nothing moves.

use super::constraint::{ConstraintKind, ConstraintRef, SolveMethod};

/// Ends a list. It is past any valid place, so a bounds check finds it.
const END: u32 = u32::MAX;

/// The constraints of a chunk that go to one partition and are of one kind.
#[derive(Clone, Copy)]
pub(super) struct Bucket {
    pub partition: u32,
    pub kind: ConstraintKind,
    pub first: u32,
}

#[derive(Default)]
pub(super) struct Buckets {
    pub buckets: Vec<Bucket>,
    /// For each constraint, the place of the next in its bucket.
    next: Vec<u32>,
}

/// The first constraint so far of each kind in each partition. It is all `END` between uses.
#[derive(Default)]
pub(super) struct BucketHeads(Vec<[u32; ConstraintKind::ALL.len()]>);

impl Buckets {
    /// Leaves out the constraints that are solved directly. `partition_of` gives a number below `partitions`.
    #[inline]
    pub(super) fn sort(
        &mut self,
        constraints: &[ConstraintRef],
        partitions: usize,
        partition_of: impl Fn(&ConstraintRef) -> u32,
        BucketHeads(heads): &mut BucketHeads,
    ) {
        heads.resize(heads.len().max(partitions), [END; ConstraintKind::ALL.len()]);
        self.buckets.clear();
        self.next.resize(constraints.len(), END);
        for (place, (constraint, next)) in constraints.iter().zip(&mut self.next).enumerate().rev() {
            if constraint.method != SolveMethod::Direct {
                let partition = partition_of(constraint);
                *next =
                    std::mem::replace(&mut heads[partition as usize][constraint.kind as usize], place as u32);
                if *next == END {
                    self.buckets.push(Bucket { partition, kind: constraint.kind, first: END });
                }
            }
        }
        for bucket in &mut self.buckets {
            bucket.first =
                std::mem::replace(&mut heads[bucket.partition as usize][bucket.kind as usize], END);
        }
    }

    /// The places of a bucket's constraints, ascending.
    #[inline]
    pub(super) fn places_from(&self, mut place: u32) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let next = *self.next.get(place as usize)?;
            Some(std::mem::replace(&mut place, next) as usize)
        })
    }
}
