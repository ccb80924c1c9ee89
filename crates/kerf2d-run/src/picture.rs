//! Pictures of the last step, and films of the run.

use std::path::PathBuf;

use kerf2d_render::{Camera, DrawList, Fit, Gif, Painter, View, Viewport, palette};
use kerf2d_scene::{Playback, Scene, write_atomically};

use crate::Result;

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
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let path = PathBuf::from(text);
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Format::Png,
            Some("svg") => Format::Svg,
            Some("gif") => Format::Gif,
            _ => return Err("the name must end in .png, .svg or .gif".into()),
        };
        Ok(Self { path, format })
    }
}

pub(crate) struct Picture {
    destination: Destination,
    camera: Camera,
    /// Without a view, a film fits its first step and a still fits the step that it shows.
    has_view: bool,
    painter: Painter,
    film: Option<Film>,
}

struct Film {
    gif: Gif<Vec<u8>>,
    steps_per_frame: u32,
    seconds_per_frame: f32,
}

impl Picture {
    pub(crate) fn new(
        destination: &Destination,
        size: Viewport,
        scene: &Scene,
        playback: &Playback,
    ) -> Result<Self> {
        let view =
            scene.view.map_or(playback.bounds().into(), |v| View::new(v.left, v.right, v.bottom, v.top));
        let steps_per_frame = (SECONDS_PER_FRAME / scene.dt).round().max(1.0) as u32;
        let seconds_per_frame = steps_per_frame as f32 * scene.dt;
        let gif = (destination.format == Format::Gif).then(|| Gif::new(Vec::new(), size.physical_size()));
        Ok(Self {
            destination: destination.clone(),
            camera: Camera::new(size, view, Fit::KeepAspect)?,
            has_view: scene.view.is_some(),
            painter: Painter::default(),
            film: gif.transpose()?.map(|gif| Film { gif, steps_per_frame, seconds_per_frame }),
        })
    }

    /// Is shown every step but the last.
    pub(crate) fn watch(&mut self, playback: &Playback) -> Result<()> {
        if let Some(film) =
            self.film.as_mut().filter(|film| playback.steps_taken().is_multiple_of(film.steps_per_frame))
        {
            film.gif
                .add(&paint(&mut self.painter, &self.camera, playback).to_image(), film.seconds_per_frame)?;
        }
        Ok(())
    }

    pub(crate) fn finish(mut self, playback: &Playback) -> Result<()> {
        if !self.has_view && self.film.is_none() {
            self.camera.fit(playback.bounds(), Fit::KeepAspect)?;
        }
        let list = paint(&mut self.painter, &self.camera, playback);
        let bytes = match self.film {
            Some(Film { mut gif, .. }) => {
                gif.add(&list.to_image(), PAUSE_AT_END)?;
                gif.finish()?
            }
            None if self.destination.format == Format::Svg => list.to_svg().into_bytes(),
            None => list.to_image().to_png(),
        };
        Ok(write_atomically(&self.destination.path, &bytes)?)
    }
}

fn paint(painter: &mut Painter, camera: &Camera, playback: &Playback) -> DrawList {
    let mut list = DrawList::new(camera, palette::PAPER);
    painter.paint_with(playback.world(), &mut list, |_, user_data, look| look.name(playback.name(user_data)));
    list
}
