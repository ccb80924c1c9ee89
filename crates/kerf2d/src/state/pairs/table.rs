//! The contacts of every pair. Most pairs have none, so 64 of them share one list.

use std::ops::Range;

use super::contact::Contact;
use crate::store::{BLOCK, make_room, prefetch};

/// The contacts of one block of pairs, by pair and then by parts.
#[derive(Debug)]
pub(crate) struct ContactBlock {
    contacts: Vec<Contact>,
    /// Where each pair's contacts end.
    ends: Box<[u32; BLOCK]>,
    /// A bit for each pair that has any.
    occupied: u64,
}

crate::store::clone_in_place!(ContactBlock { contacts, ends, occupied });

impl ContactBlock {
    fn new() -> Self {
        Self { contacts: Vec::new(), ends: Box::new([0; BLOCK]), occupied: 0 }
    }

    #[inline]
    pub(super) fn occupied(&self) -> u64 {
        self.occupied
    }

    #[inline]
    pub(crate) fn prefetch_places(&self) {
        prefetch(&*self.ends);
    }

    #[inline]
    pub(super) fn places(&self, row: usize) -> Range<usize> {
        row.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..self.ends[row] as usize
    }

    #[inline]
    pub(crate) fn of(&self, row: usize) -> &[Contact] {
        &self.contacts[self.places(row)]
    }

    /// Gives the pair at `row` these contacts in place of its own.
    #[inline]
    pub(crate) fn replace(&mut self, row: usize, contacts: impl ExactSizeIterator<Item = Contact>) {
        let places = self.places(row);
        if places.len() == contacts.len() {
            self.contacts[places].iter_mut().zip(contacts).for_each(|(old, new)| *old = new);
        } else {
            self.splice(row, contacts);
        }
    }

    fn splice(&mut self, row: usize, contacts: impl ExactSizeIterator<Item = Contact>) {
        let places = self.places(row);
        let (added, removed) = (contacts.len(), places.len());
        self.ends[row..].iter_mut().for_each(|end| *end = *end + added as u32 - removed as u32);
        make_room(&mut self.contacts, self.ends[BLOCK - 1] as usize);
        self.contacts.splice(places, contacts);
        self.occupied = self.occupied & !(1 << row) | u64::from(added > 0) << row;
    }
}

#[derive(Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "SavedTable", into = "SavedTable"))]
pub(crate) struct ContactTable {
    pub(crate) blocks: Vec<ContactBlock>,
}

crate::store::clone_in_place!(ContactTable { blocks });

impl ContactTable {
    #[inline]
    pub(crate) fn of(&self, pair: u32) -> &[Contact] {
        self.blocks[pair as usize / BLOCK].of(pair as usize % BLOCK)
    }

    /// Where a pair's contacts stand in its block, until any pair there gains or loses one.
    #[inline]
    pub(crate) fn places(&self, pair: u32) -> Range<usize> {
        self.blocks[pair as usize / BLOCK].places(pair as usize % BLOCK)
    }

    /// The contact at one of a pair's [`places`](Self::places).
    #[inline(always)]
    pub(crate) fn at(&self, pair: u32, place: u32) -> &Contact {
        &self.blocks[pair as usize / BLOCK].contacts[place as usize]
    }

    /// How many pairs it has room for.
    pub(crate) fn len(&self) -> usize {
        self.blocks.len() * BLOCK
    }

    /// Makes room for a pair that was just allocated.
    #[inline]
    pub(crate) fn admit(&mut self, pair: u32) {
        if pair as usize == self.len() {
            self.blocks.push(ContactBlock::new());
        }
    }

    /// Gives a pair that was just allocated its contacts.
    pub(super) fn push(&mut self, pair: u32, contacts: impl ExactSizeIterator<Item = Contact>) {
        self.admit(pair);
        self.blocks[pair as usize / BLOCK].replace(pair as usize % BLOCK, contacts);
    }

    /// How many contacts it holds.
    pub(crate) fn count(&self) -> usize {
        self.blocks.iter().map(|block| block.contacts.len()).sum()
    }

    pub(super) fn trim(&mut self) {
        self.blocks.iter_mut().for_each(|block| block.contacts.shrink_to_fit());
        self.blocks.shrink_to_fit();
    }

    /// `keep` may change those that it keeps.
    pub(crate) fn retain(&mut self, pair: u32, mut keep: impl FnMut(&mut Contact) -> bool) {
        let (block, row) = (&mut self.blocks[pair as usize / BLOCK], pair as usize % BLOCK);
        let places = block.places(row);
        let removed = block.contacts.extract_if(places, |contact| !keep(contact)).count();
        if removed == 0 {
            return;
        }
        block.ends[row..].iter_mut().for_each(|end| *end -= removed as u32);
        block.occupied &= !(u64::from(block.places(row).is_empty()) << row);
        // What two large compounds once needed would only hold memory.
        if block.contacts.capacity() > 4 * block.contacts.len().max(BLOCK) {
            block.contacts.shrink_to(2 * block.contacts.len());
        }
    }
}

/// A list for each pair. Any such table is sound.
#[cfg(feature = "serde")]
type SavedTable = Vec<Vec<Contact>>;

#[cfg(feature = "serde")]
impl From<SavedTable> for ContactTable {
    fn from(saved: SavedTable) -> Self {
        let mut table = Self::default();
        (0..).zip(saved).for_each(|(pair, contacts)| table.push(pair, contacts.into_iter()));
        table
    }
}

#[cfg(feature = "serde")]
impl From<ContactTable> for SavedTable {
    fn from(table: ContactTable) -> Self {
        (0..table.len() as u32).map(|pair| table.of(pair).to_vec()).collect()
    }
}
