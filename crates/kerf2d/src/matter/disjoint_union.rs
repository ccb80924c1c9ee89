//! The overlap-free union of parts: each is left with the mass of only what no earlier one covers.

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
    /// The edges of each part's polygon.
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
    pub(super) fn add(&mut self, mut part: Part, least_area: f64) -> Result<()> {
        let polygon = part.cell(self.tolerances).into_owned().polygon;
        let mass_polygons = self.uncovered(&polygon, least_area)?;
        if mass_polygons.as_ref().is_some_and(Vec::is_empty) {
            return Ok(());
        }
        self.tree.insert(self.parts.len() as u32, part.bounds);
        let mut edges = Vec::with_capacity(polygon.0.len());
        edges.extend(polygon.edges());
        // The long sides clip away the most, and leave the short ones of a round end little to divide.
        edges.shared_sort_by(|a, b| b.length.total_cmp(&a.length));
        self.edges.push(edges);
        if mass_polygons.is_some() {
            part = part.with_cell(Cell { mass_polygons, ..Cell::new(polygon) });
        }
        self.parts.push(part);
        Ok(())
    }

    pub(super) fn into_parts(self) -> Vec<Part> {
        self.parts
    }

    /// The fragments of `polygon` that are not yet covered, or `None` if that is all of it. They are given up
    /// once they come to less than `least_area`.
    fn uncovered(&mut self, polygon: &Polygon, least_area: f64) -> Result<Option<Vec<Polygon>>> {
        let mut earlier = Vec::new();
        self.tree.query(self.tolerances.widened(polygon.bounds()), |index| earlier.push(index as usize));
        earlier.sort_unstable();
        self.budget.begin_item();
        self.budget.spend(earlier.len());
        let area_of = |polygon: &Polygon| Moments::of_polygon(polygon).mass;
        let mut fragments: Vec<(Aabb, Polygon)> = vec![(polygon.bounds(), polygon.clone())];
        let (mut area, mut is_whole, mut outside) = (area_of(polygon), true, Vec::new());
        // The latest parts are likeliest to cover the most.
        for &index in earlier.iter().rev() {
            let (reach, edges) = (self.tolerances.widened(self.parts[index].bounds), &self.edges[index]);
            self.budget.spend(fragments.len());
            fragments.retain(|(bounds, fragment)| {
                if !bounds.overlaps(reach) {
                    return true;
                }
                self.budget.spend(edges.len());
                if fragment.is_outside(edges, self.tolerances.hair) {
                    return true;
                }
                let covered = fragment.clip(edges.iter().copied(), self.tolerances.hair, &mut outside);
                covered.inspect(|covered| (area, is_whole) = (area - area_of(covered), false)).is_none()
            });
            fragments.extend(outside.drain(..).map(|fragment| (fragment.bounds(), fragment)));
            if self.budget.is_overdrawn() {
                return Err(Error::Invalid {
                    what: "stroke",
                    why: "it crosses itself too often: draw it in parts",
                });
            } else if fragments.is_empty() || (!is_whole && area < least_area) {
                return Ok(Some(Vec::new()));
            }
        }
        Ok((!is_whole).then(|| fragments.into_iter().map(|(_, fragment)| fragment).collect()))
    }
}
