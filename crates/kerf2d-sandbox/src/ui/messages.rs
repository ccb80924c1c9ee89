//! The words round the world: the level's heading, the hints in the foot, and notices.

use kerf2d::{Aabb, vec2};
use kerf2d_render::{Camera, DrawList, palette};

use super::layout::Layout;
use super::sheet::{Align, Sheet, Style, ends};
use super::{Controls, text};
use crate::level::Level;

const CAMERA_HINT: &str =
    "[Right-drag pans   ·   Scroll zooms   ·   Q and E turn   ·   F fits|Two fingers pan, zoom and turn]";
const GALLERY_HINT: &str = "Choose a scene, or [press Esc|tap Gallery] to go back.";
/// A notice may quote a user's text, of any length.
const MOST_LINES: usize = 8;

impl Controls {
    pub(super) fn heading(&self, sheet: &mut Sheet, layout: Layout, level: &Level) {
        let (strong, plain, inset) = match layout.is_compact() {
            true => (Style::HEADING.size(17), Style::LEAD.size(13), vec2(10.0, 18.0)),
            false => (Style::HEADING, Style::LEAD, vec2(14.0, 36.0)),
        };
        let right =
            if self.shows_inspector { layout.inspector().min.x } else { layout.canvas().max.x } - inset.x;
        let mut at = layout.canvas().min + inset;
        let room = right - at.x;
        let title = text::wrap(&level.origin.title, strong, room, 1).concat();
        let title_width = text::width(&title, strong);
        sheet.text(title, at, Align::Left, strong);
        if let Some(score) = level.score() {
            let style = strong.color(palette::CORAL);
            if title_width + 20.0 + text::width(&score, style) <= room {
                sheet.text(score, at.with_x(right), Align::Right, style);
            } else {
                for line in text::wrap(&score, style, room, MOST_LINES) {
                    at.y += style.line_height();
                    sheet.text(line, at, Align::Left, style);
                }
            }
        }
        at.y += f32::from(strong.size - plain.size);
        let invitation = level.origin.exhibit.map_or("", |exhibit| exhibit.invitation);
        let mut invitation = text::worded(invitation, self.is_touch);
        if invitation.lines().any(|line| text::width(line, plain) > room) {
            invitation = invitation.replace('\n', " ");
        }
        for line in text::wrap(&invitation, plain, room, MOST_LINES) {
            at.y += plain.line_height();
            sheet.text(line, at, Align::Left, plain);
        }
    }

    pub(super) fn foot(&self, sheet: &mut Sheet, layout: Layout) {
        let (foot, (style, inset)) = (layout.foot(), foot_style(layout));
        let hint =
            text::worded(if self.shows_gallery { GALLERY_HINT } else { self.tool.hint() }, self.is_touch);
        let [left, mut right] = ends(foot, inset);
        sheet.fill(foot, 0.0, palette::INK);
        sheet.lines(text::wrap(&hint, style, right.x - left.x, 2), left, style.color(palette::PAPER));
        if layout.is_compact() {
            return;
        }
        if self.is_touch {
            right.x = layout.fit_button().0.min.x - inset;
        }
        let camera_hint = text::worded(CAMERA_HINT, self.is_touch);
        if text::width(&hint, style) + inset + text::width(&camera_hint, Style::SMALL) <= right.x - left.x {
            sheet.text(camera_hint, right, Align::Right, Style::SMALL.color(palette::MIST));
        }
    }

    /// The notice, if there is one. It covers the foot, and grows upwards as it needs.
    pub(crate) fn draw_notice(&self, camera: &Camera) -> Option<Sheet> {
        let (notice, layout) = (self.notice()?, Layout::new(camera.viewport()));
        let (foot, (style, inset)) = (layout.foot(), foot_style(layout));
        let lines = text::wrap(notice, style, foot.size().x - 2.0 * inset, MOST_LINES);
        let height = (lines.len() as f32 * style.line_height() + 8.0).max(foot.size().y);
        let strip = Aabb::new(vec2(foot.min.x, foot.max.y - height), foot.max);
        let mut sheet = Sheet::new(DrawList::new(camera, palette::PAPER));
        sheet.fill(strip, 0.0, palette::AMBER);
        sheet.lines(lines, ends(strip, inset)[0], style);
        Some(sheet)
    }
}

/// The style of the foot's text, and how far in it starts.
fn foot_style(layout: Layout) -> (Style, f32) {
    if layout.is_compact() { (Style::BODY.size(12), 10.0) } else { (Style::BODY, 16.0) }
}
