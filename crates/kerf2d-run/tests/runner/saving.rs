use kerf2d::{Body, Shape, World};

use crate::Folder;

const CUT_TWICE: &str = r#"{
  "steps": 90,
  "bodies": [
    {"name": "ground", "kind": "static", "shapes": [{"type": "box", "size": [20, 1]}]},
    {"name": "plank", "position": [0, 1.5], "angle": 0.1, "shapes": [{"type": "box", "size": [6, 1]}]}
  ],
  "actions": [
    {"type": "push", "step": 40, "name": "plank", "impulse": [3, 0]},
    {"type": "slice", "step": 40, "path": [[-1, 5], [-1, 0]]},
    {"type": "slice", "step": 60, "path": [[1, 5], [2, 0]]}
  ]
}"#;

#[test]
fn a_run_goes_on_from_a_saved_world_as_if_it_had_never_stopped() {
    let folder = Folder::with_scene(CUT_TWICE);
    let whole = folder.report("");
    for step in [0, 40, 50] {
        folder.run(&format!("--steps {step} --save world"));
        let resumed = folder.report("--load world --save world");
        assert_eq!((&resumed["hash"], &resumed["frames"]), (&whole["hash"], &whole["frames"]));
    }
}

#[test]
fn a_bad_saved_world_is_refused_by_name_and_cause() {
    let folder = Folder::with_scene(CUT_TWICE);
    folder.run("--steps 50 --save world");
    let good = folder.read("world");
    let flipped = |place: usize| [&good[..place], &[good[place] ^ 1], &good[place + 1..]].concat();
    for (bytes, cause) in [
        (CUT_TWICE.into(), "does not start as"),
        (Vec::new(), "cut off"),
        (good[..30].to_vec(), "cut off"),
        (good[..good.len() - 1].to_vec(), "cut off"),
        (flipped(28), "damaged"),
        (flipped(good.len() / 2), "damaged"),
    ] {
        folder.write("bad", bytes);
        let message = folder.refusal("--load bad");
        assert!(message.contains("bad: ") && message.contains(cause), "{message}");
    }
}

/// Every later release must read these first bytes: never change them.
#[test]
fn a_version_1_run_opens_and_so_does_a_game_s_own_saved_world() {
    let header =
        [&b"kerf2d\0r\x05\x0f\x01\x50"[..], br#"{"steps_taken":7,"has_acted":true,"names":["ball"]}"#, b"\n"];
    let mut world = World::default();
    world.add_body(Body::dynamic().user_data(1).with(Shape::circle(1.0))).unwrap();
    let folder = Folder::with_scene(r#"{"steps": 7}"#);
    for (header, name, has_fallen) in [(header.concat(), "ball", false), (Vec::new(), "", true)] {
        folder.write("world", [header, world.save()].concat());
        let ball = &folder.report("--load world")["frames"][0]["bodies"][0];
        assert_eq!((ball["name"].as_str(), ball["position"][1] != 0.0), (Some(name), has_fallen));
    }
}
