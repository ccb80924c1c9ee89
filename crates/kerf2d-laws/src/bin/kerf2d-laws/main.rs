//! Checks physical laws on many scenes in parallel, and prints the violations in order and a summary.

mod case;
mod flags;
mod tally;

use std::error::Error;
use std::io::Write;
use std::panic::catch_unwind;
use std::process::ExitCode;

use clap::Parser;
use rayon::prelude::*;

use case::Case;
use flags::Flags;
use tally::Tally;

/// Scenes for each thread between two printings. More keep the threads busier, and fewer show results sooner.
const BATCH: usize = 64;

fn main() -> ExitCode {
    run(&Flags::parse()).unwrap_or_else(|error| {
        // `eprintln!` would panic if standard error is full, and so change the status.
        let _ = writeln!(std::io::stderr(), "error: {error}");
        ExitCode::from(2)
    })
}

fn run(flags: &Flags) -> Result<ExitCode, Box<dyn Error>> {
    if let Some(folder) = &flags.out {
        std::fs::create_dir_all(folder)
            .map_err(|error| format!("{}: cannot be created: {error}", folder.display()))?;
    }
    let mut tallies: Vec<_> = flags.laws().into_iter().map(Tally::new).collect();
    let (mut cases, mut out, mut panics) = (Case::all(flags).peekable(), std::io::stdout(), 0);
    while cases.peek().is_some() {
        let batch: Vec<_> = cases.by_ref().take(BATCH * rayon::current_num_threads()).collect();
        let outcomes: Vec<_> =
            batch.par_iter().with_max_len(1).map(|case| catch_unwind(|| case.run(flags))).collect();
        for (case, outcome) in batch.iter().zip(outcomes) {
            let Ok(outcome) = outcome else {
                writeln!(out, "{case}: panicked")?;
                panics += 1;
                continue;
            };
            let outcome = outcome.map_err(|error| in_case(case, &error.to_string()))?;
            outcome.lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
            tallies.iter_mut().zip(&outcome.verdicts).for_each(|(tally, verdict)| tally.add(case, verdict));
        }
    }
    writeln!(out, "\n{}", Tally::HEADER)?;
    tallies.iter().try_for_each(|tally| writeln!(out, "{tally}"))?;
    if panics > 0 {
        writeln!(out, "scenes that panicked: {panics}")?;
    }
    let fails = |tally: &Tally| tally.broken > 0 && (flags.strict || tally.law.is_hard());
    Ok(if panics > 0 || tallies.iter().any(fails) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// An error from reading a file names it already.
fn in_case(case: &Case, message: &str) -> String {
    if message.starts_with(&case.to_string()) { message.into() } else { format!("{case}: {message}") }
}
