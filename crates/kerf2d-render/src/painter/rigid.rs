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

pub(super) fn draw(list: &mut DrawList, figure: &Figure, pose: Pose, look: Look<'_>) {
    let to_screen = Transform::from(pose).then(list.camera().transform()).matrix();
    let place = |point: &Vec2| WorldPoint(pose.to_world(*point));
    if let Some(fill) = look.fill {
        list.area(&figure.sensors, to_screen, Paint::Fill(fill.faded(0.25)));
        list.area(&figure.matter, to_screen, Paint::Fill(fill));
    }
    if let Some(sprite) = look.sprite {
        list.area(&figure.matter, to_screen, Paint::Sprite(sprite.clone()));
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
