//! How the controls look.

use kerf2d::{Aabb, BodyKind, Vec2, World, vec2};
use kerf2d_render::{Camera, Color, DrawList, Painter, ScreenPoint, palette};

use super::layout::{CAPTION, Layout, canvas};
use super::sheet::{Align, Sheet, Style, area};
use super::{Controls, icons};
use crate::command::{Command, LAYERS};
use crate::gallery::EXHIBITS;
use crate::level::Level;
use crate::profile::Profile;

const CAMERA_HINT: &str = "Right-drag pans   ·   Scroll zooms   ·   Q and E turn   ·   F fits";

impl Controls {
    pub(crate) fn draw(&self, camera: &Camera, level: &Level, painter: &Painter, profile: &Profile) -> Sheet {
        let (mut sheet, layout) =
            (Sheet::new(DrawList::new(camera, palette::PAPER)), Layout::new(camera.viewport()));
        if self.shows_gallery {
            self.gallery(&mut sheet, layout);
        } else {
            heading(&mut sheet, canvas(camera.viewport()), level);
            self.toolbar(&mut sheet, layout);
            if self.shows_inspector {
                sheet.card(layout.inspector());
                self.layers(&mut sheet, layout, painter);
                times(&mut sheet, layout, profile, level.playback.world());
            }
        }
        self.bar(&mut sheet, layout);
        self.foot(&mut sheet, layout);
        sheet
    }

    fn bar(&self, sheet: &mut Sheet, layout: Layout) {
        sheet.fill(layout.bar(), 0.0, palette::INK);
        let logo = Style { size: 22, ..Style::HEADING.color(palette::PAPER) };
        sheet.text("kerf2d", vec2(layout.toolbar().center().x, layout.bar().center().y), Align::Center, logo);
        for (button, (command, name, key)) in layout.bar_buttons() {
            let is_on = match command {
                Command::Pause => self.is_paused,
                Command::Gallery => self.shows_gallery,
                Command::Inspect => self.shows_inspector,
                _ => false,
            };
            let (back, front) = match is_on {
                true => (palette::AMBER, palette::INK),
                false if self.points_at(button) => (palette::SLATE, palette::PAPER),
                false => (palette::INK.mix(palette::SLATE, 0.45), palette::PAPER),
            };
            sheet.fill(button, 7.0, back);
            if button.size().x < 96.0 {
                sheet.text(name, button.center(), Align::Center, Style::BODY.color(front));
            } else {
                let [left, right] = ends(button, 10.0);
                sheet.text(name, left, Align::Left, Style::BODY.color(front));
                sheet.text(key.cap(), right, Align::Right, Style::SMALL.color(front.mix(back, 0.35)));
            }
        }
    }

    fn foot(&self, sheet: &mut Sheet, layout: Layout) {
        let [left, right] = ends(layout.foot(), 16.0);
        if let Some(notice) = self.notice() {
            sheet.fill(layout.foot(), 0.0, palette::AMBER);
            return sheet.text(notice, left, Align::Left, Style::BODY);
        }
        sheet.fill(layout.foot(), 0.0, palette::INK);
        let hint =
            if self.shows_gallery { "Choose a scene, or press Esc to go back." } else { self.tool.hint() };
        sheet.text(hint, left, Align::Left, Style::BODY.color(palette::PAPER));
        sheet.text(CAMERA_HINT, right, Align::Right, Style::SMALL.color(palette::MIST));
    }

    fn toolbar(&self, sheet: &mut Sheet, layout: Layout) {
        sheet.card(layout.toolbar());
        for (button, (command, name, key)) in layout.tool_buttons() {
            let Command::Choose(tool) = command else { continue };
            if tool == self.tool {
                sheet.fill(button, 7.0, palette::AMBER);
            } else if self.points_at(button) {
                sheet.fill(button, 7.0, palette::PAPER);
            }
            let has_room = button.size().y >= 40.0;
            let lift = if has_room { 7.0 } else { 0.0 };
            icons::draw(&mut sheet.list, tool, button.center() - vec2(0.0, lift), palette::INK);
            if has_room {
                sheet.text(
                    name,
                    button.center() + vec2(0.0, 13.0),
                    Align::Center,
                    Style::SMALL.color(palette::INK),
                );
            }
            sheet.text(
                key.cap(),
                button.min + vec2(6.0, 11.0),
                Align::Left,
                Style::SMALL.color(palette::SLATE.faded(0.75)),
            );
        }
    }

