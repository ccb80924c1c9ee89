//! Runs a scene file without a window, and writes reports, pictures and saved worlds.

mod flags;
mod picture;
mod report;
mod run;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use flags::Flags;

/// Every failure ends the same way, as a message for a person.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    match run_on_pool(&Flags::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_left(&*error) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(BAD_INPUT)
        }
    }
}

/// The engine uses the pool that it is called from. This thread is one of that pool's.
fn run_on_pool(flags: &Flags) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(flags.threads.into()).use_current_thread().build();
    pool.map_err(|error| format!("cannot start {} threads: {error}", flags.threads))?
        .install(|| run::run(flags))
}

/// As when the report is piped into `head`, which needs no message.
fn reader_left(error: &(dyn std::error::Error + 'static)) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
