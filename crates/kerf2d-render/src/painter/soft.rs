//! Draws one soft body.

use std::sync::Arc;

use glam::Vec2;
use i_overlay::core::fill_rule::FillRule;
use kerf2d::SoftBodyRef;

use super::look::Look;
use crate::color::{Pen, palette};
use crate::frames::WorldPoint;
use crate::list::region::{FLATNESS, Region, inflate};
use crate::list::{DrawList, Paint};

/// `points` are where its nodes are drawn.
pub(super) fn draw(list: &mut DrawList, body: SoftBodyRef<'_>, points: &[Vec2], look: Look<'_>) {
    let region = Arc::new(figure(body, points, FLATNESS / list.camera().pixels_per_meter()));
    let to_screen = list.camera().transform().matrix();
    if let Some(fill) = look.fill {
        list.area(&region, to_screen, Paint::Fill(fill));
    }
    if let Some(sprite) = look.sprite {
        let vertices =
            body.nodes().zip(points).map(|(node, &point)| (node.rest_position(), WorldPoint(point)));
        list.mesh(sprite, vertices, body.triangles().iter().copied());
    }
    if let Some(pen) = look.outline {
        list.area(&region, to_screen, Paint::Edge(pen));
    }
}

pub(super) fn draw_springs(list: &mut DrawList, body: SoftBodyRef<'_>, points: &[Vec2]) {
    let pen = Pen::new(palette::INK.faded(0.25), 1.0);
    body.springs().for_each(|ends| list.line(ends.map(|end| WorldPoint(points[end as usize])), pen));
}

/// All that collides: the flesh in its skin, or the bare discs.
fn figure(body: SoftBodyRef<'_>, points: &[Vec2], tolerance: f32) -> Region {
    let grown = |core: Vec<Vec2>| inflate(&core, body.node_radius(), tolerance);
    let point = |node: u32| points[node as usize];
    if !body.has_skin() {
        return Region::new(points.iter().map(|&point| grown(vec![point])).collect());
    }
    let rims = body.rims().map(|rim| rim.map(point).collect());
    let cores = rims.chain(body.strands().map(|ends| ends.map(point).to_vec()));
    // Growing leaves small loops in tight hollows, and strands overlap at their nodes.
    Region::united(&Vec::from_iter(cores.map(grown)), FillRule::Positive)
}
