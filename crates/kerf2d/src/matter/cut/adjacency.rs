//! Whether two parts are connected: a separating axis test that also checks the shared border for slits.

use glam::DVec2;
use smallvec::SmallVec;

use crate::geometry::{Polygon, Segment, Span};
use crate::matter::cell::Cell;
use crate::matter::part::Part;
use crate::matter::solid::Solid;
use crate::tolerances::Tolerances;

/// Cells that share less border than this many times `touch` only meet at a point.
const LEAST_BORDER: f64 = 4.0;

impl Solid {
    /// `cell` is that of `part`. Sensors and chains hold only to their own fixture.
    pub(super) fn is_adjacent(
        &self,
        part: &Part,
        cell: &Cell,
        other: &Part,
        tolerances: &Tolerances,
    ) -> bool {
        let stands_apart = |part: &Part| part.is_chain || self.fixture_of(part).is_sensor;
        let is_one_fixture = part.fixture == other.fixture;
        if !is_one_fixture && (stands_apart(part) || stands_apart(other)) {
            return false;
        }
        let gap = if is_one_fixture { tolerances.hair } else { tolerances.touch };
        let pair = PartPair { cells: [cell, &other.cell(tolerances)], gap, tolerances };
        if part.is_chain { pair.links_are_joined() } else { pair.polygons_are_joined() }
    }
}

struct PartPair<'a> {
    cells: [&'a Cell; 2],
    /// The widest gap across which they touch.
    gap: f64,
    tolerances: &'a Tolerances,
}

impl PartPair<'_> {
    fn slits(&self) -> impl Iterator<Item = &Segment> {
        self.cells[0].slits.iter().chain(&self.cells[1].slits)
    }

    fn links_are_joined(&self) -> bool {
        let (a, b) = (&self.cells[0].polygon.0, &self.cells[1].polygon.0);
        let kerf = self.tolerances.kerf;
        let is_whole = |joint: DVec2| self.slits().all(|slit| slit.distance_squared(joint) > kerf * kerf);
        (a[1] == b[0] && is_whole(a[1])) || (a[0] == b[1] && is_whole(a[0]))
    }

    /// They hold if they overlap deeply, or if an edge that all but separates them is a sound border.
    fn polygons_are_joined(&self) -> bool {
        let touch = self.tolerances.touch;
        let mut overlap_deeply = true;
        for (own, other) in [(0, 1), (1, 0)].map(|(i, j)| (&self.cells[i].polygon, &self.cells[j].polygon)) {
            let mut deep_vertex = 0;
            for edge in own.edges() {
                // A vertex that is deep behind one edge is seldom far from one deep behind the next.
                let mut vertices = (deep_vertex..other.0.len()).chain(0..deep_vertex);
                if let Some(found) = vertices.find(|&i| edge.offset(other.0[i]) > touch) {
                    deep_vertex = found;
                } else if other.offsets(edge).to < -touch {
                    return false;
                } else if self.is_sound_border(edge, other) {
                    return true;
                } else {
                    overlap_deeply = false;
                }
            }
        }
        overlap_deeply
    }

    /// Whether `other` lies against enough of `edge` where no slit runs.
    fn is_sound_border(&self, edge: Segment, other: &Polygon) -> bool {
        let shared =
            other.projection(edge, Span { from: -self.gap, to: self.tolerances.touch }).within(edge.span());
        let least = (LEAST_BORDER * self.tolerances.touch).min(edge.length / 2.0);
        if shared.length() <= least {
            return false;
        }
        let mut slit: SmallVec<[Span; 4]> =
            self.slits().map(|&slit| edge.near(slit, self.tolerances.kerf)).collect();
        shared.less(&mut slit).any(|rest| rest.length() > least)
    }
}
