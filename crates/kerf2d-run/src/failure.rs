//! How a run ends early, and with which exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

pub(crate) enum Failure {
    /// The scene, the saved world or a flag is at fault.
    BadInput(String),
    /// The input is good, but the system failed, as when a disk is full.
    System(String),
    /// As when the report is piped into `head`, which needs no message.
    ReaderLeft,
}

impl Failure {
    pub(crate) fn bad_input(cause: impl Display) -> Self {
        Self::BadInput(cause.to_string())
    }

    pub(crate) fn system(cause: impl Display) -> Self {
        Self::System(cause.to_string())
    }

    pub(crate) fn of_report(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ReaderLeft,
            _ => Self::system(format_args!("the report cannot be written: {error}")),
        }
    }

    /// Prints the message, and gives the exit status.
    pub(crate) fn announce(self) -> ExitCode {
        if let Self::BadInput(cause) | Self::System(cause) = &self {
            // `eprintln!` would panic if standard error is full, and so change the status.
            let _ = writeln!(io::stderr(), "error: {cause}");
        }
        ExitCode::from(if matches!(self, Self::BadInput(_)) { 2 } else { 1 })
    }
}
