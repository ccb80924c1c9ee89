use crate::{BALL, Folder};

#[test]
fn a_bad_scene_is_named_with_the_place_and_the_cause() {
    let unreadable = Folder::with_scene(&BALL.replace(r#""radius": 1"#, r#""radius": "1""#)).refusal("");
    assert!(
        unreadable.starts_with(
            "error: scene.json: line 6, column 83: bodies[1] (\"ball\").shapes[0].radius: expected a number"
        ),
        "{unreadable}"
    );
    let impossible = Folder::with_scene(&BALL.replace(r#""radius": 1"#, r#""radius": -1"#)).refusal("");
    assert!(
        impossible.starts_with("error: scene.json: bodies[1] (\"ball\").shapes[0]: radius is -1"),
        "{impossible}"
    );
}

#[test]
fn bad_flags_are_named() {
    let folder = Folder::with_scene(BALL);
    for (flags, cause) in [
        ("--every 0", "--every"),
        ("--every -1", "--every"),
        ("--threads 0", "--threads"),
        ("--threads 100000", "--threads"),
        ("--steps -1", "--steps"),
        ("--simd wide", "baseline"),
        ("--size 800", "800x600"),
        ("--size 99999x9", "width"),
        ("--out ball.jpg", ".png"),
        ("--out nowhere/ball.png", "folder does not exist"),
        ("--load nothing.kerf", "nothing.kerf"),
        ("--out both.png --save ./both.png", "both a picture"),
        ("--save new/", "folder"),
    ] {
        assert!(folder.refusal(flags).contains(cause), "{flags}");
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let folder = Folder::with_scene("");
    std::fs::File::create(folder.path("scene.json")).unwrap().set_len(300 << 20).unwrap();
    assert!(folder.refusal("").contains("256 MiB"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_refusal_keeps_its_status_when_standard_error_is_full() {
    let folder = Folder::with_scene("{");
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_kerf2d-run"));
    assert_eq!(command.arg(folder.path("scene.json")).stderr(full).status().unwrap().code(), Some(2));
}
