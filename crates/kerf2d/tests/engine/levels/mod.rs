//! Characters and queries in random levels, judged by brute force and by the same level in one piece.
//!
//! `KERF2D_LEVELS=1000..3000` picks the seeds.

mod brute_force;
mod characters;
mod level;
mod queries;
mod traversal;

use std::ops::Range;

type Verdict = Result<(), String>;

/// Runs every level before it fails, so that the message tells how common a fault is.
fn check_levels(default: Range<u64>, check: impl Fn(u64) -> Verdict) {
    let seeds = std::env::var("KERF2D_LEVELS").map_or(default, |text| {
        let range =
            text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
        range.expect("KERF2D_LEVELS is a range such as 0..2000")
    });
    let faults = Vec::from_iter(
        seeds.clone().filter_map(|seed| check(seed).err().map(|fault| format!("level {seed}: {fault}"))),
    );
    assert!(faults.is_empty(), "{} of the levels {seeds:?} fail:\n{}", faults.len(), faults.join("\n"));
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(fault()) }
}
