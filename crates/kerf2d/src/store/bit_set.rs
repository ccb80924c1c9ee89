//! A set of small integers that is walked in ascending order.

use std::ops::Range;

/// The numbers in one word of a set. Tables are shared between threads in blocks of so many rows.
pub(crate) const BLOCK: usize = 64;

#[derive(Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct BitSet {
    words: Vec<u64>,
}

impl BitSet {
    #[inline]
    pub(crate) fn contains(&self, index: u32) -> bool {
        self.word(index as usize / 64) >> (index % 64) & 1 != 0
    }

    /// Returns whether `index` is new to the set.
    #[inline]
    pub(crate) fn insert(&mut self, index: u32) -> bool {
        let word = index as usize / 64;
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        let is_new = !self.contains(index);
        self.words[word] |= 1 << (index % 64);
        is_new
    }

    pub(crate) fn insert_all(&mut self, other: &Self) {
        self.words.resize(self.words.len().max(other.words.len()), 0);
        self.words.iter_mut().zip(&other.words).for_each(|(word, more)| *word |= more);
    }

    /// Returns whether `index` was in the set.
    #[inline]
    pub(crate) fn remove(&mut self, index: u32) -> bool {
        let was_there = self.contains(index);
        if was_there {
            self.words[index as usize / 64] &= !(1 << (index % 64));
        }
        was_there
    }

    pub(crate) fn set(&mut self, index: u32, is_member: bool) {
        if is_member {
            self.insert(index);
        } else {
            self.remove(index);
        }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(u32) -> bool) {
        for (first, word) in (0..).step_by(64).zip(&mut self.words) {
            bits(*word)
                .map(|bit| first + bit)
                .filter(|&index| !keep(index))
                .for_each(|index| *word ^= 1 << (index % 64));
        }
    }

    pub(crate) fn clear(&mut self) {
        self.words.fill(0);
    }

    pub(crate) fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The least number above all its members.
    pub(crate) fn end(&self) -> usize {
        let last = self.words.iter().rposition(|&word| word != 0);
        last.map_or(0, |last| 64 * (last + 1) - self.words[last].leading_zeros() as usize)
    }

    #[inline]
    pub(crate) fn iter(&self) -> Members<'_> {
        self.within(0..self.words.len())
    }

    /// The members in some of the [`words`](Self::words).
    #[inline]
    pub(crate) fn within(&self, words: Range<usize>) -> Members<'_> {
        let base = (words.start as u32 * 64).wrapping_sub(64);
        Members { words: self.words[words].iter(), bits: 0, base }
    }

    /// A bit for each number, 64 to a word.
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    /// Empties the set, and lends `count` words to be filled.
    pub(super) fn reset_words(&mut self, count: usize) -> &mut [u64] {
        self.words.clear();
        self.words.resize(count, 0);
        &mut self.words
    }

    /// The least number from `start` on that is not in the set.
    pub(crate) fn first_absent(&self, start: u32) -> u32 {
        let mut word = start as usize / 64;
        let mut taken = self.word(word) | ((1 << (start % 64)) - 1);
        while taken == u64::MAX {
            word += 1;
            taken = self.word(word);
        }
        word as u32 * 64 + taken.trailing_ones()
    }

    #[inline]
    fn word(&self, word: usize) -> u64 {
        self.words.get(word).copied().unwrap_or(0)
    }
}

super::clone_in_place!(BitSet { words });

/// The places of the bits that are set in `word`, ascending.
#[inline(always)]
pub(crate) fn bits(mut word: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}

#[derive(Clone)]
pub(crate) struct Members<'a> {
    words: std::slice::Iter<'a, u64>,
    bits: u64,
    base: u32,
}

impl Iterator for Members<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        while self.bits == 0 {
            self.bits = *self.words.next()?;
            self.base = self.base.wrapping_add(64);
        }
        let bit = self.bits.trailing_zeros();
        self.bits &= self.bits - 1;
        Some(self.base + bit)
    }
}
