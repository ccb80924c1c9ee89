//! The jointed families are varied and fair, their laws find what they should, and their scenes shrink.

use std::collections::{BTreeSet, HashSet};
use std::mem::discriminant;
use std::sync::LazyLock;

use kerf2d::{Entity, JointKind};
use kerf2d_laws::{Family, Fault, Figure, Law, Verdict, check, initial_overlap, shrink};
use kerf2d_scene::format::Joint;
use kerf2d_scene::{Playback, Scene};

use crate::{CHAIN, CRATE, joined, scene, set_crate};

static SCENES: LazyLock<[Vec<Scene>; 2]> = LazyLock::new(|| {
    [Family::Jointed, Family::Motorised].map(|family| (0..100).map(|seed| family.generate(seed)).collect())
});

fn verdict(scene: &Scene, law: Law) -> Verdict {
    check(scene, &[law]).unwrap().remove(0)
}

#[test]
fn scenes_start_without_overlap_or_strain_and_survive_a_file() {
    for (index, scene) in SCENES.iter().flatten().enumerate() {
        assert_eq!(&Scene::from_json(scene.to_json()).unwrap(), scene);
        for joint in Playback::new(scene).unwrap().world().joints() {
            let ([lower, upper], value) =
                (joint.limits().unwrap_or([f32::MIN, f32::MAX]), joint.coordinate());
            assert!(lower - 1e-4 <= value && value <= upper + 1e-4, "scene {index}: {joint:?}");
            assert!((value - joint.rest()).abs() < 1e-3, "scene {index}: {joint:?}");
        }
        let mut loose = scene.clone();
        (loose.joints, loose.actions) = (Vec::new(), Vec::new());
        assert_eq!(initial_overlap(&loose).unwrap(), 0.0, "scene {index}");
    }
}

#[test]
fn only_the_motorised_family_is_spared_the_energy_law() {
    for (scenes, is_judged) in SCENES.iter().zip([true, false]) {
        for mut scene in scenes.iter().filter(|scene| !scene.joints.is_empty()).cloned() {
            scene.steps = 0;
            assert_eq!(verdict(&scene, Law::Energy).figure().is_some(), is_judged);
        }
    }
}

#[test]
fn scenes_cover_every_kind_of_joint_option_and_cut() {
    for scenes in SCENES.iter() {
        let joints = || scenes.iter().flat_map(|scene| &scene.joints);
        let count = |test: fn(&Joint) -> bool| joints().filter(|joint| test(joint)).count();
        assert_eq!(joints().map(|joint| discriminant(&joint.kind)).collect::<HashSet<_>>().len(), 9);
        assert!(count(|joint| joint.spring.is_some_and(|spring| spring.damping == 0.0)) > 20);
        assert!(count(|joint| joint.spring.is_some_and(|spring| spring.damping > 0.0)) > 20);
        assert!(count(|joint| joint.limits.is_some() && joint.motor.is_some()) > 10);
        assert!(count(|joint| joint.limits.is_some_and(|[lower, _]| lower == 0.0)) > 20);
        let cuts = scenes.iter().flat_map(|scene| &scene.actions);
        assert_eq!(cuts.map(|cut| (discriminant(&cut.kind), cut.step == 0)).collect::<HashSet<_>>().len(), 6);
    }
}

#[test]
fn scenes_have_trees_loops_and_anchors_far_from_their_bodies() {
    // A tree joins each body, as the second of a joint, once at most.
    let is_tree = |scene: &&Scene| {
        BTreeSet::from_iter(scene.joints.iter().map(|joint| &joint.b)).len() == scene.joints.len()
    };
    assert!((20..80).contains(&SCENES[0].iter().filter(is_tree).count()));
    let has_far_anchor = |scene: &&Scene| {
        let playback = Playback::new(scene).unwrap();
        playback.world().joints().any(|joint| {
            let Entity::Body(id) = joint.entities()[1] else { return false };
            let body = playback.world().body(id).unwrap();
            joint.anchors()[1].distance(body.center()) > 3.0 * body.bounds().size().length()
        })
    };
    assert!(SCENES[0].iter().filter(has_far_anchor).count() > 20);
}

