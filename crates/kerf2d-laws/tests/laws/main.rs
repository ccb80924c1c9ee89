//! Tests of the laws on generated scenes, and of the generator, checker, shrinker and command themselves.

mod checking;
mod command;
mod generating;
mod holding;
mod jointed;
mod shrinking;
mod soft;

use kerf2d_scene::Scene;

const CHAIN: &str = r#"{"type": "chain", "closed": true, "points": [[-5, 0], [5, 0], [5, 10], [-5, 10]]}"#;
const CRATE: &str =
    r#"{"name": "crate", "position": [-2, 0.5], "shapes": [{"type": "box", "size": [1, 1]}]}"#;

/// A scene of 10 s in a room of these shapes. The arguments are the items of JSON lists.
fn scene(room: &str, bodies: &str, actions: &str) -> Scene {
    let room = format!(r#"{{"name": "room", "kind": "static", "shapes": [{room}]}}"#);
    Scene::from_json(format!(r#"{{"bodies": [{room}, {bodies}], "actions": [{actions}]}}"#)).unwrap()
}

/// An action that sets these keys of the crate after 10 steps.
fn set_crate(keys: &str) -> String {
    format!(r#"{{"type": "set", "step": 10, "name": "crate", {keys}}}"#)
}

/// The scene with these items as its joints.
fn joined(mut scene: Scene, joints: &str) -> Scene {
    scene.joints = Scene::from_json(format!(r#"{{"joints": [{joints}]}}"#)).unwrap().joints;
    scene
}
