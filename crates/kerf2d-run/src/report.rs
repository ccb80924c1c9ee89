//! What is printed: JSON for programs, or a summary for people.
//!
//! Frames are written as they happen, so a long trace needs no memory.

use std::io::{self, Write};
use std::time::Duration;

use kerf2d::{BodyKind, BodyRef, SoftBodyRef};
use kerf2d_scene::Playback;
use serde::Serialize;

use crate::flags::Flags;

#[derive(Default)]
pub(crate) struct Times {
    pub actions: Duration,
    steps: Duration,
    worst_step: Duration,
    step_count: u32,
}

impl Times {
    pub(crate) fn add_step(&mut self, time: Duration) {
        self.steps += time;
        self.worst_step = self.worst_step.max(time);
        self.step_count += 1;
    }
}

pub(crate) struct Report<W> {
    out: W,
    json: bool,
    has_frames: bool,
}

impl<W: Write> Report<W> {
    pub(crate) fn new(out: W, json: bool) -> Self {
        Self { out, json, has_frames: false }
    }

    pub(crate) fn frame(&mut self, playback: &Playback) -> io::Result<()> {
        if self.json { self.json_frame(playback) } else { self.summary_frame(playback) }?;
        self.has_frames = true;
        Ok(())
    }

    pub(crate) fn finish(mut self, playback: &Playback, times: &Times, flags: &Flags) -> io::Result<()> {
        let (world, steps) = (playback.world(), playback.steps_taken());
        let (simd, hash) = (world.instruction_set(), format!("{:016x}", world.state_hash()));
        let [all, worst, actions] =
            [times.steps, times.worst_step, times.actions].map(|time| time.as_secs_f64() * 1e3);
        if self.json {
            write!(
                self.out,
                "\n], \"steps\": {steps}, \"step_ms\": {all:.6}, \"worst_step_ms\": {worst:.6}, "
            )?;
            writeln!(self.out, r#""action_ms": {actions:.6}, "simd": "{simd}", "hash": "{hash}"}}"#)?;
        } else {
            let (mean, threads) = (all / f64::from(times.step_count.max(1)), flags.threads);
            write!(
                self.out,
                "time: {mean:.3} ms a step, {worst:.3} ms at worst, {actions:.3} ms in actions "
            )?;
            writeln!(self.out, "({simd}, {})\nhash: {hash}", counted(threads.into(), "thread", "threads"))?;
            for written in flags.outputs() {
                writeln!(self.out, "wrote {}", written.display())?;
            }
        }
        self.out.flush()
    }

    fn json_frame(&mut self, playback: &Playback) -> io::Result<()> {
        let opening = if self.has_frames { "," } else { r#"{"frames": ["# };
        write!(self.out, "{opening}\n{{\"step\": {}, ", playback.steps_taken())?;
        write!(
            self.out,
            r#""most_substeps": {}, "bodies": "#,
            playback.world().step_profile().most_substeps
        )?;
        self.json_list(playback.world().bodies().map(|body| BodyState::new(body, playback)))?;
        write!(self.out, r#", "soft_bodies": "#)?;
        self.json_list(playback.world().soft_bodies().map(|soft| SoftState::new(soft, playback)))?;
        write!(self.out, "}}")
    }

    fn json_list(&mut self, items: impl Iterator<Item = impl Serialize>) -> io::Result<()> {
        write!(self.out, "[")?;
        for (index, item) in items.enumerate() {
            write!(self.out, "{}\n ", if index == 0 { "" } else { "," })?;
            serde_json::to_writer(&mut self.out, &item)?;
        }
        write!(self.out, "]")
    }

    fn summary_frame(&mut self, playback: &Playback) -> io::Result<()> {
        let world = playback.world();
        let awake =
            world.bodies().filter(|body| body.kind() != BodyKind::Static && !body.is_asleep()).count();
        let awake = awake + world.soft_bodies().filter(|soft| !soft.is_asleep()).count();
        let bodies = counted(world.bodies().count() + world.soft_bodies().count(), "body", "bodies");
        let joints = counted(world.joints().count(), "joint", "joints");
        writeln!(self.out, "step {}: {bodies}, {joints}; {awake} awake", playback.steps_taken())?;
        self.out.flush()
    }
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

#[derive(Serialize)]
struct BodyState<'a> {
    name: &'a str,
    position: [f32; 2],
    angle: f32,
    center: [f32; 2],
    velocity: [f32; 2],
    spin: f32,
    mass: f32,
    inertia: f32,
    fixtures: usize,
    asleep: bool,
}

impl<'a> BodyState<'a> {
    fn new(body: BodyRef<'_>, playback: &'a Playback) -> Self {
        Self {
            name: playback.name(body.user_data()),
            position: body.pose().position.into(),
            angle: body.pose().rotation.angle(),
            center: body.center().into(),
            velocity: body.velocity().into(),
            spin: body.spin(),
            mass: body.mass(),
            inertia: body.inertia(),
            fixtures: body.fixtures().map(|fixture| fixture.parts().count()).sum(),
            asleep: body.is_asleep(),
        }
    }
}

#[derive(Serialize)]
struct SoftState<'a> {
    name: &'a str,
    mass: f32,
    center: [f32; 2],
    velocity: [f32; 2],
    outline: Vec<[f32; 2]>,
    asleep: bool,
}

impl<'a> SoftState<'a> {
    fn new(soft: SoftBodyRef<'_>, playback: &'a Playback) -> Self {
        Self {
            name: playback.name(soft.user_data()),
            mass: soft.mass(),
            center: soft.center().into(),
            velocity: soft.velocity().into(),
            outline: soft.outline().map(Into::into).collect(),
            asleep: soft.is_asleep(),
        }
    }
}
