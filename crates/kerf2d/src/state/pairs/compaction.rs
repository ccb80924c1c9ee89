//! Closes the gaps that removed pairs have left. No handle names a pair, so the others can move.

use super::Pairs;
use crate::store::{is_oversized, put};

impl Pairs {
    /// The pairs keep their order. Their indices decide how later ones are solved, so when this happens
    /// depends only on what is saved.
    pub(crate) fn compact(&mut self) {
        if !is_oversized(self.slots.capacity(), self.slots.len()) {
            return;
        }
        let mut old = std::mem::take(self);
        self.neighbours = std::mem::take(&mut old.neighbours);
        for from in old.slots.live().iter() {
            let (to, pair) = (self.slots.allocate(), old.pairs[from as usize]);
            put(&mut self.pairs, to, pair);
            put(&mut self.first_fixtures, to, old.first_fixtures[from as usize]);
            self.contacts.push(to, old.contacts.of(from).iter().cloned());
            self.neighbours.remove(from, pair.bodies);
            self.neighbours.insert(to, pair.bodies);
            self.active.set(to, old.active.contains(from));
            self.skinned.set(to, old.skinned.contains(from));
            if let Some(contacts) = old.skin_contacts.get_mut(from as usize) {
                put(&mut self.skin_contacts, to, std::mem::take(contacts));
            }
        }
    }

    /// Frees the memory that it does not need now.
    pub(crate) fn trim(&mut self) {
        self.slots.trim();
        self.pairs.shrink_to_fit();
        self.first_fixtures.shrink_to_fit();
        self.contacts.trim();
        self.neighbours.trim(self.slots.end());
        self.skin_contacts.iter_mut().for_each(Vec::shrink_to_fit);
        self.skin_contacts.shrink_to_fit();
    }
}
