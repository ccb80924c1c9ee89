//! The shrinker keeps what breaks a law, and drops the rest.

use kerf2d_laws::{Law, check, shrink};
use kerf2d_scene::Scene;

use crate::{CHAIN, CRATE, scene, set_crate};

fn cluttered() -> Scene {
    let ball = |x| {
        format!(
            r#"{{"name": "ball {x}", "position": [{x}, 1], "shapes": [{{"type": "circle", "radius": 0.3}}]}}"#
        )
    };
    let shatter = r#"{"type": "shatter", "step": 5, "name": "ball 2", "point": [2, 1], "pieces": 5}"#;
    let balls = Vec::from_iter((0..5).map(ball)).join(", ");
    scene(CHAIN, &format!("{CRATE}, {balls}"), &format!("{shatter}, {}", set_crate(r#""position": [9, 9]"#)))
}

#[test]
fn only_the_cause_is_left_and_it_reads_back() {
    for law in [Law::Energy, Law::Containment] {
        let (shrunk, violation) = shrink(&cluttered(), law, 100).unwrap().unwrap();
        assert_eq!(Vec::from_iter(shrunk.bodies.iter().map(|body| body.name.as_str())), ["room", "crate"]);
        assert!(shrunk.actions.len() == 1 && shrunk.steps < 60, "{}", shrunk.to_json());
        let reread = Scene::from_json(shrunk.to_json()).unwrap();
        assert_eq!(check(&reread, &[law]).unwrap()[0].violation(), Some(&violation));
    }
}

#[test]
fn nothing_changes_without_trials_or_without_a_violation() {
    assert_eq!(shrink(&cluttered(), Law::Energy, 0).unwrap().unwrap().0, cluttered());
    assert_eq!(shrink(&scene(CHAIN, CRATE, ""), Law::Energy, 100).unwrap(), None);
}
