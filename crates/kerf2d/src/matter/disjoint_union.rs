//! The union of overlapping parts: each is left to weigh only what no earlier one covers.

use super::cell::Cell;
use super::part::Part;
use crate::error::{Error, Result};
use crate::geometry::{Budget, Divisible, Moments, Polygon, Segment, Tree};
use crate::math::Aabb;
use crate::store::SharedSort;
use crate::tolerances::Tolerances;

/// The most pairs of polygons that one stroke may compare, which is many seconds' work.
const MAX_COMPARISONS: u32 = 200_000_000;

pub(super) struct DisjointUnion<'a> {
    parts: Vec<Part>,
    /// The edges of each part's hull.
    edges: Vec<Vec<Segment>>,
    tree: Tree,
    budget: Budget,
    tolerances: &'a Tolerances,
}

impl<'a> DisjointUnion<'a> {
    pub(super) fn new(segments: usize, tolerances: &'a Tolerances) -> Self {
        let budget = Budget::new(MAX_COMPARISONS, segments);
        Self { parts: Vec::new(), edges: Vec::new(), tree: Tree::default(), budget, tolerances }
    }

    /// Adds `part`, unless others cover all but `least_area` of it.
    pub(super) fn lay(&mut self, mut part: Part, least_area: f64) -> Result<()> {
        let hull = part.cell(self.tolerances).into_owned().hull;
        let ink = self.uncovered(&hull, least_area)?;
        if ink.as_ref().is_some_and(Vec::is_empty) {
            return Ok(());
        }
        self.tree.insert(self.parts.len() as u32, part.bounds);
        let mut edges = Vec::with_capacity(hull.0.len());
        edges.extend(hull.edges());
        // The long sides settle the most, and leave the short ones of a round end little to divide.
        edges.shared_sort_by(|a, b| b.length.total_cmp(&a.length));
        self.edges.push(edges);
        if ink.is_some() {
            part = part.with_cell(Cell { ink, ..Cell::new(hull) });
        }
        self.parts.push(part);
        Ok(())
    }

    pub(super) fn into_parts(self) -> Vec<Part> {
        self.parts
    }

    /// The shares of `hull` that are not yet inked, or `None` if that is all of it. They are given up
    /// once they come to less than `least_area`.
    fn uncovered(&mut self, hull: &Polygon, least_area: f64) -> Result<Option<Vec<Polygon>>> {
        let mut earlier = Vec::new();
        self.tree.query(self.tolerances.widened(hull.bounds()), |index| earlier.push(index as usize));
        earlier.sort_unstable();
        self.budget.begin_item();
        self.budget.spend(earlier.len());
        let area_of = |polygon: &Polygon| Moments::of_polygon(polygon).mass;
        let mut shares: Vec<(Aabb, Polygon)> = vec![(hull.bounds(), hull.clone())];
        let (mut area, mut is_whole, mut outside) = (area_of(hull), true, Vec::new());
        // The latest parts are likeliest to cover the most.
        for &index in earlier.iter().rev() {
            let (reach, edges) = (self.tolerances.widened(self.parts[index].bounds), &self.edges[index]);
            self.budget.spend(shares.len());
            shares.retain(|(bounds, share)| {
                if !bounds.overlaps(reach) {
                    return true;
                }
                self.budget.spend(edges.len());
                if share.is_outside(edges, self.tolerances.hair) {
                    return true;
                }
                let covered = share.peel(edges.iter().copied(), self.tolerances.hair, &mut outside);
                covered.inspect(|covered| (area, is_whole) = (area - area_of(covered), false)).is_none()
            });
            shares.extend(outside.drain(..).map(|share| (share.bounds(), share)));
            if self.budget.is_overdrawn() {
                return Err(Error::Invalid {
                    what: "stroke",
                    why: "it crosses itself too often: draw it in parts",
                });
            } else if shares.is_empty() || (!is_whole && area < least_area) {
                return Ok(Some(Vec::new()));
            }
        }
        Ok((!is_whole).then(|| shares.into_iter().map(|(_, share)| share).collect()))
    }
}
