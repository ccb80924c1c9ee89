//! The inspector: switches for the layers, and the time of each stage of a step.

use kerf2d::{BodyKind, World, vec2};
use kerf2d_render::{Color, Painter, ScreenPoint, palette};

use super::Controls;
use super::layout::{Layout, grid};
use super::sheet::{Align, Sheet, Style, area, ends};
use crate::command::Command;
use crate::profile::Profile;

/// The whole step, its six stages, and two counts.
const TIME_ROWS: usize = 9;

impl Controls {
    pub(super) fn layers(&self, sheet: &mut Sheet, layout: Layout, painter: &Painter) {
        let [plain, strong] = styles(layout);
        if let Some(heading) = layout.layer_rows().next() {
            sheet.text("Layers", ends(heading, 8.0)[0], Align::Left, strong);
        }
        for (button, (command, name, key)) in layout.layer_buttons() {
            if self.hovers_over(button) {
                sheet.fill(button, 6.0, palette::PAPER);
            }
            let [left, right] = ends(button, 8.0);
            let is_on = matches!(command, Command::Toggle(layer) if painter.shows(layer));
            let (track, knob) = if is_on { (palette::TEAL, 17.0) } else { (palette::MIST, 7.0) };
            sheet.fill(area(left - vec2(0.0, 7.0), vec2(24.0, 14.0)), 6.9, track);
            sheet.list.dot(ScreenPoint(left + vec2(knob, 0.0)), 4.5, Color::WHITE);
            sheet.text(name, left + vec2(34.0, 0.0), Align::Left, plain);
            if self.shows_keys(layout) {
                sheet.text(key.cap(), right, Align::Right, Style::SMALL);
            }
        }
    }
}

/// A bar for each stage, as its share of the step, and what the world holds.
pub(super) fn times(sheet: &mut Sheet, layout: Layout, profile: &Profile, world: &World) {
    let [plain, strong] = styles(layout);
    let mut rows = grid(layout.inspector_parts()[1], 1, TIME_ROWS).map(|row| ends(row, 8.0));
    let stages = profile.stages().map(|(stage, time)| (format!("{stage:?}"), time, plain));
    let total = ("One step".to_owned(), profile.total(), strong);
    for ((name, time, style), [left, right]) in [total].into_iter().chain(stages).zip(&mut rows) {
        sheet.text(name, left, Align::Left, style);
        let start = left + vec2(if layout.is_compact() { 58.0 } else { 72.0 }, -4.0);
        let room = (right.x - start.x - 66.0).max(0.0);
        // A browser's clock is coarse, and may give a whole step no time.
        let share = time / profile.total().max(f32::MIN_POSITIVE);
        sheet.fill(area(start, vec2(1.0 + room * share, 8.0)), 0.0, palette::SKY);
        sheet.text(format!("{time:.2} ms"), right, Align::Right, Style::SMALL);
    }
    let rigid = world.bodies().filter(|body| body.kind() != BodyKind::Static).map(|body| body.is_asleep());
    let sleeping: Vec<_> = rigid.chain(world.soft_bodies().map(|body| body.is_asleep())).collect();
    let awake = sleeping.iter().filter(|&&is_asleep| !is_asleep).count();
    let counts = [
        format!("{awake} of {} {}awake", sleeping.len(), if layout.is_compact() { "" } else { "bodies " }),
        format!("Up to {} substeps", world.step_profile().most_substeps),
    ];
    for (count, [left, _]) in counts.into_iter().zip(rows) {
        sheet.text(count, left, Align::Left, Style::SMALL);
    }
}

fn styles(layout: Layout) -> [Style; 2] {
    [Style::BODY, Style::STRONG].map(|style| if layout.is_compact() { style.size(12) } else { style })
}
