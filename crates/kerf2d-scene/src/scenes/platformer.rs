//! A drawn level for a character.

use kerf2d::{Rotation, Vec2, vec2};

use super::kit::*;
use crate::format::*;

/// Ten minutes.
const STEPS: u32 = 36_000;
const STEPS_PER_TURN: u32 = 120;

/// Drawn hills and stairs, a press, a crate, a gap, a lift and a coin. The kinematic body `hero`, whose origin is at
/// its feet, waits on the left for [`World::move_character`](kerf2d::World::move_character). The sensor
/// `coin` is on the right.
pub fn platformer() -> Scene {
    let ink = |name, points| fixed(name, Vec2::ZERO, [stroke(points, 0.2, Nib::Round)]);
    let stairs = (0..9).map(|i| vec2(-6.0 + 0.8 * (i / 2) as f32, 0.25 * ((i + 1) / 2) as f32));
    let hero = body("hero", vec2(-16.5, 1.0), [capsule(vec2(0.0, 0.4), vec2(0.0, 1.2), 0.4)]);
    let mut lift = Body { kind: BodyKind::Kinematic, ..body("lift", vec2(7.0, 0.0), [rect(3.6, 0.3)]) };
    lift.material.one_way = Some(Vec2::Y);
    let mut coin = fixed("coin", vec2(16.5, 2.0), [circle(0.4)]);
    coin.material.sensor = Some(true);
    Scene {
        steps: STEPS,
        view: Some(View { left: -18.0, right: 18.0, bottom: -4.0, top: 9.5 }),
        bodies: vec![
            ink("hills", hills(vec2(-17.5, 0.0), 11.5, 2.0)),
            ink("stairs", stairs.chain([vec2(2.5, 1.0)]).collect()),
            ink("pit", vec![vec2(1.0, -1.0), vec2(1.5, -3.0), vec2(6.5, -3.0), vec2(7.0, -1.5)]),
            ink("far hill", hills(vec2(10.5, 1.0), 7.0, 1.0)),
            body("crate", vec2(0.0, 1.6), [rect(1.0, 1.0)]),
            lift,
            Body { kind: BodyKind::Kinematic, ..body("press", vec2(-1.9, 4.7), [rect(1.2, 2.0)]) },
            coin,
            Body { kind: BodyKind::Kinematic, ..hero },
        ],
        actions: (0..=STEPS).step_by(STEPS_PER_TURN as usize).flat_map(turn_lift_and_press).collect(),
        ..Scene::default()
    }
}

/// A wavy line to the right of `start`, as a slightly shaky hand would draw it.
fn hills(start: Vec2, width: f32, count: f32) -> Vec<Vec2> {
    let point = |i: u8| {
        let share = f32::from(i) / 200.0;
        let wave = Rotation::from_angle(std::f32::consts::TAU * count * share).cos();
        start
            + vec2(width * share, 0.55 * (1.0 - wave) + 0.02 * Rotation::from_angle(0.5 * f32::from(i)).sin())
    };
    (0..=200).map(point).collect()
}

/// The lift rises for two seconds and sinks for two, and stops with the scene. The press does the opposite.
fn turn_lift_and_press(step: u32) -> [Action; 2] {
    let speed = match step {
        STEPS => 0.0,
        _ if step.is_multiple_of(2 * STEPS_PER_TURN) => 0.75,
        _ => -0.75,
    };
    [("lift", speed), ("press", 0.0 - speed)].map(|(name, speed)| {
        let set = Set { name: name.into(), velocity: Some(vec2(0.0, speed)), ..Set::default() };
        Action { step, kind: ActionKind::Set(set) }
    })
}
