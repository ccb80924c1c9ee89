//! A window in which to draw, drag, squish and cut.
//!
//! Only `window` knows of a window. The rest takes [`Input`](input::Input) and gives
//! [`Sheet`](ui::Sheet)s to draw, so tests can play it without a display.

// Layers, lowest first. Each imports only from the groups above it in this list.
mod input;
mod profile;
mod tools;

mod command;
mod gallery;

mod level;

mod files;
mod history;
mod ui;

mod hand;
mod view;

mod sandbox;

mod window;

#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use gallery::EXHIBITS;
use level::Level;

/// Every failure ends the same way, as a message for a person.
type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    match run(&std::env::args_os().skip(1).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            print_error(error);
            ExitCode::from(2)
        }
    }
}

/// `eprintln!` would panic if standard error is full, and so change the exit status.
fn print_error(cause: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "error: {cause}");
}

fn run(arguments: &[OsString]) -> Result {
    let level = match arguments {
        [] => Level::of_exhibit(&EXHIBITS[0])?,
        [flag] if flag == "--help" || flag == "-h" => return Ok(writeln!(std::io::stdout(), "{}", usage())?),
        [flag] if flag == "--version" || flag == "-V" => {
            return Ok(writeln!(std::io::stdout(), "kerf2d-sandbox {}", env!("CARGO_PKG_VERSION"))?);
        }
        [scene] => match scene.to_str().and_then(gallery::find) {
            Some(exhibit) => Level::of_exhibit(exhibit)?,
            None if Path::new(scene).exists() => Level::of_file(scene.as_ref())?,
            None => return Err(format!("there is no scene {scene:?}\n\n{}", usage()).into()),
        },
        _ => return Err(format!("there can be only one scene\n\n{}", usage()).into()),
    };
    window::open(level)
}

fn usage() -> String {
    let names: Vec<_> = EXHIBITS.iter().map(|exhibit| exhibit.name).collect();
    format!("Usage: kerf2d-sandbox [SCENE]\n\nSCENE is a scene file, or one of: {}", names.join(", "))
}
