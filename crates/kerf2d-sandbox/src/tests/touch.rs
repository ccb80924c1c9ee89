//! Fingers, on a phone's screen.

use kerf2d_render::ScreenPoint;

use super::*;
use crate::input::{Phase, Touch};

const MIDDLE: Vec2 = vec2(195.0, 280.0);

impl Player {
    fn on_a_phone(mut self) -> Self {
        self.sandbox.resize(Viewport::scaled(390.0, 664.0, 3.0).unwrap());
        self.sandbox.controls.is_touch = true;
        self
    }

    /// The place is in pixels.
    fn touch(&mut self, id: i32, phase: Phase, at: Vec2) {
        self.sandbox.handle(Input::Touch(Touch { id, phase, at: ScreenPoint(at) }));
    }

    fn pixel(&self, point: impl Into<Vec2>) -> Vec2 {
        self.sandbox.camera.to_screen(WorldPoint(point.into())).0
    }

    fn button(&self, command: Command) -> Vec2 {
        let buttons = self.sandbox.controls.buttons(self.sandbox.camera.viewport());
        buttons.into_iter().find(|button| button.1 == command).unwrap().0.center()
    }

    fn tap(&mut self, at: Vec2) {
        self.touch(0, Phase::Down, at);
        self.touch(0, Phase::Up, at);
    }

    /// Two fingers go from one pair of places to another, and lift.
    fn pinch(&mut self, places: impl Fn(f32) -> [Vec2; 2]) {
        let moves = (1..=20_u8).map(|i| (Phase::Move, f32::from(i) / 20.0));
        for (phase, share) in [(Phase::Down, 0.0)].into_iter().chain(moves).chain([(Phase::Up, 1.0)]) {
            (0..).zip(places(share)).for_each(|(id, at)| self.touch(id, phase, at));
        }
    }
}

#[test]
fn a_pinch_zooms_and_pans_with_the_fingers_and_no_tool_leaves_a_mark() {
    for tool in Tool::ALL {
        let mut player = Player::with_block(tool).on_a_phone();
        let (hash, fitted) = (player.world().state_hash(), player.sandbox.camera);
        let held = [(8.0, 2.0), (2.0, 2.0)].map(|point| player.pixel(point));
        let ends = [MIDDLE + vec2(90.0, 0.0), MIDDLE - vec2(90.0, 0.0)];
        player.pinch(|share| [0, 1].map(|finger| held[finger].lerp(ends[finger], share)));
        assert!(player.pixel((8.0, 2.0)).distance(ends[0]) < 1.0, "{tool:?}");
        assert!(player.pixel((2.0, 2.0)).distance(ends[1]) < 1.0, "{tool:?}");
        assert_eq!((player.world().state_hash(), player.sandbox.camera.angle()), (hash, 0.0), "{tool:?}");
        player.tap(player.button(Command::Fit));
        assert_eq!(player.sandbox.camera, fitted);
    }
}

#[test]
fn a_twist_turns_the_picture_the_way_of_the_fingers() {
    let mut player = Player::with_block(Tool::Draw).on_a_phone();
    player.pinch(|share| [80.0, -80.0].map(|arm| MIDDLE + arm * Vec2::from_angle(1.5 * share)));
    let turned = (player.pixel(Vec2::X) - player.pixel(Vec2::ZERO)).to_angle();
    assert!((0.9..=1.0).contains(&turned), "{turned}");
}

#[test]
fn a_second_finger_keeps_a_long_stroke_and_the_system_takes_one_back() {
    for (id, phase, bodies) in [(1, Phase::Down, 2), (0, Phase::Cancel, 1)] {
        let mut player = Player::with_block(Tool::Draw).on_a_phone();
        player.touch(0, Phase::Down, MIDDLE);
        player.touch(0, Phase::Move, MIDDLE - vec2(100.0, 0.0));
        player.touch(id, phase, MIDDLE);
        assert_eq!(player.loose().len(), bodies);
    }
}

#[test]
fn a_shaky_tap_beside_a_thing_is_still_a_click_on_it() {
    let mut player = Player::with_block(Tool::Erase).on_a_phone();
    let above_the_floor = player.pixel((-5.0, 0.0)) - vec2(0.0, 12.0);
    player.touch(0, Phase::Down, above_the_floor);
    player.touch(0, Phase::Move, above_the_floor + vec2(6.0, 0.0));
    player.touch(0, Phase::Up, above_the_floor + vec2(6.0, 0.0));
    assert_eq!((player.world().bodies().count(), player.loose().len()), (1, 1));
}

#[test]
fn a_button_acts_only_if_the_finger_lifts_on_it() {
    let mut player = Player::with_block(Tool::Draw).on_a_phone();
    let pause = player.button(Command::Pause);
    player.touch(0, Phase::Down, pause);
    player.touch(0, Phase::Move, MIDDLE);
    player.touch(0, Phase::Up, MIDDLE);
    assert!(!player.sandbox.controls.is_paused && player.loose().len() == 1);
    player.tap(pause);
    assert!(player.sandbox.controls.is_paused);
}

#[test]
fn two_thumbs_on_the_arrows_walk_and_jump_as_the_keys_do() {
    let [mut by_keys, mut by_touch] = [(); 2].map(|()| Player::in_exhibit("platformer").on_a_phone());
    by_keys.wait(30);
    by_touch.wait(30);
    let start = by_touch.place_of("hero").unwrap();
    for (phase, input) in [(Phase::Down, Input::KeyDown as fn(Key) -> Input), (Phase::Up, Input::KeyUp)] {
        for (id, key) in [(0, Key::Right), (1, Key::Up)] {
            let viewport = by_touch.sandbox.camera.viewport();
            let (area, _) =
                by_touch.sandbox.controls.arrow_buttons(viewport).find(|arrow| arrow.1 == key).unwrap();
            by_touch.touch(id, phase, area.center());
            by_keys.sandbox.handle(input(key));
        }
        by_keys.wait(15);
        by_touch.wait(15);
    }
    assert!((by_touch.place_of("hero").unwrap() - start).min_element() > 1.0);
    assert_eq!(by_touch.world().state_hash(), by_keys.world().state_hash());
}
