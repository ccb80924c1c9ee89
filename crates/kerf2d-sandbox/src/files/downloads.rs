//! Files as downloads, for the browser.

use super::{SAVED_WORLD, screenshot_name};
use crate::level::Level;
use crate::{Result, page};

#[derive(Default)]
pub(crate) struct Files {
    screenshots: u32,
}

impl Files {
    pub(crate) fn save(&self, level: &Level) -> Result<String> {
        page::download(SAVED_WORLD, &level.playback.save());
        Ok(format!("Saved step {} as the download {SAVED_WORLD}", level.playback.steps_taken()))
    }

    /// There is no level yet: the page passes on the file once it has been chosen.
    pub(crate) fn load(&self, _: &Level) -> Result<Option<Level>> {
        page::choose_file();
        Ok(None)
    }

    pub(crate) fn write_screenshot(&mut self) -> String {
        self.screenshots += 1;
        let name = screenshot_name(self.screenshots);
        page::download_frame(&name);
        format!("Saved the picture as the download {name}")
    }
}
