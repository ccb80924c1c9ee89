//! Sorts the edges of one sheet by cell and kind, in one pass and without moving them.

use super::constraint::{ConstraintRef, Kind, Method};

const END: u32 = u32::MAX;

/// The edges of a sheet that go to one cell and are of one kind.
#[derive(Clone, Copy)]
pub(super) struct Bucket {
    pub partition: u32,
    pub kind: Kind,
    pub first: u32,
}

#[derive(Default)]
pub(super) struct Buckets {
    pub buckets: Vec<Bucket>,
    /// For each edge, the place of the next in its chain.
    next: Vec<u32>,
}

/// The first edge so far of each kind in each cell. It is all `END` between uses.
#[derive(Default)]
pub(super) struct Heads(Vec<[u32; Kind::ALL.len()]>);

impl Buckets {
    /// Leaves out the edges that are solved directly. `cell_of` gives a number below `partitions`.
    #[inline]
    pub(super) fn link(
        &mut self,
        constraints: &[ConstraintRef],
        partitions: usize,
        cell_of: impl Fn(&ConstraintRef) -> u32,
        Heads(heads): &mut Heads,
    ) {
        heads.resize(heads.len().max(partitions), [END; Kind::ALL.len()]);
        self.buckets.clear();
        self.next.resize(constraints.len(), END);
        for (place, (constraint, next)) in constraints.iter().zip(&mut self.next).enumerate().rev() {
            if constraint.method != Method::Direct {
                let partition = cell_of(constraint);
                *next =
                    std::mem::replace(&mut heads[partition as usize][constraint.kind as usize], place as u32);
                if *next == END {
                    self.buckets.push(Bucket { partition, kind: constraint.kind, first: END });
                }
            }
        }
        for chain in &mut self.buckets {
            chain.first = std::mem::replace(&mut heads[chain.partition as usize][chain.kind as usize], END);
        }
    }

    /// The places of a chain's edges, ascending.
    #[inline]
    pub(super) fn from(&self, mut place: u32) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let next = *self.next.get(place as usize)?;
            Some(std::mem::replace(&mut place, next) as usize)
        })
    }
}
