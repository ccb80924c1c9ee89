//! Pictures of the last step, and films of the run.

use std::path::PathBuf;

use kerf2d_render::{Camera, DrawList, Fit, Gif, Painter, Viewport, palette};
use kerf2d_scene::{Playback, write_atomically};

use crate::failure::{Failure, Result};

const SECONDS_PER_FRAME: f32 = 1.0 / 30.0;
/// How long a film shows its last frame before it starts again.
const PAUSE_AT_END: f32 = 1.0;

#[derive(Clone)]
pub(crate) struct Destination {
    pub path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Png,
    Svg,
    Gif,
}

impl Destination {
    pub(crate) fn new(path: PathBuf) -> std::result::Result<Self, &'static str> {
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Format::Png,
            Some("svg") => Format::Svg,
            Some("gif") => Format::Gif,
            _ => return Err("the name must end in .png, .svg or .gif"),
        };
        Ok(Self { path, format })
    }
}

pub(crate) struct Picture {
    destination: Destination,
    /// It fits the first step. A film keeps that, and a still is fitted again to the step that it shows.
    camera: Camera,
    painter: Painter,
    film: Option<Gif<Vec<u8>>>,
}

impl Picture {
    pub(crate) fn new(destination: &Destination, camera: Camera) -> Result<Self> {
        let size = camera.viewport().physical_size();
        let film = (destination.format == Format::Gif).then(|| Gif::new(Vec::new(), size));
        let film = film.transpose().map_err(Failure::system)?;
        Ok(Self { destination: destination.clone(), camera, painter: Painter::default(), film })
    }

    /// Is shown every step but the last.
    pub(crate) fn watch(&mut self, playback: &Playback) -> Result<()> {
        let steps_per_frame = (SECONDS_PER_FRAME / playback.dt()).round().max(1.0);
        match &mut self.film {
            Some(film) if playback.steps_taken().is_multiple_of(steps_per_frame as u32) => {
                let image = paint(&mut self.painter, &self.camera, playback).to_image();
                film.add(&image, steps_per_frame * playback.dt()).map_err(Failure::system)
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn finish(mut self, playback: &Playback) -> Result<()> {
        if self.film.is_none() {
            self.camera = camera(self.camera.viewport(), playback).unwrap_or(self.camera);
        }
        let list = paint(&mut self.painter, &self.camera, playback);
        let bytes = match self.film {
            Some(mut film) => film
                .add(&list.to_image(), PAUSE_AT_END)
                .and_then(|()| film.finish())
                .map_err(Failure::system)?,
            None if self.destination.format == Format::Svg => list.to_svg().into_bytes(),
            None => list.to_image().to_png(),
        };
        write_atomically(&self.destination.path, bytes).map_err(Failure::system)
    }
}

pub(crate) fn camera(size: Viewport, playback: &Playback) -> kerf2d_render::Result<Camera> {
    Camera::new(size, playback.view(), Fit::KeepAspect)
}

fn paint(painter: &mut Painter, camera: &Camera, playback: &Playback) -> DrawList {
    let mut list = DrawList::new(camera, palette::PAPER);
    painter.paint_with(playback.world(), &mut list, |_, user_data, look| look.name(playback.name(user_data)));
    list
}
