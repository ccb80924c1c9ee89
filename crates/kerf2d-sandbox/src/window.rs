//! The window: it turns events into input, and sheets into pixels.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Instant;

use kerf2d::{Aabb, vec2};
use kerf2d_render::{Batch, Color, Image, Viewport};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyMods};
use macroquad::prelude::{self as mq, Font, KeyCode, MouseButton, Texture2D};

use crate::command::Command;
use crate::input::{Button, Input, Key};
use crate::level::Level;
use crate::sandbox::Sandbox;
use crate::ui::{Align, Label, Sheet, Weight};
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
    let mut conf = macroquad::conf::Conf::from(mq::Conf {
        window_title: "kerf2d sandbox".into(),
        window_width: 1280,
        window_height: 800,
        high_dpi: true,
        ..Default::default()
    });
    (conf.draw_call_vertex_capacity, conf.draw_call_index_capacity) =
        (Batch::CAPACITY + 1, Batch::CAPACITY + 1);
    macroquad::Window::from_config(conf, async {
        std::panic::set_hook(usual_hook);
        if let Err(error) = run(level).await {
            print_error(error);
            std::process::exit(2);
        }
    });
    Ok(())
}

async fn run(level: Level) -> Result {
    let mut listener = Listener(Sandbox::new(level, viewport()?, PathBuf::new())?);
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
        sandbox.offer_screenshot(screenshot);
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

struct Screen {
    regular: Font,
    bold: Font,
    /// The sandbox has a few images, and keeps them for good.
    textures: HashMap<Image, Texture2D>,
}

impl Screen {
    fn new() -> Result<Self> {
        let (regular, bold) = (notosans::REGULAR_TTF, notosans::BOLD_TTF);
        let (regular, bold) = (mq::load_ttf_font_from_bytes(regular)?, mq::load_ttf_font_from_bytes(bold)?);
        Ok(Self { regular, bold, textures: HashMap::new() })
    }

    fn draw(&mut self, sheets: &[Sheet]) {
        mq::clear_background(color(sheets[0].list.background()));
        for sheet in sheets {
            sheet.list.to_triangles().iter().for_each(|batch| self.batch(batch));
            sheet.pictures.iter().for_each(|(area, image)| self.picture(*area, image));
            sheet.labels.iter().for_each(|label| self.label(label));
        }
    }

    fn batch(&mut self, batch: &Batch) {
        let vertex = |vertex: &kerf2d_render::Vertex| mq::Vertex {
            position: mq::Vec2::from(vertex.position).extend(0.0),
            uv: vertex.uv.into(),
            color: vertex.color,
            normal: mq::Vec4::ZERO,
        };
        mq::draw_mesh(&mq::Mesh {
            vertices: batch.vertices().iter().map(vertex).collect(),
            indices: batch.indices().to_vec(),
            texture: batch.image().map(|image| self.texture(image)),
        });
    }

    fn picture(&mut self, area: Aabb, image: &Image) {
        let size =
            mq::DrawTextureParams { dest_size: Some(area.size().to_array().into()), ..Default::default() };
        mq::draw_texture_ex(&self.texture(image), area.min.x, area.min.y, mq::WHITE, size);
    }

    fn label(&self, Label { text, at, align, style }: &Label) {
        let font = Some(if style.weight == Weight::Bold { &self.bold } else { &self.regular });
        let left = at.x
            - match align {
                Align::Left => 0.0,
                Align::Center => mq::measure_text(text, font, style.size, 1.0).width / 2.0,
                Align::Right => mq::measure_text(text, font, style.size, 1.0).width,
            };
        let baseline = at.y + 0.36 * f32::from(style.size);
        let params =
            mq::TextParams { font, font_size: style.size, color: color(style.color), ..Default::default() };
        mq::draw_text_ex(text, left.round(), baseline.round(), params);
    }

    fn texture(&mut self, image: &Image) -> Texture2D {
        let [width, height] = image.size().map(|side| side as u16);
        self.textures
            .entry(image.clone())
            .or_insert_with(|| Texture2D::from_rgba8(width, height, image.rgba()))
            .clone()
    }
}

fn color(color: Color) -> mq::Color {
    color.rgba().into()
}