/// The crate cannot move, and after 10 steps is put where its joint to the ground does not allow.
fn displaced(joint: &str, keys: &str) -> Scene {
    let fixed = CRATE.replacen('{', r#"{"kind": "static", "#, 1);
    let ball = r#"{"name": "ball", "position": [3, 9], "shapes": [{"type": "circle", "radius": 0.5}]}"#;
    let rope =
        r#"{"type": "distance", "b": "ball", "anchor_a": [3, 9.9], "anchor_b": [3, 9], "limits": [0, 20]}"#;
    joined(
        scene(CHAIN, &format!("{fixed}, {ball}"), &set_crate(keys)),
        &format!(r#"{rope}, {{"b": "crate", {joint}}}"#),
    )
}

const HINGE: &str = r#""type": "revolute", "anchor": [-2, 0.5], "limits": [-1, 1]"#;
const SLIDER: &str = r#""type": "prismatic", "anchor": [-2, 0.5], "axis": [2, 0], "limits": [0, 1]"#;

#[test]
fn a_joint_that_ends_past_a_limit_is_found() {
    for (joint, within, past, kind) in [
        (HINGE, r#""angle": 1.015"#, r#""angle": 1.03"#, JointKind::Revolute),
        (SLIDER, r#""position": [-2.005, 0.5]"#, r#""position": [-2.015, 0.5]"#, JointKind::Prismatic),
    ] {
        assert!(matches!(
            verdict(&displaced(joint, within), Law::Limits),
            Verdict::Held(Figure::Share(0.4..0.8))
        ));
        let found = verdict(&displaced(joint, past), Law::Limits).violation().cloned().unwrap();
        assert!(matches!(found.fault, Fault::PastLimit { kind: own, .. } if own == kind), "{found}");
        assert!(found.body == "crate" && matches!(found.figure, Figure::Share(1.49..1.51)), "{found}");
    }
    assert_eq!(verdict(&scene(CHAIN, CRATE, ""), Law::Limits), Verdict::NotApplicable);
}

#[test]
fn a_joint_that_stays_apart_is_found_and_its_free_motion_is_not() {
    let (up, down, aside, turn) = (
        r#""position": [-2, 0.6]"#,
        r#""position": [-2, 0.4]"#,
        r#""position": [-1.9, 0.5]"#,
        r#""angle": 0.1"#,
    );
    let rod = r#""type": "distance", "anchor_a": [-2, 5], "anchor_b": [-2, 0.5]"#;
    let pulley = r#""type": "pulley", "anchor_a": [0, 0], "anchor_b": [-2, 0.5], "ground_a": [0, 5], "ground_b": [-2, 5]"#;
    for (joint, free, held) in [
        (HINGE, turn, up),
        (SLIDER, aside, up),
        (SLIDER, aside, turn),
        (rod, turn, up),
        (pulley, up, down),
        (r#""type": "gear", "ratio": 2"#, up, turn),
        (r#""type": "weld", "anchor": [-2, 0.5]"#, r#""angle": 0.01"#, turn),
    ] {
        assert!(matches!(verdict(&displaced(joint, free), Law::Rigidity), Verdict::Held(_)), "{joint}");
        let found = verdict(&displaced(joint, held), Law::Rigidity).violation().cloned().unwrap();
        assert!(matches!(found.fault, Fault::Parted { .. }) && found.step == 40, "{joint}: {found}");
    }
}

#[test]
fn a_joint_that_closes_again_at_once_has_held() {
    let knocked = joined(
        scene(CHAIN, CRATE, &set_crate(r#""position": [-2, 1]"#)),
        &format!(r#"{{"b": "crate", {HINGE}}}"#),
    );
    assert!(matches!(verdict(&knocked, Law::Rigidity), Verdict::Held(_)));
}

#[test]
fn shrinking_drops_the_joints_and_options_that_do_not_matter() {
    let (shrunk, _) =
        shrink(&displaced(HINGE, r#""position": [-2, 0.6]"#), Law::Rigidity, 100).unwrap().unwrap();
    assert_eq!(Vec::from_iter(shrunk.bodies.iter().map(|body| body.name.as_str())), ["room", "crate"]);
    assert!(matches!(&shrunk.joints[..], [hinge] if hinge.limits.is_none()), "{}", shrunk.to_json());
}
