//! One engine's run through one scene, in a process of its own.

use std::time::Instant;

#[derive(Clone, Copy)]
pub struct Lap {
    /// The mean for a step.
    pub milliseconds: f64,
    /// How far building and stepping the world raised the resident memory, code aside. It is NaN off Linux.
    pub megabytes: f64,
}

impl Lap {
    /// `build` makes a world, and returns what steps it.
    pub fn measure<S: FnMut()>(steps: u32, build: impl FnOnce() -> S) -> Self {
        let before = resident("RssAnon:");
        let mut step = build();
        let start = Instant::now();
        (0..steps).for_each(|_| step());
        let milliseconds = start.elapsed().as_secs_f64() * 1e3 / f64::from(steps);
        Self { milliseconds, megabytes: resident("VmHWM:") - resident("RssFile:") - before }
    }

    /// Box2D logs to the same stream, so the line is marked.
    pub fn print(self) {
        println!("\nlap {} {}", self.milliseconds, self.megabytes);
    }

    /// Finds what [`Self::print`] wrote.
    pub fn find(output: &str) -> Option<Self> {
        let (time, memory) = output.lines().find_map(|line| line.strip_prefix("lap ")?.split_once(' '))?;
        Some(Self { milliseconds: time.parse().ok()?, megabytes: memory.parse().ok()? })
    }
}

/// One of the kernel's figures for this process, in megabytes.
fn resident(label: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix(label)?.split_whitespace().next()?.parse().ok());
    kilobytes.unwrap_or(f64::NAN) / 1024.0
}
