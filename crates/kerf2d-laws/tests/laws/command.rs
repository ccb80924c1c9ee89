//! The command's output and exit status.

use std::path::Path;
use std::process::Command;

use kerf2d_scene::Scene;

use crate::{CHAIN, CRATE, scene, set_crate};

/// The exit status, and all that was printed.
fn run(folder: &Path, arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kerf2d-laws"));
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_broken_hard_law_fails_and_is_written_out() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, kicked) = (folder.path(), scene(CHAIN, CRATE, &set_crate(r#""velocity": [0, 10]"#)));
    std::fs::write(folder.join("kick.json"), kicked.to_json()).unwrap();
    assert_eq!(run(folder, "kick.json --law containment,overlap").0, 0);
    let (status, text) = run(folder, "kick.json --out found");
    assert!(status == 1 && text.starts_with("kick.json: energy: step 11, \"crate\""), "{text}");
    assert_eq!(Scene::from_file(folder.join("found/kick-energy.json")).unwrap(), kicked);
    assert!(Scene::from_file(folder.join("found/kick-energy-shrunk.json")).unwrap().steps < kicked.steps);
}

#[test]
fn the_other_laws_fail_only_when_strict() {
    let (folder, mut sunk) = (tempfile::tempdir().unwrap(), scene(CHAIN, CRATE, ""));
    (sunk.steps, sunk.bodies[1].asleep, sunk.bodies[1].position.y) = (0, true, 0.4);
    std::fs::write(folder.path().join("sunk.json"), sunk.to_json()).unwrap();
    assert_eq!(run(folder.path(), "sunk.json --law overlap").0, 0);
    assert_eq!(run(folder.path(), "sunk.json --law overlap --strict").0, 1);
}

#[test]
fn bad_input_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("--law gravity", "gravity"),
        ("--family fluid", "fluid"),
        ("--scenes 0", "--scenes"),
        ("level.json --scenes 3", "--scenes"),
        ("missing.json", "missing.json"),
    ];
    for (arguments, cause) in cases {
        let (status, text) = run(folder.path(), arguments);
        assert!(status == 2 && text.starts_with("error") && text.contains(cause), "{text}");
    }
}
