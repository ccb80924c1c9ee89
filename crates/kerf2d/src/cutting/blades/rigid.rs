//! A tip's passage through a rigid body, in that body's model frame.

use glam::Vec2;

use super::slicing::Slicing;
use super::tip_path::{Leg, TipPath};
use crate::cutting::split::split_rigid;
use crate::math::{Aabb, Pose};
use crate::matter::Blade;
use crate::state::WorldState;

/// Fills `points` with the tip's path as the body saw it, and returns whether that comes near its matter.
/// `earlier` is the path so far. It is forgotten if the body has jumped since.
pub(super) fn follow(
    tip_path: &TipPath,
    body: u32,
    earlier: Option<&mut Vec<Vec2>>,
    points: &mut Vec<Vec2>,
) -> bool {
    let (sweep, tolerances) = (tip_path.sweep(body), &tip_path.world.tolerances);
    // A turning frame bends a straight leg, and a chord lies an eighth of the acceleration from its arc.
    let chords = |leg: Leg| {
        let turn = sweep.turn.abs() * leg.duration();
        let acceleration =
            turn * (turn * leg.ends[0].distance(sweep.center) + 2.0 * leg.length_against(sweep.travel));
        (acceleration / (4.0 * tolerances.slop)).sqrt()
    };
    points.extend(tip_path.samples(chords).map(|(time, tip)| tip_path.pose_at(body, time).to_model(tip)));

    let rounding = 8.0 * f32::EPSILON * (sweep.center.abs() + points[0].abs()).max_element();
    let has_jumped = |earlier: &&mut Vec<Vec2>| {
        earlier.last().is_some_and(|last| last.distance(points[0]) > tolerances.slop + rounding)
    };
    earlier.filter(has_jumped).into_iter().for_each(Vec::clear);
    let reach = tolerances.widened(Aabb::around(points.iter().copied()));
    let solid = &tip_path.world.bodies.solids[body as usize];
    solid.any(reach, |_, part| !solid.fixture_of(part).is_sensor)
}

/// Cuts along the passages of `path` that are complete, and leaves in it only the one that is not.
pub(super) fn cut(world: &mut WorldState, body: u32, path: &mut Vec<Vec2>) -> Option<Slicing> {
    let (solid, tolerances) = (&world.bodies.solids[body as usize], &world.tolerances);
    let Ok(blade) = Blade::new(path, tolerances) else {
        path.clear();
        return None;
    };
    let passages = blade.passages(solid, Pose::IDENTITY, tolerances);
    match passages.open {
        // The blade is a simplified copy, and to simplify that again in each step would straighten a slow
        // curve.
        Some(_) if passages.complete.is_empty() => {}
        Some(chords) => {
            let tip = path[path.len() - 1];
            *path = chords.iter().map(|chord| chord.start.as_vec2()).chain([tip]).collect();
        }
        None => path.clear(),
    }
    if passages.complete.is_empty() {
        return None;
    }
    let plan = solid.plan_slice(&blade, Pose::IDENTITY, tolerances).ok()??;
    let pose = world.bodies.motions[body as usize].pose();
    let ends =
        [plan.faces().first()?.start, plan.faces().last()?.end()].map(|end| pose.to_world(end.as_vec2()));
    Some(Slicing { ends, pieces: split_rigid(world, body, plan) })
}
