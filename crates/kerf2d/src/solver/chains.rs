//! Sorts the edges of one sheet by cell and kind, in one pass and without moving them.

use super::edge::{Edge, Kind, Method};

const END: u32 = u32::MAX;

/// The edges of a sheet that go to one cell and are of one kind.
#[derive(Clone, Copy)]
pub(super) struct Chain {
    pub cell: u32,
    pub kind: Kind,
    pub first: u32,
}

#[derive(Default)]
pub(super) struct Chains {
    pub chains: Vec<Chain>,
    /// For each edge, the place of the next in its chain.
    next: Vec<u32>,
}

/// The first edge so far of each kind in each cell. It is all `END` between uses.
#[derive(Default)]
pub(super) struct Heads(Vec<[u32; Kind::ALL.len()]>);

impl Chains {
    /// Leaves out the edges that are solved directly. `cell_of` gives a number below `cells`.
    #[inline]
    pub(super) fn link(
        &mut self,
        edges: &[Edge],
        cells: usize,
        cell_of: impl Fn(&Edge) -> u32,
        Heads(heads): &mut Heads,
    ) {
        heads.resize(heads.len().max(cells), [END; Kind::ALL.len()]);
        self.chains.clear();
        self.next.resize(edges.len(), END);
        for (place, (edge, next)) in edges.iter().zip(&mut self.next).enumerate().rev() {
            if edge.method != Method::Direct {
                let cell = cell_of(edge);
                *next = std::mem::replace(&mut heads[cell as usize][edge.kind as usize], place as u32);
                if *next == END {
                    self.chains.push(Chain { cell, kind: edge.kind, first: END });
                }
            }
        }
        for chain in &mut self.chains {
            chain.first = std::mem::replace(&mut heads[chain.cell as usize][chain.kind as usize], END);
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
