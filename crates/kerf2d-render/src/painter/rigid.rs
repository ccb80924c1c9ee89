//! Draws one rigid body.

use glam::Vec2;
use kerf2d::Pose;

use super::figure::Figure;
use super::look::Look;
use crate::color::Pen;
use crate::frames::{Transform, WorldPoint};
use crate::list::{DrawList, Paint};

/// A disc smaller than this many pixels has no room for a spoke.
const LEAST_SPOKE: f32 = 6.0;

/// `look_of` gives the look of matter that was glued on from a body with some user data.
pub(super) fn draw<'a>(
    list: &mut DrawList,
    figure: &Figure,
    pose: Pose,
    look: Look<'a>,
    mut look_of: impl FnMut(u64) -> Look<'a>,
) {
    let to_screen = Transform::from(pose).then(list.camera().transform()).matrix();
    let place = |point: &Vec2| WorldPoint(pose.to_world(*point));
    for (region, color) in
        [(&figure.fluids, look.fluid), (&figure.sensors, look.fill.map(|fill| fill.faded(0.25)))]
    {
        color.into_iter().for_each(|color| list.area(region, to_screen, Paint::Fill(color)));
    }
    for (source, region) in &figure.shares {
        let look = source.glued_from.map_or(look, &mut look_of);
        if let Some(fill) = look.fill {
            list.area(region, to_screen, Paint::Fill(fill));
        }
        if let Some(sprite) = look.sprite.and_then(|sprite| sprite.seen_through(source.texture_map())) {
            list.area(region, to_screen, Paint::Sprite(sprite));
        }
    }
    let Some(pen) = look.outline else { return };
    let faint = Pen { color: pen.color.faded(0.45), ..pen };
    list.area(&figure.matter, to_screen, Paint::Edge(pen));
    list.area(&figure.sensors, to_screen, Paint::Edge(faint));
    for chain in &figure.chains {
        list.line(chain.iter().map(place), Pen { width: 2.0 * pen.width, ..pen });
    }
    let has_room = |&(_, radius): &(Vec2, f32)| radius * list.camera().pixels_per_meter() >= LEAST_SPOKE;
    if let Some((center, radius)) = figure.disc.filter(has_room).filter(|_| look.sprite.is_none()) {
        list.line([center, center + Vec2::X * radius].iter().map(place), faint);
    }
}
