//! Shows the model, world and screen frames.

use kerf2d::{Entity, Vec2, World, vec2};
use kerf2d_render::{Color, DrawList, ModelPoint, Pen, ScreenPoint, Transform, WorldPoint, palette};

use super::sheet::{Align, Sheet, Style, area};

/// The world's axes, and numbered lines at a round pitch of at least 60 pixels.
pub(crate) fn grid(sheet: &mut Sheet) {
    let camera = *sheet.list.camera();
    let (bounds, least) = (camera.visible_bounds(), 60.0 / camera.pixels_per_meter());
    let decade = 10_f32.powf(least.log10().floor());
    let pitch = [1.0, 2.0, 5.0]
        .map(|step| step * decade)
        .into_iter()
        .find(|&pitch| pitch >= least)
        .unwrap_or(10.0 * decade);
    let decimals = (-pitch.log10()).ceil().max(0.0) as usize;
    for (along, across) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
        for line in (bounds.min.dot(along) / pitch).ceil() as i32..=(bounds.max.dot(along) / pitch) as i32 {
            let foot = along * line as f32 * pitch;
            let ends = [bounds.min, bounds.max].map(|corner| WorldPoint(foot + corner * across));
            sheet.list.line(ends, Pen::new(palette::INK.faded(if line == 0 { 0.5 } else { 0.08 }), 1.0));
            let place = camera.to_screen(WorldPoint(foot)).0 + vec2(5.0, -9.0);
            if line != 0 {
                sheet.text(format!("{:.decimals$}", foot.dot(along)), place, Align::Left, Style::SMALL);
            }
        }
    }
}

/// The pointer in all three frames. The model frame is the nearest body's, whose axes are drawn.
pub(crate) fn readout(sheet: &mut Sheet, world: &World, pointer: ScreenPoint, is_touch: bool) {
    let camera = *sheet.list.camera();
    let in_world = camera.to_world(pointer);
    let nearest = world.query().closest(in_world.0, f32::MAX).ok().flatten();
    let Some(Entity::Body(id)) = nearest.map(|hit| hit.party.entity) else { return };
    let Ok(to_world) = world.body(id).map(|body| Transform::from(body.pose())) else { return };
    for (axis, color) in [(Vec2::X, palette::CORAL), (Vec2::Y, palette::TEAL)] {
        let [from, to] =
            [Vec2::ZERO, 3.0 * axis].map(|end| camera.to_screen(to_world.apply(ModelPoint(end))));
        arrow(&mut sheet.list, from.0, to.0, color.mix(palette::INK, 0.25));
    }

    let canvas = super::canvas(camera.viewport());
    if !canvas.contains(area(pointer.0, Vec2::ZERO)) {
        return;
    }
    // A hand would hide what lay below the finger.
    let size = vec2(206.0, 80.0);
    let corner = pointer.0 + if is_touch { vec2(-size.x / 2.0, -size.y - 40.0) } else { Vec2::splat(18.0) };
    let card = area(corner.min(canvas.max - size).max(canvas.min), size);
    let in_model = to_world.inverse().apply(in_world);
    sheet.labels.retain(|label| !card.grown(14.0).contains(area(label.at, Vec2::ZERO)));
    sheet.card(card);
    let rows = [("Screen", pointer.0, 0, "px"), ("World", in_world.0, 2, "m"), ("Model", in_model.0, 2, "m")];
    for (y, (frame, point, decimals, unit)) in [18.0, 40.0, 62.0].into_iter().zip(rows) {
        sheet.text(frame, card.min + vec2(12.0, y), Align::Left, Style::STRONG);
        let text = format!("{:.decimals$}, {:.decimals$} {unit}", point.x, point.y);
        sheet.text(text, vec2(card.max.x - 12.0, card.min.y + y), Align::Right, Style::BODY);
    }
}

fn arrow(list: &mut DrawList, from: Vec2, to: Vec2, color: Color) {
    let way = (to - from).normalize_or_zero() * 10.0;
    list.line([from, to].map(ScreenPoint), Pen::new(color, 2.0));
    list.polygon([to + way, to + way.perp() / 2.0, to - way.perp() / 2.0].map(ScreenPoint), color);
}
