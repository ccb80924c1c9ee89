//! The native window: it turns events into input, and runs the frames.

use std::path::PathBuf;
use std::time::Instant;

use kerf2d::vec2;
use kerf2d_render::{Color, Image, Viewport};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyMods};
use macroquad::prelude::{self as mq, KeyCode, MouseButton};

use crate::command::Command;
use crate::files::Files;
use crate::input::{Button, Input, Key};
use crate::level::Level;
use crate::sandbox::Sandbox;
use crate::screen::{self, Screen};
use crate::{Result, print_error};

const NO_DISPLAY: &str = "there is no display to open a window on.\n\
    Without one, kerf2d-run plays a scene file and writes pictures:\n\
    \n    cargo run --release -p kerf2d-run -- SCENE --out film.gif";

/// What the window library reports for one notch of the wheel.
const WHEEL_NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

/// Returns when the window is closed.
pub(crate) fn open(level: Level) -> Result {
    // The window library finds a missing display or graphics driver only by a panic.
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|panic| {
        let cause = panic.payload_as_str().unwrap_or("none given");
        print_error(format_args!("{NO_DISPLAY}\n\nThe window library's reason: {cause}"));
        std::process::exit(2);
    }));
    macroquad::Window::from_config(screen::configuration(), async {
        std::panic::set_hook(usual_hook);
        if let Err(error) = run(level).await {
            print_error(error);
            std::process::exit(2);
        }
    });
    Ok(())
}

async fn run(level: Level) -> Result {
    let mut listener = Listener(Sandbox::new(level, viewport()?, Files { folder: PathBuf::new() })?);
    let (mut screen, subscriber) = (Screen::new()?, register_input_subscriber());
    let mut last_frame = Instant::now();
    loop {
        repeat_all_miniquad_input(&mut listener, subscriber);
        let (sandbox, now) = (&mut listener.0, Instant::now());
        // A minimised window has no size, and keeps the one that it had.
        if let Ok(viewport) = viewport() {
            sandbox.resize(viewport);
        }
        sandbox.advance(now - std::mem::replace(&mut last_frame, now));
        screen.draw(&sandbox.sheets());
        sandbox.offer_screenshot(|files| files.write_screenshot(&screenshot()?));
        mq::next_frame().await;
    }
}

fn viewport() -> Result<Viewport> {
    Ok(Viewport::scaled(mq::screen_width(), mq::screen_height(), mq::screen_dpi_scale())?)
}

/// The screen's rows come from the bottom up, and its alpha means nothing.
fn screenshot() -> Result<Image> {
    let screen = mq::get_screen_data();
    let (width, height, pixels) =
        (u32::from(screen.width), u32::from(screen.height), screen.get_image_data());
    Ok(Image::from_fn(width, height, |x, y| {
        let [red, green, blue, _] = pixels[((height - 1 - y) * width + x) as usize];
        Color::from_rgba([red, green, blue, u8::MAX])
    })?)
}

/// Takes every event, in order. Polling once a frame would turn a quick curve into a few straight lines.
struct Listener(Sandbox);

impl Listener {
    fn key_down(&mut self, key: Key, is_repeat: bool) {
        if !is_repeat || Command::of_key(key).is_none_or(Command::repeats) {
            self.0.handle(Input::KeyDown(key));
        }
    }

    fn button(&mut self, button: MouseButton, x: f32, y: f32, input: fn(Button) -> Input) {
        self.mouse_motion_event(x, y);
        match button {
            MouseButton::Left => self.0.handle(input(Button::Primary)),
            MouseButton::Right | MouseButton::Middle => self.0.handle(input(Button::Secondary)),
            MouseButton::Unknown => {}
        }
    }
}

impl EventHandler for Listener {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.0.handle(Input::Move(self.0.camera.viewport().point_at_physical(vec2(x, y))));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, Input::Press);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, Input::Release);
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.0.handle(Input::Scroll(y / WHEEL_NOTCH));
    }

    /// Letters and digits are read as text, since a key's code names its place on a US keyboard.
    fn char_event(&mut self, character: char, mods: KeyMods, is_repeat: bool) {
        // With Ctrl held, Windows and macOS give a letter's control character.
        let is_control = mods.ctrl && character < ' ';
        let character = if is_control { char::from(character as u8 + b'@') } else { character };
        self.key_down(Key::Character(character.to_ascii_uppercase()), is_repeat);
    }

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, is_repeat: bool) {
        if let Some(key) = key(code) {
            self.key_down(key, is_repeat);
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        if let Some(key) = key(code) {
            self.0.handle(Input::KeyUp(key));
        }
    }
}

/// The keys that type nothing. The codes of function keys are in a row.
fn key(code: KeyCode) -> Option<Key> {
    const FIRST_FUNCTION: u16 = KeyCode::F1 as u16;
    const LAST_FUNCTION: u16 = KeyCode::F12 as u16;
    match (code, code as u16) {
        (KeyCode::Escape, _) => Some(Key::Escape),
        (KeyCode::Left, _) => Some(Key::Left),
        (KeyCode::Right, _) => Some(Key::Right),
        (KeyCode::Up, _) => Some(Key::Up),
        (KeyCode::Down, _) => Some(Key::Down),
        (_, code @ FIRST_FUNCTION..=LAST_FUNCTION) => Some(Key::Function((code - FIRST_FUNCTION + 1) as u8)),
        _ => None,
    }
}
