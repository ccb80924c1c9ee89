//! Plays the sandbox with scripted input, and no window.

mod controls;
mod exhibits;
mod games;
mod layout;
mod matter;
mod opening;
mod tools;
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
