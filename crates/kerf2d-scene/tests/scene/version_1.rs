//! A file that uses every key of version 1. Every later release must open it: add to it, but change nothing.

use kerf2d_scene::{Playback, Scene};

const FILE: &str = include_str!("version-1.json");

#[test]
fn it_opens_and_plays_as_it_says() {
    let scene = Scene::from_json(FILE).unwrap();
    let mut playback = Playback::new(&scene).unwrap();
    (0..scene.steps).for_each(|_| playback.step().unwrap());

    let world = playback.world();
    let named = |name| Vec::from_iter(playback.bodies_named(name));
    assert_eq!((named("frame").len(), named("pane").len(), named("Kreuz ✗").len()), (2, 5, 1));
    assert!(named("blot")[0].is_enabled() && named("pill")[0].mass() == 3.0);
    assert!(named("kite")[0].center().distance(kerf2d::vec2(10.0, 20.0)) < 0.1);
    let soft: Vec<_> = world.soft_bodies().map(|body| playback.name(body.user_data())).collect();
    assert_eq!((soft, world.joints().count()), (vec!["wheel", "balloon", "jelly", "rope"], 10));
}

#[test]
fn it_survives_being_written_and_read() {
    let scene = Scene::from_json(FILE).unwrap();
    assert_eq!(Scene::from_json(scene.to_json()), Ok(scene));
}

/// The refusal of an unknown key lists those that are known, so one is slipped into each object in turn.
#[test]
fn it_uses_every_key() {
    for (brace, _) in FILE.match_indices('{') {
        let text = format!(r#"{}"?": 0, {}"#, &FILE[..=brace], &FILE[brace + 1..]);
        let message = Scene::from_json(text).unwrap_err().to_string();
        for key in message.split_once("the keys here are ").unwrap().1.split(", ") {
            assert!(FILE.contains(&format!("\"{key}\":")), "{key}");
        }
    }
}
