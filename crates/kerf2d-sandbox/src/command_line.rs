//! The native program's arguments.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use crate::gallery::{self, EXHIBITS};
use crate::level::Level;
use crate::{Result, window};

pub(crate) fn run(arguments: &[OsString]) -> Result {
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
