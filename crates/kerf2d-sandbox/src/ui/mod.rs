//! The controls round the world: what they show, and what a click on them means.

mod draw;
pub(crate) mod frames;
mod icons;
mod inspector;
mod layout;
mod messages;
mod sheet;
pub(crate) mod text;

pub(crate) use layout::{canvas, is_compact};
pub(crate) use sheet::{Align, Label, Sheet, Weight};

use kerf2d::{Aabb, Vec2};
use kerf2d_render::{Camera, DrawList, Fit, Image, ScreenPoint, Viewport, palette};

use crate::Result;
use crate::command::{Binding, Command};
use crate::gallery::{EXHIBITS, Exhibit, wardrobe};
use crate::input::{Key, Steering};
use crate::tools::Tool;
use layout::{Layout, PICTURE_SHAPE};

/// How long a notice stays, in seconds. A long one stays while it is read, at so many bytes a second.
const NOTICE_TIMES: [f32; 2] = [4.0, 15.0];
const READING_SPEED: f32 = 15.0;
/// A longer frame, in seconds, means that the window was hidden, as it is behind a phone's file chooser.
const LONGEST_FRAME: f32 = 0.1;

pub(crate) struct Controls {
    pub pointer: ScreenPoint,
    /// Whether a finger was used last, and not a mouse.
    pub is_touch: bool,
    pub steering: Steering,
    /// The arrow keys that a touch screen needs buttons for.
    pub arrows: &'static [Key],
    pub tool: Tool,
    pub is_paused: bool,
    pub shows_inspector: bool,
    pub shows_gallery: bool,
    /// With the seconds that it has left.
    notice: Option<(String, f32)>,
    /// One for each exhibit, once the gallery has been opened.
    pictures: Vec<Image>,
}

/// What is under a point of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hit {
    Button(Command),
    Arrow(Key),
    Panel,
    World,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            pointer: ScreenPoint::new(-1e3, -1e3),
            is_touch: false,
            steering: Steering::default(),
            arrows: &[],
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
    pub(crate) fn hit(&self, viewport: Viewport, point: ScreenPoint) -> Hit {
        let layout = Layout::new(viewport);
        let panels = [
            Some(layout.bar()),
            Some(layout.foot()),
            Some(layout.toolbar()),
            self.shows_inspector.then(|| layout.inspector()),
            self.shows_gallery.then(|| layout.gallery()),
        ];
        let buttons = self.buttons(viewport).into_iter().map(|(area, command)| (area, Hit::Button(command)));
        let arrows = self.arrow_buttons(viewport).map(|(area, key)| (area, Hit::Arrow(key)));
        let panels = panels.into_iter().flatten().map(|area| (area, Hit::Panel));
        let mut targets = buttons.chain(arrows).chain(panels);
        targets.find(|&(area, _)| is_within(area, point)).map_or(Hit::World, |(_, hit)| hit)
    }

    /// Those that can be clicked now.
    pub(crate) fn buttons(&self, viewport: Viewport) -> Vec<(Aabb, Command)> {
        let layout = Layout::new(viewport);
        let on_page = layout.tool_buttons().chain(layout.layer_buttons().filter(|_| self.shows_inspector));
        let labelled = self.command_buttons(layout).chain(on_page.filter(|_| !self.shows_gallery));
        let cards = layout.gallery_cards().zip((0..).map(Command::Open)).filter(|_| self.shows_gallery);
        labelled.map(|(area, (command, ..))| (area, command)).chain(cards).collect()
    }

    fn command_buttons(&self, layout: Layout) -> impl Iterator<Item = (Aabb, Binding)> {
        let fit = (self.is_touch && !layout.is_compact()).then(|| layout.fit_button());
        layout.bar_buttons().into_iter().chain(fit)
    }

    /// Those that stand for arrow keys on a touch screen. The inspector hides any that it overlaps.
    pub(crate) fn arrow_buttons(&self, viewport: Viewport) -> impl Iterator<Item = (Aabb, Key)> {
        let layout = Layout::new(viewport);
        let arrows = if self.is_touch && !self.shows_gallery { self.arrows } else { &[] };
        let buttons = arrows.iter().map(move |&key| (layout.arrow_button(key), key));
        buttons.filter(move |(area, _)| !(self.shows_inspector && layout.inspector().overlaps(*area)))
    }

    /// Shows a message for a while.
    pub(crate) fn tell(&mut self, message: String) {
        let seconds = (message.len() as f32 / READING_SPEED).clamp(NOTICE_TIMES[0], NOTICE_TIMES[1]);
        self.notice = Some((message, seconds));
    }

    pub(crate) fn clear_notice(&mut self) {
        self.notice = None;
    }

    pub(crate) fn notice(&self) -> Option<&str> {
        self.notice.as_ref().map(|(message, _)| message.as_str())
    }

    pub(crate) fn age(&mut self, seconds: f32) {
        self.notice.take_if(|(_, left)| {
            *left -= seconds.min(LONGEST_FRAME);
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

    fn hovers_over(&self, area: Aabb) -> bool {
        !self.is_touch && is_within(area, self.pointer)
    }

    fn shows_keys(&self, layout: Layout) -> bool {
        !self.is_touch && !layout.is_compact()
    }
}

fn is_within(area: Aabb, point: ScreenPoint) -> bool {
    area.contains(sheet::area(point.0, Vec2::ZERO))
}

/// It has twice the pixels that it is shown with, which is smooth on a plain display and sharp on a fine one.
fn picture(exhibit: &Exhibit) -> Result<Image> {
    let viewport = Viewport::new(570.0, 570.0 / PICTURE_SHAPE)?;
    let mut list = DrawList::new(&Camera::new(viewport, exhibit.view, Fit::KeepAspect)?, palette::PAPER);
    wardrobe::paint(&mut wardrobe::painter(), &exhibit.build()?, &mut list);
    Ok(list.to_image())
}
