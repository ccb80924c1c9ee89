//! The run, from the file to the last step.

use std::io::{self, BufWriter, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use kerf2d_scene::{Playback, Scene};

use crate::Result;
use crate::flags::Flags;
use crate::picture::Picture;
use crate::report::{Report, Times};

pub(crate) fn run(flags: &Flags) -> Result<()> {
    flags.check_outputs()?;
    let (mut playback, last_step, mut picture) = start(flags)?;
    let mut report = Report::new(BufWriter::new(io::stdout().lock()), flags.json);
    let mut times = Times::default();
    let progress = progress_bar(flags, playback.steps_taken(), last_step)?;
    let in_scene = |error: kerf2d_scene::Error| error.in_file(&flags.scene);
    loop {
        times.actions += timed(|| playback.act()).map_err(in_scene)?;
        let step = playback.steps_taken();
        if step == last_step || flags.every.is_some_and(|every| step.is_multiple_of(every)) {
            report.frame(&playback)?;
        }
        if step == last_step {
            break;
        }
        if let Some(picture) = &mut picture {
            picture.watch(&playback)?;
        }
        times.add_step(timed(|| playback.step()).map_err(in_scene)?);
        progress.inc(1);
    }
    progress.finish_and_clear();

    if let Some(path) = &flags.save {
        playback.save(path)?;
    }
    if let Some(picture) = picture {
        picture.finish(&playback)?;
    }
    Ok(report.finish(&playback, &times, flags)?)
}

/// The scene's values are dropped here, so a large scene is not in memory twice while it runs.
fn start(flags: &Flags) -> Result<(Playback, u32, Option<Picture>)> {
    let scene = Scene::read(&flags.scene)?;
    let in_scene = |error: kerf2d_scene::Error| error.in_file(&flags.scene);
    let mut playback = match &flags.load {
        Some(saved) => Playback::load(saved, &scene).map_err(in_scene)?,
        None => Playback::new(&scene).map_err(in_scene)?,
    };
    playback.world_mut().set_simd(flags.simd.into());

    let (first, last) = (playback.steps_taken(), flags.steps.unwrap_or(scene.steps));
    if let Some(saved) = flags.load.as_ref().filter(|_| last < first) {
        let saved = saved.display();
        return Err(format!(
            "{saved}: it was saved at step {first}, after the last step, {last}: raise --steps"
        )
        .into());
    }
    let picture = flags.out.as_ref().map(|out| Picture::new(out, flags.size, &scene, &playback)).transpose();
    Ok((playback, last, picture.map_err(|error| format!("{}: {error}", flags.scene.display()))?))
}

fn timed<E>(work: impl FnOnce() -> std::result::Result<(), E>) -> std::result::Result<Duration, E> {
    let start = Instant::now();
    work().map(|()| start.elapsed())
}

/// Hidden unless a person is watching, and nothing else is being printed meanwhile.
fn progress_bar(flags: &Flags, first: u32, last: u32) -> Result<ProgressBar> {
    if flags.json || flags.every.is_some() && io::stdout().is_terminal() {
        return Ok(ProgressBar::hidden());
    }
    let style = ProgressStyle::with_template("{bar:40} step {pos} of {len}, {eta} left")?;
    Ok(ProgressBar::new(last.into()).with_style(style).with_position(first.into()))
}
