//! Runs a scene file without a window, and writes reports, pictures and saved worlds.

// Layers, lowest first. Each imports only from the groups above it in this list.
mod failure;

mod picture;

mod flags;

mod outputs;
mod report;

mod run;

use std::process::ExitCode;

use clap::Parser;

use failure::{Failure, Result};
use flags::Flags;

fn main() -> ExitCode {
    run_on_pool(&Flags::parse()).map_or_else(Failure::announce, |()| ExitCode::SUCCESS)
}

/// The engine uses the pool that it is called from. This thread is one of that pool's.
fn run_on_pool(flags: &Flags) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(flags.threads.into()).use_current_thread().build();
    pool.map_err(|error| Failure::system(format_args!("cannot start {} threads: {error}", flags.threads)))?
        .install(|| run::run(flags))
}
