//! Cuts a soft body along a blade, as it now stands: finds the passages, and opens the mesh along them.

use glam::{DVec2, Vec2};

use super::fabric::Fabric;
use super::knife::{Knife, crossing};
use super::surgery::Surgery;
use crate::dynamics::{Dynamics, Rim, Tissue};
use crate::error::{Error, Result};
use crate::geometry::{Segment, simplify};
use crate::math::Aabb;
use crate::matter::Blade;
use crate::tolerances::Tolerances;

/// A curved blade is followed to within this share of the mean spring.
const MOST_STRAY: f32 = 0.02;
/// The most that the blade's segments within a body, times its springs, may come to.
const MAX_WORK: usize = 50_000_000;

/// A cut that is yet to be made.
pub(crate) struct Incision {
    pub shell: u32,
    pub faces: Vec<[Vec2; 2]>,
    pieces: Vec<Fabric>,
}

/// The points of the blade from where it enters the flesh to where it leaves.
type Passage = Vec<DVec2>;

impl Dynamics {
    /// Plans the cuts of the soft bodies that `is_chosen`.
    pub(crate) fn plan_incisions(
        &self,
        blade: &Blade,
        is_chosen: impl Fn(&Tissue) -> bool,
    ) -> Result<Vec<Incision>> {
        let reach = blade.segments().fold(Aabb::EMPTY, |all, segment| all.union(segment.bounds()));
        let mut incisions = Vec::new();
        for (slot, tissue) in self.tissues.slots.live().iter().zip(self.tissues.iter()) {
            if !self.bodies.is_cuttable(tissue.shell) || !self.bodies.traits[tissue.shell as usize].is_enabled
            {
                continue;
            }
            let centers = || tissue.nodes.iter().map(|&node| self.bodies.motions[node as usize].center);
            let bounds = if tissue.has_hull() { tissue.hull.bounds } else { Aabb::around(centers()) };
            let bounds = self.tolerances.widened(bounds);
            if bounds.overlaps(reach)
                && is_chosen(tissue)
                && blade.segments().any(|s| s.bounds().overlaps(bounds))
            {
                incisions.extend(plan(tissue, &self.fabric_of(slot), blade, bounds, &self.tolerances)?);
            }
        }
        Ok(incisions)
    }

    /// Returns the shells of the pieces.
    pub(crate) fn incise(&mut self, incision: Incision) -> Vec<u32> {
        let slot = self.bodies.tissue_of(incision.shell);
        slot.map_or(Vec::new(), |slot| self.reweave(slot, incision.pieces))
    }
}

fn plan(
    tissue: &Tissue,
    fabric: &Fabric,
    blade: &Blade,
    bounds: Aabb,
    tolerances: &Tolerances,
) -> Result<Option<Incision>> {
    let springs = tissue.mesh.fibres().count();
    let spacing = tissue.mesh.fibres().map(|fibre| tissue.rest_length(fibre)).sum::<f32>() / springs as f32;
    let path: Vec<_> = blade
        .segments()
        .map(|segment| segment.start)
        .chain(blade.segments().last().map(Segment::end))
        .collect();
    let path = simplify(&path, (MOST_STRAY * spacing).into());
    let segments = || path.windows(2).map(|ends| Segment::new(ends[0], ends[1]));
    let near: Vec<_> = segments().filter(|segment| segment.bounds().overlaps(bounds)).collect();
    check_work(near.len(), springs)?;
    let rounding = 4.0 * f32::EPSILON * bounds.min.abs().max(bounds.max.abs()).max_element();
    let width = tolerances.kerf + f64::from(rounding);

    let passages = passages(&near, fabric, &tissue.rim, width);
    check_work(near.len() + passages.len(), springs + 4 * passages.len())?;
    let least_depth = fabric.least_depth(&tissue.flesh, tolerances);
    let finish = |mut knife: Knife| {
        knife.rejoin_slivers(least_depth);
        near.iter().for_each(|&segment| knife.cut_strands(segment, tissue.flesh.radius.into()));
        let Knife { mut surgery, faces, .. } = knife;
        surgery.has_cut().then(|| {
            surgery.open_slits();
            surgery.tidy(spacing);
            Incision { shell: tissue.shell, faces, pieces: surgery.finish(fabric, &tissue.flesh) }
        })
    };
    let is_sound = |incision: &Incision| {
        let is_flat = |piece: &Fabric| piece.mesh.triangles.iter().any(|&t| piece.rest_area(t) <= 0.0);
        !incision.pieces.iter().any(|piece| piece.is_sliver(least_depth) || is_flat(piece))
    };
    let mut kept = Knife { surgery: Surgery::new(fabric.clone()), width, faces: Vec::new() };
    let mut all = kept.clone();
    passages.iter().for_each(|passage| all.follow(passage));
    let whole = finish(all);
    if whole.as_ref().is_none_or(is_sound) {
        return Ok(whole);
    }
    // Rounding has flattened a triangle. The passages are added one by one, so that only the faulty one is lost.
    check_work(20 * passages.len(), springs + 4 * passages.len())?;
    for passage in &passages {
        let mut tried = kept.clone();
        tried.follow(passage);
        if finish(tried.clone()).as_ref().is_none_or(is_sound) {
            kept = tried;
        }
    }
    Ok(finish(kept).filter(is_sound))
}

fn check_work(segments: usize, springs: usize) -> Result<()> {
    let why = "it turns or crosses too often within one soft body: simplify it";
    if segments.saturating_mul(springs + segments) > MAX_WORK {
        Err(Error::Invalid { what: "path", why })
    } else {
        Ok(())
    }
}

/// The stretches of the blade that run right through the flesh. Its ends reach `width` farther.
fn passages(segments: &[Segment], fabric: &Fabric, rim: &Rim, width: f64) -> Vec<Passage> {
    let (mut passages, mut open) = (Vec::new(), None::<Passage>);
    for &line in segments {
        // Each crossing of the whole line, and how it changes the depth of flesh.
        let sides = rim.sides.iter().filter(|side| side.before.is_some());
        let ends = sides.map(|side| side.ends.map(|end| fabric.knots[end as usize].position.as_dvec2()));
        let step = |ends: [DVec2; 2]| if line.offset(ends[0]) < 0.0 { -1 } else { 1 };
        let mut steps: Vec<(f64, i32)> =
            ends.filter_map(|ends| Some((crossing(line, ends)?.1, step(ends)))).collect();
        steps.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

        let (mut depth, mut entry, mut carried) = (0, 0.0, open.take());
        for (distance, step) in steps {
            depth += step;
            if depth == 1 && step == 1 {
                entry = distance;
            } else if depth == 0 && step == -1 && distance >= -width && entry <= line.length + width {
                let begun = if entry >= -width { Some(vec![line.at(entry)]) } else { carried.take() };
                let Some(mut passage) = begun else { continue };
                if distance <= line.length + width {
                    passage.push(line.at(distance));
                    passages.push(passage);
                } else {
                    passage.push(line.end());
                    open = Some(passage);
                }
            }
        }
    }
    passages
}
