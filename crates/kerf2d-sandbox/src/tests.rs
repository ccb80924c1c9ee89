//! Plays the sandbox with scripted input, and no window.

mod games;
mod layout;
mod matter;
mod opening;
mod touch;

use std::time::Duration;

use kerf2d::{BodyKind, BodyRef, Pose, SoftBodyRef, Vec2, World, vec2};
use kerf2d_render::{Image, Layer, Viewport, WorldPoint, palette};
use tempfile::TempDir;

use crate::command::Command;
use crate::files::Files;
use crate::gallery::{self, EXHIBITS};
use crate::input::{Button, Input, Key};
use crate::level::Level;
use crate::sandbox::Sandbox;
use crate::tools::Tool;

const BLOCK: &str = r#"{"view": {"left": -16, "right": 16, "bottom": -2, "top": 18}, "bodies": [
    {"kind": "static", "position": [0, -1], "shapes": [{"type": "box", "size": [40, 2]}]},
    {"position": [8, 2], "shapes": [{"type": "box", "size": [4, 4]}]}]}"#;

/// Points are in the world, and go to the sandbox as pixels.
struct Player {
    sandbox: Sandbox,
    folder: TempDir,
}

impl Player {
    fn new(level: impl FnOnce(&TempDir) -> Level) -> Self {
        let (folder, viewport) = (TempDir::new().unwrap(), Viewport::new(1280.0, 800.0).unwrap());
        let files = Files { folder: folder.path().into() };
        Self { sandbox: Sandbox::new(level(&folder), viewport, files).unwrap(), folder }
    }

    /// A floor at y = 0, with a block of 16 kg from x = 6 to 10.
    fn with_block(tool: Tool) -> Self {
        let mut player = Self::new(|folder| {
            std::fs::write(folder.path().join("block.json"), BLOCK).unwrap();
            Level::of_file(&folder.path().join("block.json")).unwrap()
        });
        player.click_on(Command::Choose(tool));
        player
    }

    /// The same, with the block softened.
    fn with_jelly(tool: Tool) -> Self {
        let mut player = Self::with_block(Tool::Soften);
        player.swipe(&[(8.0, 2.0)]);
        player.click_on(Command::Choose(tool));
        player
    }

    fn in_exhibit(name: &str) -> Self {
        Self::new(|_| Level::of_exhibit(gallery::find(name).unwrap()).unwrap())
    }

    fn world(&self) -> &World {
        self.sandbox.level.playback.world()
    }

    fn loose(&self) -> Vec<BodyRef<'_>> {
        self.world().bodies().filter(|body| body.kind() == BodyKind::Dynamic).collect()
    }

    fn loose_mass(&self) -> f32 {
        self.loose().iter().map(|body| body.mass()).sum()
    }

    fn soft(&self) -> Vec<SoftBodyRef<'_>> {
        self.world().soft_bodies().collect()
    }

    fn soft_mass(&self) -> f32 {
        self.soft().iter().map(|soft| soft.mass()).sum()
    }

    fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.sandbox.advance(Duration::from_secs(1) / 60));
    }

    fn point_at(&mut self, point: impl Into<Vec2>) {
        self.sandbox.handle(Input::Move(self.sandbox.camera.to_screen(WorldPoint(point.into()))));
    }

    /// Presses, and moves through the corners with ten reports to a leg and a frame between them.
    fn hold(&mut self, corners: &[(f32, f32)]) {
        self.point_at(corners[0]);
        self.sandbox.handle(Input::Press(Button::Primary));
        for (leg, i) in corners.windows(2).flat_map(|leg| (1..=10_u8).map(move |i| (leg, i))) {
            self.point_at(Vec2::from(leg[0]).lerp(leg[1].into(), f32::from(i) / 10.0));
            self.wait(1);
        }
    }

    fn let_go(&mut self) {
        self.sandbox.handle(Input::Release(Button::Primary));
    }

    fn swipe(&mut self, corners: &[(f32, f32)]) {
        self.hold(corners);
        self.let_go();
    }

    fn type_keys(&mut self, keys: &str) {
        keys.chars().for_each(|key| self.sandbox.handle(Input::KeyDown(Key::Character(key))));
    }

    fn click_on(&mut self, command: Command) {
        let buttons = self.sandbox.controls.buttons(self.sandbox.camera.viewport());
        let (area, _) = buttons.into_iter().find(|button| button.1 == command).unwrap();
        self.sandbox.handle(Input::Move(kerf2d_render::ScreenPoint(area.center())));
        self.sandbox.handle(Input::Press(Button::Primary));
        self.let_go();
    }

    fn place_of(&self, name: &str) -> Option<Vec2> {
        self.sandbox.level.playback.bodies_named(name).next().map(|body| body.pose().position)
    }

    fn hold_key(&mut self, key: Key, frames: u32) {
        self.sandbox.handle(Input::KeyDown(key));
        self.wait(frames);
        self.sandbox.handle(Input::KeyUp(key));
    }
}

