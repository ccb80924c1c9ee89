//! The static bodies of a scene: a closed room, partitions that divide it, and shelves and pegs.

use kerf2d::{Rotation, Vec2, vec2};
use kerf2d_scene::format::{Body, Chain, Shape};

use super::build::{body, capsule, circle, rect, with};
use super::layout::Layout;
use super::parameters::Parameters;
use crate::part::edges;
use crate::random::Random;
use crate::room::{PARTITION, ROOM};

/// In metres.
const THINNEST_WALL: f32 = 0.02;

/// A layout that has its static bodies and nothing else.
pub(super) fn furnished_room(random: &mut Random, parameters: &Parameters) -> Layout {
    let outline = outline(random, parameters.room);
    let mut bodies = vec![room(random, parameters, &outline)];
    let mut layout = Layout::new(parameters.empty_scene(), outline);
    if random.chance(0.3) {
        bodies.push(partition(random, parameters.room));
    }
    if random.chance(0.4) {
        bodies.extend((0..random.integer(1..=4)).map(|_| obstacle(random, parameters, &layout)));
    }
    for mut body in bodies {
        body.material = parameters.surface(random);
        layout.add_static(body);
    }
    layout
}

/// Counter-clockwise, so that a chain's solid side faces in. The floor is at or below y = 0.
fn outline(random: &mut Random, size: Vec2) -> Vec<Vec2> {
    let (x, depth) = (random.uniform(-0.2..0.2), random.uniform(0.03..0.3));
    let half = random.uniform(0.03..0.2);
    let floor = match random.integer(0..=9) {
        // A slope, a valley, a trough, a square notch, a V-shaped notch, a step and rough ground.
        0 => vec![vec2(-0.5, -depth), vec2(0.5, 0.0)],
        1 => vec![vec2(-0.5, 0.0), vec2(x, -depth), vec2(0.5, 0.0)],
        2 => vec![vec2(-0.5, 0.0), vec2(x - half, -depth), vec2(x + half, -depth), vec2(0.5, 0.0)],
        3 => level_with(&[
            vec2(x - half, 0.0),
            vec2(x - half, -depth),
            vec2(x + half, -depth),
            vec2(x + half, 0.0),
        ]),
        4 => level_with(&[vec2(x - half, 0.0), vec2(x, -depth), vec2(x + half, 0.0)]),
        5 => vec![vec2(-0.5, 0.0), vec2(x, 0.0), vec2(x, -depth), vec2(0.5, -depth)],
        6 => (0..=8).map(|index| vec2(index as f32 / 8.0 - 0.5, random.uniform(-0.05..0.0))).collect(),
        _ => level_with(&[]),
    };
    floor.into_iter().chain([vec2(0.5, 1.0), vec2(-0.5, 1.0)]).map(|point| point * size).collect()
}

fn level_with(notch: &[Vec2]) -> Vec<Vec2> {
    [&[vec2(-0.5, 0.0)], notch, &[vec2(0.5, 0.0)]].concat()
}

fn room(random: &mut Random, parameters: &Parameters, outline: &[Vec2]) -> Body {
    let thickness = match random.integer(0..=2) {
        0 => {
            let chain = with(|chain: &mut Chain| (chain.points, chain.closed) = (outline.to_vec(), true));
            return body(ROOM, [Shape::Chain(chain)]);
        }
        1 => thin_wall(random),
        _ => (parameters.size * random.uniform(1.0..3.0)).max(0.25),
    };
    let sides: Vec<_> = edges(outline).collect();
    let wall = |(index, &[a, b]): (usize, &[Vec2; 2])| {
        let (along, [before, _]) = ((b - a).normalize(), sides[(index + sides.len() - 1) % sides.len()]);
        // Where the outline turns left, walls part on the outside, so the later one reaches back to fill that.
        let start = if (a - before).perp_dot(along) > 0.0 { a - along * thickness } else { a };
        let center = (start + b - along.perp() * thickness) / 2.0;
        rect(vec2(start.distance(b), thickness), center, libm::atan2f(along.y, along.x))
    };
    body(ROOM, sides.iter().enumerate().map(wall))
}

fn thin_wall(random: &mut Random) -> f32 {
    if random.chance(0.5) { THINNEST_WALL } else { random.log_uniform(THINNEST_WALL..0.1) }
}

/// A thin wall or shelf that reaches right across the room, so that nothing can go round its ends.
fn partition(random: &mut Random, room: Vec2) -> Body {
    let tilt = if random.chance(0.5) { 0.0 } else { random.uniform(-0.15..0.15) };
    let [a, b] = if random.chance(0.5) {
        let y = random.uniform(0.3..0.6);
        [vec2(-0.55, y - tilt), vec2(0.55, y + tilt)]
    } else {
        let x = random.uniform(-0.2..0.2);
        [vec2(x - tilt, -0.35), vec2(x + tilt, 1.05)]
    }
    .map(|end| end * room);
    let angle = libm::atan2f(b.y - a.y, b.x - a.x);
    body(PARTITION, [rect(vec2(a.distance(b), thin_wall(random)), (a + b) / 2.0, angle)])
}

fn obstacle(random: &mut Random, parameters: &Parameters, layout: &Layout) -> Body {
    let center = layout.random_point(random) * vec2(1.0, 0.6);
    let (length, thickness) = (parameters.room.x * random.uniform(0.1..0.4), thin_wall(random));
    let angle = if random.chance(0.5) { 0.0 } else { random.angle() };
    let half = Rotation::from_angle(angle) * vec2(length / 2.0, 0.0);
    match random.integer(0..=3) {
        0 | 1 => body("shelf", [rect(vec2(length, thickness), center, angle)]),
        2 => body("rail", [capsule(center - half, center + half, thickness / 2.0)]),
        _ => body("peg", [circle((parameters.size * random.log_uniform(0.05..0.5)).max(0.01), center)]),
    }
}
