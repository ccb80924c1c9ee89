//! A tip's passage through a soft body, as points in the world that are advected with the material.
//!
//! Rest coordinates would not do, since the two sides of a slit share theirs, and a rope has none beside it.

use glam::{DVec2, Vec2};

use super::slicing::Slicing;
use super::tip_path::{Leg, TipPath};
use crate::cutting::split::split_soft;
use crate::geometry::{Segment, area_of};
use crate::math::max;
use crate::matter::Blade;
use crate::soft::plan_slices;
use crate::state::{SoftBodyData, WorldState};
use crate::store::SharedSort;

/// The tip is sampled at this share of the mean side of the rim.
const SAMPLE_SPACING: f32 = 0.5;
/// A passage begins this share of a side outside the rim, so that its first point stays outside.
const LEAD_IN: f64 = 0.1;

/// Fills `points` with where the material that the tip went through is now, and returns whether that crosses
/// the rim. `earlier` is the path so far, which is carried along.
pub(super) fn follow(
    tip_path: &TipPath,
    soft: &SoftBodyData,
    earlier: Option<&mut Vec<Vec2>>,
    points: &mut Vec<Vec2>,
) -> bool {
    let world = tip_path.world;
    let carried = |(time, point): (f32, Vec2)| match tip_path.has_moved(soft.proxy_body) && time < 1.0 {
        true => point + travel_at(tip_path, soft, time, point) * (1.0 - time),
        false => point,
    };
    earlier.into_iter().flatten().for_each(|point| *point = carried((0.0, *point)));

    let perimeter: f64 = boundary(world, soft).map(|(side, _)| side.length).sum();
    let spacing =
        max(SAMPLE_SPACING * perimeter as f32 / soft.boundary.sides.len() as f32, world.tolerances.slop);
    let count = |leg: Leg| {
        let lengths = soft.nodes.iter().map(|&node| leg.length_against(tip_path.sweep(node).travel));
        lengths.fold(0.0, max) / spacing
    };
    points.extend(tip_path.samples(count).map(carried));
    legs(points).any(|leg| boundary(world, soft).any(|(side, _)| crossing(leg, side).is_some()))
}

/// The travel over the step of the material that is at `point` at `time`, or else of the nearest.
fn travel_at(tip_path: &TipPath, soft: &SoftBodyData, time: f32, point: Vec2) -> Vec2 {
    let node = |place: u32| {
        let sweep = tip_path.sweep(soft.nodes[place as usize]);
        (sweep.center + sweep.travel * time, sweep.travel)
    };
    for triangle in &soft.mesh.triangles {
        let [a, b, c] = triangle.map(node);
        let weights = [[point, b.0, c.0], [a.0, point, c.0], [a.0, b.0, point]].map(area_of);
        let whole = weights[0] + weights[1] + weights[2];
        if whole > 0.0 && weights.iter().all(|&weight| weight >= 0.0) {
            return (a.1 * weights[0] + b.1 * weights[1] + c.1 * weights[2]) / whole;
        }
    }
    let on_sides = soft.boundary.sides.iter().map(|side| {
        let [a, b] = side.ends.map(node);
        let share = ((point - a.0).dot(b.0 - a.0) / max(a.0.distance_squared(b.0), f32::MIN_POSITIVE))
            .clamp(0.0, 1.0);
        (point.distance_squared(a.0.lerp(b.0, share)), a.1.lerp(b.1, share))
    });
    on_sides.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec2::ZERO, |(_, travel)| travel)
}

/// Cuts along the passages of `path` that are complete, and leaves in it only the one that is not.
pub(super) fn cut(world: &mut WorldState, proxy_body: u32, path: &mut Vec<Vec2>) -> Option<Slicing> {
    let soft = world.soft_bodies.of_proxy_body(proxy_body, &world.bodies)?;
    let (mut has_come_out, mut entry) = (false, None);
    for (index, leg) in legs(path).enumerate() {
        let crossed = boundary(world, soft)
            .filter_map(|(side, is_strand)| Some((crossing(leg, side)?, side, is_strand)));
        let mut crossed: Vec<_> = crossed.collect();
        crossed.shared_sort_by(|a, b| a.0.total_cmp(&b.0));
        for (distance, side, is_strand) in crossed {
            let goes_in = !is_strand && side.direction.perp_dot(leg.direction) > 0.0;
            has_come_out |= is_strand || (!goes_in && entry.is_some());
            entry = goes_in.then(|| (index, leg.at(distance - LEAD_IN * side.length).as_vec2()));
        }
    }
    let blade = has_come_out.then(|| Blade::new(path, &world.tolerances));
    match entry {
        Some((index, start)) => _ = path.splice(..=index, [start]),
        None => path.clear(),
    }
    let soft_cut = plan_slices(world, &blade?.ok()?, |soft| soft.proxy_body == proxy_body).ok()?.pop()?;
    let ends = [soft_cut.faces.first()?[0], soft_cut.faces.last()?[1]];
    Some(Slicing { ends, pieces: split_soft(world, soft_cut) })
}

fn legs(points: &[Vec2]) -> impl Iterator<Item = Segment> {
    points.windows(2).map(|ends| Segment::new(ends[0].as_dvec2(), ends[1].as_dvec2()))
}

/// Each side as it is now, and whether it is a strand. Any other has the material on its left.
fn boundary<'a>(world: &'a WorldState, soft: &'a SoftBodyData) -> impl Iterator<Item = (Segment, bool)> + 'a {
    soft.boundary.sides.iter().map(|side| {
        let [a, b]: [DVec2; 2] =
            soft.bodies_at(side.ends).map(|node| world.bodies.motions[node as usize].center.as_dvec2());
        (Segment::new(a, b), side.before.is_none())
    })
}

/// How far along `leg` it crosses `side`. Both are grown by a hair, so that no crossing is lost at a corner.
fn crossing(leg: Segment, side: Segment) -> Option<f64> {
    const HAIR: f64 = 1e-9;
    let sine = leg.direction.perp_dot(side.direction);
    let [along_leg, along_side] =
        [side, leg].map(|other| (side.start - leg.start).perp_dot(other.direction) / sine);
    let is_on =
        |distance: f64, length: f64| length > 0.0 && (-HAIR..=1.0 + HAIR).contains(&(distance / length));
    (is_on(along_leg, leg.length) && is_on(along_side, side.length)).then_some(along_leg)
}
