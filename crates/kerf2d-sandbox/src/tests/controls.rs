//! Undo, time, the view, saving and the inspector.

use super::*;

#[test]
fn undo_takes_back_each_tool_bit_for_bit() {
    for tool in Tool::ALL {
        let mut player =
            if tool == Tool::Harden { Player::with_jelly(tool) } else { Player::with_block(tool) };
        player.wait(5);
        let before = player.world().state_hash();
        let start = if tool == Tool::Slice { (5.0, 3.0) } else { (6.5, 3.0) };
        player.swipe(&[start, (12.0, 3.0), (12.0, if tool == Tool::Glue { -0.5 } else { 8.0 })]);
        player.wait(5);
        assert_ne!(player.world().state_hash(), before, "{tool:?}");
        player.type_keys("Z");
        assert_eq!((player.world().state_hash(), player.world().joints().count()), (before, 0), "{tool:?}");
    }
}

#[test]
fn a_miss_is_not_a_step_to_undo_and_a_reset_is() {
    let mut player = Player::with_block(Tool::Draw);
    player.swipe(&SQUARE);
    player.type_keys("R");
    assert_eq!(player.loose().len(), 1);
    player.type_keys("8");
    player.swipe(&[(0.0, 15.0)]);
    player.type_keys("Z");
    assert_eq!(player.loose().len(), 2);
}

#[test]
fn escape_cancels_a_stroke() {
    let mut player = Player::with_block(Tool::Draw);
    player.hold(&SQUARE);
    player.sandbox.handle(Input::KeyDown(Key::Escape));
    player.let_go();
    assert_eq!(player.world().bodies().count(), 2);
}

#[test]
fn a_pause_stops_time_and_a_step_takes_one() {
    let mut player = Player::with_block(Tool::Draw);
    player.wait(3);
    player.click_on(Command::Pause);
    player.wait(10);
    player.click_on(Command::Step);
    assert_eq!((player.sandbox.level.playback.steps_taken(), player.world().bodies().count()), (4, 2));
}

#[test]
fn tools_land_under_the_pointer_after_a_pan_a_zoom_and_a_turn() {
    let mut player = Player::with_block(Tool::Draw);
    let fitted = player.sandbox.camera;
    player.point_at((0.0, 9.0));
    player.sandbox.handle(Input::Press(Button::Secondary));
    player.point_at((3.0, 8.0));
    player.sandbox.handle(Input::Release(Button::Secondary));
    player.sandbox.handle(Input::Scroll(3.0));
    assert!(
        player.sandbox.camera.to_world(player.sandbox.controls.pointer).0.distance(vec2(0.0, 9.0)) < 1e-3
    );
    player.type_keys("QQQ");
    player.swipe(&[(1.0, 10.0)]);
    assert!(player.loose()[1].center().distance(vec2(1.0, 10.0)) < 1e-3);
    assert_ne!(player.sandbox.camera, fitted);
    player.type_keys("F");
    assert_eq!(player.sandbox.camera, fitted);
}

#[test]
fn a_saved_world_comes_back_in_its_exhibit() {
    let mut player = Player::in_exhibit("cut");
    player.type_keys("L");
    assert!(player.sandbox.controls.notice().unwrap().contains("sandbox.kerf"));
    player.swipe(&[(-15.0, 3.0), (6.0, 3.0)]);
    player.type_keys("SG");
    let saved = player.world().state_hash();
    player.click_on(Command::Open(0));
    assert_eq!(player.sandbox.level.origin.title, "Playground");
    player.type_keys("L");
    assert_eq!((player.sandbox.level.origin.title.as_str(), player.world().state_hash()), ("Cut", saved));
}

#[test]
fn a_world_from_a_scene_file_does_not_take_on_the_exhibit_that_it_is_loaded_in() {
    let mut player = Player::with_block(Tool::Draw);
    player.type_keys("S");
    let exhibit = Level::of_exhibit(gallery::find("platformer").unwrap()).unwrap();
    let level = exhibit.load(&player.folder.path().join("sandbox.kerf")).unwrap();
    assert!(level.origin.exhibit.is_none() && level.playback.world().bodies().count() == 2);
}

#[test]
fn a_screenshot_never_replaces_another() {
    let mut player = Player::with_block(Tool::Draw);
    for keys in ["P", "", "P"] {
        player.type_keys(keys);
        player
            .sandbox
            .offer_screenshot(|files| files.write_screenshot(&Image::from_fn(2, 2, |_, _| palette::INK)?));
    }
    let is_there =
        [1, 2, 3].map(|number| player.folder.path().join(format!("sandbox-{number}.png")).exists());
    assert_eq!(is_there, [true, true, false]);
}

#[test]
fn the_inspector_times_the_stages_and_switches_layers() {
    let mut player = Player::with_block(Tool::Draw);
    player.click_on(Command::Inspect);
    player.wait(5);
    let vertices = |player: &mut Player| player.sandbox.sheets()[0].list.to_triangles()[0].vertices().len();
    let plain = vertices(&mut player);
    player.click_on(Command::Toggle(Layer::Contacts));
    assert!(vertices(&mut player) > plain);
    assert!(player.sandbox.sheets()[1].labels.iter().any(|label| label.text == "Solve"));
    assert!(player.sandbox.sheets()[1].labels.iter().any(|label| label.text == "Up to 4 substeps"));
}
