//! The sandbox in a web page. `web/src` passes events in through [`App`].
//!
//! The window library only draws here. Its events come a frame late, when a browser may no longer allow a file
//! chooser, and it loses a button that is let go outside the page.

use std::cell::RefCell;
use std::rc::Rc;

use kerf2d_render::{ScreenPoint, Viewport};
use macroquad::prelude as mq;
use serde_json::json;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::command::Command;
use crate::files::Files;
use crate::gallery::{self, EXHIBITS};
use crate::input::{Button, Input, Key, Phase, Touch};
use crate::level::Level;
use crate::sandbox::Sandbox;
use crate::screen::{self, Screen};
use crate::{Result, page, time};

/// The bits of a pointer event's `buttons`.
const BUTTONS: [(u16, Button); 2] = [(0b001, Button::Primary), (0b110, Button::Secondary)];

/// The running sandbox. Places are in CSS pixels from the canvas's top left corner.
#[wasm_bindgen]
pub struct App {
    sandbox: Rc<RefCell<Sandbox>>,
    held_buttons: u16,
}

#[wasm_bindgen]
impl App {
    /// Starts to play and draw a gallery scene, or else the first one, on a canvas of this size.
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &str, width: f32, height: f32, is_touch: bool) -> std::result::Result<Self, JsError> {
        Self::start(scene, width, height, is_touch).map_err(|error| JsError::new(&error.to_string()))
    }

    fn start(scene: &str, width: f32, height: f32, is_touch: bool) -> Result<Self> {
        // A hidden frame has no size until it is shown.
        let viewport = Viewport::new(width.max(1.0), height.max(1.0))?;
        let level = Level::of_exhibit(gallery::find(scene).unwrap_or(&EXHIBITS[0]))?;
        let mut sandbox = Sandbox::new(level, viewport, Files::default())?;
        sandbox.controls.is_touch = is_touch;
        let sandbox = Rc::new(RefCell::new(sandbox));
        macroquad::Window::from_config(screen::configuration(), run(Rc::clone(&sandbox)));
        Ok(Self { sandbox, held_buttons: 0 })
    }

    /// The mouse is here, with the `buttons` of a pointer event held.
    pub fn mouse(&mut self, x: f32, y: f32, buttons: u16) {
        self.handle(Input::Move(ScreenPoint::new(x, y)));
        let before = std::mem::replace(&mut self.held_buttons, buttons);
        for (bits, button) in BUTTONS {
            match (before & bits != 0, buttons & bits != 0) {
                (false, true) => self.handle(Input::Press(button)),
                (true, false) => self.handle(Input::Release(button)),
                _ => {}
            }
        }
    }

    /// So many notches of the wheel, away from the user.
    pub fn scroll(&self, notches: f32) {
        self.handle(Input::Scroll(notches));
    }

    /// A finger or a pen, with the `type` of its pointer event.
    pub fn touch(&self, event_type: &str, id: i32, x: f32, y: f32) {
        let phase = match event_type {
            "pointerdown" => Phase::Down,
            "pointermove" => Phase::Move,
            "pointerup" => Phase::Up,
            _ => Phase::Cancel,
        };
        self.handle(Input::Touch(Touch { id, phase, at: ScreenPoint::new(x, y) }));
    }

    /// Takes a keyboard event's `key`, and says whether the sandbox has a use for it.
    #[wasm_bindgen(js_name = keyDown)]
    pub fn key_down(&self, name: &str, is_repeat: bool) -> bool {
        let Some(key) = key(name) else { return false };
        let command = Command::of_key(key);
        if !is_repeat || command.is_none_or(Command::repeats) {
            self.handle(Input::KeyDown(key));
        }
        command.is_some() || name.starts_with("Arrow")
    }

    /// Takes a keyboard event's `key`.
    #[wasm_bindgen(js_name = keyUp)]
    pub fn key_up(&self, name: &str) {
        if let Some(key) = key(name) {
            self.handle(Input::KeyUp(key));
        }
    }

    /// Opens the gallery scene of this name, unless it is open.
    #[wasm_bindgen(js_name = openScene)]
    pub fn open_scene(&self, name: &str) {
        self.sandbox.borrow_mut().open(|level| match gallery::find(name) {
            None => Err(format!("The gallery has no scene {name:?}.").into()),
            Some(_) if level.origin.exhibit.is_some_and(|open| open.name == name) => Ok(None),
            Some(exhibit) => Level::of_exhibit(exhibit).map(Some),
        });
    }

    /// Opens a saved world or a scene file.
    #[wasm_bindgen(js_name = openFile)]
    pub fn open_file(&self, name: &str, bytes: &[u8]) {
        self.sandbox.borrow_mut().open(|level| level.open(name.as_ref(), bytes).map(Some));
    }

    /// Shows a message for a while.
    pub fn tell(&self, message: String) {
        self.sandbox.borrow_mut().controls.tell(message);
    }

    /// What the canvas shows, as JSON, for programs that drive the page.
    pub fn describe(&self) -> String {
        let Sandbox { level, camera, controls, .. } = &*self.sandbox.borrow();
        let (world, viewport) = (level.playback.world(), camera.viewport());
        let buttons =
            controls.buttons(viewport).into_iter().map(|(area, command)| (area, format!("{command:?}")));
        let arrows = controls.arrow_buttons(viewport).map(|(area, key)| (area, key.cap()));
        let buttons = buttons.chain(arrows).map(|(area, name)| (name, json!(area.center().to_array())));
        json!({
            "title": level.origin.title,
            "tool": controls.tool.name(),
            "isPaused": controls.is_paused,
            "notice": controls.notice(),
            "steps": level.playback.steps_taken(),
            "bodies": world.bodies().count(),
            "softBodies": world.soft_bodies().count(),
            "joints": world.joints().count(),
            "mass": world.bodies().map(|body| body.mass()).sum::<f32>(),
            "hash": format!("{:x}", world.state_hash()),
            "size": viewport.size().to_array(),
            "center": camera.center().0.to_array(),
            "pixelsPerMeter": camera.pixels_per_meter(),
            "buttons": serde_json::Map::from_iter(buttons),
        })
        .to_string()
    }

    fn handle(&self, input: Input) {
        self.sandbox.borrow_mut().handle(input);
    }
}

