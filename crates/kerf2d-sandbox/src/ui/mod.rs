//! The controls round the world: what they show, and what a click on them means.

mod draw;
pub(crate) mod frames;
mod icons;
mod layout;
mod sheet;

pub(crate) use layout::canvas;
pub(crate) use sheet::{Align, Label, Sheet, Weight};

use kerf2d::{Aabb, Vec2};
use kerf2d_render::{Camera, DrawList, Fit, Image, ScreenPoint, Viewport, palette};

use crate::Result;
use crate::command::Command;
use crate::gallery::{EXHIBITS, Exhibit, wardrobe};
use crate::tools::Tool;
use layout::{Layout, PICTURE_SHAPE};

/// How long a notice stays, in seconds.
const NOTICE_TIME: f32 = 4.0;

pub(crate) struct Controls {
    pub pointer: ScreenPoint,
    pub tool: Tool,
    pub is_paused: bool,
    pub shows_inspector: bool,
    pub shows_gallery: bool,
    /// With the seconds that it has left.
    notice: Option<(String, f32)>,
    /// One for each exhibit, once the gallery has been opened.
    pictures: Vec<Image>,
}

/// What is under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hit {
    Button(Command),
    Panel,
    World,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            pointer: ScreenPoint::new(-1e3, -1e3),
            tool: Tool::Draw,
            is_paused: false,
            shows_inspector: false,
            shows_gallery: false,
            notice: None,
            pictures: Vec::new(),
        }
    }
}

impl Controls {
    pub(crate) fn hit(&self, viewport: Viewport) -> Hit {
        let layout = Layout::new(viewport);
        let covered = [
            Some(layout.bar()),
            Some(layout.foot()),
            Some(layout.toolbar()),
            self.shows_inspector.then(|| layout.inspector()),
            self.shows_gallery.then(|| layout.page()),
        ];
        match self.buttons(viewport).into_iter().find(|&(area, _)| self.points_at(area)) {
            Some((_, command)) => Hit::Button(command),
            None if covered.into_iter().flatten().any(|area| self.points_at(area)) => Hit::Panel,
            None => Hit::World,
        }
    }

    /// Those that can be clicked now.
    pub(crate) fn buttons(&self, viewport: Viewport) -> Vec<(Aabb, Command)> {
        let layout = Layout::new(viewport);
        let on_page = layout.tool_buttons().chain(layout.layer_buttons().filter(|_| self.shows_inspector));
        let labelled = layout.bar_buttons().chain(on_page.filter(|_| !self.shows_gallery));
        let cards = layout.gallery_cards().zip((0..).map(Command::Open)).filter(|_| self.shows_gallery);
        labelled.map(|(area, (command, ..))| (area, command)).chain(cards).collect()
    }

    /// Shows a message for a while.
    pub(crate) fn tell(&mut self, message: String) {
        self.notice = Some((message, NOTICE_TIME));
    }

    pub(crate) fn notice(&self) -> Option<&str> {
        self.notice.as_ref().map(|(message, _)| message.as_str())
    }

    pub(crate) fn age(&mut self, seconds: f32) {
        self.notice.take_if(|(_, left)| {
            *left -= seconds;
            *left < 0.0
        });
    }

    pub(crate) fn toggle_gallery(&mut self) -> Result {
        if self.pictures.is_empty() {
            self.pictures = EXHIBITS.iter().map(picture).collect::<Result<_>>()?;
        }
        self.shows_gallery ^= true;
        Ok(())
    }

    fn points_at(&self, area: Aabb) -> bool {
        area.contains(sheet::area(self.pointer.0, Vec2::ZERO))
    }
}

/// It has twice the pixels that it is shown with, which is smooth on a plain display and sharp on a fine one.
fn picture(exhibit: &Exhibit) -> Result<Image> {
    let viewport = Viewport::new(570.0, 570.0 / PICTURE_SHAPE)?;
    let mut list = DrawList::new(&Camera::new(viewport, exhibit.view, Fit::KeepAspect)?, palette::PAPER);
    wardrobe::paint(&mut wardrobe::painter(), &exhibit.build()?, &mut list);
    Ok(list.to_image())
}
