//! Adjacency lists of the constraint graph, whose vertices are bodies and whose edges are pairs or joints.

use smallvec::SmallVec;

use crate::store::{prefetch_row, prefetch_start_of_row, trim};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbour {
    pub body: u32,
    /// The pair or joint between the two.
    pub edge: u32,
}

/// The order within a list depends on past removals, so it must not reach the simulation.
#[derive(Debug, Default)]
pub(crate) struct Neighbours<const INLINE: usize> {
    lists: Vec<SmallVec<[Neighbour; INLINE]>>,
    /// Where each edge stands in the lists of its lower and its higher body, so that leaving a floor
    /// with thousands of neighbours takes constant time.
    places: Vec<[u32; 2]>,
}

impl<const INLINE: usize> Clone for Neighbours<INLINE> {
    fn clone(&self) -> Self {
        Self { lists: self.lists.clone(), places: self.places.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.lists.clone_from(&source.lists);
        self.places.clone_from(&source.places);
    }
}

impl<const INLINE: usize> Neighbours<INLINE> {
    #[inline]
    pub(crate) fn of(&self, body: u32) -> &[Neighbour] {
        self.lists.get(body as usize).map_or(&[], |list| list)
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, body: u32) {
        prefetch_row(&self.lists, body);
    }

    /// Asks for what [`Self::remove`] will change.
    #[inline(always)]
    pub(crate) fn prefetch_edge(&self, edge: u32, [a, b]: [u32; 2]) {
        prefetch_start_of_row(&self.places, edge);
        self.prefetch(a);
        self.prefetch(b);
    }

    /// The edges between two bodies.
    #[inline]
    pub(crate) fn between(&self, a: u32, b: u32) -> impl Iterator<Item = u32> + '_ {
        let (of_a, of_b) = (self.of(a), self.of(b));
        let (list, other) = if of_a.len() <= of_b.len() { (of_a, b) } else { (of_b, a) };
        list.iter().filter(move |neighbour| neighbour.body == other).map(|neighbour| neighbour.edge)
    }

    /// The edges of `body`, ascending.
    pub(crate) fn sorted_edges(&self, body: u32) -> SmallVec<[u32; 16]> {
        let mut edges: SmallVec<_> = self.of(body).iter().map(|neighbour| neighbour.edge).collect();
        edges.sort_unstable();
        edges
    }

    /// Whether the lists hold these edges between these bodies, and no others.
    pub(crate) fn are_exactly(&self, edges: impl Iterator<Item = (u32, [u32; 2])>) -> bool {
        let mut unseen: usize = self.lists.iter().map(SmallVec::len).sum();
        let mut ends = edges.flat_map(|(edge, [a, b])| [(edge, a, b), (edge, b, a)]);
        let are_listed = ends.all(|(edge, body, other)| {
            unseen = unseen.wrapping_sub(1);
            let place = self.places.get(edge as usize).map(|places| places[usize::from(body > other)]);
            let entry = place.and_then(|place| self.of(body).get(place as usize));
            entry.is_some_and(|entry| (entry.edge, entry.body) == (edge, other))
        });
        are_listed && unseen == 0
    }

    /// Frees the memory that it does not need now. No edge is `edge_end` or above.
    pub(crate) fn trim(&mut self, edge_end: usize) {
        let body_end = self.lists.iter().rposition(|list| !list.is_empty()).map_or(0, |last| last + 1);
        trim(&mut self.lists, body_end);
        self.lists.iter_mut().for_each(SmallVec::shrink_to_fit);
        trim(&mut self.places, edge_end);
    }

    pub(crate) fn insert(&mut self, edge: u32, [a, b]: [u32; 2]) {
        if self.lists.len() <= a.max(b) as usize {
            self.lists.resize_with(a.max(b) as usize + 1, SmallVec::new);
        }
        if self.places.len() <= edge as usize {
            self.places.resize(edge as usize + 1, [0; 2]);
        }
        for (body, other) in [(a, b), (b, a)] {
            let list = &mut self.lists[body as usize];
            self.places[edge as usize][usize::from(body > other)] = list.len() as u32;
            list.push(Neighbour { body: other, edge });
        }
    }

    pub(crate) fn remove(&mut self, edge: u32, [a, b]: [u32; 2]) {
        for (body, other) in [(a, b), (b, a)] {
            let place = self.places[edge as usize][usize::from(body > other)];
            let list = &mut self.lists[body as usize];
            list.swap_remove(place as usize);
            if let Some(moved) = list.get(place as usize) {
                self.places[moved.edge as usize][usize::from(body > moved.body)] = place;
            }
        }
    }
}
