//! That the controls fit screens of every size.

use kerf2d::Aabb;

use super::*;
use crate::ui::{self, Align, Label};

/// What browsers leave of phones, upright and on their sides, and then tablets and desktops.
const SIZES: [(f32, f32); 12] = [
    (320.0, 480.0),
    (360.0, 640.0),
    (390.0, 664.0),
    (430.0, 932.0),
    (568.0, 270.0),
    (667.0, 331.0),
    (844.0, 390.0),
    (768.0, 1024.0),
    (820.0, 1100.0),
    (800.0, 560.0),
    (1280.0, 800.0),
    (2560.0, 1440.0),
];

fn bounds(Label { text, at, align, style }: &Label) -> Aabb {
    let size = vec2(ui::text::width(text, *style), f32::from(style.size));
    let share = match align {
        Align::Left => 0.0,
        Align::Center => 0.5,
        Align::Right => 1.0,
    };
    let corner = *at - size * vec2(share, 0.5);
    Aabb::new(corner, corner + size)
}

fn assert_apart_and_on_screen(things: &[(Aabb, String)], size: Vec2) {
    for (index, (area, name)) in things.iter().enumerate() {
        assert!(Aabb::new(Vec2::ZERO, size).contains(*area), "{name:?} is off a screen of {size}");
        for (other, other_name) in &things[..index] {
            assert!(!area.grown(-0.1).overlaps(*other), "{name:?} is on {other_name:?} at {size}");
        }
    }
}

impl Player {
    /// Checks the buttons and the words, at every size, for a mouse and for touch.
    fn assert_all_fits(&mut self) {
        for (size, is_touch) in SIZES.into_iter().flat_map(|size| [(size, false), (size, true)]) {
            let viewport = Viewport::new(size.0, size.1).unwrap();
            self.sandbox.resize(viewport);
            self.sandbox.controls.is_touch = is_touch;
            let controls = &self.sandbox.controls;
            let buttons =
                controls.buttons(viewport).into_iter().map(|(area, command)| (area, format!("{command:?}")));
            let arrows = controls.arrow_buttons(viewport).map(|(area, key)| (area, key.cap()));
            assert_apart_and_on_screen(&Vec::from_iter(buttons.chain(arrows)), size.into());
            for sheet in &self.sandbox.sheets()[1..] {
                let labels =
                    Vec::from_iter(sheet.labels.iter().map(|label| (bounds(label), label.text.clone())));
                assert_apart_and_on_screen(&labels, size.into());
            }
        }
    }

    fn words(&mut self) -> String {
        Vec::from_iter(self.sandbox.sheets().remove(1).labels.into_iter().map(|label| label.text)).join(" ")
    }
}

#[test]
fn the_words_of_every_exhibit_fit_whole_and_name_no_key_on_a_touch_screen() {
    for exhibit in EXHIBITS {
        let mut player = Player::in_exhibit(exhibit.name);
        // The words are the same without the bodies, which take long to paint.
        *player.sandbox.level.playback.world_mut() = World::default();
        player.assert_all_fits();
        player.sandbox.resize(Viewport::new(320.0, 480.0).unwrap());
        let words = player.words().to_lowercase().replace("mind the press", "");
        assert!(!["…", "[", "|", "press", "key", "click"].iter().any(|word| words.contains(word)), "{words}");
    }
}

#[test]
fn every_hint_the_inspector_and_the_gallery_fit() {
    let mut player = Player::with_block(Tool::Draw);
    player.wait(1);
    let commands = Tool::ALL.map(Command::Choose).into_iter().chain([Command::Inspect, Command::Gallery]);
    for command in commands {
        player.click_on(command);
        player.assert_all_fits();
    }
}

#[test]
fn a_notice_of_any_length_fits() {
    let mut player = Player::with_block(Tool::Draw);
    player.sandbox.controls.tell(format!("{}: is no world", "é".repeat(10_000)));
    player.assert_all_fits();
    assert!(player.sandbox.sheets()[2].labels.last().unwrap().text.ends_with('…'));
}

#[test]
fn on_a_phone_every_button_is_large_enough_for_a_finger() {
    let player = Player::with_block(Tool::Draw);
    for (width, height) in &SIZES[..7] {
        for (area, command) in player.sandbox.controls.buttons(Viewport::new(*width, *height).unwrap()) {
            assert!(area.size().min_element() >= 36.0, "{command:?} at {width}x{height}");
        }
    }
}
