//! What the engine knows and a game would not show.

use std::collections::{BTreeMap, HashSet};
use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use kerf2d::{Aabb, BodyKind, BodyRef, ContactRef, Entity, JointKind, JointRef, Rotation, SoftBodyRef};

use super::figure::outline;
use super::seen::Seen;
use super::tiles::in_model_frame;
use crate::color::{Color, Pen, palette};
use crate::frames::{ScreenPoint, WorldPoint};
use crate::list::DrawList;
use crate::list::region::{FLATNESS, rectangle};

/// Something that a [`Painter`](crate::Painter) can draw over the bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Layer {
    /// The convex parts that collide.
    Fixtures,
    /// The upright box round each body.
    Bounds,
    /// The springs inside soft bodies.
    Springs,
    /// Rods, springs, pivots, gears and pulleys.
    Joints,
    /// Each point of contact, with its normal.
    Contacts,
    /// The centre of mass of each dynamic body.
    Centers,
    /// Sleeping bodies, in grey.
    Sleep,
}

const THIN: Pen = Pen::new(palette::INK, 1.0);

pub(super) fn draw(list: &mut DrawList, layer: Layer, seen: &Seen<'_>) {
    let (rigid, soft) = (seen.rigid.iter().copied(), seen.soft.iter().copied());
    match layer {
        Layer::Fixtures => rigid.for_each(|body| fixtures(list, body)),
        Layer::Bounds => {
            for bounds in rigid.map(BodyRef::bounds).chain(soft.map(SoftBodyRef::bounds)) {
                list.closed_line(rectangle(bounds).map(WorldPoint), Pen::new(palette::PLUM, 1.0));
            }
        }
        Layer::Joints => {
            let joints = rigid.flat_map(BodyRef::joints).chain(soft.flat_map(SoftBodyRef::joints));
            let once_each: BTreeMap<_, _> = joints.map(|found| (found.id(), found)).collect();
            once_each.into_values().for_each(|found| joint(list, found));
        }
        Layer::Contacts => {
            // Every contact has a party that moves, and a floor in view may touch much that is not.
            let moving = rigid.filter(|body| body.kind() != BodyKind::Static);
            contacts(list, moving.flat_map(BodyRef::contacts).chain(soft.flat_map(SoftBodyRef::contacts)));
        }
        Layer::Centers => {
            let dynamic = rigid.filter(|body| body.kind() == BodyKind::Dynamic).map(BodyRef::center);
            dynamic.chain(soft.map(SoftBodyRef::center)).for_each(|point| center(list, point));
        }
        // These are drawn with each body.
        Layer::Springs | Layer::Sleep => {}
    }
}

fn fixtures(list: &mut DrawList, body: BodyRef<'_>) {
    let tolerance = FLATNESS / list.camera().pixels_per_meter();
    let view = list.camera().visible_bounds().grown(1.0 / list.camera().pixels_per_meter());
    for (_, part) in body.parts_in(in_model_frame(view, body.pose())) {
        list.closed_line(
            outline(part, tolerance).into_iter().map(|point| WorldPoint(body.pose().to_world(point))),
            THIN,
        );
    }
}

fn joint(list: &mut DrawList, joint: JointRef<'_>) {
    let [from, to] = joint.anchors().map(|anchor| list.camera().to_screen(WorldPoint(anchor)));
    // Marks are sized in pixels, but shrink in a wide view, where they would bury the bodies.
    let radius = (list.camera().pixels_per_meter() / 10.0).min(3.5);
    if let Some(grounds) = joint.ground_points() {
        let [over_a, over_b] = grounds.map(|ground| list.camera().to_screen(WorldPoint(ground)));
        list.line([from, over_a, over_b, to], Pen::new(palette::INK, 1.5));
        [over_a, over_b].into_iter().for_each(|sheave| pivot(list, sheave, 1.6 * radius));
        pivot(list, from, radius);
    } else if joint.kind() == JointKind::Gear {
        // The ground has no wheel to mark.
        let [a, b] = joint.entities().map(|entity| entity != Entity::Ground);
        if a && b {
            list.line([from, to], THIN);
        }
        for (center, _) in [(from, a), (to, b)].into_iter().filter(|end| end.1) {
            list.closed_line(cog(center.0, 2.6 * radius), THIN);
        }
        return;
    } else if from.0.distance(to.0) > 1.0 {
        if joint.spring().is_some() && joint.kind() != JointKind::Drive {
            list.line(zigzag(from.0, to.0, radius), THIN);
        } else {
            list.line([from, to], Pen::new(palette::INK, 1.5));
        }
        pivot(list, from, radius);
    }
    pivot(list, to, radius);
}

fn pivot(list: &mut DrawList, point: ScreenPoint, radius: f32) {
    list.dot(point, radius, palette::INK);
    if radius > 2.0 {
        list.dot(point, radius - 1.7, palette::PAPER);
    }
}

fn cog(center: Vec2, radius: f32) -> [ScreenPoint; 32] {
    std::array::from_fn(|i| {
        let reach = if i % 4 < 2 { radius } else { 0.75 * radius };
        ScreenPoint(center + Rotation::from_angle(i as f32 * TAU / 32.0) * vec2(reach, 0.0))
    })
}

fn zigzag(from: Vec2, to: Vec2, reach: f32) -> [ScreenPoint; 14] {
    let side = (to - from).perp().normalize_or_zero() * reach;
    let sway = [0.0, 0.0, 1.0, -1.0, 1.0, -1.0, 1.0, -1.0, 1.0, -1.0, 1.0, -1.0, 0.0, 0.0];
    std::array::from_fn(|i| ScreenPoint(from.lerp(to, i as f32 / 13.0) + side * sway[i]))
}

/// A contact may be given once for each of its parties.
fn contacts<'a>(list: &mut DrawList, contacts: impl Iterator<Item = ContactRef<'a>>) {
    const RED: Color = Color::from_hex(0xD6_1F45);
    let (area, length) = (list.camera().visible_bounds(), 9.0 / list.camera().pixels_per_meter());
    let mut drawn = HashSet::new();
    for contact in contacts {
        for point in contact.points().filter(|&point| area.contains(Aabb::new(point, point))) {
            let ends = [point, point + contact.normal() * length];
            if drawn.insert(ends.map(|end| end.to_array().map(f32::to_bits))) {
                list.line(ends.map(WorldPoint), Pen::new(RED, 1.0));
                list.dot(WorldPoint(point), 2.0, RED);
            }
        }
    }
}

fn center(list: &mut DrawList, center: Vec2) {
    let center = list.camera().to_screen(WorldPoint(center));
    list.dot(center, 4.5, Color::WHITE);
    for arm in [vec2(4.5, 0.0), vec2(0.0, 4.5)] {
        list.line([center.0 - arm, center.0 + arm].map(ScreenPoint), THIN);
    }
}
