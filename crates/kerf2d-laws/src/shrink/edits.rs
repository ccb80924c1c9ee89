//! The edits that make a scene smaller or plainer. None of them opens the room.

use std::ops::Range;

use kerf2d::Vec2;
use kerf2d_scene::Scene;
use kerf2d_scene::format::{Action, ActionKind, Body, Joint, Layout, Shape, SoftBody};

use crate::room::ROOM;

pub(super) const OF_SCENES: [fn(&mut Scene); 3] = [
    |scene| scene.substeps = Scene::default().substeps,
    |scene| scene.bodies.iter_mut().for_each(|body| body.material.restitution = None),
    |scene| scene.bodies.iter_mut().for_each(|body| body.material.friction = None),
];

/// Each is repeated while it changes something and the law stays broken.
pub(super) const OF_ACTIONS: [fn(&mut Action); 2] = [
    |action| action.step = 0,
    |action| {
        if let ActionKind::Shatter(shatter) = &mut action.kind {
            shatter.pieces = (shatter.pieces * 2 / 3).max(2).min(shatter.pieces);
        }
    },
];

pub(super) const OF_BODIES: [fn(&mut Body); 9] = [
    |body| body.velocity = Vec2::ZERO,
    |body| body.spin = 0.0,
    |body| body.angle = 0.0,
    |body| body.material.density = None,
    |body| body.material.friction = None,
    |body| body.material.restitution = None,
    |body| body.material.rolling_resistance = None,
    thin_out_strokes,
    round_motion,
];

/// Each is repeated, as for actions.
pub(super) const OF_SOFT_BODIES: [fn(&mut SoftBody); 8] = [
    |soft| soft.velocity = Vec2::ZERO,
    |soft| soft.spin = 0.0,
    |soft| soft.tear_strain = None,
    |soft| soft.yield_strain = None,
    |soft| soft.restitution = 0.0,
    |soft| soft.friction = SoftBody::default().friction,
    |soft| soft.damping = SoftBody::default().damping,
    coarsen,
];

pub(super) const OF_JOINTS: [fn(&mut Joint); 4] = [
    |joint| joint.motor = None,
    |joint| joint.spring = None,
    |joint| joint.limits = None,
    |joint| joint.a = None,
];

pub(super) fn cut_steps(scene: &mut Scene, steps: u32) {
    scene.steps = scene.steps.min(steps);
    scene.actions.retain(|action| action.step <= steps);
}

/// The joints and actions that name only those bodies go with them.
pub(super) fn drop_bodies(scene: &mut Scene, range: Range<usize>) {
    let dropped = scene.bodies.extract_if(range, |body| body.name != ROOM).map(|body| body.name).collect();
    drop_mentions(scene, dropped);
}

/// Likewise.
pub(super) fn drop_soft_bodies(scene: &mut Scene, range: Range<usize>) {
    let dropped = scene.soft_bodies.drain(range).map(|soft| soft.name).collect();
    drop_mentions(scene, dropped);
}

fn drop_mentions(scene: &mut Scene, mut names: Vec<String>) {
    let left =
        scene.bodies.iter().map(|body| &body.name).chain(scene.soft_bodies.iter().map(|soft| &soft.name));
    names.retain(|name| !left.clone().any(|other| other == name));
    let is_gone = |name: &str| names.iter().any(|gone| gone == name);
    scene.actions.retain(|action| !subject(action).is_some_and(is_gone));
    scene.joints.retain(|joint| !is_gone(&joint.b) && !joint.a.as_deref().is_some_and(is_gone));
}

pub(super) fn drop_shape(body: &mut Body, index: usize) {
    if body.name != ROOM && body.shapes.len() > 1 {
        body.shapes.remove(index);
    }
}

fn subject(action: &Action) -> Option<&str> {
    match &action.kind {
        ActionKind::Shatter(shatter) => Some(&shatter.name),
        ActionKind::Soften(soften) => Some(&soften.name),
        ActionKind::Harden(harden) => Some(&harden.name),
        ActionKind::Remove(remove) => Some(&remove.name),
        ActionKind::Push(push) => Some(&push.name),
        ActionKind::Set(set) => Some(&set.name),
        _ => None,
    }
}

/// Fewer nodes, until the spacing is half the body's length.
fn coarsen(soft: &mut SoftBody) {
    let widen = |spacing: &mut f32, points: &[Vec2]| {
        if points.iter().any(|point| point.distance(points[0]) > 3.0 * *spacing) {
            *spacing *= 1.5;
        }
    };
    match &mut soft.layout {
        Layout::Ring(ring) => ring.segments = (ring.segments * 2 / 3).max(3),
        Layout::Lattice(lattice) => widen(&mut lattice.spacing, &lattice.points),
        Layout::Rope(rope) => widen(&mut rope.spacing, &rope.points),
        _ => {}
    }
}

fn thin_out_strokes(body: &mut Body) {
    for fixture in &mut body.shapes {
        if let Shape::Stroke(stroke) = &mut fixture.shape
            && stroke.points.len() > 2
        {
            stroke.points = stroke.points.iter().step_by(2).copied().collect();
        }
    }
}

/// To two decimal places.
fn round_motion(body: &mut Body) {
    let round = |value: f32| (100.0 * value).round() / 100.0;
    (body.position, body.velocity) = (body.position.map(round), body.velocity.map(round));
    (body.angle, body.spin) = (round(body.angle), round(body.spin));
}
