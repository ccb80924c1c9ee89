//! Cuts a soft body along a blade, as it now stands: finds the passages, and opens the mesh along them.

use glam::DVec2;

use super::fabric::Fabric;
use super::incision::{Incision, MOST_STRAY, check_work, cuttable_tissues};
use super::knife::{Knife, crossing};
use super::weave::fabric_of;
use crate::error::{Error, Result};
use crate::geometry::{Segment, simplify};
use crate::math::Aabb;
use crate::matter::Blade;
use crate::state::{Rim, Tissue, WorldState};
use crate::tolerances::Tolerances;

const TOO_INTRICATE: Error =
    Error::Invalid { what: "path", why: "it turns or crosses too often within one soft body: simplify it" };

/// The points of the blade from where it enters the flesh to where it leaves.
type Passage = Vec<DVec2>;

/// Plans the cuts of the soft bodies that `is_chosen`.
pub(crate) fn plan_slices(
    world: &WorldState,
    blade: &Blade,
    is_chosen: impl Fn(&Tissue) -> bool,
) -> Result<Vec<Incision>> {
    let reach = blade.segments().fold(Aabb::EMPTY, |all, segment| all.union(segment.bounds()));
    let mut incisions = Vec::new();
    for (slot, tissue, bounds) in cuttable_tissues(world, reach) {
        if is_chosen(tissue) && blade.segments().any(|segment| segment.bounds().overlaps(bounds)) {
            incisions.extend(plan(
                tissue,
                &fabric_of(&world.bodies, &world.joints, &world.tissues, slot),
                blade,
                bounds,
                &world.tolerances,
            )?);
        }
    }
    Ok(incisions)
}

fn plan(
    tissue: &Tissue,
    fabric: &Fabric,
    blade: &Blade,
    bounds: Aabb,
    tolerances: &Tolerances,
) -> Result<Option<Incision>> {
    let springs = tissue.mesh.fibres().count();
    let spacing = fabric.spacing();
    let path: Vec<_> = blade
        .segments()
        .map(|segment| segment.start)
        .chain(blade.segments().last().map(Segment::end))
        .collect();
    let path = simplify(&path, (MOST_STRAY * spacing).into());
    let segments = || path.windows(2).map(|ends| Segment::new(ends[0], ends[1]));
    let near: Vec<_> = segments().filter(|segment| segment.bounds().overlaps(bounds)).collect();
    let check_work = |segments, springs| check_work(segments, springs, TOO_INTRICATE);
    check_work(near.len(), springs)?;
    let mut kept = Knife::new(fabric, tolerances);

    let passages = passages(&near, fabric, &tissue.rim, kept.width);
    check_work(near.len() + passages.len(), springs + 4 * passages.len())?;
    let least_depth = fabric.least_depth(&tissue.flesh, tolerances);
    let finish = |mut knife: Knife| {
        knife.rejoin_slivers(least_depth);
        let (faces, pieces) = knife.open(&near, fabric, &tissue.flesh)?;
        Some(Incision { shell: tissue.shell, faces, pieces })
    };
    let is_sound = |incision: &Incision| !incision.pieces.iter().any(|piece| piece.is_sliver(least_depth));
    let mut all = kept.clone();
    passages.iter().for_each(|passage| all.follow(passage));
    let whole = finish(all);
    if whole.as_ref().is_none_or(is_sound) {
        return Ok(whole);
    }
    // Remeshing has left a sliver after all. The passages are added one by one, so that only the faulty one is lost.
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
