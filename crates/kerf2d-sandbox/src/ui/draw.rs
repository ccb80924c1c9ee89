//! How the buttons and the gallery look.

use kerf2d::{Aabb, Vec2, vec2};
use kerf2d_render::{Camera, Color, DrawList, Painter, ScreenPoint, palette};

use super::layout::Layout;
use super::sheet::{Align, Sheet, Style, area, ends};
use super::{Controls, icons, inspector, text};
use crate::command::Command;
use crate::gallery::EXHIBITS;
use crate::input::Key;
use crate::level::Level;
use crate::profile::Profile;

impl Controls {
    pub(crate) fn draw(&self, camera: &Camera, level: &Level, painter: &Painter, profile: &Profile) -> Sheet {
        let (mut sheet, layout) =
            (Sheet::new(DrawList::new(camera, palette::PAPER)), Layout::new(camera.viewport()));
        if self.shows_gallery {
            self.gallery(&mut sheet, layout);
        } else {
            if !(self.shows_inspector && layout.is_compact()) {
                self.heading(&mut sheet, layout, level);
            }
            self.toolbar(&mut sheet, layout);
            for (button, key) in self.arrow_buttons(camera.viewport()) {
                arrow(&mut sheet, button, key, self.steering.holds(key));
            }
            if self.shows_inspector {
                sheet.card(layout.inspector());
                self.layers(&mut sheet, layout, painter);
                inspector::times(&mut sheet, layout, profile, level.playback.world());
            }
        }
        if !(self.shows_gallery && layout.is_compact()) {
            self.foot(&mut sheet, layout);
        }
        self.bar(&mut sheet, layout);
        sheet
    }

    fn bar(&self, sheet: &mut Sheet, layout: Layout) {
        sheet.fill(layout.bar(), 0.0, palette::INK);
        if !layout.is_compact() {
            let middle = vec2(layout.toolbar().center().x, layout.bar().center().y);
            sheet.text("kerf2d", middle, Align::Center, Style::HEADING.size(22).color(palette::PAPER));
        }
        for (button, (command, name, key)) in self.command_buttons(layout) {
            let is_on = match command {
                Command::Pause => self.is_paused,
                Command::Gallery => self.shows_gallery,
                Command::Inspect => self.shows_inspector,
                _ => false,
            };
            let (back, front) = match is_on {
                true => (palette::AMBER, palette::INK),
                false if self.hovers_over(button) => (palette::SLATE, palette::PAPER),
                false => (palette::INK.mix(palette::SLATE, 0.45), palette::PAPER),
            };
            sheet.fill(button, 7.0, back);
            let style = Style::BODY.size(if button.size().x < 58.0 { 12 } else { 14 }).color(front);
            if button.size().x < 96.0 || !self.shows_keys(layout) {
                sheet.text(name, button.center(), Align::Center, style);
            } else {
                let [left, right] = ends(button, 10.0);
                sheet.text(name, left, Align::Left, style);
                sheet.text(key.cap(), right, Align::Right, Style::SMALL.color(front.mix(back, 0.35)));
            }
        }
    }

    fn toolbar(&self, sheet: &mut Sheet, layout: Layout) {
        if layout.is_compact() {
            sheet.fill(layout.toolbar(), 0.0, Color::WHITE);
        } else {
            sheet.card(layout.toolbar());
        }
        for (button, (command, name, key)) in layout.tool_buttons() {
            let Command::Choose(tool) = command else { continue };
            if tool == self.tool {
                sheet.fill(button, 7.0, palette::AMBER);
            } else if self.hovers_over(button) {
                sheet.fill(button, 7.0, palette::PAPER);
            }
            let has_room = button.size().y >= 40.0;
            let lift = if has_room { 7.0 } else { 0.0 };
            icons::draw(&mut sheet.list, tool, button.center() - vec2(0.0, lift), palette::INK);
            if has_room {
                // The longest name is about 3.5 times as wide as its size.
                let style =
                    Style::SMALL.size(((button.size().x / 4.3) as u16).clamp(10, 12)).color(palette::INK);
                sheet.text(name, button.center() + vec2(0.0, 13.0), Align::Center, style);
            }
            if self.shows_keys(layout) {
                let style = Style::SMALL.color(palette::SLATE.faded(0.75));
                sheet.text(key.cap(), button.min + vec2(6.0, 11.0), Align::Left, style);
            }
        }
    }

    fn gallery(&self, sheet: &mut Sheet, layout: Layout) {
        sheet.fill(layout.gallery(), 0.0, palette::PAPER.mix(palette::MIST, 0.25));
        let (style, border) =
            if layout.is_compact() { (Style::STRONG.size(11), 3.0) } else { (Style::STRONG, 6.0) };
        for ((card, exhibit), picture) in layout.gallery_cards().zip(EXHIBITS).zip(&self.pictures) {
            if self.hovers_over(card) {
                sheet.fill(card.grown(4.0), 14.0, palette::AMBER);
            }
            sheet.card(card);
            let frame = Aabb::new(card.min, card.max - vec2(0.0, layout.caption_height()));
            let inset = border * frame.size() / frame.size().x;
            sheet.pictures.push((area(frame.min + border, frame.size() - 2.0 * inset), picture.clone()));
            let [left, right] = ends(Aabb::new(vec2(card.min.x, frame.max.y), card.max), 2.0 * border);
            let caption = match text::width(exhibit.title, style) <= right.x - left.x {
                true => exhibit.title.to_owned(),
                false => exhibit.name[..1].to_uppercase() + &exhibit.name[1..],
            };
            let (at, align) =
                if layout.is_compact() { (left.midpoint(right), Align::Center) } else { (left, Align::Left) };
            sheet.text(caption, at, align, style);
        }
    }
}

fn arrow(sheet: &mut Sheet, button: Aabb, key: Key, is_held: bool) {
    let way = match key {
        Key::Left => Vec2::NEG_X,
        Key::Right => Vec2::X,
        Key::Down => Vec2::Y,
        _ => Vec2::NEG_Y,
    };
    sheet.fill(button.grown(1.0), 15.0, palette::INK.faded(0.25));
    sheet.fill(button, 14.0, if is_held { palette::AMBER } else { Color::WHITE.faded(0.75) });
    let corners = [12.0 * way, 11.0 * way.perp() - 8.0 * way, -11.0 * way.perp() - 8.0 * way];
    sheet.list.polygon(corners.map(|corner| ScreenPoint(button.center() + corner)), palette::INK);
}
