//! Random `shatter`, `slice` and `carve` actions.

use kerf2d::{Aabb, Vec2, vec2};
use kerf2d_scene::format::{ActionKind, Carve, Shatter, Slice};

use super::build::{action, circle, with};
use super::layout::{Layout, Target};
use crate::random::Random;

/// Cuts happen by this step, which leaves the pieces time to settle.
const LAST_STEP: u32 = 180;

fn step(random: &mut Random) -> u32 {
    if random.chance(0.6) { 0 } else { random.integer(1..=LAST_STEP) }
}

pub(super) fn point_in(random: &mut Random, bounds: Aabb) -> Vec2 {
    bounds.min + bounds.size() * vec2(random.uniform(0.1..0.9), random.uniform(0.1..0.9))
}

pub(super) fn shatter(random: &mut Random, layout: &mut Layout, target: Target) {
    let shatter = with(|shatter: &mut Shatter| {
        shatter.name = target.name;
        shatter.point = point_in(random, target.bounds);
        shatter.pieces = random.log_uniform(4.0..48.0) as u32;
        shatter.seed = random.integer(0..=9999).into();
    });
    layout.scene.actions.push(action(step(random), ActionKind::Shatter(shatter)));
}

/// Straight cuts right across the room, through `target`.
pub(super) fn slices(random: &mut Random, layout: &mut Layout, target: Aabb, count: u32) {
    let step = step(random);
    for _ in 0..count {
        let (through, along) = (point_in(random, target), random.direction() * layout.bounds.size().length());
        let slice = with(|slice: &mut Slice| slice.path = vec![through - along, through + along]);
        layout.scene.actions.push(action(step, ActionKind::Slice(slice)));
    }
}

/// A round crater in `target`, which may leave only a scrap of the body there.
pub(super) fn crater(random: &mut Random, layout: &mut Layout, target: Aabb) {
    let radius = target.size().length() * random.uniform(0.1..0.5);
    let carve = with(|carve: &mut Carve| {
        carve.shape = circle(radius, point_in(random, target));
        carve.soft = !layout.scene.soft_bodies.is_empty();
    });
    layout.scene.actions.push(action(step(random), ActionKind::Carve(carve)));
}
