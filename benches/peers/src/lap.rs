//! One engine's run through one scene.

use std::time::Instant;

use kerf2d_scene::{Playback, Scene};

use crate::kit::Kit;
use crate::{Result, box2d, rapier};

#[derive(Clone, Copy, PartialEq)]
pub enum Engine {
    Kerf2d,
    Box2d,
    Rapier,
}

#[derive(Clone, Copy)]
pub struct Lap {
    /// The mean for a step.
    pub milliseconds: f64,
    /// How far building and stepping the world raised the resident memory, code aside. It is NaN off Linux.
    pub megabytes: f64,
}

impl Engine {
    pub const ALL: [Self; 3] = [Self::Kerf2d, Self::Box2d, Self::Rapier];

    pub fn name(self) -> &'static str {
        ["kerf2d", "box2d", "rapier"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|engine| engine.name() == name)
    }

    /// Gives no lap if the engine lacks something that the scene needs.
    pub fn run(self, scene: &Scene, threads: usize) -> Result<Option<Lap>> {
        let kit = Kit::new(scene)?;
        let before = resident("RssAnon:");
        let milliseconds = match self {
            Self::Kerf2d => {
                let pool =
                    rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build()?;
                let mut playback = Playback::new(scene)?;
                pool.install(|| time(scene, || playback.step().expect("the scene's dt was accepted")))
            }
            Self::Box2d if !kit.blobs.is_empty() => return Ok(None),
            Self::Box2d => time(scene, box2d::stepper(scene, &kit, threads)),
            Self::Rapier => time(scene, rapier::stepper(scene, &kit, threads)),
        };
        Ok(Some(Lap { milliseconds, megabytes: resident("VmHWM:") - resident("RssFile:") - before }))
    }
}

fn time(scene: &Scene, mut step: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..scene.steps).for_each(|_| step());
    start.elapsed().as_secs_f64() * 1e3 / f64::from(scene.steps)
}

/// One of the kernel's figures for this process, in megabytes.
fn resident(label: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix(label)?.split_whitespace().next()?.parse().ok());
    kilobytes.unwrap_or(f64::NAN) / 1024.0
}