const SQUARE: [(f32, f32); 5] = [(-8.0, 6.0), (-4.0, 6.0), (-4.0, 10.0), (-8.0, 10.0), (-8.0, 6.0)];

#[test]
fn ink_is_solid_at_once_and_falls_on_release() {
    let mut player = Player::with_block(Tool::Draw);
    player.hold(&[(-8.0, 9.0), (-2.0, 9.0)]);
    player.wait(30);
    let hit = player.world().query().ray(vec2(-5.0, 12.0), vec2(-5.0, 1.0)).unwrap().unwrap();
    assert!((hit.point.y - 9.17).abs() < 0.05 && player.loose().len() == 1, "{hit:?}");
    player.let_go();
    player.wait(180);
    assert!(player.loose()[1].center().distance(vec2(-5.0, 0.17)) < 0.1);
}

#[test]
fn a_filled_outline_weighs_what_it_encloses() {
    let mut player = Player::with_block(Tool::Fill);
    player.swipe(&SQUARE[..4]);
    assert!((player.loose()[1].mass() - 4.33 * 4.33).abs() < 0.3);
}

#[test]
fn jelly_makes_a_block_of_a_tap_a_lattice_of_an_outline_and_a_rope_of_a_line() {
    let mut player = Player::with_block(Tool::Jelly);
    player.swipe(&[(0.0, 12.0)]);
    player.swipe(&SQUARE);
    player.swipe(&[(2.0, 15.0), (10.0, 14.0)]);
    let areas: Vec<_> = player.world().soft_bodies().map(|body| body.area().round()).collect();
    assert_eq!(areas, [6.0, 16.0, 0.0]);
}

#[test]
fn a_wheel_is_as_large_as_it_is_dragged() {
    let mut player = Player::with_block(Tool::Wheel);
    player.swipe(&[(-5.0, 8.0), (-2.0, 8.0)]);
    let bounds = player.world().soft_bodies().next().unwrap().bounds();
    assert!(
        bounds.size().distance(Vec2::splat(6.0)) < 0.01 && bounds.center().distance(vec2(-5.0, 8.0)) < 0.01
    );
}

#[test]
fn what_is_dragged_follows_the_pointer_and_is_let_go() {
    let mut player = Player::with_block(Tool::Drag);
    player.hold(&[(8.0, 2.0), (-5.0, 10.0)]);
    player.wait(60);
    assert!(player.loose()[0].center().distance(vec2(-5.0, 10.0)) < 0.1);
    player.let_go();
    assert_eq!(player.world().joints().count(), 0);
}

#[test]
fn a_jelly_can_be_lifted() {
    let mut player = Player::with_block(Tool::Jelly);
    player.swipe(&[(0.0, 1.5)]);
    player.type_keys("5");
    player.hold(&[(0.0, 1.5), (-2.0, 4.0), (-5.0, 10.0)]);
    player.wait(120);
    let center = player.world().soft_bodies().next().unwrap().center();
    assert!(center.distance(vec2(-5.0, 10.0)) < 0.7, "it hangs at {center}");
}

#[test]
fn a_pin_and_a_string_hold_until_they_are_erased() {
    for (gesture, anchor) in [(&[(-6.0, 9.0)][..], (-6.0, 9.0)), (&[(-6.0, 9.0), (-6.0, 13.0)], (-6.0, 13.0))]
    {
        let mut player = Player::with_block(Tool::Fill);
        player.type_keys(" ");
        player.swipe(&SQUARE);
        player.type_keys("6");
        player.swipe(gesture);
        player.type_keys(" 0");
        player.wait(90);
        assert!(player.loose()[1].center().distance(vec2(-6.0, 8.0)) < 0.1);
        player.swipe(&[anchor]);
        player.wait(90);
        assert!(player.loose()[1].center().y < 2.5);
    }
}

