//! Slicing: each cell is split by the lines of the blade's chords, which are then recorded as slits.

use smallvec::SmallVec;

use super::assignment::Slivers;
use super::blade::{Blade, BladeCrossing};
use super::components::ComponentSearch;
use super::part_edit::{Fragment, MAX_CANDIDATE_PAIRS, PartEdit, TOO_INTRICATE};
use super::plan::CutPlan;
use crate::error::Result;
use crate::geometry::{Divisible, Segment, Span, Split};
use crate::math::{Aabb, Pose};
use crate::matter::cell::Cell;
use crate::matter::part::Part;
use crate::matter::solid::Solid;
use crate::tolerances::Tolerances;

/// Declining one crossing can leave another making a sliver. After this many tries, slivers stay
/// with the nearest piece instead.
const MAX_TRIES: u32 = 4;
/// The most pairs of a cell and a chord that one slice may compare.
const MAX_COMPARISONS: usize = 20_000_000;
/// A crossing is declined if a sliver lies along this fraction of it.
const SLIVER_COVERAGE: f32 = 0.9;

type Chords = SmallVec<[Segment; 2]>;

impl Solid {
    /// What `blade` would do to this solid at `pose`, if anything.
    pub(crate) fn plan_slice(
        &self,
        blade: &Blade,
        pose: Pose,
        tolerances: &Tolerances,
    ) -> Result<Option<CutPlan>> {
        let mut crossings = blade.passages(self, pose, tolerances).complete;
        let mut tries = 0;
        while !crossings.is_empty() {
            let chords = crossings.concat();
            let part_edit = self.split_along(&chords, tolerances)?;
            let search = ComponentSearch::new(self, &part_edit, tolerances);
            let mut declined: Vec<usize> = search
                .slivers()
                .filter_map(|faces| crossing_along_sliver(&crossings, faces, tolerances))
                .collect();
            tries += 1;
            if declined.is_empty() || tries == MAX_TRIES {
                let assignment = search.assign(Slivers::Keep);
                return Ok(Some(CutPlan::new(part_edit, assignment, chords)));
            }
            declined.sort_unstable();
            declined.dedup();
            declined.into_iter().rev().for_each(|index| _ = crossings.remove(index));
        }
        Ok(None)
    }

    fn split_along(&self, chords: &[Segment], tolerances: &Tolerances) -> Result<PartEdit> {
        let mut candidates: Vec<(u32, usize)> = Vec::new();
        for (chord, &segment) in chords.iter().enumerate() {
            self.query_along(segment, tolerances, |part, _| candidates.push((part, chord)));
            if candidates.len() > MAX_CANDIDATE_PAIRS {
                return Err(TOO_INTRICATE);
            }
        }
        candidates.sort_unstable();
        let mut slicer =
            Slicer { part_edit: PartEdit::default(), stack: Vec::new(), comparisons: 0, tolerances };
        for run in candidates.chunk_by(|a, b| a.0 == b.0) {
            let index = run[0].0;
            slicer.slice(index, self.part(index), run.iter().map(|&(_, chord)| chords[chord]))?;
        }
        Ok(slicer.part_edit)
    }
}

/// The crossing that a sliver lies along, given the bounds of the sliver's new faces.
fn crossing_along_sliver(crossings: &[BladeCrossing], faces: Aabb, tolerances: &Tolerances) -> Option<usize> {
    let reach = tolerances.widened(faces).grown(faces.size().max_element() * (1.0 - SLIVER_COVERAGE));
    let along_sliver = crossings
        .iter()
        .map(|crossing| bounds(crossing))
        .enumerate()
        .filter(|&(_, bounds)| reach.contains(bounds));
    along_sliver.max_by(|a, b| a.1.size().length().total_cmp(&b.1.size().length())).map(|(index, _)| index)
}

fn bounds(chords: &[Segment]) -> Aabb {
    chords.iter().map(|chord| chord.bounds()).fold(Aabb::EMPTY, Aabb::union)
}

struct Slicer<'a> {
    part_edit: PartEdit,
    stack: Vec<(Fragment, Chords)>,
    comparisons: usize,
    tolerances: &'a Tolerances,
}

impl Slicer<'_> {
    /// Divides a part by the line of one chord after another, until all run along borders. Where a
    /// line runs on past its chord there is no slit, so the two sides still hold together.
    fn slice(&mut self, index: u32, part: &Part, chords: impl Iterator<Item = Segment>) -> Result<()> {
        let tolerances = self.tolerances;
        let cell = part.cell(tolerances);
        let chords: Chords = chords.filter(|&chord| cell.is_near(chord, tolerances)).collect();
        if chords.is_empty() {
            return Ok(());
        }
        self.part_edit.removed.push(index);
        self.stack.push((Fragment { cell: cell.into_owned(), is_whole: true }, chords));
        while let Some((mut fragment, chords)) = self.stack.pop() {
            self.comparisons += chords.len();
            if self.comparisons > MAX_COMPARISONS {
                return Err(TOO_INTRICATE);
            }
            // Beginning in the middle keeps the work on a long curve near linear.
            let (early, late) = chords.split_at(chords.len() / 2);
            if let Some(halves) =
                late.iter().chain(early).find_map(|&chord| halves(&fragment.cell, chord, tolerances))
            {
                for cell in halves {
                    let near =
                        chords.iter().copied().filter(|&chord| cell.is_near(chord, tolerances)).collect();
                    self.stack.push((Fragment { cell, is_whole: false }, near));
                }
            } else {
                fragment.cell.slits.extend(&chords);
                self.part_edit.add(part, fragment, bounds(&chords), tolerances)?;
            }
        }
        Ok(())
    }
}

/// The right and the left of `cell`, if `chord` runs through it.
fn halves(cell: &Cell, chord: Segment, tolerances: &Tolerances) -> Option<[Cell; 2]> {
    let through = cell.polygon.projection(chord, Span::around(0.0));
    let run = through.within(chord.span()).length();
    if through.is_empty() || run < tolerances.touch.min(through.length() / 2.0) {
        return None;
    }
    if let Split::Both(left, right) = cell.divide(chord, tolerances.snap) {
        Some([right, left])
    } else {
        None
    }
}
