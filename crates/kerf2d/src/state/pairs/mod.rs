//! The store of pairs: bodies that are near each other, and the contacts between them.

mod blows;
mod compaction;
mod contact;
mod table;

pub(crate) use blows::substeps_for_impacts;
pub(crate) use contact::{Contact, ContactPoint, fixtures_of};
pub(crate) use table::ContactBlock;

use std::ops::Range;

use super::bodies::{Bodies, GROUND};
use super::events::{Event, Events};
use super::neighbours::Neighbours;
use super::party::Party;
use super::soft_bodies::SkinContact;
use crate::math::Pose;
use crate::matter::FixtureId;
use crate::store::{BLOCK, BitSet, Slots, bits, prefetch_all, put};
use table::ContactTable;

/// What a pair's contacts look like, so that planning need not read them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum ContactLayout {
    Empty,
    OnePoint,
    TwoPoints,
    Several,
    /// They are in the table of skin contacts.
    Skin,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C, align(32))]
pub(crate) struct Pair {
    /// A is static, or else the larger.
    pub bodies: [u32; 2],
    /// B's centre and rotation relative to A's, when the contacts were found.
    pub relative_pose: Pose,
    /// The contacts hold until the bodies have moved this far against each other.
    pub recycling_distance: f32,
    pub layout: ContactLayout,
    /// Whether a contact has begun and not yet ended, as the events tell it.
    pub is_touching: bool,
    /// Whether any contact is within the speculative distance.
    pub is_close: bool,
    pub is_expired: bool,
}

/// Fifteen fit in two cache lines with their count, and few bodies of a heap have more.
pub(crate) type PairNeighbours = Neighbours<15>;

#[derive(Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Pairs {
    pub slots: Slots,
    pub pairs: Vec<Pair>,
    pub contacts: ContactTable,
    /// The fixtures that a touching pair began with.
    pub first_fixtures: Vec<[FixtureId; 2]>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub neighbours: PairNeighbours,
    /// Those with an awake body, and those that have yet to be collided.
    pub active: BitSet,
    /// Those with a soft body's proxy body. They never go stale: the soft layer collides them in every step.
    pub skinned: BitSet,
    /// It may be shorter than the other tables.
    pub skin_contacts: Vec<Vec<SkinContact>>,
}

crate::store::clone_in_place!(Pairs {
    slots,
    pairs,
    contacts,
    first_fixtures,
    neighbours,
    active,
    skinned,
    skin_contacts
});

impl Pair {
    pub(crate) const STALE: f32 = -1.0;

    pub(crate) fn has_contacts(&self) -> bool {
        self.layout != ContactLayout::Empty
    }

    pub(crate) fn describe(&mut self, contacts: &[Contact]) {
        self.layout = match contacts {
            [] => ContactLayout::Empty,
            [only] if only.len == 1 => ContactLayout::OnePoint,
            [_] => ContactLayout::TwoPoints,
            _ => ContactLayout::Several,
        };
    }
}

impl Pairs {
    /// The active pairs of one block that have rigid contacts, ascending, and the places of those.
    #[inline]
    pub(crate) fn in_contact(&self, block: usize) -> impl Iterator<Item = (u32, &Pair, Range<usize>)> {
        let (first, contacts) = (block * BLOCK, self.contacts.blocks.get(block));
        let rows = bits(self.active.words()[block] & contacts.map_or(0, ContactBlock::occupied));
        rows.map_while(move |row| {
            let index = first + row as usize;
            Some((index as u32, &self.pairs[index], contacts?.places(row as usize)))
        })
    }

    /// Asks for what [`Self::in_contact`] will read.
    #[inline]
    pub(crate) fn prefetch_block(&self, block: usize) {
        if let Some(contacts) = self.contacts.blocks.get(block).filter(|_| self.active.words()[block] != 0) {
            contacts.prefetch_places();
            self.pairs.chunks(BLOCK).nth(block).into_iter().for_each(prefetch_all);
        }
    }

    pub(crate) fn insert(&mut self, bodies: [u32; 2], is_skinned: bool) {
        let index = self.slots.allocate();
        self.skinned.set(index, is_skinned);
        let (relative_pose, recycling_distance, layout) =
            (Pose::IDENTITY, if is_skinned { f32::INFINITY } else { Pair::STALE }, ContactLayout::Empty);
        put(
            &mut self.pairs,
            index,
            Pair {
                bodies,
                relative_pose,
                recycling_distance,
                layout,
                is_touching: false,
                is_close: false,
                is_expired: false,
            },
        );
        self.contacts.admit(index);
        if index as usize == self.first_fixtures.len() {
            self.first_fixtures.push([FixtureId(0); 2]);
        }
        self.neighbours.insert(index, bodies);
        self.active.insert(index);
    }

    pub(crate) fn remove(&mut self, index: u32) {
        // SIMD lanes load the bodies of vacant rows too, so those name one that is always there.
        let bodies = std::mem::replace(&mut self.pairs[index as usize].bodies, [GROUND; 2]);
        self.neighbours.remove(index, bodies);
        if self.pairs[index as usize].has_contacts() {
            self.contacts.retain(index, |_| false);
        }
        self.active.remove(index);
        if self.skinned.remove(index) {
            self.skin_contacts.get_mut(index as usize).into_iter().for_each(Vec::clear);
        }
        self.slots.free(index);
    }

    /// Has the contacts of `body` found afresh, and drops at once those that `keep` denies.
    pub(crate) fn invalidate(&mut self, body: u32, keep: impl Fn([u32; 2], &Contact) -> bool) {
        for neighbour in self.neighbours.of(body) {
            let pair = &mut self.pairs[neighbour.edge as usize];
            if !self.skinned.contains(neighbour.edge) {
                self.contacts.retain(neighbour.edge, |contact| keep(pair.bodies, contact));
                pair.describe(self.contacts.of(neighbour.edge));
                pair.recycling_distance = Pair::STALE;
            }
            self.active.insert(neighbour.edge);
        }
    }

    pub(crate) fn end_contact(&mut self, bodies: &Bodies, events: &mut Events, index: u32) {
        if let Some(parties) = self.touching_parties(bodies, index) {
            self.pairs[index as usize].is_touching = false;
            events.push(Event::ContactEnded(parties));
        }
    }

    /// What a pair's contact began with, if it has begun.
    pub(crate) fn touching_parties(&self, bodies: &Bodies, index: u32) -> Option<[Party; 2]> {
        let pair = &self.pairs[index as usize];
        pair.is_touching.then(|| bodies.parties(pair.bodies, self.first_fixtures[index as usize]))
    }
}
