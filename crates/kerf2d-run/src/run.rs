//! The run, from the file to the last step.

use std::io::{self, BufWriter, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use kerf2d_scene::{Playback, Scene};

use crate::failure::{Failure, Result};
use crate::flags::Flags;
use crate::outputs;
use crate::picture::{self, Picture};
use crate::report::{Report, Times};

pub(crate) fn run(flags: &Flags) -> Result<()> {
    outputs::check(flags)?;
    let (mut playback, last_step) = start(flags)?;
    let mut picture = begin_picture(flags, &playback)?;
    let mut report = Report::new(BufWriter::new(io::stdout().lock()), flags.json);
    let mut times = Times::default();
    let progress = progress_bar(flags, playback.steps_taken(), last_step);
    loop {
        times.actions += timed(|| playback.act()).map_err(in_scene(flags))?;
        let step = playback.steps_taken();
        if step == last_step || flags.every.is_some_and(|every| step.is_multiple_of(every)) {
            report.frame(&playback).map_err(Failure::of_report)?;
        }
        if step == last_step {
            break;
        }
        if let Some(picture) = &mut picture {
            picture.watch(&playback)?;
        }
        times.add_step(timed(|| playback.step()).map_err(in_scene(flags))?);
        progress.inc(1);
    }
    progress.finish_and_clear();

    // One file's failure does not cost the other.
    let saved = flags.save.as_ref().map_or(Ok(()), |path| playback.save_file(path).map_err(Failure::system));
    saved.and(picture.map_or(Ok(()), |picture| picture.finish(&playback)))?;
    report.finish(&playback, &times, flags).map_err(Failure::of_report)
}

/// Gives the last step too. The scene's values are dropped here, so a large one is not in memory twice.
fn start(flags: &Flags) -> Result<(Playback, u32)> {
    let scene = Scene::from_file(&flags.scene).map_err(Failure::bad_input)?;
    let built =
        flags.load.as_ref().map_or_else(|| Playback::new(&scene), |saved| Playback::load_file(saved, &scene));
    let mut playback = built.map_err(in_scene(flags))?;
    playback.world_mut().set_simd(flags.simd.into());

    let (first, last) = (playback.steps_taken(), flags.steps.unwrap_or(scene.steps));
    match &flags.load {
        Some(saved) if last < first => Err(Failure::bad_input(format_args!(
            "{}: it was saved at step {first}, after the last step, {last}: raise --steps",
            saved.display()
        ))),
        _ => Ok((playback, last)),
    }
}

fn begin_picture(flags: &Flags, playback: &Playback) -> Result<Option<Picture>> {
    let Some(destination) = &flags.out else { return Ok(None) };
    let camera = picture::camera(flags.size, playback)
        .map_err(|error| Failure::bad_input(format_args!("{}: {error}", flags.scene.display())))?;
    Picture::new(destination, camera).map(Some)
}

fn in_scene(flags: &Flags) -> impl Fn(kerf2d_scene::Error) -> Failure {
    |error| Failure::bad_input(error.in_file(&flags.scene))
}

fn timed<E>(work: impl FnOnce() -> std::result::Result<(), E>) -> std::result::Result<Duration, E> {
    let start = Instant::now();
    work().map(|()| start.elapsed())
}

/// Hidden unless a person is watching, and nothing else is being printed meanwhile.
fn progress_bar(flags: &Flags, first: u32, last: u32) -> ProgressBar {
    if flags.json || flags.every.is_some() && io::stdout().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{bar:40} step {pos} of {len}, {eta} left");
    ProgressBar::new(last.into())
        .with_style(style.expect("the template is sound"))
        .with_position(first.into())
}
