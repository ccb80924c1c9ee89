//! The time that each stage of a step takes.

use std::collections::BTreeMap;

use kerf2d::Stage;

use crate::time;

/// How much of each mean the latest step makes up. Raw times flicker too much to read.
const WEIGHT: f32 = 0.05;

/// Running means, in milliseconds.
#[derive(Debug, Default)]
pub(crate) struct Profile(BTreeMap<Stage, f32>);

impl Profile {
    /// Times one step, from now.
    pub(crate) fn stopwatch(&mut self) -> impl FnMut(Stage) + Send {
        let mut start = time::now();
        move |stage| {
            let end = time::now();
            let latest = end.saturating_sub(std::mem::replace(&mut start, end)).as_secs_f32() * 1e3;
            self.0.entry(stage).and_modify(|mean| *mean += WEIGHT * (latest - *mean)).or_insert(latest);
        }
    }

    /// In the order in which they run.
    pub(crate) fn stages(&self) -> impl Iterator<Item = (Stage, f32)> {
        self.0.iter().map(|(&stage, &time)| (stage, time))
    }

    pub(crate) fn total(&self) -> f32 {
        self.0.values().fold(0.0, |total, time| total + time)
    }
}
