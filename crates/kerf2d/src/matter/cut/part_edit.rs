//! The parts that a cut takes away, and those that it puts in their place.

use crate::error::{Error, Result};
use crate::geometry::{Segment, Span};
use crate::math::Aabb;
use crate::matter::cell::Cell;
use crate::matter::part::Part;
use crate::matter::solid::Solid;
use crate::tolerances::Tolerances;

/// The most parts that one cut may add to one body.
const MAX_GROWTH: usize = 50_000;
/// The most pairs of a part, and a chord, hole or shard near it, that one cut may list.
pub(super) const MAX_CANDIDATE_PAIRS: usize = 5_000_000;

const TOO_MANY_PARTS: Error =
    Error::Invalid { what: "cut", why: "it would add over 50,000 parts to one body: use a simpler one" };
pub(super) const TOO_INTRICATE: Error =
    Error::Invalid { what: "cut", why: "it crosses the parts of one body too often: use a simpler one" };

pub(super) struct NewPart {
    pub part: Part,
    /// Where the part that this came from stands in [`PartEdit::removed`].
    pub origin: u32,
    /// Holds the new faces of the part.
    pub faces: Aabb,
}

#[derive(Default)]
pub(super) struct PartEdit {
    pub removed: Vec<u32>,
    pub added: Vec<NewPart>,
}

impl PartEdit {
    /// Adds a fragment of `old`, the last part removed. The cut stayed within `reach`.
    pub(super) fn add(
        &mut self,
        old: &Part,
        fragment: Fragment,
        reach: Aabb,
        tolerances: &Tolerances,
    ) -> Result<()> {
        let Fragment { mut cell, is_whole } = fragment;
        let slits = std::mem::take(&mut cell.slits);
        cell.slits = slits.into_iter().filter(|&slit| cell.is_near(slit, tolerances)).collect();
        let part = match is_whole {
            true => old.clone().with_cell(cell),
            false => Part { fixture: old.fixture, ..Part::from_cell(cell, tolerances) },
        };
        let faces = match !part.is_chain && reach.overlaps(tolerances.widened(part.bounds)) {
            true => Aabb::new(reach.min.max(part.bounds.min), reach.max.min(part.bounds.max)),
            false => Aabb::EMPTY,
        };
        self.added.push(NewPart { part, origin: self.removed.len() as u32 - 1, faces });
        if self.added.len() > self.removed.len() + MAX_GROWTH { Err(TOO_MANY_PARTS) } else { Ok(()) }
    }
}

/// What is left of a cell.
pub(super) struct Fragment {
    pub cell: Cell,
    /// A whole cell keeps its collision shape, which may be round.
    pub is_whole: bool,
}

impl Solid {
    /// Pairs of a part that can be cut, and the place of one of `areas` that may reach it. They ascend.
    pub(super) fn parts_in(
        &self,
        areas: impl Iterator<Item = Aabb>,
        tolerances: &Tolerances,
    ) -> Result<Vec<(u32, usize)>> {
        let mut candidates = Vec::new();
        for (place, area) in areas.enumerate() {
            self.query(tolerances.widened(area), |index, part| {
                candidates.extend((!self.fixture_of(part).is_sensor).then_some((index, place)));
            });
            if candidates.len() > MAX_CANDIDATE_PAIRS {
                return Err(TOO_INTRICATE);
            }
        }
        candidates.sort_unstable();
        Ok(candidates)
    }
}

impl Cell {
    /// Whether a slit along `segment` would reach the cell.
    pub(super) fn is_near(&self, segment: Segment, tolerances: &Tolerances) -> bool {
        let projection = self.polygon.projection(segment, Span::around(tolerances.kerf));
        !projection.within(segment.span().grown(tolerances.kerf)).is_empty()
    }
}
