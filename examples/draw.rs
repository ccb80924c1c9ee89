//! Turns pointer paths and an outline into bodies, and drops them.
//!
//! `cargo run --example draw [FOLDER]` writes two pictures.

mod picture;

use std::f32::consts::TAU;

use kerf2d::{Body, Nib, Shape, Stroke, Vec2, World, vec2};
use kerf2d_render::{Layer, Painter, View};

/// Stands in for a pointer: 400 samples of `curve`, from 0 to 1.
fn pointer(curve: impl Fn(f32) -> Vec2) -> Vec<Vec2> {
    (0..400).map(|i| curve(i as f32 / 399.0)).collect()
}

fn main() -> picture::Result {
    let mut world = World::default();
    world.add_body(Body::fixed().at(vec2(0.0, -1.0)).with(Shape::rect(40.0, 2.0)))?;

    // Point by point, as a game would. The ink is static, and collides, until it is released.
    let loops = pointer(|t| vec2(3.6 * t - 1.8 + 0.7 * (3.0 * TAU * t).sin(), -1.2 * (3.0 * TAU * t).cos()));
    let pen = Body::dynamic().at(vec2(-6.5, 3.2)).with(Stroke::new(&loops[..1], 0.22).nib(Nib::Round));
    let mut drawing = world.begin_drawing(pen)?;
    for &point in &loops[1..] {
        drawing.line_to(&mut world, point + vec2(-6.5, 3.2))?;
    }
    drawing.release(&mut world)?;

    // All at once: two paths as one body, a filled loop, and an outline that crosses itself and has a hole.
    let arch = pointer(|t| vec2(2.4 * t - 1.2, 2.8 * (TAU / 2.0 * t).sin() - 1.4));
    let letter = Stroke::new(&arch, 0.3).and(&[vec2(-1.2, -0.2), vec2(1.2, 0.0)]);
    let petals = pointer(|t| Vec2::from_angle(TAU * t) * (1.1 + 0.3 * (3.0 * TAU * t).sin()));
    let blob = Stroke::new(&petals, 0.3).nib(Nib::Round).filled(true);
    let star = [0.0, 2.0, 4.0, 1.0, 3.0].map(|i| Vec2::from_angle(TAU * i / 5.0) * 1.8);
    let star = Shape::polygon_with_holes(&star, &[star.map(|corner| corner * -0.3)]);
    for (color, x, shape) in [(1, -1.8, letter.into()), (2, 2.2, blob.into()), (3, 6.3, star)] {
        world.add_body(Body::dynamic().at(vec2(x, 3.2)).user_data(color).with(shape))?;
    }

    let view = View::new(-9.0, 9.0, -0.6, 6.0);
    let mut x_ray = Painter::default();
    x_ray.show(Layer::Fixtures, true);
    x_ray.show(Layer::Centers, true);
    picture::save(&picture::take(&world, view, x_ray)?, "drawing-parts")?;

    for _ in 0..300 {
        world.step(1.0 / 60.0)?;
    }
    picture::save(&picture::take(&world, view, Painter::default())?, "drawing-dropped")
}
