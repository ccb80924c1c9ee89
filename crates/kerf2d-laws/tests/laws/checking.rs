//! Each law finds the violation in a scene that was made to break it, and none in a sound scene.

use kerf2d_laws::{Fault, Figure, Law, Verdict, Violation, check, initial_overlap};
use kerf2d_scene::Scene;

use crate::{CHAIN, CRATE, joined, scene, set_crate};

const WALLS: &str = r#"
    {"type": "box", "size": [12, 1], "center": [0, -0.5]}, {"type": "box", "size": [12, 1], "center": [0, 10.5]},
    {"type": "box", "size": [1, 10], "center": [-5.5, 5]}, {"type": "box", "size": [1, 10], "center": [5.5, 5]}"#;

fn verdict(scene: &Scene, law: Law) -> Verdict {
    check(scene, &[law]).unwrap().remove(0)
}

fn violation(scene: &Scene, law: Law) -> Violation {
    let verdict = verdict(scene, law);
    verdict.violation().unwrap_or_else(|| panic!("{law}: {verdict:?}")).clone()
}

fn is_between(figure: Figure, low: Figure, high: Figure) -> bool {
    (low..high).contains(&figure)
}

#[test]
fn a_crate_on_the_floor_keeps_every_law() {
    for room in [CHAIN, WALLS] {
        let laws = [Law::Energy, Law::Containment, Law::Rest, Law::Creep, Law::Overlap];
        let verdicts = check(&scene(room, CRATE, ""), &laws).unwrap();
        assert!(verdicts.iter().all(|verdict| matches!(verdict, Verdict::Held(_))), "{verdicts:?}");
    }
}

#[test]
fn added_velocity_is_a_gain_of_energy() {
    // The crate has 5 J above the floor, and is given 50 J.
    let found = violation(&scene(WALLS, CRATE, &set_crate(r#""velocity": [0, 10]"#)), Law::Energy);
    assert_eq!((found.fault, found.step, found.body.as_str()), (Fault::EnergyGain, 11, "crate"));
    assert!(is_between(found.figure, Figure::Share(9.7), Figure::Share(10.1)), "{}", found.figure);
}

#[test]
fn a_gain_within_the_limit_is_still_measured() {
    let lifted = verdict(&scene(WALLS, CRATE, &set_crate(r#""position": [-2, 0.508]"#)), Law::Energy);
    assert!(matches!(lifted, Verdict::Held(Figure::Share(0.005..0.02))), "{lifted:?}");
}

#[test]
fn a_body_outside_the_room_has_escaped() {
    for room in [CHAIN, WALLS] {
        let found = violation(&scene(room, CRATE, &set_crate(r#""position": [8, 5]"#)), Law::Containment);
        assert_eq!((found.fault, found.step, found.body.as_str()), (Fault::Escape, 11, "crate"));
    }
}

#[test]
fn a_piece_beyond_a_partition_has_escaped() {
    let partition =
        r#"{"name": "partition", "kind": "static", "shapes": [{"type": "box", "size": [0.02, 30]}]}"#;
    let slice = r#"{"type": "slice", "step": 0, "path": [[-2, -1], [-2, 2]]}"#;
    let actions = format!("{slice}, {}", set_crate(r#""position": [2, 0.5]"#));
    let found = violation(&scene(CHAIN, &format!("{partition}, {CRATE}"), &actions), Law::Containment);
    assert!(is_between(found.figure, Figure::Length(1.7), Figure::Length(2.3)), "{found}");
    assert!(matches!(verdict(&scene(CHAIN, CRATE, &actions), Law::Containment), Verdict::Held(_)));
}

#[test]
fn a_body_past_the_limits_has_run_away() {
    let away = set_crate(r#""position": [9, 0], "velocity": [1000000, 0]"#);
    let found = violation(&scene(CHAIN, CRATE, &away), Law::Containment);
    assert_eq!((found.fault, found.body.as_str()), (Fault::RanAway, "crate"));
}

#[test]
fn a_law_whose_conditions_are_not_met_does_not_apply() {
    let open = scene(r#"{"type": "box", "size": [12, 1], "center": [0, -0.5]}"#, CRATE, "");
    assert_eq!(verdict(&open, Law::Containment), Verdict::NotApplicable);
    let ball = r#"{"position": [0, 1], "shapes": [{"type": "circle", "radius": 1}]}"#;
    assert_eq!(verdict(&scene(CHAIN, ball, ""), Law::Rest), Verdict::NotApplicable);
}

/// A wheel in mid-air, whose brake an action turns into a motor. Its rim then moves at half of `speed`.
fn driven_wheel(speed: f32) -> Scene {
    let wheel = r#"{"name": "wheel", "position": [0, 5], "rolling_resistance": 0.1, "shapes": [{"type": "circle", "radius": 0.5}]}"#;
    let axle = r#"{"type": "revolute", "name": "axle", "b": "wheel", "anchor": [0, 5], "motor": {"speed": 0, "max": 99}}"#;
    let start = format!(
        r#"{{"type": "set_joint", "step": 0, "name": "axle", "motor": {{"speed": {speed}, "max": 99}}}}"#
    );
    joined(scene(CHAIN, wheel, &start), axle)
}

#[test]
fn rest_tells_real_motion_from_motion_that_never_ends() {
    assert_eq!(violation(&driven_wheel(2.0), Law::Rest).fault, Fault::PerpetualMotion);
    // It stays awake, though it gets almost nowhere.
    assert_eq!(violation(&driven_wheel(0.04), Law::Rest).fault, Fault::Jitter);
    let mut sliding = scene(CHAIN, CRATE, &set_crate(r#""velocity": [5, 0]"#));
    sliding.steps = 20;
    assert_eq!(verdict(&sliding, Law::Rest), Verdict::StillMoving);
}

#[test]
fn a_body_that_sinks_too_slowly_to_stay_awake_creeps() {
    let damped = r#"{"name": "mote", "position": [0, 5], "linear_damping": 10, "gravity_scale": 0.001,
        "shapes": [{"type": "box", "size": [1, 1]}]}"#;
    let found = violation(&scene(CHAIN, damped, ""), Law::Creep);
    assert!(is_between(found.figure, Figure::Length(0.008), Figure::Length(0.012)), "{found}");
}

#[test]
fn sleeping_bodies_that_share_space_overlap() {
    let sleeper = |name: &str, x: f32, shape: &str| {
        format!(r#"{{"name": "{name}", "asleep": true, "position": [{x}, 5], "shapes": [{shape}]}}"#)
    };
    let shapes = [
        r#"{"type": "box", "size": [1, 1]}"#,
        r#"{"type": "circle", "radius": 0.5}"#,
        r#"{"type": "capsule", "a": [-0.3, 0], "b": [0.3, 0], "radius": 0.2}"#,
    ];
    for (a, b) in shapes.iter().flat_map(|a| shapes.map(|b| (a, b))) {
        let pair = |x| scene(CHAIN, &format!("{}, {}", sleeper("a", 0.0, a), sleeper("b", x, b)), "");
        assert_eq!(initial_overlap(&pair(1.01)).unwrap(), 0.0);
        let mut overlapping = pair(0.9);
        overlapping.steps = 0;
        let found = violation(&overlapping, Law::Overlap);
        assert_eq!((found.body.as_str(), &found.fault), ("b", &Fault::Overlap { with: "a".into() }));
        assert!(is_between(found.figure, Figure::Length(0.099), Figure::Length(0.101)), "{found}");
    }
}