#[test]
fn a_blade_cuts_as_it_comes_out_and_not_before() {
    let mut player = Player::with_block(Tool::Slice);
    player.swipe(&[(8.0, 6.0), (8.0, 2.0)]);
    assert!(player.loose().len() == 1 && player.sandbox.controls.notice().is_some());
    player.hold(&[(4.0, 1.0), (12.0, 1.0)]);
    let mut masses: Vec<_> = player.loose().iter().map(|body| body.mass().round()).collect();
    masses.sort_by(f32::total_cmp);
    assert_eq!(masses, [4.0, 12.0]);
}

#[test]
fn shattering_keeps_the_mass_and_spares_the_floor() {
    let mut player = Player::with_block(Tool::Shatter);
    player.swipe(&[(0.0, -0.5)]);
    assert_eq!(player.world().bodies().count(), 2);
    player.swipe(&[(7.0, 3.0)]);
    assert!(player.loose().len() > 8 && (player.loose_mass() - 16.0).abs() < 0.01);
}

#[test]
fn carving_digs_a_groove_as_wide_as_the_tool() {
    let mut player = Player::with_block(Tool::Carve);
    player.type_keys(" ");
    player.swipe(&[(4.0, 2.0), (12.0, 2.0)]);
    let width = 48.0 / player.sandbox.camera.pixels_per_meter();
    assert!(player.loose().len() == 2 && (player.loose_mass() - 4.0 * (4.0 - width)).abs() < 0.1);
}

#[test]
fn a_jelly_is_shattered_and_carved_as_a_block_is() {
    let mut player = Player::with_jelly(Tool::Shatter);
    player.swipe(&[(7.0, 3.0)]);
    assert!(player.soft().len() > 8 && (player.soft_mass() - 16.0).abs() < 0.01);

    let mut player = Player::with_jelly(Tool::Carve);
    player.type_keys(" ");
    player.swipe(&[(4.0, 2.0), (12.0, 2.0)]);
    let width = 48.0 / player.sandbox.camera.pixels_per_meter();
    assert!(player.soft().len() == 2 && (player.soft_mass() - 4.0 * (4.0 - width)).abs() < 0.1);
}

#[test]
fn a_block_softens_and_hardens_with_its_mass_and_the_floor_does_not() {
    let mut player = Player::with_jelly(Tool::Soften);
    player.swipe(&[(0.0, -0.5)]);
    assert!(player.loose().is_empty() && (player.soft_mass() - 16.0).abs() < 0.01);
    player.wait(30);
    player.type_keys("H");
    player.swipe(&[(8.0, 2.0)]);
    assert!(player.soft().is_empty() && (player.loose_mass() - 16.0).abs() < 0.01);
}

#[test]
fn a_blow_leaves_a_dent_in_a_block_and_in_a_jelly() {
    for mut player in [Player::with_block(Tool::Dent), Player::with_jelly(Tool::Dent)] {
        player.swipe(&[(8.0, 3.95)]);
        player.wait(180);
        let top = |x| player.world().query().ray(vec2(x, 9.0), vec2(x, 0.0)).unwrap().unwrap().point.y;
        let depth = top(6.7).min(top(9.3)) - top(7.8).min(top(8.0)).min(top(8.2));
        assert!((0.15..1.0).contains(&depth), "{depth}");
    }
}

#[test]
fn the_crash_crumples_the_nose_and_spares_the_tail() {
    let mut player = Player::in_exhibit("crash");
    player.wait(240);
    let car = player.soft()[0];
    let along_the_floor = |x: f32| {
        let distance = |node: &kerf2d::NodeRef<'_>| node.rest_position().distance(vec2(x, 0.3));
        car.nodes().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap()
    };
    let stretch = |[a, b]: [kerf2d::NodeRef<'_>; 2]| {
        a.position().distance(b.position()) / a.rest_position().distance(b.rest_position())
    };
    let [nose, tail] = [[1.2, 3.2], [-3.1, -1.1]].map(|ends| stretch(ends.map(along_the_floor)));
    assert!(nose < 0.75 && tail > 0.95, "{nose} {tail}");
}

