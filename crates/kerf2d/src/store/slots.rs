//! A generational index allocator: hands out indices into tables, and tells a live handle from a stale one.

use std::fmt;

use super::bit_set::BitSet;

/// An index, and how many times it had been freed when it was handed out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Key {
    pub index: u32,
    pub generation: u32,
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.index, self.generation)
    }
}

/// The lowest free index is always next, so the order of past removals leaves no trace.
#[derive(Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "SavedSlots", into = "SavedSlots"))]
pub(crate) struct Slots {
    live: BitSet,
    len: usize,
    generations: Vec<u32>,
    /// No index below this is free.
    search_from: u32,
}

super::clone_in_place!(Slots { live, len, generations, search_from });

impl Slots {
    pub(crate) fn allocate(&mut self) -> u32 {
        let index = self.live.first_absent(self.search_from);
        self.live.insert(index);
        self.len += 1;
        self.search_from = index + 1;
        if index as usize == self.generations.len() {
            self.generations.push(0);
        }
        index
    }

    pub(crate) fn free(&mut self, index: u32) {
        self.len -= usize::from(self.live.remove(index));
        self.search_from = self.search_from.min(index);
        let generation = &mut self.generations[index as usize];
        *generation = generation.wrapping_add(1);
    }

    #[inline]
    pub(crate) fn key(&self, index: u32) -> Key {
        Key { index, generation: self.generations[index as usize] }
    }

    /// The index that `key` names, unless it is stale.
    pub(crate) fn resolve(&self, key: Key) -> Option<u32> {
        (self.live.contains(key.index) && self.key(key.index) == key).then_some(key.index)
    }

    pub(crate) fn live(&self) -> &BitSet {
        &self.live
    }

    /// How many indices are in use.
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// How many rows a table needs for the indices in use.
    pub(crate) fn end(&self) -> usize {
        self.live.end()
    }

    /// Frees its spare room. The generations stay, or a stale handle could come to life.
    pub(crate) fn trim(&mut self) {
        self.generations.shrink_to_fit();
    }

    /// How many indices have ever been handed out.
    pub(crate) fn capacity(&self) -> usize {
        self.generations.len()
    }
}

#[cfg(feature = "serde")]
impl Slots {
    /// A copy in which only the indices that `is_kept` are in use. No generation changes.
    pub(crate) fn only(&self, is_kept: impl FnMut(u32) -> bool) -> Self {
        let mut slots = Self { search_from: 0, ..self.clone() };
        slots.live.retain(is_kept);
        Self { len: slots.live.len(), ..slots }
    }

    /// Puts a free index back in use. Returns whether there was one.
    pub(crate) fn claim(&mut self, index: u32) -> bool {
        let was_free = (index as usize) < self.capacity() && self.live.insert(index);
        self.len += usize::from(was_free);
        was_free
    }
}

/// Whether each index is in use, and its generation. Any such list is sound.
#[cfg(feature = "serde")]
type SavedSlots = Vec<(bool, u32)>;

#[cfg(feature = "serde")]
impl From<SavedSlots> for Slots {
    fn from(saved: SavedSlots) -> Self {
        let mut live = BitSet::default();
        (0..).zip(&saved).for_each(|(index, &(is_live, _))| live.set(index, is_live));
        Self { len: live.len(), live, generations: saved.iter().map(|slot| slot.1).collect(), search_from: 0 }
    }
}

#[cfg(feature = "serde")]
impl From<Slots> for SavedSlots {
    fn from(slots: Slots) -> Self {
        (0..)
            .zip(slots.generations)
            .map(|(index, generation)| (slots.live.contains(index), generation))
            .collect()
    }
}

/// Writes a table's row for an index that was just allocated: an old row, or the next new one.
#[inline]
pub(crate) fn put<T>(table: &mut Vec<T>, index: u32, row: T) {
    match table.get_mut(index as usize) {
        Some(old) => *old = row,
        None => table.push(row),
    }
}
