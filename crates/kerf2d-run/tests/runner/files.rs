//! What becomes of the files that are there already.

use std::fs;

use crate::{BALL, Folder};

#[test]
fn the_scene_file_is_never_overwritten() {
    let folder = Folder::with_scene(BALL);
    assert!(folder.refusal("--save ./scene.json").contains("it is the scene file"));
    assert_eq!(folder.read("scene.json"), BALL.as_bytes());
}

#[test]
fn a_read_only_file_is_never_replaced() {
    let folder = Folder::with_scene(BALL);
    folder.write("kept", "old");
    let mut permissions = fs::metadata(folder.path("kept")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("kept"), permissions).unwrap();
    assert!(folder.refusal("--save kept").contains("read-only"));
    assert!(kerf2d_scene::write_atomically(folder.path("kept"), "new").is_err());
    assert_eq!(folder.read("kept"), b"old");
}

#[test]
fn what_a_killed_run_left_is_not_in_the_way() {
    let folder = Folder::with_scene(BALL);
    folder.write(".kerf2d-0.tmp", "half");
    folder.run("--save world");
    assert_eq!(folder.read(".kerf2d-0.tmp"), b"half");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
}

#[cfg(unix)]
#[test]
fn a_new_file_has_the_usual_permissions_and_an_old_one_keeps_its_own() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::with_scene(BALL);
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    folder.run("--steps 1 --save world");
    assert_eq!(mode("world"), mode("scene.json"));
    fs::set_permissions(folder.path("world"), fs::Permissions::from_mode(0o660)).unwrap();
    folder.run("--steps 2 --save world");
    assert_eq!(mode("world"), 0o660);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_whether_or_not_its_target_exists() {
    let folder = Folder::with_scene(BALL);
    std::os::unix::fs::symlink("world", folder.path("link")).unwrap();
    folder.run("--steps 1 --save link");
    folder.run("--steps 2 --load world --save link");
    assert!(folder.path("link").is_symlink());
    assert!(folder.refusal("--steps 1 --load world").contains("saved at step 2"));
}

#[test]
fn a_write_that_fails_has_its_own_status_and_spares_the_other_file() {
    let folder = Folder::with_scene(BALL);
    let output = folder.launch(&format!("--out ball.svg --save {}", "long".repeat(100)));
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot be written"));
    assert!(folder.read("ball.svg").ends_with(b"</svg>\n"));
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}
