//! The laws see soft bodies, and the soft family covers its ranges and meets their conditions.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use kerf2d::Event;
use kerf2d_laws::{Family, Fault, Figure, Law, Verdict, Violation, check, initial_overlap, shrink};
use kerf2d_scene::format::ActionKind;
use kerf2d_scene::{Playback, Scene};

use crate::{CHAIN, CRATE, joined, scene};

const LAWS: [Law; 3] = [Law::Energy, Law::Containment, Law::Inversion];
const JELLY: &str = r#"{"name": "jelly", "type": "lattice", "mass": 10, "hertz": 8, "spacing": 0.5,
    "points": [[1, 1], [3, 1], [3, 2], [1, 2]]}"#;
const ROPE: &str = r#"{"name": "rope", "type": "rope", "spacing": 0.5, "points": [[-4, 3], [-1, 3]]}"#;

static SCENES: LazyLock<Vec<Scene>> =
    LazyLock::new(|| (0..200).map(|seed| Family::Soft.generate(seed)).collect());

/// A crate and these soft bodies.
fn soft_scene(room: &str, soft_bodies: &str, actions: &str) -> Scene {
    let mut scene = scene(room, CRATE, actions);
    scene.soft_bodies =
        Scene::from_json(format!(r#"{{"soft_bodies": [{soft_bodies}]}}"#)).unwrap().soft_bodies;
    scene
}

fn violation(scene: &Scene, law: Law) -> Violation {
    let verdict = check(scene, &[law]).unwrap().remove(0);
    verdict.violation().unwrap_or_else(|| panic!("{law}: {verdict:?}")).clone()
}

fn kicked() -> Scene {
    let kick = r#"{"type": "set", "step": 100, "name": "jelly", "velocity": [0, 10]}"#;
    soft_scene(CHAIN, &format!("{ROPE}, {JELLY}"), kick)
}

#[test]
fn a_jelly_and_a_rope_that_drop_keep_the_laws() {
    let verdicts = check(&soft_scene(CHAIN, &format!("{JELLY}, {ROPE}"), ""), &LAWS).unwrap();
    assert!(verdicts.iter().all(|verdict| matches!(verdict, Verdict::Held(_))), "{verdicts:?}");
    assert_eq!(check(&soft_scene(CHAIN, ROPE, ""), &[Law::Inversion]).unwrap(), [Verdict::NotApplicable]);
}

#[test]
fn a_kick_to_a_jelly_is_a_gain_of_energy() {
    // The scene starts with 185 J. It has 66 J when it has landed, and is then given 500 J.
    let found = violation(&kicked(), Law::Energy);
    assert_eq!((&found.fault, found.step, found.body.as_str()), (&Fault::EnergyGain, 101, "jelly"));
    assert!(matches!(found.figure, Figure::Share(1.9..2.2)), "{found}");
}

#[test]
fn a_jelly_that_falls_through_a_wall_has_escaped() {
    let ghost = JELLY.replace(r#""mass""#, r#""mask": 0, "mass""#);
    let found = violation(&soft_scene(CHAIN, &ghost, ""), Law::Containment);
    assert_eq!((&found.fault, found.body.as_str()), (&Fault::Escape, "jelly"));
    // Its lowest nodes fall 1 m.
    assert!((26..=29).contains(&found.step), "{found}");
}

#[test]
fn a_joint_cannot_pull_a_corner_beyond_its_base() {
    let triangle = r#"{"name": "sail", "type": "custom", "mask": 0, "nodes": [[0, 5], [2, 5], [1, 6]],
        "springs": [[0, 1], [1, 2], [2, 0]], "outline": [0, 1, 2]}"#;
    let joints = r#"{"type": "revolute", "b": "sail", "anchor": [0, 5]}, {"type": "revolute", "b": "sail", "anchor": [2, 5]},
        {"type": "distance", "b": "sail", "anchor_a": [1, 2], "anchor_b": [1, 6], "rest": 2}"#;
    let verdicts = check(&joined(soft_scene(CHAIN, triangle, ""), joints), &[Law::Inversion]).unwrap();
    assert_eq!(verdicts, [Verdict::Held(Figure::Length(0.0))]);
}

#[test]
fn a_skin_that_starts_in_a_crate_overlaps_it() {
    let ring = |x| format!(r#"{{"type": "ring", "center": [{x}, 0.7], "radius": 0.5, "node_radius": 0.1}}"#);
    assert_eq!(initial_overlap(&soft_scene(CHAIN, &ring(-0.89), "")).unwrap(), 0.0);
    assert!((initial_overlap(&soft_scene(CHAIN, &ring(-0.95), "")).unwrap() - 0.05).abs() < 1e-4);
}

#[test]
fn shrinking_drops_other_soft_bodies_and_coarsens_the_cause() {
    let (shrunk, found) = shrink(&kicked(), Law::Energy, 100).unwrap().unwrap();
    assert_eq!((shrunk.bodies.len(), shrunk.soft_bodies.len(), found.body.as_str()), (1, 1, "jelly"));
    let playback = Playback::new(&shrunk).unwrap();
    assert!(playback.world().soft_bodies().all(|soft| soft.nodes().len() < 10), "{}", shrunk.to_json());
}

#[test]
fn scenes_survive_a_file_and_start_in_the_room_without_overlap() {
    for (seed, scene) in SCENES.iter().enumerate() {
        assert_eq!(&Scene::from_json(scene.to_json()).unwrap(), scene);
        let mut start = scene.clone();
        start.steps = 0;
        start.actions.retain(|action| matches!(action.kind, ActionKind::Soften(_)));
        assert!(!start.soft_bodies.is_empty(), "seed {seed}");
        assert_eq!(initial_overlap(&start).unwrap(), 0.0, "seed {seed}");
        assert!(matches!(check(&start, &[Law::Containment]).unwrap()[0], Verdict::Held(_)), "seed {seed}");
    }
}

#[test]
fn scenes_cover_every_layout_stiffness_and_action() {
    let all = || SCENES.iter().flat_map(|scene| &scene.soft_bodies);
    let kinds: BTreeSet<_> = all().filter_map(|soft| soft.name.split(' ').nth(1)).collect();
    assert_eq!(kinds, "beam blob jelly ring rope shell truss".split(' ').collect());
    assert!(all().any(|soft| soft.hertz < 2.0) && all().any(|soft| soft.hertz > 400.0));
    assert!(all().any(|soft| soft.mass < 0.01) && all().any(|soft| soft.mass > 1e4));
    assert!(all().any(|soft| soft.velocity.length() > 90.0) && all().any(|soft| soft.yield_strain.is_some()));
    let actions = SCENES.iter().flat_map(|scene| &scene.actions);
    let kinds: std::collections::HashSet<_> =
        actions.map(|action| std::mem::discriminant(&action.kind)).collect();
    assert_eq!(kinds.len(), 5);
}

#[test]
fn some_scenes_tear() {
    let tears = |scene: &&Scene| {
        let mut playback = Playback::new(scene).unwrap();
        (0..60).any(|_| {
            playback.step().unwrap();
            playback.world().events().iter().any(|event| matches!(event, Event::Tore { .. }))
        })
    };
    let brittle =
        SCENES.iter().filter(|scene| scene.soft_bodies.iter().any(|soft| soft.tear_strain.is_some()));
    assert_eq!(brittle.take(20).filter(tears).take(3).count(), 3);
}
