//! Cuts a soft body along a blade, as it now stands: finds the passages, and opens the mesh along them.

use glam::DVec2;

use super::cut::{MOST_STRAY, SoftCut, check_work, cuttable_soft_bodies};
use super::editable_mesh::EditableMesh;
use super::instantiation::editable_mesh_of;
use super::slicer::{MeshSlicer, crossing};
use crate::error::{Error, Result};
use crate::geometry::{Segment, simplify};
use crate::math::Aabb;
use crate::matter::Blade;
use crate::state::{Boundary, SoftBodyData, WorldState};
use crate::store::SharedSort;
use crate::tolerances::Tolerances;

const TOO_INTRICATE: Error =
    Error::Invalid { what: "path", why: "it turns or crosses too often within one soft body: simplify it" };

/// The points of the blade from where it enters the material to where it leaves.
type Passage = Vec<DVec2>;

/// Plans the cuts of the soft bodies that `is_chosen`.
pub(crate) fn plan_slices(
    world: &WorldState,
    blade: &Blade,
    is_chosen: impl Fn(&SoftBodyData) -> bool,
) -> Result<Vec<SoftCut>> {
    let reach = blade.segments().fold(Aabb::EMPTY, |all, segment| all.union(segment.bounds()));
    let mut soft_cuts = Vec::new();
    for (slot, soft, bounds) in cuttable_soft_bodies(world, reach) {
        if is_chosen(soft) && blade.segments().any(|segment| segment.bounds().overlaps(bounds)) {
            soft_cuts.extend(plan(
                soft,
                &editable_mesh_of(&world.bodies, &world.joints, &world.soft_bodies, slot),
                blade,
                bounds,
                &world.tolerances,
            )?);
        }
    }
    Ok(soft_cuts)
}

fn plan(
    soft: &SoftBodyData,
    editable: &EditableMesh,
    blade: &Blade,
    bounds: Aabb,
    tolerances: &Tolerances,
) -> Result<Option<SoftCut>> {
    let springs = soft.mesh.spring_edges().count();
    let spacing = editable.spacing();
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
    let mut kept = MeshSlicer::new(editable, tolerances);

    let passages = passages(&near, editable, &soft.boundary, kept.width);
    check_work(near.len() + passages.len(), springs + 4 * passages.len())?;
    let least_depth = editable.least_depth(&soft.material, tolerances);
    let finish = |mut slicer: MeshSlicer| {
        slicer.rejoin_slivers(least_depth);
        let (faces, pieces) = slicer.open(&near, editable, &soft.material)?;
        Some(SoftCut { proxy_body: soft.proxy_body, faces, pieces })
    };
    let is_sound = |soft_cut: &SoftCut| !soft_cut.pieces.iter().any(|piece| piece.is_sliver(least_depth));
    let mut all = kept.clone();
    passages.iter().for_each(|passage| all.follow(passage));
    let whole = finish(all);
    if whole.as_ref().is_none_or(is_sound) {
        return Ok(whole);
    }
    // Remeshing has left a sliver after all. The passages are added one by one, so that only the faulty one
    // is lost.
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

/// The stretches of the blade that run right through the material. Its ends reach `width` farther.
fn passages(segments: &[Segment], editable: &EditableMesh, boundary: &Boundary, width: f64) -> Vec<Passage> {
    let (mut passages, mut open) = (Vec::new(), None::<Passage>);
    for &line in segments {
        // Each crossing of the whole line, and how it changes the depth of material.
        let sides = boundary.sides.iter().filter(|side| side.before.is_some());
        let ends = sides.map(|side| side.ends.map(|end| editable.vertices[end as usize].position.as_dvec2()));
        let step = |ends: [DVec2; 2]| if line.offset(ends[0]) < 0.0 { -1 } else { 1 };
        let mut steps: Vec<(f64, i32)> =
            ends.filter_map(|ends| Some((crossing(line, ends)?.1, step(ends)))).collect();
        steps.shared_sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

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
