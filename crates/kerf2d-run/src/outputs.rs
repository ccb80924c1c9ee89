//! Finds, before a run, an output that would spoil another file or could not be written at its end.

use std::path::{Path, PathBuf};

use crate::failure::{Failure, Result};
use crate::flags::Flags;

pub(crate) fn check(flags: &Flags) -> Result<()> {
    let refuse = |path: &Path, fault| {
        Err(Failure::bad_input(format_args!("{}: cannot be written: {fault}", path.display())))
    };
    for output in flags.outputs() {
        if let Some(fault) = fault_of(output, &flags.scene) {
            return refuse(output, fault);
        }
    }
    match &flags.out {
        Some(out) if flags.save.iter().chain(&flags.load).any(|saved| is_same_file(&out.path, saved)) => {
            refuse(&out.path, "it would be both a picture and a saved world")
        }
        _ => Ok(()),
    }
}

fn fault_of(output: &Path, scene: &Path) -> Option<&'static str> {
    if !folder_of(output).is_dir() {
        Some("its folder does not exist")
    } else if output.is_dir() || output.to_string_lossy().ends_with(std::path::is_separator) {
        Some("it names a folder")
    } else if is_same_file(output, scene) {
        Some("it is the scene file")
    } else if output.metadata().is_ok_and(|old| old.permissions().readonly()) {
        Some("it is read-only")
    } else {
        None
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."))
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    resolved(a).is_some_and(|a| resolved(b) == Some(a))
}

/// The path without links or dots. The file itself need not exist yet.
fn resolved(file: &Path) -> Option<PathBuf> {
    file.canonicalize().ok().or_else(|| Some(folder_of(file).canonicalize().ok()?.join(file.file_name()?)))
}
