//! Reading with a limit, and writing without ever leaving half a file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::error::{Error, Result};
use crate::limits::MAX_FILE_BYTES;

pub(crate) fn unreadable(error: io::Error) -> Error {
    Error::new(format!("cannot be read: {error}"))
}

pub(crate) fn read_scene(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(unreadable)?;
    let stated = file.metadata().map_err(unreadable)?.len();
    if stated <= MAX_FILE_BYTES {
        // A pipe states no length, so the reading itself is limited too.
        let mut bytes = Vec::with_capacity(stated as usize + 1);
        if file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 <= MAX_FILE_BYTES
        {
            return Ok(bytes);
        }
    }
    Err(Error::new(format!("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20)))
}

/// Replaces the file at `path` with `bytes`. If that fails or is interrupted, the old file is still whole.
///
/// A symbolic link is followed, the old file's permissions are kept, and a device or a pipe is written to
/// as it is.
///
/// # Errors
/// If the file is read-only, or it or a temporary one beside it cannot be written.
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<()> {
    let (path, bytes) = (path.as_ref(), bytes.as_ref());
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let written = match fs::symlink_metadata(&target) {
        Ok(old) if !old.is_file() => fs::write(path, bytes),
        // A rename would replace it without asking.
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        old => replace(&target, bytes, old.ok().map(|old| old.permissions())),
    };
    written.map_err(|error| Error::new(format!("cannot be written: {error}")).in_file(path))
}

fn replace(target: &Path, bytes: &[u8], permissions: Option<fs::Permissions>) -> io::Result<()> {
    let folder = target.parent().unwrap_or(target);
    // Unlike `tempfile_in`, this gives a new file the usual permissions, and not its owner's alone.
    let mut temporary = tempfile::Builder::new()
        .prefix(".kerf2d-")
        .suffix(".tmp")
        .make_in(folder, |path| File::create_new(path))?;
    let file = temporary.as_file_mut();
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(temporary.into_temp_path().persist(target)?)
}
