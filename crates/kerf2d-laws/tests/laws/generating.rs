//! The generator covers its ranges, and its scenes meet the conditions of the laws.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use kerf2d_laws::{Family, Law, Profile, Verdict, Walls, check, initial_overlap};
use kerf2d_scene::format::ActionKind;
use kerf2d_scene::{Playback, Scene};

static SCENES: LazyLock<Vec<Scene>> =
    LazyLock::new(|| (0..300).map(|seed| Family::Rigid.generate(seed)).collect());

/// The least and the greatest.
fn span(values: impl Iterator<Item = f32>) -> (f32, f32) {
    values.fold((f32::INFINITY, 0.0), |(least, most), value| (least.min(value), most.max(value)))
}

#[test]
fn a_seed_gives_one_scene_which_survives_a_file() {
    for (seed, scene) in (0..20).zip(SCENES.iter()) {
        assert_eq!(&Scene::from_json(Family::Rigid.generate(seed).to_json()).unwrap(), scene);
    }
}

#[test]
fn scenes_start_in_a_closed_room_without_overlap() {
    for (seed, scene) in SCENES.iter().enumerate() {
        let mut start = scene.clone();
        // A cut turns arcs into polygons, which stray from them by up to 5 mm.
        let depth = initial_overlap(&start).unwrap();
        assert!(depth < 0.005, "seed {seed}: {depth} m after its first cuts");
        (start.steps, start.actions) = (0, Vec::new());
        assert_eq!(initial_overlap(&start).unwrap(), 0.0, "seed {seed}");
        assert!(matches!(check(&start, &[Law::Containment]).unwrap()[0], Verdict::Held(_)), "seed {seed}");
    }
}

#[test]
fn scenes_cover_every_setting_and_room() {
    let profiles: Vec<_> = SCENES.iter().map(|scene| Profile::of(scene).unwrap()).collect();
    let count = |test: fn(&Profile) -> bool| profiles.iter().filter(|profile| test(profile)).count();
    assert_eq!(span(profiles.iter().map(|profile| profile.substeps as f32)), (1.0, 16.0));
    assert!(matches!(span(profiles.iter().map(|profile| profile.bodies as f32)), (1.0..=2.0, 55.0..=60.0)));
    assert!(count(|profile| profile.substeps == 4) > 150);
    assert!(count(|profile| profile.restitution == 0.0) > 150);
    assert!(count(|profile| profile.restitution == 1.0) > 10);
    assert!(count(|profile| profile.friction == 0.0) > 5);
    assert!((10..100).contains(&count(|profile| !profile.has_gravity)));
    assert!(count(|profile| profile.walls == Walls::Chain) > 50);
    assert!(count(|profile| matches!(profile.walls, Walls::Solid { thickness: ..0.021 })) > 20);
    assert!(count(|profile| matches!(profile.walls, Walls::Solid { thickness: 0.2.. })) > 50);
}

#[test]
fn bodies_cover_every_shape_size_mass_and_speed() {
    let bodies = || SCENES.iter().flat_map(|scene| &scene.bodies);
    let kinds: BTreeSet<_> = bodies().filter_map(|body| body.name.split(' ').next()).collect();
    let expected = "box capsule compound concave convex crate disc partition peg plank rail rod room shelf stroke triangle";
    assert_eq!(kinds, expected.split(' ').collect());
    assert!(matches!(span(bodies().map(|body| body.velocity.length())).1, 90.0..=100.0));
    assert!(matches!(span(bodies().map(|body| body.spin.abs())).1, 200.0..=300.0));

    let (mut ratios, mut sizes) = (Vec::new(), Vec::new());
    for scene in SCENES.iter() {
        let playback = Playback::new(scene).unwrap();
        let dynamic = || playback.world().bodies().filter(|body| body.mass() > 0.0);
        let (lightest, heaviest) = span(dynamic().map(|body| body.mass()));
        ratios.push(heaviest / lightest);
        sizes.extend(dynamic().map(|body| body.bounds().size().max_element()));
    }
    assert!(matches!(span(ratios.into_iter()), (..2.0, 999.0..1001.0)));
    assert!(matches!(span(sizes.into_iter()), (0.01..0.021, 19.0..30.0)));
}

#[test]
fn both_kinds_of_cut_come_at_step_0_and_later() {
    let actions = SCENES.iter().flat_map(|scene| &scene.actions);
    let kinds = actions.map(|action| (matches!(action.kind, ActionKind::Shatter(_)), action.step == 0));
    assert_eq!(kinds.collect::<BTreeSet<_>>().len(), 4);
}
