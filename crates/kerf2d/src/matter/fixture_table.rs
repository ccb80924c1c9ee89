//! The fixtures of one body, by ascending id, and which parts each has.
//!
//! A removed fixture leaves its row vacant, so that no part has to learn a new one.

use std::collections::BTreeSet;
use std::ops::Index;

use super::filter::Filter;
use super::fixture::{FixtureData, FixtureId};
use super::table::PartTable;
use crate::store::{BitSet, Summaries};

#[derive(Clone, Debug, Default)]
pub(crate) enum FixtureTable {
    #[default]
    Empty,
    /// Most bodies have one fixture. It lives inline, and has all the parts.
    One(FixtureData),
    Many(Vec<FixtureData>, Box<Directory>),
}

/// What spares an edit or a step from reading every row.
#[derive(Clone, Debug)]
pub(crate) struct Directory {
    vacant: BitSet,
    len: usize,
    /// The row of each part's fixture, and the index of the part.
    parts: BTreeSet<(u32, u32)>,
    sensors: BTreeSet<u32>,
    summaries: Summaries<FixtureSummary>,
}

/// What a body needs to know of all its fixtures.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FixtureSummary {
    /// Passes every pair that any fixture would, sensors aside.
    pub filter: Filter,
    /// Whether any is a sensor, or has contact events or editable contacts.
    pub is_watched: bool,
}

impl FixtureSummary {
    const NONE: Self = Self { filter: Filter::new(0, 0), is_watched: false };

    fn of(data: &FixtureData) -> Self {
        Self {
            filter: if data.is_sensor { Self::NONE.filter } else { data.filter },
            is_watched: data.is_sensor | data.has_contact_events | data.has_editable_contacts,
        }
    }

    fn join(self, Self { filter, is_watched }: Self) -> Self {
        Self {
            filter: Filter::new(self.filter.category | filter.category, self.filter.mask | filter.mask),
            is_watched: self.is_watched | is_watched,
        }
    }
}

impl FixtureTable {
    /// `fixtures` have ascending ids, and are those that the `parts` name by their places.
    pub(super) fn new(fixtures: impl IntoIterator<Item = FixtureData>, parts: &PartTable) -> Self {
        let mut fixtures = fixtures.into_iter().peekable();
        let Some(first) = fixtures.next() else { return Self::Empty };
        if fixtures.peek().is_none() {
            return Self::One(first);
        }
        let rows: Vec<_> = std::iter::once(first).chain(fixtures).collect();
        let directory = Directory {
            vacant: BitSet::default(),
            len: rows.len(),
            parts: parts.iter().map(|(index, part)| (part.fixture, index)).collect(),
            sensors: (0..).zip(&rows).filter(|(_, data)| data.is_sensor).map(|(row, _)| row).collect(),
            summaries: Summaries::new(rows.len()),
        };
        Self::Many(rows, Box::new(directory))
    }

    pub(crate) fn len(&self) -> usize {
        self.directory().map_or(self.slice().len(), |directory| directory.len)
    }

    pub(super) fn vacancies(&self) -> usize {
        self.slice().len() - self.len()
    }

    /// The rows in use, ascending.
    pub(crate) fn rows(&self) -> Rows<'_> {
        Rows { vacant: self.directory().map(|directory| &directory.vacant), next: 0, left: self.len() }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &FixtureData> {
        self.rows().map(|row| &self[row])
    }

    /// The rows of the sensors, ascending.
    pub(crate) fn sensors(&self) -> impl Iterator<Item = u32> {
        let only = matches!(self, Self::One(data) if data.is_sensor).then_some(0);
        only.into_iter().chain(self.directory().into_iter().flat_map(|directory| &directory.sensors).copied())
    }

    pub(crate) fn summary(&self) -> FixtureSummary {
        let of_row = |row| self.is_used(row).then(|| FixtureSummary::of(&self[row]));
        let summary = match self {
            Self::Many(rows, directory) => {
                directory.summaries.total(rows.len(), &of_row, FixtureSummary::join)
            }
            _ => of_row(0),
        };
        summary.unwrap_or(FixtureSummary::NONE)
    }

    pub(super) fn find(&self, id: FixtureId) -> Option<u32> {
        let row = self.slice().binary_search_by_key(&id, |data| data.id).ok()? as u32;
        self.is_used(row).then_some(row)
    }

    pub(super) fn is_used(&self, row: u32) -> bool {
        (row as usize) < self.slice().len()
            && self.directory().is_none_or(|directory| !directory.vacant.contains(row))
    }

    /// For each row, how many in use come before it.
    pub(super) fn ranks(&self) -> Vec<u32> {
        let rank =
            |count: &mut u32, row| Some(std::mem::replace(count, *count + u32::from(self.is_used(row))));
        (0..self.slice().len() as u32).scan(0, rank).collect()
    }

    /// The indices of the parts of the fixture at `row`, ascending, unless it has all of them.
    pub(super) fn listed_parts(&self, row: u32) -> Option<impl Iterator<Item = u32> + Clone> {
        Some(self.directory()?.parts.range((row, 0)..=(row, u32::MAX)).map(|&(_, index)| index))
    }

    /// Returns its row. Its id must be above those of all the others.
    pub(super) fn push(&mut self, data: FixtureData, parts: &PartTable) -> u32 {
        debug_assert!(self.slice().last().is_none_or(|last| last.id < data.id));
        let row = self.slice().len() as u32;
        match self {
            Self::Empty => *self = Self::One(data),
            Self::One(first) => *self = Self::new([*first, data], parts),
            Self::Many(rows, directory) => {
                rows.push(data);
                directory.len += 1;
                self.set(row, data);
            }
        }
        row
    }

    /// `data` keeps the id.
    pub(super) fn set(&mut self, row: u32, data: FixtureData) {
        let Self::Many(rows, directory) = self else { return *self = Self::One(data) };
        rows[row as usize] = data;
        directory.summaries.forget(row);
        _ = if data.is_sensor { directory.sensors.insert(row) } else { directory.sensors.remove(&row) };
    }

    /// The fixture must have no part left.
    pub(super) fn remove(&mut self, row: u32) {
        let Self::Many(_, directory) = self else { return *self = Self::Empty };
        directory.vacant.insert(row);
        directory.len -= 1;
        directory.sensors.remove(&row);
        directory.summaries.forget(row);
    }

    pub(super) fn list_part(&mut self, row: u32, index: u32) {
        if let Self::Many(_, directory) = self {
            directory.parts.insert((row, index));
        }
    }

    pub(super) fn unlist_part(&mut self, row: u32, index: u32) {
        if let Self::Many(_, directory) = self {
            directory.parts.remove(&(row, index));
        }
    }

    /// Vacant rows too.
    #[inline]
    pub(super) fn slice(&self) -> &[FixtureData] {
        match self {
            Self::Empty => &[],
            Self::One(data) => std::slice::from_ref(data),
            Self::Many(rows, _) => rows,
        }
    }

    fn directory(&self) -> Option<&Directory> {
        if let Self::Many(_, directory) = self { Some(directory) } else { None }
    }
}

impl Index<u32> for FixtureTable {
    type Output = FixtureData;

    #[inline]
    fn index(&self, row: u32) -> &FixtureData {
        &self.slice()[row as usize]
    }
}

pub(crate) struct Rows<'a> {
    vacant: Option<&'a BitSet>,
    next: u32,
    left: usize,
}

impl Iterator for Rows<'_> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.left = self.left.checked_sub(1)?;
        let row = self.vacant.map_or(self.next, |vacant| vacant.first_absent(self.next));
        self.next = row + 1;
        Some(row)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Rows<'_> {}
