//! Takes a shape out of a soft body: it is cut along the outline, and the pieces inside are dropped.

use glam::DVec2;

use super::cut::{MOST_STRAY, SoftCut, check_work, cuttable_soft_bodies};
use super::editable_mesh::EditableMesh;
use super::instantiation::editable_mesh_of;
use super::slicer::MeshSlicer;
use crate::error::{Error, Result};
use crate::geometry::{Segment, sides, signed_area, simplify_loop};
use crate::math::min;
use crate::matter::Cutter;
use crate::state::{SoftBodyData, WorldState};

const TOO_INTRICATE: Error =
    Error::Invalid { what: "shape", why: "it has too many corners within one soft body: simplify it" };

/// Plans the carving of the soft bodies that `is_chosen`.
pub(crate) fn plan_carvings(
    world: &WorldState,
    cutter: &Cutter,
    is_chosen: impl Fn(&SoftBodyData) -> bool,
) -> Result<Vec<SoftCut>> {
    let chosen = cuttable_soft_bodies(world, cutter.bounds()).filter(|(_, soft, _)| is_chosen(soft));
    chosen.filter_map(|(slot, ..)| plan_carving(world, slot, cutter).transpose()).collect()
}

fn plan_carving(world: &WorldState, slot: u32, cutter: &Cutter) -> Result<Option<SoftCut>> {
    let soft = &world.soft_bodies.data[slot as usize];
    let editable = editable_mesh_of(&world.bodies, &world.joints, &world.soft_bodies, slot);
    let (bounds, stray) =
        (world.tolerances.widened(editable.bounds()), f64::from(MOST_STRAY * editable.spacing()));
    let loops: Vec<_> = cutter.outline().iter().map(|points| coarsened(points, stray)).collect();
    // A ray to the right tells what is covered, and only sides at the body's height can cross one.
    let (bottom, top) = (f64::from(bounds.min.y), f64::from(bounds.max.y));
    let all = loops.iter().flat_map(|points| sides(points));
    let abreast: Vec<_> = all.filter(|(a, b)| a.y.max(b.y) >= bottom && a.y.min(b.y) <= top).collect();
    let is_covered = |point: DVec2| winding(&abreast, point) != 0;
    let segments = abreast.iter().map(|&(a, b)| Segment::new(a, b));
    let borders: Vec<_> = segments.filter(|side| side.bounds().overlaps(bounds)).collect();
    check_work(abreast.len(), editable.mesh.spring_edges().count() + 10 * borders.len(), TOO_INTRICATE)?;

    // A body that was thin from the start must not vanish at a touch.
    let least_depth = min(editable.least_depth(&soft.material, &world.tolerances), 0.5 * editable.depth());
    let mut slicer = MeshSlicer::new(&editable, &world.tolerances);
    slicer.partition(&borders, is_covered);
    let opened = slicer.open(&borders, &editable, &soft.material);
    let has_opened = opened.is_some();
    let (faces, mut pieces) = opened.unwrap_or_else(|| (Vec::new(), editable.into_pieces()));
    let count = pieces.len();
    pieces.retain(|piece| !(is_mostly(piece, is_covered) || has_opened && piece.is_sliver(least_depth)));
    Ok((has_opened || pieces.len() < count).then_some(SoftCut { proxy_body: soft.proxy_body, faces, pieces }))
}

/// The loop to within `stray`, and more closely if it is narrow.
fn coarsened(points: &[DVec2], stray: f64) -> Vec<DVec2> {
    let perimeter: f64 = sides(points).map(|(a, b)| a.distance(b)).sum();
    simplify_loop(points, stray.min(0.05 * signed_area(points).abs() / perimeter))
}

fn winding(sides: &[(DVec2, DVec2)], point: DVec2) -> i32 {
    let crossing = |&(a, b): &(DVec2, DVec2)| {
        let rise = i32::from(b.y > point.y) - i32::from(a.y > point.y);
        if f64::from(rise) * (a - point).perp_dot(b - point) > 0.0 { rise } else { 0 }
    };
    sides.iter().map(crossing).sum()
}

/// Whether `holds` at the middles of most of its triangles and strands.
fn is_mostly(piece: &EditableMesh, holds: impl Fn(DVec2) -> bool) -> bool {
    let triangles =
        piece.mesh.triangles.iter().map(|&triangle| piece.points(triangle).iter().sum::<DVec2>() / 3.0);
    let strands =
        piece.mesh.strands.iter().map(|strand| piece.points(strand.ends).iter().sum::<DVec2>() / 2.0);
    triangles.chain(strands).map(|middle| if holds(middle) { 1 } else { -1 }).sum::<i32>() > 0
}
