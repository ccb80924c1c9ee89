//! Random `shatter`, `slice` and `carve` actions.

use kerf2d::{Vec2, vec2};
use kerf2d_scene::format::{ActionKind, Carve, Shatter, Slice};

use super::build::{action, circle, with};
use super::layout::{Layout, Placed};
use crate::random::Random;

/// Cuts happen by this step, which leaves the pieces time to settle.
const LAST_STEP: u32 = 180;

fn step(random: &mut Random) -> u32 {
    if random.chance(0.6) { 0 } else { random.integer(1..=LAST_STEP) }
}

pub(super) fn point_in(random: &mut Random, target: Placed) -> Vec2 {
    target.bounds.min + target.bounds.size() * vec2(random.uniform(0.1..0.9), random.uniform(0.1..0.9))
}

pub(super) fn shatter(random: &mut Random, layout: &mut Layout, target: Placed) {
    let shatter = with(|shatter: &mut Shatter| {
        shatter.name = layout.scene.bodies[target.index].name.clone();
        shatter.point = point_in(random, target);
        shatter.pieces = random.log_uniform(4.0..48.0) as u32;
        shatter.seed = random.integer(0..=9999).into();
    });
    layout.scene.actions.push(action(step(random), ActionKind::Shatter(shatter)));
}

/// Straight cuts right across the room, through the place where `target` starts.
pub(super) fn slices(random: &mut Random, layout: &mut Layout, target: Placed, count: u32) {
    let step = step(random);
    for _ in 0..count {
        let (through, along) = (point_in(random, target), random.direction() * layout.bounds.size().length());
        let slice = with(|slice: &mut Slice| slice.path = vec![through - along, through + along]);
        layout.scene.actions.push(action(step, ActionKind::Slice(slice)));
    }
}

/// A round crater where `target` starts, which may leave only a scrap of it.
pub(super) fn crater(random: &mut Random, layout: &mut Layout, target: Placed) {
    let radius = target.bounds.size().length() * random.uniform(0.1..0.5);
    let carve = with(|carve: &mut Carve| carve.shape = circle(radius, point_in(random, target)));
    layout.scene.actions.push(action(step(random), ActionKind::Carve(carve)));
}
