//! A window in which to draw, drag, squish and cut.
//!
//! Only `screen`, `window` and `browser` know of a window. The rest takes [`Input`](input::Input) and gives
//! [`Sheet`](ui::Sheet)s to draw, so tests can play it without a display.

// Layers, lowest first. Each imports only from the groups above it in this list.
#[cfg(target_family = "wasm")]
mod page;

mod time;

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
mod touch;

mod view;

mod sandbox;
mod screen;

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod window;

#[cfg(not(target_family = "wasm"))]
mod command_line;

#[cfg(test)]
mod tests;

/// Every failure ends the same way, as a message for a person.
type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    match command_line::run(&std::env::args_os().skip(1).collect::<Vec<_>>()) {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(error) => {
            print_error(error);
            std::process::ExitCode::from(2)
        }
    }
}

/// The page starts the sandbox, by making a [`browser::App`].
#[cfg(target_family = "wasm")]
fn main() {}

/// `eprintln!` would panic if standard error is full, and so change the exit status.
#[cfg(not(target_family = "wasm"))]
fn print_error(cause: impl std::fmt::Display) {
    use std::io::Write;

    let _ = writeln!(std::io::stderr(), "error: {cause}");
}
