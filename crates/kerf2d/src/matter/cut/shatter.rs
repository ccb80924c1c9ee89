//! Breaking into the cells of a Voronoi diagram.

use glam::DVec2;

use super::assignment::Slivers;
use super::components::ComponentSearch;
use super::part_edit::{Fragment, PartEdit};
use super::plan::CutPlan;
use super::voronoi::{Fracture, SampleTriangle, cracks, voronoi_regions};
use crate::error::Result;
use crate::geometry::{Divisible, Polygon};
use crate::matter::solid::Solid;
use crate::tolerances::Tolerances;

/// The most pieces that one shattering may be asked for.
pub(crate) const MAX_SHARDS: usize = 4096;
/// How often a shattering that gives over a fifth more pieces than were asked for is planned again.
const MAX_RETRIES: u32 = 3;

impl Solid {
    /// Breaks this solid into about `count` pieces, finer near `point` in the model frame.
    pub(crate) fn plan_shatter(
        &self,
        point: DVec2,
        count: usize,
        seed: u64,
        tolerances: &Tolerances,
    ) -> Result<Option<CutPlan>> {
        let sites = Fracture { blow: point, count, seed }.sites(
            &self.triangles(tolerances),
            self.bounds(),
            tolerances.sliver,
        );
        if sites.len() < 2 {
            return Ok(None);
        }
        // A region falls into several pieces where the body is concave. Then fewer sites are tried.
        let (mut used, mut plan) = (sites.len(), self.plan_cracks(&sites, tolerances)?);
        for _ in 0..MAX_RETRIES {
            if used == 2 || plan.piece_count() <= count + count / 5 {
                break;
            }
            used = (used * count / plan.piece_count()).max(2);
            let coarser = self.plan_cracks(&sites[..used], tolerances)?;
            if coarser.piece_count() < 2 {
                break;
            }
            plan = coarser;
        }
        Ok(plan.parts_the_body().then_some(plan))
    }

    fn plan_cracks(&self, sites: &[DVec2], tolerances: &Tolerances) -> Result<CutPlan> {
        let regions = voronoi_regions(sites, self.bounds(), tolerances);
        let part_edit = self.split_by_regions(&regions, tolerances)?;
        let assignment = ComponentSearch::new(self, &part_edit, tolerances).assign(Slivers::Keep);
        Ok(CutPlan::new(
            part_edit,
            assignment,
            cracks(&regions).flat_map(|crack| self.chords(crack, tolerances)).collect(),
        ))
    }

    /// The matter that can be cut.
    fn triangles(&self, tolerances: &Tolerances) -> Vec<SampleTriangle> {
        let mut triangles = Vec::new();
        for (_, part) in self.parts().filter(|(_, part)| !self.fixture_of(part).is_sensor) {
            for Polygon(points) in part.cell(tolerances).mass_polygons() {
                triangles.extend(
                    points[1..].windows(2).map(|pair| SampleTriangle::new([points[0], pair[0], pair[1]])),
                );
            }
        }
        triangles
    }

    fn split_by_regions(&self, regions: &[Polygon], tolerances: &Tolerances) -> Result<PartEdit> {
        let candidates = self.parts_in(regions.iter().map(Polygon::bounds), tolerances)?;
        let (mut part_edit, mut outside) = (PartEdit::default(), Vec::new());
        for run in candidates.chunk_by(|a, b| a.0 == b.0) {
            let part = self.part(run[0].0);
            let whole = part.cell(tolerances);
            part_edit.removed.push(run[0].0);
            for region in run.iter().map(|&(_, which)| &regions[which]) {
                // Each region is clipped on its own, so snapping would lose or double some mass.
                if let Some(mut cell) = whole.clip(region.edges(), tolerances.hair, &mut outside) {
                    cell.slits.extend(region.edges());
                    part_edit.add(
                        part,
                        Fragment { cell, is_whole: outside.is_empty() },
                        region.bounds(),
                        tolerances,
                    )?;
                    outside.clear();
                }
            }
        }
        Ok(part_edit)
    }
}
