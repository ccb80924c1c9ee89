//! Files that the user picks or drops.

use super::*;

impl Player {
    fn open(&mut self, name: &str, bytes: impl AsRef<[u8]>) {
        self.sandbox.open(|level| level.open(name.as_ref(), bytes.as_ref()).map(Some));
    }

    fn title(&self) -> &str {
        &self.sandbox.level.origin.title
    }
}

#[test]
fn a_picked_file_may_be_a_scene_or_a_saved_world_and_undo_goes_back() {
    let mut player = Player::in_exhibit("cut");
    player.wait(3);
    let (saved, hash) = (player.sandbox.level.playback.save(), player.world().state_hash());
    player.open("block.txt", BLOCK);
    assert_eq!((player.title(), player.world().bodies().count()), ("block.txt", 2));
    player.open("sandbox (1).kerf", saved);
    assert_eq!((player.title(), player.world().state_hash()), ("Cut", hash));
    player.type_keys("Z");
    assert_eq!(player.title(), "block.txt");
}

#[test]
fn each_world_without_a_scene_takes_the_name_of_its_file() {
    let saved = Player::with_block(Tool::Draw).sandbox.level.playback.save();
    let mut player = Player::in_exhibit("cut");
    for name in ["first.kerf", "second.kerf"] {
        player.open(name, &saved);
        assert_eq!(player.title(), name);
    }
}

#[test]
fn a_bad_file_gives_its_cause_and_the_world_stays() {
    let mut player = Player::in_exhibit("cut");
    let (saved, hash) = (player.sandbox.level.playback.save(), player.world().state_hash());
    let files: [(&str, &[u8], &str); 5] = [
        ("empty.kerf", b"", "empty.kerf: invalid saved world"),
        ("half.kerf", &saved[..saved.len() / 2], "half.kerf: invalid saved world"),
        ("photo.png", b"\x89PNG\r\n", "photo.png: invalid saved world"),
        ("typo.json", br#"{"bodys": []}"#, "bodys"),
        ("tiny.json", br#"{"view": {"left": 0, "right": 1e-12, "bottom": 0, "top": 1e-12}}"#, "view"),
    ];
    for (name, bytes, cause) in files {
        player.open(name, bytes);
        let notice = player.sandbox.controls.notice().unwrap();
        assert!(notice.contains(cause), "{notice}");
        assert_eq!((player.title(), player.world().state_hash()), ("Cut", hash));
    }
}

#[test]
fn a_notice_outlasts_the_time_for_which_the_window_was_hidden() {
    let mut player = Player::with_block(Tool::Draw);
    player.open("empty.kerf", "");
    player.sandbox.advance(Duration::from_secs(60));
    assert!(player.sandbox.controls.notice().is_some());
    player.wait(16 * 60);
    assert_eq!(player.sandbox.controls.notice(), None);
}
