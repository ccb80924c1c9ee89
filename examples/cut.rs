//! Slices three bodies with one swipe, shatters a fourth, and carves the ground.
//!
//! `cargo run --example cut [FOLDER]` writes two pictures.

mod picture;

use kerf2d::{Body, Nib, Shape, Stroke, World, vec2};
use kerf2d_render::{Painter, Pen, View, WorldPoint, palette};

fn main() -> picture::Result {
    let mut world = World::default();
    let ground = Body::fixed().at(vec2(0.0, -2.0)).cuttable(true).with(Shape::rect(40.0, 4.0));
    let ground = world.add_body(ground)?;
    let square = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
    let frame = Shape::polygon_with_holes(&square.map(|corner| corner * 1.3), &[square.map(|c| c * 0.7)]);
    let wave = [vec2(-1.4, 1.2), vec2(-0.7, -1.2), vec2(0.0, 1.2), vec2(0.7, -1.2), vec2(1.4, 1.2)];
    let mut add =
        |color, x, shape| world.add_body(Body::dynamic().at(vec2(x, 2.2)).user_data(color).with(shape));
    add(0, -7.3, Shape::circle(1.3))?;
    add(1, -3.8, Stroke::new(&wave, 0.3).nib(Nib::Round).into())?;
    add(2, -0.2, frame)?;
    let pane = add(3, 6.0, Shape::rect(3.6, 3.0))?;

    let swipe = [vec2(-9.2, 1.2), vec2(-5.7, 2.9), vec2(-1.9, 1.9), vec2(1.8, 3.2)];
    let blow = vec2(5.2, 2.6);
    let mut cuts = world.slice(&swipe)?;
    cuts.push(world.shatter(pane, blow, 30, 7)?);
    cuts.extend(world.carve_only(Shape::circle(1.5).at(vec2(4.0, 0.2)), ground)?);
    for cut in &cuts {
        println!("{:?} is now {} piece(s)", cut.parent, cut.pieces.len());
    }

    let view = View::new(-9.6, 9.6, -2.2, 5.0);
    let mut list = picture::take(&world, view, Painter::default())?;
    list.line(swipe.map(WorldPoint), Pen::new(palette::MIST, 1.5));
    for face in cuts.iter().flat_map(|cut| &cut.faces) {
        list.line(face.map(WorldPoint), Pen::new(palette::INK, 2.5));
    }
    list.dot(WorldPoint(blow), 4.0, palette::CORAL);
    picture::save(&list, "cutting-faces")?;

    for _ in 0..90 {
        world.step(1.0 / 60.0)?;
    }
    picture::save(&picture::take(&world, view, Painter::default())?, "cutting-pieces")
}
