//! The saved world and the screenshots. Each write gives a message for the user.

use std::io::Write;
use std::path::Path;

use kerf2d_render::Image;
use kerf2d_scene::write_atomically;

use crate::Result;
use crate::level::Level;

const SAVED_WORLD: &str = "sandbox.kerf";

pub(crate) fn save(folder: &Path, level: &Level) -> Result<String> {
    let path = folder.join(SAVED_WORLD);
    level.playback.save_file(&path)?;
    Ok(echo(format!("Saved step {} to {}", level.playback.steps_taken(), path.display())))
}

pub(crate) fn load(folder: &Path, current: &Level) -> Result<Level> {
    current.load(&folder.join(SAVED_WORLD))
}

pub(crate) fn write_screenshot(folder: &Path, image: &Image) -> Result<String> {
    let mut paths = (1..u32::MAX).map(|number| folder.join(format!("sandbox-{number}.png")));
    let path = paths.find(|path| !path.exists()).ok_or("there are too many screenshots")?;
    write_atomically(&path, image.to_png())?;
    Ok(echo(format!("Wrote {}", path.display())))
}

/// Files are named on the terminal too, where the name stays to be copied.
fn echo(message: String) -> String {
    // A closed terminal is no reason to stop.
    let _ = writeln!(std::io::stdout(), "{message}");
    message
}
