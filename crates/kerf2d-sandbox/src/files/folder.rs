//! Files in a folder, for the native program.

use std::io::Write;
use std::path::PathBuf;

use kerf2d_render::Image;
use kerf2d_scene::write_atomically;

use super::{SAVED_WORLD, screenshot_name};
use crate::Result;
use crate::level::Level;

pub(crate) struct Files {
    pub folder: PathBuf,
}

impl Files {
    pub(crate) fn save(&self, level: &Level) -> Result<String> {
        let path = self.folder.join(SAVED_WORLD);
        level.playback.save_file(&path)?;
        Ok(echo(format!("Saved step {} to {}", level.playback.steps_taken(), path.display())))
    }

    pub(crate) fn load(&self, current: &Level) -> Result<Option<Level>> {
        current.load(&self.folder.join(SAVED_WORLD)).map(Some)
    }

    pub(crate) fn write_screenshot(&self, image: &Image) -> Result<String> {
        let mut paths = (1..u32::MAX).map(|number| self.folder.join(screenshot_name(number)));
        let path = paths.find(|path| !path.exists()).ok_or("there are too many screenshots")?;
        write_atomically(&path, image.to_png())?;
        Ok(echo(format!("Wrote {}", path.display())))
    }
}

/// Files are named on the terminal too, where the name stays to be copied.
fn echo(message: String) -> String {
    // A closed terminal is no reason to stop.
    let _ = writeln!(std::io::stdout(), "{message}");
    message
}