#[test]
fn a_sweep_of_the_eraser_spares_scenery_and_a_click_does_not() {
    let mut player = Player::with_block(Tool::Erase);
    player.swipe(&[(14.0, 6.0), (3.0, -1.0)]);
    assert_eq!((player.loose().len(), player.world().bodies().count()), (0, 1));
    player.swipe(&[(3.0, -1.0)]);
    assert_eq!(player.world().bodies().count(), 0);
}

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

#[test]
fn every_exhibit_plays_and_keeps_its_things_in_view() {
    for exhibit in EXHIBITS {
        let mut player = Player::in_exhibit(exhibit.name);
        player.wait(if exhibit.name == "pyramid" { 2 } else { 90 });
        assert_eq!(player.sandbox.controls.notice(), None, "{}", exhibit.name);
        let soft = player.world().soft_bodies().map(|body| body.center());
        let lowest = player
            .loose()
            .iter()
            .map(|body| body.center())
            .chain(soft)
            .map(|center| center.y)
            .fold(0.0, f32::min);
        assert!(lowest > exhibit.view.min.y, "{}", exhibit.name);
    }
}

#[test]
fn the_car_drives_and_the_camera_follows() {
    let mut player = Player::in_exhibit("car");
    player.hold_key(Key::Right, 300);
    let car = player.place_of("car").unwrap();
    assert!(car.x > 20.0 && (player.sandbox.camera.center().0.x - car.x).abs() < 6.0, "{car}");
}

#[test]
fn the_hoist_lifts_its_crates_by_the_throw_of_its_crank_and_lowers_them_again() {
    let mut player = Player::in_exhibit("hoist");
    let height = |player: &Player| player.place_of("crate").unwrap().y;
    let start = height(&player);
    // The crank turns at 0.8 rad/s, and its pin is 3.12 m from the axle.
    for lift in [6.24, 0.0] {
        player.wait(236);
        assert!((height(&player) - start - lift).abs() < 0.05, "{}", height(&player) - start);
    }
}

#[test]
fn the_hero_jumps_lands_and_comes_back_after_a_fall() {
    let mut player = Player::in_exhibit("platformer");
    let hero = |player: &Player| player.place_of("hero").unwrap();
    player.wait(30);
    let start = hero(&player);
    player.hold_key(Key::Up, 25);
    assert!(hero(&player).y > start.y + 2.0);
    player.wait(60);
    assert!(hero(&player).distance(start) < 0.05, "{}", hero(&player));
    player.hold_key(Key::Left, 40);
    assert!(hero(&player).x < -18.0);
    player.wait(120);
    assert!(hero(&player).distance(start) < 0.05, "{}", hero(&player));
}

#[test]
fn the_hero_drops_through_the_lift_and_comes_back_when_crushed() {
    let hero = |player: &Player| player.place_of("hero").unwrap();
    let [mut on_the_lift, mut under_the_press] = [vec2(6.0, 0.5), vec2(-1.9, 1.2)].map(|place| {
        let mut player = Player::in_exhibit("platformer");
        let playback = &mut player.sandbox.level.playback;
        let hero = playback.bodies_named("hero").next().unwrap().id();
        playback.world_mut().body_mut(hero).unwrap().set_pose(Pose::new(place, 0.0)).unwrap();
        player.wait(30);
        player
    });
    assert!(hero(&on_the_lift).y > 0.5);
    on_the_lift.hold_key(Key::Down, 2);
    on_the_lift.wait(60);
    assert!(hero(&on_the_lift).y < -1.0, "{}", hero(&on_the_lift));
    under_the_press.wait(90);
    assert!(hero(&under_the_press).x < -16.0, "{}", hero(&under_the_press));
}

#[test]
fn the_hero_takes_the_coin() {
    let mut player = Player::in_exhibit("platformer");
    let playback = &mut player.sandbox.level.playback;
    let hero = playback.bodies_named("hero").next().unwrap().id();
    playback.world_mut().body_mut(hero).unwrap().set_pose(Pose::new(vec2(14.0, 2.4), 0.0)).unwrap();
    assert!(player.place_of("coin").is_some());
    player.hold_key(Key::Right, 30);
    assert_eq!(player.place_of("coin"), None);
}

#[test]
fn a_saved_exhibit_keeps_its_actions_wherever_it_is_loaded() {
    let mut player = Player::in_exhibit("platformer");
    player.type_keys("SG");
    player.click_on(Command::Open(0));
    player.type_keys("L");
    player.wait(240);
    assert!(player.place_of("lift").unwrap().y.abs() < 0.05);
}