async fn run(sandbox: Rc<RefCell<Sandbox>>) {
    let mut screen = Screen::new().expect("the fonts are built in");
    let mut last_frame = time::now();
    loop {
        {
            let (sandbox, now) = (&mut *sandbox.borrow_mut(), time::now());
            if let Ok(viewport) = viewport() {
                sandbox.resize(viewport);
            }
            sandbox.advance(now.saturating_sub(std::mem::replace(&mut last_frame, now)));
            screen.draw(&sandbox.sheets());
            sandbox.offer_screenshot(|files| Ok(files.write_screenshot()));
            let origin = &sandbox.level.origin;
            page::show_level(&origin.title, origin.exhibit.map(|exhibit| exhibit.name));
            page::announce(sandbox.controls.notice().unwrap_or_default());
        }
        mq::next_frame().await;
    }
}

/// The window library reads the display's scale only once, but a browser's zoom changes it.
fn viewport() -> Result<Viewport> {
    let ((width, height), scale) = (macroquad::miniquad::window::screen_size(), page::pixel_ratio());
    Ok(Viewport::scaled(width / scale, height / scale, scale)?)
}

fn key(name: &str) -> Option<Key> {
    match name {
        "Escape" => Some(Key::Escape),
        "ArrowLeft" => Some(Key::Left),
        "ArrowRight" => Some(Key::Right),
        "ArrowUp" => Some(Key::Up),
        "ArrowDown" => Some(Key::Down),
        _ => match name.parse::<char>() {
            Ok(character) => Some(Key::Character(character.to_ascii_uppercase())),
            Err(_) => name.strip_prefix('F')?.parse().ok().map(Key::Function),
        },
    }
}