    fn layers(&self, sheet: &mut Sheet, layout: Layout, painter: &Painter) {
        sheet.text("Layers", ends(layout.inspector_row(0), 8.0)[0], Align::Left, Style::STRONG);
        for (button, (command, name, key)) in layout.layer_buttons() {
            if self.points_at(button) {
                sheet.fill(button, 6.0, palette::PAPER);
            }
            let [left, right] = ends(button, 8.0);
            let is_on = matches!(command, Command::Toggle(layer) if painter.shows(layer));
            let (track, knob) = if is_on { (palette::TEAL, 17.0) } else { (palette::MIST, 7.0) };
            sheet.fill(area(left - vec2(0.0, 7.0), vec2(24.0, 14.0)), 6.9, track);
            sheet.list.dot(ScreenPoint(left + vec2(knob, 0.0)), 4.5, Color::WHITE);
            sheet.text(name, left + vec2(34.0, 0.0), Align::Left, Style::BODY);
            sheet.text(key.cap(), right, Align::Right, Style::SMALL);
        }
    }

    fn gallery(&self, sheet: &mut Sheet, layout: Layout) {
        sheet.fill(layout.page(), 0.0, palette::PAPER.mix(palette::MIST, 0.25));
        for ((card, exhibit), picture) in layout.gallery_cards().zip(EXHIBITS).zip(&self.pictures) {
            if self.points_at(card) {
                sheet.fill(card.grown(4.0), 14.0, palette::AMBER);
            }
            sheet.card(card);
            let frame = Aabb::new(card.min, card.max - vec2(0.0, CAPTION));
            let inset = 6.0 * frame.size() / frame.size().x;
            sheet.pictures.push((area(frame.min + 6.0, frame.size() - 2.0 * inset), picture.clone()));
            sheet.text(
                exhibit.title,
                vec2(card.min.x + 12.0, card.max.y - CAPTION / 2.0),
                Align::Left,
                Style::STRONG,
            );
        }
    }
}

fn heading(sheet: &mut Sheet, canvas: Aabb, level: &Level) {
    let corner = canvas.min + vec2(14.0, 36.0);
    sheet.text(&level.origin.title, corner, Align::Left, Style::HEADING);
    if let Some(score) = level.score() {
        sheet.text(
            score,
            corner.with_x(canvas.max.x - 14.0),
            Align::Right,
            Style::HEADING.color(palette::CORAL),
        );
    }
    for (row, line) in
        (0_u8..).zip(level.origin.exhibit.iter().flat_map(|exhibit| exhibit.invitation.lines()))
    {
        sheet.text(line, corner + vec2(0.0, 31.0 + 23.0 * f32::from(row)), Align::Left, Style::LEAD);
    }
}

/// A bar for each stage, as its share of the step, and what the world holds.
fn times(sheet: &mut Sheet, layout: Layout, profile: &Profile, world: &World) {
    let mut rows =
        (LAYERS.len() + 1..).map(|row| ends(layout.inspector_row(row), 8.0).map(|end| end + 8.0 * Vec2::Y));
    let stages = profile.stages().map(|(stage, time)| (format!("{stage:?}"), time, Style::BODY));
    let total = ("One step".to_owned(), profile.total(), Style::STRONG);
    for ((name, time, style), [left, right]) in [total].into_iter().chain(stages).zip(&mut rows) {
        sheet.text(name, left, Align::Left, style);
        sheet.fill(
            area(left + vec2(72.0, -4.0), vec2(1.0 + 58.0 * time / profile.total(), 8.0)),
            0.0,
            palette::SKY,
        );
        sheet.text(format!("{time:.2} ms"), right, Align::Right, Style::SMALL);
    }
    let rigid = world.bodies().filter(|body| body.kind() != BodyKind::Static).map(|body| body.is_asleep());
    let sleeping: Vec<_> = rigid.chain(world.soft_bodies().map(|body| body.is_asleep())).collect();
    let awake = sleeping.iter().filter(|&&is_asleep| !is_asleep).count();
    let counts = [
        format!("{awake} of {} bodies awake", sleeping.len()),
        format!("Up to {} substeps", world.step_profile().most_substeps),
    ];
    for (count, [left, _]) in counts.into_iter().zip(rows) {
        sheet.text(count, left, Align::Left, Style::SMALL);
    }
}

/// The middles of the left and right sides, so far in.
fn ends(area: Aabb, inset: f32) -> [Vec2; 2] {
    [vec2(area.min.x + inset, area.center().y), vec2(area.max.x - inset, area.center().y)]
}
